"""Cards, face up or face down, laid out in their rows or columns."""

from collections.abc import Callable, Collection, Iterator, Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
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
from gui.widgets.labels import Label, set_name_and_hint
from gui.widgets.layouts import STRETCH, Flow, column, empty, framed, row
from gui.widgets.tabletop.playing_cards import CardButton, paint_face, paint_words

# A card's width and height: upright in a row, and on its side in a column.
_UPRIGHT, _SIDEWAYS = (86, 96), (150, 72)


class CardFace(CardButton):
    """Draws the card that it is given: for the players, one that has lost its secrets."""

    def __init__(self, card: Card, where: DisplayText, zoom: float, sideways: bool) -> None:
        super().__init__()
        self.card = card
        self._picture = picture(card.face)
        self._zoom = zoom
        # While cards are being picked, those that cannot be fade.
        self.pickable: bool | None = None
        self.picked = False
        face = tr("Hidden card") if card.place == "hidden" else tr("Visible card")
        kind = tr("Bonus card") if card.bonus else self._picture.kind if card.kind else ""
        name = join((face, excerpt(card.label, 200), kind))
        self.hint = join((excerpt(card.text, 600), self._picture.hint if kind else ""), "\n")
        set_name_and_hint(self, join((name, where)), join((name, self.hint), "\n"))
        self.setFixedSize(*(px(side * zoom) for side in (_SIDEWAYS if sideways else _UPRIGHT)))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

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
                self._paint_reminder(painter, area, accent)
            else:
                paint_face(painter, area, self._picture, self._zoom)
            if hovered or self.pickable:
                painting.box(painter, area, radius, None, accent, 2.5)
            if self.picked:
                painting.box(painter, area, radius, accent)
                painting.text(
                    painter, area, "✓", theme.font(26, bold=True), colours.on_accent, painting.CENTRE
                )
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
        painting.use(painter, None, theme.faded(accent, 0.75), pitch / 4)
        for x in range(-self.height(), self.width(), pitch):
            painter.drawLine(QLineF(x, 0, x + self.height(), self.height()))
        painter.restore()

    def _paint_reminder(self, painter: QPainter, area: QRectF, accent: QColor) -> None:
        """Tells the Intrigueur which card this is, on a tinted plate that is not taken for a face."""
        face = self._picture
        words = excerpt(face.name, 40) or (str(face.kind) if self.card.face.kind else "")
        if words:
            plate = QRectF(0, 0, area.width() - 6, px(32 * self._zoom))
            plate.moveCenter(area.center())
            for fill in (theme.colours().card, theme.faded(accent, 0.22)):
                painting.box(painter, plate, 4, fill)
            words = f"{face.symbol} {words}" if self.card.face.kind else words
            paint_words(painter, plate.adjusted(1, 2, -1, 0), words, 11 * self._zoom, theme.colours().ink)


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
        flow = Flow(gap=2)
        for widget in self._cards(one, name):
            flow.addWidget(widget)
        head = [column(STRETCH, *self._head(one, name, 88), STRETCH, gap=1)] if name else []
        return row(*head, (flow, 1))

    def _lay_columns(self, rows: Sequence[RowView], names: Sequence[DisplayText]) -> None:
        """Those that do not fit go on below."""
        flow = Flow(gap=6)
        stacks = [
            framed(column(*self._cards(one, name), STRETCH, *self._head(one, name, _SIDEWAYS[0]), gap=0))
            for one, name in zip(rows, names, strict=True)
        ]
        height = max((stack.sizeHint().height() for stack in stacks), default=0)
        for stack in stacks:
            stack.setMinimumHeight(height)
            flow.addWidget(stack)
        self._lines.addLayout(flow)

    def _head(self, one: RowView, name: DisplayText, width: int) -> list[Label]:
        labels = [Label(name, font=theme.font(13 * self._zoom), wrap=not self._columns)]
        if one.stays_open:
            labels.append(Label(tr("locked"), "advice", theme.font(11 * self._zoom)))
            set_name_and_hint(labels[-1], tr("locked"), lock_rule(self._columns))
        elif not one.cards:
            labels.append(Label(tr("✓ cleared"), "muted", theme.font(11 * self._zoom)))
        for label in labels:
            label.setFixedWidth(px(width * self._zoom))
        return labels[::-1] if self._columns else labels

    def _cards(self, one: RowView, name: DisplayText) -> Iterator[QWidget]:
        line = join((name, f"({tr('locked')})" if one.stays_open else ""), " ")
        for number, card in enumerate(one.cards, 1):
            where = join((line, f"{number}/{len(one.cards)}"))
            face = self.faces[card.id] = CardFace(card, where, self._zoom, self._columns)
            if self._adopt:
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
