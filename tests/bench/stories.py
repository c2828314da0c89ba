"""Seeded stories for the benchmark, in SSF and, where a peer plays them, in ink."""

import random
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterator

LINES_PER_SCENE = 100
SCENES_PER_FILE = 10
SPEAKERS = ("anna", "boris", "clara", "dmitri")
CAST = "".join(f'character {name} "{name.title()}"\n' for name in SPEAKERS)
WORDS = """the harbour light was still burning when we came down to the water and nobody spoke of what had happened
on the ferry that night although every one of us remembered how the bell rang twice before the fog closed over
her father kept a ledger of small debts beside the stove I never asked why you would wait so long for a letter
perhaps tomorrow the tide will bring something better than rope glass salt or another stranger with questions""".split()
HAN = "的一是不了人我在有他这中大来上国个到说们为子和你地出道也时年得就那要下以生会自着去之过家学对可她里后小么心多天而能好都然没日于起还发成事只作当想看文无开手十用主行方又如前所本见经头面公同三已老从动两长"


@dataclass
class Story:
    """Files by relative path, and the lines that a player types to get through."""

    ssf: dict[str, str]
    ink: dict[str, str] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)
    assets: dict[str, Path] = field(default_factory=dict)  # What each is a copy of.

    def write(self, folder: Path) -> None:
        """Writes `story/`, `ink/main.ink` and `inputs.txt`."""
        files = {f"story/{name}": text for name, text in self.ssf.items()}
        files |= {f"ink/{name}": text for name, text in self.ink.items()}
        files["inputs.txt"] = "".join(line + "\n" for line in self.inputs)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        for name, original in self.assets.items():
            (folder / "story" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, folder / "story" / name)


Sentence = Callable[[random.Random, int], str]


def english(dice: random.Random, number: int) -> str:
    """About twelve words. The number makes every line distinct."""
    return f"{' '.join(dice.choices(WORDS, k=dice.randint(9, 13))).capitalize()} {number}."


def chinese(dice: random.Random, number: int) -> str:
    return f"{''.join(dice.choices(HAN, k=dice.randint(18, 28)))}{number}。"


def spoken(count: int, sentence: Sentence = english, seed: int = 1) -> Iterator[tuple[str, str]]:
    dice = random.Random(seed)
    return ((dice.choice(SPEAKERS), sentence(dice, number)) for number in range(count))


def ssf_scene(number: int, said: list[str], last: bool) -> str:
    leave = 'ending "done"' if last else f"jump s{number + 1}"
    body = [
        *said[:-2],
        "choice {",
        f'    "Agree {number}" {{ trust += 1 }}',
        f'    "Refuse {number}" {{ trust += 2 }}',
        "}",
        f"if trust % 2 == 0 {{\n        {said[-2]}\n    }} else {{\n        {said[-1]}\n    }}",
        leave,
    ]
    return f"scene s{number} {{\n" + "".join(f"    {line}\n" for line in body) + "}\n\n"


def ink_scene(number: int, said: list[str], last: bool) -> str:
    body = [
        f"=== s{number} ===",
        *said[:-2],
        f"+ [Agree {number}]\n    ~ trust += 1",
        f"+ [Refuse {number}]\n    ~ trust += 2",
        "-",
        f"{{ trust % 2 == 0:\n    {said[-2]}\n- else:\n    {said[-1]}\n}}",
        "-> END" if last else f"-> s{number + 1}",
    ]
    return "\n".join(body) + "\n\n"


def novel(lines: int, sentence: Sentence = english, before: Callable[[int], str] = lambda _: "") -> Story:
    """The main story. Scene N is `sN` in `partM.ssf`, M being N // 10; it has a choice, an if/else and a jump.

    `before` gives SSF to put before each line, by the line's number.
    """
    scenes = max(1, lines // LINES_PER_SCENE)
    source = enumerate(spoken(scenes * LINES_PER_SCENE, sentence))
    story = Story({"manifest.smf": "init_scene = s0;\n", "cast.ssf": CAST + "var trust = 0\n"})
    for number in range(scenes):
        said = [next(source) for _ in range(LINES_PER_SCENE)]
        part = f"part{number // SCENES_PER_FILE:04}"
        last = number == scenes - 1
        ssf = ssf_scene(number, [f'{before(at)}{who} "{text}"' for at, (who, text) in said], last)
        ink = ink_scene(number, [f"{who.title()}: {text}" for _, (who, text) in said], last)
        story.ssf[f"{part}.ssf"] = story.ssf.get(f"{part}.ssf", "") + ssf
        story.ink[f"{part}.ink"] = story.ink.get(f"{part}.ink", "") + ink
    story.ink["main.ink"] = "".join(f"INCLUDE {name}\n" for name in story.ink) + "VAR trust = 0\n-> s0\n"
    dice = random.Random(2)
    story.inputs = [dice.choice("12") for _ in range(scenes)]
    return story


def one_line() -> Story:
    return Story({"story.ssf": 'scene start { "Hello." }\n'})


LOGIC_SSF = """\
var sum = 0
var word = ""
func mix(a: int, b: int) -> int = (a * 31 + b) % 1009
action spell(n: int) {
    if n % 3 == 0 { word = "fizz" } else { word = "buzz" }
    word += "-"
    if word == "fizz-" { sum += 1 }
}
scene start {
    let round = 0
    while round < ROUNDS {
        let turn = 0
        while turn < 100 {
            sum = mix(sum, turn)
            spell sum
            turn += 1
        }
        "Round ${round} gives ${sum} and ${word}."
        round += 1
    }
}
"""

LOGIC_INK = """\
VAR sum = 0
VAR word = ""
VAR round = 0
VAR turn = 0
-> outer
=== outer ===
{ round >= ROUNDS: -> END }
~ turn = 0
-> inner
=== inner ===
~ sum = mix(sum, turn)
~ spell(sum)
~ turn += 1
{ turn < 100: -> inner }
Round {round} gives {sum} and {word}.
~ round += 1
-> outer
=== function mix(a, b) ===
~ return (a * 31 + b) % 1009
=== function spell(n) ===
{ n % 3 == 0:
    ~ word = "fizz"
- else:
    ~ word = "buzz"
}
~ word += "-"
{ word == "fizz-":
    ~ sum += 1
}
"""


def logic(turns: int) -> Story:
    """Nested loops with arithmetic, two calls and string work in each turn, and a line every hundred turns."""
    rounds = str(max(1, turns // 100))
    return Story({"story.ssf": LOGIC_SSF.replace("ROUNDS", rounds)}, {"main.ink": LOGIC_INK.replace("ROUNDS", rounds)})


def dialogs(count: int) -> Story:
    """That many enabled dialogs. `take the lampN` matches number N."""
    added = "".join(
        f'    add_dialog "(take|get|pick up) (the )?(?<thing>lamp{n}|rope{n})( please)?" "d{n}" take on\n'
        for n in range(count)
    )
    return Story({"story.ssf": f'scene room {{\n{added}    action take(thing: string) {{ "Took ${{thing}}." }}\n}}\n'})
