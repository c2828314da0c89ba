"""Measures SSF beside its peers, and prints the figures as Markdown. scripts/bench builds what it needs and runs it.

Each file in rows/ is one table. Its docstring is the heading and the method, whose first sentence stands above the
table in docs/performance.md. `rows(bench)` yields its lines.
"""

import argparse
import datetime
import importlib
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import page
from harness import INKJS, LINES, Bench, Row

HERE = Path(__file__).resolve().parent
FIRST_TABLES = ["compiling", "playing", "game", "scaling", "shapes"]


def table_names() -> list[str]:
    others = sorted(file.stem for file in (HERE / "rows").glob("[!_]*.py") if file.stem not in FIRST_TABLES)
    return FIRST_TABLES + others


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
        f"{os.cpu_count()} cores, {platform.system()}; {'; '.join(tools)}."
    )


def measure(bench: Bench, names: list[str], write: bool) -> None:
    """Each table is written as soon as it is measured, so that one that fails loses no other."""
    where = setting(bench)
    print(where + "\n", flush=True)
    missed = []
    for name in names:
        module = importlib.import_module(f"rows.{name}")
        rows: list[Row] = list(module.rows(bench))
        table = page.table_of(name, module.__doc__ or name, where, rows)
        print(f"## {table.heading}\n\n{table.subject}\n\n{page.grid(rows, goals=True)}", flush=True)
        missed += [f"- {table.heading}: {row.what}: {row.ssf}; the goal is {row.goal}"
                   for row in rows if row.met is False]
        for quote in page.write(HERE.parents[1], table, table_names()) if write else []:
            print(f"warning: `{name}` has no figure for the README's \"{quote.job}\"", file=sys.stderr)
    if missed:
        print("## Missed goals\n", *missed, sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures SSF beside inkjs and inkcpp.")
    parser.add_argument("--build", type=Path, required=True, help="a Release build of SSF with its tests")
    parser.add_argument("--lines", type=int, default=LINES, help="the size of the main story")
    parser.add_argument("--runs", type=int, default=7, help="how many runs to take the fastest of")
    parser.add_argument("--only", nargs="+", choices=table_names(), help="the tables to measure")
    parser.add_argument("--inkcpp", type=Path, help="an inkcpp_cl that was built elsewhere")
    parser.add_argument("--no-peers", action="store_true", help="leave out inkjs and inkcpp")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the stories and outputs")
    parser.add_argument("--write", action="store_true", help="put those tables into docs/performance.md and the README")
    options = parser.parse_args()
    if options.write and options.no_peers:
        parser.error("--write needs the peers")
    if options.inkcpp and not os.access(options.inkcpp, os.X_OK):
        parser.error(f"{options.inkcpp} is not a program")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} is there already")

    with tempfile.TemporaryDirectory() as scratch:
        work = (options.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        bench = Bench(options.build.resolve(), work, options.lines, options.runs, not options.no_peers, options.inkcpp)
        measure(bench, options.only or table_names(), options.write)


if __name__ == "__main__":
    main()
