#!/usr/bin/python3
"""Makes the showcase's pictures, sounds and video.

Needs Debian's python3-numpy, python3-pil, webp, vorbis-tools and ffmpeg.
Give names, such as `office`, to make only those.
"""

import sys
from functools import partial
from pathlib import Path
from typing import Callable

import cast
import film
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
    **cast.layers("juniper", cast.fox),
    **cast.layers("orrin", cast.owl),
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
    for name in names or [*PICTURES, *SOUNDS, "signal"]:
        if name in PICTURES:
            PICTURES[name]().save(story / "graphics" / f"{name}.webp")
        elif name in SOUNDS:
            make, peak = SOUNDS[name]
            sound.save(make(), peak, story / "audio" / f"{name}.ogg")
        elif name == "signal":
            film.signal(story / "video/signal.webm", story / "audio/water.ogg")
        else:
            sys.exit(f"nothing is named {name}; the names are {', '.join([*PICTURES, *SOUNDS])} and signal")


if __name__ == "__main__":
    main(sys.argv[1:])
