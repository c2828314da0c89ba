"""What a release holds, loads and weighs. The linker's map and the program's own tables are the witnesses."""

import json
import re
import unittest
import zipfile
from pathlib import Path

from harness import BUILD, Case, scene

PROGRAMS = {"linux": "player", "windows": "player.exe"}
# The system's own libraries: a game may name these, and ships none of them.
SYSTEM = {
    "linux": r"(ld-linux-x86-64|lib(c|dl|m|pthread|rt))\.so\.\d",
    "windows": r"(advapi32|dinput8|gdi32|imm32|kernel32|msvcrt|"
               r"ole32|oleaut32|setupapi|shell32|user32|version|winmm)\.dll",
}
# GCC's, under its Runtime Library Exception, and the stubs of glibc that have an exception of their own.
EXCEPTED = r"stdc\+\+|gcc|gcc_eh|c_nonshared|pthread_nonshared"
MINGW = r"mingw32|mingwex|moldname|pthread|winpthread|uuid"
# These are compiled into our own archives.
HEADER_ONLY = {"CLI11": "CLI::", "dr_mp3": "drmp3", "fast_float": "fast_float", "nlohmann_json": "nlohmann",
               "xxhash": "XXH"}
PERMISSIVE = [
    r"permission is hereby granted, free of charge",  # MIT, the Unicode licence and the Open Font Licence
    r"permission is hereby granted, without written agreement",  # Old MIT
    r"redistribution and use in source and binary forms",  # BSD
    r"permission is granted to anyone to use this software for any purpose",  # zlib
    r"permission is hereby granted to use, copy, modify, and distribute",  # libpng
    r"the freetype project license",
    r"in(to)? the public domain",
]
COPYLEFT = (r"under the terms of the gnu|gnu (lesser |library |affero )?general public license version|"
            r"license: (a|l)?gpl|mozilla public license|sleepycat")


def is_permissive(text):
    words = " ".join(re.sub(r"(?m)^[ *#/]+", "", text).lower().split())
    return any(re.search(grant, words) for grant in PERMISSIVE) and not re.search(COPYLEFT, words)


def notices_owed(target):
    """The name of each library that the player holds a part of."""
    link_map = (BUILD / "players" / target / "player.map").read_text(errors="replace")
    archives = set(re.findall(r"(?m)^\S*/lib([^/\s]+)\.a\(", link_map))
    owed = {name for name, symbol in HEADER_ONLY.items() if symbol in link_map}
    for name in archives:
        if name.startswith("ssf_"):
            owed.add("ssf")
        elif target == "windows" and (re.fullmatch(MINGW, name) or re.fullmatch(SYSTEM[target], name + ".dll")):
            owed.add("mingw-w64")
        elif not re.fullmatch(EXCEPTED, name):
            owed.add(name)
    return owed


class Releases(Case):
    def release(self, target):
        """The files of a game with no art, by their paths within its folder."""
        self.ssfc("new", target)
        self.ssfc("pack", target, "-o", f"{target}-release", "--target", target, "--name", "game", "--quiet")
        archive = next(self.folder.glob(f"{target}-release/**/*.zip"))
        self.assertLess(archive.stat().st_size, 8_000_000)
        with zipfile.ZipFile(archive) as opened:
            return {name.split("/", 1)[1]: opened.read(name) for name in opened.namelist() if not name.endswith("/")}

    def test_a_release_holds_and_loads_nothing_under_a_copyleft_licence(self):
        for target in PROGRAMS:
            with self.subTest(target):
                files = self.release(target)
                programs = [name for name, data in files.items() if data.startswith((b"\x7fELF", b"MZ", b"#!"))]
                self.assertEqual(programs, ["game" + Path(PROGRAMS[target]).suffix])
                (self.folder / "game").write_bytes(files[programs[0]])
                tables = self.call("objdump", "-p", "game").stdout
                loaded = re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", tables)
                self.assertGreater(len(loaded), 2)
                self.assertEqual([name for name in loaded if not re.fullmatch(SYSTEM[target], name.lower())], [])
                self.assertNotRegex(tables, "RPATH|RUNPATH")

                owed = notices_owed(target)
                self.assertLess({"SDL2", "freetype", "icuuc", "ssf", "dr_mp3"}, owed)
                for name in sorted(owed):
                    self.assertIn(f"licenses/{name}.txt", files.keys())
                    self.assertTrue(is_permissive(files[f"licenses/{name}.txt"].decode(errors="replace")), name)
                notices = b"".join(data for name, data in files.items() if name.startswith("licenses/"))
                self.assertIn(b"SIL OPEN FONT LICENSE", notices.upper())
                self.assertNotRegex(notices.decode().lower(), COPYLEFT)

    def test_copyleft_licences_are_recognised(self):
        mit = (BUILD / "share/ssf/licenses/ssf.txt").read_text()
        self.assertTrue(is_permissive(mit))
        for name in ["GPL-2", "GPL-3", "LGPL-2.1", "LGPL-3", "MPL-2.0"]:
            self.assertFalse(is_permissive(mit + Path("/usr/share/common-licenses", name).read_text()), name)

    def test_the_linux_player_needs_only_an_old_glibc(self):
        tables = self.call("objdump", "-p", BUILD / "lib/ssf/linux/player").stdout
        versions = re.findall(r"(?m)^\s+0x\w+ 0x\w+ \d+ (\S+)$", tables.split("Version References")[1])
        self.assertEqual({version.split("_")[0] for version in versions}, {"GLIBC"})
        self.assertLessEqual(max(int(version.split(".")[1]) for version in versions), 17)

    def test_the_linux_player_can_open_the_systems_display_and_sound(self):
        player = (BUILD / "lib/ssf/linux/player").read_bytes()
        for library in ["X11.so.6", "Xi.so.6", "Xrandr.so.2", "wayland-client.so.0", "GL.so.1", "EGL.so.1",
                        "asound.so.2", "pulse-simple.so.0", "dbus-1.so.3", "udev.so.1"]:
            self.assertTrue(f"lib{library}\0".encode() in player, library)

    def test_a_windows_game_has_no_console_and_keeps_its_manifest(self):
        game = self.release("windows")["game.exe"]
        (self.folder / "game.exe").write_bytes(game)
        self.assertIn("(Windows GUI)", self.call("objdump", "-p", "game.exe").stdout)
        resources = self.call("x86_64-w64-mingw32-windres", "-J", "coff", "-i", "game.exe", "-O", "rc",
                              encoding="latin-1").stdout
        self.assertIn(">PerMonitorV2<", resources)
        self.assertIn(">UTF-8</activeCodePage>", resources)

    def test_a_windows_game_has_the_storys_icon_and_version(self):
        self.write("story/story.ssf", scene('"One."'))
        (self.folder / "story/graphics").mkdir()
        for kind in ["png", "jpg", "webp"]:
            with self.subTest(kind):
                self.write("story/manifest.smf", f"quest_name = Ночь;\nversion = v2.13 beta 4;\nicon = {kind};\n")
                self.call("convert", "-size", "600x300", "xc:#2080c0", f"story/graphics/{kind}.{kind}")
                self.ssfc("pack", "story", "-o", "out", "--target", "windows", "--name", "night", "--quiet")
                tags = json.loads(self.call("exiftool", "-json", "out/night.exe").stdout)[0]
                self.assertEqual([tags[name] for name in ["ProductName", "ProductVersion", "FileVersionNumber"]],
                                 ["Ночь", "v2.13 beta 4", "2.13.4.0"])
                self.call("wrestool", "--extract", "--type=14", "--output=night.ico", "out/night.exe")
                self.call("icotool", "--extract", "night.ico")
                self.assertEqual(len(list(self.folder.glob("night_*.png"))), 6)
                pixels = self.call("convert", next(self.folder.glob("night_*_256x256x32.png")), "-depth", "8", "rgba:-",
                                   encoding="latin-1").stdout.encode("latin-1")
                above, middle = (pixels[4 * (256 * row + 128):][:4] for row in [10, 128])
                self.assertEqual(above[3], 0)
                for got, wanted in zip(middle, bytes.fromhex("2080c0ff"), strict=True):
                    self.assertAlmostEqual(got, wanted, delta=4)

    def test_packing_starts_no_program(self):
        self.ssfc("new", "tale")
        self.call("strace", "--follow-forks", "--trace=execve", "--output=calls", self.ssfc_path, "pack", "tale", "-o",
                  "out", "--target", "all", env={"ASAN_OPTIONS": "detect_leaks=0"})
        self.assertEqual((self.folder / "calls").read_text().count("execve("), 1)
        self.assertEqual(self.names("out"), [".packed", "fonts", "icon.png", "index.html", "licenses", "tale",
                                             "tale-0.1-linux.zip", "tale-0.1-web.zip", "tale-0.1-windows.zip",
                                             "tale.exe", "tale.pak", "web"])

    def test_packing_for_one_target_keeps_the_archive_of_another(self):
        self.write("pier.ssf", scene('"Hello."'))
        for target in ["windows", "linux"]:
            done = self.ssfc("pack", "pier.ssf", "-o", "out", "--target", target, "--headless", "--quiet")
            self.assertEqual(done.stderr, "")
        self.assertEqual(self.names("out"),
                         [".packed", "icon.png", "licenses", "pier", "pier-linux.zip", "pier-windows.zip", "pier.pak"])
        self.assertIn("Hello.", self.call("out/pier").stdout)

    def test_a_name_that_windows_refuses(self):
        self.write("pier.ssf", scene('"Hello."'))
        for name in ["who?", "a:b", "Con", "lpt1.x", "end."]:
            refused = self.ssfc("pack", "pier.ssf", "-o", "out", "--target", "windows", "--name", name, status=2)
            self.assertIn(f"no file named `{name}`", refused.stderr)

    def test_a_damaged_game_says_so(self):
        self.write("pier.ssf", scene('"Hello."'))
        self.ssfc("pack", "pier.ssf", "-o", "out", "--headless")
        whole = (self.folder / "out/pier").read_bytes()
        for damaged, cause in [(whole[:-9], "9 bytes are missing"), (whole.replace(b"Hello.", b"Jello."), "checksum")]:
            (self.folder / "out/pier").write_bytes(damaged)
            self.assertIn(cause, self.call("out/pier", status=1).stderr)

    def test_cpp_that_needs_a_library_of_this_system(self):
        self.write("pier.ssf", scene('"Hello."'))
        self.write("own.cpp", "#include <fontconfig/fontconfig.h>\nint version = FcGetVersion();\n")
        pack = ["pack", "pier.ssf", "-o", "out", "--headless", "--source", "own.cpp", "--cxx-flag=-lfontconfig"]
        self.assertIn("fontconfig.h", self.ssfc(*pack, "--target", "linux", status=2).stderr)
        self.assertIn("only with this system's libraries", self.ssfc(*pack).stderr)
        self.assertIn("libfontconfig.so.1", self.names("out/lib/fallback"))


if __name__ == "__main__":
    unittest.main()
