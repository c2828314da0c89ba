"""Maps

Each map is 500 by 500 cells. A path's time is the median of 51 searches, and beside it is the same search by breadth in
plain Python. That no path leads somewhere is known without a search, from work done when the map is put up. The walk is
on SDL's software renderer under Xvfb at 1280x720, for ten seconds with an arrow key held. The window draws at most one
frame in 16 ms. That map has three layers, animated water, and 200 characters on patrol along the player's way. Beside
it is a map of one layer with nobody else on it.
"""

import json
import random
import struct
import subprocess
import time
import zlib
from collections import deque
from pathlib import Path
from typing import Callable, Iterator, Optional

from harness import Bench, Row, require
from rows.window import SOFTWARE, x_server

SIDE = 500
SECONDS = 10
GRASS, WALL, BUSH, WATER = 1, 2, 3, 4


def write_png(file: Path, width: int, height: int, shows: Callable[[int, int], bool]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes([x * 5 % 256, 120 + y % 99, x * y % 99, 255 * shows(x, y)])
                                     for x in range(width)) for y in range(height))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)) +
                     chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def write_story(folder: Path, tile: int, layers: list[list[int]], places: dict[str, int], patrols: int = 0) -> Path:
    write_png(folder / "maps/tiles.png", 4 * tile, tile, lambda x, y: x // tile != BUSH - 1 or (x + y) % tile > 5)
    write_png(folder / "graphics/sheet.png", 3 * tile, 6 * tile, lambda x, y: 2 < x % tile < tile - 2)
    chance = random.Random(1)
    objects = [{"name": name, "x": cell % SIDE * tile, "y": cell // SIDE * tile, "width": tile, "height": tile}
               for name, cell in places.items()]
    objects += [{"type": "people", "x": chance.randrange(230, 320) * tile, "y": chance.randrange(243, 258) * tile,
                 "polyline": [{"x": 0, "y": 0}, {"x": 5 * tile, "y": 0}],
                 "properties": [{"name": "sheet", "type": "string", "value": "sheet"}]} for _ in range(patrols)]
    tiles = [{"id": WALL - 1, "properties": [{"name": "solid", "type": "bool", "value": True}]},
             {"id": WATER - 1, "animation": [{"tileid": one, "duration": 200} for one in (WATER - 1, GRASS - 1)]}]
    drawn = [{"type": "tilelayer", "name": "tiles", "width": SIDE, "height": SIDE, "data": data} for data in layers]
    things = {"type": "objectgroup", "name": "things", "objects": objects}
    (folder / "maps/land.tmj").write_text(json.dumps({
        "orientation": "orthogonal", "width": SIDE, "height": SIDE, "tilewidth": tile, "tileheight": tile,
        "tilesets": [{"firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 4 * tile, "imageheight": tile,
                      "tilewidth": tile, "tileheight": tile, "tilecount": 4, "columns": 4, "tiles": tiles}],
        "layers": drawn[:2] + [things] + drawn[2:]}))
    (folder / "manifest.smf").write_text("resolution = 1280x720;")
    talk = '"Talk" object="people" { }' if patrols else ""
    (folder / "story.ssf").write_text(f"""scene s {{ tile_map "land" at="start" sheet="sheet"
        choice {{ "Arrive" object="goal" {{ }}; "Rest" {{ }}; {talk} }} }}""")
    return folder


def maze() -> list[int]:
    """Its passages branch at random, so that no turn can be foreseen."""
    cells = [WALL] * SIDE * SIDE
    chance = random.Random(1)
    cells[0] = GRASS
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [(a, b) for a, b in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
                if 0 <= a < SIDE and 0 <= b < SIDE and cells[b * SIDE + a] == WALL]
        if not ways:
            trail.pop()
            continue
        a, b = chance.choice(ways)
        cells[b * SIDE + a] = cells[(y + b) // 2 * SIDE + (x + a) // 2] = GRASS
        trail.append((a, b))
    return cells


def distances(cells: list[int]) -> dict[int, int]:
    """From the first cell, with the farthest last."""
    found = {0: 0}
    queue = deque([0])
    while queue:
        cell = queue.popleft()
        for near in (cell - SIDE, cell + SIDE, cell - (cell % SIDE > 0), cell + (cell % SIDE < SIDE - 1)):
            if 0 <= near < len(cells) and cells[near] != WALL and near not in found:
                found[near] = found[cell] + 1
                queue.append(near)
    return found


def measure(bench: Bench, story: Path, *mode: str, environment: Optional[dict[str, str]] = None) -> list[float]:
    done = subprocess.run([str(bench.build / "tests/bench/ssf_map_cost"), str(story), *mode], env=environment,
                          capture_output=True, text=True)
    require(done.returncode == 0, done.stderr)
    return [float(word) for word in done.stdout.split()]


def path_rows(bench: Bench) -> Iterator[Row]:
    chance = random.Random(1)
    field = [GRASS] * SIDE * SIDE
    rocks = [GRASS] * 3 * SIDE + [WALL if chance.random() < 0.25 else GRASS for _ in range((SIDE - 3) * SIDE)]
    divided = field[:-2 * SIDE] + [WALL] * SIDE + [GRASS] * SIDE
    for what, cells in [("The farthest cell of an open field", field), ("The same, among scattered rocks", rocks),
                        ("The farthest cell of a maze", maze()), ("A cell that no path leads to", divided)]:
        began = time.perf_counter()
        found = distances(cells)
        peer = (time.perf_counter() - began) * 1000
        goal = len(cells) - 1 if cells is divided else next(reversed(found))
        ms, length = measure(bench, write_story(bench.work / "paths", 16, [cells], {"start": 0, "goal": goal}), "paths")
        require(length == found.get(goal, -1) + 1, f"{what}: the path has {length:.0f} cells")
        yield Row(what, f"{ms:.2f} ms", f"Python: {peer:.0f} ms", "under 5 ms", ms < 5)


def rows(bench: Bench) -> Iterator[Row]:
    yield from path_rows(bench)
    chance = random.Random(1)
    layers = [chance.choices(tiles, shares, k=SIDE * SIDE)
              for tiles, shares in [((GRASS, WATER), (9, 1)), ((0, BUSH), (2, 1)), ((0, BUSH), (6, 1))]]
    places = {"start": 250 * SIDE + 240, "goal": 0}
    with x_server(bench.work, "1920x1080") as screen:
        def walk(story: Path) -> tuple[float, float]:
            width, rate, cost, cells = measure(bench, story, "walk", str(SECONDS),
                                               environment=screen.environment | SOFTWARE)
            require(width == 1280 and cells > SECONDS, f"the player walked {cells:.0f} cells, {width:.0f} wide")
            return rate, cost

        for tile in (16, 32):
            bare = walk(write_story(bench.work / "walk", tile, [[GRASS] * SIDE * SIDE], places))
            rate, cost = walk(write_story(bench.work / "walk", tile, layers, places, 200))
            yield Row(f"Scrolling with 200 characters, tiles of {tile} pixels", f"{rate:.0f} frames/s",
                      f"bare: {bare[0]:.0f}", "60", rate >= 60)
            yield Row("The processor's time for one of those frames", f"{cost:.1f} ms", f"bare: {bare[1]:.1f} ms")
