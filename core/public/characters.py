"""A character as the other players may see it."""

from core.model.documents import AnyCharacter, Character
from core.model.marks import without_secrets
from core.model.own_values import noted
from core.workspace.writer import Workspace


def public_character(workspace: Workspace, character: AnyCharacter) -> AnyCharacter:
    """Without the GM's notes, and with each secret field as it is on a blank sheet."""
    return Character(
        id=character.id,
        game=character.game,
        name=character.name,
        player=character.player,
        agreement=character.agreement,
        portrait=character.portrait,
        sheet=without_secrets(noted(character.sheet, workspace.game_of(character).own_marks)),
        campaign=character.campaign,
        absent=character.absent,
    )


def public_party(workspace: Workspace, campaign_id: str) -> list[AnyCharacter]:
    """The players' characters, absent or not. One that cannot be read is refused, not skipped."""
    members = (workspace.character(header.id) for header in workspace.members(campaign_id))
    return [public_character(workspace, member) for member in members if not member.npc]
