"""Builds out of sight, while the user looks at the window, what their next gesture would wait for.

Each `yield` lets the window answer. A Refusal is ignored: the user meets it if they ask for the same thing.
"""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from PySide6.QtCore import QBuffer, QRect, QSize, QTimer
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.markdown.display import for_reading
from core.play.rolls.active_roll import ActiveRoll
from core.rules.game import AnyGame
from core.storage.library import LogScope
from core.workspace import Workspace
from gui.app.deferred_steps import DeferredSteps
from gui.shell.window import MainWindow
from gui.style.theme import px

# The height painted in one step, which bounds its time and its memory.
_STRIP = 150
# Lets a table that has just opened finish its layout before pages are prepared.
_AFTER_TABLE_MS = 200


def start(window: MainWindow) -> None:
    steps = DeferredSteps(window)

    def once_at_table() -> None:
        if window.selection.at_table:
            window.painted.disconnect(once_at_table)
            QTimer.singleShot(_AFTER_TABLE_MS, steps, lambda: steps.run(_prepare_at_table(window)))

    steps.run(prepare(window))
    window.painted.connect(once_at_table)


def prepare(window: MainWindow) -> Iterator[None]:
    for part in (_prepare_search, _prepare_roll, prepare_sheets, _prepare_table, _prepare_pages):
        yield
        with suppress(Refusal):
            yield from part(window)


def _played(workspace: Workspace) -> Iterator[AnyGame]:
    """The games of the books that have a campaign or a character. The others' code is never loaded."""
    played = {head.game for head in (*workspace.campaigns(), *workspace.members(None))}
    return (workspace.games[game_id] for game_id in workspace.games.ids if game_id in played)


def _prepare_search(window: MainWindow) -> Iterator[None]:
    """Results quote the log of any game that is played."""
    for game in _played(window.context.workspace):
        game.load_rolls()
        yield
        game.load_actions()
        yield
    window.roster.prepare_results()


def _prepare_roll(window: MainWindow) -> Iterator[None]:
    import_module("gui.roll.dialog")
    yield
    if CHARACTER.holds(character := window.selection.document):
        rolling = ActiveRoll(window.context.workspace, character.game, actor_id=character.id)
        dialog = window.rolls.dialog_for(rolling)
        yield from _paint_unseen(dialog, dialog.size())


def prepare_sheets(window: MainWindow) -> Iterator[None]:
    """A sheet for each game that has a character."""
    workspace = window.context.workspace
    for game in _played(workspace):
        places = (*(head.id for head in workspace.campaigns() if head.game == game.id), None)
        members = (head for place in places for head in workspace.members(place) if head.game == game.id)
        if game.id not in window.sheets and (head := next(members, None)):
            campaign_id = workspace.character(head.id).campaign
            sheet = window.sheet_for(game)
            sheet.show_character(head.id)
            yield from _paint_unseen(sheet, window.pages.size())
            # The first entry of a game makes the decoder of its rolls.
            workspace.log(LogScope(campaign_id, None if campaign_id else head.id), limit=1)
            yield


def _prepare_table(window: MainWindow) -> Iterator[None]:
    """That of the campaign which changed last."""
    workspace, tables = window.context.workspace, window.tables
    if campaign_id := workspace.library.latest_campaign():
        import_module("gui.table.page")
        yield
        workspace.listed_pages(campaign_id)
        yield
        if tables.table is None:
            table = tables.table_of(campaign_id)
            table.show_page(None)
            yield from _paint_unseen(table, window.pages.size())
            yield from _paint_unseen(table.clocks, QSize(window.panes.side.width(), px(200)))


def _prepare_at_table(window: MainWindow) -> Iterator[None]:
    """A page, then a roll beside the table."""
    yield from _prepare_pages(window)
    with suppress(Refusal):
        if (table := window.tables.table) and window.rolls.panel is None:
            workspace = window.context.workspace
            party = workspace.table(table.campaign_id).party
            game_id = workspace.campaign(table.campaign_id).game
            rolling = ActiveRoll(workspace, game_id, table.campaign_id, party[0].id if party else None)
            panel = window.rolls.panel_for(rolling)
            yield
            if window.rolls.panel is None and isValid(panel):
                panel.form.show_fields(rolling.form())
                yield from _paint_unseen(panel, panel.size())


def _prepare_pages(window: MainWindow) -> Iterator[None]:
    """What shows a page. It takes memory, so it waits for a table whose notebook has some."""
    with suppress(Refusal):
        table = window.tables.table
        if table is None or table.page_view or not window.context.workspace.has_pages(table.campaign_id):
            return
        for_reading("# The parser\n\n- is made *on* [first](cartable:use) **use**.")
        yield
        # Loads the plug-in that most pictures need.
        nothing = QBuffer()
        QImageReader(nothing, b"jpeg").canRead()
        yield
        if window.tables.table:
            view = window.tables.table.main.prepare_page_view()
            yield from _paint_unseen(view, window.pages.size().boundedTo(QSize(px(800), px(200))))


def _paint_unseen(widget: QWidget, size: QSize) -> Iterator[None]:
    """Qt then has its layout, fonts and glyphs ready. It stops if the widget is shown or deleted."""
    for top in range(0, size.height(), _STRIP):
        yield
        if not isValid(widget) or widget.isVisible():
            return
        widget.resize(size)
        widget.grab(QRect(0, top, size.width(), _STRIP))
