"""Screens

A press changes every label of a screen, through the host API with a font of one width. Each time is the median of 501.
The press itself builds the tree twice, to find its control and to check it as a replay would. The other rows are the
CPU time of a game in [the window](#the-window). A notch of the wheel is the mean of 200, drawing included.
"""

import time
from pathlib import Path
from typing import Iterator

import stories
from harness import Bench, Row, duration, require

from rows.window import Screen, cpu_seconds, idle_share, wait_until, x_server

NOTCHES = 200
CHANGING = """var turn = 0
screen page {
    scroll height=600 {
        for n in 1..250 { row gap=8 { label "Item ${n + turn}" grow=1; bar n max=250; button "Use" { } } }
    }
    button "Next" { turn += 1; if turn < 0 { return } }
}
scene s { page }
"""
SHOWN = """screen page {
    scroll width="100%" height="100%" color="#204060" { for n in 1..COUNT { button "Item ${n}" width=300 { } } }
}
scene s { show_screen page; "A line." }
"""


def folder(bench: Bench, name: str, script: str) -> Path:
    return bench.folder(name, lambda: stories.Story({"story.ssf": script}))


def list_game(bench: Bench, count: int) -> Path:
    return bench.game(folder(bench, f"list{count}", SHOWN.replace("COUNT", str(count))), window=True)


def rebuilding(bench: Bench) -> Row:
    script = folder(bench, "changing", CHANGING) / "story" / "story.ssf"
    said = bench.measure([bench.build / "tests" / "bench" / "ssf_layout_cost"], stdin=script, runs=1).output()
    elements, seconds = int(said.split()[0]), float(said.split()[1])
    return Row(f"{elements:,} elements, rebuilt and laid out", duration(seconds),
               f"the press before it: {duration(float(said.split()[2]))}", "under 2 ms", seconds < 0.002)


def notch(screen: Screen, pid: int) -> float:
    wait_until(lambda: screen.middle() == 0x204060)
    screen.xdotool("mousemove", "640", "200")
    time.sleep(1)
    before = cpu_seconds(pid)
    for _ in range(NOTCHES // 20):
        for button in "54":
            screen.xdotool("click", "--repeat", "10", "--delay", "50", button)
    return (cpu_seconds(pid) - before) / NOTCHES


def rows(bench: Bench) -> Iterator[Row]:
    yield rebuilding(bench)
    with x_server(bench.work) as screen:
        with screen.playing(list_game(bench, 100)) as pid:
            short = notch(screen, pid)
        with screen.playing(list_game(bench, 10_000)) as pid:
            long = notch(screen, pid)
            share = idle_share(pid)
    yield Row("A notch of the wheel in a list of 10,000", duration(long), f"a list of 100: {duration(short)}",
              "at most 1.2×", long <= 1.2 * short)
    yield Row("Idle with that list shown", f"{share:.3%} of a core", "", "under 0.5%", share < 0.005)

    tiny, word = bench.folder("one_line", stories.one_line), b"player_quick_menu"
    require(word in bench.game(tiny, window=True).read_bytes(), "a game with a window lacks the player's screens")
    held = word in bench.game(tiny).read_bytes()
    yield Row("The player's screens in a headless game", "there" if held else "none", "", "none", not held)
