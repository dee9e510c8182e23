"""Hexes with a point at the top and upright sides of 16, at the bottom of tiles of 32 by 48."""

from collections.abc import Callable
from math import sqrt

from canvas import Canvas
from decoration import bones, pebbles, spots
from ground import mottled
from noise import Dice, cloud, speck
from palette import AMETHYST, CLEAR, FIRE, GRIT, ICE, POOL, ROCK, Colour, Ramp, faded, tone
from tileset import Light, Tileset

ROCK_HEIGHT = 14
# From a hex to its neighbours, clockwise from the right. A pool's number has a bit for each.
NEIGHBOURS = ((32, 0), (16, 24), (-16, 24), (-32, 0), (-16, -24), (16, -24))


def depth_in_hex(x: int, y: int) -> float:
    across, down = abs(x - 15.5), abs(y - 15.5)
    return min(16 - across, 16 - across / 2 - down)


def hexagon(paint: Callable[[int, int], Colour]) -> Canvas:
    return Canvas().fill(lambda x, y: paint(x, y) if depth_in_hex(x, y) > 0 else CLEAR)


def flat(picture: Canvas) -> Canvas:
    return Canvas(32, 48).paste(picture, 0, 16)


def floor(variant: int) -> Canvas:
    def paint(x: int, y: int) -> Colour:
        is_seam = depth_in_hex(x, y) < 0.8 and speck(x // 2, y // 2, variant) < 0.45
        return GRIT[0] if is_seam else mottled(GRIT, x, y, variant)

    return flat(hexagon(paint))


def pool(joins: int) -> Canvas:
    banks = [place for side, place in enumerate(NEIGHBOURS) if not joins >> side & 1]

    def paint(x: int, y: int) -> Colour:
        gaps = [(x - 15.5 - across) ** 2 + (y - 15.5 - down) ** 2 for across, down in banks]
        # Several banks crowd it more than one does, which rounds the corners.
        crowding = sum(1 / (gap * gap * gap * gap) for gap in gaps) + 1e-14
        depth = 1 / sqrt(sqrt(sqrt(crowding))) - 17 + 2 * cloud(x, y, 4, 1)
        if depth < 1.5:
            return faded(ROCK[2], 170) if depth > -0.5 else CLEAR
        is_glint = speck(x // 3, y, joins) < 0.02
        return POOL[3 if depth < 3 or is_glint else 2 if depth < 7 else 1]

    return flat(hexagon(paint))


def rock(variant: int, light: float) -> Canvas:
    def side(x: int, y: int) -> Colour:
        streak = 0.35 * (speck(x // 2, y // 9, variant) - 0.5)
        return tone(ROCK, (0.62 if x < 16 else 0.36) + streak)

    def top(x: int, y: int) -> Colour:
        rim = 0.14 if depth_in_hex(x, y) < 1.2 and y > 16 and light > 0.3 else 0
        return tone(ROCK, light + rim + 0.22 * cloud(x, y, 4, variant) + 0.1 * speck(x, y, variant))

    tile = Canvas(32, 48).paste(hexagon(side), 0, 16)
    tile.box(0, 24, 32, 8, side)
    return tile.paste(hexagon(top), 0, 16 - ROCK_HEIGHT)


def shard(tile: Canvas, x: int, foot: int, height: int, lean: int, colours: Ramp) -> None:
    for rise in range(height):
        half = min(3, (height - rise + 1) // 2)
        middle = x + lean * rise // height
        tile.box(middle - half, foot - rise, half, 1, colours[2])
        tile.box(middle, foot - rise, half, 1, colours[1 if rise > 3 else 0])
        tile.dot(middle - 1, foot - rise, colours[3])


def crystals(colours: Ramp) -> Canvas:
    tile = Canvas(32, 48)
    for place in ((16, 37, 28, 1), (10, 39, 17, -5), (22, 39, 20, 5), (15, 42, 10, -1)):
        shard(tile, *place, colours)
    return tile.grounded(13)


def stalagmites(seed: int) -> Canvas:
    tile, dice = Canvas(32, 48), Dice(seed)
    for x, foot, height in ((16, 38, 30), (8, 41, 15), (23, 42, 18)):
        height -= dice.whole(0, 6)
        tile.cone(x, foot - height, 6, height, ROCK[2:] + GRIT[4:])
    return tile.grounded(14)


def glowcaps(seed: int) -> Canvas:
    tile = Canvas()
    for x, y in spots(seed, 4):
        x, y = 6 + x * 2 // 3, 6 + y * 2 // 3
        tile.box(x - 1, y - 2, 1, 4, POOL[3])
        tile.ball(x, y - 3, 3, 2, POOL[2:], 0.9)
    return flat(tile)


def daylight() -> Canvas:
    def glow(x: int, y: int) -> Colour:
        return faded(FIRE[3], 60 + y * 4)

    return flat(hexagon(glow))


def tileset() -> Tileset:
    tiles = Tileset("cave", columns=16)
    for joins in range(64):
        tiles.add(f"pool {joins}", pool(joins))
    for variant in range(4):
        tiles.add("floor", floor(variant))
        tiles.add("rock", rock(variant, 0.4))
        tiles.add("deep rock", rock(variant, 0.14))
    for seed in range(2):
        tiles.add("stalagmites", stalagmites(seed))
        tiles.add("glowcaps", glowcaps(seed), Light(2, 0x50B8A0))
        tiles.add("pebbles", flat(pebbles(seed + 12)))
        tiles.add("bones", flat(bones(seed + 18)))
    tiles.add("blue crystals", crystals(ICE), Light(3, 0x78A8E8))
    tiles.add("violet crystals", crystals(AMETHYST), Light(3, 0xA888E0))
    tiles.add("daylight", daylight(), Light(5, 0xE8E4D0))
    return tiles
