"""Throwing dice outside any game's rules: `2d6+1`, `d60`."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.log.rolls import Thrown
from core.model.text import tr
from core.play.log.new_entries import new_entry
from core.play.table.actions import start_session_if_ended
from core.rules.dice import FaceSource, random_source
from core.rules.formula import Formula
from core.workspace import Workspace


def throw(
    workspace: Workspace,
    formula: Formula,
    campaign_id: str | None = None,
    actor_id: str | None = None,
    stake: str = "",
    secret: bool = False,
    real: Sequence[Thrown] | None = None,
    source: FaceSource | None = None,
) -> str:
    """Logs the throw, and returns its entry's id. `source` gives the faces that `real` does not."""
    roll = replace(formula.roll(source or random_source(), real), real=real is not None)
    start_session_if_ended(workspace, campaign_id, actor_id)
    table = workspace.table(campaign_id, actor_id)
    owner = table.campaign or table.actor
    entry = replace(
        new_entry(workspace, owner.game if owner else "", table),
        plain=roll,
        stake=" · ".join(filter(None, (formula.words, stake))),
        secret=secret,
    )
    workspace.apply(
        Change(tr("Roll ({what})", what=formula.notation), patches_between(None, entry), happened=True)
    )
    return entry.id
