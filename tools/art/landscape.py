"""The valley at dusk, behind the login screen. Its middle is left plain, for the panel."""

from collections.abc import Iterator

import beasts
import gear
import people
import png
import stances
from canvas import Canvas
from noise import Dice, ease, speck
from palette import FIRE, WHITE, Colour, faded, mixed, ramp, rgb, tone
from sheet import Colours, colour_of
from solid import Drawing

WIDTH, HEIGHT, SHORE = 480, 270, 196
SKY = ramp(
    *(0x141A38, 0x1A2146, 0x222854, 0x2E3062, 0x3E386E, 0x544278),
    *(0x704C7E, 0x925880, 0xB6667C, 0xD67C72, 0xEC9C6C, 0xF8C07A),
)
DARK = rgb(0x0E1622)
HOUSES = ((338, 193, 20, 10), (388, 190, 22, 16), (362, 195, 26, 11), (408, 195, 20, 10))
# An ordered dither's thresholds.
DITHER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def dither(x: int, y: int) -> float:
    return DITHER[y % 4 * 4 + x % 4] / 16 - 0.47


def swell(x: float, grain: int, seed: int) -> float:
    """From -0.5 to 0.5."""
    left, right = (speck(int(x // grain) + step, 0, seed) for step in (0, 1))
    return left + (right - left) * ease(x % grain / grain) - 0.5


def sky(picture: Canvas) -> None:
    picture.box(0, 0, WIDTH, SHORE, lambda x, y: tone(SKY, y / 158 + dither(x, y) / 22))
    dice = Dice(1)
    for _ in range(130):
        x, y = dice.whole(0, WIDTH), dice.whole(0, 85)
        picture.dot(x, y, faded(WHITE, dice.whole(90, 255) * (95 - y) // 95))
    for size, alpha in ((26, 10), (20, 14), (13, 255)):
        picture.oval(404, 50, size, size, faded(rgb(0xF6ECD0), alpha))
    for x, y, size in ((400, 46, 3), (409, 54, 2.4), (401, 56, 1.6)):
        picture.oval(x, y, size, size, rgb(0xDCD0BC))
    for x, y, wide in ((60, 84, 52), (150, 104, 40), (330, 96, 46), (438, 72, 38), (250, 122, 50)):
        for down, shade in ((1, 9), (0, 6)):
            for across, rise, share in ((0, 0, 1), (-0.3, 3, 0.45), (0.25, 4, 0.3), (0.6, -3, 0.6)):
                middle = x + across * wide, y + down - rise
                picture.oval(*middle, wide * share, 2.4, SKY[shade + (y > 90) + (y > 110)])


def mountains(picture: Canvas, peaks: tuple[tuple[int, int], ...], lit: int, shaded: int) -> None:
    for middle, summit in peaks:
        for x in range(max(0, middle - 130), min(WIDTH, middle + 130)):
            top = round(summit + abs(x - middle) * 0.72 + 7 * swell(x, 11, lit) + swell(x, 3, 2))
            snow = 118 + 12 * swell(x, 4, summit)
            for y in range(top, SHORE):
                is_lit = (x - middle + 14 * swell(y, 9, middle) > 0) == (middle < WIDTH / 2)
                colour = rgb(lit if is_lit else shaded)
                if y < snow:
                    colour = rgb(0xF0C4B8 if is_lit else 0x9088B4)
                haze = int(max(0, (y - 135) / 14 + dither(x, y))) / 9
                picture.dot(x, y, mixed(colour, SKY[7], haze) if haze else colour)


def fir(picture: Canvas, x: int, foot: int, height: int, colour: Colour) -> None:
    tier = max(3, height // 8)
    for row in range(height):
        half = round(row * 0.17 + row % tier * 0.5 * min(1, 0.4 + row / height))
        ragged = round(speck(x, row, 3) * tier / 5)
        picture.box(x - half - ragged, foot - height + row, 2 * half + 1 + ragged, 1, colour)


def hill(picture: Canvas, level: int, rise: int, trees: int, colour: Colour) -> None:
    """Higher towards both sides."""
    for x in range(WIDTH):
        side = abs(x - WIDTH / 2) / (WIDTH / 2)
        top = round(level - rise * side * side + 6 * swell(x, 40, level))
        picture.box(x, top, 1, SHORE - top, colour)
        if speck(x, level, 1) < 0.12 + 0.25 * side:
            fir(picture, x, top + 3, round(trees * (0.6 + 0.6 * speck(x, level, 2))), colour)


def house(picture: Canvas, x: int, foot: int, wide: int, high: int) -> None:
    eaves = foot - high
    picture.box(x, eaves, wide, high, rgb(0x6C5C74))
    picture.box(x + wide - 5, eaves, 5, high, rgb(0x4A4260))
    picture.box(x + 4, eaves - 13, 3, 6, rgb(0x38344E))
    ridge = (x + 3, eaves - 9, x + wide - 3, eaves - 9)
    picture.shape(rgb(0x643444), x - 2, eaves + 1, *ridge, x + wide + 2, eaves + 1)
    picture.box(x + 3, eaves - 9, wide - 6, 1, rgb(0xB0605C))
    for left in range(x + 3, x + wide - 6, 6):
        picture.oval(left + 1.5, eaves + 5, 5, 5, faded(FIRE[2], 30))
        picture.box(left, eaves + 3, 3, 4, FIRE[2])
        picture.box(left, eaves + 3, 2, 2, FIRE[3])
    for puff in range(5):
        middle = x + 5.5 + puff * puff * 0.5, eaves - 16 - puff * 4
        picture.oval(*middle, 1.5 + puff * 0.7, 2, faded(SKY[7], 110 - puff * 20))


def lake(picture: Canvas) -> None:
    for y in range(SHORE, HEIGHT):
        depth = y - SHORE
        sway = round((speck(y, 0, 5) - 0.5) * (2 + depth / 9))
        for x in range(WIDTH):
            above = picture.at(min(WIDTH - 1, max(0, x + sway)), SHORE - 1 - depth * 3 // 2)
            is_ripple = speck((x + y * 7) // 13, y, 6) < 0.025
            picture.dot(x, y, mixed(above, SKY[9] if is_ripple else rgb(0x16284A), 0.36))


def bank(picture: Canvas) -> None:
    for x in range(WIDTH):
        top = round(264 - 38 * ease(min(1, abs(x - 250) / 170)) + 5 * swell(x, 23, 8))
        blade = round(speck(x, 0, 9) * speck(x, 1, 9) * 6)
        picture.box(x, top - blade, 1, HEIGHT, rgb(0x1C3034))
        picture.box(x, top + 2, 1, HEIGHT, lambda x, y: grass(x, y - top))
    for x, foot, height in ((8, 250, 150), (36, 240, 96), (474, 250, 138), (450, 240, 84)):
        fir(picture, x + (1 if x < 240 else -1), foot, height, rgb(0x2C3C4C))
        fir(picture, x, foot + 1, height, DARK)
        picture.box(x - 2, foot, 5, 10, DARK)


def grass(x: int, depth: int) -> Colour:
    return rgb(0x16262C) if depth < 14 + 22 * (speck(x, depth // 3, 4) - 0.5) else DARK


def place(picture: Canvas, drawing: Drawing, colours: Colours, x: int, y: int, dusk: float) -> None:
    for (across, down), (stuff, shade) in drawing.items():
        dimmed = 0 if stuff in ("flame", "glow", "eye") else dusk
        picture.dot(x + across, y + down, mixed(colour_of(colours[stuff], shade), SKY[0], dimmed))


def company(picture: Canvas) -> None:
    for size in (34, 24, 15):
        picture.oval(109, 210, size, size, faded(FIRE[2], 16))
    dress = (*people.PEOPLE[0].dress, gear.torch)
    holding_up = stances.Stance(right_hand=(7, 5, -2))
    place(picture, people.dressed(dress, holding_up, 50), people.EVERYDAY, 95, 234, 0.2)
    dog, wolf = beasts.BEASTS[2], beasts.BEASTS[0]
    place(picture, beasts.posed(dog, beasts.FRAMES[0], 70), dog.sheets["dog"], 70, 234, 0.35)
    howling = beasts.posed(wolf._replace(droop=-28), beasts.Gait(rear=4, nod=-12), 260)
    place(picture, howling, wolf.sheets["night_wolf"], 400, 233, 0.2)


def files() -> Iterator[tuple[str, bytes]]:
    picture = Canvas(WIDTH, HEIGHT)
    sky(picture)
    mountains(picture, ((165, 116), (330, 112), (440, 92), (70, 88)), 0x84608C, 0x58487C)
    hill(picture, 180, 26, 11, rgb(0x443C68))
    hill(picture, 192, 16, 16, rgb(0x283050))
    for x, foot, wide, high in HOUSES:
        house(picture, x, foot, wide, high)
    lake(picture)
    bank(picture)
    company(picture)
    yield "login.png", png.encode(picture)
