"""Making a random table and drawing from it, in the real window."""

import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from core.model.kinds import CAMPAIGN, PAGE
from core.play.roster import roster
from core.public.log import public_entry
from core.storage.library import LogScope
from gui.notebook.page_view import PageView
from tests.gui.driver import all_text, answering, button, click, pressing, settle
from tests.gui.notebook_support import add_page, keys
from tests.gui.rules_support import apply, control, go_to_key, open_rules
from tests.own_game_support import EVERY_KEY, own_campaign


def new_table(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    app.select(CAMPAIGN, campaign)
    app.add_page("Random table")
    settle()
    return campaign, next(one for one in app.window.findChildren(PageView) if one.isVisible())


def test_pasted_cells_are_a_secret_table_whose_draw_can_be_revealed(app):
    campaign, view = new_table(app)
    view.title.returnPressed.emit()
    QApplication.clipboard().setText("2d6\tWhat\r\n2-6\tRain\r\n6-11\tRain\r\n")
    QApplication.focusWidget().paste()
    click(view.edit_button)
    shown = all_text(view) + view.random_table.rows.toPlainText()
    assert "(3/7)" in shown and "(4/7)" in shown and "No row has 12" in shown and "overlaps" in shown
    assert app.workspace.get(PAGE, view.page_id).text == ""
    click(button(view, "Draw"))
    (entry,) = app.workspace.whole_log(LogScope(campaign))
    assert view.random_table.result.text() == "Rain" and entry.secret
    with answering(pressing("Show to the players")):
        app.open_entry(0)
    assert public_entry(app.workspace, app.workspace.entry(entry.id)).line == "Rain"


def test_a_games_table_is_drawn_from_without_leaving_the_open_page(app):
    campaign, view = new_table(app)
    table_id = view.page_id
    click(button(view, "Complications"))
    place = add_page(app.workspace, campaign, "place", "Mill", gm_text="See [[Complications]].")
    app.select(PAGE, place)
    click(button(view, "Draw from “Complications”"))
    tree = app.window.roster.tree
    row = tree.visualRect(tree.model().locate(table_id))
    click(tree.viewport(), QPoint(row.right() - 12, row.center().y()))
    latest, _ = app.workspace.whole_log(LogScope(campaign))
    assert view.page_id == place and app.toast().endswith(f"Complications: {latest.stake}")


def test_the_editor_makes_an_outcome_draw(app):
    campaign = own_campaign(app.workspace, EVERY_KEY)
    page = open_rules(app, campaign)
    go_to_key(page, "roll", 0)
    click(control(page, "roll", 0, "outcome", 0, "details"))
    click(button(page.form, "Draw from a random table"))
    keys(app.window.focusWidget(), "Rewards\t")
    apply(app, page)
    rules = app.workspace.games.definition_of(app.workspace.campaign(campaign))
    assert rules.rolls[0].outcomes[0].draw == "Rewards"


def test_brackets_in_a_table_create_the_table_that_it_draws_from(app):
    campaign, view = new_table(app)
    app.activate()
    view.gm_text.editor.setFocus()
    keys(view.gm_text.editor, "[[Birds\n")
    assert [(one.name, one.category) for one in app.workspace.pages(campaign)][1:] == [("Birds", "table")]


def test_full_names_show_no_die_of_one_side(app):
    _, view = new_table(app)
    click(button(view, "Full names (France)"))
    click(button(view, "Draw"))
    told = app.window.log.view.model().index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert set(re.findall(r"1d\d+", told)) == {"1d48", "1d24"} and "1d1" not in view.random_table.about.text()
