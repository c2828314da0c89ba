"""Runs `ssfc check` on each file in cases/, and compares all that it prints.

A case is named KIND.txt or KIND.variant.txt. It must report that kind and, so that no cascade goes unseen, no other;
`several.*` may report any, and `clean.*` must report none. It starts with the text of story.ssf. A line `--- PATH`
starts another file, and `--- expected` the diagnostics. In a file, `%FF%` is a byte and `%300*(%` is 300 times `(`.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from difflib import unified_diff
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = [HERE.parents[1] / "compiler" / stage for stage in ("parse", "tiled", "check")]
EXPECTED = "--- expected\n"


def expand(text: str) -> bytes:
    data = re.sub(rb"%(\d+)\*(.+?)%", lambda found: found[2] * int(found[1]), text.encode(), flags=re.DOTALL)
    return re.sub(rb"%([0-9A-F]{2})%", lambda found: bytes.fromhex(found[1].decode()), data)


def write_story(text: str, folder: Path) -> None:
    """`--- PATH -> TARGET` makes a link."""
    folder.mkdir()
    first, *rest = re.split(r"^--- (.*)\n", text, flags=re.MULTILINE)
    files = dict(zip(rest[::2], rest[1::2])) | ({"story.ssf": first} if first else {})
    for header, content in files.items():
        name, _, target = header.partition(" -> ")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if target:
            (folder / name).symlink_to(target)
        else:
            (folder / name).write_bytes(expand(content))


def complaint_about(case: Path, ssfc: Path, update: bool) -> str:
    story, _, expected = case.read_text(encoding="utf-8").partition(EXPECTED)
    with tempfile.TemporaryDirectory() as scratch:
        write_story(story, Path(scratch) / "story")
        run = subprocess.run([ssfc, "check", "story"], cwd=scratch, capture_output=True, encoding="utf-8", timeout=120)
    reports = re.findall(r"^\S+: (error|warning): .* \[([a-z0-9-]+)\]$", run.stderr, flags=re.MULTILINE)
    kinds = {kind for _, kind in reports}
    named = case.name.split(".")[0]
    if not {"clean": not kinds, "several": len(kinds) > 1}.get(named, kinds == {named}):
        return f"its name does not fit what it reports:\n{run.stderr}"
    if run.returncode != int(any(severity == "error" for severity, _ in reports)) or run.stdout:
        return f"status {run.returncode} does not fit:\n{run.stdout}{run.stderr}"
    if update:
        case.write_text(story + EXPECTED + run.stderr, encoding="utf-8")
        return ""
    return "".join(unified_diff(expected.splitlines(True), run.stderr.splitlines(True), "expected", "printed"))


def untested_kinds(cases: list[Path]) -> list[str]:
    code = "".join(file.read_text(encoding="utf-8") for folder in SOURCES for file in folder.glob("*.[ch]*"))
    kinds = set(re.findall(r'Kind\{"([^"]+)"\}', code))
    return sorted(kinds - {case.name.split(".")[0] for case in cases}) if kinds else ["(no kind was found)"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ssfc", type=Path)
    parser.add_argument("--update", action="store_true", help="rewrite what is expected, where the kind is right")
    options = parser.parse_args()
    cases = sorted((HERE / "cases").glob("*.txt"))
    failures = [f"no case is named after the kind {kind}" for kind in untested_kinds(cases)]
    for case in cases:
        if complaint := complaint_about(case, options.ssfc.resolve(), options.update):
            failures.append(f"{case.name}: {complaint}")
    print(*failures, f"{len(cases)} cases, {len(failures)} failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
