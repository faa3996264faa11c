"""The icon in the formats of Windows and macOS, drawn from the SVG. Both are lists of PNGs."""

import struct

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from build_scripts.environment import ROOT, TaskFailed

SVG = ROOT / "resources" / "icons" / "cartable.svg"
_ICO_SIDES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def _png(side: int) -> bytes:
    reader, stored = QImageReader(str(SVG)), QBuffer()
    reader.setScaledSize(QSize(side, side))
    if not QImageWriter(stored, b"png").write(reader.read()):
        raise TaskFailed(f"{SVG} cannot be drawn: {reader.errorString()}")
    return bytes(stored.data().data())


def ico() -> bytes:
    index, images = struct.pack("<3H", 0, 1, len(_ICO_SIDES)), b""
    for side in _ICO_SIDES:
        image, offset = _png(side), 6 + 16 * len(_ICO_SIDES) + len(images)
        index += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    return index + images


def side_picture() -> QImage:
    """Beside the installer's first and last pages: twice its 164×314 frame, for dense screens."""
    picture = QImage(328, 628, QImage.Format.Format_RGB32)
    picture.fill("#f3efe7")
    with QPainter(picture) as painter:
        painter.drawImage(52, 72, QImage.fromData(_png(224)))
    return picture


def icns() -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return chunk(b"icns", b"".join(chunk(kind, _png(side)) for kind, side in _ICNS_SIDES.items()))
