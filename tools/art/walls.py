"""Walls and fences, in tiles of 32 by 64 whose lower half is their cell.

The number in a tile's name sums the sides on which it joins another.
"""

from collections.abc import Callable

from canvas import Canvas
from noise import speck
from palette import FIRE, PLASTER, SHADOW, STONE, WOOD, Colour, Ramp, tone
from tileset import Light, Tileset

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
WALL_HEIGHT = 26

# The colour at x, and y pixels below a wall's top.
Face = Callable[[int, int], Colour]


def masonry(x: int, y: int) -> Colour:
    along = (x + y // 6 * 5) % 32
    if y % 6 == 5 or along % 11 == 10:
        return STONE[0]
    light = 0.25 + 0.35 * speck(along // 11, y // 6, 4) + 0.08 * speck(x, y, 4)
    return tone(STONE, light + (0.2 if y % 6 == 0 else 0))


def timbering(x: int, y: int) -> Colour:
    if y >= WALL_HEIGHT - 6:
        return masonry(x, y - WALL_HEIGHT + 6)
    if y < 2 or y >= WALL_HEIGHT - 8 or x % 32 in (0, 1, 30, 31):
        return WOOD[1]
    if x % 32 - y in (0, 1) or x % 32 + y in (30, 31):
        return WOOD[2]
    return tone(PLASTER, 0.2 if y < 4 else 0.55 + 0.25 * speck(x // 2, y, 6))


def wall(face: Face, cap: Ramp, joins: int) -> Canvas:
    def covers(x: int, y: int) -> bool:
        along = (0 if joins & WEST else 10) <= x < (32 if joins & EAST else 22)
        down = (-1 if joins & NORTH else 11) <= y < (33 if joins & SOUTH else 21)
        return (along and 11 <= y < 21) or (down and 10 <= x < 22)

    tile = Canvas(32, 64)
    tile.box(0, 32, 32, 32, lambda x, y: SHADOW if shades(covers, x, y - 32) else (0, 0, 0, 0))
    for y in range(32):
        for x in (x for x in range(32) if covers(x, y)):
            top = 32 + y - WALL_HEIGHT
            sides = covers(max(x - 1, 0), y) and covers(min(x + 1, 31), y)
            is_edge = not (sides and covers(x, y - 1) and covers(x, y + 1))
            light = 0.1 if is_edge else 0.5 + 0.3 * speck(x // 4, y // 4, 8)
            tile.dot(x, top, tone(cap, light))
            if not covers(x, y + 1):
                for below in range(WALL_HEIGHT):
                    tile.dot(x, top + 1 + below, face(x, below))
    return tile


def shades(covers: Callable[[int, int], bool], x: int, y: int) -> bool:
    return covers(x, y - 5) or covers(x - 4, y)


def window(tile: Canvas, x: int, y: int) -> Canvas:
    tile.box(x, y, 14, 13, WOOD[0])
    for across, down in ((1, 1), (8, 1), (1, 7), (8, 7)):
        tile.box(x + across, y + down, 5, 5, FIRE[3 if down == 1 else 2])
    tile.box(x - 1, y + 13, 16, 2, WOOD[3])
    return tile


def fence(joins: int) -> Canvas:
    tile = Canvas(32, 64)
    for side, x in ((WEST, 0), (EAST, 16)):
        for y in (38, 45) if joins & side else ():
            tile.box(x, y, 16, 3, WOOD[2])
            tile.box(x, y, 16, 1, WOOD[4])
    if joins & NORTH:
        tile.block(15, 20, 3, 17, WOOD)
    tile.block(13, 34, 6, 18, WOOD)
    tile.box(13, 34, 6, 2, WOOD[4])
    if joins & SOUTH:
        tile.block(15, 39, 3, 14, WOOD)
    return tile.outlined()


def tileset() -> Tileset:
    tiles = Tileset("walls", columns=16)
    kinds = (("timber", timbering, WOOD), ("stone", masonry, STONE))
    for name, face, cap in kinds:
        for joins in range(16):
            tiles.add(f"{name} {joins}", wall(face, cap, joins))
    for joins in range(16):
        tiles.add(f"fence {joins}", fence(joins))
    for name, face, cap in kinds:
        tiles.add(f"{name} window", window(wall(face, cap, EAST | WEST), 9, 30), Light(2))
    return tiles
