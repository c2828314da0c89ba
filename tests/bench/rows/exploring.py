"""Exploring

The whole of `ssfc explore --json`, compiling included. A run counts only if its search was complete and found nothing
wrong. The main story has two options in each scene. In its variant, every scene multiplies the score, which stops any
two scores from being merged. No peer has such a search.

The sims are those in `tests/explore/sims`, with the default limits. A run counts only if each ending that the sim's
first comment does not rule out has a walkthrough that replays, and the others are proved unreachable.
"""

import json
from pathlib import Path
from typing import Iterator

import stories
from harness import Bench, Command, Row, require

FLAGS = 60
QUESTIONS = 100
SIMS = Path(__file__).parents[2] / "explore" / "sims"
IMPOSSIBLE: dict[str, set[str]] = {
    "school": {"never"}, "year": {"paragon", "divided"}, "forge": set(), "arena": {"swift", "immortal"},
    "term": {"triangle"}, "farm": {"century"},
}
SLOW_DIALOGS = 25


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


def solved(bench: Bench, name: str) -> Row:
    folder = bench.folder(name, lambda: stories.Story({"story.ssf": (SIMS / f"{name}.ssf").read_text("utf-8")}))
    command: Command = [bench.ssfc, "explore", folder / "story", "--json", "--out", folder / "out"]
    run = bench.measure(command, runs=3, status=1 if IMPOSSIBLE[name] else 0)
    endings = json.loads(run.output())["endings"]
    for ending, entry in endings.items():
        require(entry["reachable"] is (ending not in IMPOSSIBLE[name]), f"{name}: `{ending}` was not settled")
    bench.measure([bench.ssfc, "test", folder / "story", *sorted((folder / "out").glob("*.play"))], runs=1)
    most = 5 if name == "school" else 30
    return Row(f"The sim `{name}` ({len(endings)} endings)", str(run), "", f"under {most} s", run.seconds < most)


def slow_dialogs() -> stories.Story:
    dialogs = "".join(
        f'add_dialog "(?=.*\\\\bsorry{n}\\\\b)(\\\\w+ ?)*always( \\\\w+)*" "d{n}" heard on\n'
        for n in range(SLOW_DIALOGS)
    )
    return stories.Story({"story.ssf": f'scene a {{\n{dialogs}action heard {{ ending "heard" }}\n}}\n'})


def rows(bench: Bench) -> Iterator[Row]:
    novel = bench.novel()
    yield searched(bench, "The main story", novel, True)
    yield searched(bench, "The same, writing its walkthroughs", novel, False, "--out", str(novel / "out"))
    scores = bench.folder("scores", lambda: exact_scores(bench.lines))
    yield searched(bench, "The same with exact scores", scores, False)
    yield searched(bench, f"{FLAGS} flags, each read once", bench.folder("flags", flags), True)
    yield searched(bench, f"A hub of {QUESTIONS} `once` questions", bench.folder("hub", hub), False)
    for name in IMPOSSIBLE:
        yield solved(bench, name)
    slow = bench.folder("slow", slow_dialogs)
    run = bench.measure([bench.ssfc, "explore", slow / "story", "--max-time", "1"], runs=3)
    yield Row(f"{SLOW_DIALOGS} patterns that backtrack, with `--max-time 1`", str(run), "",
              "under 1.5 s", run.seconds < 1.5)
