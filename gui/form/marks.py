"""The small buttons of a sheet: a trait's dice, a once-only resource's star, and a row's cross."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPaintEvent

from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, SMALL, px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.icons import paint_icon

# An icon beside small words, and the room between them.
SMALL_ICON, _ICON_GAP = 14, 5


class SmallButton(Button):
    """A small icon and a few words, with no frame until it is pointed at."""

    def __init__(self, clicked: Callable[[], object] | None = None, icon: str = "") -> None:
        super().__init__("", clicked, "quiet", icon)

    def _content_width(self) -> int:
        return px(SMALL_ICON + _ICON_GAP) + painting.width_of(self.words, theme.font(SMALL + 1))

    def sizeHint(self) -> QSize:
        return QSize(self._content_width() + 2 * px(4), px(22))

    def look_now(self, pointed_at: bool) -> tuple[painting.Colour | None, str | None, painting.Colour]:
        """Its fill, its outline and its ink."""
        colours = theme.colours()
        if pointed_at:
            return theme.faded(colours.ink, 0.08), None, colours.ink
        return None, None, colours.muted

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        fill, outline, ink = self.look_now(self.isEnabled() and painting.pointed_at(self))
        radius = area.height() / 2 if outline else px(CONTROL_RADIUS)
        left = max(px(4), (area.width() - self._content_width()) / 2)
        with painting.painting(self) as painter:
            painting.box(painter, area, radius, fill, outline)
            centre = QPointF(left + px(SMALL_ICON) / 2, area.center().y())
            icon_ink = ink if self.isEnabled() else theme.colours().edge
            paint_icon(painter, self.icon_name, centre, icon_ink, px(SMALL_ICON))
            room = area.adjusted(left + px(SMALL_ICON + _ICON_GAP), 0, 0, 0)
            painting.text(painter, room, self.words, theme.font(SMALL + 1), ink)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)


class DiceBadge(SmallButton):
    """Opens a roll. Its words are the dice that it starts with."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__(clicked, "dices")

    def sizeHint(self) -> QSize:
        # In steps, so that a column of badges lines up whatever their digits.
        return QSize(px(62 if len(self.words) < 4 else 70), px(22)).expandedTo(super().sizeHint())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def look_now(self, pointed_at: bool) -> tuple[painting.Colour | None, str | None, painting.Colour]:
        colours, accent = theme.colours(), theme.accent(self)
        if pointed_at:
            return accent, accent.name(), colours.on_accent
        return colours.card, colours.line, accent if self.isEnabled() else colours.muted


class StarSwitch(SmallButton):
    """A once-only resource. It is checked once used."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)

    def look_now(self, pointed_at: bool) -> tuple[painting.Colour | None, str | None, painting.Colour]:
        fill, outline, ink = super().look_now(pointed_at)
        return fill, outline, ink if self.isChecked() or pointed_at else theme.accent(self)


class RemoveButton(Button):
    """Shows only while its row is pointed at, or while it has the keyboard."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked, "quiet", "x")

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or ((line := self.parentWidget()) and line.underMouse()):
            super().paintEvent(event)
