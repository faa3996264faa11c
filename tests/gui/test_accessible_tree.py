"""Every screen and dialog, as a screen reader is given it."""

import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QPushButton, QWidget

import gui
from core.exchange.markdown_folder.importing import PagesImport
from core.games import BUILT_IN
from core.games.impact import GAME
from core.model.documents import Page
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.roster import roster
from core.rules.dice import Dice
from core.storage.errors import Damaged
from gui.creation.page import GuidePage
from gui.files.markdown_folder import PagesReport, PublicFoldersDialog
from gui.games.impact.deck_bar import DECKS
from gui.games.impact.discards import DiscardsDialog
from gui.notebook.giving_away import ShowDialog
from gui.notebook.maps.pin_dialog import pin_dialog
from gui.recovery.damaged_library import RecoveryDialog
from gui.roll.real_dice import RealDiceDialog
from gui.sharing.joining import FolderDialog
from gui.sheet.crop import CropDialog
from gui.shell.help_window import HelpWindow
from gui.table.clock_dialog import ClockDialog
from gui.widgets.editing.dots import Dots
from gui.widgets.labels import tooltip
from gui.widgets.layouts import column
from gui.widgets.tabletop.playing_cards import HandCard
from gui.widgets.windows.progress import ProgressDialog
from tests.core.exchange.support import send
from tests.gui.accessible_tree import faults, start_challenge
from tests.gui.driver import button, click, settle, type_in
from tests.gui.rules_support import give_busy_rules, go_to, open_rules
from tests.gui.sweeps import PANEL_GAMES


class Tour:
    """Reads each screen that it is shown, and each dialog that opens meanwhile, which it then closes."""

    def __init__(self, app):
        self.app, self.found, self.dialogs = app, set(), set()
        self._timer = QTimer(interval=1)
        self._timer.timeout.connect(self._close_dialog)

    def read(self, window=None):
        settle()
        self.found |= set(faults(window or self.app.window))

    def _close_dialog(self):
        dialog = QApplication.activeModalWidget()
        if dialog and not dialog.property("working"):
            self.dialogs.add(type(dialog).__name__)
            self.found |= set(faults(dialog))
            dialog.reject()

    def open(self, *commands):
        self._timer.start()
        for command in commands:
            command()
            settle()
        self._timer.stop()

    def roll(self):
        self.app.shortcut("Ctrl+R")
        panel = self.app.roll
        self.read(panel.window())
        click(panel.main)
        self.read(panel.window())
        self.open(panel.correct.click, self.app.window.handlers.repeat_last_result)
        panel.leave()


def example(app, game_id):
    """The ids of the example campaign and of its first character."""
    app.window.handlers.add_examples()
    campaign = next(header.id for header in app.workspace.campaigns() if header.game == game_id)
    return campaign, app.workspace.members(campaign)[0].id


@pytest.mark.parametrize("game_id", PANEL_GAMES)
def test_house_rules_and_their_form(app, game_id):
    tour = Tour(app)
    campaign, character = example(app, game_id)
    give_busy_rules(app.workspace, campaign)
    app.select(CHARACTER, character)
    tour.read()
    tour.roll()
    app.select(CAMPAIGN, campaign)
    tour.read()
    page = open_rules(app, campaign)
    for part in page.parts.buttons:
        part.click()
        tour.read()
    go_to(page, "Modifiers")
    click(button(page.form, "Remove"))
    tour.open(button(page.form, "Add a modifier").click, page.apply_button.click)
    assert "Dialog" in tour.dialogs and not tour.found


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_the_screens_of_each_game(app, game_id):
    tour, handlers = Tour(app), app.window.handlers
    campaign, character = example(app, game_id)
    app.select(CHARACTER, character)
    tour.read()
    tour.roll()
    handlers.show_guide()
    guide = app.window.findChild(GuidePage)
    for index in range(len(guide.steps.buttons)):
        guide.go_to(index)
        tour.read(guide.window())
    click(button(guide, "Go to the sheet"))
    table = app.select(CAMPAIGN, campaign)
    table.party.cards[character].more.click()
    for tab in reversed(table.main.tabs.values()):
        if tab.isVisible():
            tab.click()
            tour.read()
    tour.roll()
    for page in {page.category: page for page in app.workspace.pages(campaign)}.values():
        view = app.select(PAGE, page.id).page_view
        tour.read(view.window())
    click(view.edit_button)
    handlers.show_players_screen()
    tour.read()
    tour.read(app.window.players_screen)
    assert not tour.found, "\n".join(sorted(tour.found))


def test_the_search_the_decks_and_every_dialog(app, tmp_path):
    tour, window, handlers, context = Tour(app), app.window, app.window.handlers, app.context
    tour.read()
    campaign, character = example(app, "impact")
    app.select(CHARACTER, character)
    sent = send(app.workspace, character, tmp_path / "sent.cartable")
    roster.rename(app.workspace, CHARACTER, character, "Another name")
    (tmp_path / "broken.cartable").write_text("{")
    tour.open(
        *(handlers.new_character, handlers.new_campaign, handlers.rename, handlers.plain_dice),
        *(handlers.print_sheets, handlers.print_notebook, handlers.show_history, handlers.show_bin),
        *(handlers.show_backups, handlers.show_about, handlers.show_outcome_counts),
        *(handlers.edit_titles, handlers.show_recap, handlers.show_sharing),
        lambda: app.shortcut("Ctrl+F1"),
        lambda: handlers.export("log"),
        lambda: handlers.export("table"),
        lambda: handlers.import_files([sent]),
        lambda: handlers.import_files([tmp_path / "broken.cartable", tmp_path / "absent.cartable"]),
        lambda: app.open_entry(0),
        FolderDialog(window, "Join", "table", print).run,
        CropDialog(window, QImage(9, 9, QImage.Format.Format_RGB32)).run,
        RecoveryDialog(tmp_path, Damaged(tmp_path / "library.db"), window).run,
        PagesReport(window, PagesImport(None, Counter(), ((Path("a.md"), "Not text."),), ())).run,
        PublicFoldersDialog(window, [Path("Vault"), Path("Vault/Handouts")]).run,
        ShowDialog(context, window, Page(id="p", game="loop", name="Mill")).run,
        RealDiceDialog(window, "Roll", [Dice("d6", 6, 3, "D6")]).run,
        ClockDialog(context, window, campaign, None).run,
        pin_dialog(window, app.workspace, app.workspace.pages(campaign)[0], QPointF()).run,
    )
    handlers.show_rules()
    for dialog in (window.findChild(HelpWindow), ProgressDialog(window, "Importing")):
        dialog.show()
        tour.read(dialog)
        tour.dialogs.add(type(dialog).__name__)
        dialog.hide()

    panel = start_challenge(app, campaign)
    next(iter(panel.decks.holders.values())).click()
    panel.decks.draw.click()
    tour.read()
    assert panel.findChildren(HandCard) and panel.rows.faces
    table = GAME.own(app.workspace.table(campaign))
    tour.open(panel.announce.click, panel.surpass.click, panel.decks.deal.click)
    tour.open(DiscardsDialog(window, GAME.variant, table, next(iter(DECKS)), print).run)
    type_in(window.roster.search, "la")
    tour.read()
    assert window.roster.results.isVisible()
    tour.roll()

    assert not tour.found, "\n".join(sorted(tour.found))
    source = "\n".join(path.read_text(encoding="utf-8") for path in Path(gui.__file__).parent.rglob("*.py"))
    classes = re.findall(r"^class (\w+)\((\w*Dialog)\)", source, re.MULTILINE)
    # The roll's own window is read with each game.
    assert {name for name, _ in classes} - {base for _, base in classes} - tour.dialogs == {"RollDialog"}


def test_the_reader_tells_each_kind_of_fault(qtbot):
    window, label, dots = QWidget(windowTitle="Window"), QLabel("Luck"), Dots(print)
    qtbot.addWidget(window)
    label.setToolTip(tooltip("A hint"))
    QWidget.setAccessibleName(dots, "Luck")
    window.setLayout(column(QPushButton("✕"), QComboBox(accessibleName="Game"), label, dots))
    window.show()
    kinds = [" ".join(fault.split()[:2]) for fault in faults(window)]
    assert kinds == ["unnamed Button", "unnamed ComboBox", "markup in", "no maximum"]
