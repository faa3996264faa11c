"""Log entries in words, for the log panel, the chat and exports."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from core.games import Games
from core.model.changes import Patch
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.log.entry import COMMON_EVENTS, AnyEntry, Involved
from core.model.log.rolls import UNKNOWN, Thrown
from core.model.text import DisplayText, excerpt, fold, join, language, tr
from core.play.words.differences import explain
from core.play.words.plain_display import plain_display
from core.rules.roll import TONE_SIGNS, RollDisplay


class EntrySummary(Struct, frozen=True, kw_only=True):
    """A log entry as plain values, ready to show."""

    at: float
    session: int
    scene: int
    who: DisplayText
    stake: str
    note: str
    display: RollDisplay
    # Every die at each step, a line for each.
    throws: tuple[DisplayText, ...] = ()
    # What it cost and changed, a line for each character.
    changes: tuple[DisplayText, ...] = ()
    # What it will change once the GM applies it, a line for each character.
    waiting: tuple[DisplayText, ...] = ()
    # "real dice", "secret", "corrected", "cancelled"…
    marks: tuple[DisplayText, ...] = ()
    # What it did to the clocks, for the recap to tell in its own words.
    clock_patches: tuple[Patch, ...] = ()

    # An event has no dice. It is drawn as its icon, by Lucide's name, and its `line`.
    is_event: bool = False
    icon: str = "dices"
    line: DisplayText = ""

    @property
    def heading(self) -> DisplayText:
        return join((self.who, self.display.subject))

    @property
    def verdict(self) -> DisplayText:
        return join((TONE_SIGNS[self.display.tone], self.display.title), " ") if self.display.title else ""

    def lines(self) -> list[str]:
        """The whole entry as plain text."""
        display = self.display
        # On a card, the tags stand for the sum and the steps, which are here in full.
        told = str(join((display.total, *self.throws)))
        tags = (tag for tag in display.tags if str(tag) not in told)
        parts = (
            self.heading,
            self.stake,
            join((display.breakdown, display.total), " = "),
            *self.throws,
            join((self.verdict, display.detail)),
            *self.changes,
            *self.waiting,
            self.note,
            join((*tags, *self.marks)),
        )
        return [str(part) for part in parts if part]


def translated(entry: AnyEntry) -> AnyEntry:
    """An entry of a file for the players, with its words in the current language."""
    for words in entry.translations:
        if words.language == language():
            return replace(entry, event=words.event, deeds=words.deeds, translations=())
    return entry


def change_lines(games: Games, entry: AnyEntry) -> tuple[DisplayText, ...]:
    """What it cost and changed, a line for each character."""
    return (
        *_deeds(games, entry),
        *_decided(games, entry),
        *_changes(games, entry, (*entry.costs, *entry.effects)),
    )


def summarise(games: Games, entry: AnyEntry) -> EntrySummary:
    entry = translated(entry)
    who = shown_name(entry.who) if entry.character else entry.who
    throws: tuple[DisplayText, ...] = ()
    real = False
    if entry.roll:
        rules = games.of(entry).rolls
        display, real = rules.read(entry.roll), any(move.real for move in entry.roll.moves)
        display = replace(display, tags=(*map(_involvement, entry.people), *display.tags))
        throws = tuple(
            _throw_line(rules.step_names.get(move.step, move.step), move.thrown, rules.dice_names)
            for move in entry.roll.moves
        )
    elif entry.plain:
        display, real = plain_display(entry.plain), entry.plain.real
        throws = (_throw_line(display.subject, entry.plain.thrown, {}),)
    else:
        display = RollDisplay(subject=_event_name(games, entry), breakdown="", total="", dice=())
    marks = {
        tr("real dice"): real,
        tr("secret"): entry.secret,
        tr("unfinished"): not entry.finished and entry.counts,
        tr("corrected"): entry.corrected,
        tr("cancelled"): entry.cancelled,
        tr("undone"): entry.undone,
    }
    changes = change_lines(games, entry)
    return EntrySummary(
        is_event=not (entry.roll or entry.plain),
        icon="dices" if entry.roll or entry.plain else "file-text",
        line=join((who, display.subject, entry.stake, *changes)),
        at=entry.date,
        session=entry.session,
        scene=entry.scene,
        who=who,
        stake=entry.stake,
        note=entry.note,
        display=display,
        throws=throws,
        changes=changes,
        waiting=tuple(
            tr("Waiting: {changes}", changes=line) for line in _changes(games, entry, entry.waiting)
        ),
        marks=tuple(mark for mark, applies in marks.items() if applies),
        clock_patches=tuple(patch for patch in entry.effects if patch.path == ("clocks",)),
    )


def _involvement(person: Involved) -> DisplayText:
    name = excerpt(shown_name(person.name), 40)
    return tr("helped by {name}", name=name) if person.helps else tr("facing {name}", name=name)


def _event_name(games: Games, entry: AnyEntry) -> DisplayText:
    try:
        return COMMON_EVENTS.get(entry.event) or games.of(entry).action(entry.event).label
    except Refusal:
        return entry.event


def _throw_line(step: DisplayText, thrown: Iterable[Thrown], names: Mapping[str, DisplayText]) -> DisplayText:
    groups = join(
        f"{names.get(one.kind, f'd{one.sides}')} "
        f"[{' '.join('?' if face == UNKNOWN else str(face) for face in one.faces)}]"
        + (f" = {one.told_sum}" if one.told_sum else "")
        for one in thrown
    )
    return tr("{field}: {change}", field=step, change=groups) if groups else step


def _deeds(games: Games, entry: AnyEntry) -> Iterator[DisplayText]:
    actions = games.of(entry).actions if entry.deeds and entry.game else ()
    names = next((action.deed_names for action in actions if action.id == entry.event), {})
    for who, deeds in groupby(entry.deeds, lambda deed: deed.who):
        done = (join((names.get(one.kind, one.kind), one.words and f"({one.words})"), " ") for one in deeds)
        told = join((excerpt(who, 40), join(done, ", ")), " — ")
        # A file for the players gives all an entry's changes as one deed, a line each.
        yield from (told,) if who or "\n" not in str(told) else str(told).split("\n")


def _decided(games: Games, entry: AnyEntry) -> tuple[DisplayText, ...]:
    if entry.roll is None or not entry.finished:
        return ()
    return games.of(entry).rolls.read_decisions(entry.roll, entry.decisions)


def _changes(games: Games, entry: AnyEntry, made: Iterable[Patch]) -> tuple[DisplayText, ...]:
    patches: dict[str, list[Patch]] = {}
    for patch in made:
        # Deeds already say what each character gained and paid.
        if not (entry.deeds and patch.id in entry.names):
            patches.setdefault(patch.id, []).append(patch)
    # Among other characters' lines, the roller's needs its name too.
    shared = any(owner in entry.names and owner != entry.character for owner in patches)
    lines: list[DisplayText] = []
    for owner, own in patches.items():
        found = (explain(games.of(entry), patch) for patch in own) if entry.game else ()
        # The log is shared with the table, so it quotes no sheet.
        line = join(
            tr("{field} rewritten", field=one.label) if one.prose else one.summary for one in found if one
        )
        if line and shared and owner in entry.names:
            line = join((excerpt(shown_name(entry.names[owner]), 40), line), " — ")
        if line:
            lines.append(line)
    return tuple(lines)


def lines_of(games: Games, entry: AnyEntry) -> list[str]:
    return summarise(games, entry).lines()


def matches(games: Games, entry: AnyEntry, typed: str) -> bool:
    words = fold(typed).split()
    text = fold("\n".join(lines_of(games, entry))) if words else ""
    return all(word in text for word in words)


def notice_of(games: Games, entry: AnyEntry) -> DisplayText:
    """One short line on what has just been done."""
    return excerpt(summarise(games, entry).line, 90)


def changes_in(games: Games, entry: AnyEntry) -> DisplayText:
    summary = summarise(games, entry)
    return join((*summary.changes, *summary.waiting), "\n") or tr("No sheet changes.")
