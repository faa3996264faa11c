"""Brings a file's portraits down to the size at which the library keeps them."""

import hashlib

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt
from PySide6.QtGui import QImageReader

from core.exchange.cartable.format import FileContents
from core.exchange.cartable.pictures import picture_size
from core.model.text import tr

PORTRAIT_SIDE = 512


def with_small_portraits(contents: FileContents) -> FileContents:
    """Cartable's own files are left as they are: only another program writes a larger one."""
    shrunk = {
        digest: small
        for digest, image in contents.pictures.items()
        if max(picture_size(image) or (0,)) > PORTRAIT_SIDE and (small := _shrunk(image))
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
        notes=(*contents.notes, tr("A portrait was reduced to {side} pixels.", side=PORTRAIT_SIDE)),
    )


def _shrunk(image: bytes) -> bytes:
    """Empty if Qt cannot read it."""
    source, target = QBuffer(), QBuffer()
    source.setData(QByteArray(image))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    reader.setScaledSize(
        reader.size().scaled(PORTRAIT_SIDE, PORTRAIT_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
    )
    picture = reader.read()
    if picture.isNull():
        return b""
    target.open(QIODevice.OpenModeFlag.WriteOnly)
    picture.save(target, "PNG" if picture.hasAlphaChannel() else "JPEG", 90)  # type: ignore[call-overload]
    return bytes(target.data().data())
