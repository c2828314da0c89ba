"""Draws a plan of a town, and cuts it into a tileset and a map that Tiled can edit."""

from functools import partial
from pathlib import Path
from random import Random
from typing import Callable, NamedTuple
from xml.etree import ElementTree as xml

from PIL import Image

import things
from ink import GRASS, LEAF, MUSTARD, OAK, PINE, PINK, SLATE, STONE, WATER, WHITE, WOOD, Sketch
from shapes import arc, box, oval, polygon, rounded

TILE, COLUMNS = 80, 12


class Stamp(NamedTuple):
    """Its size is in tiles. The lowest `depth` rows are solid, and one can walk behind the others."""
    draw: Callable[[Sketch], None]
    across: int = 1
    down: int = 1
    depth: int = 1
    scale: float = 1


class Spot(NamedTuple):
    """An object of the map. A `route` is in tiles from its cell, and a `stamp` is its picture."""
    name: str
    x: int
    y: int
    group: str = ""
    properties: dict[str, str | bool] = {}
    route: list[tuple[int, int]] = []
    stamp: str = ""


# In a plan, a stamp's letter is at its bottom left. `#` is paving, `~` water, `=` a bridge and `,` flowers.
STAMPS = {
    "B": Stamp(partial(things.store, is_bakery=True), 5, 4, 3, 1.06),
    "S": Stamp(partial(things.store, is_bakery=False), 5, 4, 3, 1.06),
    "C": Stamp(partial(things.house, half=150, wall=WHITE, roof=MUSTARD), 5, 4, 3, 1.06),
    "H": Stamp(partial(things.house, half=100, wall=MUSTARD, roof=SLATE), 3, 4, 3),
    "W": Stamp(things.tower, 3, 6, 4),
    "F": Stamp(things.fountain, 3, 2, 2),
    "T": Stamp(things.tree, 2, 2, 2),
    "P": Stamp(partial(things.tree, paint=PINE), 2, 2, 2),
    "n": Stamp(things.bench, 2),
    "o": Stamp(things.bush),
    "s": Stamp(things.sign),
    "b": Stamp(things.bus_stop, 1, 2),
    "g": Stamp(things.goose, scale=0.76),
}


def patch(s: Sketch, plan: list[str], letters: str, paint: str, edge: str) -> None:
    """Covers the cells of those letters with one rounded shape, which runs off the edges of the map."""
    def has(x: int, y: int) -> bool:
        return plan[min(max(y, 0), len(plan) - 1)][min(max(x, 0), len(plan[0]) - 1)] in letters

    s.cut(paint, *(rounded(x * TILE + 6, y * TILE + 6, (x + across) * TILE - 6, (y + down) * TILE - 6, 22)
                   for y in range(-1, len(plan)) for x in range(-1, len(plan[0]))
                   for across, down in ((1, 1), (2, 1), (1, 2), (2, 2))
                   if all(has(x + i, y + j) for i in range(across) for j in range(down))), edge=edge)


def ground(plan: list[str]) -> Image.Image:
    s = Sketch(len(plan[0]) * TILE, len(plan) * TILE, zoom=1, pen=3)
    s.reach = 0
    s.wash(GRASS, GRASS)
    patch(s, plan, "~=", WATER, PINE)
    patch(s, plan, "#=Ff", STONE, "#b9a583")
    dice = Random(1)
    for y, row in enumerate(plan):
        for x, letter in enumerate(row):
            with s.moved(x * TILE, y * TILE):
                detail(s, letter, dice.random() < 0.25)
    return s.image()


def detail(s: Sketch, letter: str, is_marked: bool) -> None:
    if letter == "=":
        s.flat(WOOD, box(0, 4, TILE - 0.4, 76))
        s.flat(OAK, *(box(x, 4, x + 2, 76) for x in range(9, TILE, 20)),
               *(box(0, y, TILE - 0.4, y + 10) for y in (2, 68)))
    elif letter == ",":
        for x, y, paint in ((20, 24, WHITE), (56, 36, PINK), (30, 60, MUSTARD)):
            s.cut(paint, *(oval(x + i, y + j, 4) for i, j in ((-4, 0), (4, 0), (0, -4), (0, 4))), edge=LEAF)
    elif is_marked and letter == ".":
        s.line(polygon((30, 40), (36, 50), (40, 36), (44, 50), (51, 41)), paint=LEAF)
    elif is_marked and letter == "#":
        s.line(arc(32, 34, 12, 7, 180, 360), arc(48, 52, 12, 7, 180, 360), paint="#cfbb96")
    elif is_marked and letter == "~":
        s.line(arc(32, 38, 9, 6, 0, 180), arc(50, 38, 9, 6, 0, 180), paint=WHITE)


def stamped(stamp: Stamp) -> Image.Image:
    s = Sketch(stamp.across * TILE, stamp.down * TILE, zoom=1, pen=2.8)
    with s.moved(s.width / 2, s.height - 6, stamp.scale):
        stamp.draw(s)
    return s.image()


class Tileset:
    def __init__(self) -> None:
        self.ids: dict[tuple[bytes, bool], int] = {}

    def id_of(self, picture: Image.Image, x: int, y: int, is_solid: bool) -> int:
        """Equal cells are one tile, and an empty one is none."""
        cell = picture.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
        if not cell.getchannel("A").getbbox():
            return 0
        return self.ids.setdefault((cell.tobytes(), is_solid), len(self.ids) + 1)

    def write(self, parent: xml.Element, file: Path) -> None:
        rows = -(-len(self.ids) // COLUMNS)
        sheet = Image.new("RGBA", (COLUMNS * TILE, rows * TILE))
        tileset = add(parent, "tileset", firstgid=1, name=file.stem, tilewidth=TILE, tileheight=TILE,
                      tilecount=rows * COLUMNS, columns=COLUMNS)
        add(tileset, "image", source=file.name, width=sheet.width, height=sheet.height)
        for n, (pixels, is_solid) in enumerate(self.ids):
            sheet.paste(Image.frombytes("RGBA", (TILE, TILE), pixels), (n % COLUMNS * TILE, n // COLUMNS * TILE))
            if is_solid:
                describe(add(tileset, "tile", id=n), {"solid": True})
        save_png(sheet, file)


def save_png(picture: Image.Image, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, optimize=True)


def add(parent: xml.Element, tag: str, **attributes: object) -> xml.Element:
    return xml.SubElement(parent, tag, {name: str(value) for name, value in attributes.items() if value != ""})


def describe(element: xml.Element, properties: dict[str, str | bool]) -> None:
    if properties:
        listed = add(element, "properties")
        for name, value in properties.items():
            is_bool = isinstance(value, bool)
            add(listed, "property", name=name, type="bool" if is_bool else "",
                value=str(value).lower() if is_bool else value)


def lay(plan: list[str], tileset: Tileset) -> dict[str, list[list[int]]]:
    floor = ground(plan)
    layers = {name: [[0] * len(row) for row in plan] for name in ("ground", "things", "roofs")}
    for y, row in enumerate(plan):
        layers["ground"][y] = [tileset.id_of(floor, x, y, letter == "~") for x, letter in enumerate(row)]
    for letter, stamp in STAMPS.items():
        places = [(x, y) for y, row in enumerate(plan) for x in range(len(row)) if row[x] == letter]
        picture = stamped(stamp)
        for left, bottom in places:
            for up in range(stamp.down):
                is_solid = up < stamp.depth
                layers["things" if is_solid else "roofs"][bottom - up][left:left + stamp.across] = [
                    tileset.id_of(picture, x, stamp.down - 1 - up, is_solid) for x in range(stamp.across)]
    return layers


def write_map(plan: list[str], spots: list[Spot], file: Path) -> None:
    tileset, size = Tileset(), {"width": len(plan[0]), "height": len(plan)}
    layers = lay(plan, tileset)
    pictures = {spot.name: tileset.id_of(stamped(STAMPS[spot.stamp]), 0, 0, False) for spot in spots if spot.stamp}
    root = add(xml.Element(""), "map", version="1.10", orientation="orthogonal", renderorder="right-down", **size,
               tilewidth=TILE, tileheight=TILE, infinite=0, nextlayerid=len(layers) + 2, nextobjectid=len(spots) + 1)
    tileset.write(root, file.with_name("tiles.png"))
    for number, (name, rows) in enumerate(layers.items(), 1):
        layer = add(root, "layer", id=number, name=name, **size)
        describe(layer, {"above": True} if name == "roofs" else {})
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    objects = add(root, "objectgroup", id=len(layers) + 1, name="objects")
    for number, spot in enumerate(spots, 1):
        x, y = spot.x * TILE, spot.y * TILE
        if spot.route:
            line = add(objects, "object", id=number, name=spot.name, x=x + TILE // 2, y=y + TILE // 2)
            add(line, "polygon", points=" ".join(f"{i * TILE},{j * TILE}" for i, j in spot.route))
        else:
            # Tiled places an object that has a picture by its foot.
            describe(add(objects, "object", id=number, name=spot.name, type=spot.group, gid=pictures.get(spot.name, ""),
                         x=x, y=y + TILE * bool(spot.stamp), width=TILE, height=TILE), spot.properties)
    xml.indent(root, " ")
    file.write_bytes(xml.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n")
