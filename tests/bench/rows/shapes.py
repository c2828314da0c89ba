"""Other shapes of script

`ssfc -o` on each shape, and on one a tenth of its size. Anything quadratic would show as about 100 times the time.
"""

from typing import Callable, Iterator

import stories
from harness import Bench, Row, require
from stories import Story

# As much of one as `ssfc check` reads.
PICTURE = "GIF89a"


def one_scene(statements: list[str], top: str = "") -> Story:
    body = "".join(f"    {statement}\n" for statement in statements)
    return Story({"story.ssf": f"{stories.CAST}var trust = 0\n{top}scene only {{\n{body}}}\n"})


def long_action(count: int) -> Story:
    """Every tenth line hangs on a condition, and every hundredth on a choice."""
    statements = []
    for at, (who, text) in enumerate(stories.spoken(count)):
        line = f'{who} "{text}"'
        if at % 100 == 99:
            line = f'choice {line} {{ "Yes" {{ trust += 1 }} "No" {{ }} }}'
        elif at % 10 == 9:
            line = f"if trust > {at % 7} {{ {line} }}"
        statements.append(line)
    return one_scene(statements)


def one_file(count: int) -> Story:
    parts = stories.novel(count).ssf
    return Story({"story.ssf": "".join(text for name, text in parts.items() if name.endswith(".ssf"))})


def staged(count: int) -> Story:
    story = stories.novel(count, before=lambda at: f'sprite "s{at % 4}" "face{at % 20}" x=0.{at % 9 + 1}\n    ')
    return Story(story.ssf | {f"graphics/face{number}.png": PICTURE for number in range(20)})


def many_assets(count: int) -> Story:
    story = stories.novel(count, before=lambda at: f'set_background "set{at // 100}/view{at}"\n    ')
    pictures = range(max(count, stories.LINES_PER_SCENE))
    return Story(story.ssf | {f"graphics/set{at // 100}/view{at}.png": PICTURE for at in pictures})


def many_variables(count: int) -> Story:
    uses = [f'flag{at} += 1\n    if flag{at} > flag{at // 2} {{ "It is ${{flag{at}}}." }}' for at in range(count)]
    return one_scene(uses, "".join(f"var flag{at} = 0\n" for at in range(count)))


def shared_actions(count: int) -> Story:
    """Every scene can reach every other scene's action."""
    scene = 'scene s{0} {{\n    visit\n    action visit {{ set_background "#123"; if off {{ s{1}.visit }} }}\n}}\n'
    return Story({"story.ssf": "".join(scene.format(at, (at + 1) % count) for at in range(count))})


def many_errors(count: int) -> Story:
    """One in each scene: by turns a stray character, a misspelt scene and a misspelt variable."""
    slips = ("trust += 1 @\n    ", "if trust > 0 { jump ss1 }\n    ", "trusst += 1\n    ")
    return Story(stories.novel(count * 100, before=lambda at: "" if at % 100 else slips[at // 100 % 3]).ssf)


def errors_in_a_file(count: int) -> Story:
    return one_scene(["trust += * 1"] * count)


def errors_in_a_line(count: int) -> Story:
    return one_scene(["; ".join(f"unknown{at} += 1" for at in range(count))])


def misspelt_names(count: int) -> Story:
    return one_scene([f"flga{at} += 1" for at in range(count)], "".join(f"var flag{at} = 0\n" for at in range(count)))


def many_forks(count: int) -> Story:
    return one_scene([f"fork {{ wait {at} }}" for at in range(count)])


def many_sprites(count: int) -> Story:
    return one_scene([f'sprite "s{at}" "#123"; hide "s{at // 2}"' for at in range(count)])


def many_popups(count: int) -> Story:
    """One action shows them all, and as many loops call it, each with an exit of its own."""
    popups = "".join(f'    show "Note {at}" "#123" none\n' for at in range(count))
    turns = "".join(f"var turn{at} = 0\n" for at in range(count))
    loops = [f"while turn{at} < 3 {{ turn{at} += 1; notes }}" for at in range(count)]
    return one_scene(loops, f"{turns}action notes {{\n{popups}}}\n")


WRONG = (many_errors, errors_in_a_file, errors_in_a_line, misspelt_names)


def rows(bench: Bench) -> Iterator[Row]:
    shapes: list[tuple[str, Callable[[int], Story], int]] = [
        ("One action of {:,} lines", long_action, bench.lines * 15 // 100),
        ("{:,} lines in one file", one_file, bench.lines),
        ("{:,} lines of Chinese", lambda count: Story(stories.novel(count, stories.chinese).ssf), bench.lines),
        ("{:,} lines, each with a stage command", staged, bench.lines),
        ("{:,} asset files, all used", many_assets, bench.lines // 10),
        ("{:,} variables, all used", many_variables, bench.lines // 20),
        ("{:,} scenes that call into one another", shared_actions, bench.lines // 10),
        ("{:,} errors, one in each scene", many_errors, bench.lines // 100),
        ("{:,} syntax errors in one file", errors_in_a_file, bench.lines),
        ("{:,} errors in one line", errors_in_a_line, bench.lines),
        ("{:,} misspelt names, among as many", misspelt_names, bench.lines // 5),
        ("{:,} forks in one action", many_forks, bench.lines // 5),
        ("{:,} sprites in one action", many_sprites, bench.lines // 5),
        ("{:,} pop-ups in one action, called from as many loops", many_popups, bench.lines // 5),
    ]
    for number, (what, make, size) in enumerate(shapes):
        runs = []
        for count in (max(1, size // 10), size):
            folder = bench.folder(f"shape{number}_{count}", lambda: make(count))
            runs.append(bench.emit(folder, status=int(make in WRONG)))
            reports = runs[-1].output().count(": error: ")
            require(reports == (count if make in WRONG else 0), f"{folder} gave {reports} errors")
        small, large = runs
        ratio = large.seconds / small.seconds
        yield Row(what.format(size), f"{large} ({ratio:.1f}×)", f"a tenth of it: {small}", "at most 12×", ratio <= 12)
