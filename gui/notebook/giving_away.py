"""Before a page becomes known, shows what it would tell that the GM may not have meant for the players."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from core.exchange.markdown_folder.fingerprint import unmarked_parts
from core.model.documents import Page
from core.model.text import DisplayText, say, tr
from core.play.notebook import page_editing
from core.play.roster.roster import named
from core.play.table import showing
from core.public.pages import previewed_text
from gui.context import Context
from gui.notebook.late_secrets import bulleted
from gui.style.theme import px
from gui.widgets.frames import card
from gui.widgets.labels import Label
from gui.widgets.markdown.view import MarkdownView
from gui.widgets.pictures.picture_view import PictureView
from gui.widgets.windows.dialogs import Dialog


class ShowDialog(Dialog):
    """Enter cancels."""

    def __init__(self, context: Context, parent: QWidget, page: Page) -> None:
        super().__init__(parent, tr("Show {name} to the players", name=named(page)), 520)
        self._context, self._page = context, page
        self.add_button(tr("Show all the same"), self.accept)
        cancel = self.add_button(tr("Cancel"), self.reject, primary=True)
        cancel.setFocus()

    def add_names(self, names: list[str]) -> None:
        self._say(tr("The players do not know these yet, and would read their names in the text:"))
        self._say(bulleted(names))
        self._say(tr("To keep a name from them, retype the link’s words."))

    def add_unmarked(self, picture: str, text: str) -> None:
        context, page = self._context, self._page
        self._say(tr("The players would see this. It was imported, and nothing marked it for them:"))
        if picture:
            view = PictureView()
            view.setAccessibleName(say("Picture"))
            view.show_picture(picture, context.stored_picture)
            view.fit_within(QSize(px(360), px(220)))
            self.body.addWidget(view)
        if text:
            self.body.addWidget(card(MarkdownView(previewed_text(context.workspace, page))))

        def keep() -> None:
            context.attempt(lambda: page_editing.keep_for_gm(context.workspace, page.id, text=bool(text)))
            self.reject()

        self.add_tool(tr("Move to “{text}”", text=page_editing.TEXTS["gm_text"]), keep)

    def _say(self, words: DisplayText) -> None:
        self.body.addWidget(Label(words, wrap=True))


def may_show(context: Context, parent: QWidget, page: Page) -> bool:
    """Asks only if the page's links name something hidden, or it holds an import that nobody has checked."""
    if page.known:
        return True
    names = showing.titles_given_away(context.workspace, page) + [
        say("{former} (now {name})", former=former, name=name)
        for former, name in showing.former_names(context.workspace, page)
    ]
    unmarked = unmarked_parts(page)
    if not (names or any(unmarked)):
        return True
    dialog = ShowDialog(context, parent, page)
    if names:
        dialog.add_names(names)
    if any(unmarked):
        dialog.add_unmarked(*unmarked)
    dialog.body.addStretch(1)
    return bool(dialog.run())
