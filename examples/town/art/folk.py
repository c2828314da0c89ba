"""The three who speak, a layer at a time, and the sheets of those who walk."""

from functools import partial
from typing import Callable

import things
from ink import INK, MUSTARD, OAK, PAPER, PINK, PLUM, SLATE, TEAL, TOMATO, WHITE, WOOD, Sketch
from shapes import arc, oval, pair, path, place, polygon, rounded, symmetric

BROWN, PALE, FAIR, DARK, GINGER = "#c48a62", "#f3d0b5", "#fbd9b9", "#4d3a4a", "#dd7c3e"


def head(s: Sketch, skin: str, across: float, down: float) -> None:
    s.cut(skin, *pair(oval(across, 12, 15, 19)))
    s.cut(skin, oval(0, 0, across, down), plump=8)
    s.flat(TOMATO, *pair(oval(53, 32, 16, 11)), opacity=0.3)
    s.line("M -2,10 C 14,22 10,32 -4,30")


def bea(s: Sketch) -> None:
    s.cut(DARK, oval(0, -20, 104), *(place(oval(0, -104, 33), 0, -22, turn=turn) for turn in range(-125, 126, 25)),
          plump=10)
    s.cut(MUSTARD, symmetric(path("M 0,100 Q 110,96 142,170 Q 176,270 172,420 L 0,420")), plump=16)
    s.cut(BROWN, path("M -30,60 L -36,106 Q 0,150 36,106 L 30,60"), plump=-8)
    s.cut(WHITE, symmetric(path("M 0,178 L 56,178 L 62,106 L 80,110 L 78,190 Q 84,270 112,300 L 118,420 L 0,420")),
          plump=8)
    s.line(*pair(path("M 108,216 Q 112,260 112,300")))
    s.cut(TOMATO, *pair(oval(67, 188, 6)))
    with s.moved(0, 256, 0.75):
        things.loaf(s)
    head(s, BROWN, 88, 90)
    s.cut(TOMATO, path("M -92,-14 C -104,-132 104,-132 92,-14 C 60,-74 -60,-74 -92,-14"),
          path("M 40,-92 Q 20,-150 62,-146 Q 74,-120 56,-96 Q 96,-136 112,-102 Q 90,-78 40,-84"), plump=6)
    s.flat(WHITE, *(oval(x, y, 5) for x, y in ((-70, -58), (-42, -78), (-8, -82), (26, -78), (62, -64), (54, -126))))
    s.line(*pair(oval(92, 44, 12)), paint=MUSTARD, weight=1.6)


def flour(s: Sketch) -> None:
    s.flat(WHITE, place(oval(0, 0, 19, 8), -54, 40, turn=-20), oval(-32, 34, 3), oval(-66, 24, 2.5),
           place(oval(0, 0, 14, 5), 18, -42, turn=8), opacity=0.8)


def osgood(s: Sketch) -> None:
    s.cut(TEAL, symmetric(path("M 0,104 Q 96,100 124,160 Q 150,270 148,420 L 0,420")), plump=16)
    s.cut(PAPER, polygon((-46, 104), (46, 104), (0, 246)))
    s.cut(PALE, path("M -24,70 L -26,112 L 0,132 L 26,112 L 24,70"), plump=-8)
    s.cut(PLUM, *pair(polygon((0, 138), (30, 124), (30, 154))))
    s.line("M 0,246 L 0,420", *pair(path("M 98,210 Q 106,300 102,420")), "M 38,236 L 80,236 L 78,276 L 40,276 L 38,236")
    s.line("M 14,290 Q 40,330 58,262", paint=MUSTARD, weight=1.3)
    s.cut(WOOD, *(oval(-12, y, 5) for y in (270, 312, 354)))
    s.cut(WHITE, *(side for x, y, size in ((78, -44, 24), (92, -18, 20), (64, -66, 18))
                   for side in pair(oval(x, y, size))))
    head(s, PALE, 78, 100)
    s.line("M -30,-62 Q 0,-70 30,-62", "M -20,-76 Q 0,-82 20,-76", weight=0.6, opacity=0.4)


def whiskers(s: Sketch) -> None:
    s.cut(WHITE, *pair(path("M 0,34 Q 30,24 56,56 Q 20,62 0,46")))
    s.line(*pair(oval(34, 0, 25)), "M -9,-2 Q 0,-9 9,-2", paint=OAK, weight=1.1)


def cap(s: Sketch) -> None:
    s.cut(OAK, path("M -88,-52 C -124,-136 110,-146 90,-52"), plump=9)
    s.cut(OAK, path("M -88,-52 Q 0,-92 90,-52 Q 0,-52 -88,-52"))


def sweet_pea(s: Sketch) -> None:
    s.line("M -66,206 L -72,176", paint="#b9d08e", weight=1.5)
    s.cut(PINK, oval(-82, 168, 12), oval(-64, 164, 12), oval(-72, 178, 10))
    s.flat(PLUM, oval(-72, 171, 5))


def pim(s: Sketch) -> None:
    s.cut(WOOD, symmetric(path("M 0,92 Q 90,90 112,150 Q 140,260 140,440 L 0,440")), plump=14)
    s.cut(WHITE, polygon((-44, 92), (44, 92), (0, 210)))
    s.flat(TOMATO, *(polygon((-w, y), (w, y), (w - 4, y + 11), (4 - w, y + 11)) for w, y in ((31, 126), (22, 150),
                                                                                             (13, 174))))
    s.cut(FAIR, path("M -22,60 L -24,98 Q 0,120 24,98 L 22,60"), plump=-8)
    s.cut(WOOD, *pair(polygon((44, 90), (76, 132), (50, 142), (58, 162), (2, 212))))
    s.line("M 0,212 L 0,440", *pair(path("M 90,200 Q 98,300 96,440")))
    s.cut(WHITE, place(rounded(-26, -13, 26, 13, 3), 52, 220, turn=-8))
    s.line("M 35,223 Q 42,212 47,221 Q 54,228 58,217 L 69,218", weight=0.6)
    s.cut(GINGER, *pair(path("M 80,-30 Q 150,-56 152,24 Q 106,24 80,-10")), oval(0, -16, 98, 88), plump=8)
    s.cut(TEAL, *pair(oval(100, -24, 7, 13)))
    head(s, FAIR, 86, 82)
    s.cut(GINGER, path("M -90,-14 C -100,-128 100,-128 90,-14 L 66,-46 L 30,-44 L 22,-62 L 12,-44 L -66,-48"), plump=6)
    s.flat(OAK, *(dot for x, y in ((44, 26), (56, 32), (62, 22)) for dot in pair(oval(x, y, 2))))
    s.cut(MUSTARD, place(polygon((-36, -3), (30, -3), (42, 0), (30, 3), (-36, 3)), -74, -84, turn=40))


def face(mood: str, s: Sketch) -> None:
    inner, outer = {"calm": (-28, -27), "glad": (-33, -30), "sad": (-35, -23), "stern": (-19, -31)}[mood]
    s.line(*pair(path(f"M 20,{inner} Q 34,{(inner + outer) / 2 - 4} 48,{outer}")), weight=1.4)
    if mood == "glad":
        s.line(*pair(arc(34, 5, 11, 11, 190, 350)), weight=1.4)
        s.cut(TOMATO, path("M -22,48 Q 0,52 22,48 C 18,76 -18,76 -22,48"))
        return
    s.flat(INK, *pair(oval(34, 0, 7, 9.5)))
    s.flat(WHITE, oval(-36, -4, 2.5), oval(32, -4, 2.5))
    s.line({"calm": "M -17,56 Q 0,70 17,56", "sad": "M -13,66 Q 0,56 13,66", "stern": "M -13,63 L 14,61"}[mood],
           weight=1.2)


def eyelids(skin: str, s: Sketch) -> None:
    s.flat(skin, *pair(oval(34, 0, 16, 12)))
    s.line(*pair(arc(34, -1, 10, 6, 10, 170)), weight=1.3)


def mouth(skin: str, s: Sketch) -> None:
    s.flat(skin, rounded(-27, 43, 27, 73, 10))
    s.cut(TOMATO, oval(0, 60, 10, 8))


def layer(draw: Callable[[Sketch], None], top: float, scale: float) -> Sketch:
    """Every layer is on a canvas of one size, with the origin between the eyes."""
    s = Sketch(380, 600, pen=4.2)
    with s.moved(190, top, scale):
        draw(s)
    return s


def layers() -> dict[str, Callable[[], Sketch]]:
    cast: list[tuple[str, str, float, float, dict[str, Callable[[Sketch], None]]]] = [
        ("bea", BROWN, 200, 1, {"body": bea, "flour": flour}),
        ("osgood", PALE, 185, 1, {"body": osgood, "whiskers": whiskers, "extras/cap": cap, "extras/flower": sweet_pea}),
        ("pim", FAIR, 270, 0.88, {"body": pim})]
    pictures: dict[str, Callable[[], Sketch]] = {}
    for name, skin, top, scale, own in cast:
        parts = {**own, "eyelids": partial(eyelids, skin), "mouth": partial(mouth, skin),
                 **{f"face/{mood}": partial(face, mood) for mood in ("calm", "glad", "sad", "stern")}}
        pictures.update({f"{name}/{part}": partial(layer, draw, top, scale) for part, draw in parts.items()})
    return pictures


def walker(coat: str, has_helmet: bool, s: Sketch, facing: str, step: int) -> None:
    side = {"left": -1, "right": 1}.get(facing, 0)
    for foot in (-1, 1):
        x, lift = (foot * (3 + 7 * abs(step)), 0) if side else (foot * 8, 5 * (foot == step))
        s.cut(DARK, rounded(x - 4, -22, x + 4 + 2 * side, -1 - lift, 3))
    s.cut(coat, path("M -20,-17 Q -20,-52 0,-52 Q 20,-52 20,-17") * (0.8 if side else 1, 1), plump=4)
    if not has_helmet:
        s.line("M -11,-46 L 12,-24" if facing == "up" else "M 11,-46 L -12,-24", paint=OAK)
    for x, y in [(step * 9, -28)] if side else [(-21, -28 + 3 * step), (21, -28 - 3 * step)]:
        s.cut(FAIR, oval(x, y, 3.5))
    s.cut(DARK, oval(0, -68, 22, 21))
    if facing != "up":
        s.flat(FAIR, oval(side * 5, -62, 19 - 3 * abs(side), 14))
        s.flat(DARK, path("M -20,-68 Q 0,-96 20,-68 Q 6,-68 2,-75 Q -6,-67 -20,-68"))
        s.flat(INK, *(oval(x, -62, 2.2, 3) for x in ([side * 11] if side else [-8, 8])))
    if has_helmet:
        s.cut(coat, path("M -25,-71 L -19,-76 C -20,-110 20,-110 19,-76 L 25,-71"), plump=4)
        if facing != "up":
            s.flat(MUSTARD, oval(side * 10, -84, 4.5))
    else:
        s.cut(TOMATO, arc(0, -78, 20, 14, 180, 360), oval(0, -94, 4))


def waddler(s: Sketch, facing: str, step: int) -> None:
    with s.moved(0, 0, 0.76, 5 * step):
        things.goose(s, -1 if facing in ("left", "down") else 1, step)


def sheet(draw: Callable[[Sketch, str, int], None]) -> Sketch:
    s = Sketch(3 * 80, 4 * 112, zoom=1, pen=2.6)
    s.reach = 0
    for row, facing in enumerate(("down", "left", "right", "up")):
        for column, step in enumerate((-1, 0, 1)):
            with s.moved(80 * column + 40, 112 * row + 105):
                s.flat(INK, oval(0, 0, 22, 6), opacity=0.18)
                draw(s, facing, step)
    return s


WALKERS: dict[str, Callable[[Sketch, str, int], None]] = {
    "mender": partial(walker, MUSTARD, False), "constable": partial(walker, SLATE, True), "goose": waddler}
