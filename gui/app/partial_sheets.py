"""Builds sheets a few sections at a time: the first one's top before its first paint, others while idle."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from core.model.errors import Refusal
from core.storage.library import LogScope
from core.workspace import Workspace
from gui.sheet.page import SheetPage
from gui.shell.window import MainWindow

# The height painted in one step, which bounds its time and its memory.
_STRIP = 200


def build_in_sight(window: MainWindow) -> None:
    """For a window that is not shown yet, and whose sheet has no section."""
    if isinstance(sheet := window.page, SheetPage):
        height = window.height()
        if window.isMaximized() or window.isFullScreen():
            height = window.screen().size().height()
        sheet.build_down_to(height - window.menuBar().sizeHint().height())


def build_rest(window: MainWindow) -> None:
    if isinstance(sheet := window.page, SheetPage) and sheet.most_sections is not None:
        sheet.show_character(sheet.character_id)


def _one_character(workspace: Workspace, game_id: str) -> str | None:
    campaigns = (head.id for head in workspace.campaigns() if head.game == game_id)
    members = (head for place in (*campaigns, None) for head in workspace.members(place))
    return next((head.id for head in members if head.game == game_id), None)


def prepare_other_games(window: MainWindow) -> Iterator[None]:
    """Builds, out of sight, a sheet for each game that has a character. It pauses after each section."""
    games = window.context.workspace.games
    for game_id in games.ids:
        # No one has asked for it yet: whatever is in the way can wait until someone does.
        with suppress(Refusal):
            character_id = _one_character(window.context.workspace, game_id)
            if character_id is None or game_id in window.sheets:
                continue
            game = games[game_id]
            yield
            if game_id in window.sheets:
                continue
            sheet = window.sheet_for(game)
            window.pages.addWidget(sheet)
            sheet.show_character(character_id, most_sections=0)
            yield
            # Once the user has opened it, it is whole.
            while sheet.most_sections is not None:
                sheet.build_section()
                yield
            yield from paint_unseen(sheet, window.pages.size())
            # The first entry of a game makes the decoder of its rolls.
            workspace = window.context.workspace
            campaign_id = workspace.character(character_id).campaign
            workspace.log(LogScope(campaign_id, None if campaign_id else character_id), limit=1)
            yield


def paint_unseen(widget: QWidget, size: QSize) -> Iterator[None]:
    """Qt then has its layout, fonts and glyphs ready. It stops if the widget is shown or deleted."""
    for top in range(0, size.height(), _STRIP):
        if not isValid(widget) or widget.isVisible():
            return
        widget.resize(size)
        widget.grab(QRect(0, top, size.width(), _STRIP))
        yield
