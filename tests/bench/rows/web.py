"""The web

In headless Chromium at 1280x720, whose WebGL is emulated on the same two cores. A title is timed in a new profile, from
asking for the page to the first frame with its picture, at 20 Mbit/s and 20 ms a request. Beside it is the time that
its bytes alone would take. The large game has 500 different backgrounds of 1 MB, one a scene. Memory is that of
WebAssembly and of JavaScript, buffers included. An edit runs from a key in the playground's editor to the frame with
the changed line, and is the median of 21.
"""

import contextlib
import functools
import http.server
import json
import random
import re
import subprocess
import threading
from pathlib import Path
from typing import Any, Iterator

import stories
from harness import Bench, Row, duration

from rows.window import SHOWCASE, color_of, plain_png

SCENES = 500
DRIVER = Path(__file__).parents[3] / "web" / "bench.mjs"


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextlib.contextmanager
def serving(folder: Path) -> Iterator[str]:
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def in_browser(measure: str, folder: Path) -> Any:
    with serving(folder) as url:
        return json.loads(subprocess.check_output(["node", str(DRIVER), measure, url], timeout=900))


def packed(bench: Bench, story: Path, name: str) -> Path:
    bench.measure([bench.ssfc, "pack", story, "-o", bench.work / name, "--target", "web"], runs=1)
    return bench.work / name


def large_story(bench: Bench) -> Path:
    script = "".join(f'scene s{n} {{\nset_background "b{n}"\n"Scene {n}."\njump s{(n + 1) % SCENES}\n}}\n'
                     for n in range(SCENES))
    files = {"story.ssf": script, "theme.json": '{"defaults": {"text_speed": 1}}'}
    story = bench.folder("large_game", lambda: stories.Story(files)) / "story"
    (story / "graphics").mkdir(exist_ok=True)
    for scene in range(SCENES):
        noise = random.Random(scene).randbytes(1_000_000)
        (story / "graphics" / f"b{scene}.png").write_bytes(plain_png(color_of(scene)) + noise)
    return story


def first_sizes(site: Path) -> list[int]:
    """Of the engine, with its script and its page, and of the other parts that a title needs."""
    page = (site / "index.html").read_text(encoding="utf-8")
    config = json.loads(re.findall('id="config">(.*?)<', page)[0])
    engine, *others = (int(part["size"]) for part in config["first"])
    return [engine + len(page) + (site / config["script"]).stat().st_size, *others]


def title(bench: Bench, what: str, site: Path, goal: int) -> Row:
    seconds = min(in_browser("title", site) for _ in range(min(bench.runs, 3)))
    wire = f"its bytes: {duration(sum(first_sizes(site)) * 8 / 20e6)}"
    return Row(what, duration(seconds), wire, f"within {goal} s", seconds <= goal)


def rows(bench: Bench) -> Iterator[Row]:
    showcase, large = packed(bench, SHOWCASE, "web_showcase"), packed(bench, large_story(bench), "web_large")
    engine = first_sizes(showcase)[0] / 1e6
    yield Row("The engine, as it is sent", f"{engine:.2f} MB", "", "under 2.5 MB", engine < 2.5)
    yield title(bench, "The showcase's title", showcase, 2)
    yield title(bench, "The title of a game with 500 MB of assets", large, 3)
    early, late = in_browser("memory", large)
    yield Row("Memory after 50 and after 200 backgrounds", f"{early:.0f} MB, {late:.0f} MB", "", "flat",
              late - early < 10)
    edit = in_browser("edit", bench.build / "playground")
    yield Row("An edit in the playground", duration(edit), "", "within 100 ms", edit <= 0.1)
