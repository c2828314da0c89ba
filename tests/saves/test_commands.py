"""`ssfc saves` and `ssfc replay`, and a headless game's streams."""

import os
import subprocess
import unittest

from harness import Case, scene

STORY = """\
var coins = 0
scene quay {
    "Fog."
    choice { "Search" { coins += random(1, 1000000) } "Wait" { } }
    "You have ${coins}."
    jump ferry
}
scene ferry {
    "Bells."
    "Land."
}
"""


class Release(Case):
    def setUp(self):
        super().setUp()
        self.write("story/story.ssf", STORY)
        typed = ":save early\n\n:random 5\n1\n:save middle\n\n\n:save late\n"
        self.ssfc("run", "story", "--step", "--seed", "3", "--saves", "old", typed=typed)

    def old_files(self):
        return {name: (self.folder / "old" / name).read_bytes() for name in self.names("old")}

    def test_saves_that_keep_their_place_pass(self):
        self.write("story/story.ssf", STORY.replace("Bells.", "One bell."))
        before = self.old_files()
        self.assertEqual(self.ssfc("saves", "story", "old").stdout, """\
recomputed old/early.save, at story.ssf:3
recomputed old/late.save, at story.ssf:10
recomputed old/middle.save, at story.ssf:5
3 of 3 kept their place
""")
        self.assertEqual(self.old_files(), before)

    def test_a_rewound_or_damaged_save_fails(self):
        self.write("story/story.ssf", STORY.replace('"You have ${coins}."', 'choice { "Sing" { } }'))
        listed = self.ssfc("saves", "story", "old", status=1).stdout
        self.assertRegex(listed, r"(?s)\ncheckpoint old/late.*\nrewound    old/middle.*\n2 of 3 kept their place\n$")
        self.write("cut.save", "SSF save")
        self.assertIn("it is cut short", self.ssfc("saves", "story", "cut.save", status=1).stdout)

    def test_each_value_that_changed_or_was_lost_is_listed(self):
        self.write("story/story.ssf", STORY.replace("coins = 0", "coins = 10"))
        self.assertIn("middle.save, at story.ssf:5\n           `coins` was 5, and is now 15\n",
                      self.ssfc("saves", "story", "old").stdout)
        self.write("story/story.ssf", STORY.replace("coins", "money"))
        self.assertIn("`coins` was 5, and is lost\n", self.ssfc("saves", "story", "old").stdout)

    def test_nothing_to_check_is_a_wrong_call(self):
        self.assertIn("there is no .save file in `story`", self.ssfc("saves", "story", "story", status=2).stderr)
        self.assertIn("`--from`", self.ssfc("saves", "story", status=2).stderr)
        self.assertIn("there is nothing at `odl`", self.ssfc("saves", "story", "odl", status=2).stderr)

    def test_a_save_becomes_a_passing_transcript(self):
        self.ssfc("replay", "story", "old/middle.save", "-o", "story/tests/bug.play")
        self.assertEqual((self.folder / "story/tests/bug.play").read_text(), """\
// flags: --seed 3 --random 5
# quay
  Fog.
1) Search
2) Wait
> 1
  You have 5.
# ferry
  Bells.
  Land.
[end]
// The save was made at story.ssf:5.
""")
        self.ssfc("test", "story")

    def test_a_save_whose_route_is_gone_is_not_replayed(self):
        self.write("story/story.ssf", STORY.replace('"Fog."', 'choice { "Wake" { } }'))
        self.assertIn("no longer leads", self.ssfc("replay", "story", "old/late.save", status=1).stderr)
        self.assertIn("the save itself", self.ssfc("replay", "story", "old/late.save", "-o", "old/late.save",
                                                   status=2).stderr)


class Patch(Case):
    def report(self, *edits, status=0):
        self.write("old/story.ssf", STORY.replace("random(1, 1000000)", "5"))
        patched = STORY.replace("random(1, 1000000)", "5")
        for before, after in zip(edits[::2], edits[1::2]):
            self.assertIn(before, patched)
            patched = patched.replace(before, after)
        self.write("new/story.ssf", patched)
        return self.ssfc("saves", "new", "--from", "old", status=status).stdout

    def test_a_harmless_patch_passes(self):
        self.assertRegex(self.report("Fog.", "Thick fog.", '"Land."', '"Gulls."; "Land."'),
                         r"^\d+ saves, from routes that reach (\d+) of \1 old lines: \d+ recomputed\n$")

    def test_a_changed_value_is_laid_to_the_line_that_changed_it(self):
        self.assertIn("new/story.ssf:4: warning: `coins` was 5, and is now 7 [changed-value]\n",
                      self.report("+= 5", "+= 7"))

    def test_a_removed_row_is_reported_unless_it_was_renamed(self):
        script = 'table Item(price: int) { ROWS }\nvar bag: list<Item> = []\nscene s { "${bag}" }\n'
        self.write("old/story.ssf", script.replace("ROWS", "rope 1; lamp 2; chart 3"))
        self.write("new/story.ssf", script.replace("ROWS", "lantern was lamp 5; rope 1"))
        said = self.ssfc("saves", "new", "--from", "old").stdout
        self.assertIn("new/story.ssf:1: warning: `Item.chart` is gone", said)
        self.assertEqual(said.count("[removed-row]"), 1)

    def test_a_lost_place_fails(self):
        self.assertRegex(self.report('    "Land."\n', "", status=1),
                         r"^new/story.ssf:9: error: .* \[lost-place\]\n    .* made at old/story.ssf:10\n")

    def test_a_dropped_value_fails_unless_it_has_its_old_name(self):
        self.assertIn("error: `coins` was 0, and is lost [lost-value]", self.report("coins", "money", status=1))
        self.assertNotIn("[", self.report("coins", "money", "var money", "var money was coins"))

    def test_wholly_new_words_are_pointed_out_unless_they_have_a_version(self):
        self.assertIn('new/story.ssf:4: warning: the option "Search" is now "Rob him", and counts as the same',
                      self.report('"Search"', '"Rob him"'))
        versioned = self.report('"Search"', '"Rob him" version=2')
        self.assertNotIn("[reworded]", versioned)
        self.assertIn("new/story.ssf:4: note: a replay stops here", versioned)

    def test_another_story_is_refused(self):
        self.write("old/manifest.smf", "story_id = one;")
        self.write("new/manifest.smf", "story_id = two;")
        self.assertIn("belongs to another story", self.report(status=1))


class Streams(Case):
    def setUp(self):
        super().setUp()
        self.write("story.ssf", 'var name = ""\n' + scene('ask name "Who?"\n"${name}: ${8 / (length(name) - 1)}"'))
        self.ssfc("build", "story.ssf", "-o", "game", "--headless")

    def test_a_game_on_pipes(self):
        opening = "# start\n[ask] Who?\n"
        self.assertEqual(self.call("./game").stdout, opening)
        for typed in ("Ada", "\ufeffAda\r\n", "Ada\r"):
            self.assertEqual(self.call("./game", typed=typed).stdout, opening + "> Ada\n  Ada: 4\n[end]\n")
        flood = self.call("./game", typed="x" * 3_000_000 + "\nAda\n").stdout
        self.assertTrue(flood.endswith("longer than 4096 characters\n> Ada\n  Ada: 4\n[end]\n") and len(flood) < 20_000)
        self.assertEqual(self.call("./game", typed="A\n", status=3).stderr,
                         "story.ssf:4: story error: division by zero\n")
        self.assertEqual(self.call("./game", "--start", "x", status=2).stderr, "error: no scene is named `x`\n")

        # The question must come before the game waits for its answer.
        with subprocess.Popen(["./game"], cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            self.assertEqual(os.read(game.stdout.fileno(), 100).decode(), opening)


if __name__ == "__main__":
    unittest.main()
