"""Whatever goes on four legs. Lengths are (right, forward, up)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import palette as p
from sheet import Colours, Sheet
from solid import Drawing, Figure, Joint, Point, blend, standing, turn


class Gait(NamedTuple):
    # In degrees through a stride; None while it stands.
    phase: float | None = None
    shift: Point = (0, 0, 0)
    rear: float = 0
    nod: float = 0
    wag: float = 0
    bites: bool = False
    # In degrees, onto its side.
    topple: float = 0
    is_awake: bool = True


# The columns of a sheet, which the demo's art/critters.yaml counts.
FRAMES = (
    Gait(wag=-1),
    Gait(wag=1, nod=6),
    *(Gait(step * 60, (0, 0, step % 3 == 1), wag=turn(step * 60)[0], nod=8) for step in range(6)),
    Gait(shift=(0, -3, -2), rear=-6, nod=20),
    Gait(0, (0, 5, 3), rear=14, bites=True),
    Gait(180, (0, 6, 0), rear=-6, nod=14),
    Gait(shift=(0, -3, 0), rear=10, nod=-22, bites=True, is_awake=False),
    Gait(topple=55, is_awake=False),
    Gait(topple=118, nod=38, is_awake=False),
)


class Frame(NamedTuple):
    body: Joint
    head: Joint
    rump: Joint
    gait: Gait


class Beast(NamedTuple):
    # Its ears, tail and whatever else makes it what it is.
    features: Callable[[Figure, Frame], None]
    sheets: dict[str, Colours]
    # The radii of its trunk and of its head.
    trunk: Point
    skull: Point
    height: float
    # From the front of the trunk to the head.
    neck: Point
    snout: float
    leg: float
    scale: float = 1
    droop: float = 8


def coat(_right: float, _forward: float, up: float) -> str:
    return "belly" if up < -0.45 else "back" if up > 0.72 else "fur"


def cheeks(_right: float, forward: float, up: float) -> str:
    return "belly" if up < -0.3 and forward > -0.2 else "fur"


def ears(figure: Figure, head: Joint, root: Point, tip: Point, thick: float, stuff: str) -> None:
    for side in (-1, 1):
        start, end = (head.at(side * right, forward, up) for right, forward, up in (root, tip))
        figure.limb(start, end, thick * head.scale, 0.7, stuff)


def wolf(figure: Figure, frame: Frame) -> None:
    ears(figure, frame.head, (2.6, -1, 3), (3.6, -0.5, 7), 1.9, "back")
    figure.oval(frame.body.moved(0, 6.5, 1.2), 5.4, 4.6, 5.8, coat)
    middle, size = frame.rump.at(frame.gait.wag, -4.5, -1.5), frame.body.scale
    figure.limb(frame.rump.origin, middle, 1.3 * size, 2.4 * size, "back")
    figure.limb(middle, frame.rump.at(2 * frame.gait.wag, -8, -5), 2.4 * size, 0.9, "fur")


def dog(figure: Figure, frame: Frame) -> None:
    for side in (-1, 1):
        figure.oval(frame.head.moved(4 * side, -1, 0).rolled(-15 * side), 1.4, 2, 3.4, "back")
    figure.oval(frame.head.moved(0, -2.2, -3.4).bowed(35), 3.8, 3.8, 1.2, "tack")
    middle = frame.rump.at(frame.gait.wag, -3, 2.5)
    figure.limb(frame.rump.origin, middle, 1.2, 1.5, "fur")
    figure.limb(middle, frame.rump.at(3 * frame.gait.wag, -3, 6), 1.5, 1, "belly")


def deer(figure: Figure, frame: Frame) -> None:
    ears(figure, frame.head, (2.5, -1.5, 1.5), (6, -2.5, 3), 1.5, "fur")
    figure.limb(frame.rump.origin, frame.rump.at(frame.gait.wag, -2, 2), 2, 1.1, "belly")
    for side in (-1, 1):
        fork, tip = frame.head.at(4 * side, -2.5, 7), frame.head.at(5 * side, -5, 12)
        for start, end in ((frame.head.at(1.5 * side, 0, 2), fork), (fork, tip)):
            figure.rod(start, end, "horn")
        figure.rod(fork, frame.head.at(2 * side, 2, 10.5), "horn")
        for forward, up in ((-5, 2.2), (-2, 3), (1, 2.4), (-3.5, 0.6), (3.5, 2.8)):
            figure.mark(frame.body, (3.4 * side, forward, up), ((0, 0),), "belly")


def hare(figure: Figure, frame: Frame) -> None:
    for side in (-1, 1):
        ear = frame.head.moved(1.8 * side, -2, 5.5).bowed(-20 + 8 * frame.gait.wag * side)
        figure.oval(ear.rolled(10 * side), 1.2, 1.4, 4, "back")
    figure.oval(frame.rump.moved(0, -1.5), 2, 2, 2, "belly")


def pony(figure: Figure, frame: Frame) -> None:
    ears(figure, frame.head, (2.2, -2.5, 3), (2.8, -4, 6.2), 1.4, "fur")
    figure.limb(frame.head.at(0, -3.5, 2.5), frame.body.at(0, 6, 7), 2.2, 2.2, "mane")
    figure.oval(frame.head.moved(0, 0, 3.6), 2, 3, 1.6, "mane")
    middle = frame.rump.at(frame.gait.wag, -4, -2)
    figure.limb(frame.rump.at(up=1), middle, 1.5, 2.6, "mane")
    figure.limb(middle, frame.rump.at(2.5 * frame.gait.wag, -4.5, -10), 2.6, 1.4, "mane")
    figure.oval(frame.body.moved(0, -1, 1.6), 6.9, 5.4, 5.6, "tack")
    figure.oval(frame.body.moved(0, -1, 5.8), 4, 4.2, 2.2, "leather")


def leg(figure: Figure, beast: Beast, frame: Frame, ground: Joint, side: int, end: int) -> None:
    wide, long, _ = beast.trunk
    reach, lift = 0.0, 0.0
    if frame.gait.phase is not None:
        reach, lift = turn(frame.gait.phase + (0 if end > 0 else 180) + 45 * side)
    forward = end * long * 0.66
    top = frame.body.at(side * wide * 0.55, forward, -1.5)
    forward += frame.gait.shift[1] * 0.7 + reach * beast.height * 0.36 + side * 0.8
    foot = ground.moved(side * wide * 0.6, forward, 1 + max(0, -lift) * beast.height * 0.25)
    knee = blend(blend(top, 0.45, foot.origin, 0.55), 1, ground.forward, 0.3 if end > 0 else -1.6)
    thin = beast.leg * beast.scale
    figure.limb(top, knee, thin * (1.5 if end > 0 else 2), thin, "fur")
    figure.limb(knee, foot.origin, thin, thin, "fur")
    figure.limb(foot.origin, foot.at(0, 0.8), thin + 0.1, thin + 0.1, "foot")


def face(figure: Figure, beast: Beast, frame: Frame) -> None:
    head, (wide, long, high), size = frame.head, beast.skull, beast.scale
    tip = head.moved(0, long + beast.snout - 1.5, -1.2)
    figure.oval(head, wide, long, high, cheeks)
    figure.limb(head.at(0, long - 1.5, -1), tip.origin, wide * 0.55 * size, wide * 0.42, "muzzle")
    if frame.gait.bites:
        figure.limb(head.at(0, 2, -2), tip.at(0, -1, -2.5), 1.4, 1, "tack")
        figure.limb(head.at(0, 2, -3), tip.at(0, -1, -4), 1.3, 0.9, "belly")
    figure.limb(tip.at(0, 1.3, 0.6), tip.at(0, 1.5, 0.6), 1, 1, "nose")
    for side in (-1, 1):
        spot = (side * wide * 0.6, long * 0.66, high * 0.36)
        figure.mark(head, spot, ((0, 0),), "eye" if frame.gait.is_awake else "back")


def posed(beast: Beast, gait: Gait, facing: int) -> Drawing:
    # Never quite end on, where it would be a post.
    facing = {0: 10, 180: 172}.get(facing, facing)
    figure, ground = Figure(), standing(facing).scaled(beast.scale)
    wide, long, high = beast.trunk
    if gait.topple:
        share = gait.topple / 90
        ground = standing(100 if facing > 90 else 80).scaled(beast.scale)
        trunk = ground.moved(up=beast.height + (wide - beast.height) * min(1, share))
        ground = trunk.rolled(gait.topple).moved(up=-beast.height)
    body = ground.moved(up=beast.height).moved(*gait.shift).bowed(-gait.rear)
    nape = body.moved(0, long * 0.7, high * 0.2).bowed(gait.nod)
    head = nape.moved(*beast.neck).bowed(beast.droop - gait.nod / 2)
    frame = Frame(body, head, body.moved(0, -long, high * 0.4), gait)
    figure.oval(body, wide * 0.95, long, high * 0.92, coat)
    figure.oval(body.moved(0, long * 0.5), wide, long * 0.52, high, coat)
    figure.oval(body.moved(0, -long * 0.56, 0.3), wide, long * 0.48, high * 0.92, coat)
    figure.limb(nape.origin, head.at(0, -1, -1), wide * 0.8, beast.skull[0] * 0.68, "fur")
    for side, end in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        leg(figure, beast, frame, ground, side, end)
    face(figure, beast, frame)
    beast.features(figure, frame)
    return figure.drawing()


def pelt(fur: p.Ramp, back: p.Ramp, belly: p.Ramp, **others: p.Ramp) -> Colours:
    common = {"eye": (p.INK,), "nose": (p.INK,), "tack": p.RED, "foot": belly, "muzzle": belly}
    return {"fur": fur, "back": back, "belly": belly, **common, **others}


GREY_WOLF = Beast(
    wolf,
    {
        "wolf": pelt(p.GREY, p.FLINT, p.LINEN),
        "night_wolf": pelt(p.SLATE, p.BLACK, p.FLINT, eye=(p.ICE[3],)),
    },
    trunk=(4, 10, 4.4),
    skull=(4.9, 4.5, 4.2),
    height=11,
    neck=(0, 4.5, 6.5),
    snout=4,
    leg=1.2,
)
BEASTS = (
    GREY_WOLF,
    GREY_WOLF._replace(
        sheets={"pack_leader": pelt(p.BLACK, p.GREY, p.IRON, eye=(p.RED[4],))}, scale=1.3
    ),
    Beast(
        dog,
        {"dog": pelt(p.OCHRE, p.CHESTNUT, p.LINEN)},
        trunk=(3.3, 7, 3.5),
        skull=(3.9, 3.8, 3.7),
        height=8,
        neck=(0, 3.2, 5),
        snout=2.6,
        leg=1.1,
    ),
    Beast(
        deer,
        {"deer": pelt(p.TAWNY, p.LEATHER, p.LINEN, foot=p.BLACK, muzzle=p.TAWNY, horn=p.LINEN)},
        trunk=(3.9, 9.5, 4.5),
        skull=(3.2, 3.5, 3.1),
        height=15,
        neck=(0, 4.5, 9.5),
        snout=3,
        leg=1,
        droop=14,
    ),
    Beast(
        hare,
        {"hare": pelt(p.DIRT, p.TAWNY, p.LINEN)},
        trunk=(3.2, 4.4, 3.4),
        skull=(2.9, 3, 2.7),
        height=4.5,
        neck=(0, 2, 3),
        snout=0.8,
        leg=0.9,
    ),
    Beast(
        pony,
        {"pony": pelt(p.CHESTNUT, p.CHESTNUT, p.TAWNY, mane=p.LINEN, foot=p.LINEN, leather=p.WOOD)},
        trunk=(5.8, 12, 6),
        skull=(3.9, 4.8, 4.2),
        height=15,
        neck=(0, 7, 10.5),
        snout=4,
        leg=1.7,
        droop=32,
    ),
)


def files() -> Iterator[tuple[str, bytes]]:
    for beast in BEASTS:
        sheet = Sheet(FRAMES, partial(posed, beast))
        for name, colours in beast.sheets.items():
            yield f"beasts/{name}.png", sheet.coloured(colours)
