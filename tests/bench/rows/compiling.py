"""Compiling

`add_vn_game` is timed as `cmake --build` of a configured Release project whose story has not been built yet.
"""

import subprocess
from pathlib import Path
from typing import Iterator

import stories
from harness import Bench, Command, Row, Run, race

PROJECT = """\
cmake_minimum_required(VERSION 3.20)
project(bench CXX)
find_package(ssf REQUIRED)
add_vn_game(game STORY story HEADLESS)
"""


def cmake_build(bench: Bench, folder: Path, runs: int = 3) -> Run:
    def quietly(command: Command) -> None:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    prefix = bench.work / "installed"
    out = folder / "cmake"
    (folder / "CMakeLists.txt").write_text(PROJECT)
    quietly(["cmake", "--install", bench.build, "--prefix", prefix])
    settings = ["-GNinja", "-DCMAKE_BUILD_TYPE=Release", f"-DCMAKE_PREFIX_PATH={prefix}"]
    quietly(["cmake", "-S", folder, "-B", out, *settings])
    clean: Command = ["cmake", "--build", out, "--target", "clean"]
    return bench.measure(["cmake", "--build", out], runs=runs, before=lambda: quietly(clean))


def rows(bench: Bench) -> Iterator[Row]:
    novel = bench.novel()
    inkjs = bench.inkjs_compile(novel)
    emit = bench.emit(novel)
    yield race("`ssfc -o game.cpp`", emit, "inkjs", inkjs, 70)
    yield Row("Its peak memory", f"{emit.megabytes:.0f} MB", "", "under 100 MB", emit.megabytes < 100)
    yield race("`ssfc check`", bench.measure([bench.ssfc, "check", novel / "story"]), "inkjs", inkjs)
    yield race("Story to executable, `ssfc build`", bench.build_game(novel), "inkjs", inkjs, 5)
    yield race("Story to executable, `add_vn_game`", cmake_build(bench, novel), "inkjs", inkjs, 5)

    tiny = bench.folder("one_line", stories.one_line)
    yield Row("`ssfc check`, a story of one line", str(bench.measure([bench.ssfc, "check", tiny / "story"])))
    subprocess.run(["strip", "-o", tiny / "stripped", bench.game(tiny)], check=True)
    size = (tiny / "stripped").stat().st_size / 1000
    yield Row("A stripped headless game of one line", f"{size:.0f} KB", "", "under 600 KB", size < 600)
