"""Playing a card, from a hand or from the Challenge: what it does, and the draws that follow."""

from core.games.impact.cards import CARD_KINDS, STANDARD_COUNTS, CardKind, DeckCard, DeckId, picture
from core.games.impact.decks import hands
from core.games.impact.sheet import OPPORTUNITY_DICE, gain_bonus, gain_spark
from core.games.impact.state import ImpactTable
from core.games.impact.variant import Variant
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, Note, Option, TextBox
from core.model.text import excerpt, join, tr, trc
from core.rules.game import WORDS
from core.rules.record_fields import Questions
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
    variant: Variant,
    table: ImpactTable,
    answers: Answers,
    number: int,
    allowed: tuple[DeckId, ...],
    real: bool,
) -> tuple[Field, ...]:
    elsewhere = Option(_NO_DRAW, tr("Not here"), tr("No draw, or one from a real deck."))
    key, decks = f"draw{number}", (*hands.deck_options(variant, table, allowed), elsewhere)
    ask = Questions(answers, **{key: _NO_DRAW} if real else {})
    deck = ask.choice(key, tr("Then draw") if number == 1 else tr("And draw"), decks, chips=True)
    kinds = tuple(rules.label for kind, rules in CARD_KINDS.items() if kind)
    no_note = deck.value != _NO_DRAW or table.actor is None
    return (deck, ask.text(f"real{number}", tr("Real card drawn"), suggestions=kinds, hidden=no_note))


def questions(
    variant: Variant, table: ImpactTable, answers: Answers, card: DeckCard, real: bool
) -> tuple[Field, ...]:
    """A `real` card is followed by draws from real decks, unless the player says otherwise."""
    kinds, kind, face = _may_stand_for(card), _played_as(card, answers), picture(card)
    stands_for = CARD_KINDS[kind].label if kind != card.kind else ""
    title = join((face.title if card.kind else card.name, stands_for), " → ")
    people = (*person_options(one for one in table.party if not one.sheet.out), someone_else())
    draws, rule = enumerate(CARD_KINDS[kind].draws, 1), CARD_KINDS[kind].hint
    ask = Questions(answers)
    happens, text = tr("What happens"), excerpt(card.text, 1000)
    spark = tr("The Spark goes on the sheet, ready for the roll.")
    no_gift, no_spark = kind != "opportunity" or table.actor is not None, kind != "bonus" or not table.actor
    return (
        Note(path=("title",), label=tr("Card"), bare=True, strong=True, value=title, hidden=not title),
        Note(path=("text",), label=tr("Text"), bare=True, value=text, hidden=not text),
        ask.choice("as", tr("Played as"), kind_options(kinds), chips=True, hidden=len(kinds) == 1),
        Note(path=("rule",), label=tr("Effect"), bare=True, value=rule, hidden=not kind),
        ask.text("story", happens, lines=2),
        # A card that is played is public, so the log names it.
        TextBox(
            path=(WORDS,), label=happens, value=str(join((title, answers.text("story")), " — ")), hidden=True
        ),
        ask.choice("for", tr("+2 D6 on the next roll of"), people, hidden=no_gift),
        ask.toggle("spark", tr("Use it as a Spark"), hint=spark, hidden=no_spark),
        *(
            field
            for number, allowed in draws
            for field in _ask_draw(variant, table, answers, number, allowed, real)
        ),
    )


def play(variant: Variant, table: ImpactTable, answers: Answers, card: DeckCard) -> ImpactTable:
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
            table = hands.draw_for(variant, table, player, answers.one_of(f"draw{number}", allowed))
        elif name := answers.text(f"real{number}").strip():
            table = hands.note_real_card(table, player, name)
    return table
