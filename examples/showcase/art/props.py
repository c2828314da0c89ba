"""Things to click, and things to look at closely."""

import numpy as np

from canvas import Canvas, Pixels
from shapes import Shape, box, oval, path, place, polygon, rod, rounded, sparkle, stroke

PAPER, INK, WAX, BRASS = "#f6e3bf", "#4a3350", "#b8434f", "#e0a850"
KETTLE = (
    ((-110, 130), (110, 130), (140, 20), (80, -55), (-80, -55), (-135, 20), (-110, 130)),
    ((-80, -55), (-62, -150), (0, -182), (62, -150), (80, -55)),
    ((-122, 78), (-205, 30), (-250, -62), (-190, -30), (-135, 20)),
)


def handwriting(left: float, right: float, y: float, size: float) -> list[Shape]:
    """Loops that look like words in no language, so that no picture needs translating."""
    rng, words = np.random.default_rng(int(y + 1000)), []
    while left < right - size * 2:
        letters = int(min(rng.integers(3, 8), (right - left) // size))
        along = np.linspace(0, letters, letters * 24)
        tall = rng.choice([0.7, 0.9, 1.0, 2.1], letters + 1)[along.astype(int)]
        rise = (1 - np.cos(along * 2 * np.pi)) / 2 * tall * size
        xs = left + (along + 0.3 * np.sin(along * 2 * np.pi)) * size + rise * 0.35
        words.append(stroke(np.stack([xs, y - rise], axis=1), size * 0.14))
        left += (letters + 1) * size
    return words


def envelope(canvas: Canvas) -> None:
    paper = canvas.draw(PAPER, rounded(-300, -190, 300, 190, 10))
    canvas.shade(paper * (1 - canvas.halo(-20, 0, 900, 650)), "#b98350", 0.75)
    canvas.shade(paper * canvas.mask(stroke(oval(-200, 120, 92), 9)), "#a9713f", 0.3)
    stamp = canvas.mask(box(165, -162, 272, -36))
    holes = [oval(x, y, 4.5) for x in np.linspace(165, 272, 8) for y in (-162, -36)]
    holes += [oval(x, y, 4.5) for y in np.linspace(-162, -36, 9) for x in (165, 272)]
    canvas.fill(stamp * (1 - canvas.mask(*holes)), "#fffaf0")
    canvas.draw("#2f8c96", box(177, -150, 260, -48))
    canvas.draw("#fffaf0", path("M 220,-138 Q 246,-110 248,-80 L 220,-80"),
                polygon((215, -128), (215, -80), (190, -80)),
                polygon((188, -74), (250, -74), (240, -62), (198, -62)))
    waves = [stroke(path(f"M 160,{y} C 200,{y - 22} 230,{y + 22} 285,{y - 4}"), 3) for y in (-78, -62, -46)]
    canvas.draw(INK, stroke(oval(118, -84, 50), 3), stroke(oval(118, -84, 36), 2), *waves, opacity=0.4)
    canvas.draw(INK, *handwriting(-210, 110, 20, 17), *handwriting(-170, 200, 78, 17), *handwriting(-40, 190, 134, 17),
                opacity=0.85)


def letter(size: float) -> Canvas:
    canvas = Canvas(round(660 * size), round(460 * size))
    canvas.at(330 * size, 230 * size, size, -5)
    envelope(canvas)
    return canvas


def note() -> Canvas:
    canvas = Canvas(170, 210)
    canvas.at(85, 108, 1, 4)
    canvas.draw("#fff3da", box(-70, -92, 70, 92))
    canvas.draw(INK, *(word for y in range(-42, 80, 23) for word in handwriting(-54, 58, y, 6.5)), opacity=0.8)
    canvas.draw(WAX, oval(0, -76, 9), shadow=3)
    return canvas


def ledger() -> Canvas:
    canvas = Canvas(300, 120)
    canvas.at(150, 120)
    for left, right, top, cover in ((-140, 135, -52, "#23707e"), (-118, 120, -100, WAX)):
        canvas.draw(cover, rounded(left, top, right, top + 50, 12), shadow=3)
        pages = canvas.draw(PAPER, rounded(left + 70, top + 9, right, top + 41, 5))
        canvas.shade(pages * canvas.mask(*(box(-200, top + y, 200, top + y + 1) for y in range(15, 40, 6))), INK, 0.4)
        canvas.draw(BRASS, *(box(left + x, top, left + x + 5, top + 50) for x in (22, 44)))
    canvas.draw("#f2b84b", polygon((60, -74), (78, -74), (78, -28), (69, -37), (60, -28)))
    return canvas


def kettle(canvas: Canvas, inside: Pixels, lines: float) -> None:
    strokes = [rod(*a, *b, 3) for chain in KETTLE for a, b in zip(chain, chain[1:])]
    canvas.fill(inside * canvas.mask(*strokes), "#bfe3f0", lines)
    stars = sorted({star for chain in KETTLE for star in chain})
    for x, y in stars:
        canvas.fill(inside * (canvas.halo(x, y, 34) - 0.02).clip(0), "#ffe6a8", 0.7)
    steam = [sparkle(-262 - 9 * n * (-1) ** n, -100 - 32 * n, 11 - 2 * n) for n in range(3)]
    canvas.draw("#fffbe6", *(sparkle(x, y, 17) for x, y in stars), *steam)


def constellation() -> Canvas:
    canvas = Canvas(480, 330)
    canvas.at(285, 190, 0.8, -6)
    kettle(canvas, canvas.ramp(-1, 0), 0.5)
    return canvas


def eyepiece() -> Canvas:
    canvas, rng = Canvas(660, 660), np.random.default_rng(12)
    canvas.at(330, 330)
    canvas.draw(canvas.gradient(0, 660, "#f7d488", "#9a6630"), oval(0, 0, 326))
    canvas.draw("#6b4424", *(place(rod(308, 0, 318, 0, 2.5), turn=turn) for turn in range(0, 360, 5)))
    glass = canvas.draw(canvas.gradient(30, 630, "#0a1030", "#24477d"), oval(0, 0, 300))
    dust = [oval(x, y, rng.uniform(0.7, 1.9)) for x, y in rng.uniform(-300, 300, (260, 2))]
    canvas.fill(glass * canvas.mask(*dust), "#e4f1f2", 0.6)
    canvas.at(372, 350, 0.98, -6)
    kettle(canvas, glass, 0.65)
    return canvas


def ripples() -> Canvas:
    """A transition mask: rings that spread from the middle."""
    canvas = Canvas(640, 360)
    reach = np.hypot(canvas.xs - 320, (canvas.ys - 200) * 1.9) / 500
    canvas.fill(canvas.ramp(-1, 0), (reach * 0.9 + 0.05 + 0.04 * np.sin(reach * 55)).astype(np.float32))
    return canvas


def icon() -> Canvas:
    canvas = Canvas(256, 256)
    canvas.draw(canvas.gradient(0, 256, "#2d2a5e", "#d06a7f", "#ffa072"), rounded(6, 6, 250, 250, 52))
    canvas.at(128, 132, 1, -8)
    canvas.draw(PAPER, rounded(-86, -58, 86, 58, 8), shadow=6)
    canvas.draw("#fff3da", polygon((-84, -57), (84, -57), (0, 16)), shadow=3)
    canvas.draw(WAX, oval(0, 12, 20))
    canvas.draw("#ffd79a", sparkle(0, 12, 14))
    return canvas
