"""`ssfc saves` and `ssfc replay`, and a headless game's streams."""

import os
import subprocess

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
        self.write("story/story.ssf", STORY.replace('"Search"', '"Sing" { } "Dig"').replace('"Wait"', '"Go"'))
        listed = self.ssfc("saves", "story", "old", status=1).stdout
        self.assertRegex(listed, r"(?s)\ncheckpoint old/late.*\nrewound    old/middle.*\n2 of 3 kept their place\n$")
        self.write("cut.save", "SSF save")
        self.assertIn("it is cut short", self.ssfc("saves", "story", "cut.save", status=1).stdout)

    def test_nothing_to_check_is_a_wrong_call(self):
        self.assertIn("there is no .save file in `story`", self.ssfc("saves", "story", "story", status=2).stderr)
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
