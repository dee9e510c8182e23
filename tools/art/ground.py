"""Grass, and the terrains that are laid over it with soft edges."""

from collections.abc import Callable
from functools import partial

from canvas import Canvas
from noise import Dice, between, cloud, speck
from palette import CLEAR, COBBLE, DIRT, FLAGS, GRASS, MOSS, SAND, SOIL, WATER, WOOD
from palette import Colour, Ramp, faded, tone
from tileset import Tileset

# The colour at x and y, for how far inside the terrain that is (0 to 1) and a variant.
Surface = Callable[[int, int, float, int], Colour]


def mottled(colours: Ramp, x: int, y: int, variant: int) -> Colour:
    light = 0.5 + 0.3 * cloud(x, y, 4, variant) + 0.22 * (speck(x, y, variant) - 0.5)
    return tone(colours, light)


def blades(colours: Ramp, x: int, y: int, variant: int) -> Colour:
    for below, shade in ((0, 0), (1, 3), (2, 4)):
        if speck(x, y + below, variant + 40) < 0.016:
            return colours[shade]
    return mottled(colours, x, y, variant)


def moss(x: int, y: int, depth: float, variant: int) -> Colour:
    if depth + 0.5 * (speck(x, y // 2, 9) - 0.5) < 0.45:
        return faded(MOSS[3], int(max(0, depth - 0.1) * 300))
    return blades(MOSS, x, y, variant)


def path(x: int, y: int, depth: float, variant: int) -> Colour:
    depth += 0.16 * (speck(x, y // 2, 7) - 0.5)
    if depth < 0.42:
        return faded(DIRT[1], 70) if depth > 0.28 else CLEAR
    if depth < 0.5:
        return faded(DIRT[0], 210)
    for above, shade in ((0, 4), (1, 0)):
        if speck(x // 2, y - above, variant + 20) < 0.008:
            return DIRT[shade]
    return mottled(DIRT, x, y, variant)


def water(x: int, y: int, depth: float, variant: int) -> Colour:
    if depth < 0.36:
        return CLEAR if depth < 0.13 else SAND[1 if depth < 0.18 else 2 if depth < 0.3 else 0]
    if depth < 0.8:
        return WATER[4 if depth < 0.4 else 3 if depth < 0.54 else 2]
    # The variants are frames, through which each glint grows and fades.
    glint, along = divmod(x + 3 * y, 7)
    if speck(glint, y, 30) < 0.05:
        reach = (-1, 1, 3, 2)[(variant + int(4 * speck(glint, y, 31))) % 4]
        if abs(along - 3) <= reach:
            return WATER[3 if reach == 3 else 2]
    return WATER[1 if cloud(x, y * 4, 8, 0) > -0.2 else 0]


def cobbles(x: int, y: int, depth: float, variant: int) -> Colour:
    shifted = (x + y // 8 % 2 * 4) % 32
    across, down = shifted % 8, y % 8
    luck = speck(shifted // 8, y // 8, variant)
    if depth < 0.35 + 0.3 * luck:
        return path(x, y, depth + 0.15, variant)
    if across == 7 or down == 7 or (across in (0, 6) and down in (0, 6)):
        return FLAGS[0]
    lit = 0.16 if down == 0 else -0.16 if down == 6 or across == 6 else 0
    return tone(COBBLE, 0.44 + 0.3 * luck + lit + 0.06 * speck(x, y, 1))


def field(x: int, y: int, depth: float, variant: int) -> Colour:
    if depth < 0.4:
        return faded(SOIL[2], 90) if depth > 0.3 else CLEAR
    furrow = (0.75, 0.7, 0.55, 0.5, 0.35, 0.2, 0.3, 0.55)[y % 8]
    return tone(SOIL, furrow + 0.3 * (speck(x // 2, y, variant) - 0.5))


def boards(x: int, y: int, variant: int) -> Colour:
    along = (x + y // 8 * 11) % 32
    if y % 8 == 7 or along == 0:
        return WOOD[2]
    return tone(WOOD, 0.62 + 0.21 * speck(along // 6, y, variant))


def flagstones(x: int, y: int, variant: int) -> Colour:
    along = (x + y // 16 * 8) % 16
    if y % 16 == 15 or along == 15:
        return FLAGS[0]
    slab = speck((x + y // 16 * 8) % 32 // 16, y // 16, variant)
    return tone(FLAGS, 0.9 if y % 16 == 0 else 0.3 + 0.3 * slab + 0.14 * speck(x, y, variant))


def soft_tile(surface: Surface, corners: int, variant: int) -> Canvas:
    heights = [corners >> corner & 1 for corner in range(4)]

    def paint(x: int, y: int) -> Colour:
        depth = between(heights, (x + 0.5) / 32, (y + 0.5) / 32)
        # No wobble at the two extremes, where plain tiles adjoin.
        depth += 4 * depth * (1 - depth) * 0.2 * cloud(x, y, 8, 77)
        return surface(x, y, depth, variant)

    return Canvas().fill(paint)


def floor_tile(floor: Callable[[int, int, int], Colour], corners: int, variant: int) -> Canvas:
    """It ends in the middle of a cell, under a wall."""
    return Canvas().fill(
        lambda x, y: floor(x, y, variant) if corners >> (x // 16 + y // 16 * 2) & 1 else CLEAR
    )


def grass_tile(variant: int) -> Canvas:
    tile = Canvas().fill(lambda x, y: blades(GRASS, x, y, variant))
    dice = Dice(variant)
    for _ in range(variant // 6):
        x, y = dice.whole(3, 27), dice.whole(4, 28)
        for lean in (-2, 0, 2):
            tile.line(x, y, x + lean, y - 3, GRASS[4])
        tile.box(x - 1, y + 1, 3, 1, GRASS[0])
    return tile


def tileset() -> Tileset:
    tiles = Tileset("ground", columns=18)
    for variant in range(18):
        tiles.add("grass", grass_tile(variant))
    terrains = {each.__name__: partial(soft_tile, each) for each in SURFACES}
    terrains |= {each.__name__: partial(floor_tile, each) for each in (boards, flagstones)}
    for name, draw in terrains.items():
        for corners in range(1, 15):
            tiles.add_terrain(name, corners, draw(corners, 0))
        for variant in range(4):
            tiles.add_terrain(name, 15, draw(15, variant))
    tiles.animate("water 15", 320)
    return tiles


SURFACES = (moss, path, water, cobbles, field)
