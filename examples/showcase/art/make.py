#!/usr/bin/python3
"""Paints the showcase's pictures and plays its sounds into ../graphics and ../audio.

Needs Debian's python3-numpy, python3-pil, webp and vorbis-tools. Give names, such as `office`, to make only those.
"""

import sys
from functools import partial
from pathlib import Path
from typing import Callable

import cast
import indoors
import outdoors
import props
import sound
from canvas import Canvas
from landscape import DAWN, DUSK, NIGHT

PICTURES: dict[str, Callable[[], Canvas]] = {
    "title": partial(outdoors.crossing, DUSK, lit=False),
    "beacon": partial(outdoors.crossing, NIGHT, lit=True),
    "morning": partial(outdoors.bow, DAWN),
    "jetty": outdoors.jetty,
    "bow": partial(outdoors.bow, NIGHT),
    "landing": outdoors.landing,
    "mist": outdoors.mist,
    "office": partial(indoors.office, DUSK),
    "office_morning": partial(indoors.office, DAWN),
    "lamp_dark": partial(indoors.lamp_room, lit=False),
    "lamp_lit": partial(indoors.lamp_room, lit=True),
    "letter": partial(props.letter, 1),
    "letter_small": partial(props.letter, 0.3),
    "note": props.note,
    "ledger": props.ledger,
    "kettle": props.constellation,
    "eyepiece": props.eyepiece,
    "ripples": props.ripples,
    "icon": props.icon,
    **{f"juniper/{name}": partial(cast.fox, face) for name, face in cast.FACES.items()},
    **{f"orrin/{name}": partial(cast.owl, face) for name, face in cast.FACES.items()},
}

# Each with its peak level.
SOUNDS: dict[str, tuple[Callable[[], sound.Samples], float]] = {
    "waltz": (partial(sound.tune, sound.WALTZ, 0.72), 0.6),
    "nocturne": (partial(sound.tune, sound.NOCTURNE, 1.05), 0.5),
    "water": (sound.lapping, 0.22),
    "bell": (partial(sound.strike, "A4", sound.BELL), 0.5),
    "gust": (partial(sound.swell, 2.2, 620, 0.6), 0.6),
    "paper": (sound.rustle, 0.35),
    "latch": (sound.latch, 0.5),
    "kindle": (sound.kindle, 0.6),
}


def main(names: list[str]) -> None:
    story = Path(__file__).resolve().parent.parent
    for name in names or [*PICTURES, *SOUNDS]:
        if name in PICTURES:
            PICTURES[name]().save(story / "graphics" / f"{name}.webp")
        elif name in SOUNDS:
            make, peak = SOUNDS[name]
            sound.save(make(), peak, story / "audio" / f"{name}.ogg")
        else:
            sys.exit(f"nothing is named {name}; the names are {', '.join([*PICTURES, *SOUNDS])}")


if __name__ == "__main__":
    main(sys.argv[1:])
