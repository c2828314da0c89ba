"""Sheets as spreadsheets save them, and collections on the command line."""

import unittest

from harness import Case

STORY = """table Item(name: text, weight: float = 0.5, tags: list<string> = []) from "items.csv"
record Buyer(coins: int = 1, bag: list<Item> = [])
var me = Buyer()
var marks: map<string, int> = []
scene shop {
    for item in Item { "${item} ${item.name} ${item.weight} ${item.tags}" }
    choice "${me} ${marks}" { "Go" { } }
}
"""
SHEET = 'id,name,weight,tags\nrope,"Rope, ""thick""",2.5,"long, dry"\nlamp,Лампа,,\n'
PRINTED = ['  rope Rope, "thick" 2.5 [long, dry]', "  lamp Лампа 0.5 []"]


class Data(Case):
    def play(self, sheet, *flags, **options):
        self.write("story/story.ssf", STORY)
        self.write("story/items.csv", sheet)
        return self.ssfc("run", "story", "--headless", *flags, **options)

    def test_every_way_of_saving_gives_the_same_table(self):
        for sheet in [
            SHEET,
            "\ufeff" + SHEET.replace("\n", "\r\n"),
            SHEET.replace("\n", "\r").rstrip(),
            'id;name;weight;tags\nrope;"Rope, ""thick""";2,5;long, dry\nlamp;Лампа;;\n',
            'id\tname\tweight\ttags\nrope\t"Rope, ""thick"""\t2.5\tlong, dry\nlamp\tЛампа\t\t\n',
            'Tags,Note, WEIGHT ,Name,ID\n"long, dry","two\nlines",2.5,"Rope, ""thick""",rope\n,,,Лампа,lamp\n',
            "Things for sale,,,\n,,,\n" + SHEET.replace("\nlamp", "\n,,,\n\nlamp") + ",,,\n",
            SHEET.replace("Лампа,,", "Лампа"),
        ]:
            with self.subTest(sheet):
                self.assertEqual(self.play(sheet).stdout.splitlines()[1:3], PRINTED)

    def test_another_encoding_is_named(self):
        for encoding in ("cp1251", "utf-16"):
            with self.subTest(encoding):
                self.assertRegex(self.play(SHEET.encode(encoding), status=1).stderr, r"items\.csv:.*UTF-8")

    def test_set_and_the_console_take_literals(self):
        played = self.play(SHEET, "--set", "me=Buyer(bag=[lamp, Item.rope])", "--set", 'marks=["a, b": 2]',
                           typed=":exec marks = [\"z\": 1]\n:get marks\n").stdout
        self.assertIn("  Buyer(coins=1, bag=[lamp, rope]) [a, b: 2]\n", played)
        self.assertIn("[marks = [z: 1]]", played)
        self.assertIn("chart", self.play(SHEET, "--set", "me=Buyer(bag=[chart])", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
