"""Ten times the size

The main story and the logic story again, ten times as long.
"""

from typing import Iterator

import stories
from harness import Bench, Row, Run
from rows.compiling import cmake_build


def growth(what: str, small: Run, large: Run) -> Row:
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    figures = f"{large} ({time:.1f}× the time, {memory:.1f}× the memory)"
    return Row(what, figures, f"a tenth of it: {small}", "at most 12×", max(time, memory) <= 12)


def rows(bench: Bench) -> Iterator[Row]:
    small, large = bench.novel(), bench.novel(bench.lines * 10)
    yield growth("`ssfc -o game.cpp`", bench.emit(small), bench.emit(large))
    yield growth("`ssfc build`", bench.build_game(small), bench.build_game(large, runs=2))
    yield growth("`add_vn_game`", cmake_build(bench, small), cmake_build(bench, large, runs=2))
    yield growth("Headless play", bench.play(small), bench.play(large))
    small = bench.folder("logic", lambda: stories.logic(bench.lines))
    large = bench.folder("long_logic", lambda: stories.logic(bench.lines * 10))
    yield growth("The logic story", bench.play(small), bench.play(large))
