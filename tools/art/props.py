"""Resources and stations, in frames of 48 by 64 whose cell has its middle at (24, 48)."""

from collections.abc import Callable, Iterator
from functools import partial

import icons
import nature
import png
from canvas import Canvas, tiled
from noise import Dice
from palette import BLACK, BLUE, FIRE, FLINT, GINGER, GOLD, INK, IRON, LEAF, LEATHER, LINEN, OCHRE
from palette import RED, ROCK, ROSE, SAND, SHADOW, STONE, STRAW, TAWNY, WHITE, WOOD, Ramp
from palette import faded
from walls import masonry

# For each variant, the ends of its boughs, and the places and sizes of its shards.
BOUGHS = (
    ((35, 50, 11, 41), (10, 50, 35, 41), (14, 54, 37, 50)),
    ((12, 46, 36, 49), (34, 55, 16, 50)),
    ((13, 45, 30, 43), (36, 54, 20, 43), (10, 54, 27, 52)),
)
SHARDS = (
    ((22, 47, 6), (31, 51, 4), (16, 52, 4), (24, 54, 3)),
    ((29, 48, 5), (17, 50, 4), (33, 54, 3)),
    ((17, 49, 5), (26, 48, 3), (32, 52, 4), (22, 55, 3)),
)


def part(tile: Canvas, draw: Callable[[Canvas], None]) -> None:
    """With an outline of its own."""
    piece = Canvas(tile.width, tile.height)
    draw(piece)
    tile.paste(piece.outlined(200))


def bough(x: int, y: int, to_x: int, to_y: int, tile: Canvas) -> None:
    for down, colour in ((-2, WOOD[4]), (-1, WOOD[3]), (0, WOOD[2]), (1, WOOD[1])):
        tile.line(x, y + down, to_x, to_y + down, colour, 2)
    middle = (x + to_x) // 2, (y + to_y) // 2
    tile.line(*middle, middle[0] + 4, middle[1] - 8, WOOD[3], 2)
    tile.oval(x + 1, y, 2, 2.4, TAWNY[4])


def deadfall(variant: int, is_spent: bool, tile: Canvas) -> None:
    for x, y, run in ((12, 54, 6), (29, 55, 5), (22, 47, -6), (30, 48, 6)):
        tile.line(x, y, x + run, y - 2, WOOD[2], 2)
    if not is_spent:
        for ends in BOUGHS[variant]:
            part(tile, partial(bough, *ends))


def shard(x: int, y: int, size: int, tile: Canvas) -> None:
    tile.shape(FLINT[1], x - size, y, x - 1, y - 2 * size, x + size, y - size, x + size - 1, y + 1)
    tile.shape(FLINT[3], x - size, y, x - 1, y - 2 * size, x + 1, y - size + 1)
    tile.line(x - size + 1, y - 2, x - 2, y - 2 * size + 1, IRON[3])


def flint_bed(variant: int, is_spent: bool, tile: Canvas) -> None:
    dice = Dice(variant)
    # Not quite opaque, so that it gets no outline.
    for x, y, wide in ((24, 50, 13), (15, 52, 7), (32, 53, 7)):
        tile.oval(x, y, wide, wide / 2, faded(SAND[1], 250))
    for _ in range(22):
        x, y = dice.whole(13, 33), dice.whole(46, 55)
        tile.box(x, y, 2, 1, faded(dice.pick((FLINT[2], SAND[0], LINEN[3])), 200))
    if not is_spent:
        for place in SHARDS[variant]:
            part(tile, partial(shard, *place))


def berry_bush(is_spent: bool, tile: Canvas) -> None:
    bush = Canvas(64, 64)
    nature.foliage(bush, 42, 10, 8, LEAF, Dice(4))
    tile.paste(bush, -8)
    for x, y in () if is_spent else ((17, 37), (25, 34), (31, 40), (22, 42), (15, 45), (28, 47)):
        for across, down in ((0, 0), (3, 1), (1, 3)):
            tile.box(x + across - 1, y + down - 1, 3, 3, RED[1])
            tile.box(x + across - 1, y + down - 1, 2, 2, RED[4])


def rubble(colours: Ramp, tile: Canvas) -> None:
    for x, y, size in ((22, 46, 6), (31, 50, 4), (15, 51, 4), (24, 54, 3)):
        part(tile, lambda piece: piece.ball(x, y, size, size * 0.75, colours, 0.6))


def quarried(colours: Ramp, tile: Canvas) -> None:
    tile.shape(colours[2], 9, 47, 12, 31, 22, 24, 34, 27, 39, 38, 39, 51, 28, 56, 14, 54)
    tile.shape(colours[1], 28, 37, 37, 33, 39, 38, 39, 51, 28, 56)
    tile.shape(colours[3], 12, 31, 22, 24, 34, 27, 37, 33, 28, 38, 17, 37)
    tile.line(13, 31, 21, 25, colours[4], 2)
    tile.line(17, 37, 27, 37, colours[4])
    for stretch in ((21, 38, 19, 45), (19, 45, 22, 50), (34, 42, 32, 47)):
        tile.line(*stretch, colours[0])


def boulder(is_spent: bool, tile: Canvas) -> None:
    """Paler than the rocks that are only scenery."""
    colours = STONE[1:] + LINEN[3:4]
    (rubble if is_spent else quarried)(colours, tile)
    part(tile, lambda piece: piece.ball(11, 54, 4, 3, colours, 0.6))


def ore_vein(is_spent: bool, tile: Canvas) -> None:
    (rubble if is_spent else quarried)(FLINT, tile)
    for x, y in () if is_spent else ((19, 29), (28, 31), (13, 41), (23, 43), (32, 43), (17, 49)):
        tile.shape(GINGER[2], x - 1, y + 2, x + 2, y - 1, x + 5, y + 1, x + 2, y + 4)
        tile.box(x + 1, y, 2, 2, GINGER[4])
        tile.dot(x + 1, y, GOLD[4])


def loose_boulder(tile: Canvas) -> None:
    tile.ball(24, 41, 15, 14, STONE, 0.55)
    for stretch in ((27, 31, 30, 38), (30, 38, 27, 43), (15, 43, 19, 47)):
        tile.line(*stretch, STONE[1])


def handcart(tile: Canvas) -> None:
    tile.line(34, 41, 45, 44, WOOD[3], 2)
    tile.block(7, 28, 29, 10, WOOD)
    tile.box(9, 31, 25, 7, WOOD[0])
    tile.ball(16, 32, 6, 5, LINEN, 0.5)
    tile.ball(27, 33, 6, 4, STRAW, 0.7)
    for y in (36, 40, 44):
        tile.block(6, y, 31, 4, WOOD[1:])
    tile.line(35, 45, 45, 49, WOOD[4], 2)
    tile.box(33, 48, 2, 7, WOOD[2])
    for size, colour in ((8, FLINT[1]), (7, WOOD[4]), (5, WOOD[0])):
        tile.oval(18.5, 48.5, size, size, colour)
    for across, down in ((5, 0), (0, 5), (4, 4), (4, -4)):
        tile.line(18 - across, 48 - down, 18 + across, 48 + down, WOOD[3])
    tile.oval(18.5, 48.5, 1.8, 1.8, IRON[2])


def chest(tile: Canvas) -> None:
    tile.block(11, 43, 26, 12, WOOD)
    tile.block(11, 33, 26, 10, WOOD[1:])
    tile.box(12, 32, 24, 2, WOOD[4])
    tile.box(11, 43, 26, 1, WOOD[0])
    for x in (14, 31):
        tile.block(x, 32, 3, 23, GOLD)
    tile.block(21, 41, 6, 7, GOLD[1:])
    tile.box(23, 44, 2, 2, INK)


def remains(tile: Canvas) -> None:
    tile.ball(24, 47, 8, 7, TAWNY, 0.5)
    tile.shape(TAWNY[3], 19, 36, 24, 38, 29, 36, 26, 42, 22, 42)
    tile.box(21, 40, 6, 2, RED[2])
    tile.line(28, 54, 35, 51, LINEN[3], 2)
    tile.box(35, 49, 2, 4, LINEN[4])


def bench(tile: Canvas, colours: Ramp) -> None:
    tile.box(9, 51, 30, 2, colours[1])
    for x in (8, 36):
        tile.block(x, 44, 4, 12, colours)
    tile.block(6, 31, 36, 14, colours[1:])
    tile.box(6, 45, 36, 2, colours[1])


def workbench(tile: Canvas) -> None:
    tile.block(8, 17, 32, 15, WOOD)
    tile.shape(IRON[3], 14, 20, 25, 22, 25, 24, 14, 26)
    tile.box(11, 20, 3, 6, TAWNY[4])
    for x in (29, 35):
        tile.box(x, 21, 1, 8, TAWNY[4])
        tile.box(x - 2, 20, 5, 2 + (x > 30), IRON[2])
    bench(tile, WOOD)
    tile.block(10, 35, 16, 4, TAWNY[1:])
    tile.line(28, 41, 34, 37, WOOD[0], 2)
    tile.block(33, 33, 5, 6, IRON)
    tile.block(12, 42, 7, 6, FLINT)


def forge(flicker: int, tile: Canvas) -> None:
    tile.box(17, 4, 14, 14, masonry)
    tile.block(15, 2, 18, 4, ROCK[2:])
    tile.shape(masonry, 17, 15, 31, 15, 40, 27, 8, 27)
    tile.box(8, 27, 32, 28, masonry)
    tile.block(7, 26, 34, 3, FLINT)
    tile.oval(24, 37, 11, 6, INK)
    tile.box(13, 37, 22, 8, INK)
    tile.box(14, 42, 20, 3, FIRE[0])
    for index, x in enumerate((18, 30, 24)):
        icons.fire(tile, x, 45, 2.6 + 0.6 * ((index + flicker) % 3))
    tile.block(6, 45, 36, 3, STONE[1:])
    part(tile, anvil)


def anvil(tile: Canvas) -> None:
    tile.shape(FLINT[2], 26, 49, 44, 49, 44, 52, 40, 54, 43, 59, 32, 59, 35, 54)
    tile.box(27, 49, 17, 2, IRON[3])


def cooking_pot(flicker: int, tile: Canvas) -> None:
    for foot in (10, 36):
        tile.line(foot, 54, 23 + (23 - foot) // 6, 20, WOOD[3], 2)
    tile.box(23, 25, 1, 10, IRON[1])
    for x, y in ((15, 54), (33, 54), (21, 56), (27, 56)):
        tile.ball(x, y, 3.4, 2.6, STONE)
    tile.ball(24, 41, 8.5, 7, BLACK, 0.7)
    tile.oval(24, 37, 8, 3, IRON[1])
    tile.oval(24, 37, 6.4, 2, OCHRE[3])
    tile.box(20 + 3 * flicker, 36, 2, 1, WHITE)
    for index, x in enumerate((19, 29, 24)):
        icons.fire(tile, x, 55, 2.2 + 0.5 * ((index + flicker) % 3))


def study_desk(is_upgraded: bool, tile: Canvas) -> None:
    if is_upgraded:
        tile.block(8, 15, 32, 17, LEATHER)
        for index, x in enumerate(range(10, 38, 4)):
            tile.block(x, 18 + index % 3, 4, 11 - index % 3, (RED, BLUE, LEAF, ROSE)[index % 4])
    bench(tile, LEATHER)
    tile.box(13, 33, 18, 10, RED[1])
    for x in (14, 22):
        tile.box(x, 32, 8, 10, LINEN[4 if x < 20 else 3])
        for y in (34, 36, 38):
            tile.box(x + 1, y, 6, 1, LINEN[1])
    tile.box(8, 29, 2, 8, WHITE)
    tile.box(7, 37, 4, 1, GOLD[2])
    tile.box(8, 26, 2, 3, FIRE[2])
    tile.block(34, 37, 4, 4, BLUE)
    tile.line(35, 36, 38, 29, WHITE, 2)


# The demo's art/items.yaml names them by number, so add new ones at the end.
PROPS: tuple[Callable[[Canvas], None], ...] = (
    *(
        partial(draw, is_spent)
        for draw in (berry_bush, boulder, ore_vein)
        for is_spent in (False, True)
    ),
    *(loose_boulder, handcart, chest, remains, workbench),
    *(partial(draw, flicker) for draw in (forge, cooking_pot) for flicker in range(3)),
    *(partial(study_desk, is_upgraded) for is_upgraded in (False, True)),
)


def drawn(draw: Callable[[Canvas], None]) -> Canvas:
    tile, ground = Canvas(48, 64), Canvas(48, 64)
    draw(tile)
    wide = max(abs(x - 24) for x in range(48) for y in range(50, 56) if tile.at(x, y)[3])
    ground.oval(25, 53, min(wide + 2, 19), 5, SHADOW)
    return ground.paste(tile.outlined(200))


def timber_tree() -> Canvas:
    """Lighter than the forest, and blazed for felling."""
    tree = nature.broadleaf(31, LEAF[1:] + (STRAW[4],), TAWNY, 26)
    tree.box(28, 74, 8, 2, RED[3])
    tree.line(35, 76, 37, 79, RED[2], 2)
    tree.shape(LINEN[3], 28, 78, 33, 81, 28, 83)
    return tree


def files() -> Iterator[tuple[str, bytes]]:
    yield "props.png", png.encode(tiled([drawn(draw) for draw in PROPS], 8))
    yield "timber_tree.png", png.encode(tiled([timber_tree(), nature.stump(23)], 2))
    for draw in (deadfall, flint_bed):
        for variant in range(3):
            states = [drawn(partial(draw, variant, is_spent)) for is_spent in (False, True)]
            yield f"{draw.__name__}{variant + 1}.png", png.encode(tiled(states, 2))
