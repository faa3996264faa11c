"""The board of IMPACT's Challenges."""

from typing import cast

from core.games.impact.state import ImpactTable
from core.workspace import Workspace


def table_of(workspace: Workspace, campaign_id: str) -> ImpactTable:
    """`gui.games.panels` gives these panels only to games that have IMPACT's types."""
    return cast(ImpactTable, workspace.table(campaign_id))
