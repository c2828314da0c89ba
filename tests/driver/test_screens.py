"""Screens through the commands: copying the library's, their limits, and what a game carries."""

import re
import unittest

from harness import SOURCE, Case, scene


class Screens(Case):
    def test_every_screen_of_the_library_can_be_copied(self):
        self.write("story/story.ssf", 'table Achievement(name: text, about: text) { a "A" "B" }\n' + scene('"Hello."'))
        names = {line.split()[0] for line in self.ssfc("screen", "story").stdout.splitlines()}
        self.assertLessEqual({"player_title", "player_text_box", "player_button", "meter"}, names)
        for name in names:
            self.assertEqual(self.ssfc("screen", "story", name).stdout, f"wrote story/{name}.ssf\n")
            # Set aside, or each copy would be read again for every later one.
            (self.folder / f"story/{name}.ssf").rename(self.folder / f"{name}.ssf")
        for name in names:
            (self.folder / f"{name}.ssf").rename(self.folder / f"story/{name}.ssf")
        self.assertEqual(self.ssfc("check", "story", "--werror").stderr, "")
        self.assertEqual(self.ssfc("fmt", "--check", "story", status=1).stdout, "would change story/story.ssf\n")

    def test_skipping_lines_closes_an_opened_screen(self):
        self.write("story/story.ssf", 'screen bag { label "Rope" }\nscreen hud { button "Bag" { open_screen bag } }\n'
                   + scene('show_screen hud; "A."; "B."; "C."'))
        for typed, is_up in [("", True), (":skip 1\n", False)]:
            said = self.ssfc("run", "story", "--step", typed=f":press Bag\n{typed}:screen bag\n").stdout
            self.assertEqual("Rope" in said.split(":screen bag")[1], is_up, said)

    def test_a_copy_loses_nothing(self):
        self.write("story/story.ssf", "screen player_title { }\n" + scene('"Hello."'))
        mine = self.write("story/meter.ssf", "// Mine.\n")
        self.assertIn("already, in story.ssf", self.ssfc("screen", "story", "player_title", status=2).stderr)
        self.assertIn("will not write over", self.ssfc("screen", "story", "meter", status=2).stderr)
        self.assertIn("did you mean `meter`", self.ssfc("screen", "story", "metre", status=2).stderr)
        self.assertEqual(mine.read_text(), "// Mine.\n")

    def test_too_many_elements_are_a_story_error_at_the_screen(self):
        self.write("story/story.ssf", "screen heap {\nfor a in 1..1000 { for b in 1..1000 { spacer } } }\n"
                   + scene('show_screen heap\nchoice { "On" { } }'))
        self.assertIn("story.ssf:2: story error: this screen has more than 200000 elements",
                      self.ssfc("run", "story", "--headless", status=3).stderr)

    def test_a_story_carries_none_of_the_players_screens(self):
        self.write("story/story.ssf", 'screen hud { meter "Luck" 3; button "Save" { open_screen player_save } }\n'
                   + scene('show_screen hud\n"Hello."'))
        ir = self.ssfc("check", "story", "--dump-ir").stdout
        self.assertIn("meter", ir)
        self.assertNotIn("player_slot", ir)

    def test_the_manual_names_every_element_and_property(self):
        names = re.findall(r"^    X\((\w+),", (SOURCE / "runtime/abi/include/ssf/elements.h").read_text(), re.MULTILINE)
        pages = [SOURCE / "docs/screens.md", SOURCE / "docs/screen-properties.md"]
        named = re.findall(r"`(\w+)", "".join(page.read_text(encoding="utf-8") for page in pages))
        self.assertIn("padding", names)
        self.assertEqual(set(names) - set(named), set())

    def test_the_librarys_menu_words_are_translated(self):
        scripts = "".join(path.read_text(encoding="utf-8") for path in (SOURCE / "stdlib/screens").glob("*.ssf"))
        used = re.findall(r'(?:menu_word\(|player_(?:menu|section|level|switch|control \w+) )"([^"]+)"', scripts)
        known = re.findall(r'"([^"]+)"', (SOURCE / "runtime/languages/menu_words.h").read_text(encoding="utf-8"))
        self.assertIn("Reduced motion", used)
        self.assertEqual(set(used) - set(known), set())


if __name__ == "__main__":
    unittest.main()
