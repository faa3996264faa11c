"""Gives each character of a party a colour of their own. A colour is a number; the theme paints it."""

from collections.abc import Iterable
from zlib import crc32

from core.model.documents import COLOURS, AnyCharacter


def party_colours(party: Iterable[AnyCharacter]) -> dict[str, int]:
    """By id. They differ while there are enough, and players are served first.

    One who has none stored, as after an import, gets the first free colour from a place set by their id.
    """
    found: dict[str, int] = {}
    taken: set[int] = set()
    members = sorted(party, key=lambda one: (one.npc, one.id))
    for one in members:
        if one.colour is not None and one.colour not in taken:
            found[one.id] = one.colour
            taken.add(one.colour)
    for one in members:
        if one.id not in found:
            wanted = crc32(one.id.encode()) % COLOURS if one.colour is None else one.colour
            tried = ((wanted + step) % COLOURS for step in range(COLOURS))
            found[one.id] = next((colour for colour in tried if colour not in taken), wanted)
            taken.add(found[one.id])
    return found


def free_colour(party: Iterable[AnyCharacter], preferred: int | None = None) -> int:
    """For a newcomer: the colour that the fewest of the party have."""
    taken = list(party_colours(party).values())
    return min(range(COLOURS), key=lambda colour: (taken.count(colour), colour != preferred))
