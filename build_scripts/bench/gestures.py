"""What a user does in a window that has just opened, each timed until it is repainted."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from build_scripts.bench.notebook_sizes import CAMPAIGN_ID, COMMON_WORD, MAP_ID, PICTURE_EVERY
from core.model.definition import OWN_GAME
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from gui.roll.panel import RollPanel
from gui.sheet.page import SheetPage
from gui.shell.window import MainWindow
from gui.table.party_card import PartyCard
from gui.widgets.editing.pickers import Stepper

_PAUSE_MS = 150
# Long enough for what a table prepares once it is open, which counts in its memory.
_AT_TABLE_MS = 400


class _Painted(QObject):
    seen = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.seen |= event.type() == QEvent.Type.Paint
        return False


def _wait(milliseconds: int) -> None:
    pause = QEventLoop()
    QTimer.singleShot(milliseconds, pause.quit)
    pause.exec()


def _timed(gesture: Callable[[], object], shown_in: Callable[[], QWidget]) -> float:
    _wait(_PAUSE_MS)
    painted, start = _Painted(), perf_counter()
    gesture()
    shown_in().installEventFilter(painted)
    while not painted.seen:
        QApplication.processEvents()
        assert perf_counter() - start < 10, "Nothing was repainted."
    QApplication.processEvents()
    return perf_counter() - start


def _stepper(form: QWidget) -> Stepper:
    return next(one for one in form.findChildren(Stepper) if one.isVisible())


def _roll_panel(window: MainWindow) -> RollPanel:
    assert window.rolls.panel
    return window.rolls.panel


def _nudge(stepper: Stepper) -> None:
    # Up and down in turn, from one launch to the next.
    (stepper.less if stepper.spin.value() % 2 or not stepper.more.isEnabled() else stepper.more).click()


def measure(window: QWidget, peak_memory: Callable[[], float]) -> Iterator[tuple[str, float]]:
    assert isinstance(window, MainWindow)
    has_notebook = window.context.workspace.library.header(CAMPAIGN, CAMPAIGN_ID) is not None
    is_own = window.selection.game_id == OWN_GAME
    for number, turn in enumerate(("first", "again")):
        usual = _own_gestures if is_own else _gestures
        for name, seconds in _notebook_gestures(window, number) if has_notebook else usual(window):
            yield f"{name}_{turn}", seconds
            if name == "table" and not number:
                _wait(_AT_TABLE_MS)
                yield "table_memory", peak_memory()
    if has_notebook:
        # Forgets what was read, and the table that was kept.
        window.context.workspace.reload()
        yield "table_unprepared", _open_table(window)
        yield "map", _timed(lambda: window.select(PAGE, MAP_ID), lambda: window.page)
        # Here, so that it counts in no other measure.
        from build_scripts.bench import long_page

        yield from long_page.measure(window, CAMPAIGN_ID, _timed)


def _open_table(window: MainWindow) -> float:
    return _timed(lambda: window.select(CAMPAIGN, CAMPAIGN_ID), lambda: window.page)


def _roll_at_table(window: MainWindow) -> float:
    _wait(_AT_TABLE_MS)
    card = next(one for one in window.page.findChildren(PartyCard) if one.isVisible())
    seconds = _timed(card.roll_button.click, lambda: _roll_panel(window).odds)
    assert window.isAncestorOf(_roll_panel(window)), "The roll is not beside the table."
    window.rolls.close()
    return seconds


def _notebook_gestures(window: MainWindow, turn: int) -> Iterator[tuple[str, float]]:
    start = window.selection.place
    yield "table", _open_table(window)
    yield "roll", _roll_at_table(window)
    # One that has not been read yet.
    page = window.context.workspace.listed_pages(CAMPAIGN_ID)[turn * PICTURE_EVERY + 1]
    yield "page", _timed(lambda: window.select(PAGE, page.id), lambda: window.page)

    assert window.context.workspace.get(PAGE, page.id).picture

    def results() -> QWidget:
        assert window.roster.results is not None and window.roster.results.found.rowCount()
        return window.roster.results.viewport()

    yield "everything", _timed(lambda: window.roster.search.setText(COMMON_WORD), results)
    window.roster.search.clear()
    # As it is typed: the first letters are the start of many words.
    yield "log", _timed(lambda: window.log.search.setText(COMMON_WORD[:2]), window.log.view.viewport)
    assert window.log.model.entries
    window.log.search.clear()
    window.select(*start)


def _gestures(window: MainWindow) -> Iterator[tuple[str, float]]:
    workspace = window.context.workspace
    first = workspace.character(window.selection.id)

    def sheet() -> SheetPage:
        assert isinstance(window.page, SheetPage)
        return window.page

    neighbour = next(one for one in workspace.table(first.campaign).characters if one.id != first.id)
    other_campaign = next(head for head in workspace.campaigns() if head.game != first.game)
    elsewhere = workspace.members(other_campaign.id)[0]
    yield "switch", _timed(lambda: window.select(CHARACTER, neighbour.id), lambda: sheet().avatar)
    yield "other_game", _timed(lambda: window.select(CHARACTER, elsewhere.id), lambda: sheet().avatar)
    window.select(CHARACTER, first.id)
    yield "search", _timed(lambda: window.roster.search.setText("ma"), window.roster.tree.viewport)
    window.roster.search.clear()

    stepper = _stepper(sheet().form)
    sheet().scroll_area.ensureWidgetVisible(stepper)
    yield "edit", _timed(lambda: _nudge(stepper), lambda: stepper)
    assert workspace.saved and workspace.character(first.id) != first

    yield "roll", _timed(sheet().roll_button.click, lambda: _roll_panel(window).odds)
    modifier = _stepper(_roll_panel(window).form)
    yield "odds", _timed(modifier.more.click, lambda: _roll_panel(window).odds)
    window.rolls.close()

    assert first.campaign
    window.select(CAMPAIGN, first.campaign)
    yield "table_roll", _roll_at_table(window)
    window.select(CHARACTER, first.id)


def _own_gestures(window: MainWindow) -> Iterator[tuple[str, float]]:
    """For each starting point: its odds, as its trait reaches its largest usual pool."""
    # Here, so that they count in no other launch.
    from build_scripts.bench.own_pools import largest_roll
    from core.games.own.roll import bars, playing

    for campaign in window.context.workspace.campaigns():
        window.open_roll(largest_roll(window.context.workspace, campaign.id))
        _wait(_PAUSE_MS)
        stepper = _stepper(_roll_panel(window).form)
        stepper.less.click()
        bars.of_the_throw.cache_clear()
        playing.standings.cache_clear()
        yield campaign.name, _timed(stepper.more.click, lambda: _roll_panel(window).odds)
        window.rolls.close()
