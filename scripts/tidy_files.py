"""Lists what a build folder compiles from our own sources, largest first, each name ending in a NUL."""

import json
import re
import sys
from pathlib import Path


def written_bytes(file: Path, build: Path) -> int:
    """A unity file stands for the sources that it includes. Generated code counts for nothing."""
    sources = [file]
    if file.parent.name == "Unity":
        sources = [Path(name) for name in re.findall(r'#include "(.*)"', file.read_text())]
    return sum(source.stat().st_size for source in sources if not source.resolve().is_relative_to(build))


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    files = [Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())]
    sizes = {file: written_bytes(file, build) for file in files}
    for file in sorted(sizes, key=lambda file: -sizes[file]):
        if sizes[file] > 0:
            print(file, end="\0")


if __name__ == "__main__":
    main()
