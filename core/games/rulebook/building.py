"""From a rulebook's definition to the `Game` that plays it."""

from core.model.definition import Definition, shown
from core.rules.game import AnyGame
from core.rules.house import House


def house_of(book: AnyGame, definition: Definition) -> House:
    rules = book.house_rules
    return House(
        figures={one.id: definition.figures.get(one.id, one.usual) for one in rules.figures},
        added={one.id: definition.added.get(one.id, ()) for one in rules.additions},
        renamed={key: shown(words) for key, words in definition.renamed.items()},
        hidden=frozenset(definition.hidden),
    )


def build(book: AnyGame, definition: Definition) -> AnyGame:
    """Raises `InvalidValue`, with the key at fault, for a definition that the game cannot play."""
    return book.house_rules.make(house_of(book, definition))
