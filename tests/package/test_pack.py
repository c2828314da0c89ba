import os
import re
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path

from harness import BUILD, SOURCE, Case, scene


class Pack(Case):
    """With no ready-made player, as straight after scripts/play. tests/targets has the rest."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        prefix = Path(scratch.name)
        (prefix / "bin").mkdir()
        (prefix / "lib/ssf").mkdir(parents=True)
        cls.ssfc_path = Path(shutil.copy(BUILD / "bin/ssfc", prefix / "bin"))
        for part in [BUILD / "include", BUILD / "share", BUILD / "lib/ssf/host", *BUILD.glob("lib/*.a")]:
            (prefix / part.relative_to(BUILD)).symlink_to(part)

    def test_a_missing_player(self):
        self.write("pier.ssf", scene('"Hello."'))
        for target in ["windows", "all"]:
            refused = self.ssfc("pack", "pier.ssf", "-o", "out", "--target", target, status=2)
            self.assertEqual(refused.stderr, "ssfc: error: this ssfc has no player for windows\n"
                                             "    build one in SSF's sources with `scripts/players windows`\n")
            self.assertFalse((self.folder / "out").exists())

    def test_a_release(self):
        self.ssfc("new", "дождь")
        self.write("дождь/graphics/sketch.png", "")
        self.write("дождь/more.ssf", 'action unused { "مرحبا" }')
        done = self.ssfc("pack", "дождь", "-o", "out")
        self.assertEqual(done.stdout, "unused, left out: graphics/sketch.png\npacked out/дождь-0.1-linux.zip\n")
        self.assertIn("Writing дождь.pak\n", done.stderr)
        [warning] = re.findall(r"warning: (.*\n.*)", done.stderr)
        self.assertIn("`scripts/players linux`", warning)
        named = set(re.findall(r"lib[\w.+-]+", warning))
        self.assertLess({"libreadline8", "libjbig0", "libdb5.3", "libasound2", "libpulse0"}, named)
        self.assertFalse({"libstdc++6", "libfreetype6", "libsdl2-2.0-0", "libzstd1", "libdbus-1-3"} & named)
        self.assertEqual(zipfile.ZipFile(self.folder / "out/дождь.pak").namelist(),
                         ["audio/evening.ogg"] +
                         [f"graphics/{name}.png" for name in ["icon", "mira/calm", "mira/glad", "road", "station"]])
        self.assertIn("NotoSansArabic-Regular.ttf", self.names("out/fonts"))

        self.call("unzip", "-q", "out/дождь-0.1-linux.zip", "-d", "player's folder", env={"LC_ALL": "C.UTF-8"})
        shutil.rmtree(self.folder / "out")
        release = self.folder / "player's folder/дождь"
        self.assertIn("[end together]", self.call(release / "дождь", "--headless", typed="1\n", cwd="/").stdout)
        loaded = self.call("ldd", release / "дождь").stdout
        self.assertIn(f"{release}/lib/libSDL2-2.0.so.0", loaded)
        self.assertNotIn("RUNPATH", self.call("readelf", "--dynamic", *release.glob("lib/**/*.so*")).stdout)
        index = (release / "licenses/README.txt").read_text()
        for library in re.findall(r"\t(?!lib(?:c|m|pthread|resolv)\.)(\S+) => ", loaded):
            [path] = release.glob(f"lib/**/{library}")
            self.assertIn(f"    {path.relative_to(release)}\n", index)
        for text in ["ssf.txt", *re.findall(r"^(\S+), from ", index, re.MULTILINE)]:
            self.assertTrue((release / "licenses" / text).is_file(), text)

    def test_a_release_has_the_fonts_that_it_draws_with(self):
        self.write("story/story.ssf", scene('"Rain. [b]雨[/b] 😀"'))
        self.write("story/theme.json", '{"fonts": {"text": "serif", "heading": "Garamnod"}}')
        done = self.ssfc("pack", "story", "-o", "out", "--name", "game", "--quiet")
        self.assertEqual([line for line in done.stderr.splitlines() if "font" in line],
                         ["ssfc: warning: no font here is named `Garamnod`; put it in fonts/, or name another"])
        for wish in ["serif", "serif:bold", "serif:italic", "serif:charset=96e8", "emoji"]:
            self.assertIn(self.call("fc-match", "--format=%{file|basename}", wish).stdout, self.names("out/fonts"))

    def test_the_same_story_gives_the_same_bytes(self):
        self.ssfc("new", "one/quest", "--template", "quest")
        self.ssfc("pack", "one/quest", "-o", "first", "--headless", env={"PATH": ""})
        (self.folder / "one").rename(self.folder / "two")
        os.utime(self.folder / "two/quest/graphics/yard.png", (1e9, 1e9))
        self.ssfc("pack", self.folder / "two/quest", "-o", "second", "--headless", env={"TZ": "JST-9"}, umask=0o077)
        first, second = ((self.folder / name / "quest-0.1-linux.zip").read_bytes() for name in ["first", "second"])
        self.assertTrue(first == second)

    def test_only_an_earlier_release_is_replaced(self):
        self.write("pier.ssf", scene('"Hello."'))
        self.write("out/lib/mine.txt", "")
        self.assertIn("`out/lib` is in the way", self.ssfc("pack", "pier.ssf", "-o", "out", status=2).stderr)
        (self.folder / "out/lib").rename(self.folder / "out/mine")
        self.assertEqual(self.ssfc("pack", "pier.ssf", "-o", "out", "--headless", "--quiet").stderr, "")
        self.assertEqual(zipfile.ZipFile(self.folder / "out/pier.pak").namelist(), [])
        before = self.names("out")
        self.ssfc("pack", "pier.ssf", "-o", "out", "--headless", "--cxx-flag=-O2", env={"CXX": "false"}, status=2)
        self.assertEqual(self.names("out"), before)
        self.ssfc("pack", "pier.ssf", "-o", "out", "--headless", "--name", "quay")
        self.assertEqual(self.names("out"),
                         [".packed", "icon.png", "lib", "licenses", "mine", "quay", "quay-linux.zip", "quay.pak"])

    def test_a_game_with_its_own_cpp_and_files(self):
        shutil.copytree(SOURCE / "tests/package/project", self.folder / "dice")
        self.write("dice/story/faces/six.txt", "6")
        pack = ["pack", "dice/story", "-o", "out", "--headless", "--source", "dice/dice.cpp", "--include"]
        self.assertIn("has no `../dice.cpp`", self.ssfc(*pack, "../dice.cpp", status=2).stderr)
        self.ssfc(*pack, "faces/")
        self.assertEqual(zipfile.ZipFile(self.folder / "out/dice.pak").namelist(), ["faces/six.txt"])
        self.assertIn("You roll 6.", self.call("out/dice").stdout)


if __name__ == "__main__":
    unittest.main()
