"""The three long flashes, as a video."""

import subprocess
from pathlib import Path

import numpy as np

import outdoors
from landscape import NIGHT

FPS, FLASH, DARK, REST = 24, 1.2, 0.7, 0.8
SECONDS = 3 * (FLASH + DARK) + REST


def light_at(time: float) -> float:
    if time >= 3 * (FLASH + DARK):
        return 1
    into = time % (FLASH + DARK) - DARK
    ends = FLASH - into if time < 2 * (FLASH + DARK) else 1
    return float(np.clip(min(into / 0.15, ends / 0.2), 0, 1))


def signal(file: Path, sound: Path) -> None:
    dark, lit = outdoors.crossing(NIGHT, lit=False), outdoors.crossing(NIGHT, lit=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    command = ["ffmpeg", "-y", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb24", "-r", str(FPS),
               "-s", f"{lit.width}x{lit.height}", "-i", "-", "-stream_loop", "-1", "-i", str(sound), "-t", str(SECONDS),
               "-vf", "scale=1280:720", "-pix_fmt", "yuv420p", "-c:v", "libvpx-vp9", "-crf", "34", "-b:v", "0",
               "-cpu-used", "4", "-c:a", "libopus", "-b:a", "48k", str(file)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin is not None
        for frame in range(round(SECONDS * FPS)):
            color = dark.color + (lit.color - dark.color) * light_at(frame / FPS)
            encoder.stdin.write((color.clip(0, 1) * 255).astype(np.uint8).tobytes())
    if encoder.returncode != 0:
        raise subprocess.CalledProcessError(encoder.returncode, command)
