"""Cut-paper painting: flat shapes, gradients, soft shadows and light."""

import subprocess
import tempfile
from pathlib import Path
from typing import Union

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from shapes import Shape, place

Pixels = NDArray[np.float32]
Paint = Union[str, Pixels]
WIDTH, HEIGHT = 1920, 1080
OVERSAMPLE = 3


def rgb(paint: Paint) -> Pixels:
    if isinstance(paint, str):
        return np.array(ImageColor.getrgb(paint), dtype=np.float32) / np.float32(255)
    return paint


def mix(first: Paint, second: Paint, share: float) -> Pixels:
    return rgb(first) * np.float32(1 - share) + rgb(second) * np.float32(share)


def blur(mask: Pixels, radius: float) -> Pixels:
    image = Image.fromarray((mask[..., 0].clip(0, 1) * 255).astype(np.uint8))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(radius)), dtype=np.float32)[..., None] / np.float32(255)


class Canvas:
    """Holds colour premultiplied by alpha. Shapes are scaled, turned and then moved to `origin` as they are drawn."""

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.width, self.height = width, height
        self.color: Pixels = np.zeros((height, width, 3), dtype=np.float32)
        self.alpha: Pixels = np.zeros((height, width, 1), dtype=np.float32)
        self.xs: Pixels = np.arange(width, dtype=np.float32)[None, :, None]
        self.ys: Pixels = np.arange(height, dtype=np.float32)[:, None, None]
        self.origin = (0.0, 0.0, 1.0, 0.0)

    def at(self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> None:
        self.origin = (x, y, scale, turn)

    def mask(self, *shapes: Shape) -> Pixels:
        placed = [place(shape, *self.origin) for shape in shapes]
        points = np.concatenate(placed)
        left, top = np.floor(points.min(axis=0) - 1).clip(0, (self.width - 1, self.height - 1)).astype(int)
        right, bottom = np.ceil(points.max(axis=0) + 1).clip(1, (self.width, self.height)).astype(int)
        image = Image.new("L", ((right - left) * OVERSAMPLE, (bottom - top) * OVERSAMPLE))
        for shape in placed:
            ImageDraw.Draw(image).polygon(((shape - (left, top)) * OVERSAMPLE).flatten().tolist(), fill=255)
        mask = np.zeros_like(self.alpha)
        mask[top:bottom, left:right, 0] = np.asarray(image.reduce(OVERSAMPLE)) / 255
        return mask

    def ramp(self, start: float, end: float) -> Pixels:
        """A mask that is 0 at the row `start` and 1 at the row `end`."""
        return ((self.ys - np.float32(start)) / np.float32(end - start)).clip(0, 1)

    def gradient(self, top: float, bottom: float, *paints: Paint) -> Pixels:
        stops = np.array([rgb(paint) for paint in paints])
        rows = np.linspace(top, bottom, len(paints))
        return np.concatenate([np.interp(self.ys, rows, channel) for channel in stops.T], axis=2).astype(np.float32)

    def halo(self, x: float, y: float, across: float, down: float = 0) -> Pixels:
        (x, y), scale = place(np.array([[x, y]]), *self.origin)[0], self.origin[2]
        distance = np.hypot((self.xs - x) / (across * scale), (self.ys - y) / ((down or across) * scale))
        return np.asarray(np.exp(-2.5 * distance ** 1.4), dtype=np.float32)

    def fill(self, mask: Pixels, paint: Paint, opacity: float = 1) -> None:
        cover = mask * np.float32(opacity)
        self.color += (rgb(paint) - self.color) * cover
        self.alpha += (1 - self.alpha) * cover

    def draw(self, paint: Paint, *shapes: Shape, opacity: float = 1, shadow: float = 0) -> Pixels:
        """Returns the mask, for keeping later details inside it."""
        mask = self.mask(*shapes)
        if shadow:
            lowered = mask[(np.arange(self.height) - round(shadow * 0.8)).clip(0)]
            self.shade(blur(lowered, shadow), "#2a1838", 0.55)
        self.fill(mask, paint, opacity)
        return mask

    def shade(self, mask: Pixels, paint: Paint, strength: float) -> None:
        self.color *= 1 - (1 - rgb(paint)) * mask * np.float32(strength)

    def light(self, mask: Pixels, paint: Paint, strength: float) -> None:
        self.color += (self.alpha - self.color) * (rgb(paint) * mask * np.float32(strength)).clip(0, 1)

    def glow(self, x: float, y: float, radius: float, paint: Paint, strength: float) -> None:
        self.light(self.halo(x, y, radius), paint, strength)

    def over(self, other: "Canvas", mask: Pixels) -> None:
        self.color += other.color * mask - self.color * other.alpha * mask
        self.alpha += (1 - self.alpha) * other.alpha * mask

    def image(self, grain: float = 0) -> Image.Image:
        noise = np.random.default_rng(0).normal(0, grain, self.alpha.shape)
        straight = np.concatenate([self.color / np.maximum(self.alpha, 1e-5) + noise, self.alpha], axis=2)
        return Image.fromarray((straight.clip(0, 1) * 255).round().astype(np.uint8))

    def save(self, file: Path, grain: float = 0.007, quality: int = 88) -> None:
        # A little grain reads as paper, and keeps the encoder from banding the skies.
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            plain = Path(folder, "plain.png")
            self.image(grain).save(plain, compress_level=1)
            subprocess.run(["cwebp", "-quiet", "-q", str(quality), "-sharp_yuv", plain, "-o", file], check=True)
