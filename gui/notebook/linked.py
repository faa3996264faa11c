"""Under a page's texts: its clues and people, a chapter's other pages, and those that cite it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from core.model.documents import EditedDocument, Page, shown_name
from core.model.markdown import links
from core.model.text import DisplayText, excerpt, say, tr, trc, trn
from core.play.notebook import notebook, page_editing, people
from core.play.notebook.contents import PAGE_ICONS
from core.play.notebook.people import values_in_words
from core.play.roster.players_copy import has_gm_side
from core.play.roster.roster import named
from core.play.table import showing
from gui.context import Context
from gui.notebook.following import follow_link
from gui.notebook.giving_away import may_show
from gui.notebook.menus import draw_from
from gui.notebook.person import roll_button, values_label
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import Button, icon_button
from gui.widgets.frames import card
from gui.widgets.icons import Icon
from gui.widgets.labels import Label, caption, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, column, empty, framed, row
from gui.widgets.link_button import LinkButton
from gui.widgets.markdown.view import MarkdownView

_MOST_LISTED = 40


def _and_more(pages: Sequence[Page]) -> DisplayText:
    more = len(pages) - _MOST_LISTED
    return trn("and {n} more page", "and {n} more pages", more) if more > 0 else ""


def _title(document: EditedDocument) -> str:
    return excerpt(shown_name(document.name), 120)


class LinkedPages(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: tuple[list[Page], list[Page], bool] | None = None
        self._for_gm = False
        self._cards = row(gap=8)
        self.citing = MarkdownView(font=theme.font(theme.SMALL))
        self.citing.followed.connect(partial(follow_link, context))
        self.citing.setAccessibleName(say("Cited in"))
        self.setLayout(column(self._cards, self.citing, gap=10))

    def show_page(self, page: Page) -> None:
        workspace = self._context.workspace
        # A diary is a player's: the rows of a campaign's pages would show it the GM's values and buttons.
        linked = [
            one
            for one in notebook.linked_pages(workspace, page)
            if one.id != page.id and one.campaign == page.campaign
        ]
        filed, self._for_gm = page_editing.pages_under(workspace, page), has_gm_side(workspace, page)
        if (linked, filed, self._for_gm) != self._shown:
            self._shown = (linked, filed, self._for_gm)
            empty(self._cards)
            others = [one for one in filed if one.category not in ("clue", "person", "table")]
            self._add_card(tr("In this chapter"), others)
            listed = {one.id: one for one in (*filed, *linked)}.values()
            self._add_card(tr("Clues here"), [one for one in listed if one.category == "clue"])
            self._add_card(tr("People here"), [one for one in listed if one.category == "person"])
            self._add_card(tr("Random tables"), [one for one in listed if one.category == "table"])
        citing = notebook.citing(workspace, notebook.owner_id_of(page), page.id)
        names = [*(links.link(one.id, _title(one)) for one in citing[:_MOST_LISTED]), str(_and_more(citing))]
        self.citing.setVisible(bool(citing))
        self.citing.show_markdown(say("Cited in: {pages}", pages=", ".join(filter(None, names))))

    def _add_card(self, title: DisplayText, pages: Sequence[Page]) -> None:
        if pages:
            rows = [self._row(one) for one in pages[:_MOST_LISTED]]
            more = [small(_and_more(pages))] if _and_more(pages) else []
            self._cards.addWidget(card(caption(title), *rows, *more, STRETCH), 1)

    def _name(self, page: Page) -> LinkButton:
        return LinkButton(_title(page), partial(follow_link, self._context, page.id))

    def _row(self, page: Page) -> QLayout:
        if self._for_gm and page.category == "clue":
            return self._clue_row(page)
        if self._for_gm and people.is_npc(page):
            return self._person_row(page)
        if page.category == "table":
            label = tr("Draw from “{name}”", name=named(page))
            return row(
                (self._name(page), 1), icon_button("dices", label, partial(draw_from, self._context, page.id))
            )
        return row(Icon(PAGE_ICONS[page.category]), (self._name(page), 1), gap=6)

    def _clue_row(self, clue: Page) -> QLayout:
        state: QWidget
        if clue.known:
            state = framed(
                row(Icon("check", 14), Label(trc("clue", "found"), "muted", theme.font(theme.SMALL)), gap=4)
            )
            state.setMinimumHeight(px(24))
        else:
            state = Button(trc("clue", "Give"), partial(self._give, clue), "small")
            hint = tr("The players now know this clue, and the log says so.")
            set_name_and_hint(state, tr("Give {name}", name=named(clue)), hint)
        return row((self._name(clue), 1), state)

    def _person_row(self, person: Page) -> QLayout:
        named_values = column(self._name(person), gap=0)
        if values := values_in_words(self._context.workspace, person):
            named_values.addWidget(values_label(values))
        return row((named_values, 1), roll_button(self._context, person.id, named(person), "small"))

    def _give(self, clue: Page) -> None:
        def give() -> None:
            if may_show(self._context, self, clue):
                showing.reveal(self._context.workspace, clue.id, on_screen=False)
                self._context.tell(tr("The players have found “{name}”.", name=named(clue)), undoable=True)

        self._context.attempt(give)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= px(520)
        self._cards.setDirection(
            QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        )
