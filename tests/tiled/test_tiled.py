"""A map's files, as the programs follow them."""

import subprocess
import threading
import unittest

from harness import PICTURE, Case

STORY = """scene yard {
    tile_map "yard" at="start"
    choice {
        "Take the road" object="road" { }
        "Wait" { }
    }
}
"""
MAP = """<map width="4" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../art/ground.tsx"/>
<layer><data encoding="csv">1,2,1,1</data></layer>
<objectgroup><object name="start"/><object name="road" x="24"/></objectgroup>
</map>
"""
TILESET = """<tileset tilewidth="8" tileheight="8" columns="2">
<image source="ground.gif"/>
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
"""


class Files(Case):
    def setUp(self):
        super().setUp()
        for name, text in {"story.ssf": STORY, "maps/yard.tmx": MAP, "art/ground.tsx": TILESET,
                           "art/ground.gif": PICTURE, "maps/sketch.gif": PICTURE}.items():
            self.write("story/" + name, text)

    def test_a_build_follows_the_tileset_and_copies_only_its_picture(self):
        def build():
            self.ssfc("story", "-o", "game.cpp", "--copy-assets", "assets")
            return (self.folder / "game.cpp").read_text()

        before = build()
        self.assertEqual((self.names("assets"), self.names("assets/art")), ([".copied", "art"], ["ground.gif"]))
        self.assertEqual(build(), before)
        self.write("story/art/ground.tsx", TILESET.replace("true", "false"))
        self.assertNotEqual(build(), before)

    def test_saving_a_tileset_reloads_in_place(self):
        with subprocess.Popen([self.ssfc_path, "run", "story", "--headless", "--step"], cwd=self.folder,
                              encoding="utf-8", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            stop = threading.Timer(120, game.kill)
            stop.start()
            self.addCleanup(stop.cancel)

            def options():
                found = []
                for line in game.stdout:
                    if line[0].isdigit():
                        found.append(line.strip())
                    if "Wait" in line:
                        break
                return found

            self.assertEqual(options(), ["1) Wait"])
            draft = self.write("story/art/.draft", TILESET.replace("true", "false"))
            draft.replace(self.folder / "story/art/ground.tsx")
            self.assertEqual(options(), ["1) Take the road", "2) Wait"])


if __name__ == "__main__":
    unittest.main()
