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
    full = bench.measure([bench.ssfc, "check", story])
    time, memory = full.seconds / plain.seconds, full.megabytes / plain.megabytes
    figure = f"{full} ({time:.1f}× the time, {memory:.1f}× the memory)"
    yield Row("`ssfc check`", figure, f"with no translation: {plain}", "at most 2× of each", max(time, memory) <= 2)
    yield Row("`ssfc strings`", str(update))
