"""Carries a character on into their game's sequel."""

from core.model.changes import Change, patches_between
from core.model.documents import Character, new_id
from core.model.errors import Refusal
from core.model.text import tr
from core.play.roster.roster import named
from core.workspace import Workspace


def grow_up(workspace: Workspace, character_id: str) -> str:
    """Adds a character with no campaign, for the guide to complete, and returns its id."""
    young = workspace.character(character_id)
    game = workspace.game_of(young)
    if game.sequel is None:
        raise Refusal(tr("{game} has no sequel.", game=game.title))
    game_id, carry_over = game.sequel
    grown = Character(
        id=new_id(),
        game=game_id,
        name=young.name,
        player=young.player,
        agreement=young.agreement,
        portrait=young.portrait,
        sheet=carry_over(young.sheet, workspace.games[game_id].new_sheet()),
    )
    workspace.apply(Change(tr("Create {name}", name=named(grown)), patches_between(None, grown)))
    return grown.id
