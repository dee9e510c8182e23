"""What lies flat on the ground, and is walked over."""

from canvas import Canvas
from noise import Dice, speck
from palette import AMBER, CLAY, GRASS, LEAF, PETALS, SHADOW, STONE, STRAW, WHITE, WOOD
from palette import MOSS, Colour, faded
from tileset import Tileset


def spots(seed: int, count: int) -> list[tuple[int, int]]:
    """From back to front."""
    dice = Dice(seed)
    places = [(dice.whole(4, 27), dice.whole(8, 28)) for _ in range(count)]
    return sorted(places, key=lambda place: place[1])


def flowers(petal: Colour, seed: int) -> Canvas:
    tile = Canvas()
    for x, y in spots(seed, 5):
        tile.line(x, y, x, y - 3, LEAF[1])
        tile.dot(x + 1, y - 1, LEAF[4])
        tile.box(x - 1, y - 4, 3, 1, petal)
        tile.box(x, y - 5, 1, 3, petal)
        tile.dot(x, y - 4, AMBER[3])
    return tile


def flower_bed(petal: Colour, seed: int) -> Canvas:
    tile, places = Canvas(), spots(seed, 11)
    for x, y in places:
        tile.ball(x, y - 1, 4.5, 3.5, LEAF, 0.25)
    for x, y in places:
        tile.box(x - 1, y - 3, 4, 2, petal)
        tile.box(x, y - 4, 2, 4, petal)
        tile.box(x, y - 3, 2, 1, AMBER[4] if petal != PETALS[1] else AMBER[2])
    return tile


def clover(seed: int) -> Canvas:
    tile = Canvas()
    for x, y in spots(seed, 7):
        tile.oval(x, y, 4.5, 3, faded(MOSS[1], 130))
        for across, down in ((-2, -1), (1, -1), (0, -3)):
            tile.box(x + across, y + down, 2, 2, LEAF[5] if down < -1 else LEAF[4])
    return tile


def tufts(seed: int) -> Canvas:
    tile = Canvas()
    for x, y in spots(seed, 3):
        tile.oval(x + 1, y + 1, 4, 1.5, SHADOW)
        for lean, shade in ((-4, 0), (3, 0), (-2, 4), (0, 3), (2, 4)):
            tile.line(x + lean // 2, y, x + lean, y - 7 + abs(lean), GRASS[shade])
    return tile


def pebbles(seed: int) -> Canvas:
    tile = Canvas()
    for index, (x, y) in enumerate(spots(seed, 4)):
        tile.oval(x + 1, y + 1, 3, 2, SHADOW)
        tile.ball(x, y, 2 + index % 2, 2, STONE, 0.65)
    return tile


def fallen_leaves(seed: int) -> Canvas:
    tile = Canvas()
    for index, (x, y) in enumerate(spots(seed, 9)):
        tile.line(x, y, x + 1, y - index % 2, AMBER[1 + index % 3], 2)
    return tile


def toadstools(seed: int) -> Canvas:
    tile = Canvas()
    for x, y in spots(seed, 2):
        tile.box(x - 1, y - 2, 2, 4, WHITE)
        tile.ball(x, y - 3, 3.5, 2.2, CLAY, 0.7)
        tile.dot(x - 1, y - 4, WHITE)
    return tile.outlined()


def bones(seed: int) -> Canvas:
    tile = Canvas()
    for index, (x, y) in enumerate(spots(seed, 3)):
        rise = index * 2 - 2
        tile.line(x - 3, y, x + 2, y + rise, STONE[4])
        tile.box(x - 4, y - 1, 2, 3, WHITE)
        tile.box(x + 2, y + rise - 1, 2, 3, WHITE)
    return tile.outlined()


def lilies(seed: int) -> Canvas:
    tile = Canvas()
    for x, y in spots(seed, 3):
        tile.ball(x, y, 4, 2.6, LEAF, 0.6)
    tile.box(x - 1, y - 2, 3, 2, WHITE)
    return tile


def reeds(seed: int) -> Canvas:
    tile = Canvas()
    for index, (x, y) in enumerate(spots(seed, 8)):
        top = max(0, y - 13)
        tile.line(x, y, x + index % 3 - 1, top, LEAF[2 + index % 3])
        tile.box(x + index % 3 - 1, top, 2, 4 * (index % 2), WOOD[1])
    return tile


def wheat(seed: int) -> Canvas:
    tile, dice = Canvas(), Dice(seed)
    for y in (14, 22, 30):
        for x in range(0, 32, 3):
            top, lean = y - dice.whole(10, 14), dice.whole(-1, 1)
            tile.line(x, y, x + lean, top, STRAW[dice.whole(1, 2)])
            tile.box(x + lean, top, 2, 5, STRAW[dice.whole(3, 4)])
    return tile


def vegetables(is_pumpkin: bool) -> Canvas:
    tile = Canvas()
    for x, y in ((8, 8), (24, 9), (9, 24), (23, 24)):
        tile.ball(x, y + 1, 6.5, 4.5, LEAF, 0.4)
        tile.ball(x, y - 1, 4.5, 3.8, AMBER if is_pumpkin else LEAF, 0.6 if is_pumpkin else 0.85)
        tile.box(x, y - 4, 1, 2, LEAF[1])
    return tile.outlined()


def planks(x: int, y: int) -> Colour:
    if x % 8 in (0, 7):
        return WOOD[1 if x % 8 else 4]
    return WOOD[2 if speck(x, (y + x * 5) // 9, 2) < 0.12 else 3]


def bridge(rail: int | None) -> Canvas:
    """A piece of one that is crossed from left to right. `rail` is the top of its handrail."""
    tile = Canvas().fill(planks)
    if rail is not None:
        tile.box(0, rail + 4, 32, 3, SHADOW)
        tile.box(0, rail, 32, 4, WOOD[0])
        tile.box(0, rail, 32, 2, WOOD[4])
        tile.block(13, rail - 1, 6, 7, WOOD)
    return tile


def rug() -> Canvas:
    tile = Canvas()
    for inset, colour in ((1, CLAY[1]), (3, STRAW[3]), (4, CLAY[2])):
        tile.box(inset, inset + 3, 32 - 2 * inset, 26 - 2 * inset, colour)
    for x, y in ((9, 16), (22, 16)):
        tile.line(x, y, 16, 10, STRAW[3])
        tile.line(x, y, 16, 22, STRAW[3])
    return tile


def tileset() -> Tileset:
    tiles = Tileset("decoration", columns=8)
    for seed, petal in enumerate(PETALS):
        tiles.add("flowers", flowers(petal, seed))
    for kind, draw in enumerate(
        (tufts, pebbles, fallen_leaves, toadstools, bones, lilies, reeds, wheat)
    ):
        for variant in range(2):
            tiles.add(draw.__name__.replace("_", " "), draw(10 + kind * 2 + variant))
    tiles.add("cabbages", vegetables(is_pumpkin=False))
    tiles.add("pumpkins", vegetables(is_pumpkin=True))
    for name, rail in (("bridge top", 1), ("bridge", None), ("bridge bottom", 26)):
        tiles.add(name, bridge(rail))
    tiles.add("rug", rug())
    for seed, petal in enumerate(PETALS):
        tiles.add("flower bed", flower_bed(petal, 40 + seed))
    for seed in (50, 51):
        tiles.add("clover", clover(seed))
    return tiles
