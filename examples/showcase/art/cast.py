"""Juniper the fox and Orrin the owl. An expression is a few numbers."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Callable

import numpy as np

from canvas import Canvas, Pixels, blur
from shapes import Shape, arc, box, flip, oval, pair, path, place, polygon, rod, stroke, symmetric

INK, CREAM, BRASS = "#2b1a2e", "#fff0d9", "#f0bd62"
SIZE = (820, 960)


@dataclass(frozen=True)
class Face:
    lid: float = 0.15  # How far the eyes are shut. At 1 they are two happy arcs.
    frown: float = 0  # Degrees by which the brows dip inwards.
    lift: float = 0  # Of the brows.
    smile: float = 0
    gape: float = 0
    ears: float = 0  # Degrees by which they droop.
    tilt: float = 0
    gaze: tuple[float, float] = (0, 0)


FACES = {
    "calm": Face(smile=0.45, tilt=-2),
    "glad": Face(lid=1, frown=-8, lift=8, smile=1, gape=0.7, ears=4, tilt=6),
    "wary": Face(lid=0.42, frown=17, lift=-6, smile=-0.25, ears=10, tilt=-4, gaze=(-0.6, 0)),
    "sad": Face(lid=0.36, frown=-20, lift=2, smile=-0.7, ears=27, tilt=5, gaze=(0.3, 0.7)),
    "startled": Face(lid=0, frown=-8, lift=20, gape=1, ears=-7, tilt=-3),
}


def eyes(canvas: Canvas, face: Face, apart: float, size: float, iris: str) -> None:
    for side in (1, -1):
        x = side * apart
        if face.lid == 1:
            canvas.draw(INK, stroke(arc(x, size * 0.45, size, size * 0.8, 195, 345), 12, taper=True))
            continue
        lid = place(box(-size * 2, -size * 3, size * 2, 0), x, size * (face.lid * 2.3 - 1.25), turn=-side * face.frown)
        opening = canvas.mask(oval(x, 0, size, size * 1.12))
        lashes = canvas.mask(oval(x + side, -2, size + 4, size * 1.12 + 4)) * (1 - canvas.mask(place(lid, 0, -7)))
        opening *= 1 - canvas.mask(lid)
        canvas.fill(lashes, INK)
        canvas.fill(opening, iris)
        look_x, look_y = x + face.gaze[0] * size * 0.3, face.gaze[1] * size * 0.3
        pupil = size * (0.52 if face.lid == 0 else 0.72)
        canvas.fill(opening * canvas.mask(oval(look_x, look_y, pupil, pupil * 1.15)), INK)
        glints = [oval(look_x - size * 0.3, look_y - size * 0.25, size * 0.22),
                  oval(look_x + size * 0.3, look_y + size * 0.4, size * 0.1)]
        canvas.fill(opening * canvas.mask(*glints), "#ffffff")


def finish(canvas: Canvas) -> Canvas:
    """Lamplight from the left, and the night on the right."""
    rim = canvas.alpha * (1 - blur(np.roll(canvas.alpha, 7, axis=1), 2))
    canvas.light(rim, "#ffd9a0", 0.5)
    canvas.shade(canvas.alpha * (1 - blur(np.roll(canvas.alpha, -46, axis=1), 26)), "#5a4a9a", 0.4)
    canvas.shade(canvas.ramp(620, 1000), "#40386e", 0.55)
    return canvas


def fox_body(canvas: Canvas) -> None:
    tail = canvas.draw("#d9622f", path("M 120,420 C 330,400 420,230 375,70 C 360,10 335,-30 345,-85 "
                                       "C 250,-50 195,40 205,140 C 210,220 180,270 120,290"))
    canvas.fill(tail * canvas.mask(path("M 180,90 L 240,50 L 255,105 L 295,55 L 325,115 L 345,60 L 400,110 "
                                        "L 420,-100 L 180,-100")), CREAM)
    coat = canvas.draw("#23707e", symmetric(path("M 0,-30 L 85,-20 C 150,10 195,35 210,120 C 225,210 240,320 246,420 "
                                                 "L 0,420")), shadow=14)
    canvas.shade(coat * canvas.mask(*pair(stroke(path("M 150,130 Q 150,280 168,440"), 12, taper=True))), INK, 0.4)
    jersey = canvas.draw(CREAM, polygon((-95, -20), (95, -20), (0, 215)))
    canvas.fill(jersey * canvas.mask(*(box(-99, y, 99, y + 13) for y in range(50, 220, 28))), "#2c4468")
    canvas.draw("#2f8c96", *pair(path("M 80,-25 L 160,45 L 118,78 L 140,108 L 0,228 Q 50,110 80,-25")), shadow=7)
    canvas.draw(BRASS, *(oval(x, y, 12) for x in (-48, 48) for y in (255, 325, 395)), shadow=3)
    canvas.draw("#d89a35", path("M -70,30 C -100,90 -112,150 -104,215 L -44,205 C -48,150 -35,90 -10,45"), shadow=6)
    scarf = canvas.draw("#f2b84b", path("M -118,-45 Q 0,-10 118,-45 C 140,-20 135,15 112,35 Q 0,95 -112,35 "
                                        "C -135,15 -140,-20 -118,-45"), shadow=8)
    canvas.shade(scarf * canvas.mask(stroke(path("M -120,0 Q 0,70 120,-5"), 8, taper=True)), "#b0602a", 0.6)


def fox_mouth(canvas: Canvas, face: Face) -> None:
    if face.gape:
        wide, deep = 17 + 19 * face.smile, 150 + 36 * face.gape
        mouth = canvas.draw("#5a2238", symmetric(path(f"M 0,140 L {wide},{146 - 8 * face.smile} "
                                                      f"Q {wide},{deep} 0,{deep}")))
        canvas.fill(mouth * canvas.mask(oval(0, deep, 20, 15)), "#ee8a86")
    corner = 147 - 20 * face.smile
    if face.smile or not face.gape:
        lip = path(f"M -2,139 Q 24,{146 + 14 * face.smile} {40 + 14 * face.smile},{corner}")
        canvas.draw(INK, *pair(stroke(lip, 6, taper=True)))
    canvas.draw(INK, rod(0, 115, 0, 141, 4.5), symmetric(path("M 0,88 C 20,88 30,92 28,102 Q 18,122 0,124")))
    canvas.draw("#ffffff", oval(-8, 96, 8, 3.5), opacity=0.5)


def fox(face: Face | None) -> Canvas:
    canvas = Canvas(*SIZE)
    canvas.at(400, 550)
    fox_body(canvas)
    if face is None:
        return finish(canvas)
    canvas.at(400, 368, 1, face.tilt)
    ear_turn = 14 + face.ears

    def ear(shape: Shape) -> list[Shape]:
        return pair(place(shape, 98, -88, turn=ear_turn))

    ears = canvas.draw("#dd6630", *ear(path("M -72,20 C -70,-80 -35,-170 8,-226 C 62,-160 85,-70 66,40")))
    canvas.fill(ears * canvas.mask(*ear(path("M -90,-120 Q 0,-190 100,-105 L 100,-250 L -90,-250"))), "#3d2236")
    canvas.draw("#7a3038", *ear(path("M -40,0 C -38,-60 -18,-115 8,-152 C 38,-110 52,-55 42,10")))
    canvas.draw(CREAM, *ear(path("M -42,0 L -30,-78 L -14,-52 L 0,-92 L 10,-50 L 32,-66 L 26,-28 L 44,-26 L 40,14")))
    head = canvas.draw(canvas.gradient(220, 460, "#f08a3c", "#e56d32"), symmetric(path(
        "M 0,-148 C 80,-148 140,-115 164,-55 C 178,-18 202,12 240,30 Q 222,44 200,46 Q 210,62 226,72 "
        "Q 200,86 172,86 C 135,135 85,150 52,178 Q 28,200 0,200")), shadow=12)
    canvas.draw("#f08a3c", path("M -50,-135 Q -35,-175 -2,-186 L -8,-160 Q 15,-180 42,-176 Q 28,-160 34,-138"))
    cheeks = symmetric(path("M 0,112 L 22,104 C 34,70 55,38 100,30 C 150,22 190,12 250,20 L 250,230 L 0,230"))
    canvas.fill(head * canvas.mask(cheeks), CREAM)
    canvas.fill(head * blur(canvas.mask(*pair(oval(118, 62, 34, 16))), 9), "#f59a86", 0.55)
    canvas.shade(head * canvas.mask(path("M 60,-200 C 190,-60 150,90 10,215 L 300,215 L 300,-200")), "#b06a80", 0.22)
    eyes(canvas, face, 76, 27, "#f7c95c")
    brow = place(stroke(path("M -26,4 Q 0,-8 28,2"), 15, taper=True), 74, -56 - face.lift, turn=-face.frown)
    canvas.draw(CREAM, *pair(brow))
    fox_mouth(canvas, face)
    return finish(canvas)


def feathers(canvas: Canvas, inside: Pixels, paint: str) -> None:
    marks = [stroke(path(f"M {x - 15},{y} Q {x},{y + 30} {x + 15},{y}"), 7, taper=True)
             for row, y in enumerate(range(40, 420, 40)) for x in range(-162 + row % 2 * 27, 170, 54)]
    canvas.fill(inside * canvas.mask(*marks), paint)


def owl_body(canvas: Canvas) -> None:
    body = canvas.draw("#e6d9c8", symmetric(path("M 0,-90 L 170,-70 C 260,40 290,220 268,420 L 0,420")))
    feathers(canvas, body, "#a08f9c")
    cape = path("M 150,-85 C 270,0 322,200 300,420 L 150,420 C 165,270 130,130 20,52")
    cloth = canvas.draw("#77365f", *pair(cape), shadow=12)
    hem = stroke(path("M 172,430 C 187,265 150,118 38,38"), 8)
    canvas.fill(cloth * canvas.mask(*pair(hem)), BRASS)
    folds = stroke(path("M 205,70 Q 262,230 245,440"), 14, taper=True)
    canvas.shade(cloth * canvas.mask(*pair(folds)), INK, 0.35)
    canvas.draw("#934574", *pair(path("M 160,-90 C 215,-50 245,0 252,40 C 180,100 80,100 8,54")), shadow=8)
    canvas.draw(BRASS, oval(0, 66, 27), shadow=4)
    canvas.draw("#2f8c96", oval(0, 66, 16))
    canvas.draw("#ffffff", oval(-5, 61, 4), opacity=0.7)


def owl(face: Face | None) -> Canvas:
    canvas = Canvas(*SIZE)
    canvas.at(410, 550)
    owl_body(canvas)
    if face is None:
        return finish(canvas)
    canvas.at(410, 385, 1, face.tilt)
    tuft = path("M -70,20 C -50,-50 10,-100 78,-128 Q 70,-92 52,-70 Q 72,-76 92,-74 Q 78,-42 54,-26 L 76,-22 L 40,50")
    canvas.draw("#635c80", *pair(place(tuft, 135, -125, turn=face.ears * 1.3 - 6)))
    head = canvas.draw(canvas.gradient(200, 560, "#8a83a6", "#6d6589"), symmetric(path(
        "M 0,-182 C 140,-182 226,-115 230,0 C 232,110 140,178 0,186")), shadow=14)
    specks = [oval(x, y, 4, 7) for x, y in ((0, -150), (28, -158), (17, -128), (56, -156), (0, -104))]
    canvas.draw(CREAM, *specks, *map(flip, specks), opacity=0.6)
    disc = symmetric(path("M 0,-52 C 40,-135 190,-135 198,-5 C 202,95 110,152 0,162"))
    canvas.draw("#4c4468", place(disc, scale=1.06))
    canvas.draw(CREAM, disc)
    canvas.draw("#ecd5bd", *pair(oval(90, 0, 80)))
    canvas.shade(head * canvas.mask(path("M 90,-220 C 230,-60 200,110 20,215 L 300,215 L 300,-220")), "#8a6aa0", 0.25)
    eyes(canvas, face, 90, 41, "#f59e3c")
    lens = canvas.mask(*pair(oval(90, 0, 68)))
    canvas.light(lens * canvas.mask(rod(90, 80, 170, -20, 22), rod(-90, 80, -10, -20, 22)), "#ffffff", 0.35)
    canvas.draw("#c48a35", *pair(stroke(oval(90, 0, 69), 8)), stroke(arc(0, 0, 24, 16, 195, 345), 8),
                *pair(rod(158, -8, 222, -26, 6)), shadow=3)
    brow = path("M -68,14 C -40,-26 30,-34 104,-30 Q 86,-16 66,-12 L 88,-2 C 30,6 -20,-2 -68,14")
    canvas.draw("#ffffff", *pair(place(brow, 92, -80 - face.lift, turn=-face.frown * 0.9)), shadow=4)
    if face.gape:
        canvas.draw("#d0862e", oval(0, 88, 24, 22 + 22 * face.gape))
        canvas.draw("#5a2238", oval(0, 86, 18, 14 + 22 * face.gape))
    canvas.draw("#b89a90", *pair(stroke(path(f"M 14,82 Q 38,{90 + 12 * face.smile} 60,{94 - 16 * face.smile}"), 6,
                                        taper=True)))
    beak = path("M 0,26 C 20,28 30,46 27,62 Q 18,88 0,108")
    canvas.draw("#f2b84b", symmetric(beak), shadow=4)
    canvas.draw("#d0862e", beak)
    return finish(canvas)


Painter = Callable[[Face | None], Canvas]


def layer(paint: Painter, under: Face | None, face: Face) -> Canvas:
    """Just what has to be laid over one picture to make the other."""
    before, after = paint(under), paint(face)
    differs = (np.abs(after.color - before.color).max(axis=2, keepdims=True) > 0.01).astype(np.float32)
    kept = (blur(differs, 3) * 4).clip(0, 1)
    after.color *= kept
    after.alpha *= kept
    return after


def layers(who: str, paint: Painter) -> dict[str, Callable[[], Canvas]]:
    pictures: dict[str, Callable[[], Canvas]] = {f"{who}/body": partial(paint, None)}
    for name, face in FACES.items():
        pictures[f"{who}/face/{name}"] = partial(layer, paint, None, face)
        pictures[f"{who}/mouth/{name}"] = partial(layer, paint, face, replace(face, gape=0.25 if face.gape else 0.6))
        if face.lid < 1:
            pictures[f"{who}/eyelids/{name}"] = partial(layer, paint, face, replace(face, lid=0.99))
    return pictures
