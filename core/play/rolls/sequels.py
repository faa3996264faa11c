"""Taking back what was done with a roll's result, such as the move that it earned in a Challenge."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from core.model.changes import Key, Patch
from core.model.documents import Document
from core.model.kinds import CAMPAIGN
from core.model.log.entry import AnyEntry
from core.storage.library import LogScope
from core.workspace import Workspace


def take_back(
    workspace: Workspace, entry: AnyEntry, own: Sequence[Patch]
) -> tuple[dict[Key, Document], Sequence[Patch], tuple[Patch, ...]]:
    """Reverses the part of a roll's `own` patches, and of the events that follow it, that its game handles.

    Returns the corrected documents (the campaign, and those events marked as cancelled), the patches
    that are still to be reversed, and those that cannot be.
    """
    restore = workspace.game_of(entry).take_back
    campaign = workspace.find(CAMPAIGN, entry.campaign) if entry.campaign else None
    if restore is None or campaign is None:
        return {}, own, ()
    later = takewhile(lambda one: one.id != entry.id, workspace.whole_log(LogScope(campaign.id)))
    sequels = [one for one in later if one.follows == entry.id and one.counts]
    patches = [*own, *(patch for one in reversed(sequels) for patch in one.effects)]
    on_state = [patch for patch in patches if patch.path[:1] == ("state",)]
    table, left = restore(workspace.table(campaign.id), on_state)
    documents: list[Document] = [replace(one, cancelled=True) for one in sequels]
    documents.append(replace(campaign, state=table.state))
    others = [patch for patch in patches if patch.path[:1] != ("state",)]
    return {(one.kind, one.id): one for one in documents}, others, left
