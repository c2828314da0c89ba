"""Each kind of example passes when it is right, and fails when one word of it is wrong."""

import sys
import tempfile
import unittest
from pathlib import Path

from check_page import mistakes_in

SSFC = Path(sys.argv.pop(1))
STORY = '```ssf\nscene a { "Hello." }\n```\n'

# A page that is right, and a replacement that makes it wrong.
CASES = {
    "story": (STORY, '"Hello."', "jump nowhere"),
    "warning": (STORY, "Hello", "[b]Hello"),
    "play": (STORY + "```play\n# a\n  Hello.\n[end]\n```\n", "  Hello", "  Bye"),
    "diagnostics": ("```ssf\nscene a { jump b }\n```\n```diagnostics\n"
                    "story/story.ssf:1:16: error: no scene is named `b` [unknown-scene]\n...\n```\n", ":16", ":17"),
    "output": ("```console\n$ seq 4\n1\n...\n4\n```\n", "\n4", "\n3"),
    "status": ("```console\n$ true\n```\n", "true", "false"),
    "file": ("<!-- file: a.json -->\n```json\n[1]\n```\n```console\n$ cat a.json\n[1]\n```\n", "file: a", "file: b"),
    "new": ('```console\n$ ssfc new story\n...\n```\n```ssf\nscene station { music "evening" }\n```\n',
            "evening", "noon"),
    "edit": ("```console\n$ echo 'a = 1' >f\n```\n<!-- edit: f -->\n```text\na = 2\n```\n"
             "```console\n$ cat f\na = 2\n```\n", "text\na =", "text\nb ="),
    "excerpt": (f"<!-- from: {__file__} -->\n```python\nimport sys\n```\n", "import sys", "import os"),
    "unchecked": ("```text\nx\n```\n", "text", "cpp"),
    "link": ("# A title\n[Up](#a-title)\n", "#a-title", "#another"),
}


class CheckPage(unittest.TestCase):
    def test_right_and_wrong(self):
        for name, (text, right, wrong) in CASES.items():
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                page = Path(folder, "page.md")
                page.write_text(text, encoding="utf-8")
                self.assertEqual(mistakes_in(page, SSFC), [])
                page.write_text(text.replace(right, wrong), encoding="utf-8")
                self.assertNotEqual(mistakes_in(page, SSFC), [])

    def test_a_fence_that_needs_the_players_runs_only_with_them(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            page.write_text("<!-- needs: players -->\n```console\n$ false\n```\n", encoding="utf-8")
            self.assertEqual(mistakes_in(page, SSFC), [])
            self.assertNotEqual(mistakes_in(page, SSFC, players=True), [])


if __name__ == "__main__":
    unittest.main()
