"""Who is still being made, and so held to the rules of creation."""

from core.model.documents import AnyCharacter
from core.model.forms.fields import Section
from core.model.values import Stored
from core.rules.game import AnyGame
from core.rules.kept_values import KEPT, kept_values


def in_creation(game: AnyGame, character: AnyCharacter, guide_was_left: bool) -> bool:
    """Never an NPC. The sheet decides, in a game whose sheets record it; in any other, `guide_was_left`."""
    if character.npc:
        return False
    return game.in_creation(character.sheet) if game.in_creation else guide_was_left


def sections_of(game: AnyGame, character: AnyCharacter, state: Stored | None = None) -> tuple[Section, ...]:
    """The sections that a character's sheet shows. An NPC's lacks the advice on creation.

    `state` is their campaign's, for what follows from its shared fields.
    """
    game = game.in_state(state) if game.in_state and state else game
    sections = game.sheet_sections(character.sheet)
    if kept := kept_values(character.sheet, sections):
        sections += (Section(id="kept", title=KEPT, span=12, screen_only=True, fields=kept),)
    return tuple(one for one in sections if not (character.npc and one.id == "creation"))


def offers_to_finish(game: AnyGame) -> bool:
    """Whether the sheet has a button of its own that ends creation."""
    return any(action.id == "finish_creation" for action in game.actions)
