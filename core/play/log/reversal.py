"""Takes one old patch's effect out of a value that has moved on since."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.games import Games
from core.model.changes import Patch
from core.model.documents import AnyCampaign, AnyCharacter, Document
from core.model.errors import Refusal
from core.model.forms.fields import Number, Rating, find
from core.model.kinds import CAMPAIGN, CHARACTER, KINDS
from core.model.values import Json, get_in, own_part, plain, put_in
from core.rules.game import AnyGame
from core.storage.codec import to_document, with_defaults


class NotReversible(Exception):
    """The value was replaced or used up since, so the old effect is no longer in it."""


def without_patch(games: Games, document: Document, logged: Patch) -> Document:
    """A character or a campaign as it would be without a patch of the log. Raises `NotReversible`."""
    if not (CHARACTER.holds(document) or CAMPAIGN.holds(document)):
        raise NotReversible
    game = games.of(document)
    patch, data = with_defaults(games, logged, game.id), plain(document)
    try:
        ladder = game.ladders.get(patch.path[1:], ())
        now = get_in(data, patch.path)
        if own_part(patch.path) and not ladder:
            value = _reverse_own(game, document, patch, now)
        else:
            value = reverse(patch.before, patch.after, now, ladder)
            if type(value) is int and now != patch.after and CHARACTER.holds(document):
                # A point that has been refilled since, as Luck is, does not come back twice.
                dots = find(game.sheet_sections(document.sheet), patch.path[1:])
                value = min(value, dots.most) if isinstance(dots, Rating) else value
        corrected = to_document(games, KINDS[patch.kind], put_in(data, patch.path, value))
    except (LookupError, Refusal):
        raise NotReversible from None
    if CHARACTER.holds(corrected):
        return replace(corrected, sheet=game.settle(corrected.sheet, corrected.sheet))
    assert CAMPAIGN.holds(corrected)
    return replace(corrected, clocks=tuple(clock.moved(0) for clock in corrected.clocks))


def _reverse_own(game: AnyGame, document: AnyCharacter | AnyCampaign, patch: Patch, now: Json) -> Json:
    """For an added field, whose empty list is not stored, and whose number can be under 0."""
    before, after = patch.before, patch.after
    if patch.path[-1] in ("ticks", "rows"):
        return reverse(before or [], after or [], now or [])
    if not (type(before) is int and type(after) is int and type(now) is int) or now == after:
        return reverse(before, after, now)
    form = game.settings(document.state) if CAMPAIGN.holds(document) else ()
    field = find(game.sheet_sections(document.sheet) if CHARACTER.holds(document) else form, patch.path[1:])
    number = now + before - after
    return max(field.least, min(field.most, number)) if isinstance(field, Number) else number


def reverse(before: Json, after: Json, now: Json, ladder: Sequence[Json] = ()) -> Json:
    """`now`, without the step from `before` to `after`. All are plain JSON values."""
    if before == after:
        return now
    if now == after:
        return before
    values = (before, after, now)
    if ladder:
        if not all(value in ladder for value in values):
            # As a die that other rules allowed.
            raise NotReversible
        rung = ladder.index(now) + ladder.index(before) - ladder.index(after)
        return ladder[max(0, min(len(ladder) - 1, rung))]
    if type(before) is int and type(after) is int and type(now) is int:
        return max(0, now + before - after)
    if (
        isinstance(before, dict)
        and isinstance(after, dict)
        and isinstance(now, dict)
        and before.keys() == after.keys() == now.keys()
    ):
        return {key: reverse(before[key], after[key], now[key]) for key in now}
    if isinstance(before, list) and isinstance(after, list) and isinstance(now, list):
        return _reverse_rows(before, after, now)
    if now == before:
        return now
    raise NotReversible


def _id(row: Json) -> Json:
    return row.get("id") if isinstance(row, dict) else None


def _reverse_rows(before: list[Json], after: list[Json], now: list[Json]) -> list[Json]:
    removed, added = list(before), []
    for row in after:
        if row in removed:
            removed.remove(row)
        else:
            added.append(row)
    if added and not removed and all(_id(row) and _id(row) not in map(_id, now) for row in added):
        # As a move that was played, or a bonus that was spent.
        raise NotReversible
    rows = list(now)
    for row in added:
        # Rows with an id can have been edited, by the patch and since.
        old = next((one for one in removed if _id(row) is not None and _id(one) == _id(row)), None)
        index = next(
            (i for i, one in enumerate(rows) if one == row or (_id(row) and _id(one) == _id(row))), None
        )
        if old is not None:
            removed.remove(old)
        if index is None:
            continue
        if old is None:
            del rows[index]
        else:
            rows[index] = reverse(old, row, rows[index])
    for row in removed:
        if _id(row) and _id(row) in map(_id, rows):
            # As a card that was played, and has been drawn again.
            raise NotReversible
        rows.insert(before.index(row), row)
    return rows
