"""A map's picture with its pins, to zoom into and to drag them on. It stores nothing itself."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent, QPainterPath, QPaintEvent, QPixmap

from core.model.documents import PAGE_PICTURE_SIDE
from gui.models.roster import dragged_id
from gui.style import theme
from gui.widgets import painting
from gui.widgets.pictures.picture_view import blurred, decoded_within, page_picture, size_of
from gui.widgets.pictures.pins import Pill
from gui.widgets.pictures.zoom_view import ZoomView


class MapCanvas(ZoomView):
    # Each carries a page's id, or a point in fractions of the picture, or both.
    pin_clicked = Signal(str)
    spot_clicked = Signal(QPointF)
    pin_placed = Signal(str, QPointF)

    def __init__(self, takes: Callable[[str], bool]) -> None:
        """`takes` says whether the document with that id can be pinned here."""
        super().__init__()
        self._takes = takes
        # By the id of their page. The last lies on top.
        self.pills: dict[str, Pill] = {}
        # The pin that is pointed at, or current in the list.
        self.marked = ""
        self._held = self._digest = ""
        self.pictured, self._data = False, b""
        self._whole = self._scaled = self._blurred = QPixmap()
        self.setAcceptDrops(True)

    def show_picture(self, digest: str, load: Callable[[str], bytes | None]) -> None:
        if digest != self._digest or not self.pictured:
            self._digest, self._data = digest, page_picture(digest, load)
            size = size_of(self._data)
            self.pictured, self.content = not size.isEmpty(), QSizeF(size).expandedTo(QSizeF(1, 1))
            self._whole = self._scaled = QPixmap()

    def mark(self, page_id: str) -> None:
        if page_id != self.marked:
            self.marked = page_id
            self.update()

    def pin_at(self, point: QPointF) -> str:
        """The id of its page, or ""."""
        area, pills = self.shown_area(), reversed(self.pills.items())
        return next((page_id for page_id, pill in pills if pill.area(area).contains(point)), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        pressed = self.pin_at(event.position())
        self._held = pressed if self._takes(pressed) else ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not event.buttons():
            self.mark(self.pin_at(event.position()))
            self.setCursor(Qt.CursorShape.PointingHandCursor if self.marked else Qt.CursorShape.ArrowCursor)

    def dragged_by(self, pixels: QPointF) -> None:
        if pill := self.pills.get(self._held):
            area = self.shown_area()
            x, y = pill.x + pixels.x() / area.width(), pill.y + pixels.y() / area.height()
            self.pills[self._held] = pill._replace(x=x, y=y)
            self.update()
        else:
            self.move_by(pixels)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.dragging and (pill := self.pills.get(self._held)):
            self.pin_placed.emit(self._held, QPointF(pill.x, pill.y))
        super().mouseReleaseEvent(event)

    def clicked_at(self, point: QPointF) -> None:
        if page_id := self.pin_at(point):
            self.pin_clicked.emit(page_id)
        elif self.shown_area().contains(point) and self.pictured:
            self.spot_clicked.emit(self.fraction_at(point))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """A picture is left to the page around it."""
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(self._takes(dragged_id(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        # Never a move: the page stays where it is filed.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.pin_placed.emit(dragged_id(event.mimeData()), self.fraction_at(event.position()))

    def _sharp(self, area: QRectF) -> QPixmap:
        """A painter that reduces a picture skips pixels, and thin lines with them."""
        size = (area.size() * self.devicePixelRatioF()).boundedTo(self.content).toSize()
        side = max(size.width(), size.height())
        if self._scaled.isNull():
            # Reading all of its pixels can wait for the first zoom.
            self._scaled = QPixmap.fromImage(decoded_within(self._data, side))
            self._blurred = self._scaled if self._scaled.isNull() else blurred(self._scaled)
        elif side != max(self._scaled.width(), self._scaled.height()):
            if self._whole.isNull():
                self._whole = QPixmap.fromImage(decoded_within(self._data, PAGE_PICTURE_SIDE))
            self._scaled = self._whole.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        return self._scaled

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.pictured:
            return
        area, whole, corners = self.shown_area(), QRectF(self.rect()), QPainterPath()
        radius, sharp = theme.px(theme.CONTROL_RADIUS), self._sharp(area)
        corners.addRoundedRect(whole.adjusted(0, -radius, 0, 0), radius, radius)
        with painting.painting(self) as painter:
            painter.setClipPath(corners)
            if not area.contains(whole):
                painter.drawPixmap(self.rect(), self._blurred)
                painting.fill(painter, self.rect(), theme.faded(theme.colours().card, 0.2))
            painter.drawPixmap(area.toRect(), sharp)
            painter.setClipping(False)
            # With room for their shadows.
            outdated = QRectF(event.rect()).adjusted(-3, -3, 3, 3)
            for pill in self.pills.values():
                if (place := pill.area(area)).intersects(outdated):
                    pill.stamp(painter, place)
            if self.marked in self.pills:
                self.pills[self.marked].paint(painter, area, ring=theme.accent(self))
            if painting.shows_focus(self):
                painting.focus_ring(painter, whole, radius)
