"""A character as the other players may see it."""

from core.model.documents import AnyCharacter, Character
from core.model.marks import without_secrets
from core.workspace.writer import Workspace


def public_character(character: AnyCharacter) -> AnyCharacter:
    """Without the GM's notes, and with each secret field as it is on a blank sheet."""
    return Character(
        id=character.id,
        game=character.game,
        name=character.name,
        player=character.player,
        agreement=character.agreement,
        portrait=character.portrait,
        sheet=without_secrets(character.sheet),
        campaign=character.campaign,
        absent=character.absent,
    )


def public_party(workspace: Workspace, campaign_id: str) -> list[AnyCharacter]:
    """The players' characters, absent or not. One that cannot be read is refused, not skipped."""
    members = (workspace.character(header.id) for header in workspace.members(campaign_id))
    return [public_character(member) for member in members if not member.npc]
