"""Writes pictures as PNG files, and tells whether two such files show the same."""

import struct
import zlib
from itertools import chain

from canvas import Canvas
from palette import Colour

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def assemble(pixels: bytes, width: int, is_indexed: bool, tables: bytes = b"") -> bytes:
    step = width if is_indexed else 4 * width
    rows = b"".join(b"\0" + pixels[start : start + step] for start in range(0, len(pixels), step))
    header = struct.pack(">IIBBBBB", width, len(pixels) // step, 8, 3 if is_indexed else 6, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + tables + chunk(b"IDAT", zlib.compress(rows))
    return SIGNATURE + chunks + chunk(b"IEND", b"")


def encode(picture: Canvas) -> bytes:
    return assemble(bytes(chain.from_iterable(picture.pixels)), picture.width, is_indexed=False)


def encode_indexed(pixels: bytes, width: int, palette: list[Colour]) -> bytes:
    colours = chunk(b"PLTE", b"".join(bytes(colour[:3]) for colour in palette))
    alphas = chunk(b"tRNS", bytes(colour[3] for colour in palette))
    return assemble(pixels, width, is_indexed=True, tables=colours + alphas)


def unpacked(file: bytes) -> bytes:
    """The header and rows of a file from here, since versions of zlib pack differently.

    Any other file comes back as it is.
    """
    head, _, body = file.partition(b"IDAT")
    try:
        return head[:-4] + zlib.decompress(body) if file.startswith(SIGNATURE) else file
    except zlib.error:
        return file
