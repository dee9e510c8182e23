"""What is seen only from outside. Each covers five cells by three, from its bottom left cell."""

from canvas import Canvas
from nature import crag
from noise import Dice, speck
from palette import CLAY, INK, ROCK, SHADOW, SLATE, STRAW, WOOD, Colour, Ramp, tone
from tileset import Tileset
from walls import WALL_HEIGHT, masonry, timbering, window

WIDTH, HEIGHT = 160, 128
RIDGE, EAVES, FOOT = 20, 84, 122


def shingle(colours: Ramp, x: int, y: int) -> float:
    if colours is STRAW:
        return 0.3 * speck(x, (y + x * 7) // 6, 2) - (0.2 if (y + x // 3 % 2) % 16 > 13 else 0)
    along = x + y // 8 * 5
    if y % 8 == 7 or along % 10 == 0:
        return -0.2
    return 0.22 * speck(along // 10, y // 8, 2) + (0.1 if y % 8 > 4 else 0)


def roof(tile: Canvas, colours: Ramp) -> None:
    for y in range(RIDGE, EAVES):
        share = (y - RIDGE) / (EAVES - RIDGE)
        inset, hip = round(12 * max(0, 1 - share * 3)) + 1, round(36 * (1 - share))
        for x in range(inset, WIDTH - inset):
            side = 0.17 if x < hip else -0.22 if x >= WIDTH - hip else 0
            light = 0.52 - 0.14 * share + side + shingle(colours, x, y - RIDGE)
            tile.dot(x, y, tone(colours, light))
    tile.block(34, RIDGE - 2, WIDTH - 68, 5, colours[1:])
    tile.box(1, EAVES, WIDTH - 2, 2, colours[0])
    tile.box(6, EAVES + 2, WIDTH - 12, 4, SHADOW)


def cottage(colours: Ramp, is_stone: bool) -> Canvas:
    def front(x: int, y: int) -> Colour:
        below = y - EAVES
        return masonry(x, below) if is_stone else timbering(x, below * WALL_HEIGHT // 38)

    tile = Canvas(WIDTH, HEIGHT)
    tile.box(6, EAVES, WIDTH - 12, FOOT - EAVES, front)
    tile.box(69, 92, 22, 30, WOOD[0])
    for x in (71, 77, 83):
        tile.block(x, 94, 6, 28, WOOD)
    tile.box(85, 108, 2, 2, STRAW[4])
    for x in (41, 105):
        window(tile, x, 94)
    roof(tile, colours)
    tile.box(112, 12, 14, 26, masonry)
    tile.block(110, 8, 18, 6, ROCK[2:])
    ground = Canvas(WIDTH, HEIGHT)
    ground.box(8, 86, WIDTH - 8, 41, SHADOW)
    return ground.paste(tile.outlined())


def cave_mouth() -> Canvas:
    """The way in is the middle cell of the bottom row."""
    tile, dice = Canvas(WIDTH, HEIGHT), Dice(5)
    for block in ((34, 104, 30, 78), (126, 104, 30, 82), (80, 112, 46, 100)):
        part = Canvas(WIDTH, HEIGHT)
        crag(part, *block, dice)
        tile.paste(part.outlined())
    for wide, colour in ((22, ROCK[3]), (19, ROCK[1]), (15, INK)):
        tile.oval(80, 84, wide, wide + 2, colour)
        tile.box(80 - wide, 84, 2 * wide, 29, colour)
    for block in ((22, 124, 19, 44), (138, 124, 19, 40), (48, 126, 14, 50), (112, 126, 14, 46)):
        part = Canvas(WIDTH, HEIGHT)
        crag(part, *block, dice)
        tile.paste(part.outlined())
    return tile


def tileset() -> Tileset:
    tiles = Tileset("buildings", columns=4)
    tiles.add("thatched cottage", cottage(STRAW, is_stone=False))
    tiles.add("tiled cottage", cottage(CLAY, is_stone=False))
    tiles.add("stone cottage", cottage(SLATE, is_stone=True))
    tiles.add("cave mouth", cave_mouth())
    return tiles
