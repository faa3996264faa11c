"""A character as the other players may see it."""

from contextlib import suppress
from itertools import takewhile

from core.games import game_of
from core.model.documents import AnyCharacter, Character
from core.model.fields import walk
from core.model.values import get_in, plain, set_at
from core.workspace.writer import Workspace


def public_character(character: AnyCharacter) -> AnyCharacter:
    """Without the GM's notes, and with each secret field as it is on a blank sheet."""
    game = game_of(character.game)
    sheet, blank = character.sheet, plain(game.sheet_type())
    for field in walk(game.sheet_sections(character.sheet)):
        if field.secret:
            # A cell of a row has no place on a blank sheet: its whole list is left out.
            path = tuple(takewhile(lambda step: isinstance(step, str), field.path))
            with suppress(LookupError):
                sheet = set_at(sheet, path, get_in(blank, path))
    return Character(
        id=character.id,
        game=character.game,
        name=character.name,
        player=character.player,
        portrait=character.portrait,
        sheet=sheet,
        campaign=character.campaign,
        absent=character.absent,
    )


def public_party(workspace: Workspace, campaign_id: str) -> list[AnyCharacter]:
    """The players' characters, absent or not. One that cannot be read is refused, not skipped."""
    members = (workspace.character(header.id) for header in workspace.members(campaign_id))
    return [public_character(member) for member in members if not member.npc]
