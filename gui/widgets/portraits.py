"""A portrait's pixels: reading them, and the square that the screen and paper both show.

The crop is a text field of the picture itself, so it follows it into files, history and backups.
"""

import re

from PySide6.QtCore import QBuffer, QByteArray, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QImageWriter, QPainter

STORED_SIDE = 512
MAX_MEGAPIXELS = 64
_CROP = "CartableCrop"
_BEHIND_LIGHT_INK = "#3a3f47"


def read_scaled(reader: QImageReader, side: int = STORED_SIDE) -> QImage:
    """Upright, and `side` pixels at most. Null if it cannot be read."""
    # In MiB. Qt's own limit leaves out large pictures of 16 bits a channel, which take 8 bytes a pixel.
    QImageReader.setAllocationLimit(8 * MAX_MEGAPIXELS)
    # Phones store portraits on their side, with a note saying so.
    reader.setAutoTransform(True)
    size = reader.size()
    if max(size.width(), size.height()) > side:
        reader.setScaledSize(
            size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    return reader.read()


def decoded(data: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    return read_scaled(QImageReader(buffer))


def encoded(image: QImage) -> bytes:
    """Empty for a null image."""
    stored, clear = QBuffer(), image.hasAlphaChannel()
    writer = QImageWriter(stored, b"png" if clear else b"jpeg")
    if not clear:
        writer.setQuality(90)
    writer.write(image.convertToFormat(QImage.Format.Format_ARGB32 if clear else QImage.Format.Format_RGB32))
    return bytes(stored.data().data())


def fitted_crop(image: QImage, x: int, y: int, side: int) -> QRect:
    """The nearest square that lies within the picture."""
    side = max(1, min(side, image.width(), image.height()))
    return QRect(max(0, min(x, image.width() - side)), max(0, min(y, image.height() - side)), side, side)


def default_crop(image: QImage) -> QRect:
    """The middle of a wide picture, and the top of a tall one, where the head is."""
    side = min(image.width(), image.height())
    return fitted_crop(image, (image.width() - side) // 2, 0, side)


def crop_of(image: QImage) -> QRect:
    if found := re.fullmatch(r"([0-9]{1,5}) ([0-9]{1,5}) ([0-9]{1,5})", image.text(_CROP)):
        return fitted_crop(image, *map(int, found.groups()))
    return default_crop(image)


def with_crop(image: QImage, crop: QRect) -> QImage:
    marked = image.copy()
    marked.setText(_CROP, f"{crop.x()} {crop.y()} {crop.width()}")
    return marked


def opaque(image: QImage) -> QImage:
    """On white whatever the theme, or on a dark ground if it is drawn in near-white."""
    mean = image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(QColor(_BEHIND_LIGHT_INK if mean.lightnessF() > 0.85 else "white"))
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    return flat


def shown_square(image: QImage) -> QImage:
    return opaque(image).copy(crop_of(image))
