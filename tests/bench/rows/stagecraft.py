"""Stagecraft

On SDL's software renderer under Xvfb, with its dummy sound driver, for ten seconds after two to warm up. The window
draws at most one frame in 16 ms. The characters are the showcase's, drawn for 1920x1080, of four layers each; two are
dimmed, and a line is up. Beside them is the same window with one small sprite that moves. The video is VP9 with Opus at
30 frames a second, made by ffmpeg from its moving test pattern with noise. A frame's distance from the sound is taken
as it is handed to the window, against the mixer's estimate of what is being heard.
"""

import shutil
import subprocess
from typing import Iterator

from harness import Bench, Row, require
from rows.window import SHOWCASE, SOFTWARE, Screen, x_server

SECONDS = 10
CAST = "".join(f"""character {name} "{name}" images="{images}" dim=0.7 {{
    layer body; layer face default=calm; layer eyelids when=blinking; layer mouth when=talking
}}
""" for name, images in [("a", "juniper"), ("b", "orrin"), ("c", "juniper")]) + """
action pace(who: sprite) { while on { tween who dx=0.05 ms=700; tween who dx=-0.05 ms=700 } }
action gather(who: sprite, look: image, at: StagePlace) { enter who look at ms=0; spawn who { pace who } }
action stage_cast {
    set_background "jetty"
    gather "a" "a" at_far_left; gather "b" "b sad" at_center; gather "c" "c wary" at_far_right
}
"""
LINE = 'a "A line of the usual length, which stays up while the three of them move about."'
BARE = f'scene s {{ set_background "jetty"; gather "n" "note" at_center; {LINE} }}'
MOVING = f"scene s {{ stage_cast; {LINE} }}"
STORM = f"""scene s {{ stage_cast; rain
    fork {{ with fade=60000 {{ set_background "office" }} }}
    {LINE} }}"""


def play(bench: Bench, screen: Screen, height: int, script: str, seconds: int = SECONDS) -> list[float]:
    story = bench.work / f"stagecraft{height}"
    shutil.copytree(SHOWCASE / "graphics", story / "graphics", dirs_exist_ok=True)
    (story / "manifest.smf").write_text("resolution = 1920x1080;")
    (story / "story.ssf").write_text(CAST + script)
    command = [str(bench.build / "tests/bench/ssf_stage_cost"), str(story), str(seconds), str(height)]
    done = subprocess.run(command, env=screen.environment | SOFTWARE, capture_output=True, text=True)
    require(done.returncode == 0, done.stderr)
    width, *figures = map(float, done.stdout.split())
    require(width == height * 16 // 9, f"the window is {width} wide")
    return figures


def video_rows(bench: Bench, screen: Screen, height: int) -> Iterator[Row]:
    file = bench.work / f"stagecraft{height}/video/clip.webm"
    file.parent.mkdir()
    pattern = f"testsrc2=s={height * 16 // 9}x{height}:r=30:d=34,noise=alls=6:allf=t"
    subprocess.run(["ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", pattern, "-f", "lavfi", "-i", "sine=d=34",
                    "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "8", "-b:v", f"{height * 4}k",
                    "-c:a", "libopus", str(file)], check=True)
    _, shown, dropped, farthest, early, late = play(bench, screen, height, 'scene s { video "clip" }', 30)
    require(shown + dropped > 30 * 30, f"the video got only to frame {shown + dropped:.0f}")
    share = dropped / (shown + dropped)
    goals = height == 720
    yield Row(f"{height}p video: frames dropped in 32 s", f"{dropped:.0f} of {shown + dropped:.0f}", "",
              "under 1%" if goals else "", share < 0.01 if goals else None)
    yield Row(f"{height}p video: farthest from its sound", f"{farthest:.0f} ms", "",
              "within 50 ms" if goals else "", farthest <= 50 if goals else None)
    yield Row(f"{height}p video: memory after 2 s and 32 s", f"{early:.0f} MB, {late:.0f} MB", "",
              "flat" if goals else "", late - early < 10 if goals else None)


def rows(bench: Bench) -> Iterator[Row]:
    with x_server(bench.work, "1920x1080") as screen:
        for height in (720, 1080):
            bare = play(bench, screen, height, BARE)[0]
            for what, script, goal in [("Three characters that blink and move", MOVING, 60),
                                       ("The same, with rain and a dissolve", STORM, 30)]:
                rate = play(bench, screen, height, script)[0]
                yield Row(f"{what}, {height * 16 // 9}x{height}", f"{rate:.0f} frames/s", f"one sprite: {bare:.0f}",
                          str(goal) if height == 720 else "", rate >= goal if height == 720 else None)
            yield from video_rows(bench, screen, height)
