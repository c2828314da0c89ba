"""The window

Under Xvfb, in a 1280x720 window, with SDL's dummy sound driver. The first frame runs from starting the process to
the first lit pixel in the middle of the X server's screen. The empty window has SDL's usual renderer, which is
emulated OpenGL here; on such a machine a game picks SDL's software renderer, so the empty window is timed with that
one too. Idle is the CPU time of all threads over ten seconds at a line. Memory is the peak resident size, after twenty
lines of the showcase. The backgrounds are 200 different 1920x1080 pictures, one a scene.
"""

import contextlib
import mmap
import os
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path
from typing import Callable, Iterator

import stories
from harness import Bench, Command, Row, duration, require

SCENES = 200
SHOWCASE = Path(__file__).parents[3] / "examples" / "showcase"
SOFTWARE = {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}


class Screen:
    """An X server whose pixels can be read without disturbing it."""

    def __init__(self, display: str, memory: mmap.mmap) -> None:
        self.environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
        self._memory = memory

    def middle(self) -> int:
        """The colour there, as 0xRRGGBB. The pixels end the file."""
        at = len(self._memory) - 4 * (1280 * 360 - 640)
        return int.from_bytes(self._memory[at:at + 3], "little")

    def xdotool(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], env=self.environment, check=True, timeout=60, capture_output=True)

    @contextlib.contextmanager
    def running(self, command: Command, settings: dict[str, str]) -> Iterator[tuple[int, float]]:
        """Gives the process's id and the seconds to its first frame."""
        wait_until(lambda: self.middle() == 0)
        began = time.perf_counter()
        with subprocess.Popen(command, env=self.environment | settings, stdin=subprocess.DEVNULL) as process:
            try:
                wait_until(lambda: self.middle() != 0)
                yield process.pid, time.perf_counter() - began
            finally:
                process.kill()

    @contextlib.contextmanager
    def playing(self, game: Path) -> Iterator[int]:
        """Gives the process's id, once the story has been started from its title screen."""
        with tempfile.TemporaryDirectory() as saves:
            Path(saves, "settings.json").write_text('{"text_speed": 1}')
            with self.running([game, "--saves", saves], {}) as (pid, _):
                self.xdotool("search", "--onlyvisible", "--name", ".", "windowmove", "%1", "0", "0",
                             "windowsize", "%1", "1280", "720", "windowfocus", "%1", "mousemove", "2", "2")
                self.xdotool("key", "Return")
                yield pid


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        require(time.monotonic() < deadline, "the window never showed what it should")
        time.sleep(0.0005)


@contextlib.contextmanager
def x_server(folder: Path, size: str = "1280x720") -> Iterator[Screen]:
    command: Command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-fbdir", folder, "-noreset",
                        "-nocursor", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout is not None
            display = ":" + server.stdout.readline().strip()
            with open(folder / "Xvfb_screen0", "rb") as file:
                yield Screen(display, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        finally:
            server.terminate()


def megabytes(pid: int, field: str) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def cpu_seconds(pid: int) -> float:
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def idle_share(pid: int) -> float:
    time.sleep(4)
    before = cpu_seconds(pid)
    time.sleep(10)
    return (cpu_seconds(pid) - before) / 10


def color_of(scene: int) -> int:
    return int.from_bytes(bytes(24 + 40 * (scene // 6**place % 6) for place in range(3)), "big")


def is_near(pixel: int, color: int) -> bool:
    """Scaling rounds each channel."""
    return all(abs(a - b) < 8 for a, b in zip(pixel.to_bytes(3, "big"), color.to_bytes(3, "big")))


def plain_png(color: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    pixels = zlib.compress((b"\0" + color.to_bytes(3, "big") * 1920) * 1080, 1)
    header = struct.pack(">IIBBBBB", 1920, 1080, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def backgrounds_game(bench: Bench) -> Path:
    script = "".join(f'scene s{n} {{\nset_background "b{n}"\n"Scene {n}."\njump s{(n + 1) % SCENES}\n}}\n'
                     for n in range(SCENES))
    folder = bench.folder("backgrounds", lambda: stories.Story({"story.ssf": script}))
    (folder / "story" / "graphics").mkdir(exist_ok=True)
    for scene in range(SCENES):
        (folder / "story" / "graphics" / f"b{scene}.png").write_bytes(plain_png(color_of(scene)))
    return bench.game(folder, window=True)


def first_frame(bench: Bench, screen: Screen, command: Command, settings: dict[str, str]) -> float:
    times = []
    for _ in range(bench.runs):
        with screen.running(command, settings) as (_, seconds):
            times.append(seconds)
    return min(times)


def first_frames(bench: Bench, screen: Screen) -> Iterator[Row]:
    empty = [bench.build / "tests" / "bench" / "ssf_empty_window"]
    usual, software = first_frame(bench, screen, empty, {}), first_frame(bench, screen, empty, SOFTWARE)
    peer = f"empty window: {duration(usual)} ({duration(software)} in software)"
    for lines in (100, bench.lines):
        game = bench.game(bench.novel(lines), window=True)
        ours = first_frame(bench, screen, [game, "--saves", bench.work / "no-saves"], {})
        yield Row(f"First frame, {lines:,} lines", duration(ours), peer, "at most 2× that", ours <= 2 * usual)


def resting(bench: Bench, screen: Screen) -> Iterator[Row]:
    with screen.playing(bench.game(bench.novel(100), window=True)) as pid:
        share = idle_share(pid)
    yield Row("Idle at a line", f"{share:.3%} of a core", "", "under 0.5%", share < 0.005)

    showcase = bench.work / "showcase_window"
    bench.measure([bench.ssfc, "build", SHOWCASE, "-o", showcase], runs=1)
    with screen.playing(showcase) as pid:
        screen.xdotool("key", "--delay", "300", *["space", "1"] * 20)
        share = idle_share(pid)
        peak = megabytes(pid, "VmHWM")
    yield Row("Idle in the showcase, with music playing", f"{share:.2%} of a core")
    yield Row("Memory in the showcase", f"{peak:.0f} MB", "", "under 160 MB", peak < 160)


def many_backgrounds(bench: Bench, screen: Screen) -> Row:
    peaks = []
    with screen.playing(backgrounds_game(bench)) as pid:
        for scene in range(SCENES):
            wait_until(lambda: is_near(screen.middle(), color_of(scene)))
            peaks.append(megabytes(pid, "VmHWM"))
            screen.xdotool("key", "space")
    early, late = peaks[19], peaks[-1]
    # One picture is 8 MB, and how many are being decoded at the peak is a matter of timing.
    return Row(f"Memory after 20 and after {SCENES} backgrounds", f"{early:.0f} MB, {late:.0f} MB", "", "flat",
               late - early < 10)


def rows(bench: Bench) -> Iterator[Row]:
    with x_server(bench.work) as screen:
        yield from first_frames(bench, screen)
        yield from resting(bench, screen)
        yield many_backgrounds(bench, screen)
