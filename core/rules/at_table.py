"""How a game lays out the GM's table."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from core.model.documents import S, T
from core.model.forms.fields import Note, Rating, Toggle
from core.model.text import DisplayText, tr
from core.rules.table import Table


class Glance(Struct, frozen=True, kw_only=True):
    """A character's compact card. Only the GM sees it."""

    # How they are, in a few words; `strong` when something ails them.
    health: Note | None = None
    # What they have to spend, and what they can use once.
    resource: Note | Rating | None = None
    once: Toggle | None = None
    # What the GM should keep in mind. The card shows those that fit; its details show all.
    reminders: tuple[Note, ...] = ()


def reminders(*labelled: tuple[DisplayText, DisplayText]) -> tuple[Note, ...]:
    """From labels and texts, less those that are blank."""
    return tuple(
        Note(path=("reminder", index), label=label, value=words)
        for index, (label, words) in enumerate(labelled)
        if str(words).strip()
    )


class AtTable(Struct, Generic[S, T], frozen=True, kw_only=True):
    glance: Callable[[S], Glance] = lambda sheet: Glance()
    # The titles of the tabs of the game's own board, and of its `settings`.
    panel_title: DisplayText = ""
    settings_title: DisplayText = tr("House rules")
    # For `settings` that change in play: where they stand, in a few words for their tab.
    settings_in_play: Callable[[T], DisplayText] = lambda state: ""
    # Where each thing that is played on the board stands, in a few words for its tab.
    # The board comes forward when a new key appears.
    in_play: Callable[[Table[S, T]], dict[str, DisplayText]] = lambda table: {}
    # What the party holds in common, for the players' screen. It is given the public state.
    in_common: Callable[[T], tuple[Note, ...]] = lambda state: ()
