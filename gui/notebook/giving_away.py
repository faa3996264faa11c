"""Before a page becomes known, lists the hidden titles that its links would give away."""

from PySide6.QtWidgets import QWidget

from core.model.documents import Page
from core.model.text import excerpt, join, tr
from core.play.roster.roster import named
from core.play.table import showing
from core.workspace import Workspace
from gui.widgets.windows.dialogs import ask

_MOST_LISTED = 12


def may_show(parent: QWidget, workspace: Workspace, page: Page) -> bool:
    """Asks the GM only if players would learn such a title by it."""
    titles = [] if page.known else showing.titles_given_away(workspace, page)
    if not titles:
        return True
    lines = [f"• {excerpt(title, 80)}" for title in titles[:_MOST_LISTED]]
    more = f"… (+{len(titles) - _MOST_LISTED})" if len(titles) > _MOST_LISTED else ""
    warning = tr("The players do not know these yet, and would read their names in the text:")
    advice = tr("To keep a name from them, retype the link’s words.")
    message = join((warning, join((*lines, more), "\n"), advice), "\n\n")
    title = tr("Show {name} to the players", name=named(page))
    return ask(parent, title, message, (tr("Show all the same"),)) is not None
