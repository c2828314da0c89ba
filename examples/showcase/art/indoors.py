"""The post office and the lamp room."""

import numpy as np

from canvas import HEIGHT, WIDTH, Canvas
from landscape import FLAME, NIGHT, Hour, mountains, sky, valley, water, woods
from props import BRASS, PAPER, WAX, handwriting
from shapes import arc, arch, box, oval, pair, path, place, polygon, rod, rounded, stroke, symmetric

DARK = "#22183d"


def pigeonholes(canvas: Canvas) -> None:
    rng = np.random.default_rng(7)
    canvas.draw("#8a4f4c", box(70, 120, 760, 720), box(50, 98, 780, 126), shadow=14)
    cells = [(x, y) for x in range(88, 740, 111) for y in range(142, 660, 110)]
    canvas.draw("#35203c", *(rounded(x, y, x + 97, y + 88, 5) for x, y in cells))
    canvas.draw(DARK, *(box(x, y, x + 97, y + 20) for x, y in cells), opacity=0.6)
    canvas.draw(BRASS, *(rounded(x + 34, y + 94, x + 63, y + 103, 2) for x, y in cells), opacity=0.8)
    for paint in (PAPER, "#d9b8a6", "#8fb9b8", PAPER):
        letters = [place(box(-4, -rng.uniform(54, 70), 4, 0), x + 14 + n * 11 + shift, y + 88, turn=rng.uniform(4, 16))
                   for x, y in cells if rng.random() < 0.24
                   for shift in [rng.uniform(0, 30)] for n in range(rng.integers(1, 4))]
        canvas.draw(paint, *letters, shadow=2)


def counter(canvas: Canvas) -> None:
    canvas.draw("#55303f", box(0, 740, WIDTH, HEIGHT))
    canvas.draw("#43263a", *(rounded(x, 800, x + 400, 1030, 10) for x in range(64, WIDTH, 464)))
    canvas.draw("#b06f52", box(0, 690, WIDTH, 736), shadow=12)
    canvas.draw("#84493f", box(0, 736, WIDTH, 756))
    for left, top, right, bottom, paint in ((130, 596, 350, 716, "#c9905e"), (170, 526, 305, 596, "#e0b47e")):
        canvas.draw(paint, rounded(left, top, right, bottom, 5), shadow=6)
        x, y = (left + right) / 2, (top + bottom) / 2
        canvas.draw("#fff3da", rod(x, top, x, bottom, 4), rod(left, y, right, y, 4))
        canvas.draw(WAX, oval(x, y, 10))
    canvas.at(1770, 712)
    leaves = [place(symmetric(path(f"M 0,0 Q 42,{-length * 0.6} 0,{-length}")), 0, -66, turn=turn)
              for turn, length in ((-58, 120), (-32, 165), (-6, 200), (22, 170), (50, 130))]
    canvas.draw("#2c6466", *leaves[::2])
    canvas.draw("#3f8475", *leaves[1::2], shadow=3)
    canvas.draw("#c9674a", polygon((-48, -70), (48, -70), (34, 0), (-34, 0)), rounded(-54, -82, 54, -62, 4), shadow=4)
    canvas.at()


def office(hour: Hour) -> Canvas:
    canvas = Canvas()
    canvas.fill(canvas.ramp(-1, 0), "#573a5c")
    canvas.draw(DARK, *(box(x, 0, x + 3, HEIGHT) for x in range(30, WIDTH, 84)), opacity=0.25)
    canvas.draw("#38233f", box(0, 0, WIDTH, 48), shadow=14)
    canvas.draw("#8a4f4c", arch(1122, 92, 1658, 690), shadow=14)
    canvas.over(valley(hour), canvas.mask(arch(1150, 120, 1630, 680)))
    canvas.draw("#6b3c48", rod(1270, 150, 1270, 680, 9), rod(1510, 150, 1510, 680, 9), rod(1150, 270, 1630, 270, 9))
    pigeonholes(canvas)
    counter(canvas)
    canvas.light(canvas.mask(polygon((880, 235), (1010, 235), (1330, 736), (560, 736))) * canvas.ramp(1000, 200),
                 FLAME, 0.16)
    canvas.glow(945, 250, 620, "#ff9f4a", 0.5)
    canvas.draw("#fff3cf", oval(945, 236, 27))
    canvas.draw("#1f5560", rod(945, 0, 945, 170, 5), arc(945, 236, 92, 74, 180, 360), rounded(930, 146, 960, 170, 5))
    canvas.draw(BRASS, rounded(849, 231, 1041, 239, 4))
    canvas.glow(945, 250, 90, "#ffffff", 0.5)
    canvas.shade(1 - canvas.halo(960, 440, 2300, 1500), DARK, 0.5)
    return canvas


def lens(canvas: Canvas, lit: bool) -> None:
    canvas.at(860, 370)
    metal = BRASS if lit else "#87745f"
    foot = path("M 0,210 L 120,210 Q 50,280 80,440 L 150,470 L 150,510 L 0,510")
    canvas.draw("#1f5560", symmetric(foot), shadow=10)
    canvas.draw(DARK, foot, opacity=0.25)
    canvas.draw(metal, rounded(-88, 432, 88, 444, 5))
    glass = canvas.mask(symmetric(path("M 0,-235 L 70,-235 C 220,-130 220,120 130,205 L 0,205")))
    canvas.fill(glass, "#ffd27a" if lit else "#5c9db5", 0.88 if lit else 0.62)
    prisms = [stroke(path(f"M -200,{y} Q 0,{y * 1.14} 200,{y}"), 9) for y in (-200, -172, -144, -116, 122, 150, 176)]
    rings = [stroke(oval(0, 0, radius), 7) for radius in (28, 54, 80, 104)]
    canvas.fill(glass * canvas.mask(*prisms, *rings), "#fffbe6" if lit else "#bfe3f0", 0.8 if lit else 0.42)
    ribs = pair(stroke(path("M 40,-235 C 145,-130 145,120 85,205"), 7))
    edges = pair(stroke(path("M 70,-235 C 220,-130 220,120 130,205"), 9))
    canvas.draw(metal, *ribs, *edges, rounded(-150, 198, 150, 226, 8), arc(0, -230, 86, 46, 180, 360),
                rod(0, -270, 0, -370, 24))
    canvas.at()


def furniture(canvas: Canvas, lit: bool) -> None:
    metal = BRASS if lit else "#a58d62"
    canvas.draw("#3d2c48", rod(240, 450, 130, 900, 13), rod(240, 450, 350, 900, 13), rod(240, 450, 250, 930, 13))
    canvas.at(240, 430, 1, 32)
    canvas.draw(metal, box(-60, -27, 110, 27), box(110, -17, 185, 17), box(185, -9, 215, 9), oval(0, 26, 20))
    canvas.draw("#77365f", box(-170, -36, -20, 36))
    canvas.draw(metal, rounded(-192, -42, -164, 42, 5), box(-26, -38, -14, 38))
    canvas.draw("#ffffff", box(-190, -20, 110, -13), opacity=0.22)
    canvas.at(560, 700)
    canvas.draw("#5b3a4c", rounded(-112, -150, 112, 200, 8), rounded(-126, -166, 126, -144, 6), shadow=10)
    canvas.draw("#472c43", rounded(-90, -122, 90, 176, 6))
    canvas.draw(metal, rounded(-74, -70, 74, -22, 8), shadow=3)
    canvas.draw(DARK, *(rounded(x, -62, x + 16, -30, 3) for x in np.linspace(-64, 48, 6)))
    canvas.draw(PAPER, box(-84, -182, 60, -166), place(box(-46, -34, 46, 34), 0, 46, turn=-4), opacity=0.85)
    canvas.draw(DARK, *handwriting(-34, 40, 38, 6), *handwriting(-34, 40, 60, 6), opacity=0.7)
    canvas.at()


def lamp_room(lit: bool) -> Canvas:
    canvas = Canvas()
    for part in (sky, mountains, woods, water):
        part(canvas, NIGHT)
    canvas.fill(canvas.ramp(380, 660), "#8fb5c8", 0.7)
    panes = canvas.mask(*(arch(x, 70, x + 330, 660) for x in range(-50, WIDTH, 372)))
    canvas.fill(1 - panes, canvas.gradient(0, HEIGHT, "#121a3a", "#222c55", "#222c55"))
    canvas.draw("#1b2449", box(0, 286, WIDTH, 294), *(rod(x, 70, x, 660, 6) for x in range(115, WIDTH, 372)))
    canvas.draw("#37436f", box(0, 660, WIDTH, 684), shadow=8)
    floor = canvas.draw(canvas.gradient(830, HEIGHT, "#35304f", "#1a1733"), box(0, 830, WIDTH, HEIGHT))
    boards = [rod(860 + n * 110, 830, 860 + n * 230, HEIGHT, 3) for n in range(-9, 11)]
    canvas.shade(floor * canvas.mask(*boards), DARK, 0.6)
    if lit:
        canvas.shade(canvas.alpha, "#9080b0", 0.5)
        canvas.light((1 - panes) * canvas.halo(860, 370, 1900), "#e0560f", 0.55)
    furniture(canvas, lit)
    lens(canvas, lit)
    if lit:
        rays = [place(polygon((0, 0), (1400, -90), (1400, 90)), 860, 370, turn=turn) for turn in range(0, 360, 30)]
        canvas.light(canvas.mask(*rays) * canvas.halo(860, 370, 1200), "#ffb04a", 0.26)
        canvas.glow(860, 370, 560, "#ffa030", 0.75)
        canvas.glow(860, 370, 170, "#ffffff", 1.1)
    return canvas
