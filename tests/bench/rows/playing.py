"""Playing

Headless, with every line printed to a file. A run counts only if the peer printed the same lines. `inkcpp_cl -p`
converts ink's JSON before it plays; the row after it gives it the converted file. The logic story makes one turn of
a loop for each line of the main story, and each turn has arithmetic, two calls and string work; inkjs would take
minutes over it. A typed line's time is that of 5,000 lines, less that of a run with none.
"""

from typing import Iterator

import stories
from harness import Bench, Row, duration, race, require, require_same_lines

DIALOGS = 500
TYPED = 5000


def typed_line(bench: Bench, what: str, line: str, answer: str) -> Row:
    folder = bench.folder("dialogs", lambda: stories.dialogs(DIALOGS))
    (folder / "inputs.txt").write_text("")
    idle = bench.play(folder)
    (folder / "inputs.txt").write_text(f"{line}\n" * TYPED)
    busy = bench.play(folder)
    require(busy.output().count(answer) == TYPED, f"`{line}` was not answered with `{answer}`")
    each = max(0, busy.seconds - idle.seconds) / TYPED
    return Row(f"A typed line against {DIALOGS} dialogs, {what}", duration(each), "", "under 0.2 ms", each < 0.0002)


def rows(bench: Bench) -> Iterator[Row]:
    novel = bench.novel()
    ours = bench.play(novel)
    for what, name, peer, times in (
        ("The main story", "inkjs", bench.inkjs_play(novel), 30),
        ("The main story", "`inkcpp_cl -p`", bench.inkcpp_play(novel), 15),
        ("The main story", "inkcpp, converted", bench.inkcpp_play(novel, "main.bin"), 10),
    ):
        require_same_lines(ours, peer, r"[A-Z][a-z]+: [A-Z].*")
        yield race(what, ours, name, peer, times)

    logic = bench.folder("logic", lambda: stories.logic(bench.lines))
    ours = bench.play(logic)
    peer = bench.inkcpp_play(logic, runs=3)
    require_same_lines(ours, peer, r"Round .*")
    yield race("The logic story", ours, "inkcpp", peer, 20)

    yield typed_line(bench, "matching the last", f"pick up the lamp{DIALOGS - 1} please", "Took lamp")
    yield typed_line(bench, "matching none", "pick up the lantern please", "[no match]")
