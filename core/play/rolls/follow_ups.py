"""What a game offers to work out again once a roll is cancelled."""

from core.model.kinds import CHARACTER
from core.model.log.entry import AnyEntry
from core.workspace import Workspace


def follow_ups(workspace: Workspace, cancelled: AnyEntry) -> list[tuple[str, str]]:
    """The ids of a character that the roll had changed, and of the action to offer them."""
    changed = dict.fromkeys(patch.id for patch in cancelled.effects if patch.kind == CHARACTER.name)
    characters = (workspace.find(CHARACTER, character_id) for character_id in changed)
    return [
        (one.id, action_id)
        for one in characters
        if one and not one.deleted and (action_id := workspace.game_of(one).after_cancel(one.sheet))
    ]
