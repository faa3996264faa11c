"""A deck's discards, to browse or to take a card back from."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.games.impact.cards import DECKS, DeckId, picture
from core.games.impact.decks import hands, piles
from core.games.impact.state import ImpactTable
from core.games.impact.variant import Variant
from core.model.forms.card_fields import CardPicture
from core.model.forms.fields import ActionButton
from core.model.text import excerpt, tr
from gui.widgets.labels import small
from gui.widgets.tabletop.playing_cards import CardSpread
from gui.widgets.windows.dialogs import Dialog


class DiscardsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        variant: Variant,
        table: ImpactTable,
        deck: DeckId,
        recover: Callable[[str | None, str], object],
    ) -> None:
        """`recover` is given a holder and a card's id."""
        super().__init__(parent, tr("Discards of the {deck} deck", deck=DECKS[deck]), 700)
        holders = hands.holder_options(table)

        def offered(face: CardPicture) -> CardPicture:
            actions = (
                ActionButton(
                    label=tr("Back in hand: {name}", name=excerpt(one.label, 30)),
                    preset={"to": one.id, "card": face.id},
                )
                for one in holders
            )
            return replace(face, actions=tuple(actions))

        def take(action: ActionButton) -> None:
            self.accept()
            recover(hands.holder_of(table, str(action.preset["to"])), str(action.preset["card"]))

        self.spread = CardSpread(take)
        self.spread.show_cards([offered(picture(card)) for card in piles.discards(variant, table, deck)])
        self.body.addWidget(
            small(tr("An empty deck is remade from its discards. Click a card to take it back."))
        )
        self.body.addWidget(self.spread)
        self.body.addStretch(1)
        self.add_button(tr("Close"), self.reject, primary=True)
