"""Two tunes for music box and plucked strings, and a few noises."""

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Timbre = tuple[tuple[float, float, float], ...]  # Each partial's pitch ratio, loudness and seconds to die away.
RATE = 32000

MUSIC_BOX: Timbre = ((1, 1, 0.9), (2, 0.22, 0.5), (4.01, 0.1, 0.16), (6.3, 0.03, 0.05))
STRING: Timbre = ((1, 1, 1.0), (2, 0.45, 0.6), (3, 0.2, 0.35), (4, 0.09, 0.2), (5, 0.04, 0.12))
BELL: Timbre = ((0.5, 0.5, 1.5), (1, 1, 1.1), (1.19, 0.5, 0.8), (1.5, 0.3, 0.6), (2, 0.5, 0.5), (2.74, 0.2, 0.25))

# A bar is its chord, then three beats of melody. A dot holds the note before.
WALTZ = """
    D3 A3 F#4: F#5 . A5 | C#3 A3 E4: E5 . A4 | B2 F#3 D4: D5 E5 F#5 | F#2 C#3 A3: C#5 . . |
    G2 D3 B3: B4 D5 G5 | D3 A3 F#4: F#5 . D5 | E3 B3 G4: E5 F#5 G5 | A2 E3 C#4: E5 . . |
    D3 A3 F#4: F#5 . A5 | C#3 A3 E4: B5 A5 E5 | B2 F#3 D4: F#5 E5 D5 | G2 D3 B3: B4 . . |
    E3 B3 G4: G5 F#5 E5 | A2 E3 C#4: A4 C#5 E5 | D3 A3 F#4: D5 . . | D3 A3 E4: . . A4"""
NOCTURNE = """
    B2 F#3 D4: F#5 . . | G2 D3 B3: . E5 D5 | D3 A3 E4: A4 . . | A2 E3 C#4: . B4 C#5 |
    B2 F#3 C#4: D5 . F#5 | G2 D3 A3: B5 . A5 | E3 B3 F#4: G5 . E5 | F#2 C#3 A3: F#5 . . |
    G2 D3 B3: D5 . B4 | E3 B3 G4: E5 . . | F#2 C#3 B3: C#5 . . | F#2 C#3 A#3: . . ."""


def seconds(length: float) -> Samples:
    return np.arange(int(length * RATE), dtype=np.float64) / RATE


def hertz(note: str) -> float:
    semitone = "C.D.EF.G.A.B".index(note[0]) + ("#" in note) + 12 * int(note[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


def strike(note: str, timbre: Timbre) -> Samples:
    time = seconds(5)
    partials = [loud * np.sin(2 * np.pi * hertz(note) * ratio * time) * np.exp(-time / decay)
                for ratio, loud, decay in timbre]
    return np.asarray(np.sum(partials, axis=0) * (time / 0.004).clip(0, 1) * (5 - time).clip(0, 1))


def add(track: Samples, sound: Samples, at: float) -> None:
    """What runs off the end comes round to the start, so that a loop has no seam."""
    track[(np.arange(len(sound)) + int(at * RATE)) % len(track)] += sound


def noise(length: float, pitch: float, seed: int) -> Samples:
    """An octave or two of hiss around a pitch. It loops."""
    white = np.random.default_rng(seed).normal(size=int(length * RATE))
    octaves = np.log2(np.fft.rfftfreq(len(white), 1 / RATE).clip(1) / pitch)
    hiss = np.fft.irfft(np.fft.rfft(white) * np.exp(-octaves ** 2), len(white))
    return np.asarray(hiss / hiss.std())


def in_a_room(dry: Samples) -> Samples:
    """Stereo, with a different echo in each ear."""
    ears = []
    for seed in (1, 2):
        echo = noise(2.5, 900, seed) * np.exp(-seconds(2.5) / 0.5)
        wet = np.fft.irfft(np.fft.rfft(dry) * np.fft.rfft(echo, len(dry)), len(dry))
        ears.append(dry + 0.45 * wet * dry.std() / wet.std())
    return np.stack(ears, axis=1)


def tune(score: str, beat: float) -> Samples:
    bars, rng = score.split("|"), np.random.default_rng(0)
    track = np.zeros(int(len(bars) * 3 * beat * RATE))
    for number, bar in enumerate(bars):
        chord, melody = (part.split() for part in bar.split(":"))
        for eighth, step in enumerate((0, 1, 2, 1, 2, 1)):
            touch = (0.5 if eighth == 0 else 0.24) * rng.uniform(0.85, 1.1)
            add(track, strike(chord[step], STRING) * touch, (number * 3 + eighth / 2) * beat + rng.uniform(0, 0.012))
        for count, note in enumerate(melody):
            if note != ".":
                add(track, strike(note, MUSIC_BOX) * rng.uniform(0.55, 0.7), (number * 3 + count) * beat)
    return in_a_room(track)


def swell(length: float, pitch: float, peak: float) -> Samples:
    """Hiss that is loudest at `peak` seconds."""
    return np.asarray(noise(length, pitch, 3) * np.interp(seconds(length), (0, peak, length), (0, 1, 0)) ** 2)


def lapping() -> Samples:
    track = noise(12, 220, 4) * 0.18
    for at, pitch in ((0, 520), (2.2, 700), (4.9, 440), (7.1, 800), (9.6, 600)):
        add(track, swell(3, pitch, 0.9), at)
    return track


def rustle() -> Samples:
    return np.asarray(swell(0.5, 3800, 0.12) * np.abs(noise(0.5, 30, 5)))


def latch() -> Samples:
    track = np.zeros(RATE // 2)
    for at, pitch in ((0, 2600), (0.09, 2900), (0.18, 2400), (0.33, 700)):
        add(track, swell(0.06, pitch, 0.002), at)
    return track


def kindle() -> Samples:
    track = np.zeros(6 * RATE)
    add(track, swell(1.6, 260, 0.35) * 0.5, 0)
    for n, note in enumerate(("D5", "F#5", "A5", "D6")):
        add(track, strike(note, MUSIC_BOX) * 0.5, 0.4 + n * 0.13)
    return track


def save(samples: Samples, peak: float, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    raw = (samples / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes()
    subprocess.run(["oggenc", "--quiet", "--quality=2", "--serial=1", "--raw", f"--raw-rate={RATE}",
                    f"--raw-chan={samples.ndim}", f"--output={file}", "-"], input=raw, check=True)
