"""The tables as Markdown: printing them, keeping them in docs/performance.md, and quoting them in the README."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Optional

from harness import LINES, Row

PAGE_MARKER = "<!-- scripts/bench --write keeps everything below this line. -->\n"
README_FIGURES = re.compile(r"(<!-- scripts/bench --write keeps this table\. -->\n)(?:\|.*\n)*")
SETTING = re.compile(r"^Measured on .*", re.M)
RATIO = r"\*\*([\d.]+)×\*\*"
TIME = r"\| ([\d.]+ m?s)\b"


@dataclass(frozen=True)
class Table:
    name: str
    heading: str
    subject: str
    setting: str  # The date, size and machine.
    grid: str


@dataclass(frozen=True)
class Quote:
    """A line of the README. `words` is filled in with the groups of `pattern`, which finds one row of the table."""

    job: str
    table: str
    pattern: str
    words: str


# A ratio is quoted only where the peer does the same job, so inkcpp is given a story that it has converted already.
QUOTES = [
    Quote("Compile to C++", "compiling", rf"`ssfc -o game.cpp` .*{RATIO}", "{} times as fast as inkjs's compiler"),
    Quote("Story to executable", "compiling", rf"`ssfc build` .*{RATIO}", "{} times as fast as inkjs's compiler"),
    Quote("Play it all, printing each line", "playing", rf"{RATIO}.* inkcpp, converted:",
          "{} times as fast as inkcpp, given an already converted story"),
    Quote("The same", "playing", rf"The main story .*{RATIO}.* inkjs:", "{} times as fast as inkjs"),
    Quote("Load a save after a patch", "saving", rf"A load after an edit {TIME}", "{}"),
    Quote("Show an edited line", "reloading", rf"The main story, a line edited {TIME}", "{}"),
    Quote("The same, with staging, screens and translations", "game", rf"A line edited {TIME}", "{}"),
    Quote("Search every route", "exploring", rf"The main story \(([\d,]+) states\) {TIME}", "{1}, for {0} states"),
]


def grid(rows: list[Row], goals: bool) -> str:
    """Columns that no row uses are left out."""
    verdicts = {True: ": met", False: ": **missed**", None: ""}
    cells = [["Measure", "SSF", "Beside", "Goal"], ["---"] * 4]
    cells += [[row.what, row.ssf, row.peer, row.goal + verdicts[row.met] if goals else ""] for row in rows]
    used = [column for column in range(4) if any(line[column] for line in cells[2:])]
    return "".join("| " + " | ".join(line[column] for column in used) + " |\n" for line in cells)


def table_of(name: str, docstring: str, setting: str, rows: list[Row]) -> Table:
    heading, _, method = docstring.partition("\n")
    first_sentence = re.split(r"(?<=\.) ", " ".join(method.split()))[0]
    return Table(name, heading.rstrip("."), first_sentence, setting, grid(rows, goals=False))


def tables_in(page: str) -> dict[str, Table]:
    common, *sections = page.partition(PAGE_MARKER)[2].split("\n## ")
    tables = {}
    for section in sections:
        parts = re.match(r"(.*)\n\n(.*?) ?\[Method\]\(.*/(\w+)\.py\)\.\n", section)
        setting = SETTING.search(section) or SETTING.search(common)
        if parts is None or setting is None:
            raise ValueError(f"the table `{section.splitlines()[0]}` is not as the benchmark wrote it")
        rows = "".join(re.findall(r"^\|.*\n", section, re.M))
        tables[parts[3]] = Table(parts[3], parts[1], parts[2], setting[0], rows)
    return tables


def page_with(page: str, tables: list[Table]) -> str:
    """The setting of most tables stands once, above them all."""
    common = Counter(table.setting for table in tables).most_common(1)[0][0]
    parts = [page.partition(PAGE_MARKER)[0] + PAGE_MARKER, common + "\n"]
    for table in tables:
        parts += [f"## {table.heading}\n", f"{table.subject} [Method](../tests/bench/rows/{table.name}.py).\n".lstrip()]
        parts += [table.grid] if table.setting == common else [table.setting + "\n", table.grid]
    return "\n".join(parts)


def quoted(quote: Quote, table: Table) -> Optional[str]:
    found = re.search(quote.pattern, table.grid)
    if found is None:
        return None
    size = re.search(r" at [\d,]+ lines", table.setting)
    other_size = f",{size[0]}" if size and size[0] != f" at {LINES:,} lines" else ""
    return f"| {quote.job} | {quote.words.format(*found.groups())}{other_size} |\n"


def readme_with(readme: str, tables: dict[str, Table]) -> tuple[str, list[Quote]]:
    """Also gives the quotes that are left out, since their table has no such figure."""
    lines = {quote: quoted(quote, tables[quote.table]) for quote in QUOTES if quote.table in tables}
    figures = "| Job | SSF |\n|---|---|\n" + "".join(filter(None, lines.values()))
    text, places = README_FIGURES.subn(lambda found: found[1] + figures, readme)
    if places != 1:
        raise ValueError("the README has lost the comment above its figures")
    return text, [quote for quote, line in lines.items() if line is None]


def write(root: Path, table: Table, order: Iterable[str]) -> list[Quote]:
    """Replaces that table alone, and drops any that `order` no longer names. Gives the quotes that it lacks."""
    page, readme = root / "docs" / "performance.md", root / "README.md"
    old = page.read_text(encoding="utf-8")
    tables = tables_in(old) | {table.name: table}
    page.write_text(page_with(old, [tables[name] for name in order if name in tables]), encoding="utf-8")
    text, lacking = readme_with(readme.read_text(encoding="utf-8"), tables)
    readme.write_text(text, encoding="utf-8")
    return [quote for quote in lacking if quote.table == table.name]
