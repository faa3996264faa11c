"""The menus that make a page and file it, and what the window's commands do to a page."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from core.model.documents import Page, PageCategory
from core.model.kinds import PAGE
from core.model.text import DisplayText, excerpt, tr, trc, trn
from core.play.notebook import notebook, page_editing
from core.play.notebook.contents import chapters_by_page, in_reading_order, neighbours, with_depths
from core.play.roster import roster
from gui.context import Context
from gui.widgets.buttons import add_item, live_menu
from gui.widgets.windows.dialogs import ask, ask_line


def new_page(context: Context, owner_id: str, category: PageCategory, beside_id: str | None = None) -> None:
    """It opens, ready for its title."""
    context.attempt(
        lambda: context.select(
            PAGE, page_editing.create_page(context.workspace, owner_id, category, "", beside_id)
        )
    )


def draw_from(context: Context, page_id: str) -> None:
    """Gives a random table's result in a message, so that the page that is open stays so."""
    from core.play.random_tables.drawing import draw
    from core.play.words.log_text import summarise

    def tell() -> None:
        entry = draw(context.workspace, context.workspace.get(PAGE, page_id))
        context.tell(excerpt(summarise(context.workspace.games, entry).line, 400), undoable=True)

    context.attempt(tell)


def fill_new_page(menu: QMenu, context: Context, owner_id: str, beside_id: str | None) -> None:
    for category, name in notebook.CATEGORIES.items():
        add_item(menu, name, partial(new_page, context, owner_id, category, beside_id))


def fill_filing(menu: QMenu, context: Context, page_id: str) -> None:
    """All that dragging does, and the page's kind."""
    workspace = context.workspace
    if (page := workspace.find(PAGE, page_id)) is None:
        return
    if page.category == "table":
        add_item(menu, trc("table", "Draw"), partial(draw_from, context, page_id))
    if page.category == "chapter":
        finish = partial(page_editing.set_finished, workspace, page_id, not page.finished)
        add_item(menu, tr("Played to its end"), partial(context.attempt, finish), ticked=page.finished)
    menu.addMenu(live_menu(menu, partial(_fill_chapters, context, page), tr("File under")))
    if page.category != "chapter":
        menu.addMenu(live_menu(menu, partial(_fill_categories, context, page), tr("Kind of page")))
    group = neighbours(workspace.pages(notebook.owner_id_of(page)), page)
    up, down = (
        partial(page_editing.shift_page, workspace, page_id, -1),
        partial(page_editing.shift_page, workspace, page_id, 1),
    )
    for words, shift, end in ((tr("Move up"), up, group[0]), (tr("Move down"), down, group[-1])):
        add_item(
            menu, words, partial(context.attempt, shift), tr("Already there.") if end.id == page_id else ""
        )


def _fill_chapters(context: Context, page: Page, menu: QMenu) -> None:
    workspace = context.workspace
    pages = workspace.pages(notebook.owner_id_of(page))
    own = {page.id, *(one.id for one in in_reading_order(pages, page.id))}
    names: dict[str | None, DisplayText] = {None: tr("No chapter")}
    for one, depth in with_depths(pages):
        if one.category == "chapter" and one.id not in own:
            names[one.id] = "\u2003" * min(depth, 6) + str(roster.named(one))
    current = chapters_by_page(pages).get(page.id)
    for chapter_id, name in names.items():
        move = partial(notebook.move_page, workspace, page.id, chapter_id)
        add_item(menu, name, partial(context.attempt, move), ticked=chapter_id == current)


def _fill_categories(context: Context, page: Page, menu: QMenu) -> None:
    for category, name in notebook.CATEGORIES.items():
        if category != "chapter":
            change = partial(page_editing.set_category, context.workspace, page.id, category)
            add_item(menu, name, partial(context.attempt, change), ticked=category == page.category)


def rename(context: Context, parent: QWidget, page_id: str) -> None:
    workspace = context.workspace
    ask_line(
        parent,
        tr("Rename"),
        tr("Title"),
        workspace.get(PAGE, page_id).name,
        lambda name: roster.rename(workspace, PAGE, page_id, name.strip()),
    )


def delete(context: Context, parent: QWidget, page_id: str) -> None:
    workspace = context.workspace
    page = workspace.get(PAGE, page_id)
    name, deletion = roster.named(page), page_editing.delete_page
    if count := len(page_editing.pages_within(workspace, page)):
        question = trn(
            "The chapter goes to the bin. What about its page?",
            "The chapter goes to the bin. What about its {n} pages?",
            count,
        )
        answers = (tr("Delete all"), tr("Delete only the chapter"))
        if (chosen := ask(parent, tr("Delete {name}", name=name), question, answers)) is None:
            return
        deletion = (page_editing.delete_chapter, page_editing.delete_page)[chosen]
    deletion(workspace, page_id)
    context.tell(tr("The page “{name}” is in the bin.", name=name), undoable=True)
