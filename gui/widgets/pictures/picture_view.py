"""A stored picture, decoded only at the size at which it is shown."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton

from core.model.documents import PAGE_PICTURE_SIDE
from core.model.errors import Refusal
from core.model.pictures import MAX_MEGAPIXELS, clean_picture
from gui.widgets import painting

_MOST_REDUCED = 16
# By the digest of the stored picture.
_reduced: dict[str, bytes] = {}


def _format_of(data: bytes) -> bytes:
    """Most are JPEGs. To tell any other, Qt loads the plug-ins of all its formats."""
    return b"jpeg" if data.startswith(b"\xff\xd8\xff") else b""


def decoded_within(data: bytes, side: int) -> QImage:
    """A stored picture, to be shown upright and `side` pixels at most. Null if it cannot be read."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, _format_of(data))
    # Formats 1 and 2 stored some pictures as they came: on their side, or past Qt's own limit, in MiB.
    QImageReader.setAllocationLimit(8 * MAX_MEGAPIXELS)
    reader.setAutoTransform(True)
    size = reader.size()
    if max(size.width(), size.height()) > side:
        reader.setScaledSize(
            size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    return reader.read()


def blurred(picture: QPixmap) -> QPixmap:
    """A few pixels, to stretch over what the picture leaves. In two steps, or they would show as squares."""
    smooth = Qt.TransformationMode.SmoothTransformation
    return picture.scaled(QSize(8, 6), mode=smooth).scaled(QSize(48, 36), mode=smooth)


def size_of(data: bytes) -> QSize:
    """Upright, and read from its header. Not valid if it is no picture."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, _format_of(data))
    on_its_side = reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90
    return reader.size().transposed() if on_its_side else reader.size()


def page_picture(digest: str, load: Callable[[str], bytes | None]) -> bytes:
    """Formats 1 and 2 stored some pictures at their full size. They are reduced here, once, in memory."""
    if digest not in _reduced:
        data = load(digest) or b""
        if not data or max(size_of(data).width(), size_of(data).height()) <= PAGE_PICTURE_SIDE:
            return data
        if len(_reduced) >= _MOST_REDUCED:
            del _reduced[next(iter(_reduced))]
        try:
            _reduced[digest] = clean_picture(data)
        except Refusal:
            _reduced[digest] = b""
    return _reduced[digest]


class PictureView(QAbstractButton):
    """As large as `fit_within` allows, in the picture's own proportions."""

    def __init__(self) -> None:
        super().__init__()
        self.digest = ""
        self.pixmap = QPixmap()
        self._data = b""
        self._size = QSize()
        self._decoded_side = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def readable(self) -> bool:
        return not self._size.isEmpty()

    def show_picture(self, digest: str, load: Callable[[str], bytes | None]) -> None:
        # One that could not be read is tried again: the library may only have been locked.
        if digest != self.digest or (digest and not self._data):
            self._data = page_picture(digest, load)
            self.digest, self._size = digest, size_of(self._data) if self._data else QSize()
            self.pixmap, self._decoded_side = QPixmap(), 0
            self.update()

    def fit_within(self, room: QSize) -> None:
        if self.readable:
            self.setFixedSize(
                self._size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(24, 24))
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        side = round(max(self.width(), self.height()) * self.devicePixelRatioF())
        if side != self._decoded_side:
            self.pixmap, self._decoded_side = QPixmap.fromImage(decoded_within(self._data, side)), side
        area, corners = QRectF(self.rect()), QPainterPath()
        corners.addRoundedRect(area, 7, 7)
        with painting.painting(self) as painter:
            painter.setClipPath(corners)
            painter.drawPixmap(self.rect(), self.pixmap)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, 7)
