"""Edits made by hand, one field at a time."""

from typing import Any

from msgspec.structs import replace

from core.change import Change, patches_between
from core.documents import Clock, new_id
from core.fields import Counter, Field, TextBox, walk
from core.games import game_of
from core.play.roster import named
from core.text import tr
from core.values import Path, set_at
from core.workspace import Workspace


def _apply(workspace: Workspace, before: Any, after: Any, field: Field) -> None:
    label = tr("Edit {field} ({name})", field=field.label, name=named(before))
    burst = f"{before.id}:{field.path}" if isinstance(field, TextBox | Counter) else ""
    workspace.apply(Change(label, patches_between(before, after), merge=burst))


def edit_sheet(workspace: Workspace, character_id: str, field: Field, value: object) -> None:
    """`field` comes from the game's `describe` or `card`."""
    field.check(value)
    character = workspace.character(character_id)
    sheet = game_of(character.game).settle(character.sheet, set_at(character.sheet, field.path, value))
    _apply(workspace, character, replace(character, sheet=sheet), field)


def edit_document(
    workspace: Workspace, kind: str, document_id: str, field: Field, value: object, under: Path = ()
) -> None:
    """For what lies outside a sheet: a player's name, a campaign's notes or, under "state", its settings."""
    field.check(value)
    document = workspace.find(kind, document_id)
    _apply(workspace, document, set_at(document, (*under, *field.path), value), field)


def set_portrait(workspace: Workspace, character_id: str, image: bytes | None) -> None:
    import hashlib  # Loads OpenSSL, which start-up can do without.

    character = workspace.character(character_id)
    portraits = {hashlib.sha256(image).hexdigest(): image} if image else {}
    patches = patches_between(character, replace(character, portrait=next(iter(portraits), "")))
    label = tr("Edit {field} ({name})", field=tr("Portrait"), name=named(character))
    workspace.apply(Change(label, patches, portraits=portraits))


def new_clock() -> Clock:
    return Clock(new_id())


def put_clock(workspace: Workspace, campaign_id: str, clock: Clock) -> None:
    """Adds the clock, or replaces the one that has its id."""
    campaign = workspace.campaign(campaign_id)
    clocks = {one.id: one for one in campaign.clocks} | {clock.id: clock.moved(0)}
    label = tr("Set the clock “{name}”", name=clock.name[:40])
    workspace.apply(
        Change(label, patches_between(campaign, replace(campaign, clocks=tuple(clocks.values()))))
    )


def remove_clock(workspace: Workspace, campaign_id: str, clock: Clock) -> None:
    campaign = workspace.campaign(campaign_id)
    clocks = tuple(one for one in campaign.clocks if one.id != clock.id)
    label = tr("Remove the clock “{name}”", name=clock.name[:40])
    workspace.apply(Change(label, patches_between(campaign, replace(campaign, clocks=clocks))))


def suggestions(workspace: Workspace, character_id: str, field: TextBox) -> list[str]:
    """The game's own, then what the others at this table wrote in the same column."""

    def column(path: Path) -> Path:
        return tuple(key for key in path if isinstance(key, str))

    found = list(map(str, field.suggestions))
    for other in workspace.table(actor_id=character_id).others:
        for theirs in walk(game_of(other.game).describe(other.sheet)):
            if isinstance(theirs, TextBox) and column(theirs.path) == column(field.path):
                found.append(theirs.value.strip())
    return list(dict.fromkeys(filter(None, found)))
