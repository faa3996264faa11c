"""The players who joined a campaign after a character was made."""

from core.model.documents import AnyCharacter
from core.workspace import Workspace


def unmet(workspace: Workspace, character: AnyCharacter) -> tuple[str, ...]:
    """The names of the other players' characters that the guide has yet to ask this one about."""
    if character.npc or character.campaign is None:
        return ()
    others = (one for one in workspace.table(character.campaign).characters if one.id != character.id)
    names = tuple(one.name.strip() for one in others if one.name.strip() and not one.npc)
    return workspace.game_of(character).unmet(character.sheet, names)
