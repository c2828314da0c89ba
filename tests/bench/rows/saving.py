"""Saves

At the end of the main story. A load's time is that of a new process that loads once, less that of one that does not.
The edit adds a line to the first scene and changes what its options add, so the whole journal is replayed. A rollback
step's time is the mean of 1,000 steps after a load. inkjs's figure is its first `LoadJson`, timed inside the process.
"""

from pathlib import Path
from typing import Iterator

import stories
from harness import Bench, Row, duration, require

STEPS = 1000


def edited_novel(lines: int) -> stories.Story:
    story = stories.novel(lines)
    first = story.ssf["part0000.ssf"].replace("scene s0 {\n", 'scene s0 {\n    "A new opening."\n')
    story.ssf["part0000.ssf"] = first.replace("trust += 1", "trust += 3", 1).replace("trust += 2", "trust += 4", 1)
    return story


def session_seconds(bench: Bench, folder: Path, saves: Path, typed: str, last_answer: str) -> float:
    commands = bench.work / "commands.txt"
    commands.write_text(typed)
    run = bench.measure([bench.game(folder), "--step", "--saves", saves], stdin=commands)
    require(last_answer in run.output() and "[error]" not in run.output(), f"{run.output_file} lacks `{last_answer}`")
    return run.seconds


def inkjs_save(bench: Bench, novel: Path) -> tuple[str, str]:
    """How long its load takes, and the size of its save."""
    if bench.inkjs_compile(novel) is None:
        return "inkjs: not run", "inkjs: not run"
    script = Path(__file__).parents[1] / "save_ink.js"
    story = novel / "ink" / "main.json"
    run = bench.measure(["node", script, bench.inkjs(), story], stdin=novel / "inputs.txt", runs=1)
    seconds, size = map(float, run.output().split())
    return f"inkjs: {duration(seconds)}", f"inkjs: {size / 1000:.1f} KB"


def rows(bench: Bench) -> Iterator[Row]:
    novel = bench.novel()
    edited = bench.folder("edited_novel", lambda: edited_novel(bench.lines))
    saves = bench.work / "saves"
    to_the_end = bench.work / "to_the_end.txt"
    to_the_end.write_text((novel / "inputs.txt").read_text() + ":save end\n")
    bench.measure([bench.game(novel), "--saves", saves], stdin=to_the_end, runs=1)
    # Reading and writing persistent data is no part of a load.
    for file in saves.iterdir():
        if file.name != "end.save":
            file.unlink()
    peer_load, peer_size = inkjs_save(bench, novel)

    for what, folder, answer, peer, goal in (
        ("A load", novel, "[loaded end]", peer_load, 0.002),
        ("A load after an edit", edited, "[loaded end recomputed]", "", 0.01),
    ):
        idle = session_seconds(bench, folder, saves, "", "# s0")
        took = max(0, session_seconds(bench, folder, saves, ":load end\n", answer) - idle)
        yield Row(what, duration(took), peer, f"at most {duration(goal)}", took <= goal)

    loaded = session_seconds(bench, novel, saves, ":load end\n", "[loaded end]")
    stepped = session_seconds(bench, novel, saves, ":load end\n" + ":back 1\n" * STEPS, "[back 1]")
    step = max(0, stepped - loaded) / STEPS
    yield Row("A rollback step", duration(step), "", "at most 1 ms", step <= 0.001)
    size = (saves / "end.save").stat().st_size / 1000
    yield Row("The save", f"{size:.1f} KB", peer_size, "at most 40 KB", size <= 40)
