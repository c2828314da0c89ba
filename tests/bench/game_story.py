"""A seeded story in the shape of a real game: a cast in layers, staging, a shop from a sheet, and long scenes."""

import random
from pathlib import Path
from typing import Iterator

from stories import SPEAKERS, Story, spoken

ART = Path(__file__).parents[2] / "share" / "templates" / "novel"
FACES = ("calm", "glad", "sad", "cross", "shy", "tired")
OUTFITS = ("day", "coat", "night")
PLACES = ("at_far_left", "at_left", "at_right", "at_far_right")
BACKGROUNDS, TRACKS, SOUNDS, WARES = 60, 20, 40, 40
# A Ren'Py label is a few lines or a whole chapter.
SCENE_LINES = (20, 50, 100, 200, 300, 500, 800, 2000)
SCENES_PER_CHAPTER = 8
LINES_PER_CHOICE = 100

CHARACTER = """\
var NAME_liking = 0
character NAME "TITLE" dim=0.7 {
    layer body
    layer outfit default=day
    layer face default=calm
}
"""

SYSTEMS = """\
table Ware(name: text, about: text, price: int) from "wares.csv"
table Achievement(name: text, about: text) { regular "Regular" "Buy something." }
var player = "Ada"
var day = 1
var trust = 0
var coins = 0
var bag: list<Ware> = []

screen hud {
    panel anchor="top_right" width=260 {
        label "Day ${day}, with ${coins} ${plural(coins, "coin", "coins")}"
        METERS
        button "Bag" { open_screen bag_page }
    }
}

screen bag_page {
    sheet "Bag" { for ware in bag { journal_entry ware.name ware.about on } }
}

screen shop {
    panel anchor="center" {
        label "You have ${coins} ${plural(coins, "coin", "coins")}."
        grid columns=5 {
            for ware in Ware {
                button "${ware.name}" tooltip=ware.about needs coins >= ware.price {
                    coins -= ware.price
                    bag += ware
                    achieve Achievement.regular
                    return
                }
            }
        }
        button "Leave" { return }
    }
}

action nightfall {
    choice "Will you walk me home?" { "Yes" { trust += 1 }; "No" { } }
    coins = 20
    shop
    day += 1
    fade_to "#000000"
}

scene finale {
    if trust >= NEEDED { ending "together" }
    "It is over."
    ending "alone"
}
"""


def staged(dice: random.Random, who: str, text: str) -> Iterator[str]:
    """A line as a writer would set it, and now and then a command before it."""
    if dice.random() < 0.15:
        yield dice.choice([
            f'move_to "{who}" {dice.choice(PLACES)}',
            f'fork hop "{who}"',
            f'sound "effect{dice.randrange(SOUNDS)}"',
            f'sprite "{who}" "{who} {dice.choice(OUTFITS)}" fade=200',
            f'with fade=400 {{ set_background "place{dice.randrange(BACKGROUNDS)}" }}',
        ])
    text = dice.choices([text, f"${{player}}, {text}", f"[i]{text}[/i]"], [18, 1, 1])[0]
    yield dice.choices(["", f"{who} ", f"{who} {dice.choice(FACES)} "], [3, 4, 3])[0] + f'"{text}"'


def scene_body(dice: random.Random, said: list[tuple[str, str]]) -> Iterator[str]:
    yield f'dissolve_to "place{dice.randrange(BACKGROUNDS)}"'
    yield f'music "track{dice.randrange(TRACKS)}" fade=1000'
    yield from (f'enter "{who}" "{who}" {place}' for who, place in zip(SPEAKERS, PLACES))
    for start in range(0, len(said), LINES_PER_CHOICE):
        *lines, (who, agreed), (_, refused) = said[start:start + LINES_PER_CHOICE]
        for line in lines:
            yield from staged(dice, *line)
        yield "choice {"
        yield f'    "Agree" {{ {who}_liking += 1; {who} glad "{agreed}" }}'
        yield f'    "Refuse" {{ {who} sad "{refused}" }}'
        yield "}"


def assets() -> dict[str, Path]:
    pictures = [f"place{n}" for n in range(BACKGROUNDS)]
    for who in SPEAKERS:
        pictures += [f"{who}/body", *(f"{who}/outfit/{name}" for name in OUTFITS)]
        pictures += [f"{who}/face/{name}" for name in FACES]
    sounds = [f"track{n}" for n in range(TRACKS)] + [f"effect{n}" for n in range(SOUNDS)]
    return ({f"graphics/{name}.png": ART / "graphics/mira/calm.png" for name in pictures}
            | {f"audio/{name}.ogg": ART / "audio/evening.ogg" for name in sounds})


def game(lines: int) -> Story:
    """Scene N is `sN`. A chapter is a file, and ends in a choice that counts, and the shop.

    The inputs stop at the last line of all.
    """
    dice, said = random.Random(3), list(spoken(max(20, lines - lines % 10)))
    story = Story({"manifest.smf": "init_scene = s0;\nlanguage = en;\n"}, assets=assets())
    start = number = 0
    while start < len(said):
        lines_here = said[start:start + dice.choice(SCENE_LINES)]
        body = [*([] if number else ["show_screen hud"]), *scene_body(dice, lines_here)]
        story.inputs += [dice.choice("12") for _ in range(body.count("choice {"))]
        start, number = start + len(lines_here), number + 1
        if number % SCENES_PER_CHAPTER == 0 or start == len(said):
            body.append("nightfall")
            story.inputs += ["2", str(dice.randint(1, 20))]
        body.append(f"jump s{number}" if start < len(said) else "jump finale")
        file = f"chapter{(number - 1) // SCENES_PER_CHAPTER:03}.ssf"
        script = f"scene s{number - 1} {{\n" + "".join(f"    {line}\n" for line in body) + "}\n\n"
        story.ssf[file] = story.ssf.get(file, "") + script
    story.ssf["cast.ssf"] = "".join(CHARACTER.replace("NAME", who).replace("TITLE", who.title()) for who in SPEAKERS)
    meters = "; ".join(f'meter "{who.title()}" {who}_liking 1000' for who in SPEAKERS)
    needed = number // SCENES_PER_CHAPTER // 2 + 1
    story.ssf["systems.ssf"] = SYSTEMS.replace("METERS", meters).replace("NEEDED", str(needed))
    story.ssf["wares.csv"] = "id,name,about,price\n" + "".join(
        f"ware{n},Ware {n},What ware {n} is for.,{n + 1}\n" for n in range(WARES))
    return story
