"""People, who are told apart by their dress."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import gear
import palette as p
import stances
from gear import Gear
from sheet import Colours, Sheet
from solid import Drawing, Figure, blend
from stances import Skeleton, Stance, skeleton

EVERYDAY: Colours = {
    "skin": p.FAIR,
    "hair": p.CHESTNUT,
    "coat": p.BLUE,
    "trim": p.RED,
    "hose": p.SLATE,
    "leather": p.LEATHER,
    "linen": p.LINEN,
    "string": p.LINEN,
    "fur": p.TAWNY,
    "wood": p.WOOD,
    "stone": p.FLINT,
    "iron": p.IRON,
    "gold": p.GOLD,
    "red": p.RED,
    "straw": p.STRAW,
    "flame": (p.FIRE[0], p.FIRE[0], p.FIRE[1], p.FIRE[2]),
    "glow": (p.FIRE[1], p.FIRE[2], p.FIRE[3]),
    "eye": (p.INK,),
}


def belted(right: float, forward: float, up: float) -> str:
    if -0.52 < up < -0.22:
        return "gold" if abs(right) < 0.2 and forward > 0 else "leather"
    return "coat"


def cropped(right: float, forward: float, up: float) -> str:
    fringe = 0.26 + 0.22 * abs(right + 0.25)
    return "hair" if up > fringe or forward < 0.12 + 0.5 * up and up > -0.7 else ""


def cowl(right: float, forward: float, up: float) -> str:
    return "" if forward > 0.3 and up < 0.35 and abs(right) < 0.72 else "trim"


def crown(_right: float, _forward: float, up: float) -> str:
    return "trim" if up > 0.25 else ""


def short_hair(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head, 7.3, 7, 7.1, cropped)


def tuft(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head.moved(-1.5, 4.6, 3.4), 4, 2.6, 1.8, "hair")


def long_hair(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head.moved(0, -3, -3.5), 7.2, 4.4, 6, "hair")


def bun(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head.moved(0, -4, 6), 3.2, 3.2, 3.2, "hair")


def beard(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head.moved(0, 3.8, -5.4), 4.4, 3, 3, "hair")


def hood(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head, 7.8, 7.5, 7.7, cowl)
    figure.limb(body.head.at(0, -4, 4), body.head.at(0, -9, 4), 3, 1, "trim")


def mask(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head.moved(0, 2.5, -5), 5.4, 4.2, 2.2, "red")


def headscarf(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head, 7.7, 7.4, 7.6, crown)
    figure.limb(body.head.at(0, -7, 2), body.head.at(2, -9, -3), 1.8, 1, "trim")


def straw_hat(figure: Figure, body: Skeleton, _: Stance) -> None:
    hat = body.head.bowed(-8)
    figure.oval(hat.moved(up=4.5), 10.5, 9.5, 1.4, "straw")
    figure.oval(hat.moved(up=5.5), 5.8, 5.8, 3.8, "straw")


def feathered_cap(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head.moved(0, 0, 5).rolled(-10), 8.4, 7.6, 3.4, "trim")
    figure.limb(body.head.at(5, 3, 7), body.head.at(8, -2, 12), 1, 1.6, "linen")


def scarf(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.shoulders.moved(up=0.8), 5.2, 4.8, 2.2, "trim")
    figure.limb(body.shoulders.at(1, -4), body.shoulders.at(2, -5.5, -5), 1.6, 1.6, "trim")


def skirt(figure: Figure, body: Skeleton, _: Stance) -> None:
    for down, wide in ((1, 5.4), (3.5, 6.2), (5.5, 6.8)):
        figure.oval(body.waist.moved(up=-down), wide, wide - 1, 3, "coat")


def apron(figure: Figure, body: Skeleton, _: Stance) -> None:
    for up, forward, half in ((1, 4.4, 3), (-1, 5, 3), (-3, 5.4, 3.5), (-5, 5.8, 4)):
        left, right = (body.waist.at(side, forward - 0.5, up) for side in (-half, half))
        figure.limb(left, right, 1.6, 1.6, "linen")


def paunch(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.waist.moved(0, 0.8, 2.6), 6.4, 5.6, 5.6, belted)


def cloak(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.shoulders.moved(up=0.2), 7.2, 4.8, 2.6, "trim")
    for side, back in ((-4, 2.5), (-1.4, 3.5), (1.4, 3.5), (4, 2.5)):
        hem = body.shoulders.at(side * 1.4, -back - 2, -14)
        figure.limb(body.shoulders.at(side, -back, -1), hem, 2, 2.4, "trim")
    figure.oval(body.shoulders.moved(0, 4.6, -0.5), 1.3, 1.3, 1.3, "gold")


def pack(figure: Figure, body: Skeleton, _: Stance) -> None:
    back = body.shoulders.moved(0, -7.5)
    figure.oval(back.moved(up=-2), 6.5, 4.5, 7, "leather")
    figure.limb(back.at(-7, -1, 6), back.at(7, -1, 6), 2.8, 2.8, "linen")


def quiver(figure: Figure, body: Skeleton, _: Stance) -> None:
    back = body.shoulders.moved(0, -5.5)
    figure.limb(back.at(2, 0, -8), back.at(-4, 0, 1), 1.8, 2, "leather")
    figure.limb(back.at(-5, 0, 3), back.at(-7, -1, 6), 1.2, 1.4, "linen")


def shield(figure: Figure, body: Skeleton, stance: Stance) -> None:
    arm = body.shoulders.moved(*stance.left_hand).turned(-40).moved(0, 2, 1.5)
    figure.oval(arm, 5, 1.3, 5.6, "iron")
    figure.oval(arm.moved(0, 0.8), 4, 1.3, 4.6, "trim")
    figure.oval(arm.moved(0, 2), 1.4, 1.2, 1.4, "gold")


@cache
def bare(stance: Stance, facing: int) -> Figure:
    figure, body = Figure(), skeleton(stance, facing)
    for side, hand, foot in (
        (1, stance.right_hand, stance.right_foot),
        (-1, stance.left_hand, stance.left_foot),
    ):
        hip, ankle = body.waist.at(2.4 * side), body.ground.moved(*foot).moved(up=2)
        bend = 0.5 + (11 - stance.hips[2] + foot[2]) / 3
        knee = blend(blend(hip, 0.5, ankle.origin, 0.5), 1, body.ground.forward, bend)
        figure.limb(hip, knee, 2.3, 2, "hose")
        figure.limb(blend(knee, 0.6, ankle.origin, 0.4), ankle.origin, 2, 1.8, "leather")
        figure.oval(ankle.moved(0, 1, -0.6), 2, 3, 1.7, "leather")
        shoulder, wrist = body.shoulders.at(5 * side, 0, -0.8), body.shoulders.moved(*hand)
        figure.limb(shoulder, blend(shoulder, 0.25, wrist.origin, 0.75), 2.1, 1.8, "coat")
        figure.oval(wrist, 1.9, 1.9, 1.9, "skin")
    figure.oval(body.waist.moved(up=-0.3), 5.3, 4.1, 3, "coat")
    figure.oval(body.waist.moved(up=4.6), 5.2, 4.1, 6.2, belted)
    figure.oval(body.head, 6.6, 6.3, 6.4, "skin")
    eye = ((0, 0), (0, 1)) if stance.is_awake else ((0, 1), (-1, 1))
    for side in (-2.6, 2.6):
        figure.mark(body.head, (side, 5.3, -0.4), eye, "eye")
    return figure


def dressed(dress: tuple[Gear, ...], stance: Stance, facing: int) -> Drawing:
    figure, body = Figure(), bare(stance, facing)
    figure.depths, figure.paints = dict(body.depths), dict(body.paints)
    for piece in dress:
        piece(figure, skeleton(stance, facing), stance)
    return figure.drawing()


def held(piece: Gear, stance: Stance, facing: int) -> Drawing:
    figure = Figure()
    piece(figure, skeleton(stance, facing), stance)
    return figure.drawing(holder=bare(stance, facing))


class Person(NamedTuple):
    dress: tuple[Gear, ...]
    # By the name of each sheet, the colours in which it differs from EVERYDAY.
    sheets: dict[str, Colours]
    frames: tuple[Stance, ...] = stances.common(stances.SWING)


PEOPLE = (
    Person(
        (short_hair, tuft, scarf),
        {
            "player": {},
            "player2": {"coat": p.RED, "trim": p.GOLD, "hair": p.BLACK, "skin": p.BROWN},
            "player3": {"coat": p.TEAL, "trim": p.LINEN, "hair": p.GOLD},
        },
        stances.ALL,
    ),
    Person(
        (short_hair, straw_hat),
        {
            "farmer": {"coat": p.LINEN, "hose": p.WOOD},
            "farmer2": {"coat": p.OCHRE, "hair": p.BLACK, "skin": p.BROWN},
        },
    ),
    Person(
        (short_hair, long_hair, skirt),
        {
            "villager": {"coat": p.ROSE, "hair": p.GOLD},
            "villager2": {"coat": p.OCHRE, "hair": p.BLACK, "skin": p.BROWN},
            "villager3": {"coat": p.SLATE, "hair": p.GINGER},
        },
    ),
    Person((short_hair, bun, skirt, apron), {"innkeeper": {"coat": p.RED, "hair": p.GINGER}}),
    Person(
        (short_hair, long_hair, cloak, gear.staff),
        {"warden": {"coat": p.LINEN, "trim": p.TEAL, "hair": p.IRON}},
    ),
    Person(
        (short_hair, beard, paunch, feathered_cap),
        {"trader": {"coat": p.PLUM, "trim": p.RED, "hose": p.OCHRE}},
    ),
    Person(
        (short_hair, headscarf, pack, gear.staff),
        {"pedlar": {"coat": p.OCHRE, "trim": p.TEAL, "hair": p.BLACK, "skin": p.BROWN}},
    ),
    Person(
        (gear.helmet, shield, gear.spear),
        {"guard": {"coat": p.IRON, "trim": p.BLUE, "hose": p.BLUE}},
        stances.common(stances.THRUST),
    ),
    Person(
        (hood, mask, quiver, gear.bow),
        {
            "outlaw": {"coat": p.WOOD, "trim": p.NEEDLE, "hose": p.BLACK},
            "raider": {"coat": p.BLACK, "trim": p.CLAY, "red": p.BLACK, "hose": p.WOOD},
        },
        stances.common(stances.SHOOT),
    ),
)


def files() -> Iterator[tuple[str, bytes]]:
    for person in PEOPLE:
        sheet = Sheet(person.frames, partial(dressed, person.dress))
        for name, colours in person.sheets.items():
            yield f"people/{name}.png", sheet.coloured({**EVERYDAY, **colours})
    for piece in gear.HELD:
        sheet = Sheet(stances.ALL, partial(held, piece))
        yield f"held/{piece.__name__}.png", sheet.coloured(EVERYDAY)
