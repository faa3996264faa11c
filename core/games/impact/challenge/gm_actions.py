"""What the Intrigueur does: preparing Challenges, bringing one to the table, and editing any of them."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from core.games.impact.cards import ANY_DECK, CARD_KINDS, DECKS
from core.games.impact.challenge import board, dealing, sides
from core.games.impact.challenge.log_text import KINDS
from core.games.impact.decks import hands, piles, playing
from core.games.impact.state import MAX_CARDS, MAX_LINKED, Card, Challenge, ImpactAction, ImpactTable, Row
from core.games.impact.variant import Variant
from core.model.documents import new_id
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Choice, Field, Note, Option, TextBox, options_of
from core.model.text import DisplayText, join, tr
from core.rules.game import GameAction
from core.rules.record_fields import Questions

Ask = Callable[[Challenge, Answers], tuple[Field, ...]]
_FACES: tuple[Literal["visible", "hidden"], ...] = ("visible", "hidden")
_ABOUT_KINDS = {
    "obstacle": tr("a run of obstacles, too tangled for one roll."),
    "conflict": tr("each side means to hurt the other."),
    "competition": tr("several sides want what only one can have."),
}


def _prepared(table: ImpactTable, challenge_id: str) -> Challenge:
    for challenge in table.own_state.prepared:
        if challenge.id == challenge_id:
            return challenge
    raise Refusal(tr("This Challenge is no longer prepared."))


def _target(table: ImpactTable, answers: Answers) -> Challenge:
    """The prepared Challenge that the answers name, or else the one under way."""
    current = table.own_state.challenge
    named = answers.text("challenge")
    return (
        _prepared(table, named) if named and not (current and current.id == named) else board.running(table)
    )


def _row(challenge: Challenge, answers: Answers) -> Row:
    for row in challenge.rows:
        if row.id == answers.text("row", challenge.rows[0].id):
            return row
    raise Refusal(tr("This row is no longer in the Challenge."))


def _laid(challenge: Challenge, row: Row, answers: Answers) -> Challenge:
    counts = {face: answers.number(face) for face in _FACES}
    if min(counts.values()) < 0 or not sum(counts.values()):
        raise Refusal(tr("Lay one card at least."))
    if len(challenge.on_table) + sum(counts.values()) > MAX_CARDS:
        raise Refusal(tr("A Challenge has {most} cards on the table at most.", most=MAX_CARDS))
    cards = (
        Card(id=new_id(), row=row.id, place=face) for face, count in counts.items() for _ in range(count)
    )
    return replace(challenge, cards=(*challenge.cards, *cards))


def _ask_cards(answers: Answers, hidden: int, each: bool = False) -> tuple[Field, ...]:
    ask = Questions(answers, hidden=hidden, visible=1)
    return (
        ask.counter("hidden", tr("Hidden cards in each") if each else tr("Hidden cards"), most=MAX_CARDS),
        ask.counter("visible", tr("Visible cards in each") if each else tr("Visible cards"), most=MAX_CARDS),
    )


def _ask_title(ask: Questions) -> tuple[Field, ...]:
    kind = ask.choice("kind", tr("Kind of Challenge"), options_of(KINDS), chips=True)
    return (ask.text("name", tr("Name")), kind)


def _ask_layout(ask: Questions) -> Choice:
    layouts = options_of({"rows": tr("In rows"), "columns": tr("In columns")})
    return ask.choice("layout", tr("Laid"), layouts, chips=True)


def _ask_rename(challenge: Challenge, answers: Answers) -> tuple[Field, ...]:
    layout = "columns" if challenge.columns else "rows"
    ask = Questions(answers, name=challenge.name, kind=challenge.kind, layout=layout)
    return (*_ask_title(ask), _ask_layout(ask))


def _titled(challenge: Challenge, answers: Answers) -> Challenge:
    columns = answers.one_of("layout", ("rows", "columns")) == "columns"
    return replace(challenge, name=answers.text("name"), kind=answers.one_of("kind", KINDS), columns=columns)


def _ask_new(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    busy = why_no_start(table)
    ask = Questions(
        answers,
        start=not busy,
        parts=2,
        deck="" if piles.why_no_draw(variant, table, "challenge") else "challenge",
    )
    blank = Option("", tr("Blank cards"), tr("For real cards, or cards that you name yourself."))
    teams = tr("For teams or a rival NPC, choose “Sides…” in the Challenge’s menu.")
    later = tr("Otherwise it is kept for later, out of the players’ sight.")
    competing = answers.text("kind") == "competition"
    about = (tr("{field}: {change}", field=name, change=_ABOUT_KINDS[kind]) for kind, name in KINDS.items())
    linked = ask.toggle(
        "linked", tr("Linked Challenge"), hint=tr("Several sets of cards, each fought on its own.")
    )
    return (
        *_ask_title(ask),
        Note(
            path=("about",), label=tr("Kinds of Challenge"), bare=True, explains=True, value=join(about, "\n")
        ),
        ask.toggle("one_each", tr("Each player is a side"), hint=teams, hidden=not competing),
        ask.choice(
            "deck", tr("Dealt from"), (blank, *hands.deck_options(variant, table, ANY_DECK)), chips=True
        ),
        linked,
        ask.counter("parts", tr("Linked parts"), least=2, most=MAX_LINKED, hidden=not linked.value),
        *_ask_cards(answers, 3, each=linked.value),
        _ask_layout(ask),
        ask.toggle("start", tr("Put it on the table now"), hint=later, disabled=busy),
    )


def _new(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    if answers.text("kind") not in KINDS:
        raise Refusal(tr("Choose a kind of Challenge."))
    count = answers.number("parts") if answers.flag("linked") else 1
    if not 1 <= count <= MAX_LINKED:
        raise Refusal(tr("A Challenge links {most} rows at most.", most=MAX_LINKED))
    rows = tuple(Row(id=new_id()) for _ in range(count))
    deck = answers.one_of("deck", DECKS) if answers.text("deck") else None
    challenge = _titled(Challenge(id=new_id(), rows=rows, deck=deck), answers)
    for row in rows:
        challenge = _laid(challenge, row, answers)
    if challenge.kind == "competition" and answers.flag("one_each"):
        challenge = replace(challenge, sides=sides.one_each(table))
    table = dealing.deal_added(variant, table, challenge)
    return _start(table, Answers({"challenge": challenge.id})) if answers.flag("start") else table


def why_no_start(table: ImpactTable, challenge: Challenge | None = None) -> DisplayText:
    if board.under_way(table):
        return tr("A Challenge is already under way.")
    return tr("Lay one card at least.") if challenge and not challenge.on_table else ""


def _start(table: ImpactTable, answers: Answers) -> ImpactTable:
    challenge = _prepared(table, answers.text("challenge"))
    if reason := why_no_start(table, challenge):
        raise Refusal(reason)
    return board.put(_delete(table, answers), challenge)


def _delete(table: ImpactTable, answers: Answers) -> ImpactTable:
    state, challenge = table.own_state, _prepared(table, answers.text("challenge"))
    return table.with_state(
        replace(state, prepared=tuple(one for one in state.prepared if one is not challenge))
    )


def _duplicate(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    """The one on the table can be copied even when it is over."""
    current = table.own_state.challenge
    return dealing.duplicate(
        variant, table, current if current and "challenge" not in answers else _target(table, answers)
    )


def _put_away(table: ImpactTable, _: Answers) -> ImpactTable:
    """One that is not over goes back among the prepared ones, as it stands."""
    state = table.own_state
    if state.challenge is None:
        raise Refusal(tr("No Challenge is under way."))
    kept = () if state.challenge.result else (state.challenge,)
    return table.with_state(replace(state, challenge=None, prepared=(*state.prepared, *kept)))


def _edit(
    variant: Variant,
    action_id: str,
    label: DisplayText,
    rule: Callable[[Challenge, Answers], Challenge],
    ask: Ask | None = None,
) -> ImpactAction:
    """An action that changes one Challenge, prepared or under way."""

    def run(table: ImpactTable, answers: Answers) -> ImpactTable:
        before = _target(table, answers)
        return dealing.deal_added(variant, table, rule(before, answers), before.cards)

    def questions(table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
        return ask(_target(table, answers), answers) if ask else ()

    return GameAction(id=action_id, label=label, place="panel", run=run, ask=questions if ask else None)


def _row_name(challenge: Challenge, name: str) -> TextBox:
    return TextBox(
        path=("name",), label=tr("Name") if challenge.columns else tr("Name of the row"), value=name
    )


def _ask_new_row(challenge: Challenge, answers: Answers) -> tuple[Field, ...]:
    return (_row_name(challenge, answers.text("name")), *_ask_cards(answers, 2))


def _ask_row_name(challenge: Challenge, answers: Answers) -> tuple[Field, ...]:
    return (_row_name(challenge, answers.text("name", _row(challenge, answers).name)),)


def _add_row(challenge: Challenge, answers: Answers) -> Challenge:
    if len(challenge.rows) == MAX_LINKED:
        raise Refusal(tr("A Challenge links {most} rows at most.", most=MAX_LINKED))
    row = Row(id=new_id(), name=answers.text("name"))
    return _laid(replace(challenge, rows=(*challenge.rows, row)), row, answers)


def _name_row(challenge: Challenge, answers: Answers) -> Challenge:
    row = _row(challenge, answers)
    rows = tuple(replace(one, name=answers.text("name")) if one is row else one for one in challenge.rows)
    return replace(challenge, rows=rows)


def _remove_row(challenge: Challenge, answers: Answers) -> Challenge:
    row = _row(challenge, answers)
    if len(challenge.rows) == 1:
        raise Refusal(tr("A Challenge keeps one row at least."))
    # Cards that were already won or discarded still count.
    return replace(
        challenge,
        rows=tuple(one for one in challenge.rows if one is not row),
        cards=tuple(card for card in challenge.cards if card.row != row.id or not card.on_table),
    )


def _ask_card(challenge: Challenge, answers: Answers) -> tuple[Field, ...]:
    card = board.card_of(challenge, answers.text("card"))
    ask = Questions(answers, label=card.label, text=card.text, card_kind=card.kind, bonus=card.bonus)
    kinds, dealt = playing.kind_options(tuple(one for one in CARD_KINDS if one != "bonus")), bool(card.source)
    spark = tr("Only a Bonus card can stand in for a Spark.")
    bonus = ask.toggle("bonus", tr("Bonus card"), hint=spark, hidden=dealt)
    return (
        ask.text("label", tr("Name of the card")),
        ask.text("text", tr("Text"), lines=2),
        ask.choice("card_kind", tr("Kind of card"), kinds, hidden=dealt or bonus.value),
        bonus,
    )


def _name_card(challenge: Challenge, answers: Answers) -> Challenge:
    card = board.card_of(challenge, answers.text("card"))
    if not card.source:
        card = replace(card, kind=answers.one_of("card_kind", CARD_KINDS), bonus=answers.flag("bonus"))
    return board.with_card(challenge, replace(card, label=answers.text("label"), text=answers.text("text")))


def _turn_card(challenge: Challenge, answers: Answers) -> Challenge:
    card = board.card_of(challenge, answers.text("card"))
    return board.moved(challenge, card, "visible" if card.place == "hidden" else "hidden")


def _remove_card(challenge: Challenge, answers: Answers) -> Challenge:
    card = board.card_of(challenge, answers.text("card"))
    return replace(challenge, cards=tuple(one for one in challenge.cards if one is not card))


def actions(variant: Variant) -> tuple[ImpactAction, ...]:
    return (
        GameAction(
            id="challenge_new",
            label=tr("New Challenge"),
            place="panel",
            ask=partial(_ask_new, variant),
            run=partial(_new, variant),
        ),
        GameAction(id="challenge_start", label=tr("Start of a Challenge"), place="panel", run=_start),
        GameAction(id="challenge_put_away", label=tr("Put the Challenge away"), place="panel", run=_put_away),
        GameAction(
            id="challenge_delete", label=tr("Delete a prepared Challenge"), place="panel", run=_delete
        ),
        GameAction(
            id="challenge_duplicate",
            label=tr("Duplicate a Challenge"),
            place="panel",
            run=partial(_duplicate, variant),
        ),
        _edit(variant, "challenge_rename", tr("Name and kind of the Challenge"), _titled, _ask_rename),
        GameAction(
            id="challenge_sides",
            label=tr("Sides of the Compétition"),
            hint=tr(
                "Each side keeps the cards that it takes, and the largest pile wins. "
                "Players see the sides’ names."
            ),
            place="panel",
            long=True,
            ask=lambda table, answers: sides.ask(table, _target(table, answers), answers),
            run=lambda table, answers: dealing.store(
                table, sides.chosen(table, _target(table, answers), answers)
            ),
        ),
        _edit(
            variant,
            "challenge_lock",
            tr("Lock on the linked rows"),
            lambda challenge, _: replace(challenge, locked=not challenge.locked),
        ),
        _edit(variant, "challenge_add_row", tr("Add a linked row"), _add_row, _ask_new_row),
        _edit(variant, "challenge_name_row", tr("Name a row"), _name_row, _ask_row_name),
        _edit(variant, "challenge_remove_row", tr("Remove a row"), _remove_row),
        # The same three, under the names that the log gives them for columns.
        _edit(variant, "challenge_add_column", tr("Add a linked column"), _add_row, _ask_new_row),
        _edit(variant, "challenge_name_column", tr("Name a column"), _name_row, _ask_row_name),
        _edit(variant, "challenge_remove_column", tr("Remove a column"), _remove_row),
        _edit(
            variant,
            "challenge_add_card",
            tr("Add a card"),
            lambda challenge, answers: _laid(challenge, _row(challenge, answers), answers),
        ),
        _edit(variant, "challenge_name_card", tr("Name a card"), _name_card, _ask_card),
        _edit(variant, "challenge_turn_card", tr("Turn a card over"), _turn_card),
        _edit(variant, "challenge_remove_card", tr("Remove a card"), _remove_card),
    )
