"""The backgrounds, and the picture of each ending."""

from typing import Callable

import numpy as np

import things
from ink import (GRASS, INK, LEAF, MUSTARD, OAK, PAPER, PINE, PINK, PLUM, SKY, SLATE, STONE, TEAL, TOMATO, WHITE, WOOD,
                 Sketch)
from shapes import arc, arch, box, ground, oval, path, polygon, rod, rounded, sparkle

FLAGS = (TOMATO, MUSTARD, TEAL, WHITE, PINK)
LAMPLIGHT, NIGHT = "#ffdf8a", "#464f86"


def put(s: Sketch, thing: Callable[[Sketch], None], scale: float, *spots: tuple[float, float]) -> None:
    for x, y in spots:
        with s.moved(x, y, scale):
            thing(s)


def outdoors(*sky: str, sun: tuple[float, float]) -> Sketch:
    s = Sketch()
    s.wash(*sky, down_to=480)
    s.flat(WHITE, oval(*sun, 84), opacity=0.35)
    s.flat("#fff1bf", oval(*sun, 58))
    for x, y, size in ((150, 110, 1), (620, 70, 0.7), (1130, 150, 0.9)):
        with s.moved(x, y, size):
            s.flat(WHITE, rounded(-100, 0, 100, 34, 17), oval(-28, 0, 36), oval(26, 4, 27), opacity=0.85)
    s.cut("#a8c9ad", ground(path("M -20,420 Q 180,310 460,400 Q 800,470 980,370 Q 1150,300 1300,380"), 740), edge=PINE)
    s.cut(GRASS, ground(path("M -20,480 Q 300,420 640,480 Q 1000,520 1300,450"), 740))
    return s


def bunting(s: Sketch, string: str) -> None:
    line = path(string)
    s.line(line, weight=0.7)
    for n, (left, right) in enumerate(zip(line[1::3], line[3::3])):
        s.cut(FLAGS[n % 5], np.array([left, right, (left + right) / 2 + (0, 28)]))


def tufts(s: Sketch, top: float, count: int) -> None:
    for x, y in np.random.default_rng(count).uniform((0, top), (1280, 715), (count, 2)):
        s.line(polygon((x - 8, y - 9), (x - 3, y), (x, y - 13), (x + 3, y), (x + 9, y - 8)), paint=LEAF, weight=0.8)


def square(hour: float) -> Sketch:
    is_night = 8 < hour < 12
    sky = ("#8f9fd0", "#d9a6b8", "#ffd9a0") if is_night else ("#8fcbdc", SKY) if hour == 12 else (SKY, PAPER, "#fbd9a0")
    s = outdoors(*sky, sun=(560, 900) if is_night else (560, 130) if hour == 12 else (560, 290))
    glass = LAMPLIGHT if is_night else SKY
    put(s, things.tree, 1.5, (60, 560), (700, 550), (1250, 550))
    s.cut(STONE, ground(path("M -20,580 Q 640,530 1300,570"), 740))
    s.line(*(arc(x, y, 16, 7, 180, 360) for x, y in np.random.default_rng(2).uniform((0, 600), (1280, 720), (46, 2))),
           weight=0.7, opacity=0.25)
    with s.moved(235, 578, 0.9):
        things.house(s, 110, MUSTARD, SLATE, glass, 190)
    put(s, lambda s: things.store(s, True, glass), 0.92, (560, 572))
    put(s, lambda s: things.store(s, False, glass), 0.88, (1130, 578))
    put(s, lambda s: things.tower(s, hour, LAMPLIGHT if is_night else WHITE), 1.2, (850, 590))
    put(s, things.bush, 1.1, (735, 596), (965, 598), (372, 588))
    if hour != things.TEATIME:
        bunting(s, "M 752,378 Q 520,400 300,330")
        bunting(s, "M 950,378 Q 1120,420 1300,330")
    put(s, things.goose, 1.15, (1040, 672))
    if hour == 12:
        s.line(*(f"M {x - 14},{y} Q {x - 6},{y - 10} {x},{y} Q {x + 6},{y - 10} {x + 14},{y}" for x, y in
                 ((700, 150), (660, 200), (730, 90), (990, 120), (1030, 190), (1070, 90))))
    if is_night:
        lit = sum(s.halo(x, 520, 95) for x in (174, 296, 468, 652, 1042, 1218)) + s.halo(850, 288, 240)
        s.shade((1 - 1.4 * lit).clip(0, 1), "#5550c0", 0.72)
        s.glow(850, 288, 190, LAMPLIGHT, 0.6)
        put(s, lambda s: things.dial(s, hour, "#fff1c9"), 1.2, (850, 288))
        s.flat("#fff1c9", path("M 1110,44 C 1040,60 1050,150 1130,140 C 1086,128 1078,72 1110,44"))
        s.flat(WHITE, *(sparkle(x, y, 7) for x, y in ((60, 50), (330, 80), (450, 190), (740, 50), (980, 70), (60, 260),
                                                      (1230, 250), (270, 200), (620, 180))))
    return s


def room(wall: str, stripe: str, floor: str = WOOD) -> Sketch:
    s = Sketch()
    s.wash(wall, wall)
    s.flat(stripe, *(box(x, -10, x + 32, 600) for x in range(0, 1280, 80)))
    s.cut(floor, box(-20, 590, 1300, 740))
    s.line(*(polygon((x, 592), (640 + (x - 640) * 1.3, 730)) for x in range(0, 1300, 110)), weight=0.7, opacity=0.3)
    s.cut(OAK, box(-20, -20, 1300, 26), box(-20, 574, 1300, 590))
    return s


def view(s: Sketch, x: float, y: float, sky: str = SKY) -> None:
    """A window that looks at the tower."""
    with s.moved(x, y):
        s.cut(WHITE, arch(-112, -282, 112, 0))
        s.cut(sky, arch(-98, -268, 98, -12))
        s.flat(PINE if sky == NIGHT else GRASS, ground(path("M -98,-70 Q -20,-100 98,-56"), -12))
        put(s, things.tower, 0.46, (10, -14))
        s.cut(WOOD, rounded(-128, -12, 128, 6, 4))


def shelf(s: Sketch, left: float, right: float, y: float, *stock: Callable[[Sketch], None]) -> None:
    for n, x in enumerate(np.arange(left + 52, right - 30, 88)):
        put(s, stock[n % len(stock)], 0.75, (x, y - 2))
    s.cut(OAK, *(polygon((x, y), (x + 22, y), (x, y + 34)) for x in (left + 20, right - 42)))
    s.cut(WOOD, box(left, y, right, y + 12))


def counter(s: Sketch, left: float, right: float, paint: str) -> None:
    s.cut(paint, box(left + 14, 470, right - 14, 660), plump=14)
    s.line(*(polygon((x, 490), (x, 660)) for x in np.arange(left + 60, right - 20, 48)), weight=0.7, opacity=0.3)
    s.cut(WOOD, rounded(left, 452, right, 476, 6))


def bakery() -> Sketch:
    s = room("#f9d9c3", "#fbe4cf")
    s.cut(TOMATO, arch(50, 170, 370, 590), box(160, 28, 260, 200), plump=18)
    s.line(*(polygon((x, y), (x + 38, y), (x + 38, y + 18)) for x, y in
             ((110, 250), (230, 220), (280, 280), (70, 490), (190, 520), (290, 490), (180, 100))), opacity=0.3)
    s.cut(STONE, arch(96, 290, 324, 452))
    s.cut("#5a3744", arch(118, 312, 302, 452))
    s.glow(210, 440, 130, "#ff9b3d", 1)
    put(s, things.loaf, 0.7, (172, 450), (248, 450))
    s.cut(STONE, rounded(76, 452, 344, 470, 4))
    view(s, 560, 400)
    for y in (170, 280, 390):
        shelf(s, 760, 1240, y, *([things.loaf] if y != 280 else [things.teapot, things.cup, things.cup]))
    counter(s, 430, 1300, TEAL)
    put(s, things.loaf, 0.9, (500, 450), (590, 450))
    return s


def shop() -> Sketch:
    s = room("#cfe3d2", "#dbead8")
    stock: list[Callable[[Sketch], None]] = [things.tea, things.oil, things.oats, things.needle, things.teapot]
    for n, y in enumerate((170, 290, 410)):
        shelf(s, 40, 580, y, *stock[n:], *stock[:n])
        shelf(s, 960, 1250, y, *stock[::-1][n:])
    view(s, 770, 400)
    things.awning(s, -10, 1290, 20, TEAL, 21)
    counter(s, -20, 1000, TOMATO)
    put(s, things.oats, 1.9, (1090, 650), (1210, 670))
    return s


def works() -> Sketch:
    wall = "#8a7f9f"
    s = room(wall, "#9187a5", OAK)
    with s.moved(930, 290, 4.1):
        things.dial(s, -things.TEATIME, "#fff1c9")
    s.flat("#fff1c9", polygon((770, 400), (1090, 410), (820, 720), (180, 720)), opacity=0.2)
    s.cut(OAK, box(70, 20, 104, 600), box(590, 20, 624, 600), box(70, 290, 624, 320), rod(1130, 10, 1300, 190, 34),
          plump=7)
    for x, y, radius, paint in ((480, 170, 92, WOOD), (270, 290, 132, MUSTARD), (468, 410, 78, TEAL),
                                (140, 130, 52, TOMATO), (130, 470, 70, WOOD)):
        things.gear(s, x, y, radius, paint, wall)
    s.line("M 672,26 L 672,380", weight=1.5)
    s.cut(SLATE, rounded(648, 380, 696, 480, 10), plump=9)
    s.line("M 1280,590 L 1170,470", "M 1280,470 L 1170,470", "M 1280,530 Q 1250,510 1250,470",
           "M 1225,530 Q 1212,500 1215,470", paint=WHITE, weight=0.5, opacity=0.6)
    return s


def garden() -> Sketch:
    s = outdoors(SKY, PAPER, "#fbd9a0", sun=(760, 270))
    put(s, things.tower, 0.4, (630, 450))
    put(s, things.tree, 2.3, (1160, 540))
    s.cut(WHITE, box(400, 490, 1300, 500), *(polygon((x, 545), (x, 470), (x + 11, 455), (x + 22, 470), (x + 22, 545))
                                             for x in range(420, 1300, 44)))
    with s.moved(210, 580, 1.55):
        things.house(s, 150, WHITE, MUSTARD)
    rng = np.random.default_rng(5)
    for x in (560, 700, 1040):
        s.line(*(polygon((x + foot, 600), (x - foot / 6, 390)) for foot in (-46, 0, 46)), paint=OAK, weight=1.3)
        for n, y in enumerate(range(430, 600, 11)):
            across = x + rng.uniform(-1, 1) * (y - 400) / 4
            s.cut((LEAF, PINK, LEAF, PLUM, LEAF, WHITE)[n % 6], oval(across, y, 10, 7), oval(across + 6, y - 6, 7))
    put(s, things.bench, 1.5, (870, 610))
    put(s, things.bush, 1.5, (40, 620), (440, 615))
    tufts(s, 620, 24)
    return s


def attic() -> Sketch:
    s = room("#a9a5c9", "#b2aed0")
    s.cut(OAK, polygon((-20, -20), (330, -20), (-20, 300)), polygon((1300, -20), (950, -20), (1300, 300)), plump=12)
    view(s, 640, 400, NIGHT)
    s.flat(WHITE, sparkle(585, 200, 8), sparkle(700, 180, 6), sparkle(715, 260, 7))
    s.cut(OAK, rounded(50, 370, 78, 640, 12), rounded(470, 450, 498, 640, 12))
    s.cut(WHITE, rounded(80, 436, 200, 500, 26), plump=8)
    s.cut(TOMATO, rounded(80, 480, 468, 590, 20), plump=10)
    s.flat(PAPER, *(box(x, y, x + 34, y + 34) for n, y in enumerate((492, 526)) for x in range(110 + 34 * n, 420, 68)),
           opacity=0.8)
    s.cut(WOOD, box(900, 470, 1090, 630), plump=12)
    s.line("M 900,522 L 1090,522", "M 900,574 L 1090,574")
    s.cut(TEAL, oval(970, 440, 24, 29))
    s.shade(1 - s.halo(970, 380, 900), NIGHT, 0.55)
    s.cut(LAMPLIGHT, polygon((918, 408), (942, 330), (998, 330), (1022, 408)))
    s.glow(970, 380, 210, LAMPLIGHT, 0.6)
    put(s, things.cup, 0.9, (1044, 468))
    return s


def teatime() -> Sketch:
    s = outdoors(SKY, PAPER, "#fbd9a0", sun=(330, 270))
    put(s, things.tower, 0.8, (800, 500))
    put(s, things.tree, 1.9, (110, 520), (1230, 520))
    bunting(s, "M -20,40 Q 320,190 660,30")
    bunting(s, "M 620,30 Q 960,130 1300,20")
    put(s, things.goose, 3.3, (1080, 610))
    s.cut(WHITE, polygon((60, 470), (1220, 470), (1340, 740), (-60, 740)))
    s.flat(TOMATO, *(polygon((x, 470), (x + 58, 470), (640 + (x - 582) * 1.2, 740), (640 + (x - 640) * 1.2, 740))
                     for x in range(90, 1180, 116)), opacity=0.3)
    s.flat(TOMATO, *(polygon((60 - (y - 470) * 0.44, y), (1220 + (y - 470) * 0.44, y),
                             (1236 + (y - 470) * 0.44, y + 36), (44 - (y - 470) * 0.44, y + 36))
                     for y in range(490, 720, 72)), opacity=0.3)
    put(s, things.teapot, 2.3, (580, 520))
    put(s, things.loaf, 1.6, (240, 520))
    put(s, things.cup, 1.7, (400, 550), (810, 530), (950, 560))
    s.line("M 430,366 C 400,330 460,310 430,270", "M 810,460 C 790,440 830,420 810,396", paint=WHITE, weight=2)
    return s


def bus() -> Sketch:
    s = outdoors(SKY, PAPER, "#fbd9a0", sun=(420, 250))
    put(s, things.tower, 0.36, (1130, 390))
    put(s, things.tree, 0.5, (1060, 402), (1195, 392), (1245, 410))
    s.cut(STONE, path("M -20,500 Q 640,480 1300,540 L 1300,640 Q 640,590 -20,620"))
    put(s, things.bus_stop, 1.7, (920, 515))
    put(s, things.tree, 1.7, (90, 490))
    with s.moved(540, 540):
        s.cut(OAK, rounded(-40, -290, 70, -250, 6), rounded(84, -278, 150, -250, 6))
        s.cut(PAPER, rounded(-280, -250, 280, -30, 56), plump=12)
        s.cut(TEAL, path("M -282,-124 L 282,-124 L 282,-50 Q 282,-26 256,-26 L -256,-26 Q -282,-26 -282,-50"), plump=10)
        for x in range(-244, 200, 100):
            s.cut(SKY, rounded(x, -220, x + 84, -144, 14))
        s.cut(WHITE, path("M 186,-144 L 184,-186 C 182,-210 214,-210 210,-184 L 212,-144"))
        s.cut(MUSTARD, polygon((184, -196), (164, -187), (184, -183)), oval(-274, -84, 11, 16))
        s.cut(INK, oval(98, -168, 23))
        s.flat("#fbd9b9", oval(92, -161, 16, 14))
        s.cut(TOMATO, arc(98, -178, 22, 17, 180, 360), oval(98, -198, 4))
        s.flat(INK, oval(193, -193, 2.5), oval(86, -162, 2.5))
        for x in (-160, 160):
            s.cut(INK, oval(x, -24, 42))
            s.cut(PAPER, oval(x, -24, 18))
    tufts(s, 640, 20)
    return s


def icon(thing: Callable[[Sketch], None]) -> Sketch:
    s = Sketch(112, 112)
    put(s, thing, 1, (56, 104))
    return s


def emblem() -> Sketch:
    s = Sketch(128, 128, zoom=2, pen=6)
    put(s, things.dial, 1, (64, 64))
    return s
