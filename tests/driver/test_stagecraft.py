"""Videos that ffmpeg made, and markup that needs a version of the language."""

import re
import unittest

from harness import Case, scene


class Videos(Case):
    def encode(self, *options, name="video/clip.webm"):
        self.write("story/story.ssf", scene('video "clip"'))
        file = self.write(f"story/{name}", "")
        self.call("ffmpeg", "-y", "-f", "lavfi", "-i", "testsrc=s=64x36:r=25:d=2", "-f", "lavfi", "-i", "sine=d=2",
                  "-pix_fmt", "yuv420p", *options, file)
        return file

    def test_its_length_comes_from_its_frames(self):
        # A browser's recording, like `-live`, states no sizes and no length.
        for options in [["-c:v", "libvpx", "-c:a", "libvorbis"], ["-c:v", "libvpx-vp9", "-c:a", "libopus"],
                        ["-c:v", "libvpx", "-an", "-live", "1"]]:
            with self.subTest(options=options):
                self.encode(*options)
                said = self.ssfc("run", "story", "--headless", "--stage").stdout
                length = int(re.search(r'video file="video/clip.webm" ms=(\d+)', said)[1])
                self.assertAlmostEqual(length, 2000, delta=30)

    def test_what_no_player_could_play_is_an_error(self):
        for options, cause in [(["-c:v", "libx264", "-f", "matroska"], "neither VP8 nor VP9"),
                               (["-c:v", "libvpx", "-c:a", "aac", "-f", "matroska"], "neither Opus nor Vorbis"),
                               (["-c:v", "libvpx-vp9", "-pix_fmt", "yuv444p"], "other than 4:2:0"),
                               (["-c:v", "libvpx-vp9", "-pix_fmt", "yuv420p10le"], "more than 8 bits"),
                               (["-vn"], "no picture"), (["-f", "mp4"], "convert it to WebM")]:
            with self.subTest(options=options):
                self.encode(*options)
                said = self.ssfc("check", "story", status=1).stderr
                self.assertRegex(said, f"story.ssf:\\d+:\\d+: error: (?s:.*){cause}")

    def test_so_is_damage(self):
        file = self.encode("-c:v", "libvpx")
        whole = file.read_bytes()
        half = len(whole) // 2
        for broken in [whole[:30], whole[:half], whole[:-9], whole[:half] + bytes(2000) + whole[half + 2000:]]:
            with self.subTest(size=len(broken)):
                file.write_bytes(broken)
                self.assertIn("damaged or cut short", self.ssfc("check", "story", status=1).stderr)


class Markup(Case):
    def test_advice_on_new_markup_fails_no_released_build(self):
        self.write("story/story.ssf", scene('"[u]Hello[/u]"'))
        self.assertIn("sl_version_req", self.ssfc("check", "story", "--werror").stderr)
        self.assertIn("[u]Hello[/u]", self.ssfc("run", "story", "--headless").stdout)

    def test_a_translation_keeps_its_links_and_subtitles_are_translated(self):
        self.write("story/manifest.smf", "sl_version_req = 2.1.0;")
        self.write("story/story.ssf", 'screen entry { label "A lake." }\n'
                   + scene('subtitle 0 900 "Long ago."\n"A [link=entry]tarn[/link].[next]"'))
        self.ssfc("strings", "story", "de")
        file = self.folder / "story/lang/de.po"
        catalog = file.read_text()
        for source, words in [("A [link=entry]tarn[/link].[next]", "Ein [link=entry]See[/link]."),
                              ("Long ago.", "Einst.")]:
            catalog = catalog.replace(f'msgid "{source}"\nmsgstr ""', f'msgid "{source}"\nmsgstr "{words}"')
        file.write_text(catalog)
        said = self.ssfc("run", "story", "--headless", "--stage", "--language", "de", "--werror").stdout
        self.assertIn('words="Einst."\n  Ein See.', said)
        file.write_text(catalog.replace("Ein [link=entry]", "Ein [link=eintrag]"))
        self.assertIn("bad-markup", self.ssfc("check", "story").stderr)


if __name__ == "__main__":
    unittest.main()
