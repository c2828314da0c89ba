"""A whole game

A story with as many lines as the main one, shaped like a real game: layered characters, staging, scenes of 20 to 2,000
lines, a shown screen, a shop from a sheet, and two full translations. `tests/bench/game_story.py` generates it. Play is
headless and translated. An edit is timed as in reloading.py and a load as in saving.py, both at the story's last line.
The patch adds a first line and lowers the shop's prices.
"""

import json
import re
import shutil
from pathlib import Path
from typing import Iterator

import game_story
from harness import Bench, Command, Row, duration, require

from rows.reloading import reload_seconds
from rows.saving import answer_seconds

LANGUAGES = {"ru": "Да,", "ja": "はい、"}
SEARCH_SECONDS = 5


def translate(bench: Bench, story: Path, code: str) -> None:
    def filled(entry: re.Match[str]) -> str:
        return entry[0].replace(' ""\n', f' "{LANGUAGES[code]} {entry[1]}"\n')

    bench.measure([bench.ssfc, "strings", story, code], runs=1)
    po = story / "lang" / f"{code}.po"
    blank = r'^msgid "(.+)"\n(?:msgid_plural .*\n)?(?:msgstr\S* ""\n)+'
    po.write_text(re.sub(blank, filled, po.read_text(encoding="utf-8"), flags=re.M), encoding="utf-8")


def patched(bench: Bench, folder: Path) -> Path:
    story = shutil.copytree(folder / "story", bench.work / "patched_game" / "story")
    for name, old, new in [("chapter000.ssf", "show_screen hud", 'show_screen hud; "A new opening."'),
                           ("systems.ssf", "coins -= ware.price", "coins -= ware.price - 1")]:
        (story / name).write_text((story / name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return story.parent


def saving(bench: Bench, folder: Path, to_the_end: list[str]) -> Iterator[Row]:
    saves, typed = folder / "saves", folder / "to_the_end.txt"
    typed.write_text("".join(line + "\n" for line in [*to_the_end, ":save end"]))
    bench.measure([bench.game(folder), "--step", "--saves", saves], stdin=typed, runs=1)
    load = (":load end\n", "[loaded end]")
    save = answer_seconds(bench, folder, saves, [load, (":save again\n", "[saved again]")])
    yield Row(f"A save ({(saves / 'end.save').stat().st_size / 1000:.0f} KB)", duration(save))
    yield Row("A load", duration(answer_seconds(bench, folder, saves, [load])))
    again = (":load end\n", "[loaded end recomputed]")
    yield Row("A load after a patch", duration(answer_seconds(bench, patched(bench, folder), saves, [again])))


def exploring(bench: Bench, story: Path) -> Row:
    run = bench.measure([bench.ssfc, "explore", story, "--json", "--max-time", str(SEARCH_SECONDS)], runs=1)
    report = json.loads(run.output())
    reached = f"{report['lines_reached']:,} of {report['lines']:,} lines"
    outcome = f"{'complete' if report['complete'] else 'incomplete'}, with {report['states']:,} states and {reached}"
    return Row(f"`ssfc explore --max-time {SEARCH_SECONDS}`", f"{run}: {outcome}", "", "complete", report["complete"])


def rows(bench: Bench) -> Iterator[Row]:
    folder = bench.folder("whole_game", lambda: game_story.game(bench.lines))
    story = folder / "story"
    for code in LANGUAGES:
        translate(bench, story, code)
    yield Row("`ssfc check`", str(bench.measure([bench.ssfc, "check", story, "--werror"], runs=2)))
    yield Row("`ssfc -o game.cpp`", str(bench.emit(folder, runs=2)))
    yield Row("Story to executable, `ssfc build`", str(bench.build_game(folder, runs=1)))

    command: Command = [bench.game(folder), "--headless", "--language", "ru"]
    play = bench.measure(command, stdin=folder / "inputs.txt")
    lines = re.findall(r"^  .*", play.output(), re.M)
    require(play.output().endswith("[end alone]\n"), f"{play.output_file} does not get to the end")
    require(all(LANGUAGES["ru"] in line for line in lines), f"{play.output_file} is not all translated")
    yield Row(f"Playing a route ({len(lines):,} lines)", str(play))

    to_the_end = [line for pick in (folder / "inputs.txt").read_text().splitlines() for line in (":skip", pick)]
    yield Row("A line edited", duration(reload_seconds(bench, story, to_the_end, lambda text, _: text)))
    yield from saving(bench, folder, to_the_end)
    yield exploring(bench, story)
