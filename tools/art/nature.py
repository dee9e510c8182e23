"""Trees and rocks, in tiles of 64 by 96 that stand on the middle of their bottom edge."""

from canvas import Canvas
from noise import Dice, speck
from palette import AMBER, CLAY, LEAF, MOSS, NEEDLE, PLASTER, STONE, WOOD, Ramp, tone
from tileset import Tileset


def trunk(tile: Canvas, top: int, half: int, bark: Ramp) -> None:
    for y in range(top, 89):
        wide = half + max(0, y - 82) // 2
        for x in range(32 - wide, 32 + wide):
            light = 0.42 - 0.25 * (x - 32) / wide + 0.3 * (speck(x, y // 5, 1) - 0.5)
            tile.dot(x, y, tone(bark, light))


def foliage(tile: Canvas, y: int, wide: int, high: int, leaves: Ramp, dice: Dice) -> None:
    tile.ball(32, y, wide, high, leaves, 0.2)
    clumps = [(dice.real(-1, 1), dice.real(-1, 1)) for _ in range(wide * high // 5)]
    for across, down in sorted(clumps, key=lambda clump: -clump[1]):
        if across * across + down * down <= 1:
            size = dice.real(3.5, 6.5)
            light = 0.5 - 0.14 * across - 0.24 * down
            tile.ball(32 + across * wide, y + down * high, size, size * 0.8, leaves, light)


def broadleaf(seed: int, leaves: Ramp, bark: Ramp = WOOD, wide: int = 24) -> Canvas:
    tile, dice = Canvas(64, 96), Dice(seed)
    trunk(tile, 50, wide // 6, bark)
    foliage(tile, dice.whole(38, 44), wide, 23, leaves, dice)
    return tile.grounded(wide, 9)


def apple_tree(seed: int) -> Canvas:
    tile, dice = Canvas(64, 96), Dice(seed)
    trunk(tile, 60, 3, WOOD)
    foliage(tile, 54, 19, 15, LEAF, dice)
    for _ in range(11):
        tile.ball(dice.whole(16, 48), dice.whole(44, 65), 2, 2, CLAY, 0.8)
    return tile.grounded(18, 7)


def pine(seed: int) -> Canvas:
    tile, dice = Canvas(64, 96), Dice(seed)
    trunk(tile, 70, 3, WOOD)
    tiers = dice.whole(5, 6)
    for tier in range(tiers):
        bottom, wide = 76 - tier * 10, 23 - tier * 18 / tiers
        tile.oval(32, bottom, wide, 4, NEEDLE[0])
        tile.cone(32, bottom - 22, wide, 22, NEEDLE)
        for x in range(round(34 - wide), round(32 + wide), 4):
            tile.ball(x, bottom - dice.whole(0, 2), 2.6, 3, NEEDLE, 0.5 - (x - 32) / wide / 4)
    return tile.grounded(20, 8)


def dead_tree(seed: int) -> Canvas:
    tile, dice = Canvas(64, 96), Dice(seed)
    for index, y in enumerate(range(70, 38, -7)):
        x = 31 + (1 if index % 2 else -1) * dice.whole(10, 17)
        tile.line(31, y, x, y - 11, WOOD[1], 3)
        tile.line(x, y - 11, x + dice.whole(-4, 4), y - 21, WOOD[2], 2)
    trunk(tile, 40, 3, WOOD)
    return tile.grounded(12)


def bush(seed: int) -> Canvas:
    tile = Canvas(64, 96)
    foliage(tile, 79, 11, 7, LEAF, Dice(seed))
    return tile.grounded(15)


def stump(seed: int) -> Canvas:
    tile = Canvas(64, 96)
    trunk(tile, 78, 6 + seed % 2, WOOD)
    for inset, shade in ((0, 4), (2, 3), (3, 4)):
        tile.oval(32, 78, 7 - inset * 1.5, 4 - inset, WOOD[shade])
    return tile.grounded(12)


def crag(tile: Canvas, x: int, foot: int, wide: int, height: int, dice: Dice) -> None:
    """A block of rock with a lit top, and a lit and a shaded side."""
    ridge, lean, seed = dice.real(-0.2, 0.4), dice.real(-0.3, 0.3), dice.whole(0, 99)
    for column in range(-wide, wide + 1):
        across = column / wide
        top = foot - round(height * (1 - 0.45 * across**4 + lean * across * 0.5))
        brow = top + round(height * 0.36 * (1 - abs(across - ridge) * 0.7))
        for y in range(top, foot - round(abs(across - ridge) * wide * 0.3)):
            light = 0.78 if y < brow else 0.52 if across < ridge else 0.28
            is_crack = y >= brow and speck((column + 40) // 7, y + column // 4, seed) < 0.09
            light += 0.16 * (speck(column // 2, y // 2, seed) - 0.5) - 0.22 * is_crack
            is_mossy = y < brow and speck(column // 4, y // 3, seed) < 0.14
            tile.dot(x + column, y, MOSS[4] if is_mossy else tone(STONE, light))


def rocks(seed: int, *blocks: tuple[int, int, int, int]) -> Canvas:
    tile, dice = Canvas(64, 96), Dice(seed)
    for block in blocks:
        part = Canvas(64, 96)
        crag(part, *block, dice)
        tile.paste(part.outlined())
    shadow = Canvas(64, 96).grounded(blocks[0][2] + 4, 7)
    return shadow.paste(tile)


def tileset() -> Tileset:
    tiles = Tileset("nature", columns=8, shift=-16)
    for seed in range(3):
        tiles.add("oak", broadleaf(seed, LEAF))
        tiles.add("pine", pine(seed + 3))
        tiles.add("cliff", rocks(seed, (32, 90, 24, 50 + 7 * seed), (20 + 11 * seed, 95, 13, 24)))
    for seed in range(10, 12):
        tiles.add("maple", broadleaf(seed, AMBER))
        tiles.add("birch", broadleaf(seed + 5, LEAF[1:], PLASTER, 16))
        tiles.add("bush", bush(seed))
        tiles.add("rock", rocks(seed, (31, 91, 13, 20), (seed * 18 - 157, 93, 6, 9)))
    tiles.add("apple tree", apple_tree(20))
    tiles.add("dead tree", dead_tree(21))
    tiles.add("stump", stump(22))
    tiles.add("standing stone", rocks(23, (32, 90, 8, 42)))
    return tiles
