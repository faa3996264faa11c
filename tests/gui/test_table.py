import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QLineEdit, QScrollArea, QTextEdit

from core.games import BUILT_IN
from core.games.loop.sheet import Attributes, Kid
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import editing, roster
from tests.gui import reach
from tests.gui.driver import (
    all_text,
    answering,
    button,
    choose_from,
    click,
    pick,
    press,
    pressing,
    real_dice,
    settle,
    type_in,
)
from tests.gui.notebook_support import editor_of
from tests.helpers import add, do, sheet_of, start_roll, take


@pytest.fixture
def table(app):
    """Three Kids with Body 2, at their table."""
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    kids = [
        add(app.workspace, "loop", name, Kid(attributes=Attributes(body=2)), campaign)
        for name in ("Ana", "Bo", "Cy")
    ]
    app.select(CAMPAIGN, campaign)
    return campaign, kids


def roll_for(app, character, *faces):
    click(app.page.party.cards[character].roll_button)
    if not app.roll.real_dice.isChecked():
        click(app.roll.real_dice)
    with real_dice(*faces):
        click(app.roll.main)


def log(app):
    return app.window.log.model.entries


def test_loop_evening_with_a_trouble(app, table):
    _, (ana, bo, cy) = table
    click(app.page.party.cards[cy].more)
    click(button(app.page.main.details, "Conditions · Upset"))
    click(app.page.main.tabs["board"])
    roll_for(app, ana, "1 2")
    assert app.page.isVisible() and app.roll.window() is app.window
    with real_dice("6 2"):
        click(button(app.roll, "Luck"))
    pick(app.roll.header.roller, bo)
    assert log(app)[0].finished and app.roll.rolling.actor_id == bo
    press(app.roll.main, Qt.Key.Key_Escape)

    with answering(pressing("Apply")):
        click(button(app.page.panel, "Start…"))
    for kid, faces in ((ana, "6 6"), (bo, "6 6")):
        roll_for(app, kid, faces)
        click(app.roll.main)
    app.restart()
    assert "4 of 6" in all_text(app.page.panel)
    roll_for(app, cy, "6")
    click(app.roll.main)
    with answering(pressing("Apply")):
        click(button(app.page.panel, "Cy · Buy a success…"))
    click(button(app.page.panel, "End the Trouble"))
    assert "A partial win" in all_text(app.page.panel)
    assert sheet_of(app.workspace, cy).conditions == ("upset", "scared")

    def award(dialog):
        for question in ("trouble", "risk", "learned"):
            click(dialog.form.editor((question,)).control)
        click(button(dialog, "Apply"))

    with answering(award):
        choose_from(app.page.time_button, "End of the game session…")
    choose_from(app.page.time_button, "New game session")
    assert "Ana is back to 3 Luck points." in app.toast()
    app.restart()
    assert (sheet_of(app.workspace, ana).xp, sheet_of(app.workspace, ana).luck) == (4, 3)
    assert "Session 2" in app.page.header.time.text()


def test_brigades_evening_with_a_clock(app):
    campaign = roster.create_campaign(app.workspace, "brigades", "Docks")
    blank = BUILT_IN["brigades"].new_sheet()
    nadia, gus = (
        add(
            app.workspace,
            "brigades",
            name,
            replace(blank, bases=replace(blank.bases, exp=20), fatigue=8),
            campaign,
        )
        for name in ("Nadia", "Gus")
    )
    page = app.select(CAMPAIGN, campaign)
    click(page.main.tabs["settings"])
    pick(page.main.settings.editor(("level",)).control, "revolution")

    def name_clock(dialog):
        type_in(dialog.form.editor(("name",)).control, "The raid")
        click(button(dialog, "OK"))

    with answering(name_clock):
        click(page.clocks.add)
    click(page.party.cards[nadia].roll_button)
    pick(app.roll.form.editor(("obstacle",)), "n1")
    click(button(app.roll, "4R gesture"))
    click(app.roll.real_dice)
    with real_dice("12", "27"):
        click(app.roll.main)
    assert app.roll.rolling.display().outcome == "partial"
    click(app.roll.consequences.editor(("clock", "choice")).control)

    app.restart()
    assert (app.page.clocks.rows[0].pie.value(), sheet_of(app.workspace, nadia).four_r_used) == (1, True)
    click(app.page.party.cards[gus].roll_button)
    assert app.roll.stage.total.text() == "Threshold 20"
    pick(app.roll.form.editor(("supports",)), nadia)
    with real_dice("15"):
        click(app.roll.main)
    click(app.roll.main)
    assert (sheet_of(app.workspace, nadia).fatigue, sheet_of(app.workspace, gus).liberte) == (20, 1)
    click(app.page.scene_button)
    assert not sheet_of(app.workspace, nadia).four_r_used
    click(app.page.party.cards[gus].roll_button)
    assert app.roll.stage.total.text() == "Threshold 20"


def test_a_clock_is_filled_by_click_and_key_and_undone(app, table):
    editing.put_clock(app.workspace, table[0], Clock("c", "Tide", 4))
    settle()
    pie = app.page.clocks.rows[0].pie
    click(pie, pie.rect().center() + QPoint(-10, 10))
    press(pie, Qt.Key.Key_Up)
    press(pie, Qt.Key.Key_Up)
    assert app.window.selection.document.clocks[0].filled == 4
    app.shortcut("Ctrl+Z")
    assert pie.value() == 3
    with answering(pressing("Remove")):
        click(app.page.clocks.rows[0].edit_button)
    assert app.window.selection.document.clocks == ()


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_eight_characters_fit_a_laptop_screen(app, game_id):
    campaign = roster.create_campaign(app.workspace, game_id, "Eight")
    for number in range(8):
        add(app.workspace, game_id, f"Player {number}", campaign=campaign)
    app.restart("fr")
    page = app.select(CAMPAIGN, campaign)
    view = page.party.scroll_area.viewport()
    assert all(
        view.rect().contains(card.mapTo(view, card.rect().bottomRight()))
        for card in page.party.cards.values()
    )


def test_absence_and_the_gms_notes(app, table):
    campaign, (ana, *_) = table
    card = app.page.party.cards[ana]
    click(card.more)
    notes = app.page.main.details.notes
    type_in(notes.editor(("gm_notes",)).control, "Is a robot")
    click(notes.editor(("absent",)).control)
    app.restart()
    assert app.workspace.character(ana).gm_notes == "Is a robot"
    assert len(app.workspace.table(campaign).party) == 2


def test_the_log_is_paged_filtered_annotated_and_mended(app, table):
    _, (ana, bo, _) = table
    model = app.window.log.model
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    first = start_roll(app.workspace, ana)
    first.stake = "Écouter à la porte"
    take(first, "throw", [1, 2])
    take(first, "luck", [1, 2])
    first.finish()
    for _ in range(70):
        later = start_roll(app.workspace, bo)
        take(later, "throw", [1, 1])
        later.finish()
    app.restart()
    assert len(log(app)) < 71
    type_in(app.window.log.search, "ecouter")
    app.qtbot.waitUntil(lambda: len(log(app)) == 1)

    def write(dialog):
        type_in(dialog.focusWidget(), "Wrong Kid")
        click(button(dialog, "OK"))

    with answering(pressing("Annotate…"), write, pressing("Cancel this roll")):
        app.open_entry(0)
        app.open_entry(0)
    assert (log(app)[0].note, log(app)[0].cancelled, sheet_of(app.workspace, ana).luck) == (
        "Wrong Kid",
        True,
        3,
    )

    app.window.log.search.clear()
    pick(app.window.log.open_filters().whose, bo)
    assert {entry.character for entry in log(app)} == {bo}
    with answering(pressing("Reopen")):
        app.open_entry(0)
    click(app.roll.real_dice)
    with real_dice("6"):
        choose_from(app.roll.forgotten, "A forgotten die")
    click(app.roll.main)
    assert (log(app)[0].corrected, log(app)[0].roll.faces("d6")) == (True, (1, 1, 6))
    with answering(pressing("Roll again")):
        app.open_entry(0)
    assert (app.roll.rolling.actor_id, app.roll.rolling.entry) == (bo, None)

    def read(dialog):
        # 70 first throws of two dice, each with 11 chances in 36.
        assert "Success: 0 for 21.4 expected" in all_text(dialog)
        click(button(dialog, "Close"))

    with answering(read):
        app.window.handlers.show_outcome_counts()


def test_the_first_roll_after_a_long_gap_offers_a_new_session(app, table, monkeypatch):
    campaign, (ana, *_) = table
    roll_for(app, ana, "1 1")
    assert not app.roll.gap.isVisible()
    click(app.roll.main)
    next_week = app.workspace.now() + 7 * 86400
    monkeypatch.setattr(app.workspace, "clock", lambda: next_week)
    click(app.page.party.cards[ana].roll_button)
    click(app.roll.new_session)
    assert app.workspace.campaign(campaign).session == 2


def test_nothing_secret_is_on_the_players_screen(app, table):
    campaign, (ana, *_) = table
    workspace = app.workspace
    shy = add(
        workspace,
        "loop",
        "Shy",
        Kid(pride="SECRET pride", pride_secret=True, notes="SECRET notes"),
        campaign,
        gm_notes="SECRET gm",
    )
    npc = add(workspace, "loop", "SECRET npc", Kid(), campaign, npc=True)
    editing.put_clock(workspace, campaign, Clock("a", "SECRET clock", secret=True))
    editing.put_clock(workspace, campaign, Clock("b", "The tide"))
    type_in(editor_of(app.page.main.notes), "SECRET campaign")
    click(app.page.players_button)
    screen = app.window.players_screen
    do(workspace, "trouble_start", campaign, kids=(ana, npc))

    def roll(character, stake, secret=False, **options):
        rolling = start_roll(workspace, character, **options)
        rolling.set_stake(stake, secret)
        rolling.take("throw")
        settle()
        assert "SECRET" not in all_text(screen, hidden_too=True)
        rolling.finish()

    roll(shy, "Open the gate", helper=npc)
    roll(npc, "SECRET plan")
    roll(ana, "SECRET roll", secret=True)
    screen.activateWindow()
    settle()
    app.context.tell("SECRET toast")
    shown = all_text(screen, hidden_too=True)
    assert "SECRET" not in shown
    assert all(words in shown for words in ("Shy · Sneak", "Open the gate", "The tide", "Extended Trouble"))
    roster.delete_campaign(workspace, campaign, with_characters=False)
    assert app.window.players_screen is None


def test_an_unfolded_card_has_room_for_every_condition(app, table):
    card = app.page.party.cards[table[1][0]]
    click(card.more)
    chips = app.page.main.details.form.editor(("conditions",))
    settle()
    assert all(chips.rect().contains(chip.geometry()) for chip in chips.buttons)


def test_undo_still_works_once_the_roll_beside_the_table_has_closed(app, table):
    panes = app.window.panes.sizes()
    roll_for(app, table[1][0], "1 2")
    click(app.roll.main)
    assert app.window.panes.sizes() == panes
    app.activate()
    app.window.roster.search.setFocus()
    press(app.window.roster.search, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert log(app)[0].undone


def test_a_secret_roll_stays_out_of_the_trouble_on_the_players_screen(app, table):
    campaign, (ana, bo, _) = table
    do(app.workspace, "trouble_start", campaign)
    app.shortcut("F5")
    for kid, faces in ((ana, [6, 6]), (bo, [6, 1])):
        roll = start_roll(app.workspace, kid, trait="body")
        roll.secret = kid == ana
        take(roll, "throw", faces)
        roll.finish()
    settle()
    assert "3 of 6" in all_text(app.page.panel)
    public = all_text(app.window.players_screen)
    assert "1 of 6" in public and "2 successes" not in public


def test_ending_a_trouble_that_can_still_be_won_asks_first(app, table):
    do(app.workspace, "trouble_start", table[0])
    settle()

    def think_again(dialog):
        assert "3 Kids have yet to roll" in all_text(dialog) and "The Kids fail to overcome" in all_text(
            dialog
        )
        click(button(dialog, "Cancel"))

    with answering(think_again):
        click(button(app.page.panel, "End the Trouble"))
    assert app.workspace.campaign(table[0]).state.trouble.result == ""


def test_an_events_dialog_names_its_character_and_takes_the_keys(app, table):
    campaign, (ana, *_) = table
    do(app.workspace, "trouble_start", campaign)
    settle()

    def announce(dialog):
        assert dialog.heading.text() == "Ana · Successes announced"
        press(dialog.focusWidget(), Qt.Key.Key_2)
        click(button(dialog, "Apply"))

    with answering(announce):
        click(button(app.page.panel, "Ana · Announce…"))
    assert app.workspace.campaign(campaign).state.trouble.share_of(ana).successes == 2


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_eight_characters_fit_the_players_screen(app, game_id):
    campaign = roster.create_campaign(app.workspace, game_id, "Full")
    sheet = next(iter(BUILT_IN[game_id].example().sheets.values()))
    party = [add(app.workspace, game_id, f"Player {number}", sheet, campaign) for number in range(8)]
    editing.put_clock(app.workspace, campaign, editing.new_clock())
    roll = start_roll(app.workspace, party[0])
    roll.take(next(step.id for step in roll.steps() if step.primary))
    app.select(CAMPAIGN, campaign)
    app.shortcut("F5")
    app.window.players_screen.resize(1366, 740)
    settle()
    assert not app.window.players_screen.findChildren(QScrollArea)
    assert reach.faults(app.window.players_screen) == []


def test_enter_confirms_from_a_dialogs_text(app, table):
    ana = table[1][0]

    def rewrite(dialog):
        click(button(dialog, "Changes for · Ana"))
        pride = dialog.form.editor((ana,)).control
        type_in(pride, "Brave")
        press(pride, Qt.Key.Key_Return)

    with answering(rewrite):
        choose_from(app.page.time_button, "New Mystery…")
    assert sheet_of(app.workspace, ana).pride == "Brave"


def test_opening_the_table_from_a_sheet_puts_the_keyboard_in_no_text(app, table):
    app.select(CHARACTER, table[1][0]).name.setFocus()
    app.shortcut("Ctrl+T")
    assert app.window.selection.place == (CAMPAIGN, table[0])
    assert not isinstance(app.window.focusWidget(), QLineEdit | QTextEdit)
