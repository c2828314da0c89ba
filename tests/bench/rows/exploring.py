"""Exploring

The whole of `ssfc explore --json`, compiling included. A run counts only if its search was complete and found nothing
wrong. The main story has two options in each scene. In its variant, every scene multiplies the score, which stops any
two scores from being merged. No peer has such a search.
"""

import json
from pathlib import Path
from typing import Iterator

import stories
from harness import Bench, Row, require

FLAGS = 60
QUESTIONS = 100


def flags() -> stories.Story:
    steps = "".join(
        f'    choice {{ "Yes" {{ tag "f{n}" }}; "No" {{ }} }}\n    choice {{ "On" {{ }} }}\n'
        f'    if tagged("f{n}") {{ "Flag {n} is set." }}\n' for n in range(FLAGS)
    )
    return stories.Story({"story.ssf": f'scene start {{\n{steps}    ending "done"\n}}\n'})


def hub() -> stories.Story:
    options = "".join(f'"Ask {n}" once {{ "Answer {n}." }}\n' for n in range(QUESTIONS))
    text = "scene hub { while on { choice {\n" + options + "otherwise { return } } } }\n"
    return stories.Story({"story.ssf": text})


def exact_scores(lines: int) -> stories.Story:
    story = stories.novel(lines)
    story.ssf = {name: text.replace("trust % 2", "trust * 3 % 2") for name, text in story.ssf.items()}
    return story


def searched(bench: Bench, what: str, folder: Path, has_goal: bool, *options: str) -> Row:
    run = bench.measure([bench.ssfc, "explore", folder / "story", "--json", *options], runs=3)
    report = json.loads(run.output())
    require(report["complete"], f"the search of {folder} was not complete")
    met = run.seconds < 10 and run.megabytes < 1024
    goal = "under 10 s and 1 GB" if has_goal else ""
    return Row(f"{what} ({report['states']:,} states)", str(run), "", goal, met if has_goal else None)


def rows(bench: Bench) -> Iterator[Row]:
    novel = bench.novel()
    yield searched(bench, "The main story", novel, True)
    yield searched(bench, "The same, writing its walkthroughs", novel, False, "--out", str(novel / "out"))
    scores = bench.folder("scores", lambda: exact_scores(bench.lines))
    yield searched(bench, "The same with exact scores", scores, False)
    yield searched(bench, f"{FLAGS} flags, each read once", bench.folder("flags", flags), True)
    yield searched(bench, f"A hub of {QUESTIONS} `once` questions", bench.folder("hub", hub), False)
