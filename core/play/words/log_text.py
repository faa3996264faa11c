"""Log entries in words, for the log panel, the chat and exports."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.games import Games
from core.model.changes import Patch
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.log.entry import (
    CLOCK_MOVED,
    CLUE_FOUND,
    COMMON_EVENTS,
    DRAWN,
    PAGE_SHOWN,
    RECEIVED,
    WRITTEN,
    AnyEntry,
    Involved,
)
from core.model.log.rolls import UNKNOWN, Thrown
from core.model.text import DisplayText, agreed, excerpt, fold, in_mid_sentence, join, language, sentence, tr
from core.play.words.plain_display import plain_display
from core.play.words.sentences import Told, lines_of_patches, mentions, told, with_stake
from core.rules.game import END_SESSION, NEW_SCENE, NEW_SESSION
from core.rules.roll import TONE_SIGNS, RollDisplay

_ICONS = {
    PAGE_SHOWN: "eye",
    CLUE_FOUND: "search",
    CLOCK_MOVED: "clock",
    WRITTEN: "file-text",
    DRAWN: "dices",
    RECEIVED: "folder-sync",
    NEW_SCENE: "clapperboard",
    NEW_SESSION: "flag",
    END_SESSION: "flag",
}
_NOTICE_LENGTH = 90
_DRAW_FAULTS = {
    "missing": tr("Nothing was drawn: the notebook has no random table of that title."),
    "unshared": tr("Only whoever runs the game can draw from this table."),
    "empty": tr("(A table has no row to draw.)"),
    "gaps": tr("(The dice kept falling between a table’s rows.)"),
    "limit": tr("(Cut short: a draw stops at 10 tables deep, 100 throws or 2,000 characters.)"),
}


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
    # What it cost and changed, a sentence for each character.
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
    # See `Told`.
    opening: DisplayText = ""
    story: DisplayText = ""
    # The names of those whom a roll was against.
    against: tuple[str, ...] = ()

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
        in_full = str(join((display.total, *self.throws)))
        tags = (tag for tag in display.tags if str(tag) not in in_full)
        parts = (
            self.heading,
            self.opening,
            "" if mentions(self.opening, self.stake) else self.stake,
            join((display.breakdown, display.total), " = "),
            *self.throws,
            join((self.verdict, display.detail)),
            *self.changes,
            *self.waiting,
            self.note,
            join((*tags, *self.marks)),
        )
        return [str(part) for part in parts if part]


Summarised = tuple[AnyEntry, EntrySummary]
"""An entry says what sort of thing happened. Every word comes from its summary, which may hold no secret."""


def translated(entry: AnyEntry) -> AnyEntry:
    """An entry of a file for the players, with its words in the current language."""
    for words in entry.translations:
        if words.language == language():
            return replace(entry, event=words.event, deeds=words.deeds, translations=())
    return entry


def summarise(games: Games, entry: AnyEntry) -> EntrySummary:
    entry = translated(entry)
    who = shown_name(entry.who) if entry.character else entry.who
    throws: tuple[DisplayText, ...] = ()
    real = False
    if entry.roll:
        rules = games.of(entry).rolls
        display, real = rules.read(entry.roll), any(move.real for move in entry.roll.moves)
        total = agreed(display.total, entry.agreement_of(entry.character))
        display = replace(display, total=total, tags=(*map(_involvement, entry.people), *display.tags))
        throws = tuple(
            _throw_line(
                rules.step_names.get(move.step, move.step), move.thrown, rules.dice_names, rules.face_names
            )
            for move in entry.roll.moves
        )
    elif entry.plain:
        display, real = plain_display(entry.plain), entry.plain.real
        throws = (_throw_line(display.subject, entry.plain.thrown, {}, {}),)
    else:
        display = RollDisplay(subject=_event_name(games, entry), breakdown="", total="", dice=())
    if entry.draw:
        # A table of one row throws a die of one side, which tells nothing.
        telling = (one for one in entry.draw.throws if any(dice.sides > 1 for _, dice, _ in one.groups))
        shown = [(plain_display(one).subject, one) for one in telling]
        throws = tuple(_throw_line(dice, one.thrown, {}, {}) for dice, one in shown)
        display = replace(display, tags=tuple(f"{dice}\u00a0=\u00a0{one.total}" for dice, one in shown[:3]))
    marks = {
        # A line that was written there says nothing else of its author.
        tr("{name}, from home", name=who) if entry.event == WRITTEN else tr("from home"): bool(entry.home),
        tr("real dice"): real,
        tr("secret"): entry.secret,
        tr("unfinished"): not entry.finished and entry.counts,
        tr("corrected"): entry.corrected,
        tr("cancelled"): entry.cancelled,
        tr("undone"): entry.undone,
    }
    game = games.of(entry) if entry.game else None
    waiting = lines_of_patches(game, entry, entry.waiting) if game else ()
    words, is_event = told(games, entry), not (entry.roll or entry.plain)
    against = [person.name for person in entry.people if not person.helps]
    against += game.sentences.opponents(entry.roll) if game and entry.roll else ()
    return EntrySummary(
        is_event=is_event,
        icon=_ICONS.get(entry.event, "circle-dot") if is_event else "dices",
        line=_line(entry, words, who, display.subject) if is_event else "",
        opening=words.opening,
        story=words.story,
        against=tuple(dict.fromkeys(excerpt(name) for name in against if name.strip())),
        at=entry.date,
        session=entry.session,
        scene=entry.scene,
        who=who,
        stake=entry.stake,
        note=entry.note,
        display=display,
        throws=throws,
        changes=words.changes,
        waiting=tuple(tr("Waiting: {changes}", changes=line) for line in waiting),
        marks=tuple(mark for mark, applies in marks.items() if applies),
        clock_patches=tuple(patch for patch in entry.effects if patch.path == ("clocks",)),
    )


def drawn_result(entry: AnyEntry) -> DisplayText:
    """What a draw from a random table gave, and why if that is not whole."""
    return join((entry.stake, _DRAW_FAULTS.get(entry.draw.fault) if entry.draw else ""), " ")


def _line(entry: AnyEntry, words: Told, who: DisplayText, subject: DisplayText) -> DisplayText:
    if entry.draw:
        return tr(
            "{field}: {change}", field=excerpt(shown_name(entry.draw.title)), change=drawn_result(entry)
        )
    if entry.event in (WRITTEN, DRAWN):
        return entry.stake
    # A roll that a file for the players gives in words has its subject in place of an action's id.
    needs_label = not words.changes or subject == entry.event
    label = tr("{field}: {change}", field=who, change=subject) if who else subject
    return with_stake(entry, words.opening or (sentence(label) if needs_label else ""), words.changes)


def _involvement(person: Involved) -> DisplayText:
    name = in_mid_sentence(excerpt(shown_name(person.name), 40))
    return tr("helped by {name}", name=name) if person.helps else tr("facing {name}", name=name)


def _event_name(games: Games, entry: AnyEntry) -> DisplayText:
    try:
        return COMMON_EVENTS.get(entry.event) or games.of(entry).action(entry.event).label
    except Refusal:
        return entry.event


def _throw_line(
    step: DisplayText,
    thrown: Iterable[Thrown],
    names: Mapping[str, DisplayText],
    faces: Mapping[str, Sequence[str]],
) -> DisplayText:
    def shown(kind: str, face: int) -> str:
        named = faces.get(kind, ())
        return "?" if face == UNKNOWN else named[face - 1] if face <= len(named) else str(face)

    groups = join(
        f"{names.get(one.kind, f'd{one.sides}')} "
        f"[{' '.join(shown(one.kind, face) for face in one.faces)}]"
        + (f" = {one.told_sum}" if one.told_sum else "")
        for one in thrown
    )
    return tr("{field}: {change}", field=step, change=groups) if groups else step


def lines_of(games: Games, entry: AnyEntry) -> list[str]:
    return summarise(games, entry).lines()


def matches(games: Games, entry: AnyEntry, typed: str) -> bool:
    words = fold(typed).split()
    text = fold("\n".join(lines_of(games, entry))) if words else ""
    return all(word in text for word in words)


def notice_of(games: Games, entry: AnyEntry) -> DisplayText:
    """One short line on what has just been done."""
    summary = summarise(games, entry)
    whole = summary.line or join((summary.heading, summary.display.title))
    shorter = summary.opening or next(iter(summary.changes), "")
    fitting = (str(one) for one in (whole, shorter) if 0 < len(str(one)) <= _NOTICE_LENGTH)
    return excerpt(next(fitting, summary.heading), _NOTICE_LENGTH)


def changes_in(games: Games, entry: AnyEntry) -> DisplayText:
    summary = summarise(games, entry)
    return join((*summary.changes, *summary.waiting), "\n") or tr("No sheet changes.")
