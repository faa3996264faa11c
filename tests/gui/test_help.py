"""F1 opens the manual on what the user is doing, with a search and links."""

from importlib.util import find_spec

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown.display import plain_text
from core.play import manual
from core.play.roster import roster
from gui.shell.help_window import PAGE_OF_MODULE, HelpWindow
from gui.table.tabs import Tab
from tests.gui.driver import answering, click, settle


def opened(parent):
    return next(one for one in parent.findChildren(HelpWindow) if one.isVisible())


def f1(app, keys="F1"):
    app.shortcut(keys)
    window = opened(app.window)
    window.close()
    app.activate()
    return window.subject_id


def tinted(window):
    (tint,) = window.page.extraSelections()
    assert window.page.viewport().rect().contains(window.page.cursorRect(tint.cursor).center())
    return tint.cursor.selectedText()


def test_f1_follows_what_the_window_shows(app):
    assert f1(app) == "quick-start"
    app.window.handlers.add_examples()
    campaign = next(head.id for head in app.workspace.campaigns() if head.game == "loop")
    app.select(CHARACTER, app.workspace.members(campaign)[0].id)
    assert (f1(app), f1(app, "Shift+F1")) == ("sheet", "rules/loop")
    app.select(CAMPAIGN, campaign)
    assert f1(app) == "table"
    pages = {page.category: page.id for page in app.workspace.pages(campaign)}
    for category, subject_id in (("map", "maps"), ("table", "random-tables"), ("place", "notebook")):
        app.select(PAGE, pages[category])
        assert f1(app) == subject_id
    click(next(tab for tab in app.page.findChildren(Tab) if tab.icon_name == "waypoints"))
    assert f1(app) == "links"
    app.window.handlers.show_house_rules()
    assert f1(app) == "house-rules"


def test_f1_in_a_roll(app):
    app.select(CHARACTER, roster.create_character(app.workspace, "loop", "Kim"))
    app.window.handlers.roll()
    settle()
    QTest.keySequence(app.roll, "F1")
    assert opened(app.window).subject_id == "rolls"


@pytest.mark.parametrize(
    ("command", "subject_id"),
    [("show_backups", "backups"), ("print_sheets", "printing"), ("plain_dice", "dice")],
)
def test_a_modal_dialog_opens_a_help_that_it_does_not_block(app, command, subject_id):
    app.select(CHARACTER, roster.create_character(app.workspace, "loop", "Kim"))
    seen = []

    def ask(dialog):
        dialog.activateWindow()
        settle()
        QTest.keySequence(dialog, "F1")
        seen.append((opened(dialog).subject_id, QApplication.activeModalWidget() is dialog))
        dialog.reject()

    with answering(ask):
        getattr(app.window.handlers, command)()
    assert seen == [(subject_id, True)]
    assert f1(app) == "sheet"


def test_every_module_and_page_of_f1_exists():
    assert all(find_spec(module) for module in PAGE_OF_MODULE)
    assert set(PAGE_OF_MODULE.values()) <= set(manual.PAGES)


def test_a_search_by_keyboard_ignores_accents_and_leads_to_the_passage(app):
    app.restart("fr")
    app.shortcut("F1")
    window = opened(app.window)
    assert window.page.toPlainText().startswith("Prise en main")
    assert window.focusWidget() is window.page
    for letter in "IMPREVUE erreur":
        QTest.keyClicks(window.focusWidget(), letter)
    results = "Récupérer quelque chose › En cas de pépin\nUne erreur imprévue survient."
    assert window.page.toPlainText().startswith(results)
    QTest.keyClick(window.search, Qt.Key.Key_Return)
    QTest.keyClick(window.page, Qt.Key.Key_Return)
    assert window.list.currentItem().text() == "Récupérer quelque chose"
    assert "errors.log" in tinted(window)
    click(window.back_button)
    assert window.page.toPlainText().startswith(results)
    QTest.keyClicks(window.search, " [*#")
    assert window.page.toPlainText() == "Aucun résultat."


def test_a_search_finds_the_starts_of_words_and_lists_headings_first():
    pages = {"a": "# Files\n\nExport them.\n\n## Growing\n\nSpend XP.", "b": "# XP\n\n- \\+ 1 a session"}
    subjects = {key: manual.Subject(key, lambda text=text: text) for key, text in pages.items()}
    assert [plain_text(one) for one in manual.search(subjects, "xp")] == [
        "b\n+ 1 a session",
        "a › Growing\nSpend XP.",
    ]


def test_a_link_leads_to_its_heading_and_the_list_to_its_page(app):
    app.restart("fr")
    app.window.handlers.show_help("house-rules")
    settle()
    window = opened(app.window)
    while window.page.textCursor().selectedText() != "leur fichier":
        assert window.page.hasFocus()
        QTest.keyClick(window.page, Qt.Key.Key_Tab)
    QTest.keyClick(window.page, Qt.Key.Key_Return)
    assert tinted(window) == "Les règles dans un fichier"
    window.list.setCurrentRow(window.list.count() - 1)
    assert window.subject_id.startswith("rules/") and window.print_button.isVisible()
