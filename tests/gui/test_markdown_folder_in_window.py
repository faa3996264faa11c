"""A folder of Markdown, dropped on the window or chosen from its menus."""

from PySide6.QtGui import QImage

from core.exchange.cartable.pictures import picture_size
from core.model.kinds import CAMPAIGN
from core.play import roster
from gui.files import file_dialogs
from gui.files.markdown_folder import choose_and_export_folder
from gui.widgets.portraits import encoded
from tests.gui.driver import all_text, answering, settle


def test_a_dropped_folder_is_one_undo_and_goes_out_again(app, tmp_path, monkeypatch):
    vault = tmp_path / "Vault"
    vault.mkdir()
    wide = QImage(3000, 30, QImage.Format.Format_RGB32)
    wide.fill(0)
    for name, content in {
        "Tower.md": b"![[t.jpg]]",
        "t.jpg": encoded(wide),
        "Bad.md": b"\0\1\xff" * 9,
    }.items():
        (vault / name).write_bytes(content)
    app.window.handlers.import_files([vault])
    assert "open a campaign first" in all_text(app.window)
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    app.select(CAMPAIGN, campaign)

    def read_report(dialog):
        assert "Bad.md" in all_text(dialog) and "1 page was added" in all_text(dialog)
        dialog.accept()

    with answering(read_report):
        app.window.handlers.take_dropped([vault])
        settle()
    (page,) = app.workspace.pages(campaign)
    assert app.page.page_view.page_id == page.id
    assert picture_size(app.workspace.picture(page.picture))[0] == 2560
    app.context.undo()
    assert app.workspace.pages(campaign) == []
    app.context.redo()
    monkeypatch.setattr(file_dialogs, "folder_to_fill", lambda *_: tmp_path)
    choose_and_export_folder(app.context, app.window, campaign)
    assert sorted(one.name for one in (tmp_path / "Summer").rglob("*.*")) == ["Tower.jpg", "Tower.md"]
