"""Figures made of ovals and limbs, which can be posed and seen from any side.

A point is (right, down, towards the viewer) in pixels, from the figure's anchor. A pixel keeps the
name of its stuff and a tone, so one drawing can be given many sets of colours.
"""

from collections.abc import Callable
from functools import cache
from math import ceil, cos, floor, radians, sin, sqrt
from typing import NamedTuple

Point = tuple[float, float, float]
Pixel = tuple[int, int]
# The name of a stuff, or one for each (right, forward, up) from -1 to 1; "" leaves a hole.
Skin = str | Callable[[float, float, float], str]
# A pixel, its depth, its stuff and its tone.
Speck = tuple[int, int, float, str, int]
Drawing = dict[Pixel, tuple[str, int]]

# The tone of outlines. The others count from 0 to 4 along a ramp.
RIM = 5
# How far the viewer looks down, in degrees.
VIEW = 27
# A step in depth that gets a dark line.
CREASE = 3.2


@cache
def turn(degrees: float) -> tuple[float, float]:
    """Its cosine and sine, rounded so that all machines agree."""
    return round(cos(radians(degrees)), 6), round(sin(radians(degrees)), 6)


def blend(one: Point, share: float, other: Point, other_share: float) -> Point:
    return (
        one[0] * share + other[0] * other_share,
        one[1] * share + other[1] * other_share,
        one[2] * share + other[2] * other_share,
    )


def dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


def swung(one: Point, towards: Point, degrees: float) -> tuple[Point, Point]:
    along, across = turn(degrees)
    return blend(one, along, towards, across), blend(towards, along, one, -across)


class Joint(NamedTuple):
    """A place in a figure, and the directions that parts are measured in from there."""

    origin: Point
    right: Point
    forward: Point
    up: Point

    def at(self, right: float = 0, forward: float = 0, up: float = 0) -> Point:
        level = blend(self.right, right, self.forward, forward)
        return blend(level, 1, blend(self.origin, 1, self.up, up), 1)

    def moved(self, right: float = 0, forward: float = 0, up: float = 0) -> "Joint":
        return Joint(self.at(right, forward, up), self.right, self.forward, self.up)

    def bowed(self, degrees: float) -> "Joint":
        up, forward = swung(self.up, self.forward, degrees)
        return Joint(self.origin, self.right, forward, up)

    def rolled(self, degrees: float) -> "Joint":
        up, right = swung(self.up, self.right, degrees)
        return Joint(self.origin, right, self.forward, up)

    def turned(self, degrees: float) -> "Joint":
        forward, right = swung(self.forward, self.right, degrees)
        return Joint(self.origin, right, forward, self.up)

    def scaled(self, factor: float) -> "Joint":
        return Joint(self.origin, *(blend(axis, factor, axis, 0) for axis in self[1:]))

    @property
    def scale(self) -> float:
        return sqrt(dot(self.up, self.up))


def standing(facing: float) -> Joint:
    """On the ground at the anchor, facing so many degrees clockwise from up."""
    level, steep = turn(VIEW)
    return Joint((0, 0, 0), (1, 0, 0), (0, -steep, -level), (0, -level, steep)).turned(facing)


def tone_facing(normal: Point) -> int:
    light = dot(normal, (-0.42, -0.62, 0.66)) / sqrt(dot(normal, normal))
    return 1 if light < 0.12 else 2 if light < 0.55 else 3 if light < 0.93 else 4


@cache
def oval_specks(axes: tuple[Point, Point, Point], skin: Skin) -> list[Speck]:
    first, second, third = (blend(axis, 1 / dot(axis, axis), axis, 0) for axis in axes)
    per_x, per_y, per_z = zip(first, second, third)
    wide, high = (ceil(sqrt(dot(span, span))) for span in list(zip(*axes))[:2])
    steep = dot(per_z, per_z)
    specks = []
    for y in range(-high, high):
        for x in range(-wide, wide):
            start = blend(per_x, x + 0.5, per_y, y + 0.5)
            half = dot(start, per_z)
            room = half * half - steep * (dot(start, start) - 1)
            if room < 0:
                continue
            depth = (sqrt(room) - half) / steep
            spot = blend(start, 1, per_z, depth)
            if stuff := skin(*spot) if callable(skin) else skin:
                normal = (dot(spot, per_x), dot(spot, per_y), dot(spot, per_z))
                specks.append((x, y, depth, stuff, tone_facing(normal)))
    return specks


@cache
def limb_specks(start: Point, end: Point, thick: float, tip: float, stuff: str) -> list[Speck]:
    run, rise, reach = end[0] - start[0], end[1] - start[1], max(thick, tip)
    length = run * run + rise * rise + 1e-6
    columns, rows = (
        range(floor(min(start[i], end[i]) - reach), ceil(max(start[i], end[i]) + reach))
        for i in (0, 1)
    )
    specks = []
    for y in rows:
        for x in columns:
            across, down = x + 0.5 - start[0], y + 0.5 - start[1]
            share = min(1, max(0, (across * run + down * rise) / length))
            across, down = across - run * share, down - rise * share
            radius = thick + (tip - thick) * share
            if (room := radius * radius - across * across - down * down) > 0:
                depth = start[2] + (end[2] - start[2]) * share + sqrt(room)
                specks.append((x, y, depth, stuff, min(3, tone_facing((across, down, sqrt(room))))))
    return specks


def snapped(point: Point, steps: int) -> Point:
    x, y, depth = (round(length * steps) / steps for length in point)
    return x, y, depth


class Figure:
    """Parts are put on whole pixels, so that they keep their shape from frame to frame."""

    def __init__(self) -> None:
        self.depths: dict[Pixel, float] = {}
        self.paints: Drawing = {}

    def stamp(self, specks: list[Speck], origin: Point = (0, 0, 0)) -> None:
        left, top = round(origin[0]), round(origin[1])
        for x, y, depth, stuff, tone in specks:
            pixel, depth = (left + x, top + y), depth + origin[2]
            if depth >= self.depths.get(pixel, -99):
                self.depths[pixel] = depth
                self.paints[pixel] = stuff, tone

    def oval(self, joint: Joint, wide: float, deep: float, high: float, skin: Skin) -> None:
        right, forward, up = (
            snapped(blend(axis, radius, axis, 0), 16)
            for axis, radius in zip(joint[1:], (wide, deep, high))
        )
        self.stamp(oval_specks((right, forward, up), skin), joint.origin)

    def limb(self, start: Point, end: Point, thick: float, tip: float, stuff: str) -> None:
        self.stamp(limb_specks(snapped(start, 2), snapped(end, 2), thick, tip, stuff))

    def rod(self, start: Point, end: Point, stuff: str, tone: int = 3) -> None:
        """One pixel thick."""
        x, y = floor(start[0]), floor(start[1])
        run, rise = floor(end[0]) - x, floor(end[1]) - y
        steps = max(abs(run), abs(rise), 1)
        for step in range(steps + 1):
            share = step / steps
            depth = start[2] + (end[2] - start[2]) * share
            self.stamp([(x + round(run * share), y + round(rise * share), depth, stuff, tone)])

    def mark(self, joint: Joint, spot: Point, shape: tuple[Pixel, ...], stuff: str) -> None:
        """Paints on an oval that is at `joint`, if that spot of it shows."""
        x, y, depth = joint.at(*spot)
        x, y = x - joint.origin[0] + round(joint.origin[0]), y - joint.origin[1]
        for across, down in shape:
            pixel = floor(x) + across, floor(y) + round(joint.origin[1]) + down
            if abs(self.depths.get(pixel, 99) - depth) < 2.2 and depth > joint.origin[2] - 0.5:
                self.paints[pixel] = stuff, 2

    def drawing(self, holder: "Figure | None" = None) -> Drawing:
        """With its outline, and without what `holder` hides."""
        depths, hidden = self.depths, holder.depths if holder else {}
        result: Drawing = {}
        for pixel, depth in depths.items():
            if hidden.get(pixel, -99) > depth:
                continue
            (x, y), (stuff, tone) = pixel, self.paints[pixel]
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                other = depths.get(near)
                if other is None:
                    if stuff not in ("flame", "string") and hidden.get(near, -99) < depth - CREASE:
                        result[near] = stuff, RIM
                elif other > depth + CREASE and stuff not in ("flame", "eye"):
                    tone = min(tone, 1)
            result[pixel] = stuff, tone
        return result
