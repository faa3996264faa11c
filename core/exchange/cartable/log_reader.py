"""A campaign file's log, checked so that every entry can be shown."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from core.exchange.cartable.ids import id_key, tidy_id
from core.exchange.coercion import FieldWarnings, as_number, fitted, loose
from core.exchange.json_reader import MAX_DEPTH, child, parse_part
from core.games import Games
from core.model.changes import Patch
from core.model.documents import AnyCampaign
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY
from core.model.log.entry import AnyEntry
from core.model.log.rolls import MAX_POOL
from core.model.progress import Progress
from core.model.text import join, tr
from core.model.values import MAX_TEXT, InvalidValue, Json, Path, Stored, plain, typed
from core.play.words.differences import explain
from core.rules.game import AnyGame
from core.rules.table import Table
from core.storage.codec import for_game, patched_type

PATCH_LISTS = ("costs", "effects", "waiting_costs", "waiting_effects")
# What a roll or an event can change. Cancelling an entry writes to these paths.
_PATCHED = {
    CHARACTER.name: {"sheet", "session", "scene", "session_ended", "absent"},
    CAMPAIGN.name: {"state", "clocks", "session", "scene", "session_ended"},
}
# How rules fail on values that the app itself never makes.
_FAULTS = (
    Refusal,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    StopIteration,
    RecursionError,
)


def read_log(
    games: Games,
    rows: Json | list[msgspec.Raw],
    campaign: AnyCampaign,
    warnings: FieldWarnings,
    progress: Progress,
) -> tuple[AnyEntry, ...]:
    return tuple(_entries(games, rows, campaign, warnings, progress))


def digest_of(value: Stored | tuple[Json | Stored | Path, ...]) -> bytes:
    """Stands for a value, among too many to keep."""
    return blake2b(msgspec.json.encode(value), digest_size=16).digest()


def _entries(
    games: Games,
    rows: Json | list[msgspec.Raw],
    campaign: AnyCampaign,
    warnings: FieldWarnings,
    progress: Progress,
) -> Iterator[AnyEntry]:
    if not isinstance(rows, list):
        raise InvalidValue("log", tr("must be a list"))
    game = games.of(campaign)
    kind = for_game(games, ENTRY.stored_as, game.id)
    decoder = msgspec.json.Decoder(kind)
    checker = _Checker(game)
    digests: dict[str, bytes] = {}
    for index, row in enumerate(rows):
        progress(index, len(rows))
        where = child("log", index)
        entry = _decode_untouched(row, decoder)
        # An entry of format 1 lacks fields, and so may the values of its patches.
        if entry is None or not _is_written_as(entry, row):
            if entry is None:
                data = parse_part(bytes(row).decode(), where, 3) if isinstance(row, msgspec.Raw) else row
                entry = fitted(data, kind, warnings, where)
            lists = {name: getattr(entry, name) for name in PATCH_LISTS}
            entry = replace(
                entry,
                **{
                    name: tuple(_fitted_patch(games, game, one) for one in some)
                    for name, some in lists.items()
                },
            )
        if loose(entry.game) not in ("", game.id):
            raise InvalidValue(child(where, "game"), tr("must be the campaign’s game"))
        entry = replace(entry, id=tidy_id(entry.id, child(where, "id")), game=game.id, campaign=campaign.id)
        checker.check(entry, where)
        key, digest = id_key(entry.id), digest_of(entry)
        if key not in digests:
            digests[key] = digest
            yield entry
        elif digests[key] != digest:
            raise InvalidValue(child(where, "id"), tr("this id is used twice in the file"))


def _is_written_as(value: Json | Stored, row: Json | msgspec.Raw) -> bool:
    return isinstance(row, msgspec.Raw) and msgspec.json.encode(value) == bytes(row)


def _decode_untouched(row: Json | msgspec.Raw, decoder: msgspec.json.Decoder[AnyEntry]) -> AnyEntry | None:
    """The fast way, for a line that no one has touched; None for any other."""
    if not isinstance(row, msgspec.Raw) or len(row) > MAX_TEXT:
        return None
    try:
        entry = decoder.decode(row)
        # Either test fails on a field given twice, which msgspec lets through.
        return entry if _is_written_as(entry, row) or _is_written_as(msgspec.json.decode(row), row) else None
    except (msgspec.DecodeError, RecursionError):
        return None


def _fitted_patch(games: Games, game: AnyGame, patch: Patch) -> Patch:
    """A patch's values have no type of their own: they take that of the field that they were written to."""
    path = tuple(step.lower() if isinstance(step, str) else step for step in patch.path)
    try:
        kind = patched_type(games, replace(patch, path=path), game.id)
        lost = FieldWarnings()
        before, after = (_fitted_value(value, kind, lost) for value in (patch.before, patch.after))
    except _FAULTS:
        return replace(patch, path=tuple(map(as_number, patch.path)))
    return patch if lost.unknown else replace(patch, path=path, before=before, after=after)


def _fitted_value(value: Json, kind: type[Json], warnings: FieldWarnings) -> Json:
    # Most values need no fitting, which is slow.
    with suppress(Refusal):
        return plain(typed(value, kind))
    return plain(fitted(value, kind, warnings))


def _depth(value: Json) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


class _Checker:
    """Types cannot say whether dice fit their roll, so each entry is put into words once, as a trial."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._sound: set[bytes] = set()

    def check(self, entry: AnyEntry, where: str) -> None:
        for name in PATCH_LISTS:
            for index, patch in enumerate(getattr(entry, name)):
                if not self._patch_is_sound(patch):
                    raise InvalidValue(
                        child(child(where, name), index), tr("no roll or event makes this change")
                    )
        if not self._dice_are_sound(entry):
            raise InvalidValue(where, tr("these dice do not fit this roll"))

    def _patch_is_sound(self, patch: Patch) -> bool:
        if not patch.path or patch.path[0] not in _PATCHED.get(patch.kind, ()):
            return False
        key = digest_of((patch.path, patch.before, patch.after))
        if key not in self._sound:
            try:
                # A patch's values lie five levels down in the file.
                if _depth([patch.before, patch.after]) + 4 > MAX_DEPTH:
                    return False
                if difference := explain(self._game, patch):
                    str(difference.summary)
            except _FAULTS:
                return False
            self._sound.add(key)
        return True

    def _dice_are_sound(self, entry: AnyEntry) -> bool:
        groups = [group for move in entry.roll.moves for group in move.thrown] if entry.roll else []
        groups += entry.plain.thrown if entry.plain else ()
        if any(face > group.sides for group in groups for face in group.faces):
            return False
        key = digest_of((entry.roll, entry.finished))
        if entry.roll and key not in self._sound:
            try:
                told = self._game.rolls.read(entry.roll)
                words = (told.subject, told.breakdown, told.total, told.title, told.detail, told.story)
                str(join((*words, *told.tags)))
                # Steps add a few dice to a pool that is at its limit, never as many again.
                if len(told.dice) > 2 * MAX_POOL:
                    return False
                self._game.rolls.expected(entry.roll)
                if not entry.finished:
                    # It can be resumed.
                    with suppress(Refusal):
                        self._game.rolls.steps(Table(), entry.roll)
                        self._game.rolls.odds(Table(), entry.roll)
            except _FAULTS:
                return False
            self._sound.add(key)
        return True
