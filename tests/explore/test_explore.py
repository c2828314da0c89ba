"""`ssfc explore`, `ssfc run --at` and `ssfc graph`, as a writer calls them."""

import json
import unittest
from xml.etree import ElementTree

from harness import SOURCE, Case

CELLAR = """\
character ada "Ada"
var key = on
scene stairs {
    ada "Mind the [b]last[/b] step."
    choice "A <key> & a \\"door\\"." {
        "Keep the key" { }
        "Drop it" { key = off }
    }
    jump cellar
}
scene cellar {
    let luck = random(1, 1000)
    while on {
        choice {
            "Wait" { }
            "Open" if key {
                if luck == 777 { "A coin!"; ending "../rich" }
                ending "out"
            }
            "Dig" if luck > 1000 { jump tunnel }
        }
    }
}
scene tunnel {
    "暗い。"
    ending "secret"
}
"""


class WithCellar(Case):
    def setUp(self):
        super().setUp()
        self.write("story/cellar.ssf", CELLAR)


class Explore(WithCellar):
    def test_json_and_walkthroughs(self):
        report = json.loads(self.ssfc("explore", "story", "--json", "--out", "out", status=1).stdout)
        self.assertIs(report["complete"], True)
        self.assertEqual(report["endings"], {
            "../rich": {"reachable": True, "walkthrough": "out/rich.play"},
            "out": {"reachable": True, "walkthrough": "out/out.play"},
            "secret": {"reachable": False},
        })
        found = [(one["kind"], one["file"], one["line"], one.get("walkthrough")) for one in report["findings"]]
        self.assertEqual(found, [
            ("soft-lock", "story/cellar.ssf", 7, "out/soft-lock-1.play"),
            ("unreachable-ending", "story/cellar.ssf", 26, None),
            ("unreachable-line", "story/cellar.ssf", 20, None),
        ])
        self.assertEqual([one["line"] for one in report["findings"][2]["region"]], [20, 25, 26])
        files = [f"out/{name}" for name in self.names("out")]
        self.ssfc("test", "story", *files)
        self.ssfc("build", "story", "-o", "game", "--headless")
        for file in files:
            self.call("./game", "--play", file)

    def test_a_cut_search_claims_only_what_it_proves(self):
        report = json.loads(self.ssfc("explore", "story", "--json", "--max-states", "1", status=1).stdout)
        self.assertIs(report["complete"], False)
        self.assertIs(report["endings"]["secret"]["reachable"], False)
        self.assertNotIn("soft-lock", [one["kind"] for one in report["findings"]])
        self.assertIn("--max-states", report["gaps"][0]["message"])
        self.assertIn("above 0", self.ssfc("explore", "story", "--max-time", "0", status=2).stderr)

    def test_only_its_own_stale_files_are_removed(self):
        self.ssfc("explore", "story", "--out", "out", status=1)
        self.write("out/cover-9.play", "// Mine.\n")
        self.write("story/cellar.ssf", CELLAR.replace("key = off", ""))
        self.ssfc("explore", "story", "--out", "out", status=1)
        self.assertNotIn("soft-lock-1.play", self.names("out"))
        self.assertIn("cover-9.play", self.names("out"))

    def test_the_examples_have_no_findings_and_their_cover_plays_every_line(self):
        for template in ["novel", "quest", "town"]:
            self.ssfc("new", template, "--template", template)
        for number, story in enumerate([SOURCE / "examples/showcase", "novel", "quest", "town"]):
            done = self.ssfc("explore", story, "--json", "--out", f"out{number}")
            report = json.loads(done.stdout)
            self.assertIs(report["complete"], True, report["gaps"])
            self.assertIn("(100%)", self.ssfc("test", story, *report["cover"], "--coverage").stdout)


DICE = """\
var gold = 0
scene table {
    for turn in 1..4 {
        choice {
            "Roll </script><img src=x onerror=alert(1)>" { gold += random(1, 6) }
            "Pass" { }
            "Buy" needs gold > 24 { }
        }
    }
    if gold == 0 { ending "<b>broke</b>" }
    ending "paid"
}
"""


class Balance(Case):
    def setUp(self):
        super().setUp()
        self.write("story/dice.ssf", DICE)

    def test_shares_and_spreads_are_those_of_the_odds(self):
        printed = self.ssfc("explore", "story", "--json", "--plays", "1600", status=1).stdout
        self.assertEqual(printed, self.ssfc("explore", "story", "--json", "--plays", "1600", status=1).stdout)
        balance = json.loads(printed)["balance"]
        self.assertAlmostEqual(balance["endings"]["<b>broke</b>"], 100, delta=30)
        self.assertEqual(balance["lengths"], [[4, 1600]])
        gold = balance["numbers"]["gold"]
        self.assertAlmostEqual(gold["at_end"]["median"], 7, delta=1)
        self.assertEqual([(one["decisions"], one["max"]) for one in gold["over_time"][:3]], [(0, 0), (1, 6), (2, 12)])
        self.assertEqual(balance["unaffordable"],
                         [{"conditions": "`gold > 24`", "visits": 6400, "file": "story/dice.ssf", "line": 7}])

    def test_the_page_holds_story_text_only_as_data(self):
        self.write("story/manifest.smf", "quest_name = Fair dice;")
        self.ssfc("explore", "story", "--html", "report.html", status=1)
        page = (self.folder / "report.html").read_text(encoding="utf-8")
        self.assertNotIn("<img", page)
        data = json.loads(page.split('id="report">')[1].split("</script>")[0])
        self.assertEqual(data["title"], "Fair dice")
        self.assertIn("1) Roll </script><img", data["endings"]["<b>broke</b>"]["transcript"])
        self.ssfc("explore", "story", "--html", "story/dice.ssf", status=2)


class StartAt(WithCellar):
    def run_at(self, place, **options):
        return self.ssfc("run", "story", "--headless", "--at", place, **options)

    def test_it_comes_by_a_real_route(self):
        shown = self.run_at("story/cellar.ssf:17", typed=":back 3\n").stdout
        self.assertTrue(shown.startswith("  A coin!\n[end ../rich]\n"), shown)
        self.assertIn("1) Keep the key", shown)

    def test_a_line_that_plays_nothing_means_the_next(self):
        self.assertEqual(self.run_at("cellar.ssf:12").stdout, "1) Wait\n2) Open\n")

    def test_refusals(self):
        self.assertIn("no playthrough reaches", self.run_at("cellar.ssf:25", status=1).stderr)
        self.assertIn("FILE:LINE", self.run_at("cellar.ssf", status=2).stderr)
        self.assertIn("attic.ssf", self.run_at("attic.ssf:1", status=2).stderr)
        self.assertIn("at or after", self.run_at("cellar.ssf:99", status=2).stderr)


class Graph(WithCellar):
    def test_svg_keeps_the_writers_text(self):
        self.ssfc("graph", "story", "-o", "map.svg")
        drawing = ElementTree.parse(self.folder / "map.svg")
        texts = [one.text for one in drawing.iter("{http://www.w3.org/2000/svg}text")]
        self.assertIn('A <key> & a "door".', texts)
        self.assertEqual(texts.count("unreachable"), 2)

    def test_mermaid(self):
        text = self.ssfc("graph", "story", "--format", "mermaid").stdout
        for line in ['n2["tunnel<br>2 words<br>unreachable"]:::unreached', '-.->|"Dig"| n2',
                     "#60;key#62; #38; a #34;door", '-->|"Keep the key<br>Drop it"| n1']:
            self.assertIn(line, text)

    def test_json(self):
        graph = json.loads(self.ssfc("graph", "story", "--format", "json").stdout)
        self.assertEqual(graph["nodes"][2], {"kind": "scene", "label": ["tunnel", "2 words", "unreachable"],
                                             "reached": False})
        self.assertEqual([edge["to"] for edge in graph["edges"] if edge["label"] == ["Dig"]], [2])

    def test_no_choices(self):
        lines = self.ssfc("graph", "story", "--format", "mermaid", "--no-choices").stdout.splitlines()
        self.assertEqual([line.strip() for line in lines if "->" in line],
                         ["n0 --> n1", "n1 -.-> n2", "n1 --> n3", "n1 --> n4", "n2 -.-> n5"])

    def test_words(self):
        table = self.ssfc("graph", "story", "--format", "words").stdout
        for line in ["20  words in all", "13  stairs", "4  ada", "15  out"]:
            self.assertIn(f" {line}\n", table)

    def test_it_never_writes_over_the_story(self):
        self.ssfc("graph", "story", "--format", "dot", "-o", "story/cellar.ssf", status=2)
        self.assertEqual((self.folder / "story/cellar.ssf").read_text(encoding="utf-8"), CELLAR)


if __name__ == "__main__":
    unittest.main()
