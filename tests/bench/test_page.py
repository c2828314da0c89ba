"""What `--write` does to docs/performance.md and the README."""

import shutil
import tempfile
import unittest
from pathlib import Path

import page
from harness import Row
from run_bench import table_names

SOURCE = Path(__file__).parents[2]
ELSEWHERE = "Measured on 2001-02-03 at 100,000 lines: an abacus."
LOAD = Row("A load after an edit", "987 ms", "", "at most 10 ms", False)


class Writing(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        (self.root / "docs").mkdir()
        for name in ["README.md", "docs/performance.md"]:
            shutil.copyfile(SOURCE / name, self.root / name)

    def read(self):
        return [(self.root / name).read_text(encoding="utf-8") for name in ["docs/performance.md", "README.md"]]

    def write(self, row, setting=ELSEWHERE):
        table = page.table_of("saving", "Saves\n\nAt the\nend. And more.\n", setting, [row])
        return page.write(self.root, table, table_names())

    def test_the_readme_quotes_the_page(self):
        text, readme = self.read()
        self.assertEqual(page.readme_with(readme, page.tables_in(text)), (readme, []))

    def test_one_table_is_replaced_and_says_where_it_was_measured(self):
        before, old_readme = self.read()
        self.assertEqual(self.write(LOAD), [])
        after, readme = self.read()
        self.assertEqual({**page.tables_in(after), "saving": None}, {**page.tables_in(before), "saving": None})
        self.assertIn(f"## Saves\n\nAt the end. [Method](../tests/bench/rows/saving.py).\n\n{ELSEWHERE}\n\n"
                      "| Measure | SSF |\n| --- | --- |\n| A load after an edit | 987 ms |\n", after)
        self.assertEqual(set(readme.splitlines()) - set(old_readme.splitlines()),
                         {"| Load a save after a patch | 987 ms |"})

    def test_tables_that_were_measured_together_say_so_once(self):
        for name in table_names():
            page.write(self.root, page.table_of(name, name, ELSEWHERE, [LOAD]), table_names())
        self.assertEqual(page.SETTING.findall(self.read()[0]), [ELSEWHERE])

    def test_a_figure_of_another_size_says_so(self):
        self.write(LOAD, ELSEWHERE.replace("100,000", "2,000"))
        self.assertIn("| 987 ms, at 2,000 lines |", self.read()[1])

    def test_a_figure_that_was_not_measured_is_not_quoted(self):
        self.assertEqual([quote.job for quote in self.write(Row("A save", "1 ms"))], ["Load a save after a patch"])
        self.assertNotIn("Load a save after a patch", self.read()[1])


if __name__ == "__main__":
    unittest.main()
