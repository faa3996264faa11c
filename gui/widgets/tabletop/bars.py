"""Odds as bars, and a line of results cut into bands."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from core.model.text import DisplayText, join, percent
from core.rules.roll import TONE_SIGNS, Bar, Scale
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import set_hint, tooltip
from gui.widgets.layouts import height_follows_width


def _figure(bar: Bar) -> str:
    return str(percent(bar.chance))


def _other_figure(bar: Bar) -> str:
    return "" if bar.other is None else f"→ {percent(bar.other)}"


def _paint_bar(painter: QPainter, cell: QRectF, bar: Bar, colour: QColor) -> None:
    colours, plain, bold = theme.colours(), theme.font(12), theme.font(12, bold=True)
    words = QRectF(cell.x(), cell.y(), cell.width(), px(18))
    if other := _other_figure(bar):
        painting.text(painter, words, other, plain, colours.muted, painting.RIGHT)
        words.setRight(words.right() - max(px(60), painting.width_of(other, plain) + px(4)))
    ink = colours.ink if bar.chance else colours.muted
    painting.text(painter, words, _figure(bar), bold, ink, painting.RIGHT)
    words.setRight(words.right() - painting.width_of(_figure(bar), bold) - 4)
    painting.text(painter, words, str(bar.label), plain, ink)
    track = QRectF(cell.x(), cell.y() + px(19), cell.width(), px(6))
    painting.box(painter, track, px(3), colours.line)
    if bar.chance:
        width = max(px(4), track.width() * float(bar.chance))
        painting.box(painter, QRectF(track.x(), track.y(), width, track.height()), px(3), colour)
    if bar.other is not None and (bar.other or bar.chance):
        x = track.x() + (track.width() - 2) * float(bar.other)
        painting.box(painter, QRectF(x, track.y() - 2, 2, track.height() + 4), 1, colours.ink)


class Bars(QLabel):
    """In two columns where there is room. A bar's other chance is a notch on it.

    As a label, its name is spoken whole.
    """

    def __init__(self) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        height_follows_width(self, QSizePolicy.Policy.Expanding)

    def show_bars(self, bars: Sequence[Bar], title: DisplayText = "") -> None:
        self.bars = bars
        figures = (f"{bar.label} {_figure(bar)} {_other_figure(bar)}".strip() for bar in bars)
        self.setAccessibleName(str(join((title, *figures), "; ")))
        self.setAccessibleDescription(str(join((bar.hint for bar in bars), "\n")))
        self.updateGeometry()
        self.update()

    def _columns(self, width: int) -> int:
        # Judged on the widest figures, so that the bars do not jump about as the odds move.
        font = theme.font(12)
        figures = px(56) + (px(64) if any(bar.other is not None for bar in self.bars) else 0)
        widest = max((painting.width_of(str(bar.label), font) for bar in self.bars), default=0) + figures
        return 2 if width >= 2 * widest + px(16) else 1

    def _rows(self, width: int) -> int:
        return -(-len(self.bars) // self._columns(width))

    def heightForWidth(self, width: int) -> int:
        return self._rows(width) * px(29)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(29))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def _cell(self, index: int) -> QRectF:
        columns = self._columns(self.width())
        column, line = divmod(index, self._rows(self.width()))
        width = (self.width() - px(16) * (columns - 1)) / columns
        return QRectF(column * (width + px(16)), line * px(29), width, px(29))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            for index, bar in enumerate(self.bars):
                if self._cell(index).contains(event.pos()):
                    exact = join((bar.label, str(bar.chance)), " = ")
                    QToolTip.showText(event.globalPos(), tooltip(join((exact, bar.hint), "\n")), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, all_good = theme.colours().ink, all(bar.tone == "good" for bar in self.bars)
        with painting.painting(self) as painter:
            if painting.shows_focus(self):
                painting.box(painter, QRectF(self.rect()), px(4), theme.faded(ink, 0.07), ink)
            for index, bar in enumerate(self.bars):
                colour = theme.accent(self) if all_good else theme.tone_colour(bar.tone)
                _paint_bar(painter, self._cell(index), bar, colour)


class ScaleLine(QWidget):
    """Each band has its sign, and where they fit its bounds and, until the throw, its name."""

    def __init__(self, zoom: float = 1) -> None:
        super().__init__()
        self._zoom = zoom
        self.scale = Scale(())
        self.setFixedHeight(px(72 * zoom))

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
        unit = (self.width() / self._zoom - px(16)) / (bands[-1].last - bands[0].first + 1)
        left = px(8) - bands[0].first * unit
        with painting.painting(self) as painter:
            painter.scale(self._zoom, self._zoom)
            for band in bands:
                area = QRectF(
                    left + band.first * unit, px(22), (band.last - band.first + 1) * unit - 1.5, px(20)
                )
                colour, full = theme.tone_colour(band.tone), band.tone in ("great", "dire")
                painting.box(painter, area, 3, colour if full else theme.faded(colour, 0.28))
                # Once thrown, another band's name would stand just above the verdict, and contradict it.
                name = str(band.label) if self.scale.mark is None else ""
                bounds = f"{band.first}–{band.last}" if band.last > band.first else str(band.first)
                for room, words, ink in (
                    (area, TONE_SIGNS[band.tone], colours.on_accent if full else colours.ink),
                    (area.translated(0, px(18)), bounds, colours.ink),
                    (area.translated(0, px(32)), name, colours.muted),
                ):
                    if painting.width_of(words, theme.font(11)) <= room.width() + 2:
                        painting.text(
                            painter, room.adjusted(-2, 0, 2, 0), words, theme.font(11), ink, painting.CENTRE
                        )
            if (mark := self.scale.mark) is not None:
                x = left + (mark + 0.5) * unit - 0.75
                painting.use(painter, colours.ink, colours.ink, 2)
                painter.drawLine(QPointF(x, px(17)), QPointF(x, px(42)))
                flag = QRectF(x - px(12), 0, px(24), px(18))
                painting.box(painter, flag, 5, colours.ink)
                painting.text(
                    painter, flag, str(mark), theme.font(12, bold=True), colours.card, painting.CENTRE
                )
