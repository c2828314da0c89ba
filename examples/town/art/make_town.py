#!/usr/bin/python3
"""Makes the town's pictures, map and sounds, and those of the template of the same name.

Needs Debian's python3-numpy, python3-pil, webp and vorbis-tools.
Give names, such as `bakery` or `pim`, to make only those.
"""

import sys
from functools import partial
from pathlib import Path
from typing import Callable

STORY = Path(__file__).resolve().parent.parent
TEMPLATE = STORY.parent.parent / "share/templates/town"
# The showcase has the canvas, the shapes and the instruments.
sys.path.append(str(STORY.parent / "showcase/art"))


def jobs() -> dict[str, Callable[[], None]]:
    import folk
    import places
    import plans
    import sound
    import things
    import tiles
    import tunes
    from ink import Sketch

    def paint(draw: Callable[[], Sketch], file: Path) -> None:
        draw().save(file, grain=0, quality=80)

    def record(make: Callable[[], sound.Samples], peak: float) -> None:
        sound.save(make(), peak, STORY / f"audio/{make.__name__}.ogg")

    def walk(name: str, story: Path) -> None:
        tiles.save_png(folk.sheet(folk.WALKERS[name]).image(), story / f"graphics/walk/{name}.png")

    pictures: dict[str, Callable[[], Sketch]] = {
        "square": partial(places.square, things.TEATIME), "noon": partial(places.square, 12),
        "evening": partial(places.square, 9.5), "icon": places.emblem, **folk.layers(),
        **{draw.__name__: draw for draw in (places.bakery, places.shop, places.works, places.garden, places.attic,
                                            places.teatime, places.bus)},
        **{f"wares/{draw.__name__}": partial(places.icon, draw)
           for draw in (things.oats, things.tea, things.oil, things.needle, things.coin)}}
    peaks = {tunes.stroll: 0.55, tunes.winding: 0.5, tunes.chime: 0.6, tunes.till: 0.35, tunes.ping: 0.35,
             tunes.ticking: 0.4, tunes.honk: 0.45}
    return {
        **{name: partial(paint, draw, STORY / f"graphics/{name}.webp") for name, draw in pictures.items()},
        **{make.__name__: partial(record, make, peak) for make, peak in peaks.items()},
        **{f"walk/{name}": partial(walk, name, STORY) for name in folk.WALKERS},
        "map": partial(tiles.write_map, plans.TOWN, plans.TOWN_SPOTS, STORY / "maps/town.tmx"),
        "template/map": partial(tiles.write_map, plans.VILLAGE, plans.VILLAGE_SPOTS, TEMPLATE / "maps/village.tmx"),
        **{f"template/{name}": partial(walk, name, TEMPLATE) for name in ("mender", "constable")},
        **{f"template/{name}": partial(paint, pictures[f"wares/{name}"], TEMPLATE / f"graphics/{name}.webp")
           for name in ("oats", "tea")}}


def main(names: list[str]) -> None:
    known = jobs()
    for name in names or known:
        chosen = [job for key, job in known.items() if name in (key, key.split("/")[0])]
        if not chosen:
            sys.exit(f"nothing is named {name}; the names are {', '.join(known)}")
        for job in chosen:
            job()


if __name__ == "__main__":
    main(sys.argv[1:])
