"""What both the pictures and the map are made of. Each stands on the origin, unless it is round."""

import numpy as np

from ink import (CRUST, INK, LEAF, MUSTARD, OAK, PAPER, PINE, PINK, PLUM, SKY, SLATE, STONE, TEAL, TOMATO, WATER, WHITE,
                 WOOD, Sketch)
from shapes import arc, arch, box, oval, path, place, polygon, rod, rounded

TEATIME = 4 + 10 / 60


def dial(s: Sketch, hour: float = TEATIME, face: str = WHITE) -> None:
    s.cut(MUSTARD, oval(0, 0, 58), plump=5)
    s.cut(face, oval(0, 0, 48))
    s.flat(INK, *(place(box(-1.6, -44, 1.6, -36 if n % 3 else -32), turn=30 * n) for n in range(12)))
    s.flat(INK, place(polygon((0, 7), (-5, -8), (0, -28), (5, -8)), turn=30 * hour),
           place(polygon((0, 8), (-3.5, -8), (0, -41), (3.5, -8)), turn=360 * hour))
    s.flat(TOMATO, oval(0, 0, 4))


def gear(s: Sketch, x: float, y: float, radius: float, paint: str, behind: str) -> None:
    teeth = max(8, round(radius / 7))
    tooth = polygon((-11, 6 - radius), (-6, -14 - radius), (6, -14 - radius), (11, 6 - radius))
    with s.moved(x, y, turn=x):
        s.cut(paint, oval(0, 0, radius), *(place(tooth, turn=360 * n / teeth) for n in range(teeth)), plump=5)
        for n in range(5):
            s.cut(behind, place(np.concatenate([arc(0, 0, radius * 0.74, radius * 0.74, 9, 63),
                                                arc(0, 0, radius * 0.32, radius * 0.32, 52, 20)]), turn=72 * n))
        s.cut(OAK, oval(0, 0, radius * 0.11))


def window(s: Sketch, x: float, y: float, glass: str = SKY, blooms: bool = False) -> None:
    with s.moved(x, y):
        s.cut(glass, rounded(-19, -48, 19, 0, 4))
        s.line("M 0,-48 L 0,0", "M -19,-25 L 19,-25", weight=0.7)
        if blooms:
            s.cut(LEAF, *(oval(n, 0, 9) for n in (-15, 0, 15)))
            s.flat(TOMATO, *(oval(n, -3, 4) for n in (-15, 0, 15)))
        s.cut(WOOD if blooms else WHITE, box(-24, 2, 24, 11 if blooms else 6))


def door(s: Sketch, paint: str) -> None:
    s.cut(paint, arch(-25, -84, 25, 0), plump=-5)
    s.line("M -8,-80 L -8,0", "M 9,-80 L 9,0", weight=0.6, opacity=0.35)
    s.cut(MUSTARD, oval(15, -38, 2.5))


def house(s: Sketch, half: float, wall: str, roof: str, glass: str = SKY, tall: float = 150) -> None:
    s.cut(TOMATO, box(half * 0.4, -tall - 128, half * 0.4 + 28, -tall - 40), plump=7)
    s.cut(wall, box(-half, -tall, half, 0), plump=10)
    s.flat(PLUM, box(-half, -tall, half, 16 - tall), opacity=0.22)
    s.cut(roof, polygon((-half - 12, -tall), (-half + 22, -tall - 105), (half - 22, -tall - 105), (half + 12, -tall)))
    for row in range(3):
        s.line(*(arc(x, -tall - 84 + 28 * row, 13, 10, 0, 180) for x in np.arange(44 - half - 13 * (row % 2),
                                                                                  half - 30, 26)),
               weight=0.6, opacity=0.3)
    for side in (-1, 1):
        for y in np.arange(-44, 60 - tall, -88):
            window(s, side * half * 0.62, y, glass, blooms=y == -44)
    door(s, TEAL if roof != TEAL else TOMATO)


def awning(s: Sketch, left: float, right: float, top: float, paint: str, stripes: int = 5) -> None:
    edges = np.linspace(left, right, stripes + 1)
    flaps = [np.concatenate([polygon((a, top), (b, top)), arc((a + b) / 2, top + 24, (b - a) / 2, 9, 0, 180)])
             for a, b in zip(edges, edges[1:])]
    s.cut(WHITE, *flaps)
    s.flat(paint, *flaps[::2])


def store(s: Sketch, is_bakery: bool, glass: str = SKY) -> None:
    house(s, 170, PINK if is_bakery else PAPER, TOMATO if is_bakery else TEAL, glass)
    for x in (-100, 100):
        s.cut(glass, box(x - 52, -104, x + 52, -30))
        for n in (-1, 1):
            with s.moved(x + 24 * n, -32, 0.42):
                (loaf if is_bakery else oil if n * x > 0 else tea)(s)
        s.cut(WOOD, box(x - 57, -30, x + 57, -22))
        awning(s, x - 58, x + 58, -122, TOMATO if is_bakery else TEAL)
    s.cut(WHITE, oval(0, -124, 31))
    with s.moved(0, -110 if is_bakery else -104, 0.46):
        (loaf if is_bakery else oats)(s)


def tower(s: Sketch, hour: float = TEATIME, face: str = WHITE) -> None:
    s.cut(STONE, polygon((-88, 0), (-76, -330), (76, -330), (88, 0)), plump=16)
    s.line(*(polygon((x, y), (x + 24, y), (x + 24, y + 12)) for x, y in
             ((-66, -40), (38, -70), (-60, -120), (30, -150), (-70, -88), (44, -28))), weight=0.6, opacity=0.35)
    s.cut(WOOD, box(-88, -182, 88, -170))
    s.line("M 0,-420 L 0,-462")
    s.cut(MUSTARD, polygon((0, -462), (34, -453), (0, -443)))
    s.cut(SLATE, path("M -102,-326 Q -30,-362 0,-430 Q 30,-362 102,-326"), plump=16)
    s.cut(INK, arch(-9, -150, 9, -112))
    door(s, OAK)
    with s.moved(0, -252):
        dial(s, hour, face)


def tree(s: Sketch, paint: str = LEAF) -> None:
    s.cut(OAK, path("M -13,0 Q -7,-30 -8,-70 L 8,-70 Q 7,-30 13,0"))
    s.cut(paint, oval(0, -108, 38), oval(-34, -78, 32), oval(34, -80, 32), oval(0, -70, 32), plump=11)
    s.line(*(arc(x, y, 8, 6, 20, 160) for x, y in ((-30, -84), (4, -116), (12, -74))), weight=0.7, opacity=0.4)


def bush(s: Sketch, bloom: str = PINK) -> None:
    s.cut(PINE, oval(-15, -17, 17), oval(15, -17, 17), oval(0, -32, 20), oval(0, -14, 14), plump=6)
    s.flat(bloom, *(oval(x, y, 4.5) for x, y in ((-18, -18), (-4, -38), (3, -17), (17, -25))))


def fountain(s: Sketch) -> None:
    s.cut(STONE, oval(0, -38, 100, 36), box(-100, -62, 100, -38), plump=8)
    s.cut(STONE, oval(0, -62, 100, 36))
    s.cut(WATER, oval(0, -62, 84, 25))
    s.cut(STONE, polygon((-14, -56), (-8, -104), (8, -104), (14, -56)), arc(0, -112, 36, 18, 0, 180), plump=5)
    s.line("M 0,-114 C -8,-165 -52,-150 -56,-68", "M 0,-114 C 8,-165 52,-150 56,-68", paint=WHITE, weight=1.2)


def sign(s: Sketch) -> None:
    s.cut(OAK, box(-3, -30, 3, 0))
    s.cut(WHITE, rounded(-25, -62, 25, -26, 4))
    s.line("M -16,-52 L 16,-52", "M -16,-44 L 10,-44", "M -16,-36 L 14,-36", weight=0.6, opacity=0.6)


def bench(s: Sketch) -> None:
    s.cut(OAK, box(-52, -56, -46, 0), box(46, -56, 52, 0))
    for top in (-58, -42, -24):
        s.cut(WOOD, rounded(-64, top, 64, top + 10, 3))


def bus_stop(s: Sketch) -> None:
    s.cut(SLATE, box(-3, -100, 3, 0))
    s.cut(TOMATO, oval(0, -112, 27))
    s.flat(WHITE, rounded(-17, -124, 17, -104, 4), oval(-9, -102, 4), oval(9, -102, 4))
    s.flat(TOMATO, *(box(x, -120, x + 7, -113) for x in (-13, -3.5, 6)))


def goose(s: Sketch, side: int = -1, step: int = 0) -> None:
    """`side` is the way that it looks."""
    turned = np.array([-side, 1])
    for x in (-5 - 6 * step, 9 + 6 * step):
        s.cut(CRUST, polygon((x, -20), (x + 2, -20), (x + 2, -1), (x - 10, -1), (x, -5)) * turned)
    s.cut(CRUST, polygon((-24, -82), (-42, -74), (-24, -71)) * turned)
    s.cut(WHITE, path("M -27,-76 C -28,-94 -6,-94 -7,-76 Q -9,-58 -4,-48 Q 18,-52 36,-56 C 36,-4 -30,-2 -26,-38 "
                      "Q -19,-58 -22,-70") * turned, plump=4)
    s.line(path("M -4,-36 Q 8,-20 22,-40") * turned, weight=0.7)
    s.line(path("M -23,-54 Q -16,-46 -7,-54") * turned, paint=MUSTARD, weight=1.3)
    s.flat(INK, oval(-19, -80, 2.2) * turned, rod(-24, -83, -14, -86, 1.8) * turned)


def loaf(s: Sketch) -> None:
    s.cut(CRUST, path("M -46,0 C -62,-70 62,-70 46,0"), plump=7)
    s.line(*(f"M {x - 5},-22 Q {x - 3},-34 {x + 6},-41" for x in (-22, 0, 22)), paint=PAPER, weight=1.1)


def teapot(s: Sketch, paint: str = TEAL) -> None:
    s.line("M 34,-52 C 76,-62 70,-12 34,-16", weight=2)
    s.cut(paint, path("M -30,-14 Q -60,-20 -68,-60 L -56,-60 Q -48,-42 -30,-42"), oval(0, -34, 43, 34), oval(0, -72, 6),
          plump=7)
    s.line("M -24,-60 Q 0,-52 24,-60", weight=0.7)
    s.flat(WHITE, *(oval(x, -30, 5) for x in (-22, 0, 22)))


def cup(s: Sketch) -> None:
    s.line("M 18,-26 C 38,-30 34,-8 14,-10", weight=1.2)
    s.cut(WHITE, arc(0, -32, 22, 30, 0, 180), plump=4)
    s.cut(WHITE, oval(0, -1, 28, 2))


def oats(s: Sketch) -> None:
    s.cut(WOOD, path("M -32,0 Q -48,-44 -16,-68 L -26,-88 L 26,-88 L 16,-68 Q 48,-44 32,0"), plump=7)
    s.line("M -17,-68 L 17,-68", paint=TOMATO, weight=1.5)
    s.flat(PAPER, box(-1, -44, 1, -10),
           *(place(oval(0, -7, 3.5, 7), 0, y, turn=turn) for y in (-18, -29, -40) for turn in (-42, 42)))


def tea(s: Sketch) -> None:
    s.cut(TOMATO, rounded(-32, -74, 32, 0, 6), plump=7)
    s.cut(MUSTARD, rounded(-35, -86, 35, -70, 4))
    s.flat(PAPER, oval(-1, -35, 21))
    s.flat(PINE, path("M -13,-23 Q -16,-48 12,-48 Q 14,-22 -13,-23"))


def oil(s: Sketch) -> None:
    s.line("M 22,-40 C 56,-48 54,-8 30,-10", weight=1.6)
    s.cut(MUSTARD, polygon((-8, -44), (-40, -92), (-37, -94), (8, -48)))
    s.cut(TEAL, path("M -36,0 C -36,-66 36,-66 36,0"), plump=7)
    s.flat(PAPER, path("M 0,-38 C 20,-8 -20,-8 0,-38"))


def needle(s: Sketch) -> None:
    s.cut(MUSTARD, polygon((-42, -3), (32, -82), (36, -78)))
    s.cut(MUSTARD, oval(36, -82, 7))
    s.cut(PLUM, oval(-2, -36, 27), plump=5)
    s.line("M -24,-48 Q 4,-46 18,-20", "M -28,-34 Q -4,-32 6,-12", "M -12,-60 Q 14,-54 24,-34", weight=0.6)


def coin(s: Sketch) -> None:
    s.cut(MUSTARD, oval(0, -48, 40), plump=8)
    s.line(oval(0, -48, 24), paint=OAK, weight=0.8)
