"""Odds as bars, and a line of results cut into bands."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from core.model.text import DisplayText, join, percent
from core.rules.roll import Bar, Scale
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import set_hint, tooltip
from gui.widgets.layouts import height_follows_width
from gui.widgets.tabletop.signs import paint_sign


def _figure(bar: Bar) -> str:
    return str(percent(bar.chance))


def _other_figure(bar: Bar) -> str:
    return "" if bar.other is None else f"→ {percent(bar.other)}"


def _figures_room(bars: Sequence[Bar], font: QFont) -> tuple[int, int]:
    """For a chance, and for the other one: that of the widest, so that nothing jumps as the odds move."""
    widest = painting.width_of(str(percent(Fraction(888, 1000))), font) + px(6)
    return widest, widest + painting.width_of("→", font) if any(bar.other is not None for bar in bars) else 0


def _paint_bar(painter: QPainter, cell: QRectF, bar: Bar, colour: QColor, size: int, other: int) -> None:
    """`size` is the font's, and `other` the room of the other chance."""
    colours, plain, bold = theme.colours(), theme.font(size), theme.font(size, bold=True)
    words = QRectF(cell.x(), cell.y(), cell.width(), min(px(18), cell.height() - px(2)))
    if cell.height() >= px(24):
        track = QRectF(cell.x(), words.bottom(), cell.width(), px(5))
        painting.box(painter, track, px(3), colours.line)
    else:
        # With no room under its words, the bar lies behind them.
        track, colour = QRectF(words), theme.faded(colour, 0.2)
        painting.box(painter, track, px(3), theme.faded(colours.line, 0.3))
        words.adjust(px(3), 0, -px(3), 0)
    if bar.chance:
        width = max(px(4), track.width() * float(bar.chance))
        painting.box(painter, QRectF(track.x(), track.y(), width, track.height()), px(3), colour)
    if bar.other is not None and (bar.other or bar.chance) and track.top() > cell.top():
        x = track.x() + (track.width() - 2) * float(bar.other)
        painting.box(painter, QRectF(x, track.y() - 2, 2, track.height() + 4), 1, colours.ink)
    painting.text(painter, words, _other_figure(bar), plain, colours.muted, painting.RIGHT)
    words.setRight(words.right() - other)
    ink = colours.ink if bar.chance else colours.muted
    painting.text(painter, words, _figure(bar), bold, ink, painting.RIGHT)
    words.setRight(words.right() - painting.width_of(_figure(bar), bold))
    painting.text(painter, words, str(bar.label), plain, ink)


class Bars(QLabel):
    """In two columns where there is room. A bar's other chance is a notch on it.

    As a label, its name is spoken whole.
    """

    def __init__(self) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self._widths: dict[int, int] = {}
        # The height of a row, where there is room for it.
        self.pitch = px(29)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        height_follows_width(self, QSizePolicy.Policy.Expanding)

    def show_bars(self, bars: Sequence[Bar], title: DisplayText = "") -> None:
        self.bars, self._widths = bars, {}
        figures = (f"{bar.label} {_figure(bar)} {_other_figure(bar)}".strip() for bar in bars)
        self.setAccessibleName(str(join((title, *figures), "; ")))
        self.setAccessibleDescription(str(join((bar.hint for bar in bars), "\n")))
        self.updateGeometry()
        self.update()

    def width_needed(self, size: int = theme.SMALL) -> int:
        """For one column in a font of that size, with nothing cut."""
        if size not in self._widths:
            font = theme.font(size)
            widest = max((painting.width_of(str(bar.label), font) for bar in self.bars), default=0)
            self._widths[size] = px(6) + widest + sum(_figures_room(self.bars, font))
        return self._widths[size]

    def _columns(self, width: int) -> int:
        return 2 if width >= 2 * self.width_needed() + px(16) else 1

    def _rows(self, width: int) -> int:
        return -(-len(self.bars) // self._columns(width))

    def heightForWidth(self, width: int) -> int:
        return self._rows(width) * self.pitch

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(29))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def _cell(self, index: int) -> QRectF:
        columns = self._columns(self.width())
        column, line = divmod(index, self._rows(self.width()))
        width = (self.width() - px(16) * (columns - 1)) / columns
        pitch = min(self.pitch, self.height() // self._rows(self.width()))
        return QRectF(column * (width + px(16)), line * pitch, width, pitch)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            for index, bar in enumerate(self.bars):
                if self._cell(index).contains(event.pos()):
                    exact = join((bar.label, str(bar.chance)), " = ")
                    QToolTip.showText(event.globalPos(), tooltip(join((exact, bar.hint), "\n")), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = theme.colours().ink
        size = theme.SMALL if self.width() >= self.width_needed() else theme.CAPTION
        _, other = _figures_room(self.bars, theme.font(size))
        with painting.painting(self) as painter:
            if painting.shows_focus(self):
                painting.box(painter, QRectF(self.rect()), px(4), theme.faded(ink, 0.07), ink)
            for index, bar in enumerate(self.bars):
                _paint_bar(painter, self._cell(index), bar, theme.tone_colour(bar.tone), size, other)


class ScaleLine(QWidget):
    """Each band holds its bounds where they fit, above its name or else its sign."""

    def __init__(self, zoom: float = 1) -> None:
        super().__init__()
        self._zoom = zoom
        self.scale = Scale(())
        self.setFixedHeight(px(36 * zoom))

    def show_scale(self, scale: Scale | None) -> None:
        self.setVisible(scale is not None)
        self.scale = scale or Scale(())
        bands = [f"{band.first}–{band.last} {band.label}" for band in self.scale.bands]
        self.setAccessibleName("; ".join([*bands, *([f"→ {self.scale.mark}"] if self.scale.mark else [])]))
        set_hint(self, "\n".join(bands))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        bands, colours = self.scale.bands, theme.colours()
        if not bands:
            return
        unit = self.width() / self._zoom / (bands[-1].last - bands[0].first + 1)
        left, mark, font = -bands[0].first * unit, self.scale.mark, theme.font(theme.CAPTION)
        with painting.painting(self) as painter:
            painter.scale(self._zoom, self._zoom)
            for band in bands:
                area = QRectF(
                    left + band.first * unit, px(5), (band.last - band.first + 1) * unit - 2, px(15)
                )
                # The band where the die fell is the only one in full colour.
                colour, hit = theme.tone_colour(band.tone), band.first <= (mark or 0) <= band.last
                painting.box(painter, area, 3, colour if hit else theme.faded(colour, 0.25))
                bounds = f"{band.first}–{band.last}" if band.last > band.first else str(band.first)
                if painting.width_of(bounds, font) <= area.width():
                    ink = colours.on_accent if hit else colours.ink
                    painting.text(painter, area, bounds, font, ink, painting.CENTRE)
                under, name = area.translated(0, px(16)), str(band.caption or band.label)
                if painting.width_of(name, font) <= under.width():
                    painting.text(painter, under, name, font, colour, painting.CENTRE)
                elif under.width() >= px(8):
                    paint_sign(painter, band.tone, under.center(), px(11), colour)
            if mark is not None:
                tip = QPointF(left + (mark + 0.5) * unit - 1, px(7))
                painting.use(painter, colours.ink, colours.card)
                painter.drawPolygon([tip, tip + QPointF(-px(5), -px(7)), tip + QPointF(px(5), -px(7))])
