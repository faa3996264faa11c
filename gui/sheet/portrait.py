"""Reading a picture as a portrait."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter
from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.text import tr
from core.play.editing import set_picture
from gui.context import Context
from gui.files.file_dialogs import picture_to_open

_SIDE = 512
_MOST_MEGAPIXELS = 64
_MOST_MEGABYTES = 200
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def read_portrait(path: Path) -> bytes:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    # Phones store portraits on their side, with a note saying so.
    reader.setAutoTransform(True)
    size = reader.size()
    unreadable = Refusal(
        tr("{file} is not a picture that can be read (PNG, JPEG, WebP, GIF or BMP).", file=path.name)
    )
    # An SVG can point at other files, which must not be opened.
    if not size.isValid() or reader.format().data() not in (b"png", b"jpeg", b"jpg", b"webp", b"gif", b"bmp"):
        raise unreadable
    if size.width() * size.height() > _MOST_MEGAPIXELS * 1_000_000:
        raise Refusal(
            tr(
                "{file} is too large: a picture has {most} megapixels at most.",
                file=path.name,
                most=_MOST_MEGAPIXELS,
            )
        )
    if path.stat().st_size > _MOST_MEGABYTES * 1_000_000:
        raise Refusal(
            tr("{file} is too large: a file weighs {most} MB at most.", file=path.name, most=_MOST_MEGABYTES)
        )
    if max(size.width(), size.height()) > _SIDE:
        reader.setScaledSize(
            size.scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    image = reader.read()
    if image.isNull():
        raise unreadable
    stored = QBuffer()
    writer = QImageWriter(stored, b"png" if image.hasAlphaChannel() else b"jpeg")
    if not image.hasAlphaChannel():
        writer.setQuality(90)
    if not writer.write(image):
        raise unreadable
    return bytes(stored.data().data())


def use_portrait(context: Context, character_id: str, path: Path) -> None:
    context.attempt(lambda: set_picture(context.workspace, CHARACTER, character_id, read_portrait(path)))


def choose_portrait(context: Context, parent: QWidget, character_id: str) -> None:
    if chosen := picture_to_open(context, parent, SUFFIXES):
        use_portrait(context, character_id, chosen)
