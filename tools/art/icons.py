"""Items and buffs, 24 pixels a side. An item on the ground is its icon too."""

from collections.abc import Callable, Iterator
from functools import partial

import png
from canvas import Canvas, tiled
from palette import AMBER, BLUE, CLAY, FIRE, FLINT, GINGER, GOLD, GREY, INK, IRON, LEAF, LEATHER
from palette import LINEN, OCHRE, RED, ROSE, STONE, TAWNY, TEAL, WHITE, WOOD, Ramp
from solid import turn

Draw = Callable[[Canvas], None]


def handle(icon: Canvas, x: int, y: int, length: int) -> None:
    """It runs up to the right."""
    icon.line(x, y, x + length, y - length, WOOD[2], 2)
    icon.line(x, y, x + length, y - length, WOOD[4])


def stone_lump(icon: Canvas, colours: Ramp) -> None:
    icon.shape(colours[2], 4, 13, 8, 6, 15, 5, 20, 10, 20, 17, 14, 20, 6, 19)
    icon.shape(colours[1], 14, 12, 20, 10, 20, 17, 14, 20)
    icon.shape(colours[3], 4, 13, 8, 6, 15, 5, 20, 10, 14, 13)
    icon.line(6, 11, 8, 7, colours[4], 2)


def coin(icon: Canvas) -> None:
    for x, foot, count in ((8, 15, 4), (16, 17, 2), (10, 19, 1)):
        for y in range(foot, foot - 2 * count, -2):
            icon.oval(x, y + 0.5, 4.4, 2.8, GOLD[0])
            icon.oval(x, y - 0.5, 4.4, 2.8, GOLD[2])
        icon.oval(x, y - 1, 4, 2.4, GOLD[3])
        icon.box(x - 2, y - 2, 2, 1, GOLD[4])


def lantern(icon: Canvas) -> None:
    icon.box(10, 2, 4, 1, GOLD[2])
    for x in (9, 14):
        icon.box(x, 3, 1, 3, GOLD[1])
    icon.shape(GOLD[1], 10, 5, 14, 5, 18, 9, 6, 9)
    icon.box(7, 9, 10, 10, GOLD[0])
    icon.box(8, 9, 8, 9, FIRE[2])
    icon.oval(12, 14, 2.6, 3.6, FIRE[3])
    icon.box(11, 13, 2, 3, WHITE)
    icon.block(6, 18, 12, 3, GOLD)


def wood(icon: Canvas) -> None:
    for x, y in ((6, 16), (13, 18), (9, 11)):
        icon.shape(WOOD[1], x - 2, y - 3, x + 6, y - 7, x + 10, y - 5, x + 10, y - 2, x + 2, y + 3)
        icon.line(x, y - 3, x + 6, y - 6, WOOD[3], 3)
        icon.oval(x, y, 3.6, 3.6, WOOD[0])
        icon.oval(x, y, 2.8, 2.8, TAWNY[4])
        icon.box(x - 1, y - 1, 2, 2, TAWNY[2])


def flint(icon: Canvas) -> None:
    icon.shape(FLINT[1], 5, 16, 9, 8, 18, 3, 19, 12, 14, 20, 8, 20)
    icon.shape(FLINT[3], 5, 16, 9, 8, 18, 3, 13, 12, 9, 17)
    icon.shape(FLINT[2], 13, 12, 18, 3, 19, 12, 15, 15)
    icon.line(9, 9, 16, 4, FLINT[4])


def resin(icon: Canvas) -> None:
    icon.shape(AMBER[3], 12, 4, 17, 13, 7, 13)
    icon.ball(12, 15, 6, 5.5, AMBER, 0.7)
    icon.box(9, 11, 2, 3, AMBER[5])
    icon.dot(9, 11, WHITE)


def sinew(icon: Canvas) -> None:
    for y, tone in ((14, 1), (12, 2), (10, 3)):
        for degrees in range(0, 360, 10):
            across, down = turn(degrees)
            icon.box(round(11 + 7 * across), round(y + 4 * down), 2, 1, LINEN[tone])
    icon.block(10, 13, 4, 7, LEATHER)


def pelt(icon: Canvas) -> None:
    half = ((12, 2), (15, 6), (21, 4), (18, 10), (18, 14), (21, 19), (14, 18), (12, 23))
    rim = [*half, *((24 - x, y) for x, y in reversed(half))]
    icon.shape(GREY[3], *(length for corner in rim for length in corner))
    icon.ball(12, 12, 4.5, 7, GREY, 0.45)
    icon.box(11, 6, 2, 12, GREY[1])


def iron_ore(icon: Canvas) -> None:
    stone_lump(icon, FLINT)
    for x, y in ((8, 9), (13, 7), (7, 15), (15, 14), (11, 13)):
        icon.box(x, y, 3, 2, GINGER[2])
        icon.box(x, y, 2, 1, GINGER[4])


def iron_ingot(icon: Canvas) -> None:
    icon.shape(IRON[1], 9, 15, 21, 8, 22, 13, 9, 21)
    icon.shape(IRON[2], 3, 12, 9, 15, 9, 21, 2, 17)
    icon.shape(IRON[3], 3, 12, 15, 5, 21, 8, 9, 15)
    icon.line(9, 14, 19, 8, IRON[4])


def great_fang(icon: Canvas) -> None:
    icon.shape(LINEN[2], 11, 3, 19, 5, 18, 13, 13, 19, 5, 22, 10, 14)
    icon.shape(LINEN[4], 11, 3, 15, 4, 14, 13, 5, 22, 10, 14)
    icon.shape(RED[2], 11, 2, 20, 4, 19, 7, 11, 5)


def berries(icon: Canvas) -> None:
    icon.shape(LEAF[3], 11, 9, 13, 4, 20, 3, 18, 8)
    icon.shape(LEAF[4], 12, 9, 5, 8, 4, 4, 10, 5)
    for x, y in ((12, 11), (8, 14), (16, 14), (12, 18)):
        icon.ball(x, y, 3.5, 3.5, RED, 0.6)
        icon.dot(x - 2, y - 2, ROSE[4])


def bread(icon: Canvas) -> None:
    icon.ball(12, 14, 10, 6, OCHRE, 0.55)
    for x in (6, 11, 16):
        icon.line(x, 13, x + 2, 10, LINEN[3], 2)


def raw_meat(icon: Canvas) -> None:
    icon.oval(12, 14, 9, 6, ROSE[1])
    icon.oval(12, 12, 9, 6, LINEN[3])
    icon.ball(12, 12, 7.8, 4.8, RED, 0.7)
    icon.line(8, 14, 13, 12, ROSE[4])
    icon.oval(15, 11, 2, 1.6, WHITE)


def roast(icon: Canvas) -> None:
    icon.line(4, 18, 10, 12, LINEN[3], 3)
    for x, y in ((4, 18), (6, 20)):
        icon.oval(x, y, 2, 2, LINEN[4])
    icon.ball(11, 13, 4, 4, GINGER, 0.35)
    icon.ball(15, 9, 6.5, 6, GINGER, 0.5)
    icon.box(12, 5, 3, 1, GINGER[4])


def salve(icon: Canvas) -> None:
    icon.ball(12, 15, 7, 6.5, TEAL, 0.65)
    icon.block(8, 4, 8, 5, LINEN[1:])
    icon.box(8, 8, 8, 1, RED[2])
    icon.box(11, 12, 2, 6, WHITE)
    icon.box(9, 14, 6, 2, WHITE)


def axe(icon: Canvas) -> None:
    handle(icon, 3, 21, 15)
    icon.shape(FLINT[3], 11, 5, 14, 3, 22, 9, 21, 14, 17, 16)
    icon.line(21, 9, 17, 14, FLINT[4], 2)
    icon.line(13, 9, 16, 6, LINEN[2], 2)


def pick(icon: Canvas) -> None:
    handle(icon, 3, 21, 14)
    icon.shape(FLINT[3], 4, 3, 13, 2, 19, 5, 22, 11, 21, 20, 18, 11, 13, 6)
    icon.line(9, 3, 15, 4, FLINT[4], 2)
    icon.line(15, 8, 17, 6, LINEN[2], 2)


def hammer(icon: Canvas) -> None:
    handle(icon, 3, 21, 12)
    icon.shape(STONE[2], 8, 7, 13, 2, 22, 11, 17, 16)
    icon.shape(STONE[4], 8, 7, 13, 2, 16, 5, 11, 10)
    icon.line(12, 11, 17, 6, LEATHER[3], 2)


def fire(icon: Canvas, x: int, y: int, size: float) -> None:
    for share, colour in zip((1, 0.72, 0.4), FIRE[1:]):
        wide = size * share
        icon.oval(x, y - wide, wide, wide, colour)
        icon.shape(colour, x - wide, y - wide, x + wide / 3, y - 3.3 * wide, x + wide, y - wide)


def torch(icon: Canvas) -> None:
    handle(icon, 5, 21, 8)
    fire(icon, 15, 13, 4)
    icon.line(10, 15, 12, 13, LEATHER[2], 4)


def spear(icon: Canvas) -> None:
    handle(icon, 1, 22, 15)
    icon.shape(IRON[2], 14, 6, 23, 1, 18, 10)
    icon.shape(IRON[4], 14, 6, 23, 1, 16, 8)
    icon.line(13, 9, 14, 10, RED[3], 2)


def javelin(icon: Canvas) -> None:
    for x, y in ((2, 17), (6, 21)):
        icon.line(x, y, x + 12, y - 12, WOOD[4])
        icon.shape(FLINT[4], x + 10, y - 10, x + 11, y - 13, x + 17, y - 16, x + 14, y - 10)


def bow(icon: Canvas) -> None:
    icon.line(4, 20, 20, 4, LINEN[3])
    for stretch in ((3, 20, 4, 12), (4, 12, 7, 7), (7, 7, 12, 4), (12, 4, 20, 3)):
        icon.line(*stretch, WOOD[4], 2)
    icon.line(6, 8, 8, 6, RED[2], 3)


def arrow(icon: Canvas) -> None:
    icon.shape(RED[3], 2, 18, 6, 14, 9, 15, 10, 18, 6, 22, 6, 18)
    icon.line(4, 19, 17, 6, TAWNY[4])
    icon.shape(IRON[3], 16, 8, 16, 5, 22, 2, 19, 8)


def sword(icon: Canvas) -> None:
    icon.shape(IRON[2], 7, 14, 18, 3, 22, 2, 21, 6, 10, 17)
    icon.line(8, 14, 19, 3, IRON[4])
    icon.line(3, 19, 7, 15, LEATHER[3], 3)
    icon.line(4, 12, 11, 19, GOLD[3], 2)
    icon.oval(3, 21, 1.8, 1.8, GOLD[3])


def jerkin(icon: Canvas) -> None:
    icon.shape(LEATHER[3], 4, 5, 9, 3, 12, 8, 15, 3, 20, 5, 18, 12, 19, 21, 5, 21, 6, 12)
    icon.shape(LEATHER[2], 12, 8, 15, 3, 20, 5, 18, 12, 19, 21, 12, 21)
    for x in (6, 18):
        icon.ball(x, 6, 3.4, 2.8, TAWNY, 0.75)
    for y in (9, 11, 13):
        icon.box(10, y, 4, 1, LINEN[2])
    icon.box(6, 16, 12, 2, LEATHER[0])
    icon.box(11, 16, 2, 2, GOLD[3])


def helmet(icon: Canvas) -> None:
    icon.box(11, 2, 2, 4, IRON[3])
    icon.ball(12, 12, 8, 7.5, IRON, 0.65)
    icon.box(4, 13, 16, 7, IRON[1])
    icon.box(7, 14, 10, 6, INK)
    icon.box(4, 12, 16, 2, GOLD[2])
    icon.box(11, 12, 2, 7, IRON[3])


def notes(paper: Ramp, emblem: Ramp, icon: Canvas) -> None:
    icon.box(6, 5, 13, 14, paper[3])
    for y, width in ((8, 9), (10, 7), (12, 9), (14, 4)):
        icon.box(8, y, width, 1, paper[0])
    icon.block(4, 3, 15, 3, paper[1:])
    icon.block(6, 18, 15, 3, paper[1:])
    icon.ball(16, 16, 2.6, 2.6, emblem, 0.6)


def book(cover: Ramp, has_title: bool, icon: Canvas) -> None:
    icon.box(5, 16, 14, 5, cover[1])
    icon.box(7, 17, 12, 3, LINEN[3])
    icon.block(5, 3, 15, 15, cover)
    icon.box(7, 3, 1, 15, cover[0])
    if has_title:
        icon.shape(GOLD[3], 13.5, 6, 17, 10, 13.5, 14, 10, 10)
        icon.box(13, 9, 1, 2, cover[1])


def bleeding(icon: Canvas) -> None:
    icon.shape(RED[3], 12, 2, 18, 14, 6, 14)
    icon.ball(12, 15, 6.5, 6.5, RED, 0.65)
    icon.box(8, 12, 2, 3, ROSE[4])


def well_fed(icon: Canvas) -> None:
    icon.ball(12, 15, 9, 6, CLAY, 0.55)
    icon.oval(12, 12, 9, 3.4, CLAY[4])
    icon.oval(12, 12, 7.4, 2.2, OCHRE[4])
    for x in (8, 12, 16):
        icon.line(x - 1, 7, x, 3, WHITE)


def herb(icon: Canvas) -> None:
    icon.line(8, 21, 14, 6, LEAF[2], 2)
    for x, y in ((6, 15), (15, 17), (8, 9), (18, 11), (16, 5)):
        icon.ball(x, y, 3.8, 2.6, LEAF, 0.75)


# The demo's art/items.yaml names them by number, so add new ones at the end.
ICONS: tuple[Draw, ...] = (
    *(coin, lantern, wood, partial(stone_lump, colours=STONE), flint, resin, sinew, pelt),
    *(iron_ore, iron_ingot, great_fang, berries, bread, raw_meat, roast, salve),
    *(axe, pick, hammer, torch, spear, javelin, bow, arrow),
    *(sword, jerkin, helmet, partial(notes, LINEN, RED), partial(notes, OCHRE, LEAF)),
    *(partial(book, RED, True), partial(book, TAWNY, False), partial(book, BLUE, True)),
    *(bleeding, partial(fire, x=12, y=22, size=6.5), well_fed, herb),
)


def drawn(draw: Draw) -> Canvas:
    icon = Canvas(24, 24)
    draw(icon)
    return icon.outlined(230)


def spinning_coin(wide: float) -> Canvas:
    icon = Canvas(24, 24)
    icon.oval(12.5, 14, wide + 0.5, 4.4, GOLD[1])
    icon.oval(12, 14, wide, 4.4, GOLD[3])
    icon.oval(12, 14, wide / 2, 2.6, GOLD[2])
    icon.box(round(12.4 - wide), 12, 1, 2, GOLD[4])
    return icon.outlined(230)


def in_flight(half: int, is_feathered: bool, degrees: int) -> Canvas:
    picture, (up, right) = Canvas(24, 24), turn(degrees)
    for start, end, colour, width in (
        (-half, half, TAWNY[4], 1),
        (half - 2, half, IRON[4], 1),
        (-half, 2 - half, RED[4] if is_feathered else TAWNY[2], 1 + is_feathered),
    ):
        x, y, to_x, to_y = (round(12 + at * way) for at in (start, end) for way in (right, -up))
        picture.line(x, y, to_x, to_y, colour, width)
    return picture.outlined()


def heart() -> Canvas:
    picture = Canvas(11, 11)
    for x in (3.5, 7.5):
        picture.oval(x, 3.6, 2.5, 2.5, RED[3])
    picture.shape(RED[3], 1, 4, 10, 4, 5.5, 10)
    picture.dot(3, 2, WHITE)
    return picture.outlined()


def files() -> Iterator[tuple[str, bytes]]:
    coins = [spinning_coin(wide) for wide in (4, 2.8, 1.2)]
    yield "icons.png", png.encode(tiled([*map(drawn, ICONS), *coins], 8))
    yield "heart.png", png.encode(heart())
    for name, icon, half in (("arrow", arrow, 7), ("javelin", javelin, 10)):
        rows = [(drawn(icon), in_flight(half, icon is arrow, way)) for way in range(0, 181, 15)]
        yield f"{name}.png", png.encode(tiled([frame for row in rows for frame in row], 2))
