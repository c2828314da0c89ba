"""The systems that the players are tried on: Wine, two older Linuxes, and a display for their windows."""

import ctypes
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from harness import BUILD

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ssf/players"
SCREENSHOTS = BUILD / "players/screenshots"
ADDR_NO_RANDOMIZE = 0x40000
QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def start_display():
    """Until the module's tests end. With `-r`, a key that a busy machine leaves down does not repeat."""
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset", "-r",
                               "-nolisten", "tcp"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    unittest.addModuleCleanup(server.communicate)
    unittest.addModuleCleanup(server.terminate)
    os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
    os.environ.pop("WAYLAND_DISPLAY", None)


def start_wine():
    """A new Windows with nothing installed, until the module's tests end."""
    # Debian's Wine has no preloader, so now and then a program's heap lands where Windows keeps its shared data, and
    # the program cannot start.
    ctypes.CDLL(None).personality(ADDR_NO_RANDOMIZE)
    prefix = tempfile.mkdtemp(prefix="wine")
    os.environ.update(WINEPREFIX=prefix, WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
                      LC_ALL="C.UTF-8")
    unittest.addModuleCleanup(shutil.rmtree, prefix)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--wait"])
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    # Its services would otherwise start again with each program, and hold that program's pipes open.
    subprocess.run(["wineserver", "--persistent"], check=True, **QUIET)
    subprocess.run(["wine", "wineboot", "--init"], check=True, **QUIET)
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **QUIET)


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


def alone_with(*libraries):
    """Runs the command that follows in a root with nothing but those folders and the temporary ones."""
    command = ["bwrap", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    for folder in {"/tmp", tempfile.gettempdir()}:
        command += ["--bind", folder, folder]
    for folder in libraries:
        command += ["--ro-bind", str(folder), "/" + folder.name]
    return command


def glibc_2_17():
    """The C library that the Linux player is linked against, and no other library."""
    return alone_with(CACHE / "old-glibc/x86_64-conda-linux-gnu/sysroot/lib64")


def debian_11():
    """Its C library and Xlib: no C++ library, OpenGL, sound server or font."""
    root = CACHE / "debian-11"
    if not root.exists():
        mirror = subprocess.check_output(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"],
                                         text=True).split()[0]
        draft = root.with_suffix(".part")
        shutil.rmtree(draft, ignore_errors=True)
        subprocess.run(["mmdebstrap", "--quiet", "--variant=extract", "--include=libc6,libx11-6,libxext6", "bullseye",
                        draft, mirror], check=True)
        draft.rename(root)
    return alone_with(root / "lib", root / "lib64", root / "usr")


def wait_for(what, condition):
    """Returns the condition's first true value. The limit only ends a test that has failed."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.15)
    return result


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout


class Window:
    """A running program's window, worked with the X server's own keys."""

    def __init__(self, case, command, title, **options):
        self.errors = case.folder / "errors.txt"
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, stdout=errors,
                                            stderr=errors, cwd=case.folder, **options)
        case.addCleanup(self.process.wait)
        case.addCleanup(self.process.kill)
        self.title = title
        self.wait_for("the window", self.find)

    def find(self):
        """SDL makes its window anew when it picks a renderer."""
        return "".join(xdotool("search", "--onlyvisible", "--name", self.title).split()[:1])

    def wait_for(self, what, condition):
        try:
            result = wait_for(what, lambda: condition() or self.process.poll() is not None)
            assert self.process.poll() is None, f"the program ended before {what}"
            return result
        except AssertionError as error:
            self.keep("failure")
            raise AssertionError(f"{error}\n{self.errors.read_text(errors='replace')}") from None

    def send(self, *arguments):
        xdotool("windowfocus", "--sync", self.find(), *arguments)

    def pixels(self):
        """The width, and three bytes for each pixel."""
        shot = subprocess.run(["import", "-silent", "-window", self.find() or "root", "-depth", "8", "ppm:-"],
                              capture_output=True).stdout or b"P6\n1 1\n255\n\0\0\0"
        _, size, _, data = shot.split(b"\n", 3)
        return int(size.split()[0]), data

    def shows(self, colour):
        """Whether that is the colour a little in from the top left corner."""
        width, data = self.pixels()
        at = 3 * (width * (len(data) // (3 * width) // 6) + width // 16)
        return all(abs(got - wanted) <= 6 for got, wanted in zip(data[at:at + 3], bytes.fromhex(colour)))

    def is_mostly(self, colour):
        """Whether a quarter of the window has that colour."""
        data, wanted = self.pixels()[1], bytes.fromhex(colour)
        sample = [data[at:at + 3] for at in range(0, len(data), 3 * 211)]
        return 4 * sum(all(abs(a - b) <= 6 for a, b in zip(got, wanted)) for got in sample) > len(sample)

    def wait_to_show(self, colour):
        self.wait_for(f"the colour {colour}", lambda: self.shows(colour))

    def wait_until_still(self):
        shots = [None, None, self.pixels()]
        self.wait_for("a still picture", lambda: shots.append(self.pixels()) or len(set(shots[-4:])) == 1)
        return shots[-1]

    def keep(self, name):
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        subprocess.run(["import", "-silent", "-window", self.find() or "root", SCREENSHOTS / f"{name}.png"])
