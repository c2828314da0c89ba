"""Outlines, as arrays of points."""

import re

import numpy as np
from numpy.typing import NDArray

Shape = NDArray[np.float64]


def polygon(*points: tuple[float, float]) -> Shape:
    return np.array(points, dtype=np.float64)


def box(left: float, top: float, right: float, bottom: float) -> Shape:
    return polygon((left, top), (right, top), (right, bottom), (left, bottom))


def arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Shape:
    """Part of an ellipse, in degrees clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 72))
    return np.stack([x + across * np.cos(angles), y + down * np.sin(angles)], axis=1)


def oval(x: float, y: float, across: float, down: float = 0) -> Shape:
    return arc(x, y, across, down or across, 0, 360)


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    corners = [(right - radius, bottom - radius), (left + radius, bottom - radius),
               (left + radius, top + radius), (right - radius, top + radius)]
    return np.concatenate([arc(x, y, radius, radius, 90 * n, 90 * n + 90) for n, (x, y) in enumerate(corners)])


def arch(left: float, top: float, right: float, bottom: float) -> Shape:
    radius = (right - left) / 2
    return np.concatenate([arc(left + radius, top + radius, radius, radius, 180, 360),
                           polygon((right, bottom), (left, bottom))])


def path(outline: str) -> Shape:
    """Follows SVG's absolute M, L, Q and C commands, one segment to a letter."""
    points: list[Shape] = []
    for letter, numbers in re.findall(r"([MLQC])([^MLQC]*)", outline):
        controls = np.array([float(n) for n in numbers.replace(",", " ").split()]).reshape(-1, 2)
        if letter in "ML":
            points.append(controls)
            continue
        along = np.linspace(0, 1, 32)[1:, None]
        curve = [points[-1][-1], *controls]
        while len(curve) > 1:
            curve = [a * (1 - along) + b * along for a, b in zip(curve, curve[1:])]
        points.append(curve[0])
    return np.concatenate(points)


def place(shape: Shape, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Shape:
    """Scales and turns a shape about the origin, in degrees clockwise, then moves it."""
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    placed: Shape = shape @ np.array([[cos, sin], [-sin, cos]]) * scale + np.array([x, y])
    return placed


def flip(shape: Shape) -> Shape:
    return np.asarray(shape * np.array([-1.0, 1.0]))


def pair(shape: Shape) -> list[Shape]:
    return [shape, flip(shape)]


def symmetric(half: Shape) -> Shape:
    return np.concatenate([half, flip(half)[::-1]])


def stroke(line: Shape, width: float, taper: bool = False) -> Shape:
    """The outline of a line. A tapered one swells in the middle, like a brush stroke."""
    heading = np.gradient(line, axis=0)
    normal = heading[:, ::-1] * np.array([1, -1]) / np.maximum(np.hypot(*heading.T), 1e-9)[:, None]
    if taper:
        normal *= 0.15 + 0.85 * np.sin(np.linspace(0, np.pi, len(line)))[:, None].clip(0) ** 0.6
    return np.concatenate([line + normal * width / 2, (line - normal * width / 2)[::-1]])


def rod(x0: float, y0: float, x1: float, y1: float, width: float) -> Shape:
    return stroke(polygon((x0, y0), (x1, y1)), width)


def sparkle(x: float, y: float, size: float) -> Shape:
    return place(path("M 0,-1 Q .12,-.12 1,0 Q .12,.12 0,1 Q -.12,.12 -1,0 Q -.12,-.12 0,-1"), x, y, size)


def pine(x: float, y: float, height: float, rng: np.random.Generator) -> Shape:
    tiers = int(np.clip(height / 22, 4, 15))
    sides = []
    for sign in (1, -1):
        points = [(0.0, -1.0)]
        for tier in range(1, tiers + 1):
            down = tier / tiers
            reach = sign * (0.02 + 0.19 * down) * rng.uniform(0.8, 1.15)
            drop = -1 + 0.92 * down + rng.uniform(-0.012, 0.012)
            points += [(reach * 0.62, drop - 0.4 / tiers), (reach, drop), (reach * 0.38, drop - 0.18 / tiers)]
        sides.append(polygon(*points, (sign * 0.015, -0.09), (sign * 0.015, 0.1)))
    return place(np.concatenate([sides[0], sides[1][::-1]]), x, y, height)


def roughen(line: Shape, roughness: float, rng: np.random.Generator, rounds: int = 4) -> Shape:
    """Bends each segment at its middle, again and again, as a skyline is bent."""
    for _ in range(rounds):
        lengths = np.hypot(*np.diff(line, axis=0).T)[:, None]
        middles = (line[:-1] + line[1:]) / 2 + rng.uniform(-1, 1, (len(line) - 1, 2)) * lengths * roughness
        line = np.insert(line, np.arange(1, len(line)), middles, axis=0)
    return line


def ground(line: Shape, bottom: float) -> Shape:
    """Everything under a skyline."""
    return np.concatenate([line, polygon((line[-1, 0], bottom), (line[0, 0], bottom))])
