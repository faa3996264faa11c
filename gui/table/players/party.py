"""The party, along the bottom of the players' screen."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent, QPixmap
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy, QWidget

from core.model.forms.fields import Rating
from core.model.text import excerpt, join, tr
from core.public.table import PublicCard
from gui.style import theme
from gui.style.theme import px
from gui.table.players.cards import words
from gui.widgets import painting
from gui.widgets.fitted import Fitted
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, framed, height_follows_width, row
from gui.widgets.pictures.avatar import Portrait

_A_LINE, _MOST_LINES = 5, 3


class NamedDots(QWidget):
    """A rating's name and its dots, in one piece so that they never part."""

    def __init__(self, rating: Rating, zoom: float, room: int) -> None:
        """It is no wider than `room`: the name is cut to half of that, and the dots get smaller."""
        super().__init__()
        self._rating, self._font, count = rating, theme.font(14 * zoom), max(1, rating.most)
        named = painting.width_of(str(rating.label), self._font) + px(4 * zoom)
        self._start = min(named, max(room // 2, room - count * px(15 * zoom)))
        self._pitch = max(1, min(px(15 * zoom), (room - self._start) // count))
        self.setFixedSize(self._start + self._pitch * count, px(20 * zoom))
        filled = tr("{filled} of {size}", filled=rating.value, size=rating.most)
        self.setAccessibleName(str(join((rating.label, filled), " ")))

    def paintEvent(self, event: QPaintEvent) -> None:
        rating, accent, radius = self._rating, theme.accent(self), self._pitch * 0.37
        with painting.painting(self) as painter:
            name = str(join((rating.label, "" if rating.most else "0"), " "))
            area = QRectF(0, 0, self._start if rating.most else self.width(), self.height())
            painting.text(painter, area, name, self._font, theme.colours().muted)
            for index in range(rating.most):
                painting.use(painter, accent if index < rating.value else None, accent, self._pitch / 11)
                centre = QPointF(self._start + (index + 0.5) * self._pitch, self.height() / 2)
                painter.drawEllipse(centre, radius, radius)


class PartyStrip(Fitted):
    def __init__(self, picture: Callable[[str], QPixmap | None]) -> None:
        super().__init__("side")
        self._picture = picture
        self.party: tuple[PublicCard, ...] = ()

    def show_party(self, party: tuple[PublicCard, ...]) -> None:
        if party != self.party:
            self.party = party
            self.refit()

    def build(self, zoom: float) -> QWidget:
        count = max(1, len(self.party))
        each = ceil(count / min(_MOST_LINES, ceil(count / _A_LINE)))
        grid = QGridLayout()
        grid.setContentsMargins(*(px(side * zoom) for side in (18, 12, 12, 12)))
        grid.setSpacing(px(8 * zoom))
        # Beside a portrait.
        room = max(
            px(60 * zoom), ((self._room or self.size()).width() - px(22 * zoom)) // each - px(66 * zoom)
        )
        for index, character in enumerate(self.party):
            grid.addWidget(self._character(character, zoom, room), *divmod(index, each))
            grid.setColumnStretch(index % each, 1)
        return framed(grid)

    def _character(self, character: PublicCard, zoom: float, room: int) -> QWidget:
        avatar = Portrait(round(46 * zoom))
        avatar.show_character(str(character.name), self._picture(character.portrait), character.colour)
        name = Label(excerpt(character.name, 60), font=theme.font(19 * zoom, bold=True))
        dots = [NamedDots(one, zoom, room) for one in character.dots]
        named: QBoxLayout
        # Dots go under a name rather than cut it.
        beside = sum(one.width() + round(8 * zoom) for one in dots)
        if painting.width_of(str(character.name), name.font()) + beside <= room:
            named = row(name, *dots, STRETCH, gap=round(8 * zoom))
        else:
            # Without a stretch, the column would be no wider than its dots.
            named = column(name, *(row(one, STRETCH, gap=0) for one in dots), gap=0)
        others = join(line for line in character.lines if line not in character.ailments)
        font = theme.font(15 * zoom)
        below = words(excerpt(join(character.ailments), 110), font, "error")
        below += words(excerpt(others if character.lines else character.summary, 110), font, "muted")
        cell = framed(row(avatar, (column(STRETCH, named, *below, STRETCH, gap=0), 1), gap=round(10 * zoom)))
        height_follows_width(cell, QSizePolicy.Policy.Ignored)
        return cell
