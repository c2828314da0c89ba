"""Holds the #include lines to the tables in docs/architecture.md, and that page's paths to the tree."""

import re
import unittest
from fnmatch import fnmatchcase

from harness import SOURCE

PAGE = (SOURCE / "docs/architecture.md").read_text(encoding="utf-8")


def table(first_heading):
    rows = re.search(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


# "May use" gives each folder by the last part of its path. Of two with one name, that is the runtime's.
ALL = [folder for row in table("Folder") for folder in quoted(row[0])]
FOLDERS = {folder.split("/")[-1]: folder for folder in sorted(ALL)}
MAY_USE = {
    folder: ALL if uses == "anything" else [FOLDERS[name] for name in quoted(uses)]
    for folders, _, uses in table("Folder")
    for folder in quoted(folders)
}
ONLY_IN = {pattern: quoted(users) for _, headers, users in table("Library") for pattern in quoted(headers)}

PUBLIC = {f"ssf/{path.name}": f"runtime/{path.parents[2].name}/" for path in SOURCE.glob("runtime/*/include/ssf/*.h")}


def is_allowed(file, header):
    folder = "/".join(file.split("/")[:2])
    for pattern, users in ONLY_IN.items():
        if fnmatchcase(header, pattern):
            return any(f"{file}/".startswith(f"{user}/") for user in users)
    if "/include/ssf/" in file and header.startswith(("runtime/", "compiler/")):
        return False  # An installed header can reach only other installed headers.
    home = PUBLIC.get(header, header)
    if not home.startswith(("compiler/", "runtime/", "grammar/", "tests/", "examples/", "../")):
        return True
    return any(home.startswith(used + "/") for used in [folder, *MAY_USE[folder]])


class Layers(unittest.TestCase):
    def test_every_include(self):
        includes = [
            (path.relative_to(SOURCE).as_posix(), header)
            for pattern in ["compiler/**/*.h", "compiler/**/*.cpp", "runtime/**/*.h", "runtime/**/*.cpp"]
            for path in SOURCE.glob(pattern)
            for header in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', path.read_text(), re.MULTILINE)
        ]
        self.assertIn(("runtime/match/match.cpp", "pcre2.h"), includes)
        self.assertEqual([pair for pair in includes if not is_allowed(*pair)], [])

    def test_every_folder_has_a_row(self):
        found = {f"{top}/{path.parent.name}" for top in ["compiler", "runtime"] for path in SOURCE.glob(f"{top}/*/*")}
        self.assertEqual(found | {"grammar", "stdlib"}, set(MAY_USE))

    def test_every_path_on_the_page_exists(self):
        paths = re.findall(r"`((?:compiler|runtime|grammar|stdlib|editors|scripts|tests)/[^` ]*)", PAGE)
        self.assertIn("grammar/builtins.def", paths)
        self.assertEqual([path for path in paths if not any(SOURCE.glob(path))], [])

    def test_the_rule_refuses(self):
        for pair in [
            ("compiler/emit/source.cpp", "compiler/ast/ast.h"),
            ("compiler/check/check.cpp", "ssf/game.h"),
            ("compiler/check/check.cpp", "antlr4-runtime.h"),
            ("compiler/emit/source.cpp", "grammar/builtins.def"),
            ("runtime/core/host/game.cpp", "runtime/facts/facts.h"),
            ("compiler/ir/ir.h", "../ast/ast.h"),
            ("runtime/core/host/game.cpp", "SDL.h"),
            ("runtime/core/include/ssf/game.h", "runtime/core/machine/machine.h"),
        ]:
            self.assertFalse(is_allowed(*pair), pair)


if __name__ == "__main__":
    unittest.main()
