"""Strokes that painted widgets share."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QCursor, QFont, QFontMetrics, QPaintDevice, QPainter, QPen
from PySide6.QtWidgets import QWidget

from gui.style import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
TOP = Qt.AlignmentFlag.AlignTop
Colour = QColor | str
# Not clipped, for the sake of `accent_room`.
_ONE_LINE = Qt.TextFlag.TextSingleLine.value | Qt.TextFlag.TextDontClip.value
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def painting(device: QPaintDevice) -> QPainter:
    """A smoothing painter, for a `with` statement."""
    painter = QPainter(device)
    painter.setRenderHints(_SMOOTH)
    return painter


def use(painter: QPainter, fill: Colour | None, outline: Colour | None, width: float = 1) -> None:
    painter.setBrush(_brush(fill.rgba() if isinstance(fill, QColor) else fill))
    painter.setPen(_pen(outline.rgba() if isinstance(outline, QColor) else outline, width))


def _colour(name_or_rgba: str | int) -> QColor:
    return QColor(name_or_rgba) if isinstance(name_or_rgba, str) else QColor.fromRgba(name_or_rgba)


# Making a brush or a pen takes longer than most strokes.
@lru_cache(maxsize=256)
def _brush(colour: str | int | None) -> QBrush:
    # Not `QBrush(colour)`, for which PySide would first load QGradient.
    brush = QBrush()
    if colour is not None:
        brush.setStyle(Qt.BrushStyle.SolidPattern)
        brush.setColor(_colour(colour))
    return brush


@lru_cache(maxsize=256)
def _pen(colour: str | int | None, width: float) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    round_ends = (Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    return QPen(_colour(colour), width, *round_ends)


def fill(painter: QPainter, area: QRect, colour: Colour) -> None:
    # Not `fillRect`, for which PySide would first load QGradient.
    use(painter, colour, None)
    painter.drawRect(area)


def box(
    painter: QPainter,
    area: QRectF,
    radius: float,
    fill: Colour | None,
    outline: Colour | None = None,
    width: float = 1,
) -> None:
    """A rounded rectangle whose outline stays inside `area`."""
    if fill is None and outline is None:
        return
    use(painter, fill, outline, width)
    inset = 0 if outline is None else width / 2
    painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), radius, radius)


def pointed_at(widget: QWidget) -> bool:
    """Qt's own answer stays true after a menu has taken the pointer away."""
    return widget.underMouse() and widget.rect().contains(widget.mapFromGlobal(QCursor.pos()))


def shows_focus(widget: QWidget) -> bool:
    """Once Tab has been used in its window. For someone with a mouse, a ring is only noise."""
    return widget.hasFocus() and widget.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)


def idle_box(painter: QPainter, area: QRectF, radius: float) -> None:
    """The outline of something that cannot be used now."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(theme.colours().edge), 1, Qt.PenStyle.DotLine))
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def focus_ring(painter: QPainter, area: QRectF, radius: float) -> None:
    box(painter, area, radius, None, theme.colours().ink, 2)


def text(
    painter: QPainter, area: QRectF, words: str, font: QFont, colour: Colour, align: Qt.AlignmentFlag = LEFT
) -> bool:
    """One line, cut with an ellipsis where it does not fit. Says whether it was cut."""
    if not words:
        return False
    painter.setFont(font)
    painter.setPen(QColor(colour))
    if cut := width_of(words, font) > int(area.width()) + 2:
        words = QFontMetrics(font).elidedText(words[:500], Qt.TextElideMode.ElideRight, int(area.width()) + 1)
    painter.drawText(area, int(align) | _ONE_LINE, words[:500])
    return cut


def paragraph(
    painter: QPainter, area: QRectF, words: str, font: QFont, colour: Colour, align: Qt.AlignmentFlag = LEFT
) -> None:
    """Wrapped between words. `wrapped_height` gives the room that it needs."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(area, int(align) | Qt.TextFlag.TextWordWrap, words)


def width_of(words: str, font: QFont) -> int:
    return _width(words[:500], font)


@lru_cache(maxsize=4096)
def _width(words: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(words) + 1


@lru_cache(maxsize=1024)
def wrapped_height(words: str, font: QFont, width: int) -> int:
    return QFontMetrics(font).boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, words).height()


def accent_room(words: str, font: QFont) -> int:
    """How far their capitals' accents rise above the line. Many fonts leave them out of its height."""
    if words.isascii():
        return 0
    start = words[:200].upper() if font.capitalization() == QFont.Capitalization.AllUppercase else words[:200]
    capitals = "".join(sorted(letter for letter in set(start) if letter.isupper() and not letter.isascii()))
    return _rise(capitals, font) if capitals else 0


@lru_cache(maxsize=256)
def _rise(capitals: str, font: QFont) -> int:
    metrics = QFontMetrics(font)
    # One more, since the ascent is rounded and the line may start between two pixels.
    return max(0, 1 - metrics.tightBoundingRect(capitals).top() - metrics.ascent())


def _stroke(
    painter: QPainter, centre: QPointF, colour: Colour, points: tuple[tuple[float, float], ...]
) -> None:
    use(painter, None, colour, theme.px(16) / 10)
    unit = theme.px(10) / 10
    painter.drawPolyline([centre + QPointF(x, y) * unit for x, y in points])


def tick(painter: QPainter, centre: QPointF, colour: Colour) -> None:
    _stroke(painter, centre, colour, ((-4, 0.3), (-1.3, 3), (4, -3.2)))


def chevron(painter: QPainter, centre: QPointF, colour: Colour, down: bool = True) -> None:
    _stroke(
        painter,
        centre,
        colour,
        ((-3.2, -1.6), (0, 1.6), (3.2, -1.6)) if down else ((-1.6, -3.2), (1.6, 0), (-1.6, 3.2)),
    )
