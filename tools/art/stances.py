"""How people stand in each frame. Lengths are (right, forward, up)."""

from typing import NamedTuple

from solid import Joint, Point, standing, turn


class Stance(NamedTuple):
    # From the middle of the shoulders.
    right_hand: Point = (7, 3, -6.5)
    left_hand: Point = (-6.8, 0.5, -7.5)
    # From the ground under the hips.
    right_foot: Point = (2.5, 0, 0)
    left_foot: Point = (-2.5, 0, 0)
    hips: Point = (0, 0, 11)
    # In degrees. `tool` bows what the right hand holds; `topple` lays the whole body on its back.
    lean: float = 0
    twist: float = 0
    nod: float = 0
    tool: float = 26
    topple: float = 0
    is_awake: bool = True
    # How far a bow's string is pulled back.
    draw: float = 0
    # Which of a flame's three shapes is shown.
    flicker: int = 0


class Skeleton(NamedTuple):
    ground: Joint
    waist: Joint
    shoulders: Joint
    head: Joint
    grip: Joint


def skeleton(stance: Stance, facing: float) -> Skeleton:
    ground = standing(facing)
    if stance.topple:
        # Across the picture, since a body that lies along the line of sight is only a blob.
        ground = standing(100 if facing > 90 else 80)
        ground = ground.moved(0, stance.topple / 6, stance.topple / 30).bowed(-stance.topple)
        ground = ground.turned(stance.topple / 2)
    waist = ground.moved(*stance.hips).bowed(stance.lean).turned(stance.twist)
    shoulders = waist.moved(up=8.5)
    glance = 12 if 90 < facing < 135 else 0
    head = Joint(shoulders.at(0, 0.3, 8), *ground.turned(glance).bowed(stance.nod - 10)[1:])
    grip = Joint(shoulders.at(*stance.right_hand), *ground.bowed(stance.tool)[1:])
    # Outwards, so that it does not hide the face.
    splay = (38 if 135 < facing < 180 else 14) * turn(stance.tool)[0]
    return Skeleton(ground, waist, shoulders, head, grip.rolled(0 if stance.topple else splay))


def stride(step: int) -> Stance:
    reach, lift = turn(step * 60)
    return Stance(
        right_hand=(7, 2.5 - 2.5 * reach, -6),
        left_hand=(-6.8, 4.5 * reach, -7),
        right_foot=(2.3, 5.5 * reach, max(0, -3.2 * lift)),
        left_foot=(-2.3, -5.5 * reach, max(0, 3.2 * lift)),
        hips=(0, 0, 10 if step % 3 == 0 else 11),
        lean=4,
        tool=32 - 6 * reach,
        flicker=step % 3,
    )


BRACED = Stance(right_foot=(3, -3, 0), left_foot=(-3, 3, 0), hips=(0, 0, 10))
LUNGING = Stance(right_foot=(3, 6, 0), left_foot=(-3, -3, 0), hips=(0, 2, 9), flicker=1)
STOOPED = BRACED._replace(hips=(0, -2, 7), lean=35, nod=18, tool=70)

IDLE = (Stance(), Stance(hips=(0, 0, 10), right_hand=(7, 3, -5.5), flicker=1))
WALK = tuple(stride(step) for step in range(6))
SWING = (
    BRACED._replace(right_hand=(8.5, -1, 5), left_hand=(-6, 4, -4), lean=-8, twist=15, tool=-40),
    LUNGING._replace(right_hand=(6, 7, 2), left_hand=(-7, -1, -6), lean=8, twist=-10, tool=55),
    LUNGING._replace(right_hand=(4, 7, -2), left_hand=(-7, -3, -5), lean=18, twist=-20, tool=110),
)
THRUST = (
    BRACED._replace(right_hand=(7, -3, -4), left_hand=(-4, 5, -4), lean=-5, twist=20, tool=85),
    LUNGING._replace(right_hand=(5, 5, -2), left_hand=(-7, -3, -5), lean=8, twist=-20, tool=92),
    BRACED._replace(right_hand=(6.5, 4, -4), lean=6, tool=88),
)
AIMING = BRACED._replace(right_hand=(4, 10, -1), tool=0)
SHOOT = (
    AIMING._replace(left_hand=(0, 3, -1), draw=6),
    AIMING._replace(left_hand=(-5, -2, 0), lean=-5),
    AIMING._replace(right_hand=(6, 6, -4), tool=12),
)
WORK = (
    Stance(right_hand=(5, 6, 1), left_hand=(-3, 7, -3), lean=8, nod=12, tool=10),
    Stance(right_hand=(3, 7, -3), left_hand=(-3, 7, -2), lean=14, nod=16, tool=75, flicker=1),
)
GATHER = (
    STOOPED._replace(right_hand=(5, 8, -5), left_hand=(-5, 4, -6)),
    STOOPED._replace(right_hand=(5, 4, -6), left_hand=(-4, 8, -5), lean=42, flicker=1),
)
HURT = BRACED._replace(
    right_hand=(8, 3, -3), left_hand=(-8, 3, -2), hips=(0, -2, 10), lean=-16, nod=-8, is_awake=False
)
FALLING = HURT._replace(topple=40, lean=0, tool=50)
SLUMPED = Stance(
    right_hand=(7, 3, -8),
    left_hand=(-7, 3, -8),
    right_foot=(4, 7, 0),
    left_foot=(-4, 7, 0),
    hips=(0, -3, 2),
    lean=14,
    nod=26,
    tool=92,
    is_awake=False,
)
DEAD = Stance(
    right_hand=(8, -1, -6), left_hand=(-7, 0, -6), topple=90, tool=170, is_awake=False, flicker=2
)
RIDING = Stance(
    right_hand=(5, 5, -5), left_hand=(-3, 6, -5), right_foot=(6.5, 3, 3), left_foot=(-6.5, 3, 3)
)


def common(attack: tuple[Stance, ...]) -> tuple[Stance, ...]:
    """The columns of every person's sheet, which the demo's art/critters.yaml counts."""
    return (*IDLE, *WALK, *attack, *WORK, HURT, FALLING, SLUMPED, DEAD)


FLICKERING = tuple(stance._replace(flicker=2) for stance in IDLE)
# A player's sheet, and those of what a player holds and wears.
ALL = (*common(SWING), *THRUST, *SHOOT, *GATHER, RIDING, *FLICKERING)
