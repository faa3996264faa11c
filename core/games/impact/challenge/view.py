"""A Challenge as it is shown: whole to the Intrigueur, and without its secrets to the players."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.documents import shown_name
from core.entry import Entry, added_in_secret
from core.games.impact.challenge import board, endings, moves, telling
from core.games.impact.state import Card, Challenge, ImpactTable, Surpass
from core.roll import Tone
from core.text import Words, excerpt, join, tr, trn


class RowView(Struct, frozen=True):
    id: str
    name: str
    cards: tuple[Card, ...]
    # Its last card has to wait for the row below.
    held: bool


class Turn(Struct, frozen=True):
    """The move that is to be made now."""

    id: str
    # Who got which outcome.
    heading: Words
    moves: tuple[moves.Move, ...]
    # How many more wait behind it.
    queued: int


class View(Struct, frozen=True, kw_only=True):
    title: Words
    tally: Words
    # From the top of the table down.
    rows: tuple[RowView, ...]
    # The piles, and who has conceded.
    standing: Words
    turn: Turn | None
    surpass_dice: int
    surpass_chance: Fraction
    surpass: Surpass | None
    result: tuple[Words, Tone] | None


def _name(table: ImpactTable, character_id: str | None) -> str:
    one = table.find(character_id)
    return excerpt(shown_name(one.name), 30) if one else ""


def _standing(table: ImpactTable, challenge: Challenge) -> Words:
    piles: Words = ""
    if challenge.kind == "competition":
        players, intrigueur = len(challenge.at("players")), len(challenge.at("intrigueur"))
        piles = tr("Players {players} – {intrigueur} Intrigueur", players=players, intrigueur=intrigueur)
    discarded = len(challenge.at("discarded"))
    conceded = [name for one in challenge.conceded if (name := _name(table, one))]
    return join(
        (
            piles,
            trn("{n} discarded", "{n} discarded", discarded) if discarded else "",
            trn("{names} has conceded", "{names} have conceded", len(conceded), names=", ".join(conceded))
            if conceded
            else "",
        )
    )


def _turn(table: ImpactTable, challenge: Challenge) -> Turn | None:
    if not challenge.earned:
        return None
    earned = challenge.earned[0]
    name, outcome = _name(table, earned.character), telling.outcome_name(earned)
    heading = tr("{field}: {change}", field=name, change=outcome) if name else outcome
    return Turn(earned.id, heading, moves.offered(challenge, earned), len(challenge.earned) - 1)


def whole(table: ImpactTable, challenge: Challenge) -> View:
    rows = (
        RowView(row.id, row.name, cards, bool(cards) and board.is_held(challenge, row.id))
        for row in reversed(challenge.rows)
        for cards in (challenge.in_row(row.id),)
    )
    return View(
        title=telling.title(challenge),
        tally=telling.tally(challenge),
        rows=tuple(rows),
        standing=_standing(table, challenge),
        turn=_turn(table, challenge),
        surpass_dice=endings.surpass_dice(challenge).count,
        surpass_chance=endings.surpass_chance(challenge),
        surpass=challenge.surpass,
        result=telling.RESULTS.get(challenge.result),
    )


def public(table: ImpactTable, log: Iterable[Entry[Any, Any]]) -> View | None:
    """What the players may see. The log, newest first, tells whether a secret roll earned the move."""
    challenge = table.state.challenge if table.state else None
    if challenge is None:
        return None
    cards = tuple(
        card if card.place == "visible" else replace(card, label="", bonus=False) for card in challenge.cards
    )
    earned = challenge.earned[:1]
    # Other events can bring the same move back, with a Challenge that was set aside.
    earning = (one for one in log if one.roll or one.event == "challenge_announce")
    if earned and added_in_secret(earned[0], earning):
        earned = ()
    players = replace(table, characters=tuple(one for one in table.characters if not one.npc))
    return whole(players, replace(challenge, cards=cards, earned=earned))
