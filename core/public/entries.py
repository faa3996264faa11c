"""Log entries that can be stored in a player's library, and say no more than their public summary."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.games import Games
from core.model.documents import shown_name
from core.model.log.entry import AnyEntry, Deed, LogEntry, Translation
from core.model.marks import without_secrets
from core.model.text import LANGUAGES, in_language, join
from core.model.values import MAX_TEXT
from core.play.log.visibility import players_of
from core.play.words.log_text import translated
from core.play.words.sentences import Told, told
from core.public.log import is_hidden, names_an_npc, public_entry, with_public_changes, without_its_secrets
from core.workspace import Workspace

# An event's name, and its deeds.
_Words = tuple[str, tuple[Deed, ...]]


def public_entries(workspace: Workspace, entries: Iterable[AnyEntry]) -> Iterator[AnyEntry]:
    """A roll that is still open is left out: it could be finished in two libraries."""
    for entry in entries:
        if (entry.finished or not entry.counts) and not is_hidden(workspace, entry):
            yield _stored(workspace, entry)


def _stored(workspace: Workspace, entry: AnyEntry) -> AnyEntry:
    """The same whatever the GM's language, so that next week's file does not differ for that alone."""
    seen = with_public_changes(workspace, entry)
    roller = entry.character if entry.character in players_of(workspace, entry) else None
    # An NPC's pool can hold more of its sheet than the log tells.
    with_npc = roller != entry.character or names_an_npc(workspace, entry)
    reads_a_secret = without_its_secrets(workspace, entry) is not None
    in_words_alone = entry.roll is not None and (with_npc or reads_a_secret or not entry.finished)
    words: dict[str, _Words] = {}
    for code in LANGUAGES:
        with in_language(code):
            words[code] = (
                _all_in_words(workspace, entry)
                if in_words_alone
                else _changes_in_words(workspace.games, seen)
            )
    event, deeds = first = words[LANGUAGES[0]]
    with in_language(LANGUAGES[0]):
        who = str(shown_name(entry.who)) if entry.character and not roller else entry.who
    bare: AnyEntry = LogEntry(
        id=entry.id,
        at=entry.at,
        clock_time=entry.clock_time,
        game=entry.game,
        campaign=entry.campaign,
        character=roller,
        players=(roller,) if roller else (),
        session=entry.session,
        scene=entry.scene,
        who=who,
        stake=entry.stake,
        note=entry.note,
        agreements={roller: entry.agreements[roller]} if roller and roller in entry.agreements else {},
        page=entry.page,
        event=event,
        deeds=deeds,
        translations=tuple(Translation(code, *own) for code, own in words.items() if own != first),
        undone=entry.undone,
        cancelled=entry.cancelled,
        corrected=entry.corrected,
        home=entry.home and replace(entry.home, digests={}),
    )
    if in_words_alone:
        return bare
    roll = entry.roll and replace(entry.roll, options=without_secrets(entry.roll.options))
    return replace(bare, rules=entry.rules, roll=roll, plain=entry.plain, people=seen.people)


def _changes_in_words(games: Games, seen: AnyEntry) -> _Words:
    """A patch holds more than its line of the log tells, so only the words go out."""
    entry = translated(seen)
    return entry.event, told(games, entry).as_deeds(MAX_TEXT)


def _all_in_words(workspace: Workspace, entry: AnyEntry) -> _Words:
    """For a roll whose pool cannot go out."""
    summary = public_entry(workspace, entry)
    assert summary is not None
    display = summary.display
    pool = join((display.breakdown, display.total), " = ")
    lines = (pool, *summary.throws, join((summary.verdict, display.detail)), *summary.changes)
    return str(display.subject)[:MAX_TEXT], Told("", lines, summary.story).as_deeds(MAX_TEXT)
