"""What the tests that run our programs share. SSF_BUILD names the build folder."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SSF_BUILD", SOURCE / "build")).resolve()
# As much of each as `ssfc check` reads.
PICTURE, SOUND = "GIF89a", "fLaC"


def setting(name):
    """A variable of the build's CMake cache."""
    found = re.search(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    return found[1] if found else ""


def scene(body):
    return f"scene start {{\n{body}\n}}\n"


class Case(unittest.TestCase):
    """Each test works in a new folder outside the checkout, with a space and Cyrillic in its path."""

    ssfc_path = BUILD / "bin/ssfc"

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="моя игра ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def call(self, *command, status=0, typed="", env=None, **options):
        options = {"cwd": self.folder, "encoding": "utf-8", **options}
        done = subprocess.run([str(word) for word in command], input=typed, capture_output=True, errors="replace",
                              env={**os.environ, **(env or {})}, **options)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}")
        return done

    def ssfc(self, *arguments, **options):
        return self.call(self.ssfc_path, *arguments, **options)

    def names(self, folder="."):
        return sorted(os.listdir(self.folder / folder))
