"""Picture-book drawing: flat colours inside a line that wanders a little."""

from contextlib import contextmanager
from typing import Iterator

import numpy as np
from PIL import Image, ImageDraw

from canvas import OVERSAMPLE, Canvas, Paint, Pixels
from shapes import Shape, path, place

INK, PAPER, WHITE = "#38324c", "#fbf0d9", "#fffaf0"
TOMATO, MUSTARD, PINK, PLUM = "#e0654a", "#f0b94d", "#f4b9a4", "#96608a"
TEAL, SKY, SLATE, WATER = "#3f918d", "#c2e2dc", "#6b79a3", "#8cc7cf"
GRASS, LEAF, PINE = "#b9d08e", "#7fb072", "#568c6c"
WOOD, OAK, STONE, CRUST = "#d19c66", "#96634a", "#ead9b8", "#dd9a4b"


def wander(line: Shape, reach: float) -> Shape:
    """Bends a line by where it lies, so that two shapes that share an edge still meet."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    steps = np.union1d(along, np.arange(0, along[-1], 12))
    x, y = (np.interp(steps, along, axis) for axis in line.T)
    return np.stack([x + reach * np.sin(y / 23 + x / 71), y + reach * np.sin(x / 29 + y / 59)], axis=1)


def pen_mask(piece: Canvas, lines: list[Shape], width: float) -> Pixels:
    image = Image.new("L", (piece.width * OVERSAMPLE, piece.height * OVERSAMPLE))
    draw, radius = ImageDraw.Draw(image), width * OVERSAMPLE / 2
    for line in lines:
        draw.line((line * OVERSAMPLE).flatten().tolist(), fill=255, width=round(2 * radius))
        for x, y in line * OVERSAMPLE:
            draw.ellipse((x - radius + 0.5, y - radius + 0.5, x + radius - 0.5, y + radius - 0.5), fill=255)
    return np.asarray(image.reduce(OVERSAMPLE), dtype=np.float32)[..., None] / np.float32(255)


class Sketch(Canvas):
    """Its size and its shapes are in units of `zoom` pixels. The pen is in pixels, and so is the same on all things."""

    def __init__(self, width: int = 1280, height: int = 720, zoom: float = 1.5, pen: float = 3.4) -> None:
        super().__init__(round(width * zoom), round(height * zoom))
        self.at(scale=zoom)
        self.pen, self.reach = pen, pen * 0.3

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        before = self.origin
        x, y = place(np.array([[x, y]]), *before)[0]
        self.at(x, y, before[2] * scale, before[3] + turn)
        yield
        self.origin = before

    def piece(self, lines: list[Shape], margin: float) -> tuple[Canvas, list[Shape]]:
        """A canvas that shares the pixels around those lines, which is much quicker to paint; and the lines on it."""
        placed = [wander(place(line, *self.origin), self.reach) for line in lines]
        points, size = np.concatenate(placed), np.array([self.width, self.height])
        left, top = np.floor(points.min(axis=0) - margin - 2).clip(0, size - 1).astype(int)
        right, bottom = np.ceil(points.max(axis=0) + margin + 2).clip(1, size).astype(int)
        piece = Canvas(right - left, bottom - top)
        piece.color, piece.alpha = self.color[top:bottom, left:right], self.alpha[top:bottom, left:right]
        return piece, [line - (left, top) for line in placed]

    def flat(self, paint: Paint, *shapes: Shape, opacity: float = 1) -> None:
        piece, placed = self.piece([np.concatenate([shape, shape[:1]]) for shape in shapes], 0)
        piece.draw(paint, *placed, opacity=opacity)

    def cut(self, paint: Paint, *shapes: Shape, plump: float = 0, edge: Paint = INK) -> None:
        """One outline goes round them all. `plump` shades that much of the side away from the light."""
        piece, placed = self.piece([np.concatenate([shape, shape[:1]]) for shape in shapes], self.pen)
        piece.fill(pen_mask(piece, placed, 2 * self.pen), edge)
        inside = piece.draw(paint, *placed)
        if plump:
            shift = np.array([1, 0.6]) * plump * self.origin[2]
            piece.shade(inside * (1 - piece.mask(*(shape - shift for shape in placed))), PLUM, 0.3)

    def line(self, *lines: Shape | str, paint: Paint = INK, weight: float = 1, opacity: float = 1) -> None:
        width = self.pen * weight
        piece, placed = self.piece([path(line) if isinstance(line, str) else line for line in lines], width)
        piece.fill(pen_mask(piece, placed, width), paint, opacity)

    def wash(self, *paints: Paint, down_to: float = 720) -> None:
        self.fill(np.ones_like(self.alpha), self.gradient(0, down_to * self.origin[2], *paints))
