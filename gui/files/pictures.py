"""Brings a file's pictures down to the size at which the library keeps them."""

import hashlib

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from core.exchange.cartable.format import FileContents
from core.exchange.cartable.pictures import picture_size
from core.model.documents import PAGE_PICTURE_SIDE
from core.model.text import tr
from gui.widgets.portraits import STORED_SIDE, encoded, read_scaled


def with_small_portraits(contents: FileContents) -> FileContents:
    """Cartable's own files are left as they are: only another program writes a larger one."""
    pictures = dict(contents.pictures)

    def reduced(digest: str, side: int) -> str:
        image = contents.pictures.get(digest, b"")
        if max(picture_size(image) or (0,)) <= side:
            return digest
        buffer = QBuffer()
        buffer.setData(QByteArray(image))
        if small := encoded(read_scaled(QImageReader(buffer), side)):
            digest = hashlib.sha256(small).hexdigest()
            pictures[digest] = small
        return digest

    characters = tuple(
        replace(one, portrait=reduced(one.portrait, STORED_SIDE)) for one in contents.characters
    )
    pages = tuple(replace(one, picture=reduced(one.picture, PAGE_PICTURE_SIDE)) for one in contents.pages)
    notes = contents.notes
    if characters != contents.characters:
        notes += (tr("A portrait was reduced to {side} pixels.", side=STORED_SIDE),)
    if pages != contents.pages:
        notes += (tr("A picture was reduced to {side} pixels.", side=PAGE_PICTURE_SIDE),)
    held = {one.portrait for one in characters} | {one.picture for one in pages}
    pictures = {digest: image for digest, image in pictures.items() if digest in held}
    return replace(contents, characters=characters, pages=pages, pictures=pictures, notes=notes)
