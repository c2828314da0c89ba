"""Assets

A story that uses 10,000 files, a line for each: the showcase's WebP pictures and Ogg sounds and a template's PNG
pictures in turn, as hard links, and already in the system's cache. `check` reads the header of each. Beside it is
`head` reading the first 4 KB of the same files.
"""

import os
import shutil
from pathlib import Path
from typing import Iterator

from harness import Bench, Row, require

COUNT = 10_000
SOURCE = Path(__file__).resolve().parents[3]
SAMPLES = ["examples/showcase/graphics/jetty.webp", "share/templates/novel/graphics/road.png",
           "examples/showcase/audio/bell.ogg"]


def write_story(story: Path) -> list[Path]:
    """Returns its assets."""
    story.mkdir()
    samples = [Path(shutil.copy(SOURCE / sample, story.parent)) for sample in SAMPLES]
    files, lines = [], []
    for at in range(COUNT):
        sample, name = samples[at % len(samples)], f"set{at // 100}/file{at}"
        folder, command = ("audio", "sound") if sample.suffix == ".ogg" else ("graphics", "set_background")
        files.append(story / folder / (name + sample.suffix))
        files[-1].parent.mkdir(parents=True, exist_ok=True)
        os.link(sample, files[-1])
        lines.append(f'    {command} "{name}"\n    "Line {at}."\n')
    (story / "story.ssf").write_text("scene start {\n" + "".join(lines) + "}\n")
    return files


def rows(bench: Bench) -> Iterator[Row]:
    story = bench.work / "assets"
    files = write_story(story)
    files[-1].unlink()
    files[-1].touch()
    checked = bench.measure([bench.ssfc, "check", story])
    require(checked.output().count("[unusable-asset]") == 1, "`check` did not find just the one empty file")
    reading = 'find "$0" -type f -exec head -qc 4096 {} + > /dev/null'
    read = bench.measure(["sh", "-c", reading, story])
    yield Row(f"`ssfc check`, {COUNT:,} assets", str(checked), f"`head`: {read}", "under 0.5 s",
              checked.seconds < 0.5)
