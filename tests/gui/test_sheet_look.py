"""The sheet's header, its signs, its French, and what it builds before the first paint."""

from PySide6.QtWidgets import QAbstractButton

from core.games.loop.sheet import Kid
from core.model.kinds import CHARACTER
from core.play.roster import creation, roster
from gui.form.view import lines_of
from gui.shell.window import MainWindow
from tests.gui.driver import all_text, button, choose_from, click, settle
from tests.helpers import add, sheet_of


def french(page):
    conditions = page.form.editor(("conditions",)).buttons
    played_by = page.header.headline.words.text().split(" · ")[-1]
    return conditions[0].words, page.form.editor(("type",)).control.currentText(), played_by


def test_the_sheets_french_follows_the_agreement_chosen_in_its_header(app):
    maja, nils = (
        add(app.workspace, "loop", name, Kid(type="jock"), player="Sam") for name in ("Maja", "Nils")
    )
    app.restart("fr")
    page = app.select(CHARACTER, maja)
    choose_from(page.agreement_button, "Féminin · Camille est contrariée.")
    assert french(page) == ("Contrariée", "Sportive", "jouée par")
    click(page.form.editor(("conditions",)).buttons[0])
    assert french(page) == ("Contrariée", "Sportive", "jouée par")
    assert french(app.select(CHARACTER, nils)) == ("Contrarié", "Sportif", "rôle tenu par")


def test_the_guide_asks_for_the_agreement_with_the_name(app):
    maja = add(app.workspace, "loop", "Maja")
    app.context.guide_asked.emit(maja)
    settle()
    guide = app.window.handlers.guide.page
    click(guide.steps.buttons[-1])
    click(button(guide, "Feminine"))
    assert app.workspace.character(maja).agreement == "feminine"


def test_pride_is_a_star_that_is_struck_out_once_used(app):
    maja = add(app.workspace, "loop", "Maja", Kid())
    star = app.select(CHARACTER, maja).form.editor(("pride_used",)).control
    assert (star.icon_name, star.words) == ("star", "Available")
    click(star)
    assert (star.icon_name, star.words, sheet_of(app.workspace, maja).pride_used) == (
        "star-off",
        "Used",
        True,
    )


def test_no_sheet_writes_a_sign_that_our_font_lacks(app):
    for game in app.workspace.games:
        page = app.select(CHARACTER, creation.create_random(app.workspace, game.id, seed=1))
        assert not set(all_text(page)) & set("★✓✕●○◐⋯▾⚠◆✎")
        assert all(
            one.accessibleName() and one.toolTip() for one in page.header.findChildren(QAbstractButton)
        )


def test_attributes_share_one_line_of_a_wide_sheet(app):
    sections = app.workspace.games["loop"].sheet_sections(Kid())[:7]
    assert lines_of(sections, "narrow") == [[12], [3, 6], [12], [12], [12], [12]]
    assert lines_of(sections, "usual") == [[6, 2, 4], [6, 6], [6, 6]]
    assert lines_of(sections, "wide") == [[6, 2, 4], [3, 3, 3, 3]]


def test_the_first_paint_has_every_card_in_sight_and_the_others_follow(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    app.select(CHARACTER, creation.create_random(app.workspace, "loop", campaign_id=lake, seed=1))
    app.window.hand_over()
    window = MainWindow(app.context)
    app.qtbot.addWidget(window)
    first = {card.section.id for card in window.page.form.cards}
    window.show()
    settle()
    settle()
    cards = window.page.form.cards
    in_sight = {card.section.id for card in cards if not card.visibleRegion().isEmpty()}
    assert {"conditions", "mind"} <= in_sight <= first
    assert "notes" not in first and cards[-1].section.id == "notes"
    window.hand_over()


def test_the_guide_names_each_other_kids_type_in_their_own_agreement(app):
    lake = roster.create_campaign(app.workspace, "loop", "Lake")
    add(app.workspace, "loop", "Nils", Kid(type="jock"), lake, agreement="masculine")
    maja = add(app.workspace, "loop", "Maja", campaign=lake, agreement="feminine")
    app.restart("fr")
    app.context.guide_asked.emit(maja)
    settle()
    guide = app.window.handlers.guide.page
    assert button(guide, "Sportive") and "Sportif (Nils)" in all_text(guide)
