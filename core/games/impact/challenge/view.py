"""A Challenge as it is drawn, for the Intrigueur or from the public state for the players."""

from fractions import Fraction

from msgspec import Struct

from core.games.impact.challenge import board, endings, log_text, moves
from core.games.impact.state import Card, Challenge, ImpactTable, Surpass
from core.games.impact.variant import Variant
from core.model.documents import shown_name
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.rules.roll import Tone


class RowView(Struct, frozen=True):
    id: str
    name: str
    cards: tuple[Card, ...]
    # Its last card has to wait for the row below.
    stays_open: bool


class Turn(Struct, frozen=True):
    """The move that is to be made now."""

    id: str
    # Who got which outcome.
    heading: DisplayText
    moves: tuple[moves.Move, ...]


class ChallengeView(Struct, frozen=True, kw_only=True):
    title: DisplayText
    tally: DisplayText
    # From the top of the table down or, as columns, from left to right.
    rows: tuple[RowView, ...]
    columns: bool
    # The piles, and who has conceded.
    standing: DisplayText
    turn: Turn | None
    surpass_dice: int
    surpass_chance: Fraction
    surpass: Surpass | None
    result: tuple[DisplayText, Tone] | None


def _name(table: ImpactTable, character_id: str | None) -> str:
    one = table.find(character_id)
    return excerpt(shown_name(one.name), 30) if one else ""


def _piles(challenge: Challenge) -> DisplayText:
    players, intrigueur = len(challenge.at("players")), len(challenge.at("intrigueur"))
    if not challenge.sides:
        return tr("Players {players} – {intrigueur} Intrigueur", players=players, intrigueur=intrigueur)
    return join(
        (
            *(log_text.pile(side.name, len(side.cards)) for side in challenge.sides),
            log_text.pile(tr("All the players"), players) if players else "",
            log_text.pile("Intrigueur", intrigueur),
        )
    )


def _standing(table: ImpactTable, challenge: Challenge) -> DisplayText:
    discarded = len(challenge.at("discarded"))
    conceded = [name for one in challenge.conceded if (name := _name(table, one))]
    return join(
        (
            _piles(challenge) if challenge.kind == "competition" else "",
            trn("{n} discarded", "{n} discarded", discarded) if discarded else "",
            trn("{names} has conceded", "{names} have conceded", len(conceded), names=", ".join(conceded))
            if conceded
            else "",
        )
    )


def _turn(variant: Variant, table: ImpactTable, challenge: Challenge) -> Turn | None:
    if challenge.result or not challenge.earned:
        return None
    earned = challenge.earned[0]
    name, outcome = _name(table, earned.character), log_text.outcome_name(variant, earned)
    heading = tr("{field}: {change}", field=name, change=outcome) if name else outcome
    return Turn(earned.id, heading, moves.offered(challenge, earned))


def of_challenge(variant: Variant, table: ImpactTable, challenge: Challenge) -> ChallengeView:
    rows = (
        RowView(row.id, row.name, cards, bool(cards) and board.must_stay_open(challenge, row.id))
        for row in reversed(challenge.rows)
        for cards in (challenge.in_row(row.id),)
    )
    return ChallengeView(
        title=log_text.title(challenge),
        tally=log_text.tally(challenge),
        rows=tuple(rows),
        columns=challenge.columns,
        standing=_standing(table, challenge),
        turn=_turn(variant, table, challenge),
        surpass_dice=endings.surpass_dice(challenge).count,
        surpass_chance=endings.surpass_chance(challenge),
        surpass=challenge.surpass,
        result=log_text.verdict(challenge),
    )
