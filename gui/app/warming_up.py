"""Loads and builds, while the user looks at the window, what their next gesture would wait for."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from gui.app.partial_sheets import paint_unseen, prepare_other_games
from gui.shell.window import MainWindow
from gui.style.theme import px


def _import(*names: str) -> Iterator[None]:
    for name in names:
        import_module(name)
        yield


def after_start(window: MainWindow) -> Iterator[None]:
    # The first plain QWidget that Qt hands over makes PySide load every widget class.
    QApplication.allWidgets()
    yield
    yield from _import("gui.roll.dialog", "gui.table.page")
    games = window.context.workspace.games
    for game_id in games.ids:
        games[game_id].load_rolls()
        yield
        games[game_id].load_actions()
        yield
    window.roster.prepare_results()
    yield
    yield from _prepare_roll(window)
    yield from prepare_other_games(window)
    yield from _prepare_table(window)
    yield from for_pages(window)


def _prepare_roll(window: MainWindow) -> Iterator[None]:
    from core.play.rolls.active_roll import ActiveRoll

    character, workspace = window.selection.document, window.context.workspace
    if CHARACTER.holds(character):
        # No one has asked for it yet: whatever is in the way can wait for the real roll.
        with suppress(Refusal):
            dialog = window.rolls.dialog_for(ActiveRoll(workspace, character.game, actor_id=character.id))
            yield
            yield from paint_unseen(dialog, dialog.size())


def _prepare_table(window: MainWindow) -> Iterator[None]:
    """That of the campaign which changed last."""
    workspace, tables = window.context.workspace, window.tables
    with suppress(Refusal):
        if campaign_id := workspace.library.latest_campaign():
            workspace.listed_pages(campaign_id)
            yield
            if tables.table is None:
                table = tables.table_of(campaign_id)
                window.pages.addWidget(table)
                table.show_page(None)
                yield
                yield from paint_unseen(table, window.pages.size())
                yield from paint_unseen(table.clocks, QSize(window.panes.side.width(), px(200)))


def for_pages(window: MainWindow) -> Iterator[None]:
    """What shows a page. It takes memory, so it waits for a table whose notebook has some."""
    with suppress(Refusal):
        table = window.tables.table
        if table is None or table.page_view or not window.context.workspace.has_pages(table.campaign_id):
            return
    yield from _import("gui.notebook.page_view")
    from PySide6.QtGui import QImageReader

    from core.model.markdown.display import for_reading

    for_reading("# The parser\n\n- is made *on* [first](cartable:use) **use**.")
    yield
    # Loads their plug-ins.
    QImageReader.supportedImageFormats()
    yield
    if window.tables.table:
        view = window.tables.table.main.prepare_page_view()
        yield
        yield from paint_unseen(view, window.pages.size().boundedTo(QSize(px(800), px(200))))
