"""Brings a file's portraits down to the size at which the library keeps them."""

import hashlib

from msgspec.structs import replace

from core.exchange.cartable.format import FileContents
from core.exchange.cartable.pictures import picture_size
from core.model.text import tr
from gui.widgets.portraits import STORED_SIDE, decoded, encoded


def with_small_portraits(contents: FileContents) -> FileContents:
    """Cartable's own files are left as they are: only another program writes a larger one."""
    shrunk = {
        digest: small
        for digest, image in contents.pictures.items()
        if max(picture_size(image) or (0,)) > STORED_SIDE and (small := encoded(decoded(image)))
    }
    if not shrunk:
        return contents
    digests = {digest: hashlib.sha256(image).hexdigest() for digest, image in shrunk.items()}
    return replace(
        contents,
        characters=tuple(
            replace(one, portrait=digests.get(one.portrait, one.portrait)) for one in contents.characters
        ),
        pictures={digests.get(old, old): shrunk.get(old, image) for old, image in contents.pictures.items()},
        notes=(*contents.notes, tr("A portrait was reduced to {side} pixels.", side=STORED_SIDE)),
    )
