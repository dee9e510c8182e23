"""Writes pictures as PNG files, and tells whether two such files show the same."""

import struct
import zlib
from itertools import chain

from canvas import Canvas

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def encode(picture: Canvas) -> bytes:
    rows = b"".join(
        b"\0" + bytes(chain.from_iterable(picture.pixels[start : start + picture.width]))
        for start in range(0, len(picture.pixels), picture.width)
    )
    header = struct.pack(">IIBBBBB", picture.width, picture.height, 8, 6, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return SIGNATURE + chunks


def unpacked(file: bytes) -> bytes:
    """The header and rows of a file from `encode`, since versions of zlib pack differently.

    Any other file comes back as it is.
    """
    header_end = len(SIGNATURE) + len(chunk(b"IHDR", bytes(13)))
    try:
        return file[:header_end] + zlib.decompressobj().decompress(file[header_end + 8 :])
    except zlib.error:
        return file
