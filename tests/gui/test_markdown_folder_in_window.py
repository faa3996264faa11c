"""A folder of Markdown, dropped on the window or chosen from its menus."""

import io

from PIL import Image

from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from gui.files import file_dialogs
from gui.files.markdown_folder import choose_and_export_folder
from tests.core.exchange.test_markdown_folder import write
from tests.gui.driver import all_text, answering, settle


def test_a_dropped_folder_is_one_undo_and_goes_out_again(app, tmp_path, monkeypatch):
    vault = tmp_path / "Vault"
    vault.mkdir()
    Image.new("RGB", (3000, 30)).save(vault / "t.jpg")
    for name, content in {
        "Tower.md": b"![[t.jpg]]",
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

    with answering(lambda dialog: dialog.accept(), read_report):
        app.window.handlers.take_dropped([vault])
        settle()
    (page,) = app.workspace.pages(campaign)
    assert app.page.page_view.page_id == page.id
    assert Image.open(io.BytesIO(app.workspace.picture(page.picture))).width == 2560
    app.context.undo()
    assert app.workspace.pages(campaign) == []
    app.context.redo()
    monkeypatch.setattr(file_dialogs, "folder_to_fill", lambda *_: tmp_path)
    choose_and_export_folder(app.context, app.window, campaign)
    assert sorted(one.name for one in (tmp_path / "GM only - Summer").rglob("*.*")) == [
        "Tower.jpg",
        "Tower.md",
    ]


def test_only_the_folders_left_ticked_are_for_the_players(app, tmp_path):
    names = ("Top.md", "Aids/Letter.md", "Aids/Maps/Lake.md", "Aids/Keys/Answer.md")
    vault = write(tmp_path / "Vault", dict.fromkeys(names, "Words")).resolve()
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    app.select(CAMPAIGN, campaign)

    def tick(dialog):
        assert [check.words for check in dialog.checks.values()] == ["Vault", "Aids", "Keys", "Maps"]
        assert dialog.ticked() == set()
        dialog.checks[vault / "Aids"].click()
        dialog.checks[vault / "Aids" / "Keys"].click()
        dialog.accept()

    with answering(lambda dialog: dialog.reject()):
        app.window.handlers.import_files([vault])
    assert app.workspace.pages(campaign) == []
    with answering(tick):
        app.window.handlers.import_files([vault])
    assert [page.name for page in app.workspace.pages(campaign) if page.text] == ["Letter", "Lake"]
