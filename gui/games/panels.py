"""The hand-written panels that belong to one game, registered here alone.

A game's package has two modules:
- `gm_panel`, whose `GmPanel(context, campaign_id)` fills a tab of the GM's table. It follows
  changes through `WhileShown`, and its campaign can be undone away under it;
- `public_panel`, whose `PublicPanel(game)` is a `PlayersPanel`.
"""

from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLabel, QWidget

from core.rules.game import AnyGame, AnyTable
from gui.context import Context
from gui.widgets import screen_reader
from gui.widgets.fitted import Fitted

# By the package that holds the sheet's type, so that every variant of a family has the same panels.
MODULES = {
    "core.games.loop": "gui.games.loop",
    "core.games.flood": "gui.games.loop",
    "core.games.impact": "gui.games.impact",
}


class PlayersPanel(Fitted):
    """A game's part of the players' screen, which leaves it out unless something is `in_play`."""

    in_play = False

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.game = game

    def show_table(self, table: AnyTable) -> None:
        """The table is the public one: it holds no secret."""
        raise NotImplementedError

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Later: the change of focus that is under way would discard the words.
        QTimer.singleShot(0, self, self._read_out)

    def _read_out(self) -> None:
        """Nothing in it can be used, so a screen reader is given it whole."""
        if not (self.hasFocus() and screen_reader.listening()):
            return
        shown = (one for one in self.findChildren(QWidget) if one.isVisible())
        words = (one.accessibleName() or (one.text() if isinstance(one, QLabel) else "") for one in shown)
        screen_reader.speak_as(self, "\n".join(dict.fromkeys(filter(None, words))))


def _package(game: AnyGame) -> str | None:
    return MODULES.get(game.sheet_type.__module__.rpartition(".")[0])


def gm_panel_for(context: Context, game: AnyGame, campaign_id: str) -> QWidget | None:
    package = _package(game)
    return import_module(f"{package}.gm_panel").GmPanel(context, campaign_id) if package else None


def public_panel_for(game: AnyGame) -> PlayersPanel | None:
    package = _package(game)
    return import_module(f"{package}.public_panel").PublicPanel(game) if package else None
