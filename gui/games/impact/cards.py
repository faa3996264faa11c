"""Cards, face up or face down, laid out in their rows or columns."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.games.impact.cards import picture
from core.games.impact.challenge.board import lock_rule
from core.games.impact.challenge.view import RowView
from core.games.impact.state import Card
from core.model.text import DisplayText, excerpt, join, tr
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.icons import paint_icon
from gui.widgets.labels import Label, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, empty, framed, row
from gui.widgets.tabletop.playing_cards import CardButton, paint_face, paint_words

# A card's width and height: upright in a row, and on its side in a column.
_UPRIGHT, _SIDEWAYS = (86, 96), (150, 72)
# How many cards, or columns, stand on a line. It is not left to the width: both screens must look the same.
_CARDS_A_LINE, _COLUMNS_A_LINE = 6, 5


class CardFace(CardButton):
    """Draws the card that it is given: for the players, one that has lost its secrets."""

    def __init__(self, card: Card, number: int, where: DisplayText, zoom: float, sideways: bool) -> None:
        """`number` is written on its back, for a player to name it by."""
        super().__init__()
        self.card, self.number = card, number
        self._picture = picture(card.face)
        self._zoom = zoom
        # While cards are being picked, those that cannot be fade.
        self.pickable: bool | None = None
        self.picked = False
        face = join((tr("Hidden card"), str(number)), " ") if card.place == "hidden" else tr("Visible card")
        kind = tr("Bonus card") if card.bonus else self._picture.kind if card.kind else ""
        name = join((face, excerpt(card.label, 200), kind))
        self.hint = join((excerpt(card.text, 600), self._picture.hint if kind else ""), "\n")
        set_name_and_hint(self, join((name, where)), join((name, self.hint), "\n"))
        self.setFixedSize(*(px(side * zoom) for side in (_SIDEWAYS if sideways else _UPRIGHT)))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return self.maximumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, accent, radius = theme.colours(), theme.accent(self), px(7 * self._zoom)
        outer = QRectF(self.rect())
        area = outer.adjusted(3, 3, -3, -3)
        hovered = painting.pointed_at(self) and self.focusPolicy() != Qt.FocusPolicy.NoFocus
        with painting.painting(self) as painter:
            if self.pickable is False and not self.picked:
                painter.setOpacity(0.45)
            if self.pickable:
                painting.box(painter, outer, radius + 3, theme.faded(accent, 0.4))
            if self.card.place == "hidden":
                painting.box(painter, area, radius, colours.card, accent, 1.2)
                self._paint_back(painter, area, radius, accent)
                self._paint_plate(painter, area)
            else:
                paint_face(painter, area, self._picture, self._zoom)
            if hovered or self.pickable:
                painting.box(painter, area, radius, None, accent, 2.5)
            if self.picked:
                painting.box(painter, area, radius, accent)
                paint_icon(painter, "check", area.center(), colours.on_accent, px(28))
            if self.hasFocus():
                painter.setOpacity(1)
                painting.focus_ring(painter, outer, radius + 3)

    def _paint_back(self, painter: QPainter, area: QRectF, radius: float, accent: QColor) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(area.adjusted(1, 1, -1, -1), radius, radius)
        painter.save()
        painter.setClipPath(outline)
        painter.fillRect(area, theme.faded(accent, 0.12))
        pitch = px(11 * self._zoom)
        painting.use(painter, None, theme.faded(accent, 0.45), pitch / 5)
        for x in range(-self.height(), self.width(), pitch):
            painter.drawLine(QLineF(x, 0, x + self.height(), self.height()))
        painter.restore()

    def _paint_plate(self, painter: QPainter, area: QRectF) -> None:
        """Its number and, for the Intrigueur, which card it is, on a plate that is not taken for a face."""
        face, colours, zoom = self._picture, theme.colours(), self._zoom
        words = excerpt(face.name, 40) or (str(face.kind) if self.card.face.kind else "")
        disc = QRectF(0, 0, px((24 if words else 36) * zoom), px((24 if words else 36) * zoom))
        disc.moveCenter(area.center())
        if words:
            disc.moveTop(area.top() + px(5 * zoom))
            plate = area.adjusted(3, area.height() - px(35 * zoom), -3, -3)
            painting.box(painter, plate, 4, colours.card)
            paint_words(painter, plate.adjusted(1, 2, -1, 0), words, 11 * zoom, colours.ink)
        painting.box(painter, disc, disc.width() / 2, theme.accent(self))
        font = theme.font((14 if words else 21) * zoom, bold=True)
        painting.text(painter, disc, str(self.number), font, colours.on_accent, painting.CENTRE)


class CardRows(QWidget):
    """`adopt` makes a card answer to the Intrigueur; `row_end` gives the button that ends a row."""

    def __init__(
        self,
        adopt: Callable[[CardFace], object] | None = None,
        row_end: Callable[[RowView, DisplayText], QWidget] | None = None,
    ) -> None:
        super().__init__()
        self._adopt, self._row_end = adopt, row_end
        self._zoom, self._columns = 1.0, False
        self._shown: object = None
        self.faces: dict[str, CardFace] = {}
        self._lines = column(gap=4)
        self.setLayout(self._lines)

    def show_rows(self, rows: Sequence[RowView], zoom: float = 1, columns: bool = False) -> None:
        if (rows, zoom, columns) == (self._shown, self._zoom, self._columns):
            return
        # Not `hasFocus`, which is false while the dialog that changes a card is open.
        keyboard = self.window().focusWidget()
        focused = next((key for key, face in self.faces.items() if face is keyboard), None)
        self._shown, self._zoom, self._columns, self.faces = rows, zoom, columns, {}
        empty(self._lines)
        names = [self._name(one, len(rows) - index, len(rows)) for index, one in enumerate(rows)]
        if columns:
            self._lay_columns(rows, names)
        else:
            for one, name in zip(rows, names, strict=True):
                self._lines.addLayout(self._row(one, name))
        if focused and self.faces:
            face = self.faces.get(focused) or next(iter(self.faces.values()))
            face.show()
            face.setFocus()

    def _name(self, one: RowView, number: int, count: int) -> DisplayText:
        numbered = (
            tr("Column {number}", number=number) if self._columns else tr("Row {number}", number=number)
        )
        return excerpt(one.name, 50) or (numbered if count > 1 else "")

    def _row(self, one: RowView, name: DisplayText) -> QLayout:
        cards, lines = list(self._cards(one, name)), column(gap=2)
        # The button that ends the row stays beside its last card.
        starts = range(0, max(1, len(one.cards)), _CARDS_A_LINE)
        for start, end in zip_longest(starts, starts[1:]):
            lines.addLayout(row(*cards[start:end], STRETCH, gap=2))
        head = [column(STRETCH, *self._head(one, name, 88), STRETCH, gap=1)] if name else []
        return row(*head, (lines, 1))

    def _lay_columns(self, rows: Sequence[RowView], names: Sequence[DisplayText]) -> None:
        stacks = [
            framed(column(*self._cards(one, name), STRETCH, *self._head(one, name, _SIDEWAYS[0]), gap=0))
            for one, name in zip(rows, names, strict=True)
        ]
        for start in range(0, len(stacks), _COLUMNS_A_LINE):
            self._lines.addLayout(row(*stacks[start : start + _COLUMNS_A_LINE], STRETCH, gap=6))

    def _head(self, one: RowView, name: DisplayText, width: int) -> list[Label]:
        labels = [Label(name, font=theme.font(13 * self._zoom), wrap=not self._columns)]
        if one.stays_open:
            labels.append(Label(tr("locked"), "advice", theme.font(11 * self._zoom)))
            set_name_and_hint(labels[-1], tr("locked"), lock_rule(self._columns))
        elif not one.cards:
            labels.append(Label(tr("cleared"), "muted", theme.font(11 * self._zoom)))
        for label in labels:
            label.setFixedWidth(px(width * self._zoom))
            if self._columns:
                label.setMinimumWidth(1)
        return labels[::-1] if self._columns else labels

    def _cards(self, one: RowView, name: DisplayText) -> Iterator[QWidget]:
        line = join((name, f"({tr('locked')})" if one.stays_open else ""), " ")
        for number, card in enumerate(one.cards, 1):
            where = join((line, f"{number}/{len(one.cards)}"))
            face = CardFace(card, len(self.faces) + 1, where, self._zoom, self._columns)
            self.faces[card.id] = face
            if self._adopt:
                # The Intrigueur's cards narrow where room is short. The players' are all drawn smaller.
                face.setMinimumWidth(face.maximumWidth() // 2)
                self._adopt(face)
            yield face
        if self._row_end:
            yield self._row_end(one, name)

    def show_picking(self, pickable: Collection[str] | None, picked: Collection[str] = ()) -> None:
        """With None, no card is being picked."""
        for card_id, face in self.faces.items():
            face.pickable = None if pickable is None else card_id in pickable
            face.picked = card_id in picked
            state = tr("Picked") if face.picked else tr("Can be picked") if face.pickable else ""
            # With no description, a screen reader would be given the tooltip's markup.
            face.setAccessibleDescription(str(join((state, face.hint))) or " ")
            face.update()
