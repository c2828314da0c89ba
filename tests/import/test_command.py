"""What `ssfc import` does to folders, and how it reports."""

import json
import unittest

from harness import Case

LOSSY = "VAR x = 1\n* Go # tag\n- Gone.\n~ SEED_RANDOM(4)\n"


class Command(Case):
    def test_the_story_has_a_manifest_and_is_formatted(self):
        source = self.write("tale.ink", "Hello.\n")
        self.assertEqual(self.ssfc("import", "tale.ink", "-o", "old_pier").stdout,
                         "Converted 1 of 1 statements (100.0%) into `old_pier`.\n")
        self.assertEqual(self.names("old_pier"), ["manifest.smf", "tale.ssf"])
        self.assertRegex((self.folder / "old_pier/manifest.smf").read_text(),
                         r"quest_name = Old pier;\nsl_version_req = 2\.1\.0;\nstory_id = old-pier-[0-9a-f]{12};")
        self.ssfc("fmt", "--check", "old_pier")
        self.assertEqual(source.read_text(), "Hello.\n")

    def test_a_folder_in_use_is_left_alone(self):
        self.write("tale.ink", "Hello.\n")
        self.write("out/notes", "mine")
        self.assertIn("not an empty folder", self.ssfc("import", "tale.ink", "-o", "out", status=2).stderr)
        self.assertEqual(self.names("out"), ["notes"])
        (self.folder / "out/notes").unlink()
        self.ssfc("import", "tale.ink", "-o", "out")

    def test_nothing_is_written_inside_a_game(self):
        self.write("project/game/script.rpy", "label start:\n    return\n")
        for source in ["project", "project/game"]:
            self.assertIn("inside the game", self.ssfc("import", source, "-o", "project/game/new", status=2).stderr)
        self.assertEqual(self.names("project/game"), ["script.rpy"])

    def test_a_source_of_no_known_kind_is_refused(self):
        self.write("notes/a.txt", "")
        for source, cause in [("notes", "is neither"), ("notes/a.txt", "is neither"), ("b.ink", "there is no")]:
            self.assertIn(cause, self.ssfc("import", source, "-o", "out", status=2).stderr)
        self.assertEqual(self.names(), ["notes"])

    def test_losses_come_worst_first(self):
        self.write("tale.ink", LOSSY)
        self.assertEqual(self.ssfc("import", "tale.ink", "-o", "a").stdout.splitlines(), [
            "tale.ink:4: SEED_RANDOM: it is left out; play with `--seed` instead [story]",
            "tale.ink:2: a tag on an option that is on offer [looks]",
            "Converted 2 of 4 statements (50.0%) into `a`."])
        report = json.loads(self.ssfc("import", "tale.ink", "-o", "b", "--json").stdout)
        self.assertEqual((report["statements"], report["converted"]), (4, 2))
        self.assertEqual([(loss["file"], loss["line"], loss["weight"]) for loss in report["losses"]],
                         [("tale.ink", 4, "story"), ("tale.ink", 2, "looks")])


if __name__ == "__main__":
    unittest.main()
