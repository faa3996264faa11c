"""Whatever is on screen plays by its document's rules, from the moment that they change."""

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file
from core.model.definition import Added, Definition, FieldDefinition
from core.model.kinds import CAMPAIGN, CHARACTER, RULEBOOK
from core.play import rulebooks
from core.play.recovery import history
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from gui.shell.help_window import HelpWindow
from tests.core.exchange.support import library_in, send
from tests.gui.driver import all_text, answering, button, click, settle, type_in
from tests.helpers import add, take

RULES = Definition(
    id="ours",
    name="Creuse",
    based_on="loop",
    figures={"success_from": 5},
    added={"skill": (Added(id="swim", name="Swimming"),)},
    fields=(FieldDefinition(id="stress", name="Stress", kind="counter", max=6, card=True),),
)


@pytest.fixture
def table(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    return campaign, add(app.workspace, "loop", "Maja", campaign=campaign)


def give(app, campaign, rules=RULES):
    rulebooks.apply_rules(app.workspace, app.workspace.campaign(campaign), rules)
    settle()


def watch_sheet(app, campaign, kid):
    app.select(CHARACTER, kid)
    return lambda: "Swimming" in all_text(app.page)


def watch_table(app, campaign, kid):
    app.select(CAMPAIGN, campaign)
    return lambda: "Stress" in all_text(app.page.party)


def watch_kept_table(app, campaign, kid):
    def look():
        seen = "Stress" in all_text(app.select(CAMPAIGN, campaign).party)
        app.select(CHARACTER, kid)
        return seen

    return look


def watch_guide(app, campaign, kid):
    app.context.guide_asked.emit(kid)
    return lambda: "+swim" in app.window.handlers.guide.page.creation.game.variant.skills


def watch_roll(app, campaign, kid):
    app.select(CAMPAIGN, campaign)
    app.window.open_roll(rolling := ActiveRoll(app.workspace, "loop", actor_id=kid))
    return lambda: app.roll.rolling is rolling and app.roll.isVisible() and "Swimming" in all_text(app.roll)


def watch_players_screen(app, campaign, kid):
    app.window.handlers.show_players_screen(campaign)
    screen = app.window.players_screen
    return lambda: "Stress" in all_text(screen) and "+swim" in screen.panel.game.variant.skills


def watch_rules_page(app, campaign, kid):
    app.select(CHARACTER, kid)
    app.window.handlers.show_rules()
    return lambda: "Swimming" in app.window.findChild(HelpWindow).page.toPlainText()


WATCHES = [one for name, one in globals().items() if name.startswith("watch_")]


@pytest.mark.parametrize("watch", WATCHES)
def test_it_follows_rules_that_are_applied_undone_restored_binned_and_merged(app, table, watch, tmp_path):
    campaign, workspace, look = table[0], app.workspace, watch(app, *table)

    def after(action):
        action()
        settle()
        return look()

    assert not after(lambda: None)
    assert after(lambda: give(app, campaign))
    assert not after(workspace.undo)
    assert after(workspace.redo)
    rulebook = workspace.campaign(campaign).rulebook
    assert not after(lambda: give(app, campaign, replace(RULES, added={}, fields=())))
    versions = history.versions(workspace, RULEBOOK, rulebook)
    earlier = next(one for one in versions if one.snapshot.document.rules == RULES)
    assert after(lambda: history.restore(workspace, earlier))
    assert not after(lambda: rulebooks.back_to_the_book(workspace, workspace.campaign(campaign)))
    with library_in(tmp_path / "other") as other:
        import_file(other, send(workspace, campaign, tmp_path / "out.cartable"))
        rulebooks.apply_rules(other, other.campaign(campaign), RULES)
        back = send(other, campaign, tmp_path / "back.cartable")
    assert after(lambda: import_file(workspace, back))


def test_two_campaigns_of_one_game_keep_their_own_rules(app, table):
    other = roster.create_campaign(app.workspace, "loop", "Town")
    bo = add(app.workspace, "loop", "Bo", campaign=other)
    give(app, table[0])
    for campaign, kid, housed in ((*table, True), (other, bo, False), (*table, True)):
        assert ("Stress" in all_text(app.select(CAMPAIGN, campaign).party)) == housed
        assert ("Swimming" in all_text(app.select(CHARACTER, kid))) == housed
        app.shortcut("Ctrl+R")
        assert ("Swimming" in all_text(app.roll)) == housed
        app.window.rolls.close()


def test_a_thrown_roll_stays_open_and_keeps_its_rules(app, table):
    campaign, kid = table
    app.select(CAMPAIGN, campaign)
    app.window.open_roll(rolling := ActiveRoll(app.workspace, "loop", actor_id=kid))
    step = rolling.steps()[0]
    take(rolling, step.id, [5] * step.dice[0].count)
    before = rolling.display()
    app.window.handlers.show_house_rules()
    give(app, campaign)
    click(button(app.window.handlers.rules.page, "Back"))
    assert app.roll.isVisible() and app.roll.rolling.display() == before
    assert ActiveRoll.resume(app.workspace, rolling.entry.id).game.version == ""


def test_rules_open_from_a_search_and_from_the_bin(app, table):
    campaign, host = table[0], app.window.handlers.rules
    give(app, campaign)
    type_in(app.window.roster.search, "Swimming\n")
    settle()
    assert host.page.draft.definition == RULES
    click(button(host.page, "Back"))
    rulebooks.back_to_the_book(app.workspace, app.workspace.campaign(campaign))

    def restore(dialog):
        click(dialog.restore)
        dialog.reject()

    with answering(restore):
        app.window.handlers.show_bin()
    assert host.page.draft.definition == RULES and app.window.selection.id == campaign
