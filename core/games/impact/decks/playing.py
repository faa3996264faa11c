"""Playing a card, from a hand or from the Challenge: what it does, and the draws that follow."""

from core.games.impact.cards import CARD_KINDS, STANDARD_COUNTS, CardKind, DeckCard, DeckId, picture
from core.games.impact.decks import hands
from core.games.impact.sheet import OPPORTUNITY_DICE, gain_bonus, gain_spark
from core.games.impact.state import ImpactTable
from core.model.forms.answers import Answers
from core.model.forms.fields import Choice, Field, Note, Option, TextBox, Toggle
from core.model.text import excerpt, join, tr, trc
from core.rules.game import WORDS
from core.rules.table import person_options, someone_else

_NO_DRAW = "none"


def kind_options(kinds: tuple[CardKind, ...]) -> tuple[Option, ...]:
    return tuple(
        Option(kind, CARD_KINDS[kind].label, CARD_KINDS[kind].hint)
        if kind
        else Option("", trc("card", "Not told"))
        for kind in kinds
    )


def _may_stand_for(card: DeckCard) -> tuple[CardKind, ...]:
    if card.kind == "joker":
        return tuple(kind for kind in STANDARD_COUNTS if kind != "joker")
    return (card.kind,) if card.kind else ("", *(kind for kind in CARD_KINDS if kind not in ("", "joker")))


def _played_as(card: DeckCard, answers: Answers) -> CardKind:
    kinds = _may_stand_for(card)
    return answers.one_of("as", kinds, kinds[0])


def _ask_draw(
    table: ImpactTable, answers: Answers, number: int, allowed: tuple[DeckId, ...], real: bool
) -> tuple[Field, ...]:
    decks = hands.deck_options(table, allowed)
    usual = _NO_DRAW if real else next((str(one.id) for one in decks if not one.disabled), _NO_DRAW)
    key, noted = f"draw{number}", f"real{number}"
    chosen = answers.text(key, usual)
    return (
        Choice(
            path=(key,),
            label=tr("Then draw") if number == 1 else tr("And draw"),
            value=chosen,
            options=(*decks, Option(_NO_DRAW, tr("Not here"), tr("No draw, or one from a real deck."))),
            chips=True,
        ),
        TextBox(
            path=(noted,),
            label=tr("Real card drawn"),
            value=answers.text(noted),
            suggestions=tuple(rules.label for kind, rules in CARD_KINDS.items() if kind),
            hidden=chosen != _NO_DRAW or table.actor is None,
        ),
    )


def questions(table: ImpactTable, answers: Answers, card: DeckCard, real: bool) -> tuple[Field, ...]:
    """A `real` card is followed by draws from real decks, unless the player says otherwise."""
    kinds, kind, face = _may_stand_for(card), _played_as(card, answers), picture(card)
    stands_for = CARD_KINDS[kind].label if kind != card.kind else ""
    title = join((face.title if card.kind else card.name, stands_for), " → ")
    people = (*person_options(one for one in table.party if not one.sheet.out), someone_else())
    draws = enumerate(CARD_KINDS[kind].draws, 1)
    return (
        Note(path=("title",), label=tr("Card"), bare=True, strong=True, value=title, hidden=not title),
        Note(
            path=("text",), label=tr("Text"), bare=True, value=excerpt(card.text, 1000), hidden=not card.text
        ),
        Choice(
            path=("as",),
            label=tr("Played as"),
            value=kind,
            options=kind_options(kinds),
            chips=True,
            hidden=len(kinds) == 1,
        ),
        Note(path=("rule",), label=tr("Effect"), bare=True, value=CARD_KINDS[kind].hint, hidden=not kind),
        TextBox(path=("story",), label=tr("What happens"), value=answers.text("story"), lines=2),
        # A card that is played is public, so the log names it.
        TextBox(
            path=(WORDS,),
            label=tr("What happens"),
            value=str(join((title, answers.text("story")), " — ")),
            hidden=True,
        ),
        Choice(
            path=("for",),
            label=tr("+2 D6 on the next roll of"),
            value=answers.choice(
                "for", next((one.id for one in people if one.id == table.actor_id), people[0].id)
            ),
            options=people,
            hidden=kind != "opportunity" or table.actor is not None,
        ),
        Toggle(
            path=("spark",),
            label=tr("Use it as a Spark"),
            hint=tr("The Spark goes on the sheet, ready for the roll."),
            value=answers.flag("spark"),
            hidden=kind != "bonus" or table.actor is None,
        ),
        *(field for number, allowed in draws for field in _ask_draw(table, answers, number, allowed, real)),
    )


def play(table: ImpactTable, answers: Answers, card: DeckCard) -> ImpactTable:
    """The card's effect and its draws, for the actor. The caller moves the card itself."""
    kind, player = _played_as(card, answers), table.actor_id
    if kind == "opportunity":
        origin = str(CARD_KINDS[kind].label)
        table = table.update(
            player or answers.text("for"), lambda sheet: gain_bonus(sheet, OPPORTUNITY_DICE, origin, "next")
        )
    elif kind == "bonus" and answers.flag("spark"):
        table = table.update(player, gain_spark)
    for number, allowed in enumerate(CARD_KINDS[kind].draws, 1):
        if answers.text(f"draw{number}", _NO_DRAW) != _NO_DRAW:
            table = hands.draw_for(table, player, answers.one_of(f"draw{number}", allowed))
        elif name := answers.text(f"real{number}").strip():
            table = hands.note_real_card(table, player, name)
    return table
