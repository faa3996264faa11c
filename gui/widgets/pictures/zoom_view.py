"""A view of something larger than itself, to zoom into and to move about."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from core.model.text import tr
from gui.style.theme import px
from gui.widgets.buttons import icon_button
from gui.widgets.frames import Frame
from gui.widgets.layouts import row

ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_STEP, _ARROW_STEP = 1.4, 60
_ZOOM_KEYS = {"+": _STEP, "=": _STEP, "-": 1 / _STEP, "0": 0}
_WHEEL_NOTCH = 120


class ZoomView(QWidget):
    """A subclass sets `content`, paints it in `shown_area()`, and lays `zoom_buttons` out."""

    def __init__(self) -> None:
        super().__init__()
        self.content = QSizeF(1, 1)
        # In pixels for each unit of the content: the most that fitting it, and that zooming, can give.
        self.largest_fit, self.largest_scale = float("inf"), 3.0
        # 1 shows it whole. `middle` is the point in the middle of the view, in fractions of the content.
        self.zoom, self.middle = 1.0, QPointF(0.5, 0.5)
        self._pressed: QPointF | None = None
        self.dragging = False
        buttons = (
            icon_button("zoom-out", tr("Zoom out"), lambda: self.zoom_by(1 / _STEP)),
            icon_button("zoom-in", tr("Zoom in"), lambda: self.zoom_by(_STEP)),
            icon_button("scan", tr("See it whole"), lambda: self.zoom_by(0)),
        )
        self.zoom_buttons = Frame("card", row(*buttons, gap=0, margin=3))
        # Or a click between two buttons would be one on the content.
        self.zoom_buttons.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def _fit(self) -> float:
        across, down = self.width() / self.content.width(), self.height() / self.content.height()
        return min(across, down, self.largest_fit) or 1

    def shown_area(self) -> QRectF:
        """Where the whole content lies, in the view's pixels. It is centred where it leaves room."""
        size = self.content * self._fit() * self.zoom

        def start(room: int, length: float, middle: float) -> float:
            spare = room - length
            return spare / 2 if spare > 0 else max(spare, min(0, room / 2 - middle * length))

        left = start(self.width(), size.width(), self.middle.x())
        return QRectF(QPointF(left, start(self.height(), size.height(), self.middle.y())), size)

    def fraction_at(self, point: QPointF) -> QPointF:
        """From the view's pixels to fractions of the content, which are beyond 0 or 1 outside it."""
        area = self.shown_area()
        return QPointF((point.x() - area.x()) / area.width(), (point.y() - area.y()) / area.height())

    def move_by(self, pixels: QPointF) -> None:
        self.middle = self.fraction_at(QRectF(self.rect()).center() - pixels)
        self.update()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        """What is at `around`, or else in the middle, stays there. A factor of 0 shows the whole."""
        centre = QRectF(self.rect()).center()
        around = centre if around is None else around
        self.middle = self.fraction_at(around)
        self.zoom = max(1, min(self.zoom * factor, max(2, self.largest_scale / self._fit())))
        size, away = self.shown_area().size(), centre - around
        self.middle += QPointF(away.x() / size.width(), away.y() / size.height())
        self.update()

    def bring_into_sight(self, area: QRectF) -> None:
        """`area` is in the view's pixels."""
        if not QRectF(self.rect()).contains(area):
            self.move_by(QRectF(self.rect()).center() - area.center())

    def clicked_at(self, point: QPointF) -> None:
        """The button was pressed and released there, with no drag."""

    def dragged_by(self, pixels: QPointF) -> None:
        self.move_by(pixels)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted, and may have put something else under the pointer."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            moved = event.position() - self._pressed
            if self.dragging or moved.manhattanLength() >= QApplication.startDragDistance():
                self.dragging, self._pressed = True, event.position()
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self.dragged_by(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = None if self.dragging else self._pressed
        self._pressed, self.dragging = None, False
        self.unsetCursor()
        if clicked is not None:
            self.clicked_at(clicked)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH / 2), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif event.text() in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[event.text()])
        elif event.key() in ARROWS:
            self.move_by(ARROWS[event.key()] * -px(_ARROW_STEP))
        else:
            event.ignore()
