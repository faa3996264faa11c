"""A character as the other players may see it."""

from core.model.documents import AnyCharacter, Character
from core.model.marks import without_secrets
from core.model.own_values import noted
from core.model.rows import linking_rows
from core.model.values import Stored, set_at
from core.play.log.visibility import is_known
from core.play.roster.sheet_links import target_id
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


def own_sheet(workspace: Workspace, character: AnyCharacter) -> Stored:
    """For its player: all of it, but that a row links only to what players know."""
    sheet = character.sheet
    for path, row in linking_rows(sheet):
        if (
            row.link
            and character.campaign
            and not is_known(workspace, target_id(workspace, character, row.link))
        ):
            sheet = set_at(sheet, (*path, "link"), "")
    return sheet


def public_party(workspace: Workspace, campaign_id: str) -> list[AnyCharacter]:
    """The players' characters, absent or not. One that cannot be read is refused, not skipped."""
    members = (workspace.character(header.id) for header in workspace.members(campaign_id))
    return [public_character(workspace, member) for member in members if not member.npc]
