"""The party at a glance: a compact card for each character, on one line where they fit."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.model.documents import AnyCharacter
from core.rules.table import is_away
from gui.context import Context
from gui.table.party_card import PartyCard
from gui.table.row_widgets import RowWidgets
from gui.widgets.even_grid import EvenGrid
from gui.widgets.frames import scrolling
from gui.widgets.layouts import column, framed

# Eight cards of this width fit on one line of a laptop's screen.
_CARD_WIDTH = 100


class Party(QWidget):
    def __init__(self, context: Context, unfold: Callable[[str], object]) -> None:
        """`unfold` is given the id of a character whose details are asked for."""
        super().__init__()
        self._room, self._roomy = QSize(), False
        self._unfolded = ""
        self._grid = EvenGrid(_CARD_WIDTH, 6, least_columns=4)
        self._rows: RowWidgets[AnyCharacter, PartyCard] = RowWidgets(
            self, self._grid, lambda character: PartyCard(context, character, unfold), self._show
        )
        self._content = framed(self._grid)
        self.scroll_area = scrolling(self._content)
        # Sized by `_fit`: Qt would have the cards laid out for several widths.
        self.scroll_area.setWidgetResizable(False)
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._content.installEventFilter(self)
        self.setLayout(column(self.scroll_area))

    @property
    def cards(self) -> dict[str, PartyCard]:
        return self._rows.by_id

    def show_party(self, characters: Iterable[AnyCharacter]) -> None:
        """Players first, then NPCs, then those who are absent or have left play."""
        self._rows.model.show_items(sorted(characters, key=lambda one: (is_away(one), one.npc)))
        self.setVisible(bool(self.cards))
        self._fit()
        # Colours are shared out among the party, so one card's can change with another.
        self.update()

    def set_room(self, room: QSize, roomy: bool) -> None:
        """It is as wide as `room`, and scrolls rather than be taller. Roomy cards say more."""
        self._room, self._roomy = room, roomy
        for card in self.cards.values():
            card.set_roomy(roomy)
        self._fit()

    def mark_unfolded(self, character_id: str) -> None:
        """Empty when the details have been closed: the card that they came from then takes the keyboard."""
        former, self._unfolded = self.cards.get(self._unfolded), character_id
        if former and not character_id:
            former.more.setFocus()
        for card in self.cards.values():
            card.unfolded = card.character_id == character_id
            card.update()

    def _show(self, card: PartyCard, character: AnyCharacter) -> None:
        card.set_roomy(self._roomy)
        card.show_character(character)

    def _fit(self) -> None:
        if not self._room.isValid():
            return
        width = self._room.width()
        if self._grid.heightForWidth(width) > self._room.height():
            width -= self.scroll_area.verticalScrollBar().sizeHint().width()
        self._content.resize(width, self._grid.heightForWidth(width))
        self.setFixedHeight(min(self._room.height(), self._content.height()))

    def showEvent(self, event: QShowEvent) -> None:
        # A card that was added out of sight has not been measured.
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False
