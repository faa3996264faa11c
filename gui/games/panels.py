"""The hand-written panels that belong to one game, registered here alone.

A game's package has two modules:
- `gm_panel`, whose `GmPanel(context, campaign_id)` is a card on the GM's table. It follows
  changes through `WhileShown`, and its campaign can be undone away under it;
- `public_panel`, whose `PublicPanel()` is a `PlayersPanel`.
"""

from importlib import import_module

from PySide6.QtWidgets import QWidget

from core.rules.game import AnyTable
from gui.context import Context
from gui.widgets.fitted import Fitted

MODULES = {
    "loop": "gui.games.loop",
    "impact": "gui.games.impact",
}


class PlayersPanel(Fitted):
    """A game's part of the players' screen, which leaves it out unless something is `in_play`."""

    in_play = False

    def show_table(self, table: AnyTable) -> None:
        """The table is the public one: it holds no secret."""
        raise NotImplementedError


def gm_panel_for(context: Context, game_id: str, campaign_id: str) -> QWidget | None:
    if game_id not in MODULES:
        return None
    panel: QWidget = import_module(f"{MODULES[game_id]}.gm_panel").GmPanel(context, campaign_id)
    return panel


def public_panel_for(game_id: str) -> PlayersPanel | None:
    if game_id not in MODULES:
        return None
    panel: PlayersPanel = import_module(f"{MODULES[game_id]}.public_panel").PublicPanel()
    return panel
