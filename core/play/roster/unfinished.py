"""Who is still being made, and so held to the rules of creation."""

from core.games import Games
from core.model.documents import AnyCharacter
from core.model.forms.fields import Section


def in_creation(games: Games, character: AnyCharacter, guide_was_left: bool) -> bool:
    """Never an NPC. The sheet decides, in a game whose sheets record it; in any other, `guide_was_left`."""
    if character.npc:
        return False
    recorded = games.of(character).in_creation
    return recorded(character.sheet) if recorded else guide_was_left


def sections_of(games: Games, character: AnyCharacter) -> tuple[Section, ...]:
    """The sections that a character's sheet shows. An NPC's lacks the advice on creation."""
    sections = games.of(character).sheet_sections(character.sheet)
    return tuple(one for one in sections if not (character.npc and one.id == "creation"))


def offers_to_finish(games: Games, character: AnyCharacter) -> bool:
    """Whether the sheet has a button of its own that ends creation."""
    return any(action.id == "finish_creation" for action in games.of(character).actions)
