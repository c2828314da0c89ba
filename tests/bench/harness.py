"""What a file in rows/ works with: stories on disk, built games, peers and timed runs."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

import stories

INKJS = "inkjs@2.4.0"
LINES = 100_000
Command = Sequence[Union[str, Path]]


@dataclass(frozen=True)
class Run:
    """The fastest of some runs of a whole process."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    output_file: Path  # Its stdout and stderr.

    def output(self) -> str:
        return self.output_file.read_text(encoding="utf-8")

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Row:
    """One line of a table. `met` is None when there is no goal, or no peer to judge it by."""

    what: str
    ssf: str
    peer: str = ""
    goal: str = ""
    met: Optional[bool] = None


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def race(what: str, ours: Run, peer_name: str, peer: Optional[Run], times: Optional[float] = None) -> Row:
    """A row whose goal, if it has one, is to be `times` as fast as the peer."""
    goal = f"{times:g}×" if times else ""
    if peer is None:
        return Row(what, str(ours), f"{peer_name}: not run", goal)
    ratio = peer.seconds / ours.seconds
    return Row(what, f"{ours} (**{ratio:.1f}×**)", f"{peer_name}: {peer}", goal, ratio >= times if times else None)


def require(holds: bool, complaint: str) -> None:
    """A figure counts only if the run did its job."""
    if not holds:
        raise RuntimeError(complaint)


def require_same_lines(ours: Run, peer: Optional[Run], pattern: str) -> None:
    lines = re.findall(pattern, ours.output())
    require(bool(lines), f"no line of the story is in {ours.output_file}")
    if peer is not None:
        require(lines == re.findall(pattern, peer.output()), f"{ours.output_file} and {peer.output_file} differ")


class Bench:
    def __init__(self, build: Path, work: Path, lines: int, runs: int, peers: bool, inkcpp: Optional[Path]) -> None:
        self.build = build
        self.work = work
        self.lines = lines
        self.runs = runs
        self.peers = peers
        self.inkcpp = inkcpp
        self.ssfc = build / "bin" / "ssfc"
        self._count = 0
        self._ink_compiles: dict[Path, Run] = {}

    def measure(
        self, command: Command, stdin: Optional[Path] = None, status: int = 0, runs: Optional[int] = None,
        before: Callable[[], object] = lambda: None,
    ) -> Run:
        """Runs the command with its output going to a file. `before` runs, untimed, before each run."""
        self._count += 1
        output = self.work / f"output{self._count}.txt"
        report = self.work / "report.txt"
        found = []
        for _ in range(min(runs or self.runs, self.runs)):
            before()
            with open(stdin or "/dev/null", "rb") as source, open(output, "wb") as sink:
                timed: Command = [self.build / "tests" / "bench" / "ssf_measure", report, *command]
                ended = subprocess.run(timed, stdin=source, stdout=sink, stderr=sink, timeout=1800).returncode
            if ended != status:
                said = output.read_text(errors="replace")[-2000:]
                raise RuntimeError(f"{' '.join(map(str, command))} ended with status {ended}:\n{said}")
            seconds, cpu_seconds, kilobytes = map(float, report.read_text().split())
            found.append(Run(seconds, cpu_seconds, kilobytes / 1024, output))
        return min(found, key=lambda run: run.seconds)

    def folder(self, name: str, make: Callable[[], stories.Story]) -> Path:
        """A folder with `story/`, `ink/` and `inputs.txt`, written once. To edit a story, give it a name of its own."""
        folder = self.work / name
        if not folder.exists():
            make().write(folder)
        return folder

    def novel(self, lines: Optional[int] = None) -> Path:
        count = lines or self.lines
        return self.folder(f"novel{count}", lambda: stories.novel(count))

    def emit(self, folder: Path, status: int = 0, runs: Optional[int] = None) -> Run:
        """Times `ssfc -o`, which would skip the write if the file were there."""
        source = folder / "game.cpp"
        command: Command = [self.ssfc, folder / "story", "-o", source]
        return self.measure(command, status=status, runs=runs, before=lambda: source.unlink(missing_ok=True))

    def build_game(self, folder: Path, window: bool = False, runs: int = 3) -> Run:
        flags = [] if window else ["--headless"]
        game = folder / ("window" if window else "game")
        return self.measure([self.ssfc, "build", folder / "story", "-o", game, *flags], runs=runs)

    def game(self, folder: Path, window: bool = False) -> Path:
        """The folder's story as an executable, built once."""
        game = folder / ("window" if window else "game")
        if not game.exists():
            self.build_game(folder, window, runs=1)
        return game

    def play(self, folder: Path) -> Run:
        return self.measure([self.game(folder), "--headless"], stdin=folder / "inputs.txt")

    def inkjs(self) -> Path:
        home = self.build / "inkjs"
        if not (home / "node_modules" / "inkjs").exists():
            require(shutil.which("npm") is not None, "inkjs needs npm; install it, or pass --no-peers")
            subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", home, INKJS], check=True)
        return home / "node_modules" / "inkjs"

    def inkjs_compile(self, folder: Path) -> Optional[Run]:
        """Writes `ink/main.json`."""
        if self.peers and folder not in self._ink_compiles:
            compiler = self.inkjs() / "bin" / "inkjs-compiler.js"
            command: Command = ["node", compiler, "-o", folder / "ink" / "main.json", folder / "ink" / "main.ink"]
            self._ink_compiles[folder] = self.measure(command, runs=3)
        return self._ink_compiles.get(folder)

    def inkjs_play(self, folder: Path) -> Optional[Run]:
        if self.inkjs_compile(folder) is None:
            return None
        player = Path(__file__).with_name("play_ink.js")
        command: Command = ["node", player, self.inkjs(), folder / "ink" / "main.json"]
        return self.measure(command, stdin=folder / "inputs.txt", runs=3)

    def inkcpp_play(self, folder: Path, file: str = "main.json", runs: Optional[int] = None) -> Optional[Run]:
        """Playing `main.json` converts it first, and leaves the result in `main.bin`."""
        if self.inkcpp is None or self.inkjs_compile(folder) is None:
            return None
        return self.measure([self.inkcpp, "-p", folder / "ink" / file], stdin=folder / "inputs.txt", runs=runs)
