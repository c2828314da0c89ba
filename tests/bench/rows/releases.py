"""Releases

The game with no art is a story of one line, packed with the ready-made player, and its zip holds the fonts and licences
too. The first frame is timed as in [the window](#the-window), for the Linux release of that story, and of the same
story with a folder of small files included. Interpreted play is that of the packed release, headless, beside the same
story built from C++.
"""

import os
import zipfile
from pathlib import Path
from typing import Iterator

import stories
from harness import Bench, Row, duration, race, require, require_same_lines
from rows.window import first_frame, x_server

FILES = 66_000


def pack(bench: Bench, name: str, target: str, *options: str) -> Path:
    """Returns the release's folder."""
    release = bench.work / f"{name}-{target}"
    bench.measure([bench.ssfc, "pack", bench.work / "released" / "story", "-o", release, "--target", target,
                   "--name", "game", *options], runs=1)
    return release


def interpreted(bench: Bench, what: str, folder: Path, pattern: str, most: float) -> Row:
    release = folder / "release"
    bench.measure([bench.ssfc, "pack", folder / "story", "-o", release, "--name", "game"], runs=1)
    ours, compiled = bench.measure([release / "game", "--headless"], stdin=folder / "inputs.txt"), bench.play(folder)
    require_same_lines(ours, compiled, pattern)
    ratio = ours.seconds / compiled.seconds
    return Row(what, f"{ours} ({ratio:.2f}× the time)", f"compiled: {compiled}", f"at most {most:g}×", ratio <= most)


def rows(bench: Bench) -> Iterator[Row]:
    novel = bench.novel()
    packed = bench.measure([bench.ssfc, "pack", novel / "story", "-o", novel / "release", "--name", "game"])
    yield race("`ssfc pack` of the main story", packed, "inkjs", bench.inkjs_compile(novel), 10)
    yield interpreted(bench, "The main story, interpreted", novel, r"[A-Z][a-z]+: [A-Z].*", 1.2)
    logic = bench.folder("logic", lambda: stories.logic(bench.lines))
    yield interpreted(bench, "The logic story, interpreted", logic, r"Round .*", 3)

    story = bench.folder("released", stories.one_line) / "story"
    for target in ("linux", "windows"):
        size = next(pack(bench, "bare", target).rglob("*.zip")).stat().st_size
        yield Row(f"The zip of a game with no art, for {target.title()}", f"{size / 1e6:.1f} MB", "", "under 8 MB",
                  size < 8e6)

    for at in range(FILES):
        file = story / f"voices/chapter{at // 500}/line{at}.ogg"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(os.urandom(16))
    full = pack(bench, "full", "linux", "--include", "voices/")
    with zipfile.ZipFile(full / "game.pak") as pak:
        require(len(pak.namelist()) >= FILES, "the files were not packed")
    with x_server(bench.work) as screen:
        few, many = (first_frame(bench, screen, [release / "game", "--saves", bench.work / "no-saves"], {})
                     for release in (bench.work / "bare-linux", full))
    yield Row(f"First frame, {FILES:,} packed files", duration(many), f"with none: {duration(few)}",
              "under 100 ms more", many - few < 0.1)
