"""Words for every difference between two copies, even one that the log would pass over."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.change import Patch, patches_between
from core.differences import explain
from core.documents import Campaign, Character, shown_name
from core.fields import Field, Section, find
from core.games import game_of
from core.text import Words, excerpt, join, tr
from core.values import Path


class Contrast(Struct, frozen=True):
    """One thing in which two copies differ. Its patches go together."""

    label: Words
    ours: Words
    theirs: Words
    patches: tuple[Patch, ...]


def settled(character: Character[Any]) -> tuple[Character[Any], list[Words]]:
    """The character brought into line with its game, and what that changed."""
    after = replace(character, sheet=game_of(character.game).settle(character.sheet, character.sheet))
    notes = []
    for found in character_contrasts(character, after):
        patch = found.patches[0]
        # A field may show the settled value of both.
        shown = (found.ours, found.theirs) if str(found.ours) != str(found.theirs) else _raw_pair(patch)
        if not (
            isinstance(patch.before, list) and sorted(map(str, patch.before)) == sorted(map(str, patch.after))
        ):
            notes.append(adjustment(found.label, *shown))
    return after, notes


def adjustment(label: Words, before: object, after: object) -> Words:
    old, new = (excerpt(str(value)) or "—" for value in (before, after))
    change = tr("{field}: {before} → {after}", field=label, before=old, after=new)
    return tr("Adjusted to the rules. {change}", change=change)


def character_contrasts(ours: Character[Any], theirs: Character[Any]) -> list[Contrast]:
    patches = patches_between(ours, theirs)
    if not patches:
        return []
    game = game_of(ours.game)
    sheets = (game.describe(ours.sheet), game.describe(theirs.sheet))
    found = []
    for patch in patches:
        contrast = _described(patch, *sheets) if patch.path[0] == "sheet" else None
        if contrast is None and (told := explain(game, patch)):
            contrast = Contrast(told.label, told.before, told.after, (patch,))
        found.append(contrast or Contrast(_raw_label(patch.path), *_raw_pair(patch), (patch,)))
    return found


def campaign_contrasts(ours: Campaign[Any], theirs: Campaign[Any]) -> Iterator[Contrast]:
    game = game_of(ours.game)
    groups: dict[Path, list[Patch]] = {}
    for patch in patches_between(ours, theirs):
        # Half of a scene under way, or a scene of another session, would mean nothing.
        groups.setdefault(("session",) if patch.path == ("scene",) else patch.path[:2], []).append(patch)
    simple = {
        "name": (tr("Name"), ours.name, theirs.name),
        "notes": (tr("Notes"), ours.notes, theirs.notes),
        "session": (tr("Session"), _time(ours), _time(theirs)),
        "clocks": (tr("Clocks"), _clocks(ours), _clocks(theirs)),
    }
    for path, patches in groups.items():
        if path[0] in simple:
            yield Contrast(*simple[str(path[0])], tuple(patches))
        elif len(patches) == 1 and (
            setting := _described(patches[0], game.settings(ours.state), game.settings(theirs.state))
        ):
            yield setting
        else:
            told = join((game.explain_state(one.path[1:], one.before, one.after) for one in patches), "\n")
            yield Contrast(
                tr("Play under way"), tr("as it is here"), told or tr("as in the file"), tuple(patches)
            )


def _time(campaign: Campaign[Any]) -> Words:
    return join(
        (tr("Session {number}", number=campaign.session), tr("Scene {number}", number=campaign.scene))
    )


def _clocks(campaign: Campaign[Any]) -> Words:
    return join(
        (
            join(
                (shown_name(clock.name), f"{clock.filled}/{clock.size}", tr("secret") if clock.secret else "")
            )
            for clock in campaign.clocks
        ),
        "\n",
    )


def _described(
    patch: Patch, ours: Sequence[Section | Field], theirs: Sequence[Section | Field]
) -> Contrast | None:
    before, after = find(ours, patch.path[1:]), find(theirs, patch.path[1:])
    return Contrast(after.label, before.shown(), after.shown(), (patch,)) if before and after else None


def _raw_label(path: Path) -> Words:
    known: dict[Path, Words] = {("session",): tr("Session"), ("scene",): tr("Scene")}
    return known.get(path) or ".".join(map(str, path))


def _raw_pair(patch: Patch) -> tuple[Words, Words]:
    return _raw(patch.before), _raw(patch.after)


def _raw(value: Any) -> Words:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, dict | list):
        return join(map(_raw, value.values() if isinstance(value, dict) else value), ", ")
    return "" if value is None else str(value)
