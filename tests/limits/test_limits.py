"""Runaway stories end with a clear message, and each limit in the manual holds on both of its sides."""

import os
import resource
import unittest

from harness import Case, scene, setting

MEBIBYTE = 1 << 20
SANITIZED = "address" in setting("CMAKE_CXX_FLAGS")


def cap_memory():
    # AddressSanitizer reserves terabytes of addresses, so it is told to cap what is resident instead.
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MEBIBYTE, 2048 * MEBIBYTE))


def times(count, body):
    return f"let i = 0\nwhile i < {count} {{\ni += 1\n{body}\n}}\n"


class Capped(Case):
    def capped(self, command, story, **options):
        self.write("story.ssf", story)
        return self.ssfc(*command, "story.ssf", preexec_fn=cap_memory, env={"ASAN_OPTIONS": "hard_rss_limit_mb=2048"},
                         **options)

    def play(self, story, **options):
        return self.capped(["run", "--headless", "--allow-missing-assets"], story, **options)

    def assert_plays(self, story):
        self.assertTrue(self.play(story).stdout.endswith("[end]\n"))

    def assert_refused(self, story, words):
        said = self.capped(["check"], story, status=1).stderr
        self.assertRegex(said, rf"^story.ssf:\d+:\d+: error: .*{words}")
        self.assertLess(len(said), 1000)

    def assert_story_error(self, story, words):
        self.assertRegex(self.play(story, status=3).stderr, rf"story.ssf:\d+.*{words}")


class Runaways(Capped):
    def test_nested_braces(self):
        self.assert_refused("scene start " + "{" * 200_000, "256")
        self.assert_refused(scene("if on {" * 200_000 + "}" * 200_000), "256")

    def test_nested_expressions(self):
        self.assert_refused(scene("let x = " + "(" * 200_000 + "1" + ")" * 200_000), "256")
        self.assert_refused(scene("let x = " + "not " * 200_000 + "on"), "1000|256")
        self.assert_refused(scene('"${' * 200_000 + "1" + '}"' * 200_000), "256")

    def test_an_endless_loop(self):
        self.assert_story_error(scene("while on { }"), "400000000")

    def test_endless_recursion(self):
        self.assert_story_error("action again { again }\n" + scene("again"), "10000")
        self.assert_story_error("func f(n: int) -> int = f(n) + 1\n" + scene('"${f(1)}"'), "10000")

    def test_a_doubling_string(self):
        self.assert_story_error('var s = "ab"\n' + scene("while on { s = s + s }"), "1048576 bytes")
        constants = "".join(f"const c{n + 1} = c{n} + c{n}\n" for n in range(64))
        self.assert_refused('const c0 = "ab"\n' + constants + scene('"${c64}"'), "1048576 bytes")

    def test_a_catastrophic_pattern(self):
        story = scene('add_dialog "(a+)+b?" "runaway" wrong on\nadd_dialog "a+!" "plain" right on\n'
                      'action wrong { "Wrong." }\naction right { "Right." }')
        self.assertTrue(self.play(story, typed="a" * 4000 + "!\n").stdout.endswith("  Right.\n"))


class CompileLimits(Capped):
    def test_nesting(self):
        def nested(depth):
            return scene("if on {" * (depth - 1) + '"Deep."' + "}" * (depth - 1))
        self.assert_plays(nested(256))
        self.assert_refused(nested(257), "256")

    def test_operators(self):
        def summed(count):
            return "var n = 1\n" + scene("n = n" + " + n" * count + '\n"${n}"')
        self.assertIn("  1001\n", self.play(summed(1000)).stdout)
        self.assert_refused(summed(1001), "1000 operators")

    def test_a_literal(self):
        def measured(size):
            return f'var s = "{"a" * size}"\n' + scene('"${length(s)}"')
        self.assertIn(f"  {MEBIBYTE}\n", self.play(measured(MEBIBYTE)).stdout)
        self.assert_refused(measured(MEBIBYTE + 1), "1048576 bytes")

    def test_a_file_that_is_too_large(self):
        os.truncate(self.write("story.ssf", ""), 256 * MEBIBYTE + 1)
        self.assertIn("256", self.ssfc("check", "story.ssf", preexec_fn=cap_memory, status=1).stderr)


class PlayLimits(Capped):
    def assert_limit(self, story_of, most, words):
        self.assert_plays(story_of(most))
        self.assert_story_error(story_of(most + 1), words)

    def test_a_string(self):
        doubled = 'var s = "a"\n' + scene(times(20, "s = s + s") + 's = s + "MORE"')
        self.assert_limit(lambda extra: doubled.replace("MORE", "a" * extra), 0, "1048576 bytes")

    def test_call_depth(self):
        # The scene's own action is the first call.
        dive = "action dive(n: int) { if n > 2 { dive (n - 1) } }\n"
        self.assert_limit(lambda depth: dive + scene(f"dive {depth}"), 10_000, "10000")

    def test_what_piles_up(self):
        for statement, words in [
            ("fork wait 1", "tasks"),
            ('show "Hm." none none', "pop-ups"),
            ('sprite "s${i}" "#fff"', "sprites"),
        ]:
            # The error's line shows that the loop's 10,000 were allowed, and the next one was not.
            story = scene(times(10_000, statement) + "i += 1\n" + statement)
            self.assertRegex(self.play(story, status=3).stderr, rf"story.ssf:8\b.*10000 {words}")

    def test_steps(self):
        self.assert_plays(scene(times(399_000_000, "")))
        self.assert_story_error(scene(times(400_000_001, "")), "400000000")

    def test_a_typed_line(self):
        story = 'var s = ""\n' + scene('ask s "Well?"\n"${length(s)}"')
        said = self.play(story, typed="я" * 4097 + "\n" + "я" * 4096 + "\n").stdout
        self.assertRegex(said, r"(?s)\[error\] [^\n]*4096 characters.*\n  4096\n\[end\]")


if __name__ == "__main__":
    unittest.main()
