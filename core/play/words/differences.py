"""Puts a patch into words, from the game's own description of the field."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from msgspec import Struct

from core.games import Games
from core.model.changes import Patch, patches_between
from core.model.documents import Clock, EditedDocument, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Chips, Field, Group, Rows, TextBox, Toggle, find
from core.model.kinds import CAMPAIGN, KINDS, PAGE
from core.model.text import DisplayText, excerpt, join, language, tr
from core.model.titles import titles_in_words
from core.model.values import Json, Path, set_at, typed
from core.play.words.page_differences import page_change
from core.rules.game import AnyGame
from core.rules.table import Table


class Difference(Struct, frozen=True):
    patch: Patch
    label: DisplayText
    before: DisplayText
    after: DisplayText
    # The whole of it on one short line.
    summary: DisplayText
    # A user's paragraph, such as a Pride, which may be a secret.
    prose: bool = False


def differences(games: Games, before: EditedDocument, after: EditedDocument) -> list[Difference]:
    game = games.of(after)
    found = (_in_full(patch) or explain(game, patch) for patch in patches_between(before, after))
    return [one for one in found if one]


def _in_full(patch: Patch) -> Difference | None:
    """What the log says only in part, or not at all."""
    if patch.path == ("clocks",):
        old, new = (clocks_in_words(typed(rows, tuple[Clock, ...])) for rows in (patch.before, patch.after))
        return Difference(
            patch, tr("Clocks"), old, new, _clock_moves(patch.before, patch.after) or tr("Clocks")
        )
    if patch.kind == PAGE.name and (change := page_change(patch)):
        prose = patch.path in (("text",), ("gm_text",))
        return Difference(patch, *change, _arrow(*change), prose)
    if patch.path[:1] == ("titles",):
        sides = (dict.fromkeys(patch.path[1:], one) or one for one in (patch.before, patch.after))
        old, new = (titles_in_words(typed(one, dict[str, str])) for one in sides)
        return Difference(patch, tr("Titles"), old, new, tr("Titles"))
    counters = {("session",): tr("Session"), ("scene",): tr("Scene")}
    if patch.kind == CAMPAIGN.name and patch.path in counters:
        label, old, new = counters[patch.path], str(patch.before), str(patch.after)
        return Difference(patch, label, old, new, _arrow(label, old, new))
    return None


def clocks_in_words(clocks: Iterable[Clock]) -> DisplayText:
    lines = (
        join(
            (
                shown_name(clock.name),
                f"{clock.filled}/{clock.size}",
                tr("secret") if clock.secret else "",
                *clock.steps,
            )
        )
        for clock in clocks
    )
    return join(lines, "\n")


def explain(game: AnyGame, patch: Patch) -> Difference | None:
    """None for a change that means nothing to a player."""
    if patch.path == ("clocks",):
        return _worded(patch, tr("Clocks"), _clock_moves(patch.before, patch.after))
    if patch.path[:1] == ("state",) and (
        words := game.explain_state(patch.path[1:], patch.before, patch.after)
    ):
        return _worded(patch, game.title, words)
    if patch.path[:1] == ("person",):
        return _of_person(game, patch)
    if patch.path == (KINDS[patch.kind].picture,):
        old, new = (tr("a picture") if value else "" for value in (patch.before, patch.after))
        return Difference(
            patch, tr("Portrait"), old, tr("another picture") if old and new else new, tr("Portrait")
        )
    before, after = _field(game, patch.path, patch.before), _field(game, patch.path, patch.after)
    if before is None or after is None:
        return None
    prose = isinstance(after, TextBox) and after.lines > 1
    return Difference(patch, after.label, before.shown(), after.shown(), _summary(before, after), prose)


def _of_person(game: AnyGame, patch: Patch) -> Difference | None:
    """A page's game values are set whole the first time, and one by one after that."""

    def in_words(value: Json) -> DisplayText:
        values = set_at(game.people.values_type(), patch.path[1:], {} if value is None else value)
        fields = (one for one in game.people.fields(Table(), values) if patch.path[1:2] in ((), one.path[:1]))
        return join(
            (tr("{field}: {change}", field=one.label, change=one.shown() or "—") for one in fields), "\n"
        )

    try:
        old, new = in_words(patch.before), in_words(patch.after)
    except Refusal:
        return None
    return Difference(patch, tr("Game values"), old, new, tr("Game values"))


def _worded(patch: Patch, label: DisplayText, words: DisplayText) -> Difference | None:
    return Difference(patch, label, "", words, words) if words else None


def _clocks(rows: Json) -> tuple[Clock, ...]:
    try:
        return typed(rows, tuple[Clock, ...])
    except Refusal:
        # The patches of an imported log entry can hold anything.
        return ()


def _moved(old: Iterable[Clock], new: Iterable[Clock]) -> list[tuple[Clock, int]]:
    was = {clock.id: clock.filled for clock in old}
    return [(clock, was[clock.id]) for clock in new if was.get(clock.id, clock.filled) != clock.filled]


def moved_clocks(patch: Patch) -> list[tuple[Clock, int]]:
    """Each as the patch leaves it, with how many steps it had filled before."""
    return _moved(_clocks(patch.before), _clocks(patch.after))


def steps_reached(clock: Clock, was: int) -> list[DisplayText]:
    texts = (clock.step(number) for number in range(was + 1, clock.filled + 1))
    return [excerpt(text, 120) for text in texts if text]


def _clock_moves(before: Json, after: Json) -> DisplayText:
    old, new = _clocks(before), _clocks(after)
    hidden = {clock.id for clock in old if clock.secret}
    revealed = (
        tr("Clock revealed: {name}", name=shown_name(clock.name))
        for clock in new
        if clock.id in hidden and not clock.secret
    )
    return join((*revealed, *(_clock_move(clock, was) for clock, was in _moved(old, new))))


def _clock_move(clock: Clock, was: int) -> DisplayText:
    move = _arrow(shown_name(clock.name), str(was), f"{clock.filled}/{clock.size}")
    return join((move, *steps_reached(clock, was), tr("The clock is full") if clock.full else ""))


def _field(game: AnyGame, path: Path, value: Json) -> Field | None:
    """The field as it would stand on a blank sheet that held this value."""
    texts = {
        ("name",): tr("Name"),
        ("player",): tr("Player"),
        ("gm_notes",): tr("GM’s notes"),
        ("notes",): tr("Campaign notes"),
    }
    flags = {("absent",): tr("Absent"), ("npc",): tr("NPC")}
    if path in texts:
        return TextBox(path=path, label=texts[path], value=str(value))
    if path in flags:
        return Toggle(path=path, label=flags[path], value=bool(value))
    try:
        if path[:1] == ("sheet",):
            return _sheet_field(game, path[1:], msgspec.json.encode(value), language())
        if path[:1] == ("state",):
            return find(game.settings(set_at(game.state_type(), path[1:], value)), path[1:])
    except Refusal:
        pass
    return None


@lru_cache(maxsize=256)
def _sheet_field(game: AnyGame, path: Path, value: bytes, _language: str) -> Field | None:
    """Describing a whole sheet is slow, and a log keeps changing the same few values."""
    return find(game.sheet_sections(set_at(game.sheet_type(), path, msgspec.json.decode(value))), path)


def _short(words: DisplayText) -> str:
    return excerpt(words, 30) or "—"


def _arrow(label: DisplayText, before: DisplayText, after: DisplayText) -> DisplayText:
    return tr("{field}: {before} → {after}", field=label, before=_short(before), after=_short(after))


def _listed(field: Chips | Rows) -> list[str]:
    if isinstance(field, Chips):
        return [str(field.label_of(chosen)) for chosen in field.value]
    # A row with no name is only counted.
    return [excerpt(row.shown(), 40) if row.fields[0].shown() else "1" for row in field.rows]


def _added_and_removed(before: Chips | Rows, after: Chips | Rows) -> DisplayText:
    gone, added = _listed(before), []
    for item in _listed(after):
        if item in gone:
            gone.remove(item)
        else:
            added.append(item)
    return join([*(f"+\u00a0{item}" for item in added), *(f"−\u00a0{item}" for item in gone)], ", ")


def _edited(before: Group, after: Group) -> DisplayText:
    """The row's name, then each cell that has changed."""
    cells = [
        _summary(old, new) if isinstance(new, Toggle) else f"{_short(old.shown())} → {_short(new.shown())}"
        for old, new in zip(before.fields, after.fields, strict=False)
        if not new.hidden and str(old.shown()) != str(new.shown())
    ]
    name = excerpt(after.fields[0].shown(), 30) if before.fields[0].shown() == after.fields[0].shown() else ""
    return join((name, *cells), ", ") if cells else ""


def _summary(before: Field, after: Field) -> DisplayText:
    if isinstance(before, Rows) and isinstance(after, Rows) and len(before.rows) == len(after.rows):
        change = join(map(_edited, before.rows, after.rows))
    elif isinstance(before, Chips | Rows) and isinstance(after, Chips | Rows):
        change = _added_and_removed(before, after)
    elif isinstance(after, Toggle):
        if after.told:
            return after.told[not after.value]
        change = after.shown()
    else:
        return _arrow(after.label, before.shown(), after.shown())
    return tr("{field}: {change}", field=after.label, change=change) if change else after.label
