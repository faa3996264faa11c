"""A portrait's pixels: reading them, and the square that the screen and paper both show.

The crop is a text field of the picture itself, so it follows it into files, history and backups.
"""

import re

from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from core.model.pictures import CROP, CROP_KEY, PORTRAIT_SIDE
from gui.widgets.pictures.picture_view import decoded_within

_BEHIND_LIGHT_INK = "#3a3f47"


def decoded(data: bytes) -> QImage:
    return decoded_within(data, PORTRAIT_SIDE)


def encoded(image: QImage) -> bytes:
    """As a PNG file, to hand to `clean_picture`. Empty for a null image."""
    file = QBuffer()
    writer = QImageWriter(file, b"png")
    writer.setCompression(1)
    writer.write(image)
    return bytes(file.data().data())


def fitted_crop(image: QImage, x: int, y: int, side: int) -> QRect:
    """The nearest square that lies within the picture."""
    side = max(1, min(side, image.width(), image.height()))
    return QRect(max(0, min(x, image.width() - side)), max(0, min(y, image.height() - side)), side, side)


def default_crop(image: QImage) -> QRect:
    """The middle of a wide picture, and the top of a tall one, where the head is."""
    side = min(image.width(), image.height())
    return fitted_crop(image, (image.width() - side) // 2, 0, side)


def crop_of(image: QImage) -> QRect:
    if re.fullmatch(CROP, crop := image.text(CROP_KEY)):
        return fitted_crop(image, *map(int, crop.split()))
    return default_crop(image)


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
