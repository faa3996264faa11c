"""Picks among a consequence's offers: chips, or lines that each have a count."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.model.text import join, tr
from core.rules.game import AnyConsequence
from core.rules.roll import Offer
from gui.style import theme
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.editing.pickers import Stepper
from gui.widgets.labels import Label, caption, small
from gui.widgets.layouts import Flow, column, row

SetCount = Callable[[str, int], object]


class OfferLine(QWidget):
    def __init__(self, offer: Offer, set_count: SetCount) -> None:
        super().__init__()
        self._offer, self._set_count = offer, set_count
        self._count = 0
        self.stepper = Stepper(lambda count: set_count(offer.id, count))
        self.stepper.spin.setAccessibleDescription(str(offer.hint))
        words = column(Label(offer.label, font=theme.font(bold=True), wrap=True), gap=0)
        if offer.hint:
            words.addWidget(small(offer.hint))
        self.setLayout(row((words, 1), self.stepper, margin=(10, 3, 4, 3)))

    def show_count(self, count: int) -> None:
        self._count = count
        self.stepper.show_number(self._offer.label, count, 0, self._offer.most)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.stepper.geometry().contains(event.position().toPoint()):
            self._set_count(self._offer.id, 0 if self._count else 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.painting(self) as painter:
            accent, area = theme.accent(self), QRectF(self.rect())
            if self._count:
                painting.box(painter, area, 8, theme.faded(accent, 0.1), accent, 2)
            else:
                painting.box(painter, area, 8, None, theme.colours().line)


class OfferList(QWidget):
    """Made for one set of offers. The heading, the budget and the picks can change."""

    def __init__(self, consequence: AnyConsequence, picked: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__()
        self.offers = consequence.offers
        self._picked = picked
        self._picks: tuple[str, ...] = ()
        self.heading = caption()
        self.note = Label(ink="muted", font=theme.font(12))
        self.chips: dict[str, Button] = {}
        self.lines: dict[str, OfferLine] = {}
        body = self._chips() if consequence.chips else self._lines()
        title = Flow(8, labelled=True)
        title.addWidget(self.heading)
        title.addWidget(self.note)
        self.setLayout(column(title, body, gap=4))

    def _chips(self) -> QLayout:
        flow = Flow(5)
        for offer in self.offers:
            flow.addWidget(self._chip(offer))
        return flow

    def _lines(self) -> QLayout:
        """Those with no explanation go two by two, which leaves in sight what the picks call for."""
        lines = column(*(self._line(offer) for offer in self.offers if offer.hint), gap=3)
        short = [offer for offer in self.offers if not offer.hint]
        for first in range(0, len(short), 2):
            lines.addLayout(row(*((self._line(offer), 1) for offer in short[first : first + 2]), gap=3))
        return lines

    def _chip(self, offer: Offer) -> Button:
        chip = Button(offer.label, lambda: self._set_count(offer.id, offer.id not in self._picks), "chip")
        chip.ticks = True
        chip.set_available("", offer.hint)
        self.chips[offer.id] = chip
        return chip

    def _line(self, offer: Offer) -> OfferLine:
        self.lines[offer.id] = OfferLine(offer, self._set_count)
        return self.lines[offer.id]

    def _set_count(self, offer_id: str, count: int) -> None:
        self._picked((*(pick for pick in self._picks if pick != offer_id), *(offer_id,) * count))

    def show_picks(self, consequence: AnyConsequence, picks: tuple[str, ...]) -> None:
        self._picks = picks
        spent = tr("{filled} of {size}", filled=len(picks), size=consequence.budget)
        self.heading.tell(join((consequence.label, "" if consequence.chips else spent)))
        self.note.tell(consequence.note)
        for offer_id, chip in self.chips.items():
            chip.setChecked(offer_id in picks)
        for offer_id, line in self.lines.items():
            line.show_count(picks.count(offer_id))
