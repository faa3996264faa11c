"""Deciding, in the window, about a recap that tells what has become secret."""

from core.model.kinds import PAGE
from core.storage.library import LogScope
from gui.files import file_dialogs
from gui.notebook.recap import RecapDialog
from tests.gui.driver import all_text, answering, button, click, settle
from tests.secrets.test_kept_recap import Session


def test_the_page_says_what_holds_it_back_and_releases_it(app):
    session = Session(app.workspace)
    view = app.select(PAGE, session.id).page_view
    assert view.late_secrets.isHidden()
    session.hide["Owls"]()
    settle()
    assert (
        "• Owls hoot." in all_text(view.late_secrets) and "Held back from the players" in view.status.text()
    )
    click(view.late_secrets.approve_button)
    assert view.late_secrets.isHidden() and "On the players’ screen" in view.status.text()
    app.workspace.undo()
    assert "Owls" in session.page.text and not view.late_secrets.isHidden()


def test_the_dialog_copies_nothing_until_the_gm_has_decided(app, qapp):
    session = Session(app.workspace)
    session.hide["Spy"]()
    dialog = RecapDialog(app.context, app.window, LogScope(session.campaign), 1)
    dialog.show()
    qapp.clipboard().setText("")
    button(dialog, "Copy").click()
    assert qapp.clipboard().text() == ""
    click(dialog.late_secrets.approve_button)
    click(button(dialog, "Copy"))
    assert "Hide? Spy manages it." in qapp.clipboard().text()
    dialog.reject()


def test_files_for_several_players_say_once_what_was_left_out(app, tmp_path, monkeypatch):
    session = Session(app.workspace)
    session.hide["Owls"]()
    monkeypatch.setattr(file_dialogs, "folder_to_fill", lambda *_: tmp_path)
    app.select(PAGE, session.id)

    def read(dialog):
        assert "2 files" in all_text(dialog) and all_text(dialog).count("has become secret") == 1
        click(button(dialog, "Close"))

    with answering(read):
        app.window.handlers.export("players")
