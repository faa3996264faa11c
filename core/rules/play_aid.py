"""What a game prints at the foot of a sheet, so that it can be played with no screen."""

from collections.abc import Iterable

from msgspec import Struct

from core.model.text import DisplayText, join, tr


class PlayAid(Struct, frozen=True, kw_only=True):
    """A small card: a table, then some sentences. Take its figures from where the rules take theirs."""

    title: DisplayText
    # The name of an icon, before the title.
    icon: str = ""
    # Width, in twelfths of the page. Cards fill each line in turn.
    span: int = 12
    # The table's headings, if it has any, and its rows, each of which starts with its name.
    headings: tuple[DisplayText, ...] = ()
    rows: tuple[tuple[DisplayText, ...], ...] = ()
    sentences: tuple[DisplayText, ...] = ()


def on_modifiers(modifiers: Iterable[DisplayText], target: DisplayText) -> tuple[DisplayText, ...]:
    """A sentence that gives a rulebook's modifiers and what they are added to. None if it has none."""
    names = join(modifiers, ", ")
    return (tr("House modifiers ({target}): {names}.", target=target, names=names),) if names else ()
