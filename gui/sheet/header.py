"""The band at the top of a sheet: the portrait, the name, a line about the character, and the buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.text import DisplayText, join, tr
from core.rules.banner import band_colour
from core.rules.game import AnyGame
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, DISPLAY, GAP, ICON, MARGIN, TITLE, px
from gui.widgets import banner, painting
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import LineEdit
from gui.widgets.icons import paint_icon
from gui.widgets.labels import Label, coloured, set_hint, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, row
from gui.widgets.pictures.avatar import Portrait

# Below the first width, the band is lower. Below the second, the main button loses its words too.
_COMPACT, _TIGHT = 720, 620


def _write_in(widget: QWidget, ink: str) -> None:
    """Gives the widget's text that colour, in both themes."""
    palette, role = widget.palette(), QPalette.ColorRole
    for one, colour in ((role.Text, ink), (role.WindowText, ink), (role.PlaceholderText, banner.MUTED)):
        palette.setColor(one, QColor(colour))
    widget.setPalette(palette)


def band_label(ink: str, font: QFont, wrap: bool = False) -> Label:
    return coloured(Label(font=font, wrap=wrap), ink)


class Band(QWidget):
    """The game's band. Its motif slides off the right edge rather than pass under `words`."""

    def __init__(self, game: AnyGame, words: QWidget) -> None:
        super().__init__()
        self._game, self._words = game, words

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        area.setRight(max(area.right(), self._words.geometry().right() + banner.MOTIF_WIDTH * area.height()))
        with painting.painting(self) as painter:
            banner.paint_banner(painter, area, self._game)


class BandLine(LineEdit):
    def __init__(self, edited: Callable[[str], object], name: DisplayText, ink: str) -> None:
        super().__init__(edited, flat=True, name=name)
        self.setTextMargins(2, 0, 2, 0)
        _write_in(self, ink)

    def paint_frame(self) -> None:
        if self.hasFocus() or painting.pointed_at(self):
            with painting.painting(self) as painter:
                outline = theme.faded(banner.INK, 1 if self.hasFocus() else 0.4)
                painting.box(painter, QRectF(self.rect()), px(CONTROL_RADIUS), None, outline)


class BandButton(Button):
    """Has a ground of its own, so that it is legible on any part of the motif. The `main` one is white."""

    def __init__(
        self, game: AnyGame, icon: str, name: DisplayText, clicked: Callable[[], object] | None = None
    ) -> None:
        super().__init__("", clicked, icon=icon)
        self._band = band_colour(game)
        self.main = False
        set_name_and_hint(self, name, name)

    def sizeHint(self) -> QSize:
        words = painting.width_of(self.words, theme.font(bold=True)) + px(14) if self.words else 0
        return QSize(px(34) + words, px(34))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, lit = QRectF(self.rect()), painting.pointed_at(self) or self.isDown()
        radius = px(CONTROL_RADIUS) if self.main else area.height() / 2
        ground, ink = (banner.INK, self._band) if self.main or lit else (self._band, banner.INK)
        with painting.painting(self) as painter:
            painting.box(painter, area, radius, banner.MUTED if self.main and lit else ground)
            centre = QPointF(px(20 if self.words else 17), area.center().y())
            paint_icon(painter, self.icon_name, centre, ink, px(ICON + 2))
            painting.text(painter, area.adjusted(px(36), 0, 0, 0), self.words, theme.font(bold=True), ink)
            if painting.shows_focus(self):
                painting.box(painter, area.adjusted(2, 2, -2, -2), radius - 2, None, ink, 2)


class Headline(QWidget):
    """Where room is short, the game's title gives way, then “played by”, then the line's last parts."""

    def __init__(self, player: QWidget) -> None:
        """`player` follows the words."""
        super().__init__()
        self.words = band_label(banner.MUTED, theme.font())
        self._player = player
        self._longest_first = [""]
        self.setLayout(row(self.words, (player, 1), gap=0, margin=(4, 0, 0, 0)))

    def show_words(self, title: DisplayText, headline: DisplayText, played_by: DisplayText) -> None:
        parts = str(headline).split(" · ") if str(headline) else []
        shorter = (f"{join(parts[:count])} ·" for count in range(len(parts), 0, -1))
        whole = (f"{words} · {played_by}".rstrip() for words in (join((title, headline)), headline or title))
        self._longest_first = [*whole, *shorter]
        set_hint(self.words, join((title, headline)))
        self._fit()

    def _fit(self) -> None:
        room = self.width() - self._player.minimumWidth() - px(4)
        fitting = (one for one in self._longest_first if painting.width_of(one, self.words.font()) <= room)
        self.words.setText(next(fitting, self._longest_first[-1]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()


class SheetHeader(Band):
    def __init__(
        self, game: AnyGame, name: LineEdit, player: LineEdit, buttons: Sequence[BandButton]
    ) -> None:
        """The last of the buttons is the main one."""
        super().__init__(game, name)
        self._name, self._main = name, buttons[-1]
        self._main.main = True
        self.avatar = Portrait(72, ring=banner.INK)
        self.avatar.setEnabled(True)
        self.avatar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.avatar.setCursor(Qt.CursorShape.PointingHandCursor)
        set_name_and_hint(self.avatar, tr("Portrait"), tr("Choose a portrait"))
        player.setMinimumWidth(px(115))
        self.headline = Headline(player)
        words = column(STRETCH, name, self.headline, STRETCH, gap=0)
        self.setLayout(row(self.avatar, (words, 1), *buttons, gap=GAP, margin=(MARGIN, 0, MARGIN, 0)))
        self._suit(px(_COMPACT))

    def _suit(self, width: int) -> None:
        compact = width < px(_COMPACT)
        self.setFixedHeight(px(72 if compact else 100))
        self.avatar.setFixedSize(QSize(1, 1) * px(52 if compact else 72))
        self._name.setFont(theme.title_font(TITLE if compact else DISPLAY))
        self._main.set_words("" if width < px(_TIGHT) else self._main.accessibleName())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._suit(self.width())
