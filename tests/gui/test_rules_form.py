"""The form of house rules: its draft, its lists, its faults and its tools."""

import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from core.games.rulebook.toml_file import from_toml
from core.model.changes import Change, patches_between
from core.model.definition import Definition, EventDefinition, FieldDefinition, InBoth, ModifierDefinition
from core.model.kinds import CAMPAIGN, CHARACTER, RULEBOOK
from core.play import rulebooks
from core.play.roster import roster
from core.play.rules_form.own_fields import KINDS
from gui.files import file_dialogs
from gui.recovery.history import HistoryDialog
from tests.gui.driver import all_text, answering, button, choose_from, click, pick, press, pressing, settle
from tests.gui.rules_support import add_named, apply, control, go_to, open_rules, write
from tests.helpers import ROOT, add

HOUSE_FILE = ROOT / "tests" / "core" / "rulebook" / "loop-house.toml"
STRESS = FieldDefinition(id="stress", name="Stress", kind="counter", max=6)


@pytest.fixture
def campaign(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    add(app.workspace, "loop", "Maja", campaign=campaign)
    return campaign


def give(app, campaign, **keys):
    definition = Definition(id="ours", based_on="loop", **keys)
    rulebooks.apply_rules(app.workspace, app.workspace.campaign(campaign), definition)
    return definition


def played(app, campaign):
    return app.workspace.game_of(app.workspace.campaign(campaign)).definition


def test_a_figure_shows_its_usual_value_and_its_odds_and_one_click_puts_it_back(app, campaign):
    page = open_rules(app, campaign)
    assert "Usual: 6" in all_text(page.form)
    click(control(page, "set", "success_from").less)
    # 1 - (5/6)³ and 1 - (4/6)³.
    assert "3 dice: 42.1% → 70.4%" in all_text(page.form)
    assert [round(float(bars.bars[0].chance), 3) for bars in (page.odds.usual, page.odds.drafted)] == [
        0.421,
        0.704,
    ]
    assert played(app, campaign) is None
    click(button(page.form, "Usual: 6"))
    assert page.draft.definition.figures == {} and not page.odds.usual.isVisible()


def test_a_draft_outlives_leaving_and_quitting_and_applying_it_is_one_undo(app, campaign):
    page = open_rules(app, campaign)
    go_to(page, "Added fields")
    add_named(page, "A track, like Stress", "Stress")
    press(page.title, Qt.Key.Key_Escape)
    assert app.window.handlers.rules.page is None and app.page.isVisible()
    app.restart()
    page = open_rules(app, campaign)
    assert "Maja" in (told := apply(app, page)) and "Stress: added" in told
    assert [one.id for one in played(app, campaign).fields] == ["stress"]
    app.shortcut("Ctrl+Z")
    assert played(app, campaign) is None and not open_rules(app, campaign).draft.is_changed


def test_undo_in_the_form_is_for_the_draft(app, campaign):
    give(app, campaign, fields=(STRESS,))
    page = open_rules(app, campaign)
    click(button(page.form, "Remove"))
    assert page.draft.definition.fields == ()
    app.shortcut("Ctrl+Z")
    assert page.draft.definition.fields == played(app, campaign).fields == (STRESS,)
    app.shortcut("Ctrl+Y")
    choose_from(page.more, "Discard the draft")
    assert not page.draft.is_changed
    app.shortcut("Ctrl+Z")
    assert page.draft.definition.fields == ()


def test_every_kind_of_field_is_playable_as_it_is_added(app, campaign):
    page = open_rules(app, campaign)
    go_to(page, "Added fields")
    names = ("Stress", "Stress", "roll", "12", "Santé mentale", "!!!", "<b>", "si", "日本", "x" * 200)
    for words, name in zip(KINDS.values(), names, strict=True):
        add_named(page, str(words), name)
    assert page.draft.faults == ()
    apply(app, page)
    assert [(one.kind, one.name) for one in played(app, campaign).fields] == list(
        zip(KINDS, names, strict=True)
    )


def test_formulas_show_names_and_renaming_changes_no_id(app, campaign):
    page = open_rules(app, campaign)
    go_to(page, "Added fields")
    add_named(page, "A track, like Stress", "Stress")
    write(page, "Santé mentale", "field", 0, "name")
    go_to(page, "Modifiers")
    add_named(page, "Add a modifier", "Panic")
    pick(control(page, "modifier", 0, "way"), "formula")
    assert control(page, "modifier", 0, "value").text() == "-1 * (Santé mentale / 1)"
    write(page, "min(2, sante mentale)", "modifier", 0, "value")
    assert page.draft.definition.modifiers[0].value == "min(2, stress)" and page.draft.faults == ()


def test_a_fault_stands_by_its_control_and_nothing_is_applied(app, campaign):
    give(app, campaign, fields=(STRESS,))
    page = open_rules(app, campaign)
    write(page, "9", "field", 0, "start")
    assert "Starts at: must be 6 at most." in all_text(page.form.editor(("field", 0, "shape", "line")))
    go_to(page, "Luck")
    click(page.apply_button)
    assert page.title.text() == "Added fields" and button(page.parts, "Added fields").at_fault
    assert played(app, campaign).fields == (STRESS,)


@pytest.mark.parametrize(
    ("formula", "picked"),
    [
        ("0 - stress / 3", (-1, "every", 3)),
        ("2 * (stress >= 4)", (2, "from", 4)),
        ("-stress", (-1, "every", 1)),
    ],
)
def test_the_lists_read_a_modifier_written_by_hand(app, campaign, formula, picked):
    give(app, campaign, fields=(STRESS,), modifiers=(ModifierDefinition(name="Stress", value=formula),))
    page = open_rules(app, campaign)
    go_to(page, "Modifiers")
    assert (
        tuple(page.form.editor(("modifier", 0, key)).field.value for key in ("amount", "way", "step"))
        == picked
    )


def test_what_the_lists_cannot_show_is_kept(app, campaign):
    field = replace(STRESS, name=InBoth(en="Stress", fr="Tension"), ideas=("Calm",), section="Mind")
    given = give(
        app,
        campaign,
        colour="#123456",
        fields=(field,),
        modifiers=(ModifierDefinition(name="Odd", value="-stress / 3"),),
        events=(EventDefinition(id="nap", name="Nap", effects=("stress = stress / 2",)),),
    )
    page = open_rules(app, campaign)
    write(page, "Strain", "field", 0, "name")
    for part in page.parts.buttons:
        click(part)
    apply(app, page)
    assert played(app, campaign) == replace(
        given, fields=(replace(field, name=InBoth(en="Strain", fr="Tension")),)
    )


def test_an_event_is_picked_from_lists_and_a_skill_is_renamed_and_hidden(app, campaign):
    give(app, campaign, fields=(STRESS,))
    page = open_rules(app, campaign)
    go_to(page, "Time passes")
    add_named(page, "Add an event", "A bad night")
    pick(control(page, "event", 0, "effects", 0, "verb"), "+=")
    write(page, "2", "event", 0, "effects", 0, "amount")
    go_to(page, "Rename or hide")
    write(page, "Creep", "rename", "sneak")
    click(control(page, "hidden", "force"))
    apply(app, page)
    rules = played(app, campaign)
    assert (rules.events[0].effects, rules.renamed, rules.hidden) == (
        ("stress += 2",),
        {"sneak": "Creep"},
        ("force",),
    )


def test_rules_are_taken_from_a_file_shared_copied_and_dropped(app, campaign, tmp_path, monkeypatch):
    other, shared = roster.create_campaign(app.workspace, "loop", "Town"), tmp_path / "ours.toml"
    monkeypatch.setattr(file_dialogs, "rules_to_open", lambda *_: HOUSE_FILE)
    monkeypatch.setattr(file_dialogs, "file_to_write", lambda *_: shared)
    page, figures = open_rules(app, campaign), {"luck_base": 16, "success_from": 5}
    choose_from(page.more, "Take from a file…")
    choose_from(page.more, "Share as a file…")
    assert from_toml(shared.read_text(encoding="utf-8"), app.workspace.games).figures == figures
    apply(app, page)
    page = open_rules(app, campaign)
    page.more.menu().aboutToShow.emit()
    targets = next(one.menu() for one in page.more.menu().actions() if one.menu())
    targets.aboutToShow.emit()
    with answering(pressing("Apply")):
        targets.actions()[0].trigger()
        settle()
    with answering(lambda dialog: isinstance(dialog, HistoryDialog) and dialog.reject()):
        choose_from(page.more, "History…")
    with answering(pressing("Apply")):
        choose_from(page.more, "Go back to the book…")
    assert played(app, campaign) is None and page.draft.definition.figures == {}
    assert played(app, other).figures == figures


def test_a_bad_file_names_its_key_and_changes_nothing(app, campaign, tmp_path, monkeypatch):
    bad = tmp_path / "bad.toml"
    bad.write_text(HOUSE_FILE.read_text(encoding="utf-8").replace("luck_base", "luck_bas"), encoding="utf-8")
    monkeypatch.setattr(file_dialogs, "rules_to_open", lambda *_: bad)
    page = open_rules(app, campaign)
    choose_from(page.more, "Take from a file…")
    assert "set.luck_bas" in app.toast() and not page.draft.is_changed


def test_a_character_with_no_campaign_has_rules_of_their_own(app):
    kid = add(app.workspace, "loop", "Maja")
    click(app.select(CHARACTER, kid).rules_button)
    page = app.window.handlers.rules.page
    go_to(page, "Skills")
    add_named(page, "Add a skill", "Swim")
    apply(app, page)
    assert "Swim" in all_text(app.page) and app.window.selection.id == kid


def test_rules_imported_alone_are_offered_to_a_campaign(app, campaign, tmp_path):
    app.window.handlers.import_files([shutil.copyfile(HOUSE_FILE, tmp_path / "house.toml")])
    settle()
    assert app.window.selection.kind is RULEBOOK
    with answering(pressing("Apply")):
        click(button(app.page, "Use these rules for “Lake”"))
    assert app.window.selection.place == (CAMPAIGN, campaign)
    assert played(app, campaign).figures["luck_base"] == 16


def test_the_arrows_pass_over_the_row_and_enter_opens_it(app, campaign):
    app.select(CAMPAIGN, campaign)
    tree, host = app.window.roster.tree, app.window.handlers.rules
    tree.setFocus()
    press(tree, Qt.Key.Key_Down)
    assert (tree.currentIndex().data(), host.page) == ("House rules", None)
    press(tree, Qt.Key.Key_Return)
    assert host.page.title.hasFocus()


def test_a_players_copy_shows_the_rules_and_takes_no_edit(app, campaign):
    give(app, campaign, figures={"success_from": 5})
    before = app.workspace.campaign(campaign)
    app.workspace.apply(Change("set-up", patches_between(before, replace(before, for_players=True))))
    page = open_rules(app, campaign)
    click(control(page, "set", "success_from").less)
    assert control(page, "set", "success_from").spin.value() == 5 and "Your GM sets" in app.toast()
