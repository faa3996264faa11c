"""Sheets are merged one by one, so a game may have to bring the whole table into line afterwards."""

from collections.abc import Sequence

from core.model.changes import Key, Patch
from core.model.documents import AnyCampaign, AnyCharacter
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import DisplayText
from core.model.values import Json, plain
from core.rules.game import AnyTable
from core.rules.table import Table
from core.storage.codec import patched, to_document
from core.storage.errors import Unreadable
from core.workspace import Workspace


def settling_tables(
    workspace: Workspace, patches: Sequence[Patch], notes: list[DisplayText]
) -> tuple[Patch, ...]:
    """What to do after those patches, in each campaign of the library that they touch."""
    data: dict[Key, Json] = {}
    for patch in patches:
        if patch.kind in (CHARACTER.name, CAMPAIGN.name):
            data[patch.key] = patched(data.get(patch.key) or plain(workspace.find_by_key(patch.key)), patch)
    characters: dict[str, AnyCharacter] = {
        key[1]: to_document(workspace.games, CHARACTER, one)
        for key, one in data.items()
        if key[0] == CHARACTER.name
    }
    campaigns: dict[str, AnyCampaign] = {
        key[1]: to_document(workspace.games, CAMPAIGN, one)
        for key, one in data.items()
        if key[0] == CAMPAIGN.name
    }
    touched = {*campaigns, *(one.campaign for one in characters.values())}
    more: tuple[Patch, ...] = ()
    for campaign_id in (header.id for header in workspace.campaigns() if header.id in touched):
        try:
            before = workspace.table(campaign_id)
        except Unreadable:
            continue
        everyone = ({one.id: one for one in before.characters} | characters).values()
        campaign = campaigns.get(campaign_id) or workspace.campaign(campaign_id)
        members = tuple(one for one in everyone if one.campaign == campaign_id and one.deleted is None)
        merged: AnyTable = Table(campaign, members)
        settled, told = workspace.foreseeing(patches).game_of(campaign).after_merge(before, merged)
        notes += told
        more += merged.patches_to(settled)
    return more
