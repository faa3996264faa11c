"""The registry of games. Each is imported on first use."""

from importlib import import_module

from core.model.errors import Refusal
from core.model.text import excerpt, tr
from core.rules.game import AnyGame

# A game's id, and the module whose GAME describes it.
MODULES = {
    "loop": "core.games.loop",
    "brigades": "core.games.brigades",
    "impact": "core.games.impact",
}
_loaded: dict[str, AnyGame] = {}


def game_of(game_id: str) -> AnyGame:
    if game_id not in MODULES:
        raise Refusal(
            tr(
                "Unknown game “{game}”. The games are: {known}.",
                game=excerpt(game_id),
                known=", ".join(MODULES),
            )
        )
    if game_id not in _loaded:
        _loaded[game_id] = import_module(MODULES[game_id]).GAME
    return _loaded[game_id]


def all_games() -> list[AnyGame]:
    return [game_of(game_id) for game_id in MODULES]
