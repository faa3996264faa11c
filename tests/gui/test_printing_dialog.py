"""The print dialog, clicked through."""

import errno
import os
from types import SimpleNamespace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

from core.games import BUILT_IN
from core.model.errors import Refusal
from core.play.roster import roster
from gui.context import Context
from gui.printing import content
from gui.printing.dialog import PrintDialog, show_print
from gui.printing.output import pages_of, paint_pages
from gui.widgets.layouts import tab_stops
from gui.widgets.windows.toast import Toast
from tests.gui.driver import answering
from tests.helpers import add


@pytest.fixture(autouse=True)
def no_real_printer(monkeypatch, tmp_path):
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "cups.sock"))


@pytest.fixture
def desk(qtbot, workspace, tmp_path):
    context = Context(workspace, QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))
    context.settings.setValue("files/folder", str(tmp_path))
    context.window = QWidget()
    qtbot.addWidget(context.window)
    context.window.show()
    return context


@pytest.fixture
def party(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    ids = [add(workspace, "loop", name, campaign=campaign, gm_notes="Doomed") for name in ("A/B", "Zoé")]
    add(workspace, "loop", "Villain", campaign=campaign, npc=True)
    return campaign, ids


def opened(desk, character_id=None, campaign_id=None):
    dialog = PrintDialog(desk, desk.window, character_id, campaign_id)
    dialog.show()
    return dialog


def click(qtbot, button):
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def export(qtbot, dialog, typed=None):
    """Accepts the name that the file dialog suggests, or types another; an empty one cancels."""

    def answer():
        chooser = QApplication.activeModalWidget()
        if typed:
            chooser.findChild(QLineEdit, "fileNameEdit").setText(typed)
        (QFileDialog.reject if typed == "" else QFileDialog.accept)(chooser)

    QTimer.singleShot(0, answer)
    click(qtbot, dialog.export_button)


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_character_is_exported_under_a_safe_name(qtbot, desk, party, tmp_path):
    dialog = opened(desk, party[1][0])
    export(qtbot, dialog, "")
    assert dialog.isVisible() and not list(tmp_path.glob("*.pdf"))
    export(qtbot, dialog)
    (text,) = texts(tmp_path / "A B.pdf")
    assert "A/B" in text
    assert not dialog.isVisible()
    assert "A B.pdf" in desk.window.findChild(Toast).label.text()


def test_the_party_leaves_out_what_is_the_gms(qtbot, desk, party, tmp_path):
    dialog = opened(desk, party[1][0])
    click(qtbot, dialog.scopes["party"])
    assert dialog.count.text() == "2 pages"
    export(qtbot, dialog, "everyone")
    first, second = texts(tmp_path / "everyone.pdf")
    assert "A/B" in first and "Zoé" in second and "Page 1 of 1" in second
    assert "Villain" not in first + second and "Doomed" not in first + second


def test_with_nothing_open_it_offers_a_blank_sheet_of_any_game(qtbot, desk, tmp_path):
    dialog = opened(desk)
    assert [key for key, chip in dialog.scopes.items() if chip.isEnabled()] == ["blank", "rules"]
    qtbot.keyClicks(dialog.games, "B")
    export(qtbot, dialog)
    assert "Fatigue die" in texts(tmp_path / "Brigades blank sheet.pdf")[0]


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
def test_the_paper_is_remembered(qtbot, desk, tmp_path, paper, width):
    dialog = opened(desk)
    for key in ("a4", "letter", paper):
        click(qtbot, dialog.papers[key])
    dialog.reject()
    export(qtbot, opened(desk), "blank.pdf")
    assert round(PdfReader(tmp_path / "blank.pdf").pages[0].mediabox.width) == width


def test_a_party_of_npcs_has_nothing_to_print(qtbot, desk, workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    add(workspace, "loop", "Villain", campaign=campaign, npc=True)
    dialog = opened(desk, None, campaign)
    assert dialog.error.isVisible() and not dialog.print_button.isEnabled()
    click(qtbot, dialog.scopes["blank"])
    assert not dialog.error.isVisible() and dialog.print_button.isEnabled()


def test_the_preview_shows_white_paper_and_scrolls_to_the_last_page(qtbot, desk, party):
    dialog = opened(desk, None, party[0])
    preview, bar = dialog.preview, dialog.preview.verticalScrollBar()
    first = preview.viewport().grab().toImage()
    assert first.pixelColor(first.width() // 2, 18).name() == "#ffffff"
    qtbot.keyClick(preview, Qt.Key.Key_End)
    assert preview.viewport().grab().toImage() != first
    whole = bar.maximum()
    click(qtbot, dialog.zoom)
    assert bar.value() == bar.maximum() > whole


@pytest.fixture
def print_to(monkeypatch, tmp_path):
    """The system's dialog answers: to a file, page 2 only."""

    def answer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setPrintRange(QPrinter.PrintRange.PageRange)
        dialog.printer().setPageRanges(QPageRanges.fromString("2"))
        return QPrintDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", answer)
    monkeypatch.setattr("gui.printing.printer.has_dialog", lambda _: True)
    return tmp_path / "printed.pdf"


@pytest.mark.qt_log_ignore("non-native printers", extend=True)
def test_printing_keeps_to_the_pages_asked_for(qtbot, desk, party, print_to):
    dialog = opened(desk, None, party[0])
    click(qtbot, dialog.print_button)
    (text,) = texts(print_to)
    assert "Zoé" in text and not dialog.isVisible()


@pytest.mark.parametrize("way", ["export", "print"])
@pytest.mark.qt_log_ignore("non-native printers", extend=True)
def test_a_full_disk_keeps_the_dialog_open(qtbot, desk, party, print_to, monkeypatch, tmp_path, way):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    dialog = opened(desk, None, party[0])
    monkeypatch.setattr(os, "fsync", full)
    if way == "export":
        export(qtbot, dialog)
    else:
        click(qtbot, dialog.print_button)
    assert dialog.isVisible() and "full" in dialog.error.text()
    assert not list(tmp_path.glob("*.pdf"))


@pytest.mark.qt_log_ignore("QPainter::begin")
def test_a_printer_gets_the_pages_or_its_failure_is_told(qapp, tmp_path):
    pages = pages_of([content.blank(BUILT_IN["loop"])] * 2, "a4")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "spool.pdf"))
    paint_pages(pages, printer)
    assert ["Conditions" in text for text in texts(tmp_path / "spool.pdf")] == [True, True]
    printer.setOutputFileName(str(tmp_path / "gone" / "spool.pdf"))
    with pytest.raises(Refusal, match="could not be printed"):
        paint_pages(pages, printer)


def test_show_print_opens_on_the_character_or_says_why_not(desk, party):
    seen = []

    def look(dialog):
        seen.extend(key for key, chip in dialog.scopes.items() if chip.isChecked())
        dialog.reject()

    with answering(look):
        show_print(desk, desk.window, party[1][0], party[0])
    assert seen == ["character"]
    show_print(desk, desk.window, "gone", None)
    assert desk.window.findChild(Toast).warning


def test_the_choices_can_be_made_by_keyboard(qtbot, desk, party):
    dialog = opened(desk, party[1][0])
    dialog.activateWindow()
    qtbot.waitUntil(dialog.print_button.hasFocus)
    # The system decides which button comes last.
    list(tab_stops(dialog))[-1].setFocus()
    for key in (Qt.Key.Key_Tab, *[Qt.Key.Key_Down] * 3, Qt.Key.Key_Tab):
        qtbot.keyClick(dialog.focusWidget(), key)
    assert dialog.scopes["blank"].isChecked() and dialog.games.hasFocus()


def test_with_no_printer_on_windows_it_says_so(qtbot, desk, party, monkeypatch):
    if QPrinter().outputFormat() == QPrinter.OutputFormat.NativeFormat:
        pytest.skip("this computer has a printer")
    dialog = opened(desk, None, party[0])
    monkeypatch.setattr("gui.printing.printer.sys", SimpleNamespace(platform="win32"))
    click(qtbot, dialog.print_button)
    assert "No printer is installed" in dialog.error.text()
