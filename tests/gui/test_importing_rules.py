"""Rules that are dropped on the window a second time."""

from core.exchange.importing import import_file
from core.model.kinds import RULEBOOK
from core.play.roster import roster
from core.play.rulebooks import apply_rules, rulebooks
from tests.gui.driver import all_text, answering, button, click, settle
from tests.helpers import ROOT

SAMPLE = ROOT / "tests" / "core" / "rulebook" / "loop-house.toml"


def test_an_edited_file_says_what_changes_and_is_one_undo(app, tmp_path):
    workspace, edited = app.workspace, tmp_path / "edited.toml"
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    import_file(workspace, SAMPLE)
    apply_rules(workspace, workspace.campaign(campaign), rulebooks(workspace)[0].rules)
    roster.delete(workspace, RULEBOOK, rulebooks(workspace)[0].id)
    edited.write_text(SAMPLE.read_text("utf-8").replace("luck_base = 16", "luck_base = 18"), "utf-8")

    def luck():
        return workspace.game_of(workspace.campaign(campaign)).definition.figures["luck_base"]

    def take(dialog):
        assert "Luck, before taking away the age: 18" in all_text(dialog)
        click(button(dialog, "Take 1 change"))

    with answering(take):
        app.window.handlers.import_files([edited])
        settle()
    assert luck() == 18
    workspace.undo()
    assert luck() == 16
