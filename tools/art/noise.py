"""Chance that is the same on every machine and in every version of Python."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

T = TypeVar("T")
MASK = 0xFFFFFFFF


def speck(x: int, y: int, seed: int) -> float:
    """From 0 to below 1, and unrelated to the neighbours' values."""
    value = (x * 0x2C1B3C6D + y * 0x297A2D39 + seed * 0x5BD1E995 + 0x1234567) & MASK
    value = ((value ^ value >> 15) * 0x2C1B3C6D) & MASK
    value = ((value ^ value >> 13) * 0x297A2D39) & MASK
    return (value ^ value >> 16) / (MASK + 1)


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


def between(corners: Sequence[float], across: float, down: float) -> float:
    """Blends the values at the top left, top right, bottom left and bottom right."""
    top = corners[0] + (corners[1] - corners[0]) * across
    bottom = corners[2] + (corners[3] - corners[2]) * across
    return top + (bottom - top) * down


@cache
def cloud(x: int, y: int, grain: int, seed: int) -> float:
    """From -0.5 to 0.5, in patches of `grain` pixels. It repeats after 32, so that tiles join."""
    period = 32 // grain
    corners = [
        speck((x // grain + right) % period, (y // grain + below) % period, seed)
        for below in (0, 1)
        for right in (0, 1)
    ]
    return between(corners, ease(x % grain / grain), ease(y % grain / grain)) - 0.5


class Dice:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.throws = 0

    def real(self, low: float, high: float) -> float:
        self.throws += 1
        return low + (high - low) * speck(self.throws, 0, self.seed)

    def whole(self, low: int, high: int) -> int:
        """Both ends are possible."""
        return low + int(self.real(0, high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]
