"""One valley, painted at dusk, at night and at dawn."""

from dataclasses import dataclass

import numpy as np

from canvas import HEIGHT, WIDTH, Canvas, Paint, blur, mix
from shapes import Shape, arc, arch, box, ground, oval, path, pine, polygon, rod, roughen, rounded, sparkle, symmetric

SHORE = 640
FLAME = "#ffc46b"


@dataclass(frozen=True)
class Hour:
    sky: tuple[str, ...]  # From the top down to the horizon.
    far: str
    near: str
    light: str
    disc: tuple[float, float, float]  # The sun or the moon.
    stars: int


DUSK = Hour(("#2d2a5e", "#6b4583", "#d06a7f", "#ffa072", "#ffd79a"), "#b0648a", "#22183d", "#ffe6b0",
            (985, 420, 74), 60)
NIGHT = Hour(("#0a1030", "#142455", "#24477d", "#3f739e", "#79aebd"), "#38608f", "#0a1129", "#e4f1f2",
             (330, 170, 46), 520)
DAWN = Hour(("#5b8fbd", "#94bdd0", "#e6d3c8", "#ffd3a8", "#fff0c4"), "#9a9fc4", "#27405c", "#fffbe6",
            (930, 470, 60), 0)


def sky(canvas: Canvas, hour: Hour) -> None:
    rng = np.random.default_rng(3)
    canvas.fill(canvas.ramp(-1, 0), canvas.gradient(0, SHORE - 60, *hour.sky))
    if hour.stars:
        spots = rng.uniform((0, 0), (WIDTH, SHORE), (hour.stars, 2))
        stars = [oval(x, y, rng.uniform(0.6, 1.7)) for x, y in spots] + [sparkle(x, y, 9) for x, y in spots[::30]]
        canvas.fill(canvas.mask(*stars) * canvas.ramp(200 + hour.stars * 0.7, 0) ** 0.6, hour.light, 0.85)
    x, y, radius = hour.disc
    canvas.glow(x, y, radius * 7, hour.light, 0.5)
    for ring in (2.6, 1.7):
        canvas.draw(hour.light, oval(x, y, radius * ring), opacity=0.08)
    canvas.draw(hour.light, oval(x, y, radius))
    for x, y, size in ((420, 265, 1.1), (1130, 330, 0.8), (1650, 190, 1.0), (760, 150, 0.55)):
        puffs = [arc(x + dx * size, y, across * size, down * size, 180, 360)
                 for dx, across, down in ((0, 300, 13), (-90, 90, 34), (10, 85, 52), (105, 80, 28))]
        cloud = canvas.mask(*puffs, rounded(x - 60 * size, y + 12, x + 380 * size, y + 21, 4.5))
        canvas.fill(cloud, canvas.gradient(y - 55 * size, y + 10, hour.sky[2], hour.sky[4]), 0.38)


def mountains(canvas: Canvas, hour: Hour) -> None:
    rng = np.random.default_rng(8)
    ranges = (
        ((-20, 420), (190, 300), (370, 400), (590, 285), (930, 520), (1100, 480), (1290, 350), (1440, 420),
         (1680, 250), (1940, 400)),
        ((-20, 370), (110, 410), (330, 490), (480, 440), (880, 590), (1150, 570), (1500, 470), (1640, 500),
         (1850, 390), (1940, 420)),
    )
    for depth, peaks in enumerate(ranges):
        tone = mix(hour.far, hour.near, depth * 0.27)
        rock = canvas.draw(tone, ground(roughen(polygon(*peaks), 0.07, rng), SHORE))
        for (_, before), (x, y), (_, after) in zip(peaks, peaks[1:], peaks[2:]):
            if y < min(before, after):
                toward = 1 if x < hour.disc[0] else -1
                spine = roughen(polygon((x, y - 8), (x - toward * 25, y + 90), (x + toward * 70, SHORE)), 0.16, rng, 3)
                face = np.concatenate([spine, polygon((x + toward * 330, SHORE), (x + toward * 210, y))])
                canvas.fill(rock * canvas.mask(face) * canvas.halo(x, y, 330), hour.sky[4], 0.5 - depth * 0.22)
        canvas.fill(rock * canvas.ramp(380 + depth * 90, SHORE + 30), hour.sky[3], 0.7 - depth * 0.15)


def woods(canvas: Canvas, hour: Hour) -> None:
    rng = np.random.default_rng(1)
    for depth, outline in ((0.5, "M -20,530 C 250,540 450,610 860,638"),
                           (0.5, "M 1130,638 C 1500,620 1700,560 1940,545"),
                           (0.7, "M -20,590 C 150,590 300,625 520,640")):
        line = path(outline)
        xs = rng.uniform(line[0, 0], line[-1, 0], 150)
        trees = [pine(x, y + 6, rng.uniform(0.5, 1) * (18 + (SHORE - y) * 0.5 * depth + 30 * depth), rng)
                 for x, y in zip(xs, np.interp(xs, *line.T))]
        wood = canvas.draw(mix(hour.far, hour.near, depth), ground(line, SHORE + 4), *trees)
        canvas.fill(wood * canvas.ramp(560, SHORE + 40), hour.sky[3], 0.25)


def tower(canvas: Canvas, wall: Paint, trim: Paint, glass: Paint) -> None:
    """Its foot is at the origin, and its lamp 212 above."""
    shaft = canvas.draw(wall, polygon((-33, 20), (-21, -186), (21, -186), (33, 20)))
    canvas.fill(shaft * canvas.mask(box(-40, -150, 40, -120), box(-40, -84, 40, -52)), mix(trim, "#b8434f", 0.4))
    canvas.shade(shaft * canvas.mask(polygon((7, -190), (40, -190), (40, 20), (11, 20))), trim, 0.4)
    canvas.draw(glass, box(-17, -228, 17, -192))
    bars = [rod(x, -230, x, -190, 1.8) for x in (-17, -6, 6, 17)]
    rail = [rod(x, -203, x, -190, 1) for x in range(-30, 31, 6)]
    canvas.draw(trim, *bars, *rail, rod(-31, -203, 31, -203, 1.4), arch(-8, -26, 8, 4), arch(-3.5, -110, 3.5, -94),
                arch(-3, -174, 3, -160), polygon((-33, -192), (33, -192), (22, -181), (-22, -181)), oval(0, -254, 3),
                symmetric(path("M 0,-268 L 1,-250 C 12,-248 19,-238 20,-231 L 25,-227 L 0,-227")))


def island(canvas: Canvas, hour: Hour, lit: bool) -> None:
    rng = np.random.default_rng(5)
    tone = mix(hour.far, hour.near, 0.8)
    canvas.at(1390, SHORE - 62, 1.05)
    tower(canvas, mix(hour.sky[4], tone, 0.42), tone, "#fff3cf" if lit else mix(hour.sky[2], tone, 0.4))
    rock = roughen(polygon((-250, 64), (-150, 30), (-60, 0), (70, -4), (150, 30), (240, 64)), 0.07, rng, 3)
    trees = [pine(x, y, height, rng) for x, y, height in (
        (-172, 44, 50), (-140, 32, 76), (-108, 20, 96), (-74, 10, 70), (66, 4, 104), (98, 14, 124), (130, 26, 86),
        (162, 40, 62))]
    canvas.draw(tone, rock, *trees)
    if lit:
        beam = blur(canvas.mask(polygon((0, -216), (-1400, -420), (-1400, -40), (0, -206)),
                                polygon((0, -216), (600, -290), (600, -130), (0, -206))), 5)
        canvas.light(beam * canvas.halo(0, -212, 1250), "#ffdf80", 1.25)
        canvas.glow(0, -212, 260, FLAME, 0.8)
        canvas.glow(0, -212, 60, "#ffffff", 1.0)
    canvas.at()


def water(canvas: Canvas, hour: Hour) -> None:
    rng = np.random.default_rng(2)
    depth = np.arange(HEIGHT - SHORE)
    swell = np.sin(depth ** 0.72 * 1.9) * np.sin(depth ** 0.6 * 0.9 + 1) * (1.5 + depth * 0.07)
    for row, shift in zip(depth, swell):
        mirrored = canvas.color[SHORE - 1 - int(row * 1.12)]
        canvas.color[SHORE + row] = mirrored[(np.arange(WIDTH) + int(shift)).clip(0, WIDTH - 1)]
    lake = canvas.ramp(SHORE - 1, SHORE)
    canvas.fill(lake, canvas.gradient(SHORE, HEIGHT, hour.sky[3], hour.sky[1], hour.sky[0]), 0.42)

    def ripples(xs: Shape) -> list[Shape]:
        downs = rng.uniform(0, 1, len(xs)) ** 1.6
        return [oval(x, SHORE + 4 + down * 430, rng.uniform(14, 50) * (1 + down * 2), 0.7 + down * 1.8)
                for x, down in zip(xs, downs)]

    canvas.draw(hour.sky[4], *ripples(rng.uniform(0, WIDTH, 90)), box(0, SHORE, WIDTH, SHORE + 1.5), opacity=0.22)
    canvas.fill(canvas.mask(*ripples(rng.normal(hour.disc[0], 42, 70))) * canvas.ramp(1150, SHORE), hour.light, 0.6)


def valley(hour: Hour, lit: bool = False) -> Canvas:
    canvas = Canvas()
    sky(canvas, hour)
    mountains(canvas, hour)
    woods(canvas, hour)
    island(canvas, hour, lit)
    water(canvas, hour)
    return canvas
