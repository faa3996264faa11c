"""Brings a sheet that came in into line with its game's rules, and says what that changed."""

from msgspec.structs import replace

from core.games import Games
from core.model.documents import AnyCharacter
from core.model.text import DisplayText, excerpt, tr
from core.play.words.differences import differences, stored_value


def settled(games: Games, character: AnyCharacter) -> tuple[AnyCharacter, list[DisplayText]]:
    """Returns the character as the rules allow it, and a note for each value that was adjusted."""
    after = replace(character, sheet=games.of(character).settle(character.sheet, character.sheet))
    notes = []
    for found in differences(games, character, after, everything=True):
        old, new = found.patch.before, found.patch.after
        if isinstance(old, list) and isinstance(new, list) and sorted(map(str, old)) == sorted(map(str, new)):
            continue
        # A field may show the settled value of both.
        alike = str(found.before) == str(found.after)
        shown = (stored_value(old), stored_value(new)) if alike else (found.before, found.after)
        notes.append(adjustment(found.label, *shown))
    return after, notes


def adjustment(label: DisplayText, before: object, after: object) -> DisplayText:
    old, new = (excerpt(str(value)) or "—" for value in (before, after))
    change = tr("{field}: {before} → {after}", field=label, before=old, after=new)
    return tr("Adjusted to the rules. {change}", change=change)
