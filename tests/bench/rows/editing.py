"""Editing

The time from sending `ssfc lsp` one keystroke, in the middle of the main story, to reading its diagnostics. The keys
spell a statement, so most of them leave an error. Each figure is the median, with the slowest in brackets.
"""

import importlib
import statistics
import sys
import time
from pathlib import Path
from typing import Iterator

from harness import Bench, Row, duration, require

sys.path.append(str(Path(__file__).resolve().parents[2] / "lsp"))
lsp_client = importlib.import_module("lsp_client")

TYPED = 'if trust > 1 { anna "Yes." }'
GOAL_SECONDS = 0.1


def keystrokes(what: str, bench: Bench, script: Path) -> Row:
    text, uri = script.read_text(encoding="utf-8"), script.as_uri()
    line = text.count("\n", 0, text.rindex("\n    anna ", 0, len(text) // 2)) + 1
    client = lsp_client.Client(script.parent, str(bench.ssfc))
    client.open(uri, text)
    client.read()
    times, errors = [], []
    for column, key in enumerate(["\n", *TYPED], -1):
        at = {"line": line, "character": max(column, 0)}
        start = time.perf_counter()
        client.change(uri, at, at, key)
        errors.append(len(client.read()["params"]["diagnostics"]))
        times.append(time.perf_counter() - start)
    client.close()
    require(max(errors) > 0 and errors[-1] == 0, f"the diagnostics did not follow the keys: {errors}")
    figure = f"{duration(statistics.median(times))} ({duration(max(times))})"
    return Row(what, figure, goal=duration(GOAL_SECONDS), met=max(times) <= GOAL_SECONDS)


def rows(bench: Bench) -> Iterator[Row]:
    story = bench.novel() / "story"
    scripts = sorted(story.glob("*.ssf"))
    yield keystrokes("A keystroke", bench, scripts[len(scripts) // 2])
    whole = bench.work / "one-file" / "story.ssf"
    whole.parent.mkdir()
    whole.write_text("".join(script.read_text(encoding="utf-8") for script in scripts), encoding="utf-8")
    yield keystrokes("A keystroke, with the story in one file", bench, whole)
