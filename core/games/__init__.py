"""The games that a library can play."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol

from core.model.errors import Refusal
from core.model.text import excerpt, tr
from core.rules.game import AnyGame

# Each is a package here, whose GAME describes it.
_BUILT_IN_IDS = ("loop", "brigades", "impact")


class OfAGame(Protocol):
    """A document, or its header."""

    @property
    def game(self) -> str: ...


class Games:
    """The built-in games, each imported on first use, and those `supplied` to one library.

    Ask it through the workspace: `workspace.game_of(character)`, or `workspace.games["loop"]`.
    """

    def __init__(self, *supplied: AnyGame) -> None:
        self._loaded = {game.id: game for game in supplied}
        self.ids = tuple(dict.fromkeys((*_BUILT_IN_IDS, *self._loaded)))

    def __getitem__(self, game_id: str) -> AnyGame:
        if game_id not in self.ids:
            raise Refusal(
                tr(
                    "Unknown game “{game}”. The games are: {known}.",
                    game=excerpt(game_id),
                    known=", ".join(self.ids),
                )
            )
        if game_id not in self._loaded:
            self._loaded[game_id] = import_module(f"{__name__}.{game_id}").GAME
        return self._loaded[game_id]

    def __iter__(self) -> Iterator[AnyGame]:
        return (self[game_id] for game_id in self.ids)

    def get(self, game_id: str | None) -> AnyGame | None:
        """None for no game, and for one that this library lacks."""
        return self[game_id] if game_id in self.ids else None

    def of(self, document: OfAGame) -> AnyGame:
        """The game as that document plays it."""
        return self[document.game]


BUILT_IN = Games()
"""For what has no library open: the command line's dice, the schema, and a library that is damaged."""
