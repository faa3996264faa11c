"""The tabs of a table's main area."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPaintEvent

from core.model.text import DisplayText
from gui.style import theme
from gui.style.theme import CONTROL_HEIGHT, CONTROL_RADIUS, ICON, PADDING, px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.icons import paint_icon
from gui.widgets.labels import set_name_and_hint

TAB_HEIGHT = 34
_WORDS_START = PADDING + ICON + 6


class Tab(Button):
    """It is checked while its part is shown."""

    def __init__(self, icon: str, chosen: Callable[[], object]) -> None:
        super().__init__("", chosen, "quiet", icon)
        self.setCheckable(True)

    def show_title(self, title: DisplayText, with_words: bool = True) -> None:
        self.set_words(title if with_words else "")
        set_name_and_hint(self, title, title)

    def nextCheckState(self) -> None:
        """A click only asks for its part: the main area says which are shown."""

    def sizeHint(self) -> QSize:
        # As wide when it is not bold, so that its neighbours stay in place.
        worded = px(_WORDS_START + PADDING) + painting.width_of(self.words, theme.font(bold=True))
        return QSize(worded if self.drawn_words else px(CONTROL_HEIGHT), px(TAB_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, shown = theme.colours(), QRectF(self.rect()), self.isChecked()
        ink = colours.ink if shown or painting.pointed_at(self) else colours.muted
        x = px(PADDING + ICON / 2) if self.drawn_words else area.center().x()
        with painting.painting(self) as painter:
            paint_icon(painter, self.icon_name, QPointF(x, area.center().y()), ink)
            painting.text(
                painter,
                area.adjusted(px(_WORDS_START), 0, 0, 0),
                self.drawn_words,
                theme.font(bold=shown),
                ink,
            )
            if shown:
                painting.box(painter, area.adjusted(1, area.height() - 2, 0, 0), 0, theme.accent(self))
            if painting.shows_focus(self):
                painting.focus_ring(painter, area.adjusted(2, 2, -2, -3), px(CONTROL_RADIUS))
