"""The cards of a Challenge: finding it, the lock on linked rows, and moving a card."""

from msgspec.structs import replace

from core.games.impact.sheet import Sheet
from core.games.impact.state import Card, Challenge, ImpactTable, Place, Result
from core.model.documents import Character
from core.model.errors import Refusal
from core.model.text import DisplayText, tr


def under_way(table: ImpactTable) -> Challenge | None:
    challenge = table.state.challenge if table.state else None
    return challenge if challenge and not challenge.result else None


def running(table: ImpactTable) -> Challenge:
    if (challenge := under_way(table)) is None:
        raise Refusal(tr("No Challenge is under way."))
    return challenge


def contenders(table: ImpactTable, challenge: Challenge) -> tuple[Character[Sheet], ...]:
    """The players who are still in it."""
    return tuple(one for one in table.party if not one.sheet.out and one.id not in challenge.conceded)


def card_of(challenge: Challenge, card_id: object) -> Card:
    for card in challenge.on_table:
        if card.id == card_id:
            return card
    raise Refusal(tr("This card is not on the table."))


def must_stay_open(challenge: Challenge, row_id: str) -> bool:
    """Whether the row cannot be closed yet, because the one before it still has a hidden card."""
    before = dict(zip((row.id for row in challenge.rows[1:]), challenge.rows, strict=False)).get(row_id)
    if before is None or not challenge.locked:
        return False
    return any(card.place == "hidden" for card in challenge.in_row(before.id))


def lock_rule(columns: bool) -> DisplayText:
    if columns:
        return tr("A column’s last card stays while the column on its right has a hidden card.")
    return tr("A row’s last card stays while the row below has a hidden card.")


def why_stays(challenge: Challenge, card: Card) -> DisplayText:
    if len(challenge.in_row(card.row)) == 1 and must_stay_open(challenge, card.row):
        return lock_rule(challenge.columns)
    return ""


def with_card(challenge: Challenge, card: Card) -> Challenge:
    return replace(challenge, cards=tuple(card if one.id == card.id else one for one in challenge.cards))


def moved(challenge: Challenge, card: Card, place: Place) -> Challenge:
    return with_card(challenge, replace(card, place=place))


def ended(challenge: Challenge, result: Result) -> Challenge:
    return replace(challenge, result=result, earned=())


def by_piles(challenge: Challenge, intrigueur_competes: bool = True) -> Challenge:
    """Ends a Competition: the largest pile wins, among those who have not conceded."""
    piles: list[tuple[int, Result, str]] = [
        (len(side.cards), "side_won", side.name)
        for side in challenge.sides
        if not (side.members and set(side.members) <= set(challenge.conceded))
    ]
    if not piles or challenge.at("players"):
        piles.append((len(challenge.at("players")), "won", ""))
    if intrigueur_competes:
        piles.append((len(challenge.at("intrigueur")), "lost", ""))
    most = max(count for count, _, _ in piles)
    (result, winner), *tied = ((result, name) for count, result, name in piles if count == most)
    return replace(challenge, result="draw") if tied else replace(challenge, result=result, winner=winner)


def _settled(challenge: Challenge) -> Challenge:
    """Waiting moves are kept, since cancelling a roll can bring a card back."""
    if challenge.result or challenge.on_table:
        return challenge
    return by_piles(challenge) if challenge.kind == "competition" else replace(challenge, result="won")


def put(table: ImpactTable, challenge: Challenge) -> ImpactTable:
    """Makes it the Challenge on the table. With no card left, it ends there."""
    return table.with_state(replace(table.own_state, challenge=_settled(challenge)))


def discard(table: ImpactTable, card: Card) -> ImpactTable:
    """A card that was played from the Challenge under way."""
    challenge = running(table)
    if reason := why_stays(challenge, card):
        raise Refusal(reason)
    return put(table, moved(challenge, card, "discarded"))
