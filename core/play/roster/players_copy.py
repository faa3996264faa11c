"""A campaign that came in a file for the players: it is read there, and run elsewhere."""

from core.model.documents import Page
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.workspace import Workspace


def runs_campaign(workspace: Workspace, campaign_id: str | None) -> bool:
    """Whether this library is that of the campaign's GM."""
    try:
        campaign = workspace.find(CAMPAIGN, campaign_id) if campaign_id else None
    except Refusal:
        return False
    return campaign is not None and not campaign.for_players


def has_gm_side(workspace: Workspace, page: Page) -> bool:
    """In a diary or a player's copy, a page has one text, and nobody to be shown to."""
    return runs_campaign(workspace, page.campaign)
