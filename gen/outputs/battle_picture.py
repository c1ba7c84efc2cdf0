"""A greyscale picture as a one-page PDF.

Typst copies such a page as it is. It would unpack every PNG and hold them all, at over a byte of
memory a pixel. Pillow's own PDF writer would blur the ink with JPEG.
"""

import zlib

from PIL import Image


def as_pdf(image: Image.Image) -> bytes:
    size = image.size
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents 4 0 R" % size
        + b"/Resources<</XObject<</Plan 5 0 R>>>>>>",
        _stream(b"", b"%d 0 0 %d 0 0 cm /Plan Do" % size),
        _stream(
            b"/Type/XObject/Subtype/Image/Width %d/Height %d" % size
            + b"/ColorSpace/DeviceGray/BitsPerComponent 8",
            image.tobytes(),
        ),
    ]
    body, table = b"%PDF-1.4\n", b"xref\n0 6\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return body + table + b"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(body)


def _stream(entries: bytes, data: bytes) -> bytes:
    packed = zlib.compress(data, 4)
    return b"<<%b/Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (
        entries,
        len(packed),
        packed,
    )
