"""What rolls and events share when they enter the log."""

from collections.abc import Iterable
from typing import Any

from core.change import Patch
from core.documents import new_id
from core.entry import Entry
from core.game import AnyTable
from core.library.store import LogScope
from core.workspace import Workspace


def scope_of(table: AnyTable) -> LogScope:
    return LogScope(table.campaign.id) if table.campaign else LogScope(character=table.actor_id)


def new_entry(workspace: Workspace, game_id: str, table: AnyTable) -> Entry[Any, Any]:
    session, scene = table.time
    return Entry(
        id=new_id(),
        at=workspace.now(),
        game=game_id,
        campaign=table.campaign.id if table.campaign else None,
        character=table.actor_id,
        who=table.actor.name if table.actor else "",
        session=session,
        scene=scene,
    )


def names_in(table: AnyTable, patches: Iterable[Patch]) -> dict[str, str]:
    patched = {patch.id for patch in patches}
    return {character.id: character.name for character in table.characters if character.id in patched}
