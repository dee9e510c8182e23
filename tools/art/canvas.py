"""A picture, and the shapes that the tiles are made of. The light comes from the top left."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt

from noise import speck
from palette import CLEAR, INK, SHADOW, Colour, Ramp, faded, tone

# A colour, or one for each pixel.
Paint = Colour | Callable[[int, int], Colour]


def over(top: Colour, bottom: Colour) -> Colour:
    rest = bottom[3] * (255 - top[3]) // 255
    alpha = top[3] + rest
    red, green, blue = ((top[i] * top[3] + bottom[i] * rest) // alpha for i in range(3))
    return (red, green, blue, alpha)


def disc(x: float, y: float, wide: float, high: float) -> Iterator[tuple[int, int, float, float]]:
    """An ellipse's pixels, each with its place from -1 to 1 along both radii."""
    for row in range(int(y - high) - 1, int(y + high) + 1):
        for column in range(int(x - wide) - 1, int(x + wide) + 1):
            across, down = (column + 0.5 - x) / wide, (row + 0.5 - y) / high
            if across * across + down * down <= 1:
                yield column, row, across, down


class Canvas:
    """Whatever is drawn outside it is dropped."""

    def __init__(self, width: int = 32, height: int = 32) -> None:
        self.width = width
        self.height = height
        self.pixels = [CLEAR] * (width * height)

    def at(self, x: int, y: int) -> Colour:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.pixels[y * self.width + x] if inside else CLEAR

    def dot(self, x: int, y: int, paint: Paint) -> None:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return
        colour = paint(x, y) if callable(paint) else paint
        index = y * self.width + x
        if colour[3] == 255:
            self.pixels[index] = colour
        elif colour[3] > 0:
            self.pixels[index] = over(colour, self.pixels[index])

    def box(self, x: int, y: int, width: int, height: int, paint: Paint) -> None:
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.dot(column, row, paint)

    def fill(self, paint: Paint) -> "Canvas":
        self.box(0, 0, self.width, self.height, paint)
        return self

    def block(self, x: int, y: int, width: int, height: int, colours: Ramp) -> None:
        """A box with a lit and a shaded edge."""
        self.box(x, y, width, height, colours[1])
        self.box(x, y, width - 1, height - 1, colours[3])
        self.box(x + 1, y + 1, width - 2, height - 2, colours[2])

    def line(self, x: int, y: int, to_x: int, to_y: int, paint: Paint, width: int = 1) -> None:
        steps = max(abs(to_x - x), abs(to_y - y), 1)
        for step in range(steps + 1):
            share = step / steps
            self.box(round(x + (to_x - x) * share), round(y + (to_y - y) * share), width, 1, paint)

    def shape(self, paint: Paint, *lengths: float) -> None:
        """A polygon, from each corner's x and y in turn."""
        corners = list(zip(lengths[::2], lengths[1::2]))
        for row in range(int(min(lengths[1::2])), int(max(lengths[1::2])) + 1):
            y = row + 0.5
            cuts = sorted(
                int(x1 + (x2 - x1) * (y - y1) / (y2 - y1) + 1000.5) - 1000
                for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1])
                if (y1 < y) != (y2 < y)
            )
            for left, right in zip(cuts[::2], cuts[1::2]):
                self.box(left, row, right - left, 1, paint)

    def oval(self, x: float, y: float, wide: float, high: float, paint: Paint) -> None:
        for column, row, _, _ in disc(x, y, wide, high):
            self.dot(column, row, paint)

    def ball(
        self, x: float, y: float, wide: float, high: float, colours: Ramp, light: float = 0.5
    ) -> None:
        """A shaded oval with a rough surface."""
        for column, row, across, down in disc(x, y, wide, high):
            bulge = sqrt(max(0, 1 - across * across - down * down))
            rough = speck(column // 2, row // 2, 3) - 0.5
            shade = light - 0.15 - 0.16 * across - 0.27 * down + 0.2 * bulge + 0.14 * rough
            self.dot(column, row, tone(colours, shade))

    def cone(self, x: float, top: int, wide: float, height: int, colours: Ramp) -> None:
        for row in range(height):
            half = 0.6 + wide * row / height
            for column in range(round(x - half), round(x + half)):
                rough = speck(column, (top + row) // 3, 5) - 0.5
                shade = 0.55 - 0.33 * (column + 0.5 - x) / half + 0.2 * rough
                self.dot(column, top + row, tone(colours, shade))

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> "Canvas":
        for index, colour in enumerate(other.pixels):
            if colour[3] > 0:
                self.dot(x + index % other.width, y + index // other.width, colour)
        return self

    def outlined(self, alpha: int = 150) -> "Canvas":
        result = Canvas(self.width, self.height)
        for index, colour in enumerate(self.pixels):
            if colour[3] == 255:
                x, y = index % self.width, index // self.width
                for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                    if result.at(*near)[3] == 0:
                        result.dot(*near, faded(INK, alpha))
        return result.paste(self)

    def grounded(self, wide: float, high: float = 5) -> "Canvas":
        """Outlined, and on a shadow in the middle of the bottom cell."""
        result = Canvas(self.width, self.height)
        result.oval(self.width / 2 + 1, self.height - max(8, high), wide, high, SHADOW)
        return result.paste(self.outlined())


def tiled(pictures: Sequence[Canvas], columns: int) -> Canvas:
    """Pictures of one size, in reading order."""
    width, height = pictures[0].width, pictures[0].height
    sheet = Canvas(columns * width, -(-len(pictures) // columns) * height)
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        for y in range(height):
            start = (row * height + y) * sheet.width + column * width
            sheet.pixels[start : start + width] = picture.pixels[y * width : (y + 1) * width]
    return sheet
