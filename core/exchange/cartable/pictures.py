"""Pictures inside files: base64, and a picture's size read from its header."""

import base64
import io
import re

from core.model.text import tr
from core.model.values import InvalidValue, Json

MAX_MEGAPIXELS = 64


def encode_picture(image: bytes | None) -> str:
    return base64.b64encode(image or b"").decode()


def decode_picture(written: Json, where: str) -> bytes:
    """Empty for no portrait. A path or an address is no picture, and is never opened."""
    if written is None or written == "":
        return b""
    size = None
    if isinstance(written, str):
        letters = "".join(re.sub(r"\Adata:image/[\w.+-]+;base64,", "", written).split()).rstrip("=")
        try:
            image = base64.b64decode(letters + "=" * (-len(letters) % 4), validate=True)
            size = picture_size(image)
        except ValueError:
            pass
    if size is None or 0 in size:
        raise InvalidValue(where, tr("must be a PNG, JPEG, WebP or GIF picture, written in base64"))
    if size[0] * size[1] > MAX_MEGAPIXELS * 1_000_000:
        raise InvalidValue(where, tr("a picture has {most} megapixels at most", most=MAX_MEGAPIXELS))
    return image


def picture_size(image: bytes) -> tuple[int, int] | None:
    """None for another format, or a picture that is visibly cut short."""
    import imagesize

    whole = (
        (image.startswith(b"\x89PNG") and b"IEND" in image)
        or (image.startswith(b"\xff\xd8") and b"\xff\xd9" in image)
        or (image[8:12] == b"WEBP" and len(image) >= 8 + int.from_bytes(image[4:8], "little"))
        or image.startswith(b"GIF8")
    )
    size = imagesize.get(io.BytesIO(image), exif_rotation=False) if whole else (-1, -1)
    return size if min(size) >= 0 else None
