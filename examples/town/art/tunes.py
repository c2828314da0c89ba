"""Two tunes for marimba and plucked bass, and the town's noises."""

import numpy as np

from sound import BELL, MUSIC_BOX, RATE, Samples, Timbre, add, in_a_room, seconds, strike, swell

MARIMBA: Timbre = ((1, 1, 0.28), (3.93, 0.25, 0.06), (9.2, 0.05, 0.02))
BASS: Timbre = ((1, 1, 0.32), (2, 0.5, 0.18), (3, 0.15, 0.1))

# A bar is its bass note and chord, then eight half beats of melody. A dot is a rest.
STROLL = """
    F2 A3 C4: A4 . C5 D5 C5 . A4 . | D2 A3 F4: F4 . A4 . D5 . . . | G2 A#3 D4: A#4 . D5 E5 D5 . A#4 . |
    C2 G3 E4: G4 . A4 G4 E4 . C4 . | F2 A3 C4: A4 . C5 D5 F5 . E5 D5 | A2 G3 C#4: E5 . C#5 . A4 . . . |
    A#2 F3 D4: D5 . A#4 . C5 A#4 G4 E4 | F2 A3 C4: F4 . . . . . . . | A#2 F3 D4: D5 . F5 . D5 C5 A#4 . |
    A2 F3 C4: C5 . F5 . C5 A#4 A4 . | G2 B3 F4: B4 . D5 . G5 . F5 . | C2 A#3 E4: E5 D5 C5 A#4 A4 . G4 ."""
WINDING = """
    F2 C4 A4: C5 . . . A5 . G5 . | A2 C4 E4: E5 . . . C5 . . . | A#2 D4 F4: D5 . . . A#5 . A5 . |
    C3 E4 G4: G5 . . . . . . . | D3 F4 A4: F5 . . . A5 . F5 . | A#2 C#4 F4: C#5 . . . F5 . G5 . |
    C3 F4 A4: A5 . . . G5 . E5 . | F2 C4 A4: F5 . . . . . . ."""


def play(score: str, beat: float, voice: Timbre) -> Samples:
    bars = score.split("|")
    track = np.zeros(int(len(bars) * 4 * beat * RATE))
    for number, bar in enumerate(bars):
        (root, *chord), melody = (part.split() for part in bar.split(":"))
        for count in range(4):
            for note in chord if count % 2 else [root]:
                sound = strike(note, MARIMBA) * 0.2 if count % 2 else strike(note, BASS) * 0.55
                add(track, sound, (number * 4 + count) * beat)
        for half, note in enumerate(melody):
            if note != ".":
                add(track, strike(note, voice) * 0.6, (number * 4 + half // 2 + half % 2 * 0.62) * beat)
    return in_a_room(track)


def stroll() -> Samples:
    return play(STROLL, 0.56, MARIMBA)


def winding() -> Samples:
    return play(WINDING, 0.85, MUSIC_BOX)


def peal(notes: str, gap: float, timbre: Timbre, ring: float) -> Samples:
    track = np.zeros(int((len(notes.split()) * gap + 5) * RATE))
    for n, note in enumerate(notes.split()):
        add(track, strike(note, timbre), n * gap)
    time = seconds(len(notes.split()) * gap + ring)
    return np.asarray(track[:len(time)] * ((time[-1] - time) / ring * 2).clip(0, 1))


def chime() -> Samples:
    return peal("A4 F4 G4 C4", 0.7, BELL, 3)


def till() -> Samples:
    return peal("C6 F6", 0.08, MUSIC_BOX, 0.7)


def ping() -> Samples:
    return peal("G5 C6", 0.11, MARIMBA, 0.4)


def ticking() -> Samples:
    track = np.zeros(2 * RATE)
    for at, pitch in ((0, 1900), (1, 1200)):
        add(track, swell(0.05, pitch, 0.002), at)
    return track


def honk() -> Samples:
    time = seconds(0.32)
    phase = 2 * np.pi * np.cumsum(np.interp(time, (0, 0.05, 0.32), (290, 410, 350))) / RATE
    reed = np.sum([np.sin(n * phase) * np.exp(-((n - 3.5) / 3) ** 2) for n in range(1, 12)], axis=0)
    return np.asarray(reed * np.interp(time, (0, 0.03, 0.22, 0.32), (0, 1, 0.8, 0)))
