"""What people have put up, indoors and out, in tiles of 32 by 64 whose lower half is their cell."""

from canvas import Canvas
from noise import Dice
from palette import AMBER, CLAY, FIRE, INK, LEAF, PLASTER, SLATE, STONE, STRAW, WATER, WHITE, WOOD
from tileset import Light, Tileset
from walls import masonry


def barrel(tile: Canvas) -> None:
    tile.ball(16, 47, 10, 12, WOOD)
    for y in (43, 52):
        tile.box(7, y, 18, 2, SLATE[1])
    tile.oval(16, 38, 8, 4, WOOD[1])
    tile.oval(16, 38, 6.5, 2.8, WOOD[4])


def crate(tile: Canvas) -> None:
    tile.block(5, 32, 22, 9, WOOD[1:])
    tile.block(5, 41, 22, 17, WOOD)
    tile.box(8, 44, 16, 11, WOOD[1])
    tile.line(8, 54, 21, 44, WOOD[3], 3)


def table(tile: Canvas) -> None:
    for x in (4, 25):
        tile.box(x, 48, 3, 11, WOOD[1])
    tile.block(2, 34, 28, 17, WOOD)
    tile.box(2, 51, 28, 2, WOOD[0])
    tile.oval(11, 43, 5, 3, WHITE)
    tile.ball(11, 42, 3, 2, AMBER)
    tile.box(22, 36, 2, 6, WHITE)
    tile.box(22, 33, 2, 3, FIRE[2])


def stool(tile: Canvas) -> None:
    for x in (11, 19):
        tile.box(x, 49, 2, 8, WOOD[1])
    tile.ball(16, 48, 7, 4, WOOD, 0.6)


def counter(tile: Canvas) -> None:
    for x in range(0, 32, 8):
        tile.block(x, 44, 8, 14, WOOD)
    tile.box(0, 34, 32, 10, WOOD[4])
    tile.box(0, 44, 32, 2, WOOD[0])
    tile.block(18, 33, 5, 7, STONE[1:])


def bed(tile: Canvas) -> None:
    tile.block(4, 20, 24, 41, WOOD)
    tile.box(6, 27, 20, 12, PLASTER[2])
    tile.ball(16, 31, 8, 3.5, PLASTER, 0.9)
    tile.block(5, 38, 22, 19, CLAY)
    tile.box(5, 38, 22, 3, WHITE)


def shelves(tile: Canvas) -> None:
    dice = Dice(3)
    tile.block(2, 16, 28, 41, WOOD)
    for y in (20, 32, 44):
        tile.box(4, y, 24, 10, WOOD[0])
        for x in range(5, 27, 3):
            gap = dice.whole(1, 4)
            tile.box(x, y + gap, 2, 10 - gap, dice.pick((CLAY, SLATE, LEAF, STRAW))[3])


def flames(tile: Canvas, y: int) -> None:
    for x, height in ((12, 9), (20, 10), (16, 15)):
        tile.cone(x, y - height, 4, height, FIRE[:3])
    tile.cone(16, y - 7, 3, 7, FIRE[2:])


def hearth(tile: Canvas) -> None:
    tile.box(7, 8, 18, 22, masonry)
    tile.box(1, 30, 30, 27, masonry)
    tile.block(0, 28, 32, 4, WOOD)
    tile.oval(16, 43, 10, 7, INK)
    tile.box(6, 43, 20, 14, INK)
    flames(tile, 56)


def campfire(tile: Canvas) -> None:
    for x, y in ((10, 48), (16, 46), (22, 48), (6, 52), (26, 52), (10, 57), (22, 57), (16, 58)):
        tile.ball(x, y, 3.6, 3, STONE)
    tile.oval(16, 52, 7, 3, INK)
    flames(tile, 53)


def well(tile: Canvas) -> None:
    tile.box(3, 44, 26, 14, masonry)
    tile.oval(16, 44, 13, 6, STONE[4])
    tile.oval(16, 44, 9.5, 3.8, WATER[0])
    for x in (3, 26):
        tile.block(x, 22, 3, 23, WOOD)
    tile.line(16, 24, 16, 35, STRAW[3])
    tile.block(13, 34, 7, 6, WOOD)
    for row in range(4):
        tile.block(4 - row, 12 + row * 3, 24 + 2 * row, 4, CLAY)


def lamp(tile: Canvas) -> None:
    tile.block(12, 52, 8, 5, STONE)
    tile.block(14, 20, 4, 33, SLATE)
    tile.box(11, 10, 10, 12, SLATE[0])
    tile.ball(16, 16, 4, 5, FIRE[1:], 0.8)
    tile.cone(16, 4, 7, 7, SLATE)


def signpost(tile: Canvas) -> None:
    tile.block(14, 28, 4, 29, WOOD)
    tile.block(4, 31, 24, 12, WOOD[1:])
    for y, width in ((34, 17), (38, 12)):
        tile.box(7, y, width, 1, WOOD[0])


def haystack(tile: Canvas) -> None:
    tile.ball(16, 49, 14, 10, STRAW)
    tile.cone(16, 26, 13, 22, STRAW[1:])


def stall(tile: Canvas) -> None:
    for x in (1, 29):
        tile.box(x, 20, 2, 36, WOOD[1])
    tile.block(0, 42, 32, 16, WOOD)
    for x, colours in ((7, CLAY), (16, LEAF), (25, AMBER)):
        for across, down in ((-2, 0), (2, 0), (0, -3)):
            tile.ball(x + across, 44 + down, 2.6, 2.6, colours, 0.7)
    for stripe, x in enumerate(range(0, 32, 4)):
        colours = PLASTER if stripe % 2 else CLAY
        tile.box(x, 12, 4, 13, colours[3])
        tile.box(x, 25, 4, 3, colours[1])


def woodpile(tile: Canvas) -> None:
    for row, columns in enumerate(((6, 13, 20, 27), (9, 16, 23), (13, 20))):
        for x in columns:
            tile.box(x - 3, 46 - row * 6, 6, 8, WOOD[1])
    for row, columns in enumerate(((6, 13, 20, 27), (9, 16, 23), (13, 20))):
        for x in columns:
            tile.oval(x, 54 - row * 6, 3.6, 3.6, WOOD[0])
            tile.ball(x, 54 - row * 6, 2.8, 2.8, STRAW, 0.7)


def tileset() -> Tileset:
    tiles = Tileset("furniture", columns=8)
    indoors = (barrel, crate, table, stool, counter, bed, shelves, hearth)
    outdoors = (campfire, well, lamp, signpost, haystack, stall, woodpile)
    lights = {
        table: Light(3, flicker=0.1),
        hearth: Light(5, 0xFFB870, 0.15),
        campfire: Light(6, 0xFFB870, 0.2),
        lamp: Light(5),
    }
    for draw in indoors + outdoors:
        tile = Canvas(32, 64)
        draw(tile)
        shadow = 7 if draw in (lamp, signpost, stool) else 14
        tiles.add(draw.__name__, tile.grounded(shadow), lights.get(draw))
    return tiles
