"""Runs the examples on pages of the manual, and follows their links. Run it from the repository's root.

    check_page.py build/bin/ssfc docs/tutorial.md

A page's fences run in order in one scratch folder.

    ssf          A whole story, saved as story/story.ssf. It must compile with no warning but for missing assets.
                 After `ssfc new story`, it must make do with the assets that are there.
    diagnostics  Straight after a story: what `ssfc check story` prints instead.
    play         A transcript of the latest story.
    console      `$ command` lines, each followed by its output. Output lines that start with `>` are its input.
                 A command may fail only if the page shows what it prints.
    text         A diagram, which is not checked.

Any other fence needs one of these comments on the line before it. They work on the fences above too.

    <!-- from: PATH -->  The fence is an excerpt of that file, give or take indentation.
    <!-- file: PATH -->  The fence is saved there in the scratch folder, for the commands that follow.
    <!-- edit: PATH -->  Each `KEY = …` line of the fence replaces the line with that key there.

`<!-- needs: players -->` marks a fence that takes the ready-made players. tests/targets runs it, where they are built.

In an excerpt or in output, a line of just `...` stands for any number of lines.
"""

import difflib
import os
import re
import shlex
import subprocess
import sys
import tempfile
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

FENCE = re.compile(r"^(?: *<!-- (from|file|edit|needs): (.+?) -->\n+)?( *```+)(\w*)[^\n]*\n(.*?)^\3$", re.M | re.S)
MISSING_ASSET = re.compile(r"^\S.*\[missing-asset\]\n(?:\s.*\n)*", re.M)


class Mistake(Exception):
    pass


@dataclass
class Fence:
    line: int
    language: str
    text: str
    directive: Optional[str]
    path: str


def fences_of(page: str) -> list[Fence]:
    return [Fence(page.count("\n", 0, found.start(3)) + 1, found[4], textwrap.dedent(found[5]), found[1], found[2])
            for found in FENCE.finditer(page)]


def pattern_of(lines: list[str]) -> str:
    return "".join(r"(?:.*\n)*?" if line.strip() in ("...", "…") else re.escape(line) + "\n" for line in lines)


def expect_output(shown: str, printed: str) -> None:
    want, got = ([line.rstrip() for line in text.rstrip().splitlines()] for text in (shown, printed))
    if not re.fullmatch(pattern_of(want), "".join(line + "\n" for line in got)):
        raise Mistake("\n".join(["the output differs", *difflib.unified_diff(want, got, "page", "run", lineterm="")]))


def expect_excerpt(fence: Fence) -> None:
    if not Path(fence.path).is_file():
        raise Mistake(f"there is no file {fence.path}")
    source = "".join(line.strip() + "\n" for line in Path(fence.path).read_text(encoding="utf-8").splitlines())
    if not re.search("^" + pattern_of([line.strip() for line in fence.text.splitlines()]), source, re.M):
        raise Mistake(f"this is not in {fence.path}")


class Reader:
    """Follows a page in a folder of their own, with no display and no earlier saves."""

    def __init__(self, ssfc: Path, scratch: Path) -> None:
        self.home = self.folder = scratch / "work"
        self.home.mkdir()
        self.leniency = " --allow-missing-assets"
        self.environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
        self.environment.update(PATH=f"{ssfc.parent}{os.pathsep}{os.environ['PATH']}", LC_ALL="C.UTF-8",
                                XDG_DATA_HOME=str(scratch / "data"))

    def run(self, command: str, folder: Path, typed: str = "") -> tuple[int, str]:
        done = subprocess.run(["sh", "-c", command], cwd=folder, env=self.environment, input=typed, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
        return done.returncode, done.stdout

    def save(self, path: str, text: str) -> Path:
        file = self.home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def edit(self, fence: Fence) -> None:
        text = (self.home / fence.path).read_text(encoding="utf-8")
        for line in fence.text.splitlines():
            old = re.search(f"^{re.escape(line.split('=')[0])}=.*", text, re.M)
            if not old:
                raise Mistake(f"{fence.path} has no line to replace with `{line}`")
            text = text.replace(old[0], line)
        self.save(fence.path, text)

    def check_story(self, diagnostics: str) -> None:
        if "[missing-asset]" in diagnostics:
            return expect_output(diagnostics, self.run("ssfc check story", self.home)[1])
        status, printed = self.run("ssfc check story" + self.leniency, self.home)
        expect_output(diagnostics, MISSING_ASSET.sub("", printed) if self.leniency else printed)
        if status != 0 and not diagnostics:
            raise Mistake(f"ssfc check exits with {status}")

    def play(self, fence: Fence) -> None:
        transcript = shlex.quote(str(self.save("../example.play", fence.text).resolve()))
        status, printed = self.run(f"ssfc test story {transcript}{self.leniency}", self.home)
        if status != 0:
            raise Mistake("the transcript fails\n" + MISSING_ASSET.sub("", printed))

    def console(self, fence: Fence) -> None:
        before, *steps = re.split(r"^\$ ((?:.*\\\n)*.*)\n", fence.text, flags=re.M)
        if before or not steps:
            raise Mistake("a console fence starts with `$ command`")
        for command, shown in zip(steps[::2], steps[1::2]):
            if re.fullmatch(r"cd \S+", command):
                self.folder = self.folder / command[3:]
                continue
            if command == "ssfc new story":
                self.leniency = ""
            typed = "".join(line[2:] + "\n" for line in shown.splitlines() if re.match(r">( |$)", line))
            status, printed = self.run(command, self.folder, typed)
            expect_output(shown, printed)
            if status != 0 and shown.strip() in ("", "...", "…"):
                raise Mistake(f"`{command}` exits with {status}\n{printed}")

    def follow(self, fence: Fence, following: Optional[Fence]) -> None:
        if fence.directive == "from":
            return expect_excerpt(fence)
        if fence.directive == "edit":
            return self.edit(fence)
        if fence.directive == "file" or fence.language == "ssf":
            self.save(fence.path or "story/story.ssf", fence.text)
        if fence.language == "ssf":
            if not following or following.language != "diagnostics":
                self.check_story("")
        elif fence.language == "diagnostics":
            self.check_story(fence.text)
        elif fence.language == "play":
            self.play(fence)
        elif fence.language == "console":
            self.console(fence)
        elif fence.language != "text" and fence.directive != "file":
            raise Mistake("nothing checks this fence; put <!-- from: PATH --> before it")


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path, text: str) -> list[str]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), text))
    mistakes = []
    for number, line in enumerate(prose.splitlines(), 1):
        for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", line):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors_of(target)):
                mistakes.append(f"{page}:{number}: error: the link to {file}{anchor and '#'}{anchor} leads nowhere")
    return mistakes


def mistakes_in(page: Path, ssfc: Path, players: bool = False) -> list[str]:
    text = page.read_text(encoding="utf-8")
    mistakes, fences = broken_links(page, text), fences_of(text)
    with tempfile.TemporaryDirectory() as scratch:
        reader = Reader(ssfc.resolve(), Path(scratch))
        for at, fence in enumerate(fences, 1):
            if (fence.directive, fence.path) == ("needs", "players") and not players:
                continue
            try:
                reader.follow(fence, fences[at] if at < len(fences) else None)
            except Mistake as mistake:
                mistakes.append(f"{page}:{fence.line}: error: {mistake}")
    return mistakes


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit("\n".join(line for page in sys.argv[2:] for line in mistakes_in(Path(page), Path(sys.argv[1]))) or None)
