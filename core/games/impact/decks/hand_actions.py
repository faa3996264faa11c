"""What anyone does with their own hand. With no actor, it is the Intrigueur's."""

from functools import partial

from core.games.impact.decks import hands, playing
from core.games.impact.decks.deck_actions import ask_deck, chosen_deck
from core.games.impact.sheet import is_real
from core.games.impact.state import ImpactAction, ImpactTable
from core.games.impact.variant import Variant
from core.model.forms.answers import Answers
from core.model.forms.fields import Field
from core.model.text import tr
from core.rules.game import GameAction
from core.rules.record_fields import Questions
from core.rules.table import SOMEONE_ELSE, someone_else


def _ask_draw(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    """Nothing, where only the Impact deck has cards."""
    question = ask_deck(variant, table, answers)
    return (question,) if any(not option.disabled for option in question.options[1:]) else ()


def _draw(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    return hands.draw_for(variant, table, table.actor_id, chosen_deck(answers))


def _ask_play(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    card = hands.card_in_hand(table, answers.text("card"))
    return playing.questions(variant, hands.take_out(table, card), answers, card, is_real(card))


def _play(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    card = hands.card_in_hand(table, answers.text("card"))
    return playing.play(variant, hands.take_out(table, card), answers, card)


def _discard(table: ImpactTable, answers: Answers) -> ImpactTable:
    return hands.take_out(table, hands.card_in_hand(table, answers.text("card")))


def _ask_give(table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    giver = table.actor_id or hands.INTRIGUEUR
    others = (*(one for one in hands.holder_options(table) if one.id != giver), someone_else())
    return (Questions(answers).choice("to", tr("Given to"), others, chips=True),)


def _give(table: ImpactTable, answers: Answers) -> ImpactTable:
    card, to = hands.card_in_hand(table, answers.text("card")), answers.text("to")
    table = hands.take_out(table, card)
    return table if to == SOMEONE_ELSE else hands.give(table, hands.holder_of(table, to), card)


def actions(variant: Variant) -> tuple[ImpactAction, ...]:
    return (
        GameAction(
            id="cards_draw",
            label=tr("Draw a card"),
            hint=tr("Pick a deck, and take its top card unseen."),
            ask=partial(_ask_draw, variant),
            run=partial(_draw, variant),
        ),
        GameAction(
            id="cards_play",
            label=tr("Play a card"),
            ask=partial(_ask_play, variant),
            run=partial(_play, variant),
        ),
        GameAction(id="cards_give", label=tr("Give a card"), ask=_ask_give, run=_give),
        GameAction(id="cards_discard", label=tr("Discard a card"), run=_discard),
    )
