"""Packed games, played on each system."""

import array
import cmath
import math
import os
import pty
import select
import signal
import subprocess
import unittest
import wave
import zipfile
from pathlib import Path

from harness import BUILD, SOURCE, Case
from systems import Window, debian_11, glibc_2_17, on_drive, start_display, start_wine, wait_for, xdotool

PIER, DECK, CABIN = "a03020", "208040", "2040a0"
RATE = 48000
# A tone for each decoder, in hertz, and the program that encodes it.
TONES = {
    "wav": (300, ["cp", "{wave}", "{file}"]),
    "ogg": (500, ["oggenc", "--quiet", "{wave}", "-o", "{file}"]),
    "opus": (700, ["opusenc", "--quiet", "{wave}", "{file}"]),
    "mp3": (1100, ["lame", "--quiet", "{wave}", "{file}"]),
    "flac": (1300, ["flac", "--silent", "{wave}", "-o", "{file}"]),
}
STORY = """var name = ""
scene pier {
    set_background "桟橋"
    %s
    choice "The ferry is in. 船が来た。 وصلت العبّارة" {
        "Wait" { jump pier }
        "Board" { jump deck }
    }
}
scene deck {
    set_background "deck"
    ask name "Your name?"
    jump cabin
}
scene cabin {
    set_background "cabin"
    choice "Welcome, [b]${name}[/b]." { "Sleep" { ending "asleep" } }
}
""" % "\n".join(f'sound "{kind}" loop=on volume=0.5' for kind in TONES)


def setUpModule():
    start_display()
    start_wine()


def strength(samples, hertz):
    """The amplitude of that tone, in windows short enough for a loop's seam not to matter."""
    turn = [cmath.exp(-2j * math.pi * hertz * at / RATE) for at in range(RATE // 50)]
    pieces = [samples[at:at + len(turn)] for at in range(0, len(samples) - len(turn), len(turn))]
    return sum(2 * abs(sum(map(complex.__mul__, turn, piece))) / len(turn) for piece in pieces) / len(pieces)


class Packed(Case):
    def unpacked(self, story, target, *options):
        """The game, where a player put it."""
        release = self.folder / f"release-{target}"
        self.ssfc("pack", story, "-o", release, "--target", target, "--name", "渡し 船", "--quiet", *options)
        folder = self.folder / "私の ゲーム 🎮" / target
        folder.mkdir(parents=True)
        self.call("unzip", "-q", next(release.rglob(f"*-{target}.zip")), "-d", folder)
        return folder / "渡し 船" / ("渡し 船.exe" if target == "windows" else "渡し 船")

    def ferry(self):
        self.write("ferry/story.ssf", STORY)
        self.write("ferry/manifest.smf", "quest_name = The Ferry;\nstory_id = 渡し ferry;\nversion = 1.2;\n")
        for folder in ["graphics", "audio"]:
            (self.folder / "ferry" / folder).mkdir()
        for name, colour in [("桟橋.png", PIER), ("deck.jpg", DECK), ("cabin.png", CABIN)]:
            self.call("convert", "-size", "1280x720", f"xc:#{colour}", f"ferry/graphics/{name}")
        self.call("cwebp", "-quiet", "ferry/graphics/cabin.png", "-o", "ferry/graphics/cabin.webp")
        (self.folder / "ferry/graphics/cabin.png").unlink()
        for kind, (hertz, encoder) in TONES.items():
            with wave.open(str(self.folder / "tone.wav"), "wb") as tone:
                tone.setparams((1, 2, RATE, 0, "NONE", ""))
                tone.writeframes(array.array("h", (round(6000 * math.sin(2 * math.pi * hertz * at / RATE))
                                                   for at in range(RATE))))
            self.call(*(word.format(wave="tone.wav", file=f"ferry/audio/{kind}.{kind}") for word in encoder))
        return "ferry"


class Windowed(Packed):
    def sitting(self, command, **env):
        window = Window(self, command, "The Ferry", env={**os.environ, "SDL_AUDIODRIVER": "disk",
                                                         "SDL_DISKAUDIOFILE": "sound.raw", **env})
        window.wait_for("the title", lambda: len(set(window.pixels()[1])) > 100)
        window.wait_until_still()
        return window

    def expect_every_tone(self, window):
        device = self.folder / "sound.raw"

        def heard():
            sound = device.read_bytes()
            left = array.array("h", sound[:len(sound) // 4 * 4][-RATE:])[::2]
            return len(left) > RATE // 10 and all(strength(left, hertz) > 500 for hertz, _ in TONES.values()) and left

        self.assertLess(strength(window.wait_for("every tone", heard), 900), 100)

    def play_type_save_quit_and_continue(self, target, command, saves, close, **env):
        window = self.sitting(command, **env)
        window.keep(f"{target}-title")
        window.send("key", "Return")
        window.wait_to_show(PIER)
        self.expect_every_tone(window)
        window.wait_until_still()
        window.keep(f"{target}-choice")
        window.send("key", "2")
        window.wait_to_show(DECK)
        window.wait_for("the question", lambda: any(saves.glob("auto*")))
        window.send("key", "End", "sleep", "1.5", "type", "--delay", "60", "Mio K")
        window.keep(f"{target}-typed")
        window.send("key", "Return")
        window.wait_to_show(CABIN)
        window.send("key", "F5")
        window.wait_for("the save", lambda: any(saves.glob("quick*")))
        close(window)
        self.assertEqual(window.process.wait(60), 0)
        self.assertEqual([line for line in window.errors.read_text().splitlines()
                          if "disk i/o audio driver" not in line and "Writing to file" not in line], [])

        window = self.sitting(command, **env)
        window.send("key", "Return")
        window.wait_to_show(CABIN)
        window.wait_until_still()
        window.keep(f"{target}-continued")
        loaded = self.ssfc("run", "ferry", "--headless", "--saves", saves, typed=":load quick\n")
        self.assertIn("[loaded quick]\n  Welcome, Mio K.\n", loaded.stdout)
        return window

    def test_windows(self):
        game = self.unpacked(self.ferry(), "windows")
        roaming = next(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming"))
        window = self.play_type_save_quit_and_continue("windows", ["wine", game], roaming / "ssf/渡し ferry",
                                                       lambda window: window.send("key", "alt+F4"))
        # Direct3D 9 loses its device, and all that was drawn to textures, at each change of size.
        before = window.wait_until_still()
        width, height = before[0], len(before[1]) // (3 * before[0])
        xdotool("windowsize", window.find(), 960, 540)
        window.wait_for("a smaller picture", lambda: window.pixels()[0] == 960 and window.shows(CABIN))
        window.wait_until_still()
        window.keep("windows-resized")
        xdotool("windowsize", window.find(), width, height)
        window.wait_for("the same picture", lambda: window.pixels() == before)

    def test_debian_11(self):
        game = self.unpacked(self.ferry(), "linux")

        def close(window):
            os.kill(int(xdotool("getwindowpid", window.find())), signal.SIGTERM)

        self.play_type_save_quit_and_continue("linux", [*debian_11(), game], self.folder / "data/ssf/渡し ferry", close,
                                              XDG_DATA_HOME=str(self.folder / "data"))


class Terminal(Packed):
    def test_the_showcase_plays_alike_and_saves_move(self):
        showcase = SOURCE / "examples/showcase"
        self.call("cp", "-r", showcase / "tests", "試し 読み")
        transcripts = sorted(path.relative_to(self.folder) for path in self.folder.glob("試し 読み/*.play"))
        games = {"linux": [*glibc_2_17(), self.unpacked(showcase, "linux")],
                 "windows": ["wine", self.unpacked(showcase, "windows")],
                 "here": [self.ssfc_path, "run", showcase]}
        for target in ["linux", "windows"]:
            passed = self.call(*games[target], *(f"--play={path}" for path in transcripts))
            self.assertEqual(passed.stdout, "".join(f"pass {path}\n" for path in transcripts))

        def play(name, typed):
            done = subprocess.run([*games[name], "--headless", "--seed", "7", "--language", "ru", "--saves", "保存 箱"],
                                  cwd=self.folder, input=typed.encode(), capture_output=True)
            self.assertEqual((done.returncode, done.stderr), (0, b""), name)
            return done.stdout

        for name in games:
            play(name, f"1\r\n1\n:save {name}\n")
        played = {play(name, f":load {saver}\n:state\n1\n").replace(saver.encode(), b"")
                  for name in games for saver in games}
        self.assertEqual(len(played), 1, played)
        self.assertNotIn(b"[error]", played.pop())

    def test_a_windows_game_takes_typing_in_a_terminal(self):
        self.write("ask.ssf", 'var name = ""\nscene a {\nask name "Who?"\n"Hello ${name}, ${length(name)}."\n}\n')
        game = self.unpacked("ask.ssf", "windows")
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        process = subprocess.Popen(["wine", "cmd", "/c", "start", "/b", "/wait", "", on_drive(game), "--headless"],
                                   stdin=terminal, stdout=terminal, stderr=terminal, start_new_session=True)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.addCleanup(os.close, terminal)
        shown = bytearray()

        def shows(text):
            while select.select([keyboard], [], [], 0)[0]:
                shown.extend(os.read(keyboard, 4096))
            return text.encode() in shown

        wait_for("the question", lambda: shows("Who?"))
        os.write(keyboard, "Zoë\r".encode())
        wait_for("the answer", lambda: shows("3."))
        self.assertIn("Zoë,".encode(), shown)

    def test_a_wrong_call_of_a_windows_game(self):
        game = self.unpacked(self.write("one.ssf", 'scene a { "One." }\n'), "windows")
        self.assertIn("`無い.play`", self.call("wine", game, "--play", "無い.play", status=2).stderr)


class Town(Packed):
    STORY = SOURCE / "examples/town"
    GRASS = "b9d08e"

    def play(self, target, system, system_with_display):
        game = self.unpacked(self.STORY, target)
        self.call("cp", "-r", self.STORY / "tests", "plays")
        transcripts = sorted(path.relative_to(self.folder) for path in self.folder.glob("plays/*.play"))
        self.assertGreaterEqual(len(transcripts), 4)
        passed = self.call(*system, game, *(f"--play={path}" for path in transcripts))
        self.assertEqual(passed.stdout, "".join(f"pass {path}\n" for path in transcripts))

        # Only a window reads the map's pictures from the pack. The 1 is a name, and then picks the pronouns.
        window = Window(self, [*system_with_display, game, "--saves", "saves", "--language", "fr"],
                        "Ten Past Four|Quatre heures dix", env={**os.environ, "SDL_AUDIODRIVER": "dummy"})
        window.wait_for("the title", lambda: len(set(window.pixels()[1])) > 100)
        window.keep(f"{target}-town-title")
        window.wait_for("the map", lambda: window.is_mostly(self.GRASS) or window.send("key", "Return", "1", "Return"))
        window.keep(f"{target}-town-map")
        self.assertEqual(window.errors.read_text(), "")

    def test_linux(self):
        self.play("linux", glibc_2_17(), debian_11())

    def test_windows(self):
        self.play("windows", ["wine"], ["wine"])


class OwnCpp(Packed):
    PROJECT = SOURCE / "tests/package/project"

    def test_pack(self):
        self.call("cp", self.PROJECT / "story/tests/loaded.play", ".")
        source = self.write("dice.cpp", (self.PROJECT / "dice.cpp").read_text()
                            .replace("dice.h", "渡し 船.h").replace("dice::", self.namespace() + "::"))
        for target, system in [("linux", glibc_2_17()), ("windows", ["wine"])]:
            game = self.unpacked(self.PROJECT / "story", target, "--source", source)
            self.assertEqual(self.call(*system, game, "--play", "loaded.play").stdout, "pass loaded.play\n")
            self.assertNotIn(str(Path.home() / ".cache").encode(), game.read_bytes())

    def namespace(self):
        self.ssfc(self.PROJECT / "story", "-o", "game.cpp", "--header", "game.h", "--name", "渡し 船")
        return (self.folder / "game.h").read_text().split("\nnamespace ")[1].split()[0]

    def test_add_vn_game_from_a_moved_install(self):
        self.call("cmake", "--install", BUILD, "--prefix", "first")
        (self.folder / "first").rename(self.folder / "moved")
        self.write("game/CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.20)
project(dice LANGUAGES CXX)
find_package(ssf REQUIRED)
enable_testing()
add_vn_game(dice STORY "{self.PROJECT}/story" SOURCES "{self.PROJECT}/dice.cpp")
""")
        for target, name in [("linux", "dice"), ("windows", "dice.exe")]:
            self.call("cmake", "-S", "game", "-B", target, "-G", "Ninja",
                      "--toolchain", self.folder / f"moved/lib/ssf/{target}/toolchain.cmake")
            self.call("cmake", "--build", target)
            self.assertIn("100% tests passed", self.call("ctest", "--test-dir", target, "--no-tests=error").stdout)
            self.assertTrue((self.folder / target / name).exists())
        self.assertIn("Player flags", self.call(*glibc_2_17(), self.folder / "linux/dice", "--help").stdout)
        self.assertIn("(Windows GUI)", self.call("objdump", "-p", "windows/dice.exe").stdout)
        resources = self.call("wrestool", "--list", "windows/dice.exe").stdout
        for kind in ["type=group_icon", "type=version", "--type=24"]:
            self.assertIn(kind, resources)

        self.call("moved/bin/ssfc", "pack", self.PROJECT / "one_line.ssf", "-o", "out", "--target", "windows", "-q")
        with zipfile.ZipFile(next(self.folder.glob("out/**/*-windows.zip"))) as archive:
            self.assertIsNone(archive.testzip())


if __name__ == "__main__":
    unittest.main()
