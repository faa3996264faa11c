"""Cards, face up or face down, laid out in their rows."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget

from core.games.impact.challenge.view import RowView
from core.games.impact.state import Card
from core.model.text import DisplayText, excerpt, join, say, tr
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import ENTER_KEYS
from gui.widgets.labels import Label, set_name_and_hint
from gui.widgets.layouts import STRETCH, Flow, column, empty, row

_WRAPPED = int(painting.CENTRE) | Qt.TextFlag.TextWordWrap


class CardFace(QAbstractButton):
    """Draws the card that it is given: for the players, one that has lost its secrets."""

    def __init__(self, card: Card, where: DisplayText, zoom: float) -> None:
        super().__init__()
        self.card = card
        self._zoom = zoom
        # While cards are being picked, those that cannot be fade.
        self.pickable: bool | None = None
        self.picked = False
        face = tr("Hidden card") if card.place == "hidden" else tr("Visible card")
        name = join((face, excerpt(card.label, 200), tr("Bonus card") if card.bonus else ""))
        set_name_and_hint(self, join((name, where)), name)
        self.setFixedSize(QSize(px(72 * zoom), px(84 * zoom)))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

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
            painting.box(painter, area, radius, colours.card)
            if self.card.place == "hidden":
                self._paint_back(painter, area, radius, accent)
            painting.box(painter, area, radius, None, accent, 2.5 if hovered or self.pickable else 1.2)
            self._paint_words(painter, area.adjusted(3, 3, -3, -3), accent)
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

    def _fitting_font(self, words: str, room: QRectF) -> QFont:
        """The largest that breaks no word, down to a size that can still be read."""
        for size in (12, 11, 10, 9):
            font = theme.font(size * self._zoom)
            needed = QFontMetrics(font).boundingRect(room.toRect(), _WRAPPED, words)
            if needed.width() <= room.width() and needed.height() <= room.height():
                break
        return font

    def _paint_words(self, painter: QPainter, room: QRectF, accent: QColor) -> None:
        colours, hidden = theme.colours(), self.card.place == "hidden"
        if self.card.bonus:
            band = QRectF(room.left(), room.bottom() - px(15 * self._zoom), room.width(), px(15 * self._zoom))
            painting.box(painter, band, 4, accent)
            font = theme.font(10 * self._zoom, bold=True)
            painting.text(painter, band, f"{say('Bonus')} ✦", font, colours.on_accent, painting.CENTRE)
            room.setBottom(band.top() - 1)
        if words := excerpt(self.card.label, 40):
            font = self._fitting_font(words, room)
            if hidden:
                height = QFontMetrics(font).boundingRect(room.toRect(), _WRAPPED, words).height() + 4
                plate = QRectF(room.left(), room.center().y() - height / 2, room.width(), height)
                # Tinted, so that a named back is not taken for a face.
                for fill in (colours.card, theme.faded(accent, 0.22)):
                    painting.box(painter, plate.intersected(room), 4, fill)
            painter.setFont(font)
            painter.setPen(QColor(colours.ink))
            painter.drawText(room, _WRAPPED, words)


class CardRows(QWidget):
    """`adopt` makes a card answer to the Intrigueur; `row_end` gives the button that ends a row."""

    def __init__(
        self,
        adopt: Callable[[CardFace], object] | None = None,
        row_end: Callable[[RowView, DisplayText], QWidget] | None = None,
    ) -> None:
        super().__init__()
        self._adopt, self._row_end = adopt, row_end
        self._zoom = 1.0
        self._shown: object = None
        self.faces: dict[str, CardFace] = {}
        self._lines = column(gap=4)
        self.setLayout(self._lines)

    def show_rows(self, rows: Sequence[RowView], zoom: float = 1) -> None:
        if (rows, zoom) == (self._shown, self._zoom):
            return
        focused = next((key for key, face in self.faces.items() if face.hasFocus()), None)
        self._shown, self._zoom, self.faces = rows, zoom, {}
        empty(self._lines)
        for index, one in enumerate(rows):
            named = len(rows) > 1 or one.name.strip()
            name = (excerpt(one.name, 50) or tr("Row {number}", number=len(rows) - index)) if named else ""
            line = row((self._cards(one, name), 1))
            if name:
                line.insertLayout(0, self._head(one, name))
            self._lines.addLayout(line)
        if focused and self.faces:
            face = self.faces.get(focused) or next(iter(self.faces.values()))
            face.show()
            face.setFocus()

    def _head(self, one: RowView, name: DisplayText) -> QLayout:
        labels = [Label(name, font=theme.font(13 * self._zoom), wrap=True)]
        if one.held:
            labels.append(Label(tr("locked"), "advice", theme.font(11 * self._zoom)))
            set_name_and_hint(
                labels[-1], tr("locked"), tr("A row’s last card stays while the row below has a hidden card.")
            )
        elif not one.cards:
            labels.append(Label(tr("✓ cleared"), "muted", theme.font(11 * self._zoom)))
        for label in labels:
            label.setFixedWidth(px(88 * self._zoom))
        return column(STRETCH, *labels, STRETCH, gap=1)

    def _cards(self, one: RowView, name: DisplayText) -> QLayout:
        flow = Flow(gap=2)
        for number, card in enumerate(one.cards, 1):
            face = self.faces[card.id] = CardFace(
                card, join((name, f"{number}/{len(one.cards)}")), self._zoom
            )
            if self._adopt:
                self._adopt(face)
            flow.addWidget(face)
        if self._row_end:
            flow.addWidget(self._row_end(one, name))
        return flow

    def show_picking(self, pickable: Collection[str] | None, picked: Collection[str] = ()) -> None:
        """With None, no card is being picked."""
        for card_id, face in self.faces.items():
            face.pickable = None if pickable is None else card_id in pickable
            face.picked = card_id in picked
            state = tr("Picked") if face.picked else tr("Can be picked") if face.pickable else ""
            face.setAccessibleDescription(str(state))
            face.update()
