"""What has room to be read is not cut, and what is opened starts in sight."""

import io

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QSettings, QSizeF, Qt
from PySide6.QtWidgets import QFileDialog

from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.notebook import page_editing
from core.play.roster import roster
from core.storage.errors import Damaged
from gui.printing.notebook import lay_out_notebook
from gui.printing.output import pdf_of
from gui.printing.page_elements import Typeface
from gui.recovery.damaged_library import RecoveryDialog
from gui.recovery.second_folder import SecondFolder
from tests.gui import reach
from tests.gui.driver import all_text, answering, button, click, press, settle, type_in
from tests.gui.test_table_in_sight import full_table, in_sight
from tests.helpers import add


def test_beside_a_roll_names_are_whole_and_the_result_keeps_its_room(app):
    app.restart("fr")
    party = full_table(app, "loop")
    roster.rename(app.workspace, CHARACTER, party[0], "Baptiste")
    card = app.page.party.cards[party[0]]
    click(card.roll_button)
    settle()
    assert card.words[0].text == "Baptiste"
    choosing = app.roll.stage.size()
    click(app.roll.main)
    settle()
    assert app.roll.stage.size() == choosing
    assert reach.faults(app.window) == []


def test_a_page_opened_from_a_sheet_is_not_left_under_the_challenge(app):
    party = full_table(app, "impact")
    note = page_editing.create_page(app.workspace, app.page.campaign_id, "note", "Tower")
    app.select(CHARACTER, party[0])
    page = app.select(PAGE, note)
    settle()
    assert in_sight(app, page.page_view.title)


def test_another_sheet_opened_from_the_table_starts_at_its_top(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Table")
    first, second, third = (add(app.workspace, "loop", name, campaign=campaign) for name in "ABC")
    bar = app.select(CHARACTER, first).scroll_area.verticalScrollBar()
    bar.setValue(100)
    app.select(CHARACTER, second)
    assert bar.value() == 100
    app.select(CAMPAIGN, campaign)
    app.select(CHARACTER, third)
    assert bar.value() == 0


def test_down_from_the_search_box_reaches_the_first_name_or_text(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Table")
    lior = add(app.workspace, "loop", "Lior", campaign=campaign)
    page_editing.create_page(app.workspace, campaign, "note", "Tower")
    app.select(CAMPAIGN, roster.create_campaign(app.workspace, "loop", "Other"))
    panel = app.window.roster
    for typed in ("Lior", "Tower"):
        panel.search.clear()
        type_in(panel.search, typed)
        press(panel.search, Qt.Key.Key_Down)
    assert app.page.character_id == lior
    assert [one.data() for one in panel.results.selectedIndexes()] == ["Tower"]


@pytest.mark.parametrize(("first", "shown"), [("New scene", "New scene —"), ("It begins.", "It begins.")])
def test_two_short_lines_of_news_do_not_move_the_window(app, first, shown):
    app.context.tell(f"{first}\nNo sheet changes.")
    settle()
    assert (app.toast(), app.window.contentsMargins().bottom()) == (f"{shown} No sheet changes.", 0)


@pytest.mark.parametrize("public", ["", "Seen"])
def test_no_sheet_of_paper_ends_on_a_title_or_on_the_gms_label(qapp, workspace, public):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    for name in ("First", "Second"):
        page_id = page_editing.create_page(workspace, campaign, "note", name)
        page_editing.write_text(workspace, page_id, "text", public)
        page_editing.write_text(workspace, page_id, "gm_text", "Hidden")
    for height in range(165, 260, 5):
        size, typeface = QSizeF(300, height), Typeface()
        pages = lay_out_notebook(workspace, workspace.pages(campaign), "Lake", typeface, size)
        for sheet in PdfReader(io.BytesIO(pdf_of(pages, "a4", ""))).pages:
            assert sheet.extract_text().split("Lake")[0].split()[-1] in ("Seen", "Hidden")


def test_a_damaged_library_leads_to_the_second_folder(qapp, tmp_path):
    folder, stick, started = tmp_path / "library", tmp_path / "stick", []
    stick.mkdir()
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    second = SecondFolder(settings)
    second.choose(folder, stick)
    (second.place / "backups").mkdir()
    dialog = RecoveryDialog(folder, Damaged(folder / "library.db"), None, settings=settings)
    dialog.show()
    assert str(second.place) in all_text(dialog)

    def look(chooser: QFileDialog):
        started.append(chooser.directory().dirName())
        chooser.reject()

    with answering(look):
        click(button(dialog, "Restore from a file…"))
    dialog.close()
    assert started == ["backups"]
