"""Data

Each time is that of a built game, or of `ssfc check`, less the same with the work left out. ink has no lists of values
and no maps, so its nearest equivalents are used: an append adds to a string, and a lookup reads an item of a `LIST` by
its number. Its time for each is the mean of 5,000, since its append slows as the string grows, and ours is the mean of
100,000. A run counts only if both print the same result.
"""

from pathlib import Path
from typing import Iterator, Optional

import stories
from harness import Bench, Row, Run, duration, require, require_same_lines

KEYS = 100
INK_TURNS = 5_000
LINES = 100_000

APPEND = 'var xs: list<int> = []\nscene s {\nfor i in 1..COUNT { xs += i }\n"Result ${length(xs)}."\n}\n'
APPEND_INK = """VAR xs = ""
VAR i = 0
- (again)
{ i < COUNT:
    ~ i++
    ~ xs += "{i},"
    -> again
}
Result {i}.
"""
LOOK_UP = """var m: map<int, int> = []
scene s {
for key in 1..KEYS { m[key] = key * 2 }
let total = 0
for i in 1..COUNT { total += m[i % KEYS + 1] }
"Result ${total}."
}
"""
LOOK_UP_INK = "LIST m = " + ", ".join(f"key{key}" for key in range(KEYS)) + """
VAR total = 0
VAR i = 0
- (again)
{ i < COUNT:
    ~ i++
    ~ total += LIST_VALUE(m(i % KEYS + 1)) * 2
    -> again
}
Result {total}.
"""
PAUSES = """var xs: list<int> = []
scene s {
for i in 0..COUNT { xs += i }
for i in 1..PAUSES { xs[0] = i; "Line ${i}." }
}
"""


def folder(bench: Bench, name: str, ssf: str, ink: str = "", **numbers: int) -> Path:
    for word, number in numbers.items():
        ssf, ink, name = ssf.replace(word, str(number)), ink.replace(word, str(number)), f"{name}_{number}"
    return bench.folder(name, lambda: stories.Story({"story.ssf": ssf}, {"main.ink": ink}))


def beyond(busy: Run, idle: Optional[Run]) -> float:
    return max(busy.seconds - (idle.seconds if idle else 0), 1e-6)


def micro(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs"


def operation(bench: Bench, what: str, name: str, ssf: str, ink: str) -> Iterator[Row]:
    idle, short, busy = (folder(bench, name, ssf, ink, COUNT=count, KEYS=KEYS) for count in (0, INK_TURNS, LINES))
    theirs = bench.inkjs_play(short)
    require_same_lines(bench.play(short), theirs, r"Result \d+")
    ours = beyond(bench.play(busy), bench.play(idle)) / LINES
    if theirs is None:
        yield Row(what, micro(ours), "inkjs: not run", "50×")
    else:
        peer = beyond(theirs, bench.inkjs_play(idle)) / INK_TURNS
        yield Row(what, f"{micro(ours)} (**{peer / ours:.0f}×**)", f"inkjs: {micro(peer)}", "50×", peer >= 50 * ours)
    tenth, whole = (beyond(bench.play(folder(bench, name, ssf, COUNT=count, KEYS=count)), bench.play(idle))
                    for count in (LINES, LINES * 10))
    yield Row("A million of them, with a million items", f"{duration(whole)} ({whole / tenth:.1f}× the time)",
              f"a tenth of it: {duration(tenth)}", "at most 12×, as n log n", whole <= 12 * tenth)


def pauses(bench: Bench, items: int) -> float:
    idle, busy = (bench.play(folder(bench, "pauses", PAUSES, COUNT=items, PAUSES=count)) for count in (0, LINES * 5))
    require(f"Line {LINES * 5}." in busy.output(), "the lines were not all shown")
    return beyond(busy, idle) / (LINES * 5)


def table_check(bench: Bench, count: int) -> Run:
    sheet = "id,name,price,weight\n" + "".join(f'item{at},"Thing {at}, fine",{at},{at}.5\n' for at in range(count))
    script = ('table Item(name: text, price: int, weight: float) from "items.csv"\n'
              'scene s { for item in Item { "${item.name} ${item.price} ${item.weight}" } }\n')
    made = bench.folder(f"table{count}", lambda: stories.Story({"story.ssf": script, "items.csv": sheet}))
    return bench.measure([bench.ssfc, "check", made / "story"])


def rows(bench: Bench) -> Iterator[Row]:
    yield from operation(bench, "An append to a list", "append", APPEND, APPEND_INK)
    yield from operation(bench, f"A lookup in a map of {KEYS}", "look_up", LOOK_UP, LOOK_UP_INK)
    small, large = pauses(bench, 0), pauses(bench, LINES)
    yield Row(f"A pause that changes a list of {LINES:,}", micro(large), f"a list of one: {micro(small)}",
              "at most 1.2×", large <= 1.2 * small)
    added = beyond(table_check(bench, 10_000), table_check(bench, 1))
    yield Row("`ssfc check` of a table of 10,000 rows", duration(added), "", "under 50 ms", added < 0.05)
