"""Translating

The main story with one language, in which every line is translated.
"""

import re
from typing import Iterator

import stories
from harness import Bench, Row, require


def rows(bench: Bench) -> Iterator[Row]:
    story = bench.folder("translated", lambda: stories.novel(bench.lines)) / "story"
    plain = bench.measure([bench.ssfc, "check", story])
    bench.measure([bench.ssfc, "strings", story, "ru"], runs=1)
    po = story / "lang" / "ru.po"
    blank = po.read_text(encoding="utf-8")
    po.write_text(re.sub(r'(msgid "(.+)"\nmsgstr) ""', r'\1 "Да, \2"', blank), encoding="utf-8")
    update = bench.measure([bench.ssfc, "strings", story])
    require(" 0 untranslated" in update.output(), f"{po} is not filled in")
    yield Row("`ssfc check`", str(bench.measure([bench.ssfc, "check", story])), f"with no translation: {plain}")
    yield Row("`ssfc strings`", str(update))
