"""Showing players a page of 100,000 characters, from the click to their screen painted."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from build_scripts.bench.libraries import made_up_name
from core.model.changes import Change, patches_between
from core.model.kinds import ENTRY, PAGE
from core.model.markdown.links import link
from core.model.values import MAX_TEXT
from core.play.notebook import notebook
from core.storage.library import LogScope
from gui.shell.window import MainWindow
from gui.table.page import TablePage

_MOST_CITED = 40
# What comes first, and what is repeated up to the limit.
SHAPES = {
    "paragraphs": ("", "The **{word}** waits near {link}, and *no one* knows why.\n\n"),
    "paragraph": ("", "The {word} waits by the door, and *no one* knows why. "),
    "list": ("", "- [ ] The {word} waits by the door\n"),
    "table": ("| Die | Who | Where |\n|-|-|-|\n", "| {number} | The {word} | waits by the door |\n"),
}


def text_of(shape: str, cited: Sequence[str]) -> str:
    text, repeated = SHAPES[shape]
    for number in count():
        more = repeated.format(number=number, word=made_up_name(number), link=cited[number % len(cited)])
        if len(text) + len(more) > MAX_TEXT:
            break
        text += more
    return text


def measure(
    window: MainWindow,
    campaign_id: str,
    timed: Callable[[Callable[[], object], Callable[[], QWidget]], float],
) -> Iterator[tuple[str, float]]:
    """The pages and their lines are taken out again, so that each launch finds the same library."""
    workspace, campaign = window.context.workspace, window.context.workspace.campaign(campaign_id)
    known = [link(one.id, one.name) for one in workspace.listed_pages(campaign_id) if one.known][:_MOST_CITED]
    steps = len(workspace.stack.done)
    for shape in SHAPES:
        page = notebook.blank_page(workspace, campaign, "note", shape)
        notebook.add_pages(workspace, replace(page, text=text_of(shape, known)))
        window.select(PAGE, page.id)
        table = window.page
        assert isinstance(table, TablePage) and table.page_view
        window.handlers.show_players_screen()
        screen = window.handlers.players and window.handlers.players.screen
        assert screen
        yield f"long_{shape}", timed(table.page_view.show_button.click, lambda screen=screen: screen.page)  # type: ignore[misc]
        assert screen.page.page and screen.page.page.id == page.id
        screen.close()
        (shown,) = workspace.log(LogScope(campaign_id), limit=1)
        assert shown.page == page.id
        while len(workspace.stack.done) > steps:
            workspace.undo()
        # Undo only marks a line of the log.
        workspace.apply(Change("", patches_between(workspace.get(ENTRY, shown.id), None)))
        steps = len(workspace.stack.done)
