"""How imported Ren'Py games look and sound."""

import json
import struct
import textwrap
import unittest
import zlib

from harness import Case

LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\n"
WAV = b"RIFF" + struct.pack("<I4s4sIHHIIHH4sIh", 38, b"WAVE", b"fmt ", 16, 1, 1, 8000, 16000, 2, 16, b"data", 2, 0)


def png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = zlib.compress(bytes((width + 1) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


FILES = {
    "images/bg/BG Pier.png": png(1280, 720),
    "images/anna calm.png": png(320, 360),
    "images/anna sad.png": png(320, 360),
    "art/gull.png": png(128, 72),
    "audio/theme.wav": WAV,
    "audio/bell.wav": WAV,
}


class RenpyLook(Case):
    def convert(self, script: str, files: dict[str, bytes] = {}) -> None:
        self.story = self.folder / "story"
        source = "init python:\n    gui.init(1280, 720)\n" + textwrap.dedent(script)
        for name, content in {**FILES, **files, "script.rpy": source.encode()}.items():
            self.write(f"game/{name}", content)
        self.report = json.loads(self.ssfc("import", "game", "-o", "story", "--json").stdout)
        self.losses = [loss["what"] for loss in self.report["losses"]]
        self.code = "".join(path.read_text("utf-8") for path in sorted(self.story.rglob("*.ssf")))

    def play(self, typed: str = "") -> str:
        return self.ssfc("run", "story", "--headless", typed=typed).stdout

    def assert_code(self, *lines: str) -> None:
        """The story has these lines in this order."""
        rest = iter(line.strip() for line in self.code.splitlines())
        for line in lines:
            self.assertTrue(line in rest, f"no `{line}` in its place in:\n{self.code}")

    def test_images_places_and_transitions(self) -> None:
        self.convert("""
            define a = Character("Anna", image="anna")
            define slow = Dissolve(2)
            image gull = im.FactorScale("art/gull.png", 0.5)
            label start:
                scene bg pier with dissolve
                show anna calm at left
                show gull at topright behind anna
                with slow
                a sad "Oh."
                show anna at right with move
                hide gull with wipeleft
                scene black with fade
                "Night." with vpunch
            """)
        self.assert_code('dissolve_to "bg/BG Pier"', "with fade=2000 {", 'sprite "a" "a/calm" x=0.125 y=1',
                         'sprite "gull" "art/gull" x=0.975 y=0.05 scale=0.5 z=-1', 'a sad "Oh."',
                         'fork tween "a" x=0.875 y=1 ms=500', 'with fade=1000 by="wipe_left" {', 'fade_to "#000000"',
                         "fork shake_screen ms=275")
        self.assertEqual(self.losses, [])
        self.assertIn("Anna: Oh.", self.play())

    def test_atl(self) -> None:
        self.convert("""
            define light = 1.0
            transform slide(to, time=0.5):
                xalign 0.0
                easein time xalign to
            image blink:
                "anna calm"
                0.2
                "anna sad"
                0.1
                repeat
            label start:
                show anna calm at slide(1.0)
                show blink:
                    zoom 2 alpha 0.5
                $ light = 0.25
                show anna:
                    alpha light * 2
                "Look."
                hide blink
                camera:
                    linear 1 zoom 2
                "Gone."
            """)
        self.assert_code('sprite "anna" "anna calm" x=0.125', 'fork tween "anna" x=0.875 ms=500 ease="out"',
                         'sprite "blink" "anna calm" scale=2 alpha=0.5', 'spawn "blink" {', "while on {", "wait 200",
                         'sprite "blink" "anna sad"', 'sprite "anna" alpha=(light * 2)', 'kill "blink"',
                         'hide "blink"',
                         "fork camera x=0.25 y=0.25 zoom=2 ms=1000")
        self.assertEqual(self.losses, [])
        self.assertIn("Gone.", self.play())

    def test_layered_image(self) -> None:
        self.convert("""
            define b = Character("Ben", image="ben")
            layeredimage ben:
                always "ben_base"
                group face auto:
                    attribute calm default
                attribute hat
            label start:
                show ben cross hat
                show ben -hat
                b @ calm "Hm."
            """, {f"images/ben_{name}.png": png(8, 8) for name in ("base", "face_calm", "face_cross", "hat")})
        self.assert_code('sprite "b" "ben_layers cross hat"', 'sprite "b" "ben_layers no_extra"',
                         'sprite "b" "ben_layers calm"', 'b "Hm."', 'sprite "b" "ben_layers cross"', "layer base",
                         "layer face default=calm")
        self.assertTrue((self.story / "graphics/ben_layers/face/cross.png").is_file())
        self.assertEqual(self.losses, [])
        self.assertIn("Hm.", self.play())

    def convert_faces(self, picks: str, story: str) -> None:
        self.convert(f"""
            init python:
                class Moods(object):
                    def __init__(self, table):
                        self.rows = [row.split() for row in table]
                    def __call__(self, asked):
                        worn = set(asked)
                        for row in self.rows:
                            if row[0] in asked:
                                worn.{picks}(row[1:])
                        return worn
            define b = Character("Ben", image="ben")
            layeredimage ben:
                always "ben_base"
                group eyes auto prefix "eyes"
                group mouth auto prefix "mouth"
                group mood:
                    attribute calm default null
                    attribute glad null
                attribute_function Moods(["calm eyes_open", "glad eyes_shut mouth_wide"])
            label start:
                {story}
                b calm "Hm."
            """, {f"images/ben_{name}.png": png(8, 8) for name in ("base", "eyes_open", "eyes_shut", "mouth_wide")})

    def test_attributes_that_pick_others(self) -> None:
        self.convert_faces("update", "show ben glad")
        self.assert_code('sprite "b" "ben_layers eyes_shut mouth_wide"', 'sprite "b" "ben_layers eyes_open no_mouth"',
                         "layer eyes default=eyes_open", "layer mouth")
        self.assertEqual(self.report["converted"], self.report["statements"])
        self.assertIn("Hm.", self.play())

    def test_any_other_attribute_function_is_listed(self) -> None:
        self.convert_faces("difference_update", "show ben glad")
        self.assertIn("`attribute_function` in a layered image", self.losses)

    def test_an_attribute_beside_a_picked_one_is_listed(self) -> None:
        self.convert_faces("update", "show ben eyes_shut")
        self.assertIn("an attribute that is drawn together with one that `attribute_function` picks", self.losses)

    def test_blinking_layers(self) -> None:
        parts = ("base", "coat_red", "open", "shut", "eyes_wide")
        files = {f"images/ben_{name}.png": png(8, 8) + name.encode() for name in parts}
        self.convert("""
            define b = Character("Ben", image="ben")
            image ben_eyes_calm:
                "ben_open"
                choice:
                    3
                choice:
                    5
                "ben_shut"
                0.2
                repeat
            image ben_eyes_tired = DynamicBlink("ben_eyes_wide", "ben_shut")
            layeredimage ben:
                always "ben_base"
                group coat auto
                group eyes auto:
                    attribute calm default
            label start:
                show ben red tired
                b "Hm."
                hide ben
                show ben
                b "Back."
            """, files)
        self.assert_code('sprite "b" "ben_layers red tired"', 'sprite "b" "ben_layers no_coat calm"',
                         "layer eyes default=calm", "layer blink when=blinking", "layer blink_3 when=blinking")
        for copy, name in {"eyes/calm": "open", "blink/calm": "base", "blink_2/calm/red": "coat_red",
                           "blink_3/calm": "shut", "blink_3/tired": "shut"}.items():
            self.assertEqual((self.story / f"graphics/ben_layers/{copy}.png").read_bytes(),
                             files[f"images/ben_{name}.png"])
        self.assertFalse((self.story / "graphics/ben_layers/blink/wide.png").exists())
        self.assertEqual(self.losses, [])
        self.assertIn("Back.", self.play())

    def test_images_that_a_loop_names(self) -> None:
        self.convert(r"""
            init python:
                for mood in ["calm", "sad"]:
                    renpy.image("ghost " + mood, im.Alpha(f"anna {mood}.png", 0.5))
                for path in renpy.list_files():
                    if path.startswith("art/") and not path.endswith(".jpg"):
                        stem = re.match(r"art/(.+)\.png", path).group(1)
                        renpy.image(stem + " grey", im.Grayscale(path))
                for mood in ["calm"]:
                    if renpy.random.random() > 0.5:
                        renpy.image("maybe", "anna calm.png")
            label start:
                show ghost sad
                show gull grey
                show maybe
            """)
        self.assert_code('sprite "ghost" "anna sad" scale=1 alpha=0.5',
                         'sprite "gull" "art/gull" scale=1 saturation=0')
        self.assertIn("the image `maybe`, which has no picture", self.losses)

    def test_properties_that_are_put_back(self) -> None:
        self.convert("""
            transform cut:
                crop (0, 0, 160, 360)
                xysize (80, 180)
            transform whole:
                crop None
                xysize None
                xtile 1
                xpan None
            label start:
                show anna calm at cut
                "Half."
                show anna at whole
                show expression "art/gull.png" as small:
                    xysize (64, 64)
                    fit "scale-down"
                show expression "art/gull.png" as same:
                    fit "scale-down"
            """)
        self.assert_code('sprite "anna" "anna calm" scale=0.5 crop_width=0.5', 'sprite "anna" scale=1 crop_width=1',
                         'sprite "small" "art/gull" scale=0.5', 'sprite "same" "art/gull"')
        self.assertEqual(self.losses, [])

    def test_a_transition_with_no_changes(self) -> None:
        self.convert("""
            default day = 1
            label start:
                "Dusk."
                with fade
                show anna calm
                $ day += 1
                with fade
            """)
        self.assert_code('"Dusk."', "fade_out", "fade_in")
        self.assertEqual(self.losses, ["a `with` that is not straight after its changes"])

    def test_an_outline_that_cannot_be_seen_is_no_loss(self) -> None:
        self.convert("""
            screen sign():
                text "Open" outlines [(absolute(0), "#f00", 0, 0)]
                text "Shut" outlines [(2, "#f00", 0, 0)]
            label start:
                show screen sign
                "A sign."
            """)
        self.assertEqual(self.losses, ["the property `outlines` on a screen"])

    def test_images_that_are_made_of_others(self) -> None:
        self.convert("""
            init python:
                def declare(name, file, how="plain"):
                    if how == "half":
                        renpy.image(name, im.FactorScale(file, 0.5))
                    else:
                        renpy.image(name, file)
                declare("gull far", "art/gull.png", "half")
            default glad = False
            image both = Composite((320, 360), (0, 0), "anna calm", (0, 0), "anna sad")
            image mood = ConditionSwitch("glad", "anna calm", "True", "anna sad")
            label start:
                $ glad = True
                show gull far
                show both with dissolve
                show mood
                "All here."
            """)
        self.assert_code('sprite "gull" "art/gull" scale=0.5', 'sprite "both" "composite" fade=500',
                         'sprite "mood" (if glad then "anna calm" else "anna sad")', "layer part_2")
        self.assertIn("the displayable `ConditionSwitch`", self.losses)
        self.assertIn("All here.", self.play())

    def test_sound(self) -> None:
        self.convert("""
            define config.auto_voice = "voice/{id}.wav"
            init python:
                renpy.music.register_channel("rain", "sfx")
            label start:
                play music theme fadein 1.5 volume 0.5
                queue music "<loop 2>audio/bell.wav"
                play rain "BELL.wav"
                voice "bell.wav"
                "One."
                "Two." id second
                stop music fadeout 2
            """, {"voice/second.wav": WAV})
        self.assert_code('music "theme" volume=0.5 fade=1500', 'queue_music "bell" loop_start=16000',
                         'sound "bell" loop=on channel="rain"', '"One." voice="bell"', '"Two." voice="voice/second"',
                         "stop_music fade=2000")
        self.assertEqual(self.losses, [])
        self.assertIn("Two.", self.play())

    def test_what_cannot_be_used_is_listed_and_the_story_plays(self) -> None:
        self.convert("""
            image ring = "ring"
            image far = "../outside.png"
            transform again:
                again
                again
            label start:
                scene attic
                show ring
                show far
                show anna calm at again
                show anna sad:
                    shader "ripple"
                play music "lost.ogg"
                "Still here."
            """, {"images/attic.png": LFS_POINTER, "../outside.png": png(1, 1)})
        for cause in ("Git LFS pointer", "`ring`", "`../outside.png`", "too large", "`shader`", "`lost.ogg`"):
            self.assertTrue(any(cause in loss for loss in self.losses), f"{cause} is not in {self.losses}")
        self.assertEqual(self.report["statements"] - self.report["converted"], 6)
        self.assert_code("// scene attic", '// play music "lost.ogg"', '// image ring = "ring"', "// transform again:")
        self.assertEqual(list(self.story.rglob("outside*")), [])
        self.assertIn("Still here.", self.play())

    def test_theme(self) -> None:
        self.convert("""
            define config.name = _("The {b}Pier{/b}")
            define config.main_menu_music = "theme.wav"
            define gui.accent_color = "#ffcc66"
            define gui.text_color = "#fff"
            define gui.text_size = 11 * 2
            define gui.textbox_height = 180
            define gui.dialogue_width = 744
            define gui.main_menu_background = "gui/menu.png"
            label start:
                "Hello."
            """, {"gui/menu.png": png(1280, 720), "gui/textbox.png": png(1280, 180)})
        theme = json.loads((self.story / "theme.json").read_text("utf-8"))
        self.assertEqual((theme["colors"]["accent"], theme["text"]["size"], theme["box"]["height"]),
                         ("#ffcc66", 22, 0.25))
        self.assertEqual(theme["box"]["padding"], 150, "the most that a theme may have")
        for file in (theme["box"]["image"], theme["title"]["background"], theme["title"]["music"]):
            self.assertTrue((self.story / file).is_file(), file)
        manifest = (self.story / "manifest.smf").read_text("utf-8")
        self.assertIn("quest_name = The Pier;", manifest)
        self.assertIn("resolution = 1280x720;", manifest)

    def test_screens(self) -> None:
        self.convert("""
            default coins = 1
            screen say(who, what):
                text what
            screen shop(title, price=2):
                frame:
                    xalign 0.5 yalign 0.5
                    vbox:
                        text title size 30
                        textbutton "Work" action NullAction(), SetVariable("coins", coins + 1)
                        if coins >= price:
                            textbutton "Buy" action Return("lamp")
                imagebutton idle "art/gull.png" xpos 10 ypos 20 action Jump("away")
            screen puzzle():
                add Puzzle()
            label start:
                call screen puzzle
                call screen shop("Lamps")
                "You have a [_return]."
                return
            label away:
                "You follow the gull."
            """)
        self.assertIn("You have a lamp.", self.play("Work\nBuy\n"))
        self.assertIn("You follow the gull.", self.play("art/gull\n"))
        self.assertEqual([loss["what"] for loss in self.report["losses"] if loss["weight"] == "story"],
                         ["the screen `puzzle`, which has no way out that converts"])
        self.assertNotIn("screen say", self.code)


if __name__ == "__main__":
    unittest.main()
