"""Crowds

As many as a story may have at once, beside a tenth of that. Anything quadratic would show as about 100 times the time.

Each story does its job 10 times over. It is rushed through the host API with its stage animated, as in a window but
with nothing drawn. A time is the least CPU time of the play alone.
"""

from typing import Iterator

from harness import Bench, Row, duration, require

MOST = 10_000
ROUNDS = 10
EACH = "for i in 1..COUNT"
SHOW = f'{EACH} {{ sprite "s${{i}}" "#fff" }}'
# What one round does, and its pauses for each of the crowd.
JOBS = [
    ("forks that end in a scattered order", f"{EACH} {{ fork wait (i * 7919 % COUNT + 1) }}\njoin", 0),
    ("queued pop-ups", f'{EACH} {{ show "Number ${{i}}." none none }}', 1),
    ("sprites, each shown, moved and hidden",
     f'{SHOW}\n{EACH} {{ tween "s${{i}}" x=0.1 ms=5 }}\n{EACH} {{ hide "s${{i}}" fade=5 }}', 0),
    ("sprites that owe a callback", f'{EACH} {{ show_motion "s${{i}}" "#fff" 0.1 0 0 1 1 i landed }}', 0),
    ("ambient tasks, each spawned and killed",
     f'{EACH} {{ spawn "t${{i}}" {{ wait 1000 }} }}\n{EACH} {{ kill "t${{i}}" }}', 0),
]
STORY = """\
var round = 0
var landings = 0
action landed { landings += 1 }
scene start {
    round += 1
    if round > ROUNDS { ending "done" }
    clear
JOB
    goto start
}
"""


def seconds(bench: Bench, job: str, count: int, pauses: int) -> float:
    story = bench.work / "crowd.ssf"
    story.write_text(STORY.replace("JOB", job).replace("ROUNDS", str(ROUNDS)).replace("COUNT", str(count)))
    times = []
    for _ in range(min(bench.runs, 3)):
        said = bench.measure([bench.build / "tests" / "bench" / "ssf_play_cost"], stdin=story, runs=1).output()
        passed, took, ending = said.split(maxsplit=2)
        require((int(passed), ending) == (ROUNDS * count * pauses, "done\n"), f"the play did not end well: {said}")
        times.append(float(took))
    return min(times)


def rows(bench: Bench) -> Iterator[Row]:
    for what, job, pauses in JOBS:
        small, large = (seconds(bench, job, count, pauses) for count in (MOST // 10, MOST))
        yield Row(f"{MOST:,} {what}", f"{duration(large)} ({large / small:.1f}× the time)",
                  f"a tenth of it: {duration(small)}", "at most 15×, as n log n", large <= 15 * small)
