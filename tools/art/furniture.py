"""What people have put up, indoors and out, in tiles of 32 by 64 whose lower half is their cell."""

from collections.abc import Callable
from functools import partial

from canvas import Canvas
from icons import fire
from noise import Dice
from palette import AMBER, CLAY, FIRE, INK, LEAF, PLASTER, SLATE, STONE, STRAW, WATER, WHITE, WOOD
from palette import BLUE, GOLD, IRON, LINEN, PETALS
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


def flames(tile: Canvas, y: int, flicker: int) -> None:
    for index, (x, size) in enumerate(((12, 2.4), (20, 2.4), (16, 3.6))):
        fire(tile, x, y, size + 0.5 * ((index + flicker) % 3))


def hearth(tile: Canvas, flicker: int = 0) -> None:
    tile.box(7, 8, 18, 22, masonry)
    tile.box(1, 30, 30, 27, masonry)
    tile.block(0, 28, 32, 4, WOOD)
    tile.oval(16, 43, 10, 7, INK)
    tile.box(6, 43, 20, 14, INK)
    flames(tile, 56, flicker)


def campfire(tile: Canvas, flicker: int = 0) -> None:
    for x, y in ((10, 48), (16, 46), (22, 48), (6, 52), (26, 52), (10, 57), (22, 57), (16, 58)):
        tile.ball(x, y, 3.6, 3, STONE)
    tile.oval(16, 52, 7, 3, INK)
    flames(tile, 54, flicker)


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


def bench(tile: Canvas) -> None:
    for x in (4, 25):
        tile.block(x, 35, 3, 21, WOOD)
    for y in (36, 40):
        tile.block(2, y, 28, 4, WOOD[1:])
    tile.block(2, 46, 28, 6, WOOD[1:])
    tile.box(3, 47, 26, 1, WOOD[4])


def planter(tile: Canvas) -> None:
    dice = Dice(8)
    for x in range(6, 26, 5):
        tile.block(x, 46, 5, 11, WOOD)
    tile.box(6, 52, 20, 2, SLATE[1])
    for x, y in ((16, 39), (10, 43), (22, 43), (16, 44)):
        tile.ball(x, y, 6, 5, LEAF, 0.55)
    for index in range(12):
        x, y = 7 + index * 3 // 2, dice.whole(37, 45)
        tile.box(x, y, 2, 2, dice.pick(PETALS[:3]))


def banner(tile: Canvas, flutter: int = 0) -> None:
    tile.block(12, 52, 8, 5, STONE)
    tile.block(15, 6, 3, 47, WOOD)
    tile.ball(16.5, 5, 2.4, 2.4, GOLD, 0.7)
    for y in range(10, 36):
        left = 10 + (y - 10) * (0, 1, 2, 1)[flutter] // 22
        notch = max(0, y - 30)
        for x, colour in enumerate((GOLD[2], BLUE[3], *[BLUE[2]] * 9, BLUE[1], GOLD[1])):
            is_leaf = abs(x - 6) + abs(y - 19) * 0.6 < 3.2 or x == 6 and 19 < y < 28
            if abs(x - 6) >= notch:
                tile.dot(left + x, y, GOLD[3] if is_leaf else colour)
    tile.box(8, 9, 17, 2, WOOD[3])


def sacks(tile: Canvas) -> None:
    for x, y, colours in ((11, 45, LINEN), (21, 50, STRAW)):
        tile.oval(x, y, 8, 8.6, colours[0])
        tile.ball(x, y, 7, 8, colours, 0.55)
        tile.shape(colours[3], x - 4, y - 12, x + 4, y - 12, x + 2, y - 7, x - 2, y - 7)
        tile.box(x - 2, y - 8, 4, 1, WOOD[1])


def rack(tile: Canvas) -> None:
    for x in (3, 26):
        tile.block(x, 34, 3, 22, WOOD)
    for y in (37, 50):
        tile.block(3, y, 26, 3, WOOD)
    for x in (10, 16, 22):
        tile.box(x, 30, 1, 26, STRAW[3])
        tile.shape(IRON[3], x - 1.5, 29, x + 0.5, 21, x + 2.5, 29, x + 0.5, 32)


def tent(tile: Canvas) -> None:
    tile.shape(LINEN[3], 1, 57, 3, 42, 16, 22, 16, 57)
    tile.shape(LINEN[1], 31, 57, 29, 42, 16, 22, 16, 57)
    tile.shape(LINEN[2], 1, 57, 16, 34, 31, 57)
    tile.shape(INK, 10, 57, 16, 38, 22, 57)
    tile.box(15, 18, 2, 17, WOOD[2])


def tileset() -> Tileset:
    tiles = Tileset("furniture", columns=8)
    lights = {
        "table": Light(3, flicker=0.1),
        "hearth": Light(5, 0xFFB870, 0.15),
        "campfire": Light(6, 0xFFB870, 0.2),
        "lamp": Light(5),
    }

    def add(name: str, draw: Callable[[Canvas], None]) -> None:
        tile = Canvas(32, 64)
        draw(tile)
        shadow = 7 if name in ("lamp", "signpost", "stool", "banner") else 14
        tiles.add(name, tile.grounded(shadow), lights.get(name))

    indoors = (barrel, crate, table, stool, counter, bed, shelves, hearth)
    outdoors = (campfire, well, lamp, signpost, haystack, stall, woodpile)
    for draw in (*indoors, *outdoors, bench, planter, banner, sacks, rack, tent):
        add(draw.__name__, draw)
    for frame in (1, 2):
        add("hearth", partial(hearth, flicker=frame))
        add("campfire", partial(campfire, flicker=frame))
    for frame in (1, 2, 3):
        add("banner", partial(banner, flutter=frame))
    for name, millis in (("hearth", 140), ("campfire", 130), ("banner", 380)):
        tiles.animate(name, millis)
    return tiles
