"""What the GM's panel and the players' both draw of an Extended Trouble."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from core.games.loop.group import trouble
from core.games.loop.state import LoopTable, Trouble
from core.model.text import DisplayText, join, say, tr, trn
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import FocusLabel, Label
from gui.widgets.layouts import STRETCH, row


class _Gauge(QWidget):
    """A box for each success needed. Bought ones are outlined; a line marks the half."""

    def __init__(self, shown: Trouble) -> None:
        super().__init__()
        self._trouble = shown
        self.setFixedHeight(px(24))
        self.setAccessibleName(say("{filled} of {size}", filled=shown.total, size=shown.threat))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, accent = self._trouble, theme.accent(self)
        pitch = self.width() / shown.threat
        with painting.painting(self) as painter:
            for index in range(shown.threat):
                cell = QRectF(index * pitch + 2, 4, max(1, pitch - 4), self.height() - 8)
                if shown.rolled <= index < shown.total:
                    painting.box(painter, cell, 4, theme.faded(accent, 0.3), accent, 2)
                else:
                    painting.box(painter, cell, 4, accent if index < shown.rolled else theme.colours().line)
            painting.box(
                painter,
                QRectF(-(-shown.threat // 2) * pitch - 1, 0, 2, self.height()),
                1,
                theme.colours().ink,
            )


def summary(table: LoopTable, current: Trouble, size: int) -> tuple[QLayout, QWidget, Label]:
    """The title, the gauge, and where the Trouble stands, in a font of that size."""
    font = theme.font(size, bold=True)
    title = Label(join((tr("Extended Trouble"), current.name)), font=font, wrap=True)
    total = Label(tr("{filled} of {size}", filled=current.total, size=current.threat), font=font)
    standing = FocusLabel(
        trouble.explanation(table, current), font=theme.font(size - 2, bold=True), wrap=True
    )
    return row((title, 1), total), _Gauge(current), standing


def kid_line(current: Trouble, kid: str, name: DisplayText, size: int) -> QBoxLayout:
    share, font = current.share_of(kid), theme.font(size)
    result = trn("{n} success", "{n} successes", share.successes) if share else tr("has not rolled")
    return row(Label(name, font=font), Label(result, "muted", font), STRETCH)
