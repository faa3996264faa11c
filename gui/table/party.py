"""The party at a glance: a compact card for each character, one of which can be unfolded."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from core.model.documents import AnyCharacter
from gui.context import Context
from gui.table.card_details import CardDetails
from gui.table.party_card import PartyCard
from gui.table.row_widgets import RowWidgets
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.even_grid import EvenGrid
from gui.widgets.layouts import column, discard

_CARD_WIDTH, _TALL_CARD_WIDTH = 138, 230


class PartyGrid(QWidget):
    """A card for each character, in as many columns as fit."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._tall = False
        self.details: CardDetails | None = None
        self._grid = EvenGrid(_CARD_WIDTH, 6, least_columns=4)
        self._rows: RowWidgets[AnyCharacter, PartyCard] = RowWidgets(
            self, self._grid, lambda character: PartyCard(context, character, self.unfold), self._show
        )
        self._column = column(self._grid, gap=6)
        self.setLayout(self._column)

    @property
    def cards(self) -> dict[str, PartyCard]:
        return self._rows.by_id

    def show_party(self, characters: Iterable[AnyCharacter]) -> None:
        """Players first, then NPCs, then the absent."""
        order = list(self.cards)
        self._rows.model.show_items(sorted(characters, key=lambda one: (one.absent, one.npc)))
        self.setVisible(bool(self.cards))
        if self.details and self.details.character_id not in self.cards:
            self.fold()
        if order != list(self.cards):
            # Colours are shared out among the party.
            for card in self.cards.values():
                card.show_colour()

    def set_tall(self, tall: bool) -> None:
        """With room to spare, cards are larger and say more."""
        if tall != self._tall:
            self._tall = tall
            self._grid.set_least_width(_TALL_CARD_WIDTH if tall else _CARD_WIDTH)
            for card in self.cards.values():
                card.set_tall(tall)

    def unfold(self, character_id: str) -> None:
        """Shows the character's details under the cards, or folds them if they are shown."""
        commit_typing()
        shown = self.details.character_id if self.details else None
        self.fold()
        if character_id != shown:
            self.details = CardDetails(
                self._context, self._context.workspace.character(character_id), self.fold
            )
            self._column.addWidget(self.details)
            self._mark_unfolded()

    def fold(self) -> None:
        details, self.details = self.details, None
        if details:
            card, focused = self.cards.get(details.character_id), self.window().focusWidget()
            if card and focused and details.isAncestorOf(focused):
                card.more.setFocus()
            discard(details)
            self._mark_unfolded()

    def _mark_unfolded(self) -> None:
        for card in self.cards.values():
            card.unfolded = self.details is not None and self.details.character_id == card.character_id
            card.update()

    def _show(self, card: PartyCard, character: AnyCharacter) -> None:
        card.set_tall(self._tall)
        card.show_character(character)
        if self.details and self.details.character_id == card.character_id:
            self.details.show_character(character)
