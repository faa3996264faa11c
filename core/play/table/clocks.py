"""Giving a clock its steps, and moving it."""

from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.documents import MAX_CLOCK, Clock
from core.model.errors import Refusal
from core.model.log.entry import CLOCK_MOVED
from core.model.text import tr
from core.play.log.new_entries import new_entry
from core.play.table.actions import start_session_if_ended
from core.workspace import Workspace


def with_steps(clock: Clock, steps_text: str) -> Clock:
    """The clock grows to hold a step for each line."""
    clock = replace(clock, steps_text=steps_text)
    if len(clock.steps) > MAX_CLOCK:
        raise Refusal(tr("A clock has at most {most} steps.", most=MAX_CLOCK))
    return replace(clock, size=max(clock.size, len(clock.steps)))


def move_clock(workspace: Workspace, campaign_id: str, clock_id: str, filled: int) -> None:
    """Fills it up to that step, and logs it. Players read the entry only while the clock is public."""
    start_session_if_ended(workspace, campaign_id)
    table, campaign = workspace.table(campaign_id), workspace.campaign(campaign_id)
    for clock in campaign.clocks:
        if clock.id == clock_id and (
            effects := table.patches_to(table.move_clock(clock_id, filled - clock.filled))
        ):
            entry = replace(new_entry(workspace, campaign.game, table), event=CLOCK_MOVED, effects=effects)
            label = tr("Set the clock “{name}”", name=clock.name[:40])
            patches = (*effects, *patches_between(None, entry))
            workspace.apply(Change(label, patches, happened=True, cause="event"))
