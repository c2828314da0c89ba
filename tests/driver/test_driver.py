"""ssfc's own behaviour: its arguments, exit statuses and the files that it writes."""

import json
import os
import re
import unittest

from harness import BUILD, PICTURE, SOURCE, Case, scene

HELLO = scene('"Hello."')
MISSPELT = scene("jump strat")
ONLY_WARNS = scene('if tagged("never") { "Hm." }')

DUMPED = """character ida "Ida"
enum Mood { calm, cross }
var half = 0.5
action greet(mood: Mood, name: string) { ida "[b]${name}[/b] is \\"${mood}\\"." }
scene pier {
    ida "Hello."
    while half < 2 { half *= visits(pier) }
    choice { "Wave" { greet Mood.cross "Bo" } }
    camera x=1
}
"""
DUMP = """\
action pier.come in story.ssf
  block 0
    6    line(character=ida message="Hello.")
    6    then 1
  block 1
    7    if @half < 2.0 then 2 else 3
  block 2
    7    visits(result=%s0 scene=pier)
    7    then 4
  block 3
    8    settle
    8    choice(picked=%s0 choice=#0 options=[(offered=on label="Wave")])
    8    then 7
  block 4
    7    %s1 = float %s0
    7    @half = @half * %s1
    7    repeat 1
  block 5
    9    command(camera x=1.0)
   10    leave
  block 6
    8    call(action=greet arguments=[cross "Bo"])
    8    then 5
  block 7
    8    if %s0 == 0 then 6 else 5
action greet mood=%s0 name=%b0 in story.ssf
  block 0
    4    message(result=%b1 message="[b]${0}[/b] is \\"${1}\\"." holes=[%b0 %s0])
    4    say(line=(character=ida text=%b1) extends=off)
    4    leave
"""


class Calls(Case):
    def test_version(self):
        self.assertRegex(self.ssfc("--version").stdout, r"^ssfc \d+\.\d+\.\d+\n$")

    def test_every_command_and_option_is_in_the_manual(self):
        manual = "".join(page.read_text() for page in (SOURCE / "docs").glob("*.md"))
        commands = re.findall(r"^  ([a-z]+) ", self.ssfc("--help").stdout, re.MULTILINE)
        self.assertIn("pack", commands)
        for command in commands:
            self.assertIn(f"`ssfc {command}", (SOURCE / "docs/commands.md").read_text())
        for command in ["STORY", *commands]:
            for option in re.findall(r"--[a-z][a-z-]+", self.ssfc(command, "--help").stdout):
                self.assertTrue(re.search(rf"{option}(?![a-z-])", manual), f"{command} {option}")

    def test_wrong_calls(self):
        self.write("story/story.ssf", HELLO)
        for arguments, words in [
            ([], "Usage:"),
            (["chekc", "story"], "did you mean `check`?"),
            (["story"], "--output is required"),
            (["check"], "STORY is required"),
            (["check", "story", "--fast"], "--fast"),
            (["check", "nowhere"], "there is no story at `nowhere`"),
            (["run", "nowhere"], "there is no story at `nowhere`"),
            (["story", "-o", ""], "needs a name"),
            (["story", "-o", "story"], "cannot write `story`"),
            (["story", "-o", "story/story.ssf"], "will not write over"),
            (["story", "-o", "story/story.ssf/game.cpp"], "cannot write"),
            (["story", "--no-main", "-o", "game.h"], "both the C++ file and its header"),
            (["build", "story", "-o", "story"], "it is a folder"),
            (["build", "story", "-o", "new/"], "it is a folder"),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.ssfc(*arguments, status=2).stderr)
        self.assertEqual((self.names(), self.names("story")), (["story"], ["story.ssf"]))
        self.assertEqual((self.folder / "story/story.ssf").read_text(), HELLO)


class Output(Case):
    def test_the_bytes_do_not_depend_on_where_the_story_is(self):
        self.write("one/story.ssf", "var n = 0\n" + scene('n += 1\n"${n}"'))
        self.ssfc("one", "-o", "made/for/it.cpp")
        moved = (self.folder / "one").rename(self.folder / "two")
        self.assertEqual(self.ssfc(moved, "-o", "-").stdout, (self.folder / "made/for/it.cpp").read_text())

    def test_an_unchanged_file_is_not_written(self):
        self.write("story.ssf", HELLO)
        self.ssfc("story.ssf", "-o", "game.cpp")
        os.utime(self.folder / "game.cpp", (0, 0))
        self.ssfc("story.ssf", "-o", "game.cpp")
        self.assertEqual((self.folder / "game.cpp").stat().st_mtime, 0)
        self.write("story.ssf", HELLO.replace("Hello", "Hullo"))
        self.ssfc("story.ssf", "-o", "game.cpp")
        self.assertIn("Hullo", (self.folder / "game.cpp").read_text())

    def test_a_failed_run_leaves_the_old_file(self):
        self.write("story.ssf", MISSPELT)
        old = self.write("game.cpp", "old")
        self.ssfc("story.ssf", "-o", "game.cpp", "--no-main", status=1)
        self.assertEqual((old.read_text(), self.names()), ("old", ["game.cpp", "story.ssf"]))

    def test_a_link_is_written_through(self):
        self.write("story.ssf", HELLO)
        real = self.write("real.cpp", "old")
        (self.folder / "link.cpp").symlink_to("real.cpp")
        self.ssfc("story.ssf", "-o", "link.cpp")
        self.assertIn("Hello.", real.read_text())

    def test_a_story_for_a_host_has_a_header(self):
        self.write("story.ssf", "extern func roll() -> int\n" + HELLO)
        self.ssfc("story.ssf", "-o", "dice.cpp", "--no-main", "--name", "my-dice")
        self.assertRegex((self.folder / "dice.h").read_text(), r"(?s)namespace my_dice .*bind_roll")
        self.assertNotIn("int main(", (self.folder / "dice.cpp").read_text())

    def test_copied_assets_follow_the_story(self):
        self.write("story/story.ssf", HELLO)
        for name in ["graphics/a.png", "graphics/b.png", "fonts/c.ttf", "lang/ru/audio/d.ogg", "ui/e.png", "notes.txt"]:
            self.write(f"story/{name}", name)
        self.write("story/theme.json", '{"box": {"image": "ui/e.png"}, "title": {"subtitle": "../story/notes.txt"}}')
        self.write("out/mine.txt", "not ssfc's")
        self.ssfc("story", "-o", "game.cpp", "--copy-assets", "out")
        (self.folder / "story/graphics/a.png").unlink()
        self.write("story/graphics/b.png", "repainted")
        self.ssfc("story", "-o", "game.cpp", "--copy-assets", "out")
        out = self.folder / "out"
        self.assertEqual(
            sorted(str(path.relative_to(out)) for path in out.rglob("[!.]*") if path.is_file()),
            ["fonts/c.ttf", "graphics/b.png", "lang/ru/audio/d.ogg", "mine.txt", "theme.json", "ui/e.png"])
        self.assertEqual((out / "graphics/b.png").read_text(), "repainted")

    def test_a_damaged_theme_is_named(self):
        self.write("story/story.ssf", HELLO)
        self.write("story/theme.json", '{\n"box": }')
        said = self.ssfc("story", "-o", "game.cpp", "--copy-assets", "out", status=1).stderr
        self.assertRegex(said, "story/theme.json.*line 2")


class Check(Case):
    def test_diagnostics_go_to_standard_error(self):
        self.write("story.ssf", MISSPELT)
        done = self.ssfc("check", "story.ssf", status=1)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"^story.ssf:2:6: error: .*\[unknown-")

    def test_json(self):
        self.write("story.ssf", MISSPELT)
        [found] = json.loads(self.ssfc("check", "story.ssf", "--json", status=1).stdout)
        self.assertEqual([found[key] for key in ("file", "line", "column", "end_column", "severity")],
                         ["story.ssf", 2, 6, 11, "error"])
        self.assertEqual(found["fix"]["replacement"], "start")
        self.write("story.ssf", HELLO)
        self.assertEqual(json.loads(self.ssfc("check", "story.ssf", "--json").stdout), [])

    def test_dump_ir(self):
        self.write("story.ssf", DUMPED)
        self.assertEqual(self.ssfc("check", "story.ssf", "--dump-ir").stdout, DUMP)
        self.write("story.ssf", MISSPELT)
        self.assertEqual(self.ssfc("check", "story.ssf", "--dump-ir", status=1).stdout, "")

    def test_werror(self):
        self.write("story.ssf", ONLY_WARNS)
        self.assertIn(": warning: ", self.ssfc("check", "story.ssf").stderr)
        self.assertIn(": error: ", self.ssfc("check", "story.ssf", "--werror", status=1).stderr)

    def test_missing_assets_may_be_allowed(self):
        self.write("story.ssf", scene('set_background "pier"'))
        self.ssfc("check", "story.ssf", status=1)
        self.assertIn(": warning: ", self.ssfc("story.ssf", "-o", "game.cpp", "--allow-missing-assets").stderr)


class Build(Case):
    def test_a_game_from_the_build_tree(self):
        self.write("story/story.ssf", "var n = 0\n" + scene('set_background "pier"\n"Hello."\npause\nn = 1 / n'))
        self.write("story/graphics/pier.png", PICTURE)
        self.ssfc("build", "story", "-o", "out/game", "--headless")
        self.assertEqual(self.names("out"), ["game", "game.assets"])
        self.assertEqual(self.names("out/game.assets/graphics"), ["pier.png"])
        done = self.call("out/game", status=3)
        self.assertEqual(done.stdout, "# start\n  Hello.\n")
        self.assertIn("story.ssf:6", done.stderr)

    def test_a_long_story_is_compiled_in_parts(self):
        step = "if n % 2 == 0 { n += 3 } else { n += 1 }"
        scenes = [f"scene s{at} {{ {step}; jump s{at + 1} }}\n" for at in range(300)]
        self.write("story.ssf", "var n = 0\n" + "".join(scenes) + 'scene s300 { "It is ${n}." }')
        self.ssfc("story.ssf", "-o", "game.cpp", "--logic", "a.cpp", "--logic", "b.cpp")
        files = [(self.folder / name).read_text() for name in ("game.cpp", "a.cpp", "b.cpp")]
        counts = [file.count("switch (resume)") for file in files]
        self.assertEqual((counts[0], sum(counts)), (0, 300))
        self.assertGreater(min(counts[1:]), 140)
        self.ssfc("build", "story.ssf", "-o", "game", "--headless")
        self.assertIn("It is 600.", self.call("./game").stdout)
        for flag in ["--logic", "--data", "--resources"]:
            self.assertIn("named twice", self.ssfc("story.ssf", "-o", "a.cpp", flag, "a.cpp", status=2).stderr)

    def test_a_long_story_keeps_its_tables_in_a_file(self):
        lines = [f"Line {number} of a long story, with \u00e9 and ?? in it." for number in range(8000)]
        self.write("story.ssf", "scene start {\n" + "".join(f'"{line}"\n' for line in lines) + "}\n")
        scratch = self.folder / 'odd \\ "?? \u00e9\n folder'
        scratch.mkdir()
        self.ssfc("build", "story.ssf", "-o", "game", "--headless", env={"TMPDIR": str(scratch)})
        self.assertEqual([line[2:] for line in self.call("./game").stdout.splitlines() if line[0] == " "], lines)

        def emitted():
            self.ssfc("story.ssf", "-o", "game.cpp", "--data", "game.data")
            return (self.folder / "game.cpp").read_text(), (self.folder / "game.data").read_bytes()

        source, data = emitted()
        self.assertEqual(("Line 7999" in source, b"Line 7999" in data), (False, True))
        self.write("story.ssf", HELLO)
        self.assertEqual(emitted()[1], b"")

    def test_a_failed_compiler_leaves_the_old_game(self):
        self.write("story.ssf", HELLO)
        old = self.write("game", "old")
        for compiler, words in [("false", "`false` failed"), ("no-such-compiler", "install a C++ compiler")]:
            done = self.ssfc("build", "story.ssf", "-o", "game", "--headless", env={"CXX": compiler}, status=2)
            self.assertIn(words, done.stderr)
        self.assertEqual((old.read_text(), self.names()), ("old", ["game", "story.ssf"]))


class New(Case):
    def test_each_template_passes_its_own_workflow(self):
        for template in ["novel", "quest", "town"]:
            self.ssfc("new", template, "--template", template)
            workflow = (self.folder / template / ".github/workflows/story.yml").read_text()
            steps = [step.split() for step in re.findall(r"run: ssfc (.*)", workflow) if not step.startswith("pack")]
            self.assertIn(["test", "."], steps)
            for step in [*steps, ["fmt", "--check", "."]]:
                self.ssfc(*step, cwd=self.folder / template)

    def test_any_folder_name_gives_a_story_that_checks(self):
        for name, title in [("old_pier/", "Old pier"), ('а;"б" @title@ ${x}', 'а "б" @title@ ${x}'), (";", "Untitled")]:
            self.ssfc("new", name)
            self.assertIn(f"quest_name = {title};\n", (self.folder / name / "manifest.smf").read_text())
            self.ssfc("check", "--werror", name)

    def test_each_new_story_has_an_id_of_its_own(self):
        ids = set()
        for name, template in [("a/Old Pier!", "novel"), ("b/Old Pier!", "novel"), ("c/Old Pier!", "quest")]:
            self.ssfc("new", name, "--template", template)
            ids.update(re.findall(r"story_id = (old-pier-\w{12});", (self.folder / name / "manifest.smf").read_text()))
        self.assertEqual(len(ids), 3)

    def test_nothing_is_overwritten(self):
        mine = self.write("story.ssf", "mine")
        self.assertIn("is there already", self.ssfc("new", ".", status=2).stderr)
        self.assertEqual((mine.read_text(), self.names()), ("mine", ["story.ssf"]))
        self.assertIn("not one of novel, quest, town", self.ssfc("new", "x", "--template", "epic", status=2).stderr)


class Completion(Case):
    def complete(self, *words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _ssfc "$1" "${@: -1}" "${@: -2:1}"'
        completion = BUILD / "share/bash-completion/completions/ssfc"
        return self.call("bash", "-c", script + '; echo "${COMPREPLY[@]}"', completion, self.ssfc_path, *words).stdout

    def test_commands_and_options(self):
        self.assertEqual(self.complete("pa"), "pack\n")
        self.assertEqual(self.complete("check", "story", "--j"), "--json\n")
        self.assertEqual(self.complete("story", "--no"), "--no-main\n")
        self.assertEqual(self.complete("new", "--template", ""), "novel quest town\n")
        self.assertEqual(self.complete("check", ""), "\n")


if __name__ == "__main__":
    unittest.main()
