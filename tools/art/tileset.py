"""A Tiled tileset: its sheet, and the .tsx file that describes it.

Maps name tiles by their number, so add new ones at the end of a tileset.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from canvas import Canvas, tiled


class Light(NamedTuple):
    # In cells.
    radius: int
    colour: int = 0xFFD9A0
    flicker: float = 0


@dataclass(frozen=True)
class Tile:
    name: str
    picture: Canvas
    light: Light | None


@dataclass
class Tileset:
    name: str
    columns: int
    # Tiled puts a tile's bottom left corner on its cell's. This moves it to the right.
    shift: int = 0
    tiles: list[Tile] = field(default_factory=list)
    # For Tiled's terrain brush: by a terrain's name, its tiles' numbers and their corners.
    terrains: dict[str, dict[int, int]] = field(default_factory=dict)
    # By a tile's number, the tiles that it shows in turn, and the milliseconds for each.
    animations: dict[int, tuple[list[int], int]] = field(default_factory=dict)

    def add(self, name: str, picture: Canvas, light: Light | None = None) -> None:
        self.tiles.append(Tile(name, picture, light))

    def add_terrain(self, name: str, corners: int, picture: Canvas) -> None:
        """`corners` sums 1 (top left), 2 (top right), 4 (bottom left) and 8 (bottom right)."""
        self.terrains.setdefault(name, {})[len(self.tiles)] = corners
        self.add(f"{name} {corners}", picture)

    def animate(self, name: str, millis: int) -> None:
        """Each tile of that name goes through all of them."""
        numbers = [number for number, tile in enumerate(self.tiles) if tile.name == name]
        for start, number in enumerate(numbers):
            self.animations[number] = numbers[start:] + numbers[:start], millis

    @property
    def tile_size(self) -> tuple[int, int]:
        return self.tiles[0].picture.width, self.tiles[0].picture.height

    @property
    def rows(self) -> int:
        return -(-len(self.tiles) // self.columns)

    def sheet(self) -> Canvas:
        return tiled([tile.picture for tile in self.tiles], self.columns)

    def tsx(self) -> str:
        width, height = self.tile_size
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<tileset version="1.10" name="{self.name}" tilewidth="{width}" tileheight="{height}"'
            f' tilecount="{self.rows * self.columns}" columns="{self.columns}">',
        ]
        if self.shift:
            lines.append(f' <tileoffset x="{self.shift}" y="0"/>')
        lines.append(
            f' <image source="{self.name}.png" width="{self.columns * width}"'
            f' height="{self.rows * height}"/>'
        )
        for number, tile in enumerate(self.tiles):
            lines += tile_lines(number, tile, *self.animations.get(number, ([], 0)))
        if self.terrains:
            lines.append(" <wangsets>")
            for name, tiles in self.terrains.items():
                lines += terrain_lines(name, tiles)
            lines.append(" </wangsets>")
        return "\n".join([*lines, "</tileset>", ""])


def light_lines(light: Light) -> list[str]:
    properties = [
        f'   <property name="{name}" type="{kind}" value="{value}"/>'
        for name, kind, value in (
            ("light", "int", light.radius),
            ("light_color", "color", f"#ff{light.colour:06x}"),
            ("light_flicker", "float", light.flicker),
        )
        if value
    ]
    return ["  <properties>", *properties, "  </properties>"]


def tile_lines(number: int, tile: Tile, frames: list[int], millis: int) -> list[str]:
    start = f' <tile id="{number}" type="{tile.name}"'
    inner = light_lines(tile.light) if tile.light else []
    if frames:
        steps = (f'   <frame tileid="{frame}" duration="{millis}"/>' for frame in frames)
        inner += ["  <animation>", *steps, "  </animation>"]
    return [start + ">", *inner, " </tile>"] if inner else [start + "/>"]


def terrain_lines(name: str, tiles: dict[int, int]) -> list[str]:
    lines = [
        f'  <wangset name="{name}" type="corner" tile="-1">',
        f'   <wangcolor name="{name}" color="#ff8000" tile="-1" probability="1"/>',
    ]
    for number, corners in tiles.items():
        clockwise = ",".join(f"0,{int(corners & corner > 0)}" for corner in (2, 8, 4, 1))
        lines.append(f'   <wangtile tileid="{number}" wangid="{clockwise}"/>')
    return [*lines, "  </wangset>"]
