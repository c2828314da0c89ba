"""Saves

At the end of the main story. A load is the first in its process, timed from `:load` on a pipe to the answer. The edit
adds a line to the first scene and changes what its options add, so the whole journal is replayed. A rollback step's
time is the mean of 1,000 steps after a load. inkjs's figure is its first `LoadJson`, timed inside the process.
The long play is of one scene that jumps to itself. Its save is the first after a load, and includes the wait for the
disk. A window saves in the same way, and adds a thumbnail.
"""

import select
import subprocess
import time
from pathlib import Path
from typing import Iterator

import stories
from harness import Bench, Command, Row, duration, require

STEPS = 1000
CHOICES = 500_000
ROUNDS = """\
var trust = 0
scene s0 {
    choice "Trust is ${trust}." { "Agree" { trust += 1 }; "Refuse" { trust += 2 } }
    jump s0
}
"""


def edited_novel(lines: int) -> stories.Story:
    story = stories.novel(lines)
    first = story.ssf["part0000.ssf"].replace("scene s0 {\n", 'scene s0 {\n    "A new opening."\n')
    story.ssf["part0000.ssf"] = first.replace("trust += 1", "trust += 3", 1).replace("trust += 2", "trust += 4", 1)
    return story


def answer_seconds(bench: Bench, folder: Path, saves: Path, turns: list[tuple[str, str]]) -> float:
    """Types each turn to a new process and waits for its answer. Returns the least time that the last turn took."""
    command: Command = [bench.game(folder), "--step", "--saves", saves]
    times = []
    for _ in range(bench.runs):
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as game:
            assert game.stdin and game.stdout
            for typed, answer in [("", "# s0"), (":get trust\n", "[trust = 0]"), *turns]:
                began = time.perf_counter()
                game.stdin.write(typed.encode())
                said = b""
                while answer.encode() not in said:
                    require(bool(select.select([game.stdout], [], [], 60)[0]), f"`{answer}` did not come: {said!r}")
                    more = game.stdout.read(1 << 16)
                    require(bool(more), f"the game ended before `{answer}`")
                    said += more
                took = time.perf_counter() - began
            times.append(took)
            game.communicate()
    return min(times)


def inkjs_save(bench: Bench, novel: Path) -> tuple[str, str]:
    """How long its load takes, and the size of its save."""
    if bench.inkjs_compile(novel) is None:
        return "inkjs: not run", "inkjs: not run"
    script = Path(__file__).parents[1] / "save_ink.js"
    command: Command = ["node", script, bench.inkjs(), novel / "ink" / "main.json"]
    run = bench.measure(command, stdin=novel / "inputs.txt", runs=1)
    seconds, size = map(float, run.output().split())
    return f"inkjs: {duration(seconds)}", f"inkjs: {size / 1000:.1f} KB"


def save_and_load(bench: Bench, lines: int) -> tuple[Path, list[float]]:
    """Saves at the end. Returns the saves folder, and the time of a load before and after the edit."""
    novel = bench.novel(lines)
    edited = bench.folder(f"edited_novel{lines}", lambda: edited_novel(lines))
    saves = bench.work / f"saves{lines}"
    to_the_end = bench.work / "to_the_end.txt"
    to_the_end.write_text((novel / "inputs.txt").read_text() + ":save end\n")
    bench.measure([bench.game(novel), "--saves", saves], stdin=to_the_end, runs=1)
    loads = ((novel, "[loaded end]"), (edited, "[loaded end recomputed]"))
    return saves, [answer_seconds(bench, folder, saves, [(":load end\n", answer)]) for folder, answer in loads]


def long_save(bench: Bench) -> Row:
    inputs = ["1", "2"] * (CHOICES // 2) + [":save long"]
    folder = bench.folder("long_play", lambda: stories.Story({"story.ssf": ROUNDS}, inputs=inputs))
    saves = folder / "saves"
    bench.measure([bench.game(folder), "--saves", saves], stdin=folder / "inputs.txt", runs=1)
    took = answer_seconds(bench, folder, saves, [(":load long\n", "[loaded long]"), (":save again\n", "[saved again]")])
    answer_seconds(bench, folder, saves, [(":load again\n", f"Trust is {CHOICES * 3 // 2}.")])
    return Row(f"A save in a play of {CHOICES:,} choices", duration(took), "", "under 16 ms", took < 0.016)


def rows(bench: Bench) -> Iterator[Row]:
    novel = bench.novel()
    saves, times = save_and_load(bench, bench.lines)
    peer_load, peer_size = inkjs_save(bench, novel)
    names = ("A load", "A load after an edit")
    for what, took, peer, goal in zip(names, times, (peer_load, ""), (0.002, 0.01)):
        yield Row(what, duration(took), peer, f"at most {duration(goal)}", took <= goal)
    for what, took, longer in zip(names, times, save_and_load(bench, bench.lines * 10)[1]):
        figures = f"{duration(longer)} ({longer / took:.1f}× the time)"
        yield Row(f"{what}, at ten times the size", figures, "", "at most 12×", longer <= 12 * took)

    rolling = (":back 1\n" * STEPS + ":get trust\n", "[trust = ")
    step = answer_seconds(bench, novel, saves, [(":load end\n", "[loaded end]"), rolling]) / STEPS
    yield Row("A rollback step", duration(step), "", "at most 1 ms", step <= 0.001)
    size = (saves / "end.save").stat().st_size / 1000
    yield Row("The save", f"{size:.1f} KB", peer_size, "at most 60 KB", size <= 60)
    yield long_save(bench)
