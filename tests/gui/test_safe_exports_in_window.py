"""The window's exports leave out what is private, and say what is the GM's."""

import sqlite3
from contextlib import closing

import pytest

from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from gui.files import exporting, file_dialogs
from tests.core.exchange.test_safe_exports import add_page
from tests.helpers import add


@pytest.fixture
def exported(app, tmp_path, monkeypatch):
    """Runs an export under the name that is suggested. Returns that name and the file's text."""
    (folder := tmp_path / "out").mkdir()
    monkeypatch.setattr(
        file_dialogs, "file_to_write", lambda _, parent, title, name, kind, suffix: folder / (name + suffix)
    )

    def run(what):
        app.window.handlers.export(what)
        files = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
        return next(iter(files.items()), None)

    return run


@pytest.mark.parametrize("answer", ["Leave out", "Include, for myself", "Cancel"])
def test_what_is_private_goes_out_only_on_request(app, exported, monkeypatch, answer):
    maud = add(app.workspace, "loop", "Maud")
    add_page(app.workspace, "Lundi", character=maud, text="Pour moi")
    app.select(CHARACTER, maud)

    def ask(parent, title, question, answers):
        assert str(answers[-1]) == "Leave out"
        return None if answer == "Cancel" else list(map(str, answers)).index(answer)

    monkeypatch.setattr(exporting, "ask", ask)
    file = exported("character")
    assert (file and "Pour moi" in file[1]) == {"Leave out": False, "Include, for myself": True}.get(answer)


def test_the_whole_campaign_is_named_and_announced_as_the_gms(app, exported, monkeypatch):
    app.select(CAMPAIGN, roster.create_campaign(app.workspace, "loop", "Été"))
    told = []
    monkeypatch.setattr(app.context, "tell", told.append)
    assert exported("campaign")[0] == "GM only - Été.cartable"
    assert "for the GM only" in str(told[-1])


@pytest.mark.parametrize(("what", "kept"), [("campaign", "Habité"), ("log", "Été")])
def test_a_damaged_campaign_can_be_exported(app, exported, monkeypatch, what, kept):
    campaign = roster.create_campaign(app.workspace, "loop", "Été")
    add_page(app.workspace, "Le phare", campaign=campaign, gm_text="Habité")
    app.select(CHARACTER, add(app.workspace, "loop", "Maud"))
    app.workspace.flush()
    with closing(sqlite3.connect(app.workspace.library.path)) as connection, connection:
        connection.execute("UPDATE campaigns SET body = substr(body, 1, 40)")
    app.workspace.poll()
    app.select(CAMPAIGN, campaign)
    actions = {str(item.label): action for action, item in app.window.menus.actions.items()}
    assert app.window.handlers.selection.document is None and actions["The whole campaign…"].isEnabled()
    monkeypatch.setattr(exporting, "inform", lambda *_: None)
    monkeypatch.setattr(exporting.LogDialog, "run", lambda _: True)
    assert kept in exported(what)[1]
