"""Backgrounds on and around the lake."""

import numpy as np

from canvas import HEIGHT, WIDTH, Canvas, Paint, mix
from landscape import DUSK, FLAME, NIGHT, Hour, mountains, sky, tower, valley, water, woods
from shapes import Shape, arch, box, ground, oval, pair, path, pine, polygon, rod, roughen, rounded, stroke, symmetric


def lantern(canvas: Canvas, x: float, y: float, size: float, frame: Paint) -> None:
    def outline(*points: tuple[float, float]) -> Shape:
        return polygon(*((x + dx * size, y + dy * size) for dx, dy in points))

    canvas.glow(x, y, size * 11, FLAME, 0.6)
    canvas.draw(frame, outline((-0.62, 1.15), (-0.9, -0.85), (-1.15, -0.85), (0, -1.7), (1.15, -0.85), (0.9, -0.85),
                               (0.62, 1.15)), stroke(oval(x, y - size * 1.85, size * 0.25), size * 0.1))
    canvas.draw("#ffe2a0", outline((-0.5, 0.92), (-0.73, -0.78), (0.73, -0.78), (0.5, 0.92)))
    canvas.glow(x, y, size * 2, "#ffffff", 0.7)


def reeds(canvas: Canvas, left: float, right: float, paint: Paint) -> None:
    rng = np.random.default_rng(int(left) + 50)
    blades = []
    for n, x in enumerate(rng.uniform(left, right, 46)):
        top, lean = HEIGHT - rng.uniform(110, 340), rng.uniform(-70, 60)
        stem = path(f"M {x},{HEIGHT + 200} Q {x},{top + 120} {x + lean},{top}")
        blades.append(stroke(stem, 8, taper=True))
        if n % 5 == 0:
            blades.append(stroke(stem[-7:-1], 15, taper=True))
    canvas.draw(paint, *blades)


def post_office(canvas: Canvas, hour: Hour) -> None:
    rng = np.random.default_rng(4)
    wall = mix(hour.near, "#a2485a", 0.42)
    canvas.draw(mix(hour.near, hour.far, 0.14), pine(150, 800, 600, rng), pine(275, 800, 450, rng))
    canvas.draw(hour.near, *(rod(x, 745 - 34 * (x > 620), x, 900 - x * 0.05, 15) for x in range(250, 980, 88)),
                box(150, 752, 985, 770), box(480, 400, 516, 500), rod(930, 760, 930, 540, 9),
                rod(926, 548, 985, 548, 6))
    house = canvas.draw(wall, polygon((230, 752), (230, 560), (410, 420), (590, 560), (590, 752)))
    canvas.shade(house * canvas.mask(*(box(200, y, 600, y + 2) for y in range(440, 750, 20))), hour.near, 0.4)
    canvas.draw(hour.near, polygon((188, 580), (410, 392), (632, 580), (610, 592), (410, 428), (210, 592)),
                arch(470, 610, 548, 752), shadow=8)
    canvas.glow(345, 655, 190, FLAME, 0.5)
    canvas.draw("#ffd98e", box(280, 612, 412, 696), oval(410, 505, 20), oval(509, 652, 15))
    canvas.draw(hour.near, rod(324, 610, 324, 698, 5), rod(368, 610, 368, 698, 5), rod(278, 652, 414, 652, 5),
                box(270, 696, 422, 705), rod(410, 484, 410, 526, 4), rod(389, 505, 431, 505, 4))
    canvas.draw("#f4dcb4", rounded(378, 548, 442, 588, 4))
    canvas.draw(wall, rod(381, 551, 411, 573, 3), rod(439, 551, 409, 573, 3))
    lantern(canvas, 975, 584, 17, hour.near)
    canvas.draw(hour.near, ground(path("M -20,740 C 150,730 260,820 380,920 Q 520,1040 760,1090"), 1100),
                pine(20, 860, 800, rng))


def ferry(canvas: Canvas, hour: Hour) -> None:
    """Seen from afar, with its waterline at the origin."""
    canvas.draw(hour.near, oval(0, 14, 120, 9), opacity=0.35)
    canvas.draw(mix(hour.sky[4], "#e5683c", 0.55), path("M 6,-196 C 60,-150 96,-90 100,-42 L 6,-38"))
    canvas.draw(mix(hour.sky[4], hour.near, 0.2), path("M -4,-176 Q -40,-100 -92,-44 L -4,-40"))
    canvas.draw(hour.near, path("M -122,-40 Q 0,-16 116,-32 Q 104,4 76,8 L -70,8 Q -104,-4 -122,-40"),
                rod(1, -20, 1, -206, 4))
    lantern(canvas, -118, -54, 7, hour.near)


def jetty() -> Canvas:
    canvas = valley(DUSK)
    post_office(canvas, DUSK)
    reeds(canvas, 1600, 1940, DUSK.near)
    return canvas


def crossing(hour: Hour, lit: bool) -> Canvas:
    canvas = valley(hour, lit)
    canvas.at(1040, 775, 0.95)
    ferry(canvas, hour)
    canvas.at()
    reeds(canvas, -20, 330, hour.near)
    reeds(canvas, 1680, 1940, hour.near)
    return canvas


def bow(hour: Hour) -> Canvas:
    """The lake from on board."""
    canvas = valley(hour)
    canvas.at(1080, 0)
    hull = canvas.draw("#3a2740", symmetric(path("M 0,745 C 260,790 560,930 690,1090 L 0,1090")))
    planks = [stroke(path(f"M 0,{745 + n * 62} C 220,{790 + n * 62} 480,{930 + n * 55} 600,{1090 + n * 50}"), 4)
              for n in range(1, 6)]
    canvas.shade(hull * canvas.mask(*(side for plank in planks for side in pair(plank))), hour.near, 0.6)
    canvas.draw("#5c3a4a", polygon((-560, 985), (560, 985), (620, 1040), (-620, 1040)), shadow=12)
    canvas.draw("#6d4450", *pair(stroke(path("M 0,745 C 260,790 560,930 700,1100"), 28)), shadow=12)
    canvas.draw("#2c1f38", rounded(-15, 700, 15, 985, 10), stroke(path("M 0,720 L 0,560 C 0,480 -95,480 -95,530"), 9))
    lantern(canvas, -95, 584, 27, "#2c1f38")
    canvas.light(canvas.halo(-60, 800, 420, 200), "#c9743c", 0.35)
    return canvas


def landing() -> Canvas:
    """The tower from the foot of its steps."""
    canvas, rng = Canvas(), np.random.default_rng(6)
    sky(canvas, NIGHT)
    mountains(canvas, NIGHT)
    woods(canvas, NIGHT)
    water(canvas, NIGHT)
    canvas.fill(canvas.ramp(330, 700), "#6f9bb5", 0.6)
    canvas.draw("#2c4a72", *(pine(x, 760, rng.uniform(230, 400), rng) for x in range(560, 1960, 85)))
    canvas.fill(canvas.ramp(450, 800), "#6f9bb5", 0.45)
    canvas.at(1010, 690, 2.45)
    tower(canvas, "#a9bfd0", "#16203f", "#2d4b73")
    canvas.at()
    hill = roughen(polygon((-20, 1010), (420, 850), (820, 700), (1200, 694), (1600, 760), (1940, 740)), 0.04, rng)
    canvas.draw(canvas.gradient(690, HEIGHT, "#1e3357", "#0d1633"), ground(hill, 1100))
    for n in range(13):
        x, y, half = 1010 - 170 * np.sin(n / 4.4) + n * n * 0.6, 700 + n * 15 + n * n * 1.25, 36 + n * 10
        canvas.draw(mix("#6485a8", "#2b4168", n / 12), rounded(x - half, y, x + half, y + 8 + n * 1.7, 4))
    canvas.draw("#111c3b", pine(1330, 790, 470, rng), pine(1490, 830, 600, rng), pine(660, 810, 380, rng))
    canvas.draw(NIGHT.near, pine(1800, 1120, 1080, rng), pine(70, 1150, 860, rng), rod(1150, 800, 1150, 640, 7))
    lantern(canvas, 1150, 630, 14, NIGHT.near)
    return canvas


def mist() -> Canvas:
    canvas, rng = Canvas(WIDTH, 420), np.random.default_rng(9)
    for x, y in rng.uniform((500, 160), (1420, 260), (9, 2)):
        canvas.fill((canvas.halo(x, y, 330, 70) - 0.02).clip(0), "#b5d2de", 0.45)
    return canvas
