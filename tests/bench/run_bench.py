"""Measures SSF beside its peers, and prints the figures as Markdown. scripts/bench builds what it needs and runs it.

Each file in rows/ is one table. Its docstring is the heading and the method, and `rows(bench)` yields its lines.
"""

import argparse
import datetime
import importlib
import os
import platform
import re
import subprocess
import tempfile
from pathlib import Path

from harness import INKJS, Bench, Row

HERE = Path(__file__).resolve().parent
PAGE = HERE.parents[1] / "docs" / "performance.md"
MARKER = "<!-- scripts/bench --write replaces everything below this line. -->\n"
FIRST_TABLES = ["compiling", "playing", "scaling", "shapes"]


def table_names() -> list[str]:
    others = sorted(file.stem for file in (HERE / "rows").glob("[!_]*.py") if file.stem not in FIRST_TABLES)
    return FIRST_TABLES + others


def table(name: str, bench: Bench) -> str:
    module = importlib.import_module(f"rows.{name}")
    heading, _, method = (module.__doc__ or name).partition("\n")
    rows: list[Row] = list(module.rows(bench))
    verdicts = {True: ": met", False: ": **missed**", None: ""}
    cells = [["Measure", "SSF", "Beside", "Goal"], ["---"] * 4]
    cells += [[row.what, row.ssf, row.peer, row.goal + verdicts[row.met]] for row in rows]
    used = [column for column in range(4) if any(line[column] for line in cells[2:])]
    lines = "".join("| " + " | ".join(line[column] for column in used) + " |\n" for line in cells)
    return "\n\n".join(part for part in (f"## {heading.rstrip('.')}", method.strip(), lines) if part)


def setting(bench: Bench) -> str:
    def version(*command: str) -> str:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[0]

    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    tools = [version("c++", "--version")]
    if bench.peers:
        tools.append(f"{INKJS.replace('@', ' ')} on Node.js {version('node', '--version')}")
    return (
        f"Measured on {datetime.date.today()} at {bench.lines:,} lines: {model[1] if model else platform.machine()}, "
        f"{os.cpu_count()} cores, {platform.system()}; {'; '.join(tools)}.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures SSF beside inkjs and inkcpp.")
    parser.add_argument("--build", type=Path, required=True, help="a Release build of SSF with its tests")
    parser.add_argument("--lines", type=int, default=100_000, help="the size of the main story")
    parser.add_argument("--runs", type=int, default=7, help="how many runs to take the fastest of")
    parser.add_argument("--only", nargs="+", choices=table_names(), help="the tables to measure")
    parser.add_argument("--inkcpp", type=Path, help="an inkcpp_cl that was built elsewhere")
    parser.add_argument("--no-peers", action="store_true", help="leave out inkjs and inkcpp")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the stories and outputs")
    parser.add_argument("--write", action="store_true", help="put the figures into docs/performance.md")
    options = parser.parse_args()
    if options.write and (options.only or options.no_peers):
        parser.error("--write needs every table, with the peers")
    if options.inkcpp and not os.access(options.inkcpp, os.X_OK):
        parser.error(f"{options.inkcpp} is not a program")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} is there already")

    with tempfile.TemporaryDirectory() as scratch:
        work = (options.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        bench = Bench(options.build.resolve(), work, options.lines, options.runs, not options.no_peers, options.inkcpp)
        parts = [setting(bench)]
        print(parts[0], flush=True)
        for name in options.only or table_names():
            parts.append(table(name, bench))
            print(parts[-1], flush=True)
    if options.write:
        method = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
        PAGE.write_text(method + MARKER + "\n" + "\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
