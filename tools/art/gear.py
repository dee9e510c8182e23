"""What people hold and wear, as parts of a figure."""

from collections.abc import Callable

from solid import Figure, Joint
from stances import Skeleton, Stance

Gear = Callable[[Figure, Skeleton, Stance], None]


def shaft(figure: Figure, grip: Joint, low: float, high: float) -> None:
    figure.rod(grip.at(up=low), grip.at(up=high), "wood", 4)


def spear(figure: Figure, body: Skeleton, _: Stance) -> None:
    shaft(figure, body.grip, -10, 19)
    figure.limb(body.grip.at(up=19), body.grip.at(up=24), 1.7, 0.5, "iron")
    figure.limb(body.grip.at(up=16), body.grip.at(up=16.5), 1.1, 1.1, "red")


def javelin(figure: Figure, body: Skeleton, _: Stance) -> None:
    shaft(figure, body.grip, -8, 12)
    figure.limb(body.grip.at(up=12), body.grip.at(up=15), 1.4, 0.5, "stone")


def axe(figure: Figure, body: Skeleton, _: Stance) -> None:
    shaft(figure, body.grip, -3, 12)
    head = body.grip.turned(35)
    figure.limb(head.at(0, -1, 10), head.at(0, 3.5, 10), 1.2, 2.6, "stone")


def pick(figure: Figure, body: Skeleton, _: Stance) -> None:
    shaft(figure, body.grip, -3, 12)
    head = body.grip.turned(35)
    for side in (-6, 6):
        figure.limb(head.at(up=12), head.at(0, side, 10), 1.5, 0.6, "stone")


def hammer(figure: Figure, body: Skeleton, _: Stance) -> None:
    shaft(figure, body.grip, -3, 9)
    head = body.grip.turned(35)
    figure.limb(head.at(0, -2, 9), head.at(0, 2, 9), 2.3, 2.3, "stone")


def sword(figure: Figure, body: Skeleton, _: Stance) -> None:
    hilt = body.grip.turned(45)
    figure.limb(hilt.at(up=3), hilt.at(up=17), 1.4, 0.8, "iron")
    figure.limb(hilt.at(0, -3, 2.5), hilt.at(0, 3, 2.5), 0.9, 0.9, "gold")
    figure.rod(hilt.at(up=-3), hilt.at(up=2), "gold")


def flame(figure: Figure, foot: Joint, flicker: int) -> None:
    """It rises, however it is held."""
    x, y, depth = foot.origin
    sway, height = ((0, 7), (1, 6), (-1, 8))[flicker]
    figure.limb((x, y - 1, depth), (x + sway, y - height, depth), 2.6, 0.6, "flame")
    figure.limb((x, y - 1, depth + 2), (x, y - height / 2, depth + 2), 1.3, 0.7, "glow")


def torch(figure: Figure, body: Skeleton, stance: Stance) -> None:
    grip = body.grip.rolled(6)
    shaft(figure, grip, -3, 8)
    figure.limb(grip.at(up=7), grip.at(up=9), 1.3, 1.6, "leather")
    flame(figure, grip.moved(up=11), stance.flicker)


def lantern(figure: Figure, body: Skeleton, _: Stance) -> None:
    x, y, depth = body.grip.origin
    figure.limb((x, y + 4, depth + 1), (x, y + 6, depth + 1), 2.2, 2.2, "glow")
    for down in (2, 8):
        figure.rod((x - 2, y + down, depth + 4), (x + 1, y + down, depth + 4), "gold", 1)


def bow(figure: Figure, body: Skeleton, stance: Stance) -> None:
    grip = body.grip.turned(15 if stance.draw else 45).moved(0, 2)
    for side in (-1, 1):
        tip = grip.at(0, -3, 10 * side)
        figure.rod(grip.at(0, 1, 0), grip.at(0, 0.5, 5 * side), "wood", 4)
        figure.rod(grip.at(0, 0.5, 5 * side), tip, "wood", 4)
        figure.rod(tip, grip.at(0, -3 - stance.draw), "string")
    if stance.draw:
        figure.rod(body.grip.at(0, -8), body.grip.at(0, 6), "linen")


def staff(figure: Figure, body: Skeleton, _: Stance) -> None:
    grip = body.grip.bowed(-14)
    shaft(figure, grip, -12, 17)
    figure.limb(grip.at(up=17), grip.at(up=18), 1.6, 1.6, "wood")


def helm(_right: float, forward: float, up: float) -> str:
    if up > 0.2:
        return "gold" if up < 0.38 else "iron"
    return "iron" if up > -0.55 and forward < 0.25 else ""


def helmet(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.head, 7.9, 7.7, 7.8, helm)
    figure.limb(body.head.at(up=7.5), body.head.at(up=9.5), 1.4, 0.7, "iron")


def laced(right: float, forward: float, up: float) -> str:
    if up > 0.82:
        return "fur"
    return "wood" if abs(right) < 0.15 and forward > 0 or -0.55 < up < -0.3 else "leather"


def jerkin(figure: Figure, body: Skeleton, _: Stance) -> None:
    figure.oval(body.waist.moved(up=4.2), 5.9, 4.8, 7.2, laced)
    for side in (-5, 5):
        figure.oval(body.shoulders.moved(side), 2.9, 2.9, 2.5, "fur")


HELD = (spear, javelin, axe, pick, hammer, sword, torch, lantern, bow, helmet, jerkin)
