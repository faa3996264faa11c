"""The options that a new roll takes from earlier ones."""

from core.model.values import Json, plain_fields
from core.play.log.new_entries import scope_of
from core.play.log.visibility import is_public
from core.rules.game import AnyGame, AnyTable
from core.storage.library import LogScope
from core.workspace import Workspace

# How far back in a character's log their last roll is looked for.
_RECENT = 20


def from_the_scene(workspace: Workspace, game: AnyGame, table: AnyTable) -> dict[str, Json]:
    """The scene's conditions, as the latest roll that players may see had them."""
    if keys := game.rolls.remembered:
        for entry in workspace.whole_log(scope_of(table)):
            if entry.counts and (entry.session, entry.scene) != table.time:
                break
            if entry.counts and entry.roll and entry.game == game.id and is_public(workspace, entry):
                return {key: plain_fields(entry.roll.options)[key] for key in keys}
    return {}


def from_the_character(workspace: Workspace, game: AnyGame, character_id: str | None) -> dict[str, Json]:
    """The character's own choices, as their latest roll that is not marked secret had them."""
    if character_id and (keys := game.rolls.personal):
        for entry in workspace.log(LogScope(character=character_id), limit=_RECENT):
            if entry.counts and entry.roll and entry.character == character_id and not entry.secret:
                return {key: plain_fields(entry.roll.options)[key] for key in keys}
    return {}
