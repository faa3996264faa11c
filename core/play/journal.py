"""Log entries in words, for the log panel, the chat and exports."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

from core.change import Patch
from core.dice import UNKNOWN, Thrown
from core.differences import explain
from core.documents import shown_name
from core.entry import Entry, PlainRoll
from core.errors import Refusal
from core.game import AnyGame
from core.games import game_of
from core.play.plain_dice import notation
from core.roll import TONE_SIGNS, Face, Reading, Tone
from core.text import Words, excerpt, fold, join, tr

CHAT_LIMIT = 2000


class Account(Struct, frozen=True, kw_only=True):
    """All that there is to say of an entry."""

    who: Words
    reading: Reading
    # Every die at each step, a line for each.
    throws: tuple[Words, ...] = ()
    # What it cost and changed, a line for each character.
    changes: tuple[Words, ...] = ()
    # "real dice", "secret", "corrected", "cancelled"…
    marks: tuple[Words, ...] = ()

    @property
    def heading(self) -> Words:
        return join((self.who, self.reading.subject))

    @property
    def verdict(self) -> Words:
        return join((TONE_SIGNS[self.reading.tone], self.reading.title), " ") if self.reading.title else ""


def account(entry: Entry[Any, Any]) -> Account:
    who = shown_name(entry.who) if entry.character else entry.who
    throws: tuple[Words, ...] = ()
    real = False
    if entry.roll:
        rules = game_of(entry.game).rolls
        reading, real = rules.read(entry.roll), any(move.real for move in entry.roll.moves)
        throws = tuple(
            _throw_line(rules.step_names.get(move.step, move.step), move.thrown, rules.dice_names)
            for move in entry.roll.moves
        )
    elif entry.plain:
        reading, real = read_plain(entry.plain), entry.plain.real
        throws = (_throw_line(reading.subject, (*entry.plain.added, *entry.plain.subtracted), {}),)
    else:
        reading = Reading(subject=_event_name(entry), breakdown="", total="", dice=())
    marks = {
        tr("real dice"): real,
        tr("secret"): entry.secret,
        tr("unfinished"): not entry.finished and entry.counts,
        tr("corrected"): entry.corrected,
        tr("cancelled"): entry.cancelled,
        tr("undone"): entry.undone,
    }
    return Account(
        who=who,
        reading=reading,
        throws=throws,
        changes=_changes(entry),
        marks=tuple(mark for mark, applies in marks.items() if applies),
    )


def _event_name(entry: Entry[Any, Any]) -> Words:
    try:
        return game_of(entry.game).verb(entry.event).label
    except Refusal:
        return entry.event


def read_plain(roll: PlainRoll) -> Reading:
    dice = [Face(one.sides, face) for one in roll.added for face in one.faces]
    dice += [Face(one.sides, face, style="harm") for one in roll.subtracted for face in one.faces]
    title = tr("Total: {total}", total=roll.total)
    return Reading(
        subject=notation(roll), breakdown="", total="", dice=tuple(dice), title=title, tone="plain"
    )


def _throw_line(step: Words, thrown: Iterable[Thrown], names: Mapping[str, Words]) -> Words:
    groups = join(
        f"{names.get(one.kind, f'd{one.sides}')} "
        f"[{' '.join('?' if face == UNKNOWN else str(face) for face in one.faces)}]"
        + (f" = {one.told_sum}" if one.told_sum else "")
        for one in thrown
    )
    return tr("{field}: {change}", field=step, change=groups) if groups else step


def _changes(entry: Entry[Any, Any]) -> tuple[Words, ...]:
    patches: dict[str, list[Patch]] = {}
    for patch in (*entry.costs, *entry.effects):
        patches.setdefault(patch.id, []).append(patch)
    lines: list[Words] = []
    for owner, own in patches.items():
        found = (explain(game_of(entry.game), patch) for patch in own) if entry.game else ()
        # The log is shared with the table, so it quotes no sheet.
        line = join(
            tr("{field} rewritten", field=one.label) if one.prose else one.summary for one in found if one
        )
        if line and owner in entry.names and owner != entry.character:
            line = join((excerpt(shown_name(entry.names[owner]), 40), line), " — ")
        if line:
            lines.append(line)
    return tuple(lines)


def lines_of(entry: Entry[Any, Any]) -> list[str]:
    """The whole entry as plain text."""
    told = account(entry)
    reading = told.reading
    parts = (
        told.heading,
        entry.stake,
        join((reading.breakdown, reading.total), " = "),
        *told.throws,
        join((told.verdict, reading.detail)),
        *told.changes,
        entry.note,
        join((*reading.tags, *told.marks)),
    )
    return [str(part) for part in parts if part]


def matches(entry: Entry[Any, Any], typed: str) -> bool:
    words = fold(typed).split()
    text = fold("\n".join(lines_of(entry))) if words else ""
    return all(word in text for word in words)


def for_chat(entry: Entry[Any, Any]) -> str:
    """Fits a Discord message, where it is neither markup nor a mention."""
    text = "\n".join(excerpt(line, 400) for line in lines_of(entry))
    text = re.sub(r"([\\*_~|`<])", r"\\\1", text).replace("](", "]\\(")
    text = re.sub(r"(?m)^([#>-])", r"\\\1", text).replace("@", "@\u200b")
    # Discord counts UTF-16 units.
    units = text.encode("utf-16-le")
    if len(units) <= 2 * CHAT_LIMIT:
        return text
    return units[: 2 * (CHAT_LIMIT - 1)].decode("utf-16-le", errors="ignore").rstrip("\\") + "…"


class Fortune(Struct, frozen=True):
    """How often an outcome came up, beside how often the odds expected it."""

    label: Words
    tone: Tone
    rolled: int
    expected: Fraction


def fortunes(game: AnyGame, entries: Iterable[Entry[Any, Any]]) -> dict[str, list[Fortune]]:
    """By character id."""
    rolled: dict[str, Counter[str]] = {}
    expected: dict[tuple[str, str], Fraction] = {}
    for entry in entries:
        if entry.counts and entry.character and entry.roll and (drawn := game.rolls.expected(entry.roll)):
            rolled.setdefault(entry.character, Counter())[drawn[0]] += 1
            for outcome, chance in drawn[1].items():
                expected[entry.character, outcome] = expected.get((entry.character, outcome), 0) + chance
    return {
        character: [
            Fortune(label, tone, counts[outcome], expected.get((character, outcome), Fraction(0)))
            for outcome, (label, tone) in game.rolls.outcomes.items()
        ]
        for character, counts in rolled.items()
    }
