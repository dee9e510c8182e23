"""Sheets of figures: a row for each facing, and a column for each frame."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

import png
from palette import CLEAR, INK, Colour, Ramp, mixed
from solid import RIM, Drawing

T = TypeVar("T")
Colours = Mapping[str, Ramp]

# The demo's art/critters.yaml repeats these.
FRAME = 64
ANCHOR = (32, 50)
# From down to up by way of the right. They lean towards the viewer, so that faces show.
FACINGS = (180, 146, 106, 50, 0)


class Sheet(Generic[T]):
    def __init__(self, frames: Sequence[T], draw: Callable[[T, int], Drawing]) -> None:
        self.width = FRAME * len(frames)
        self.pixels = bytearray(self.width * FRAME * len(FACINGS))
        # The number of each stuff and tone in the palette, where 0 is clear.
        self.paints: dict[tuple[str, int], int] = {}
        for row, facing in enumerate(FACINGS):
            for column, frame in enumerate(frames):
                self.put(draw(frame, facing), column * FRAME, row * FRAME)

    def put(self, drawing: Drawing, left: int, top: int) -> None:
        for (x, y), paint in drawing.items():
            x, y = x + ANCHOR[0], y + ANCHOR[1]
            if 0 <= x < FRAME and 0 <= y < FRAME:
                number = self.paints.setdefault(paint, len(self.paints) + 1)
                self.pixels[(top + y) * self.width + left + x] = number

    def coloured(self, colours: Colours) -> bytes:
        palette = [CLEAR, *(colour_of(colours[stuff], tone) for stuff, tone in self.paints)]
        return png.encode_indexed(bytes(self.pixels), self.width, palette)


def colour_of(colours: Ramp, tone: int) -> Colour:
    return mixed(colours[0], INK, 0.65) if tone == RIM else colours[min(tone, len(colours) - 1)]
