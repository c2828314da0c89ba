"""The commands in stdlib/stage.ssf and their handlers cannot drift apart."""

import unittest

from harness import SOURCE, Case, setting

STAGE = SOURCE / "runtime/core/stage"


class Handlers(Case):
    def test_a_mismatch_does_not_compile(self):
        declared = (SOURCE / "stdlib/stage.ssf").read_text()
        declared = declared.replace("command text_box(shown:", "command text_box(visible:")
        self.write("stage.ssf", declared + "command wobble(amount: float = 0.5) ambient\n")
        self.call(setting("CMAKE_COMMAND"), "-Dstage_file=stage.ssf", "-Ddeclarations_file=declarations.inc",
                  "-P", STAGE / "declarations.cmake")
        folders = [f"-I{folder}" for folder in [".", SOURCE, *SOURCE.glob("runtime/*/include")]]
        failed = self.call(setting("CMAKE_CXX_COMPILER"), "-std=c++20", "-fsyntax-only", *folders,
                           STAGE / "commands.cpp", status=1)
        errors = [line for line in failed.stderr.splitlines() if " error: " in line]
        self.assertEqual(len(errors), 2, failed.stderr)
        self.assertRegex(errors[0], "no member named .shown")
        self.assertRegex(errors[1], "no matching function for call to .handle")


if __name__ == "__main__":
    unittest.main()
