"""What a GM meets while preparing and running a story: nothing cut, out of reach or misleading."""

from PySide6.QtWidgets import QApplication

from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown.links import link
from core.play.log import remembering
from core.play.notebook import notebook, page_editing
from core.play.roster import creation, roster
from core.play.table import showing
from core.storage.library import LogScope
from gui.notebook.recap import RecapDialog
from gui.style import theme
from gui.widgets import painting
from tests.gui.driver import all_text, answering, button, click, pressing, settle
from tests.gui.test_quick_rolling import card_at_the_table
from tests.helpers import add


def add_page(workspace, campaign_id, name):
    page = notebook.blank_page(workspace, workspace.campaign(campaign_id), "note", name)
    notebook.add_pages(workspace, page)
    return page.id


def test_a_gm_starts_from_the_welcome(app):
    with answering(pressing("Create")):
        click(button(app.page, "New campaign"))
    assert len(app.workspace.campaigns()) == 1


def test_edit_in_a_recap_opens_its_text_for_typing(app):
    scope = LogScope(roster.create_campaign(app.workspace, "loop", "Summer"))
    remembering.write_line(app.workspace, scope, "Owls hoot")
    dialog = RecapDialog(app.context, app.window, scope, 1)
    dialog.show()
    click(button(dialog, "Edit"))
    app.activate()
    editor = app.page.page_view.text.editor
    assert QApplication.focusWidget() is editor and "Owls hoot." in editor.toPlainText()


def test_the_gm_is_told_the_former_name_that_players_read(app):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    tower, spy = (add_page(app.workspace, campaign, name) for name in ("Tower", "A *stranger*"))
    page_editing.write_text(app.workspace, tower, "text", f"Here is {link(spy, 'A *stranger*')}.")
    view = app.select(PAGE, tower).page_view
    assert "Players read" not in all_text(view)
    roster.rename(app.workspace, PAGE, spy, "The mayor")
    settle()
    assert "Players read “A *stranger*” until they know “The mayor”." in all_text(view)
    showing.reveal(app.workspace, spy)
    settle()
    assert "Players read" not in all_text(view)


def test_taking_a_page_back_says_so_and_offers_undo(app):
    tower = add_page(app.workspace, roster.create_campaign(app.workspace, "loop", "Summer"), "Tower")
    showing.reveal(app.workspace, tower)
    click(app.select(PAGE, tower).page_view.take_back_button)
    assert "The players no longer know “Tower”." in all_text(app.window)
    click(button(app.window, "Undo"))
    assert app.workspace.get(PAGE, tower).known


def test_a_usual_brigades_roll_needs_no_scrolling_on_a_laptop(app):
    app.window.resize(1366, 740)
    click(card_at_the_table(app, "brigades").roll_button)
    form = app.roll.form
    for key, words in (("skill", "Rouse"), ("tool", "Dented"), ("obstacle", "−12")):
        click(next(one for one in form.editor((key,)).buttons if one.words.startswith(words)))
    assert form.board.explanation.text().startswith("−12: An institution stands in the way · N4")
    assert form.board.visibleRegion().boundingRect() == form.board.rect()


def test_the_tables_buttons_give_their_words_to_a_long_title(app):
    app.restart("fr")
    campaign = roster.create_campaign(app.workspace, "brigades", "x")
    header = app.select(CAMPAIGN, campaign).header
    for name, words in (("Les dockers contre l’Autorité", ""), ("Grève", "Écran")):
        roster.rename(app.workspace, CAMPAIGN, campaign, name)
        settle()
        assert painting.width_of(name, header.title.font()) <= header.title.width()
        assert (header.players_button.words, header.quick_button.words) == (words, "Jet rapide")


def test_an_npc_is_marked_in_the_list_when_rows_have_one_line(app, monkeypatch):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    add(app.workspace, "loop", "Ana", campaign=campaign)
    creation.create_npc(app.workspace, "loop", "Mayor", campaign)
    app.select(PAGE, add_page(app.workspace, campaign, "Tower"))
    tree, drawn = app.window.roster.tree, []
    monkeypatch.setattr(painting, "text", lambda painter, area, words, *_: drawn.append(words))
    tree.grab()
    assert tree.compact and [one for one in drawn if len(one) > 1][3:6] == ["Ana", "NPC", "Mayor"]


def test_the_log_has_the_colour_of_the_game(app):
    app.select(CHARACTER, add(app.workspace, "impact", "Iris"))
    assert theme.game_around(app.window.log.writer.secret).id == "impact"
    app.restart()
    assert theme.game_around(app.window.log.writer.secret).id == "impact"


def test_print_the_notebook_offers_all_of_it_with_a_page_open(app):
    def read(dialog):
        offered.extend(key for key, chip in dialog.scopes.items() if chip.isChecked())
        dialog.reject()

    offered, campaign = [], roster.create_campaign(app.workspace, "loop", "Summer")
    app.select(PAGE, add_page(app.workspace, campaign, "Tower"))
    for command in (app.window.handlers.print_notebook, app.window.handlers.print_sheets):
        with answering(read):
            command()
    assert offered == ["all", "page"]
