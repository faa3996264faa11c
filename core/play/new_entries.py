"""What rolls and events share when they enter the log."""

from core.model.documents import new_id
from core.model.log_entry import AnyEntry, LogEntry
from core.rules.game import AnyTable
from core.storage.library import LogScope
from core.workspace import Workspace


def scope_of(table: AnyTable) -> LogScope:
    return LogScope(table.campaign.id) if table.campaign else LogScope(character=table.actor_id)


def new_entry(workspace: Workspace, game_id: str, table: AnyTable) -> AnyEntry:
    session, scene = table.time
    return LogEntry(
        id=table.entry_id or new_id(),
        at=workspace.now(),
        game=game_id,
        campaign=table.campaign.id if table.campaign else None,
        character=table.actor_id,
        who=table.actor.name if table.actor else "",
        players=(table.actor.id,) if table.actor and not (table.campaign and table.actor.npc) else (),
        session=session,
        scene=scene,
    )
