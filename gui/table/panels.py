"""The hand-written panels that are one game's own, registered here alone.

A panel's module gives two functions of `(context, campaign_id)`, each returning a widget that keeps itself
up to date from `context.changed`:

- `gm_panel`, a card shown on the GM's table, under the party and beside the clocks;
- `public_panel`, read-only and free of secrets, for the players' screen. It hides when it is empty.

The campaign can be undone away under a panel: `workspace.find("campaign", id)` is then None.
"""

from importlib import import_module

from PySide6.QtWidgets import QWidget

from gui.context import Context

MODULES = {
    "loop": "gui.table.trouble",
    "impact": "gui.table.challenge",
}


def panel_for(context: Context, game_id: str, campaign_id: str, public: bool = False) -> QWidget | None:
    if game_id not in MODULES:
        return None
    module = import_module(MODULES[game_id])
    panel: QWidget = (module.public_panel if public else module.gm_panel)(context, campaign_id)
    return panel
