"""Portraits inside files: base64, and a picture's size read from its header."""

import base64
import re
import struct

from core.text import tr
from core.values import InvalidValue

MAX_MEGAPIXELS = 64
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def encode_portrait(image: bytes | None) -> str:
    return base64.b64encode(image or b"").decode()


def decode_portrait(written: object, where: str) -> bytes:
    """Empty for no portrait. A path or an address is no picture, and is never opened."""
    if written is None or written == "":
        return b""
    size = None
    if isinstance(written, str):
        letters = "".join(re.sub(r"\Adata:image/[\w.+-]+;base64,", "", written).split()).rstrip("=")
        try:
            image = base64.b64decode(letters + "=" * (-len(letters) % 4), validate=True)
            size = picture_size(image)
        except (ValueError, IndexError, struct.error):
            pass
    if size is None or 0 in size:
        raise InvalidValue(where, tr("must be a PNG, JPEG, WebP or GIF picture, written in base64"))
    if size[0] * size[1] > MAX_MEGAPIXELS * 1_000_000:
        raise InvalidValue(where, tr("a picture has {most} megapixels at most", most=MAX_MEGAPIXELS))
    return image


def picture_size(image: bytes) -> tuple[int, int] | None:
    """None for another format, or a picture that is visibly cut short."""
    if image.startswith(b"\x89PNG\r\n\x1a\n") and image[12:16] == b"IHDR":
        return _pair(">II", image, 16) if b"IEND" in image else None
    if image.startswith((b"GIF87a", b"GIF89a")):
        return _pair("<HH", image, 6)
    if image.startswith(b"\xff\xd8"):
        return _jpeg_size(image) if b"\xff\xd9" in image else None
    if image.startswith(b"RIFF") and image[8:12] == b"WEBP":
        return _webp_size(image) if len(image) >= 8 + int.from_bytes(image[4:8], "little") else None
    return None


def _pair(layout: str, image: bytes, start: int) -> tuple[int, int]:
    first, second = struct.unpack_from(layout, image, start)
    return first, second


def _jpeg_size(image: bytes) -> tuple[int, int] | None:
    position = 2
    while image[position] == 0xFF:
        marker = image[position + 1]
        if marker in _JPEG_FRAMES:
            height, width = _pair(">HH", image, position + 5)
            return width, height
        # 0xFF is padding; any other marker is followed by the length of its segment.
        position += 1 if marker == 0xFF else 2 + int.from_bytes(image[position + 2 : position + 4])
    return None


def _webp_size(image: bytes) -> tuple[int, int] | None:
    match image[12:16]:
        case b"VP8X":
            return int.from_bytes(image[24:27], "little") + 1, int.from_bytes(image[27:30], "little") + 1
        case b"VP8L":
            bits = int.from_bytes(image[21:25], "little")
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8 ":
            width, height = _pair("<HH", image, 26)
            return width & 0x3FFF, height & 0x3FFF
    return None
