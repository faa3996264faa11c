"""Choosing the part of a portrait that is shown."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSlider, QWidget

from core.model.text import say, tr
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import Label, small
from gui.widgets.layouts import row
from gui.widgets.pictures import portraits
from gui.widgets.windows.dialogs import Dialog

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
# In hundredths of the widest crop.
_WIDEST, _CLOSEST = 100, 500


class CropView(QWidget):
    """The whole picture, dimmed around a circle that the mouse or the arrows move."""

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image = portraits.opaque(image)
        self.crop = portraits.crop_of(image)
        self._grip = QPointF()
        self.setFixedHeight(px(320))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setAccessibleName(say("Part of the portrait that is shown"))

    def place(self, centre: QPointF, side: int) -> None:
        x, y = round(centre.x() - side / 2), round(centre.y() - side / 2)
        self.crop = portraits.fitted_crop(self._image, x, y, side)
        self.update()

    @property
    def centre(self) -> QPointF:
        return QRectF(self.crop).center()

    @property
    def _scale(self) -> float:
        return min(self.width() / self._image.width(), self.height() / self._image.height())

    def _on_screen(self, part: QRect) -> QRectF:
        corner = (QPointF(part.topLeft()) - QRectF(self._image.rect()).center()) * self._scale
        return QRectF(corner + QRectF(self.rect()).center(), part.size().toSizeF() * self._scale)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        shown = self._on_screen(self.crop)
        self._grip = event.position() - shown.center() if shown.contains(event.position()) else QPointF()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        corner = self._on_screen(self._image.rect()).topLeft()
        self.place((event.position() - self._grip - corner) / self._scale, self.crop.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arrow := _ARROWS.get(Qt.Key(event.key())):
            self.place(self.centre + QPointF(*arrow) * max(1, self.crop.width() // 16), self.crop.width())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, circle = self._on_screen(self._image.rect()), self._on_screen(self.crop)
        outside = QPainterPath()
        outside.addRect(whole)
        outside.addEllipse(circle)
        with painting.painting(self) as painter:
            painter.drawImage(whole, self._image)
            painter.fillPath(outside, QColor(0, 0, 0, 140))
            painting.box(painter, circle, circle.width() / 2, None, theme.accent(self), 2)
            if painting.shows_focus(self):
                painting.focus_ring(painter, circle, circle.width() / 2)


class CropDialog(Dialog):
    def __init__(self, parent: QWidget, image: QImage) -> None:
        super().__init__(parent, tr("Frame the portrait"), 420)
        self.view = CropView(image)
        widest = portraits.default_crop(image).width() * _WIDEST
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setAccessibleName(say("Zoom"))
        self.zoom.setRange(_WIDEST, _CLOSEST)
        self.zoom.setSingleStep(10)
        self.zoom.setPageStep(50)
        self.zoom.setValue(widest // self.view.crop.width())
        self.zoom.valueChanged.connect(lambda zoom: self.view.place(self.view.centre, widest // zoom))
        self.body.addWidget(self.view)
        self.body.addLayout(row(Label(tr("Zoom")), (self.zoom, 1)))
        self.body.addWidget(small(tr("Drag the circle, or use the arrows. The whole picture is kept.")))
        self.add_confirm(tr("OK"))
        self.view.setFocus()
