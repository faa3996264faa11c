"""The games that a library can play, by the book or under a rulebook."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import Protocol

import msgspec
from msgspec.structs import replace

from core.model.definition import OWN_GAME, Definition
from core.model.digests import sha256_of
from core.model.errors import Refusal
from core.model.log.entry import LogEntry
from core.model.text import excerpt, tr
from core.rules.game import AnyGame

# Each is a package here, whose GAME describes it.
_BUILT_IN_IDS = ("loop", "brigades", "impact", "flood")


class OfAGame(Protocol):
    """A document, or its header."""

    @property
    def game(self) -> str: ...


class Games:
    """The built-in games, each imported on first use, and those `supplied` to one library.

    Ask it through the workspace: `workspace.game_of(character)`, or `workspace.games["loop"]`.
    """

    def __init__(self, *supplied: AnyGame) -> None:
        self._supplied = supplied
        self._loaded = {game.id: game for game in supplied}
        # Those that are offered. A table's own game is offered through its rulebook.
        self.ids = tuple(dict.fromkeys((*_BUILT_IN_IDS, *self._loaded)))
        # Those that a document can have.
        self.stored_ids = (*self.ids, OWN_GAME)
        # By digest, the JSON of each definition that has been played. A log entry names the one it used.
        self.versions: dict[str, bytes] = {}
        # What a document other than an entry plays by now. See `playing_by`.
        self.definition_of: Callable[[OfAGame], Definition | None] = lambda document: None
        # A table asks for the same rules many times at each click.
        self._last_encoded: tuple[Definition | None, bytes] = None, b""

    def copy(self) -> "Games":
        """For another library: the same games and versions, and no link to a workspace."""
        games = Games(*self._supplied)
        games.versions |= self.versions
        return games

    def playing_by(self, definition_of: Callable[[OfAGame], Definition | None]) -> "Games":
        """The same library's games and versions, for one who knows what each document plays by."""
        games = Games(*self._supplied)
        games.versions, games.definition_of = self.versions, definition_of
        return games

    def __getitem__(self, game_id: str) -> AnyGame:
        """As its book has it."""
        if game_id not in self.stored_ids:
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

    def offered_with(self, played: AnyGame | None) -> list[AnyGame]:
        """The games to choose from, with the one being played if it is a table's own."""
        return [*self, *([played] if played and played.id not in self.ids else [])]

    def get(self, game_id: str | None) -> AnyGame | None:
        """None for no game, and for one that this library lacks."""
        return self[game_id] if game_id in self.stored_ids else None

    def under(self, game_id: str, definition: Definition | None) -> AnyGame:
        """The same object for the same rules. Raises `InvalidValue` if the game cannot play them."""
        if definition is None:
            return self[game_id]
        known, body = self._last_encoded
        if known is not definition:
            self._last_encoded = definition, (body := encoded(definition))
        game = _built(self[game_id], body)
        self.versions[game.version] = body
        return game

    def of(self, document: OfAGame) -> AnyGame:
        """The game as that document plays it now or, for a log entry, as it was played then."""
        # Damaged rules must not take the sheets or the log with them.
        if not isinstance(document, LogEntry):
            definition = self.definition_of(document)
            with suppress(Refusal):
                return self.under(document.game, definition)
        elif document.rules in self.versions:
            with suppress(msgspec.DecodeError, UnicodeError, Refusal):
                return _built(self[document.game], self.versions[document.rules])
        return self[document.game]


def encoded(definition: Definition) -> bytes:
    """The same bytes for the same rules: those that a version's digest is taken from."""
    return msgspec.json.encode(definition, order="deterministic")


def digest_of(body: bytes) -> str:
    return sha256_of(body)[:32]


@lru_cache(maxsize=64)
def _built(book: AnyGame, body: bytes) -> AnyGame:
    from core.games.rulebook.building import build

    definition = msgspec.json.decode(body, type=Definition)
    return replace(build(book, definition), definition=definition, version=digest_of(body))


BUILT_IN = Games()
"""For what has no library open: the command line's dice, the schema, and a library that is damaged."""
