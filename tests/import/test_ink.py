"""Ink stories, imported. Each .txt in ink/ is what inkjs prints, as record_ink.js wrote it down."""

import re
import unittest
from pathlib import Path

from harness import Case

STORIES = Path(__file__).parent / "ink"


class InkRoutes(Case):
    def test_each_route_prints_what_inkjs_does(self):
        transcripts = sorted(STORIES.glob("*.txt"))
        self.assertTrue(transcripts)
        for transcript in transcripts:
            self.ssfc("import", transcript.with_suffix(".ink"), "-o", transcript.stem)
            for route in transcript.read_text(encoding="utf-8").split("\n\n"):
                with self.subTest(story=transcript.stem):
                    picks = "".join(re.findall(r"^> (\d+\n)", route, re.MULTILINE))
                    printed = self.ssfc("run", transcript.stem, "--headless", typed=picks).stdout
                    lines = [line for line in printed.splitlines() if not re.match(r"# |\[end|> *$", line)]
                    self.assertEqual(lines, route.splitlines())


class InkScripts(Case):
    def imported(self, data, name="out"):
        self.write("tale.ink", data)
        self.ssfc("import", "tale.ink", "-o", name)
        return (self.folder / name / "tale.ssf").read_text(encoding="utf-8")

    def test_plain_weave_needs_no_support(self):
        script = self.imported(b"-> pier\n// The start.\n== pier\nFog. <>\nRain {pier > 1:again} today.\n"
                               b"* [Go] -> END\n+ Stay -> pier\n")
        self.assertIn('// The start.\nscene pier {\n', script)
        self.assertIn('"Fog. " glue=on\n    "Rain${if pier_visits > 1 then " again"} today."\n', script)
        self.assertIn('"Go" once {', script)
        self.assertEqual(self.names("out"), ["manifest.smf", "tale.ssf"])

    def test_how_a_file_was_saved_makes_no_difference(self):
        plain = (STORIES / "weave.ink").read_bytes()
        saved = b"\xef\xbb\xbf" + plain.replace(b"    ", b"\t").replace(b"\n", b"\r\n")
        self.assertEqual(self.imported(saved, "a"), self.imported(plain, "b"))

    def test_included_files_keep_their_places_inside_the_story(self):
        self.write("src/tale.ink", "INCLUDE parts/a.ink\nINCLUDE ../shared.ink\n-> a\n")
        self.write("src/parts/a.ink", "== a\n-> b\n")
        self.write("shared.ink", "== b\n-> END\n")
        self.ssfc("import", "src/tale.ink", "-o", "out")
        self.assertEqual(self.names("out"), ["manifest.smf", "parts", "shared.ssf", "tale.ssf"])
        self.assertIn("scene a {", (self.folder / "out/parts/a.ssf").read_text())

    def test_externals_and_tags_are_left_for_the_game(self):
        script = self.imported(b"EXTERNAL ring(times)\nEXTERNAL roll()\n~ ring(2)\nIt is {roll()}. # loud\n")
        for part in ["extern command ring(times: int)", "extern func roll() -> int", 'ink_tag "loud"']:
            self.assertIn(part, script)
        self.ssfc("check", "--werror", "out")

    def test_what_differs_is_listed_and_still_compiles(self):
        self.write("tale.ink", "\n".join([
            "VAR mixed = 1", "VAR half = 1", "VAR gold = 1",
            '~ mixed = "a"', "~ half = 0.5", "{half / 2}", "~ spend(gold)", "-> walk(gold) ->",
            "== walk(ref n)", "{n > 0: -> walk(n) ->}", "->->",
            "== function spend(ref n)", "~ n = n - gold", ""]))
        listed = self.ssfc("import", "tale.ink", "-o", "out").stdout
        for line, feature in [(1, "mixed types"), (6, "mixed types"), (7, "`ref` to `gold`"), (9, "a knot's `ref`"),
                              (10, "a tunnel or thread")]:
            self.assertIn(f"tale.ink:{line}: {feature}", listed)
        self.ssfc("check", "out")

    def test_bad_input_names_its_line_and_writes_nothing(self):
        for data, message in [
            (b"a\n-> nowhere\n", "2: nothing is named `nowhere`"),
            (b"a\n\n{true:\nb\n", "3: this `{` is not closed"),
            (b"/* a\nb */\n~ x = 1\n", "3: `x` is not a variable"),
            (b"a\n\xff\n", "2: this is not UTF-8"),
            (b"INCLUDE gone.ink\n", "1: there is no file `gone.ink`"),
            (b"INCLUDE tale.ink\n", "1: `tale.ink` is included twice"),
            (b"-> a(1)\n== a\n-> END\n", "1: `a` takes 0 arguments, not 1"),
            (b"{true:" * 5000, "1: this is nested too deeply"),
            (b"{" + b"(" * 5000, "1: this is nested too deeply"),
            (b"{1" + b"+1" * 5000 + b"}", "1: this expression is too long"),
            (b"".join(b"*" * depth + b" a\n" for depth in range(1, 99)), "61: this is nested too deeply"),
        ]:
            with self.subTest(message):
                self.write("tale.ink", data)
                self.assertIn(f"tale.ink:{message}", self.ssfc("import", "tale.ink", "-o", "out", status=1).stderr)
                self.assertEqual(self.names(), ["tale.ink"])


if __name__ == "__main__":
    unittest.main()
