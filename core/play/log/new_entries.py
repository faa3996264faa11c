"""What rolls and events share when they enter the log."""

from core.model.documents import new_id
from core.model.log.entry import AnyEntry, LogEntry
from core.rules.game import AnyTable
from core.storage.library import LogScope
from core.workspace import Workspace

# The bound of `Moment`.
LAST_MOMENT = 32_503_680_000.0


def scope_of(table: AnyTable) -> LogScope:
    return LogScope(table.campaign.id) if table.campaign else LogScope(character=table.actor_id)


def _after_the_others(workspace: Workspace, table: AnyTable) -> float:
    """Now, unless the clock is behind the latest entry of a log that will show this one."""
    scopes = {scope_of(table), LogScope(character=table.actor_id)} if table.actor_id else {scope_of(table)}
    latest = (entry.at + 1e-3 for scope in scopes for entry in workspace.log(scope, limit=1))
    return min(max((workspace.now(), *latest)), LAST_MOMENT)


def new_entry(workspace: Workspace, game_id: str, table: AnyTable) -> AnyEntry:
    session, scene = table.time
    at, clock_time = _after_the_others(workspace, table), max(0.0, workspace.clock())
    campaign_id = table.campaign.id if table.campaign else None
    return LogEntry(
        id=table.entry_id or new_id(),
        at=at,
        clock_time=clock_time if at - clock_time > 1 else None,
        game=game_id,
        rules=workspace.game_at(game_id, campaign_id, table.actor_id).version if game_id else "",
        campaign=campaign_id,
        character=table.actor_id,
        who=table.actor.name if table.actor else "",
        players=(table.actor.id,) if table.actor and not (table.campaign and table.actor.npc) else (),
        session=session,
        scene=scene,
    )
