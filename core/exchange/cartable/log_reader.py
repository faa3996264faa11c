"""A campaign file's log, checked so that every entry can be shown."""

from collections.abc import Collection
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from core.exchange.cartable.ids import tidy_id
from core.exchange.coercion import FieldWarnings, as_number, coerced, fitted, loose
from core.exchange.json_reader import check, child, parse_entry
from core.games import Games
from core.model.changes import Patch
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY
from core.model.log.entry import AnyEntry
from core.model.log.rolls import MAX_POOL
from core.model.progress import Progress, counted
from core.model.references import id_key
from core.model.text import tr
from core.model.values import MAX_TEXT, InvalidValue, Json, typed
from core.play.words.differences import explain
from core.rules.game import AnyGame
from core.rules.table import Table
from core.storage.codec import for_game, patched_type
from core.storage.search_words import keep_roll_words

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
    rows: Collection[Json | msgspec.Raw],
    game: AnyGame,
    campaign_id: str | None,
    warnings: FieldWarnings,
    progress: Progress,
) -> tuple[AnyEntry, ...]:
    """Each entry once, in the order of the file. A refusal names the entry and its field."""
    kind = for_game(games, ENTRY.stored_as, game.id)
    # One for each version of the rules.
    checkers: dict[str, _Checker] = {}
    entries: dict[str, AnyEntry] = {}
    for index, row in enumerate(counted(rows, progress)):
        where = child("log", index)
        entry = _untouched(row, kind) if isinstance(row, msgspec.Raw) else None
        if entry is None:
            data = parse_entry(row, where) if isinstance(row, msgspec.Raw) else row
            entry = fitted(data, kind, warnings, where)
        if entry.game != game.id and loose(entry.game) not in ("", game.id):
            raise InvalidValue(f"{where}.game", tr("must be the campaign’s game"))
        entry = replace(entry, id=tidy_id(entry.id, f"{where}.id"), game=game.id, campaign=campaign_id)
        if entry.rules not in checkers:
            if entry.rules and entry.rules not in games.versions:
                warnings.blank.append(f"{where}.rules")
            checkers[entry.rules] = _Checker(games, games.of(entry))
        entry = checkers[entry.rules].checked(entry, where)
        if entries.setdefault(id_key(entry.id), entry) != entry:
            raise InvalidValue(f"{where}.id", tr("this id is used twice in the file"))
    return tuple(entries.values())


def _untouched(row: msgspec.Raw, kind: type[AnyEntry]) -> AnyEntry | None:
    """The entry if its line is as Cartable writes it. Others need checking and fitting, which is slow."""
    if len(row) > MAX_TEXT:
        return None
    try:
        data = msgspec.json.decode(row)
        # A field given twice, which msgspec lets through, would not be written back.
        return msgspec.convert(data, kind) if msgspec.json.encode(data) == bytes(row) else None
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
    """A value that fits stays as it was written, without the fields that its type has gained since."""
    try:
        typed(value, kind)
    except Refusal:
        return coerced(value, kind, warnings)
    return value


class _Checker:
    """Types cannot say whether dice fit their roll, so each roll is read by its rules once, as a trial."""

    def __init__(self, games: Games, game: AnyGame) -> None:
        self._games, self._game = games, game
        # By their JSON, since a log repeats itself. Equal patches then share their memory too.
        self._patches: dict[bytes, Patch] = {}
        self._sound_dice: set[bytes] = set()

    def checked(self, entry: AnyEntry, where: str) -> AnyEntry:
        """The entry with its patches fitted. Refuses one that could not be shown."""
        if entry.roll or entry.plain:
            dice = msgspec.json.encode((entry.roll, entry.plain, entry.finished))
            if dice not in self._sound_dice and not self._dice_are_sound(entry):
                raise InvalidValue(where, tr("these dice do not fit this roll"))
            self._sound_dice.add(dice)
        for name in PATCH_LISTS:
            if written := getattr(entry, name):
                patches = [self._patch(one, f"{where}.{name}[{index}]") for index, one in enumerate(written)]
                entry = replace(entry, **{name: tuple(patches)})
        return entry

    def _patch(self, written: Patch, where: str) -> Patch:
        key = msgspec.json.encode(written)
        if key not in self._patches:
            patch = self._patches[key] = _fitted_patch(self._games, self._game, written)
            if not self._patch_is_sound(patch):
                raise InvalidValue(where, tr("no roll or event makes this change"))
        return self._patches[key]

    def _patch_is_sound(self, patch: Patch) -> bool:
        if not patch.path or patch.path[0] not in _PATCHED.get(patch.kind, ()):
            return False
        try:
            # A patch's values lie five levels down in the file.
            check([patch.before, patch.after], "", 5)
            if difference := explain(self._game, patch):
                str(difference.summary)
        except _FAULTS:
            return False
        return True

    def _dice_are_sound(self, entry: AnyEntry) -> bool:
        groups = [group for move in entry.roll.moves for group in move.thrown] if entry.roll else []
        groups += entry.plain.thrown if entry.plain else ()
        if any(group.faces and max(group.faces) > group.sides for group in groups):
            return False
        if entry.roll is None:
            return True
        rules = self._game.rolls
        try:
            display = rules.read(entry.roll)
            # Steps add a few dice to a pool that is at its limit, never as many again.
            if len(display.dice) > 2 * MAX_POOL:
                return False
            keep_roll_words(self._game, entry.roll, display)
            rules.expected(entry.roll)
            if not entry.finished:
                # It can be resumed.
                with suppress(Refusal):
                    rules.steps(Table(), entry.roll)
                    rules.odds(Table(), entry.roll)
        except _FAULTS:
            return False
        return True
