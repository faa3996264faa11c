"""The decks and the hands at the table: lines of buttons, and the one hand that is unfolded."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from core.games.impact.cards import ADVISED_HAND, DECKS, DeckId
from core.games.impact.decks import hands, piles
from core.games.impact.state import ImpactTable
from core.games.impact.variant import Variant
from core.model.forms.answers import Answer
from core.model.forms.fields import ActionButton
from core.model.text import excerpt, join, tr, trn
from gui.actions.running import run_action
from gui.context import Context
from gui.games.impact import table_of, variant_of
from gui.games.impact.discards import DiscardsDialog
from gui.widgets.buttons import Button, add_item, menu_button
from gui.widgets.labels import caption, set_name_and_hint, small
from gui.widgets.layouts import Flow, column, empty, framed, row
from gui.widgets.tabletop.playing_cards import CardSpread


class DeckBar(QWidget):
    def __init__(self, context: Context, campaign_id: str) -> None:
        super().__init__()
        self._context, self._campaign_id = context, campaign_id
        self._game_id = context.workspace.campaign(campaign_id).game
        # The option id of the holder whose hand is unfolded.
        self._unfolded = ""
        self.decks = {deck: menu_button("", partial(self._fill_deck_menu, deck), "small") for deck in DECKS}
        self.deal = Button(tr("Deal…"), partial(self._do, "cards_deal"), "small")
        decks = Flow(gap=4)
        for widget in (caption(tr("Decks")), *self.decks.values(), self.deal):
            decks.addWidget(widget)
        self.holders: dict[str, Button] = {}
        self._holders = Flow(gap=4)
        self.spread = CardSpread(self._act)
        self.draw = Button(tr("Draw a card"), lambda: self._do("cards_draw", self._holder), "small")
        self._advice = small()
        self._hand = framed(column(self.spread, row(self.draw, (self._advice, 1)), gap=4))
        self.setLayout(column(decks, self._holders, self._hand, gap=5))

    @property
    def _table(self) -> ImpactTable:
        return table_of(self._context.workspace, self._campaign_id)

    @property
    def _variant(self) -> Variant:
        return variant_of(self._context.workspace, self._campaign_id)

    @property
    def _holder(self) -> str | None:
        return None if self._unfolded == hands.INTRIGUEUR else self._unfolded

    def _do(self, action_id: str, actor_id: str | None = None, **answers: Answer) -> None:
        run_action(self._context, self, self._game_id, action_id, self._campaign_id, actor_id, answers)

    def _act(self, action: ActionButton) -> None:
        self._do(action.action_id, self._holder, **action.preset)

    def _unfold(self, option_id: str) -> None:
        self._unfolded = "" if option_id == self._unfolded else option_id
        self.show_table(self._table)

    def show_table(self, table: ImpactTable) -> None:
        variant = self._variant
        for deck, button in self.decks.items():
            left, discarded = len(piles.pile(variant, table, deck)), len(piles.discards(variant, table, deck))
            button.set_words(join((DECKS[deck], str(left))))
            name = trn("{deck} deck: {n} to draw", "{deck} deck: {n} to draw", left, deck=DECKS[deck])
            set_name_and_hint(button, name, join((name, trn("{n} discarded", "{n} discarded", discarded))))
        self._show_holders(table)
        self._hand.setVisible(self._unfolded in self.holders)
        hand = hands.hand_of(table, self._holder) if self._unfolded in self.holders else ()
        self.spread.show_cards(tuple(map(hands.playable, hand)))
        self.spread.setVisible(bool(hand))
        advice = tr("Click a card to play it.") if hand else tr("This hand is empty.")
        self._advice.tell(tr("The book allows ten cards at most.") if len(hand) > ADVISED_HAND else advice)

    def _show_holders(self, table: ImpactTable) -> None:
        names = {str(option.id): option.label for option in hands.holder_options(table)}
        if list(names) != list(self.holders):
            empty(self._holders)
            self.holders = {key: Button("", partial(self._unfold, key), "chip") for key in names}
            for widget in (caption(tr("Hands")), *self.holders.values()):
                self._holders.addWidget(widget)
        for key, chip in self.holders.items():
            count = len(hands.hand_of(table, hands.holder_of(table, key)))
            chip.dense = True
            chip.set_words(join((excerpt(names[key], 16), str(count))))
            chip.setChecked(key == self._unfolded)
            name = join((names[key], trn("{n} card in hand", "{n} cards in hand", count)))
            set_name_and_hint(chip, name, name)

    def _fill_deck_menu(self, deck: DeckId, menu: QMenu) -> None:
        variant, table, do = self._variant, self._table, partial(self._do, deck=deck)
        discarded = len(piles.discards(variant, table, deck))
        none = "" if discarded else tr("No card of this deck is discarded.")
        add_item(menu, tr("Deal…"), partial(do, "cards_deal"), piles.why_no_draw(variant, table, deck))
        add_item(menu, tr("Shuffle"), partial(do, "cards_shuffle"), piles.why_no_draw(variant, table, deck))
        add_item(menu, tr("Shuffle the discards back in"), partial(do, "cards_shuffle", discards=True), none)
        menu.addSeparator()
        add_item(menu, tr("Discards ({count})…", count=discarded), partial(self._browse, deck), none)
        add_item(menu, tr("Edit or paste the cards…"), partial(do, "cards_edit"))

    def _browse(self, deck: DeckId) -> None:
        def recover(holder: str | None, card_id: str) -> None:
            self._do("cards_recover", holder, deck=deck, card=card_id)

        DiscardsDialog(self, self._variant, self._table, deck, recover).run()
