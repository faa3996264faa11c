"""Puts a patch into words, from the game's own description of the field."""

from typing import Any

from msgspec import Struct

from core.change import Patch, patches_between
from core.documents import Character, shown_name
from core.errors import Refusal
from core.fields import Chips, Field, Group, Rows, TextBox, Toggle, find
from core.game import AnyGame
from core.games import game_of
from core.text import Words, excerpt, join, tr
from core.values import Path, set_at


class Difference(Struct, frozen=True):
    patch: Patch
    label: Words
    before: Words
    after: Words
    # The whole of it on one short line.
    summary: Words


def differences(before: Character[Any], after: Character[Any]) -> list[Difference]:
    game = game_of(after.game)
    return [found for patch in patches_between(before, after) if (found := explain(game, patch))]


def explain(game: AnyGame, patch: Patch) -> Difference | None:
    """None for bookkeeping that means nothing to a player."""
    if patch.path == ("clocks",):
        return _worded(patch, tr("Clocks"), _clock_moves(patch.before, patch.after))
    if patch.path[:1] == ("state",) and (
        words := game.explain_state(patch.path[1:], patch.before, patch.after)
    ):
        return _worded(patch, game.title, words)
    if patch.path == ("portrait",):
        old, new = (tr("a picture") if value else "" for value in (patch.before, patch.after))
        return Difference(
            patch, tr("Portrait"), old, tr("another picture") if old and new else new, tr("Portrait")
        )
    before, after = _field(game, patch.path, patch.before), _field(game, patch.path, patch.after)
    if before is None or after is None:
        return None
    return Difference(patch, after.label, before.shown(), after.shown(), _summary(before, after))


def _worded(patch: Patch, label: Words, words: Words) -> Difference | None:
    return Difference(patch, label, "", words, words) if words else None


def _clock_moves(before: Any, after: Any) -> Words:
    try:
        was = {clock["id"]: clock["filled"] for clock in before}
        return join(
            _arrow(shown_name(clock["name"]), str(was[clock["id"]]), f"{clock['filled']}/{clock['size']}")
            for clock in after
            if was.get(clock["id"], clock["filled"]) != clock["filled"]
        )
    except (LookupError, TypeError, AttributeError):
        # The patches of an imported log entry can hold anything.
        return ""


def _field(game: AnyGame, path: Path, value: Any) -> Field | None:
    """The field as it would stand on a blank sheet that held this value."""
    texts = {("name",): tr("Name"), ("player",): tr("Player"), ("gm_notes",): tr("GM’s notes")}
    flags = {("absent",): tr("Absent"), ("npc",): tr("NPC")}
    if path in texts:
        return TextBox(path=path, label=texts[path], value=str(value))
    if path in flags:
        return Toggle(path=path, label=flags[path], value=bool(value))
    try:
        if path[:1] == ("sheet",):
            return find(game.describe(set_at(game.sheet_type(), path[1:], value)), path[1:])
        if path[:1] == ("state",):
            return find(game.settings(set_at(game.state_type(), path[1:], value)), path[1:])
    except Refusal:
        pass
    return None


def _arrow(label: Words, before: Words, after: Words) -> Words:
    return tr(
        "{field}: {before} → {after}",
        field=label,
        before=excerpt(before, 30) or "—",
        after=excerpt(after, 30) or "—",
    )


def _listed(field: Chips | Rows) -> list[str]:
    if isinstance(field, Chips):
        return [str(field.label_of(chosen)) for chosen in field.value]
    return [excerpt(join((tr("unnamed") if _unnamed(row) else "", row.shown())), 40) for row in field.rows]


def _unnamed(row: Group) -> bool:
    return not row.shown() or (isinstance(row.fields[0], TextBox) and not row.fields[0].value)


def _edited(before: str, after: str) -> str:
    """A row keeps its name only once: "Negotiate · 1 → 2" is enough."""
    name, _, rest = after.partition(" · ")
    return f"{before} → {rest if rest and before.startswith(f'{name} · ') else after}"


def _summary(before: Field, after: Field) -> Words:
    if isinstance(before, Chips | Rows) and isinstance(after, Chips | Rows):
        gone, added = _listed(before), []
        for item in _listed(after):
            if item in gone:
                gone.remove(item)
            else:
                added.append(item)
        changes = join([*(f"+\u00a0{item}" for item in added), *(f"−\u00a0{item}" for item in gone)], ", ")
        if isinstance(after, Rows) and len(gone) == len(added):
            changes = join(map(_edited, gone, added), ", ")
        return tr("{field}: {change}", field=after.label, change=changes) if changes else after.label
    if isinstance(after, Toggle):
        if after.told:
            return after.told[not after.value]
        return tr("{field}: {change}", field=after.label, change=after.shown())
    return _arrow(after.label, before.shown(), after.shown())
