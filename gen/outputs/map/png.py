"""Greyscale PNG files.

Pillow tries every filter on every row. For line art that takes four times as long as this, and
makes a larger file.
"""

import struct
import zlib

from PIL import Image

_DPI = 300
_ROWS = 128  # compressed at once, so that no second copy of the picture is held


def encode(image: Image.Image, dpi: int = _DPI) -> bytes:
    width, height = image.size
    deflate = zlib.compressobj(1)
    # The column left of the picture is zeros: the mark of an unfiltered row.
    bands = (image.crop((-1, y, width, min(y + _ROWS, height))) for y in range(0, height, _ROWS))
    data = b"".join(deflate.compress(band.tobytes()) for band in bands) + deflate.flush()
    per_metre = round(dpi / 0.0254)
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
        + _chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
        + _chunk(b"IDAT", data)
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
