"""Tiles for the hidden layers that close cells. Only the editor shows them."""

from canvas import Canvas
from palette import faded, rgb
from tileset import Tileset


def tileset() -> Tileset:
    tiles = Tileset("markers", columns=3)
    for name, code in (("no walking", 0xE03030), ("no shots", 0xF0B020), ("no sight", 0x4060F0)):
        tile = Canvas()
        tile.box(4, 4, 24, 24, faded(rgb(code), 110))
        tile.line(4, 4, 26, 27, rgb(code), 2)
        tile.line(26, 4, 4, 27, rgb(code), 2)
        tiles.add(name, tile)
    return tiles
