"""Sound effects, mixed from struck tones, filtered noise and voices. Times are in seconds."""

import io
import struct
import wave
from collections.abc import Iterator, Sequence
from math import exp, sin, tau

from noise import speck

RATE = 16_000
Samples = list[float]
# Overtones, as multiples of the pitch, and how loud each is.
Timbre = Sequence[tuple[float, float]]

PURE: Timbre = ((1, 1),)
WOOD: Timbre = ((1, 1), (2.6, 0.5), (4.3, 0.25))
METAL: Timbre = ((1, 1), (1.51, 0.6), (2.32, 0.5), (2.93, 0.25))
STRING: Timbre = ((1, 1), (2, 0.5), (3, 0.3), (4, 0.15))
THROAT: Timbre = ((1, 0.7), (2, 1), (3, 0.8), (4, 0.4), (5, 0.3), (7, 0.15))


def loudness(share: float, swell: float) -> float:
    """It rises through the share `swell` of a sound, and dies away to nothing."""
    return share / swell if share < swell else exp(-3 * (share - swell)) * (1 - share) / (1 - swell)


def tone(
    pitch: float, time: float, timbre: Timbre = PURE, glide: float = 1, swell: float = 0.02
) -> Samples:
    """`glide` is its last pitch over its first."""
    count, phase, samples = int(time * RATE), 0.0, []
    for index in range(count):
        share, value = index / count, 0.0
        phase += tau * pitch * (1 + (glide - 1) * share) / RATE
        for multiple, level in timbre:
            value += level * sin(phase * multiple) * exp(-share * (multiple - 1))
        samples.append(value * loudness(share, swell))
    return samples


def hiss(pitch: float, time: float, glide: float = 1, swell: float = 0.02) -> Samples:
    """Noise in a band round `pitch`, which must stay under 2500."""
    count, low, band, samples = int(time * RATE), 0.0, 0.0, []
    for index in range(count):
        share = index / count
        rate = tau * pitch * (1 + (glide - 1) * share) / RATE
        low += rate * band
        band += rate * (speck(index, count, 7) * 4 - 2 - low - 0.7 * band)
        samples.append(band * loudness(share, swell))
    return samples


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is a start, a level and a sound."""
    result = [0.0] * max(int(start * RATE) + len(samples) for start, _, samples in parts)
    for start, level, samples in parts:
        for index, value in enumerate(samples, int(start * RATE)):
            result[index] += level * value
    return result


def tune(step: float, ring: float, *pitches: float) -> Samples:
    return mix(*((i * step, 1, tone(pitch, ring, STRING)) for i, pitch in enumerate(pitches)))


def knock(pitch: float, time: float, timbre: Timbre, grit: float) -> Samples:
    return mix((0, 1, tone(pitch, time, timbre, 0.94)), (0, 0.9, hiss(grit, 0.05)))


def effects() -> dict[str, Samples]:
    jingle = ((0, 2100), (0.06, 2500), (0.13, 2250))
    growl = [value * sin(tau * 14 * i / RATE) for i, value in enumerate(tone(120, 0.3, THROAT))]
    return {
        "swing": hiss(500, 0.18, 3.5, 0.45),
        "hit": mix((0, 1, tone(170, 0.14, WOOD, 0.4)), (0, 0.8, hiss(900, 0.08, 0.5))),
        "miss": hiss(2000, 0.14, 0.4, 0.3),
        "fall": mix((0, 1, tone(130, 0.22, WOOD, 0.4)), (0.12, 0.6, knock(80, 0.2, WOOD, 400))),
        "bow": mix((0, 1, tone(196, 0.2, STRING, 0.85)), (0.02, 0.4, hiss(2300, 0.2, 0.5, 0.2))),
        "bite": mix((0, 1, growl), (0.16, 0.8, knock(420, 0.05, WOOD, 2000))),
        "yelp": tone(820, 0.2, STRING, 0.62, 0.15),
        "bark": mix(*((at, 1, tone(340, 0.11, THROAT, 0.6, 0.15)) for at in (0, 0.17))),
        "chop": knock(240, 0.12, WOOD, 1400),
        "chop2": knock(205, 0.13, WOOD, 1200),
        "pick": knock(1250, 0.14, METAL, 2400),
        "pick2": knock(1080, 0.15, METAL, 2200),
        "anvil": knock(880, 0.4, METAL, 2400),
        "tap": knock(430, 0.07, WOOD, 1800),
        "rustle": mix((0, 1, hiss(2000, 0.12, 1.2, 0.3)), (0.1, 0.7, hiss(1600, 0.14, 1.4, 0.3))),
        "scrape": hiss(260, 0.5, 1.4, 0.3),
        "click": tone(900, 0.035, WOOD),
        "open": tone(420, 0.08, STRING, 1.4, 0.1),
        "close": tone(560, 0.08, STRING, 0.7, 0.1),
        "refuse": tune(0.09, 0.13, 196, 156),
        "pick_up": tune(0.05, 0.09, 587, 880),
        "drop": knock(150, 0.1, WOOD, 600),
        "equip": mix((0, 1, hiss(1500, 0.09, 1.5, 0.4)), (0.07, 0.5, tone(1400, 0.1, METAL))),
        "coins": mix(*((at, 1, tone(pitch, 0.15, METAL)) for at, pitch in jingle)),
        "chat": tone(988, 0.09, PURE, 1.05, 0.08),
        "done": tune(0.08, 0.25, 523, 784),
        "quest": tune(0.1, 0.4, 392, 523, 659, 784),
        "discovery": tune(0.08, 0.45, 587, 740, 880, 1175, 1480),
    }


def encode(samples: Samples) -> bytes:
    """All peak alike; the demo's art/effects.yaml sets their volumes."""
    gain = 26_000 / max(abs(value) for value in samples)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(struct.pack(f"={len(samples)}h", *(round(v * gain) for v in samples)))
    return file.getvalue()


def files() -> Iterator[tuple[str, bytes]]:
    for name, samples in effects().items():
        yield f"{name}.wav", encode(samples)
