"""Log entries that can be stored in a player's library, and say no more than their public summary."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct, inspect
from msgspec.structs import replace

from core.games import game_of
from core.model.errors import Refusal
from core.model.log_entry import AnyEntry, Deed, LogEntry, Translation
from core.model.rolls import Roll
from core.model.text import LANGUAGES, in_language, join
from core.model.values import MAX_TEXT, Path, Stored, set_at
from core.play.log_text import summarise
from core.play.visibility import players_of
from core.public.log import PublicEntry, known_people, public_entry
from core.storage.codec import for_game
from core.workspace import Workspace

_Value = Struct | tuple["_Value", ...] | str | int | None


def public_entries(workspace: Workspace, entries: Iterable[AnyEntry]) -> Iterator[AnyEntry]:
    """A roll that is still open is left out: it could be finished in two libraries."""
    for entry in entries:
        if (entry.finished or not entry.counts) and (stored := _in_every_language(workspace, entry)):
            yield stored


def _in_every_language(workspace: Workspace, entry: AnyEntry) -> AnyEntry | None:
    """The same whatever the GM's language, so that next week's file does not differ for that alone."""
    with in_language(LANGUAGES[0]):
        if (summary := public_entry(workspace, entry)) is None:
            return None
        stored = _stored(workspace, entry, summary)
        in_words_alone = (stored.event, stored.deeds) != (entry.event, _changes(summary))
    translations = []
    for code in LANGUAGES[1:] if stored.deeds or in_words_alone else ():
        with in_language(code):
            if summary := public_entry(workspace, entry):
                event, deeds = _all_in_words(summary) if in_words_alone else (entry.event, _changes(summary))
                if (event, deeds) != (stored.event, stored.deeds):
                    translations.append(Translation(code, event, deeds))
    return replace(stored, translations=tuple(translations))


def _stored(workspace: Workspace, entry: AnyEntry, summary: PublicEntry) -> AnyEntry:
    """With its dice, if they read exactly as the summary does. Otherwise with the summary's words alone."""
    roller = entry.character if entry.character in players_of(workspace, entry) else None
    bare: AnyEntry = LogEntry(
        id=entry.id,
        at=entry.at,
        clock_time=entry.clock_time,
        game=entry.game,
        campaign=entry.campaign,
        character=roller,
        players=(roller,) if roller else (),
        session=summary.session,
        scene=summary.scene,
        who=entry.who if roller else str(summary.who),
        stake=summary.stake,
        note=summary.note,
        page=entry.page,
        undone=entry.undone,
        cancelled=entry.cancelled,
        corrected=entry.corrected,
    )
    whole = replace(
        bare,
        roll=_without_unread_words(entry.game, entry.roll) if entry.roll and entry.finished else None,
        plain=entry.plain,
        event=entry.event,
        people=known_people(workspace, entry),
        deeds=_changes(summary),
    )
    if _reads_as(whole, summary):
        return whole
    event, deeds = _all_in_words(summary)
    return replace(bare, event=event, deeds=deeds)


def _changes(summary: PublicEntry) -> tuple[Deed, ...]:
    return _in_words(str(join(summary.changes, "\n")))


def _all_in_words(summary: PublicEntry) -> tuple[str, tuple[Deed, ...]]:
    """An event's name, and its deeds."""
    display = summary.display
    lines = (*summary.throws, join((summary.verdict, display.detail)), *summary.changes)
    told = join((join((display.breakdown, display.total), " = "), *lines), "\n")
    return str(display.subject)[:MAX_TEXT], _in_words(str(told))


def _in_words(changes: str) -> tuple[Deed, ...]:
    """A patch holds more than its line of the log tells. A deed that no action names reads as it is."""
    return (Deed(changes[:MAX_TEXT]),) if changes else ()


def _reads_as(entry: AnyEntry, summary: PublicEntry) -> bool:
    own = summarise(entry)
    return own.display == summary.display and "\n".join(own.lines()) == "\n".join(summary.lines())


def _without_unread_words(game_id: str, roll: Roll[Stored, Stored]) -> Roll[Stored, Stored]:
    """Empties each text that the roll reads the same without, as the id of a secret clock."""
    rules = game_of(game_id).rolls
    reading = rules.read(roll), rules.expected(roll)
    choices = (("moves", index, "choice") for index, move in enumerate(roll.moves) if move.choice)
    for path, empty in (
        *_texts(roll.options, ("options",)),
        *_texts(roll.pool, ("pool",)),
        *((path, "") for path in choices),
    ):
        try:
            emptied = set_at(roll, path, empty, for_game(Roll, game_id))
            if (rules.read(emptied), rules.expected(emptied)) == reading:
                roll = emptied
        except (Refusal, LookupError, ValueError):
            continue
    return roll


def _texts(value: _Value, path: Path) -> Iterator[tuple[Path, str | None]]:
    """The path of each free text, with each value that could stand for none."""
    if isinstance(value, Struct):
        for name in _fields_with_texts(type(value)):
            yield from _texts(getattr(value, name), (*path, name))
    elif isinstance(value, tuple):
        for index, row in enumerate(value):
            yield from _texts(row, (*path, index))
    elif isinstance(value, str) and value:
        yield path, ""
        yield path, None


@cache
def _fields_with_texts(record_type: type[Struct]) -> tuple[str, ...]:
    described = inspect.type_info(record_type)
    assert isinstance(described, inspect.StructType)
    fixed = inspect.LiteralType | inspect.IntType | inspect.BoolType
    return tuple(field.name for field in described.fields if not isinstance(field.type, fixed))
