"""Pictures inside files: in base64, with no metadata, and under the id that documents know them by.

A picture's id is the SHA-256 of its bytes as they first came in. Cleaning changes the bytes but must not look
like an edit, so a record whose picture was cleaned gives the id in `picture_id`.
"""

import base64
import hashlib
import io
import re

from core.model.errors import Refusal
from core.model.pictures import FORMATS, clean_picture
from core.model.text import DisplayText, tr
from core.model.values import InvalidValue, Json


def encode_picture(image: bytes | None) -> str:
    return base64.b64encode(image or b"").decode()


def written_picture_id(picture_id: str, image: bytes | None) -> str:
    """The `picture_id` of a record: the id, then the SHA-256 of the bytes. Empty where they are the same."""
    digest = hashlib.sha256(image).hexdigest() if image else picture_id
    return "" if digest == picture_id else f"{picture_id} {digest}"


def read_picture(
    written: Json, written_id: Json, where: str, side: int, notes: list[DisplayText]
) -> tuple[str, bytes]:
    """Takes a record's picture and its `picture_id`. Returns its id and clean bytes, both empty for none."""
    if written is None or written == "":
        return "", b""
    content = _from_base64(str(written))
    if (size := picture_size(content)) is None:
        raise InvalidValue(where, tr("must be a PNG, JPEG, WebP, GIF or BMP picture, written in base64"))
    try:
        image = clean_picture(content, side)
    except Refusal as refusal:
        raise InvalidValue(where, refusal.reason) from None
    if max(size) > side:
        note = tr("A picture was reduced to {side} pixels.", side=side)
        notes += [note] * (note not in notes)
    digest = hashlib.sha256(content).hexdigest()
    # If another program has replaced the picture, the id no longer goes with it.
    kept = re.fullmatch(f"([0-9a-f]{{64}}) {digest}", str(written_id))
    return kept[1] if kept else digest, image


def _from_base64(written: str) -> bytes:
    """Empty if it is not base64. A path or an address is never opened."""
    letters = "".join(re.sub(r"\Adata:image/[\w.+-]+;base64,", "", written).split()).rstrip("=")
    try:
        return base64.b64decode(letters + "=" * (-len(letters) % 4), validate=True)
    except ValueError:
        return b""


def picture_size(content: bytes) -> tuple[int, int] | None:
    """Read from its header. None if it is no picture."""
    from PIL import Image

    try:
        return Image.open(io.BytesIO(content), formats=FORMATS).size
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
