"""The zip with ssfc.exe, under Wine."""

import os
import queue
import shlex
import subprocess
import tempfile
import threading
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock
from urllib.parse import quote

import check_page
from harness import BUILD, SOURCE, Case, scene
from lsp_client import Client
from systems import Window, glibc_2_17, on_drive, start_display, start_wine


def setUpModule():
    start_display()
    start_wine()
    scratch = tempfile.TemporaryDirectory(prefix="道具 箱 ")
    unittest.addModuleCleanup(scratch.cleanup)
    with zipfile.ZipFile(next(BUILD.glob("ssf-*-windows.zip"))) as archive:
        archive.extractall(scratch.name)
    program = next(Path(scratch.name).glob("*/bin/ssfc.exe"))
    Windows.ssfc_path = Path(scratch.name, "ssfc")
    Windows.ssfc_path.write_text(f'#!/bin/sh\nexec wine {shlex.quote(str(program))} "$@"\n')
    Windows.ssfc_path.chmod(0o755)


class Windows(Case):
    pass


class Manual(Windows):
    def test_the_tutorial(self):
        run = check_page.Reader.run

        def as_on_linux(reader, command, *more):
            status, printed = run(reader, command, *more)
            return status, printed if "--target" in command else printed.replace("-windows.zip", "-linux.zip")

        os.chdir(SOURCE)
        with mock.patch.object(check_page.Reader, "run", as_on_linux):
            self.assertEqual(check_page.mistakes_in(Path("docs/tutorial.md"), self.ssfc_path, players=True), [])

    def test_the_language_transcripts(self):
        stories = {}
        for transcript in sorted(SOURCE.glob("tests/language/*/*.play")):
            story = transcript.with_name(transcript.name.split(".")[0])
            stories.setdefault(story if story.is_dir() else story.with_suffix(".ssf"), []).append(transcript)
        self.assertGreater(len(stories), 150)

        def test(story):
            done = self.ssfc("test", "--allow-missing-assets", *map(on_drive, [story, *stories[story]]))
            self.assertIn(f"{len(stories[story])} passed, 0 failed", done.stdout)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(test, stories))


class Commands(Windows):
    def setUp(self):
        super().setUp()
        self.call("cp", "-r", SOURCE / "examples/showcase", "夜の 郵便")

    def test_they_give_the_same_bytes_as_on_linux(self):
        self.write("夜の 郵便/parts/更に.ssf", 'scene   lost{\r\n"Never."}\r\n')
        for arguments in [["check"], ["explore"], ["graph"], ["test"], ["fmt", "--check"], ["strings"]]:
            with self.subTest(arguments):
                results = [subprocess.run([ssfc, arguments[0], "夜の 郵便", *arguments[1:]], cwd=self.folder,
                                          capture_output=True) for ssfc in [self.ssfc_path, Case.ssfc_path]]
                self.assertEqual(*[(done.returncode, done.stdout.decode(), done.stderr.decode()) for done in results])
                self.assertNotEqual(results[0].returncode, 2, results[0].stderr)

    def test_they_write_the_same_files_as_on_linux(self):
        self.write("夜の 郵便/parts/更に.ssf", 'scene   lost{\n"Never."}\n')
        for name, ssfc in [("windows", self.ssfc_path), ("linux", Case.ssfc_path)]:
            self.call("cp", "-r", "夜の 郵便", "物語")
            self.call(ssfc, "fmt", "物語")
            self.call(ssfc, "strings", "物語", "de")
            self.call(ssfc, "物語", "-o", "物語/out/game.cpp", "--header", "物語/out/game.h")
            self.call(ssfc, "new", "物語/新しい")
            self.call("sed", "-i", "/^story_id/d", "物語/新しい/manifest.smf")
            (self.folder / "物語").rename(self.folder / name)
        self.assertEqual((self.folder / "windows/parts/更に.ssf").read_text(), 'scene lost {\n    "Never."\n}\n')
        self.call("diff", "--recursive", "--exclude=game.cpp", "windows", "linux")
        self.assertEqual(*[[line for line in (self.folder / name / "out/game.cpp").read_text().splitlines()
                            if not line.startswith("#line")] for name in ["windows", "linux"]])

    def test_pack_for_every_target(self):
        self.ssfc("pack", on_drive(self.folder / "夜の 郵便"), "-o", "出来 上がり", "--target", "all", "--name", "post", "-q")
        transcript = "夜の 郵便/tests/russian.play"
        for target, system, name in [("linux", glibc_2_17(), "post"), ("windows", ["wine"], "post.exe")]:
            self.call("unzip", "-q", next(self.folder.glob(f"出来 上がり/**/*-{target}.zip")), "-d", target)
            game = next(path for path in (self.folder / target).rglob(name) if path.is_file())
            self.assertEqual(self.call(*system, game, "--play", transcript).stdout, f"pass {transcript}\n")

    def test_an_argument_stays_text_on_its_way_to_the_player(self):
        self.write("echo.ssf", 'var word = ""\n' + scene('"<${word}>"'))
        for word in ['a "b" \\', 'c\\\\"d', "%PATH% *.ssf & 語"]:
            played = self.ssfc("run", "echo.ssf", "--headless", "--set", f"word={word}")
            self.assertIn(f"<{word}>", played.stdout)

    def test_build_says_what_to_do_instead(self):
        self.assertIn("`ssfc pack`", self.ssfc("build", "夜の 郵便", "-o", "game", status=2).stderr)


class HotReload(Windows):
    def test_in_the_terminal(self):
        def save(word):
            self.write("物語/parts/一.ssf", scene(f'choice "{word}" {{ "On" {{ }} }}'))

        save("Aaa.")
        process = subprocess.Popen([self.ssfc_path, "run", "物語", "--headless"], cwd=self.folder, encoding="utf-8",
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        lines = queue.Queue()
        threading.Thread(target=lambda: [lines.put(line) for line in process.stdout], daemon=True).start()
        with process:
            self.addCleanup(process.kill)
            # Of one size and within one second, and with no input to prompt the reload.
            for word, following in [("Aaa.", "Bbb."), ("Bbb.", "Ccc."), ("Ccc.", "Ccc.")]:
                try:
                    while word not in lines.get(timeout=60):
                        pass
                finally:
                    save(following)
            process.stdin.close()
            self.assertEqual(process.wait(60), 0)

    def test_in_the_window(self):
        def save(colour):
            self.write("物語/story.ssf", scene(f'set_background "#{colour}"\n"The [b]paint[/b] is [i]wet[/i]."'))

        self.write("物語/manifest.smf", "quest_name = Wet Paint;\n")
        save("a03020")
        window = Window(self, [self.ssfc_path, "run", "物語", "--start", "start"], "Wet Paint")
        window.wait_to_show("a03020")
        save("2040a0")
        window.wait_to_show("2040a0")
        window.wait_until_still()
        window.keep("windows-reloaded")
        window.send("key", "alt+F4")
        self.assertEqual(window.process.wait(60), 0)


class Editor(Windows):
    def test_drive_letters_in_every_spelling(self):
        text = scene("jump harbour\njump nowhere")
        self.write("物語/a.ssf", text)
        self.write("物語/manifest.smf", "init_scene = start;\n")
        self.write("物語/parts/b.ssf", 'scene harbour { "Gulls." }\n')
        folder = quote(str(self.folder / "物語"))
        # As VS Code, Neovim and others write it.
        for drive in ["z%3A", "Z:", "z:"]:
            with self.subTest(drive):
                root = f"file:///{drive}{folder}"
                client = Client(mock.Mock(as_uri=lambda: root), str(self.ssfc_path))
                self.addCleanup(client.process.kill)
                client.open(f"{root}/a.ssf", text)
                found = client.request("textDocument/definition", {"textDocument": {"uri": f"{root}/a.ssf"},
                                                                   "position": {"line": 1, "character": 7}})
                uri = (found[0] if isinstance(found, list) else found)["uri"]
                self.assertRegex(uri, r"^file:///[zZ](:|%3A)/")
                self.assertTrue(uri.endswith(f"{folder}/parts/b.ssf"), uri)
                while not client.diagnostics.get(f"{root}/a.ssf"):
                    client.read()
                self.assertIn("unknown-scene", [one["code"] for one in client.diagnostics[f"{root}/a.ssf"]])
                story = client.request("ssf/story", {"textDocument": {"uri": f"{root}/a.ssf"}})
                self.assertEqual(story.replace("\\", "/").lower(), f"z:{self.folder}/物語".lower())
                self.assertEqual(client.close(), 0)


if __name__ == "__main__":
    unittest.main()
