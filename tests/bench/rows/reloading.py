"""Reloading

`ssfc run --headless --step` stands at a line. The time runs from renaming an edited copy of that line's file into
place until the new line has been printed, and is the median of 15 edits. The main story stands at its last line.
A start is timed to the first line, against the same story built as a headless game.
"""

import os
import shutil
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Callable, Iterator, Optional

from harness import Bench, Row, duration, require

EDITS = 15
SHOWCASE = Path(__file__).parents[3] / "examples" / "showcase"


def read_until(output: IO[str], wanted: str) -> str:
    for line in output:
        require("[error]" not in line and "rewound]" not in line, f"the reload went wrong: {line}")
        if wanted in line:
            return line
    raise RuntimeError(f"`ssfc run` ended before it printed `{wanted}`")


def reload_seconds(bench: Bench, story: Path, inputs: list[str], also: Callable[[str, int], str]) -> float:
    """Plays the inputs, which must stop at a line, and edits that line. `also` makes any other change to its file."""
    with subprocess.Popen(
        [bench.ssfc, "run", story, "--step"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as game:
        assert game.stdin is not None and game.stdout is not None
        typed = "".join(line + "\n" for line in [*inputs, ":where"])
        # Another thread types, since the game stops reading once its output is not being read.
        with ThreadPoolExecutor(1) as typist:
            typist.submit(lambda keys: print(typed, end="", file=keys, flush=True), game.stdin)
            name, number = read_until(game.stdout, "[where]").split()[-1].split(":")
        file = story / name
        original = file.read_text(encoding="utf-8")
        times = []
        for edit in range(EDITS):
            lines = original.splitlines(keepends=True)
            lines[int(number) - 1] = lines[int(number) - 1].replace('"', f'"Edit {edit}: ', 1)
            draft = file.with_name(".draft")
            draft.write_text(also("".join(lines), edit), encoding="utf-8")
            time.sleep(0.1)
            began = time.perf_counter()
            os.replace(draft, file)
            read_until(game.stdout, f"Edit {edit}: ")
            times.append(time.perf_counter() - began)
    file.write_text(original, encoding="utf-8")
    return statistics.median(times)


def row(what: str, seconds: float, most: Optional[float], peer: str = "") -> Row:
    if most is None:
        return Row(what, duration(seconds), peer)
    return Row(what, duration(seconds), peer, f"at most {duration(most)}", seconds <= most)


def rows(bench: Bench) -> Iterator[Row]:
    novel = shutil.copytree(bench.novel() / "story", bench.work / "edited", dirs_exist_ok=True)
    inputs = [line for pick in (bench.novel() / "inputs.txt").read_text().split() for line in (":skip", pick)]
    yield row("The main story, a line edited", reload_seconds(bench, novel, inputs, lambda text, _: text), 0.05)

    def more(text: str, edit: int) -> str:
        return f"var new{edit} = 0\n" + text.replace("trust += 2", f"trust += {2 * edit + 4}")

    yield row("The same, with a new variable and new arithmetic", reload_seconds(bench, novel, inputs, more), None)

    showcase = bench.work / "showcase"
    shutil.copytree(SHOWCASE, showcase / "story", dirs_exist_ok=True)
    seconds = reload_seconds(bench, showcase / "story", [":skip", "Ada"], lambda text, _: text)
    yield row("The showcase, a line edited", seconds, 0.03)

    built = bench.measure([bench.game(showcase), "--step"])
    run = bench.measure([bench.ssfc, "run", showcase / "story", "--step"])
    require(run.output() == built.output() != "", f"{run.output_file} and {built.output_file} differ")
    yield row("The showcase, a start", run.seconds, built.seconds + 0.15, f"built: {duration(built.seconds)}")
