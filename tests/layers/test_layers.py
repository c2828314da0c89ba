"""Holds the #include lines to the dependency table in docs/architecture.md."""

import re
import unittest

from harness import SOURCE

SHARED = ["runtime/abi", "runtime/value", "runtime/match"]
CORE = ["runtime/core", *SHARED]
FRONT_END = ["compiler/base", "compiler/ast", "compiler/ir", "compiler/parse", "compiler/check", *SHARED]

# What each folder may include besides itself.
MAY_USE = {
    "runtime/abi": [],
    "runtime/facts": [],
    "runtime/value": ["runtime/abi"],
    "runtime/match": ["runtime/value"],
    "runtime/core": SHARED,
    "runtime/headless": CORE,
    "runtime/sdl": [*CORE, "runtime/headless"],
    "runtime/explore": [*CORE, "runtime/headless", "runtime/facts"],
    "compiler/base": [],
    "compiler/ast": ["compiler/base"],
    "compiler/ir": ["compiler/base", "runtime/abi"],
    "compiler/parse": ["compiler/base", "compiler/ast"],
    "compiler/check": ["compiler/base", "compiler/ast", "compiler/ir", *SHARED],
    "compiler/emit": ["compiler/base", "compiler/ir", "runtime/abi"],
    "compiler/jit": ["compiler/base", "compiler/ir", "runtime/abi"],
    "compiler/tools": [*FRONT_END, "runtime/facts"],
    "compiler/driver": ["compiler", "runtime"],
}

# The only folders that may include each library's headers.
LIBRARIES = {
    r"antlr|Ssf(Parser|Lexer)": ("compiler/parse",),
    r"llvm": ("compiler/jit",),
    r"pcre2": ("runtime/match",),
    r"SDL|unicode/|physfs|fontconfig": ("runtime/sdl", "compiler/driver/play"),
}

PUBLIC = {f"ssf/{path.name}": f"runtime/{path.parents[2].name}/" for path in SOURCE.glob("runtime/*/include/ssf/*.h")}


def is_allowed(file, header):
    folder = "/".join(file.split("/")[:2])
    for pattern, users in LIBRARIES.items():
        if re.match(pattern, header):
            return file.startswith(users)
    if "/include/ssf/" in file and header.startswith(("runtime/", "compiler/")):
        return False  # An installed header can reach only other installed headers.
    home = PUBLIC.get(header, header)
    if not home.startswith(("compiler/", "runtime/", "tests/", "examples/", "../")):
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

    def test_the_rule_refuses(self):
        for pair in [
            ("compiler/emit/source.cpp", "compiler/ast/ast.h"),
            ("compiler/check/check.cpp", "ssf/game.h"),
            ("compiler/check/check.cpp", "antlr4-runtime.h"),
            ("compiler/ir/ir.h", "../ast/ast.h"),
            ("runtime/core/host/game.cpp", "SDL.h"),
            ("runtime/core/include/ssf/game.h", "runtime/core/machine/machine.h"),
        ]:
            self.assertFalse(is_allowed(*pair), pair)


if __name__ == "__main__":
    unittest.main()
