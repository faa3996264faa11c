"""A character's portrait, or their initial on their colour."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QAbstractButton

from core.model.text import say
from gui.style import theme
from gui.widgets import painting


def initial_of(name: str) -> str:
    return next((letter.upper() for letter in name[:100] if letter.isalnum()), "")


def paint_avatar(painter: QPainter, area: QRectF, name: str, picture: QPixmap | None, accent: QColor) -> None:
    if picture is None:
        painting.box(painter, area, area.width() / 2, accent)
        font = QFont(theme.title_font() if area.height() >= theme.px(40) else theme.font(bold=True))
        font.setPixelSize(round(area.height() * 0.44))
        initial = initial_of(name) or "?"
        painting.text(painter, area, initial, font, theme.colours().on_accent, painting.CENTRE)
        return
    circle = QPainterPath()
    circle.addEllipse(area)
    square, key = QPixmap(), f"square {picture.cacheKey()}"
    if not QPixmapCache.find(key, square):
        from gui.widgets.pictures.portraits import shown_square

        square = QPixmap.fromImage(shown_square(picture.toImage()))
        QPixmapCache.insert(key, square)
    painter.save()
    painter.setClipPath(circle)
    painter.drawPixmap(area, square, QRectF(square.rect()))
    painter.restore()
    painting.box(painter, area.adjusted(-0.5, -0.5, 0.5, 0.5), area.width() / 2 + 1, None, accent, 2)


class Portrait(QAbstractButton):
    """Only a picture, until it is enabled."""

    def __init__(self, side: int, ring: str = "") -> None:
        """`ring` is the colour of a border around it."""
        super().__init__()
        self._ring = ring
        self._name = ""
        self.picture: QPixmap | None = None
        self.colour: int | None = None
        self.setFixedSize(QSize(theme.px(side), theme.px(side)))
        self.setEnabled(False)
        self.setAccessibleName(say("Portrait"))

    def show_character(self, name: str, picture: QPixmap | None, colour: int | None = None) -> None:
        self._name, self.picture, self.colour = name, picture, colour
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.painting(self) as painter:
            area = QRectF(self.rect())
            colour = theme.character_colour(self.colour, theme.accent(self))
            inset = theme.px(3) if self._ring else 1
            if self._ring:
                painting.box(painter, area, area.width() / 2, self._ring)
            inside = area.adjusted(inset, inset, -inset, -inset)
            paint_avatar(painter, inside, self._name, self.picture, colour)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, area.width() / 2)
