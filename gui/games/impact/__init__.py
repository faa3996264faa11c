"""The board of IMPACT's Challenges."""

from typing import cast

from core.games.impact import ImpactGame
from core.games.impact.state import ImpactTable
from core.games.impact.variant import Variant
from core.workspace import Workspace


def table_of(workspace: Workspace, campaign_id: str) -> ImpactTable:
    """`gui.games.panels` gives these panels only to games that have IMPACT's types."""
    return cast(ImpactTable, workspace.table(campaign_id))


def variant_of(workspace: Workspace, campaign_id: str) -> Variant:
    """The figures that the campaign plays by now."""
    return cast(ImpactGame, workspace.game_of(workspace.campaign(campaign_id))).variant
