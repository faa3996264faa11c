"""A random table's part of its page: the button that draws, the last result, and each row's chance."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.model.documents import Page
from core.model.kinds import PAGE
from core.model.markdown.blocks import Block, Span, Spans
from core.model.markdown.writer import write
from core.model.text import DisplayText, join, percent, say, tr, trc, trn
from core.play.notebook.notebook import shown_text, with_titles_linked
from core.play.notebook.page_editing import TEXTS
from core.play.random_tables import drawing, ready_made
from core.play.random_tables.reading import RandomTable, Row, is_only_rows, unknown_titles
from core.play.roster.players_copy import has_gm_side
from core.play.words.log_text import drawn_result
from gui.context import Context
from gui.notebook.following import follow_link
from gui.style import theme
from gui.widgets import screen_reader
from gui.widgets.buttons import Button
from gui.widgets.labels import Label, small
from gui.widgets.layouts import Flow, column, empty, framed, row
from gui.widgets.markdown.view import MarkdownView

_MOST_REMARKS = 8
# Laying out more rows than this is slow, so the others wait to be asked for.
_FIRST_ROWS = 100
_HOW = tr(
    "Write a row on each line, or paste cells from a spreadsheet, with ranges such as 1-3 in the first "
    "column. A row can hold dice, such as 2d6, or a link to another table."
)


def less_listed_rows(context: Context, page: Page) -> Page:
    """The page without its owner's own text, if that holds only the rows that its part lists."""
    workspace = context.workspace
    side = "gm_text" if has_gm_side(workspace, page) else "text"
    text = with_titles_linked(workspace, page, getattr(page, side))
    return replace(page, **{side: ""}) if is_only_rows(text, drawing.table_of(workspace, page)) else page


def _cells(one: Row) -> tuple[Spans, ...]:
    chance = f"{percent(one.chance)}\u00a0({one.chance})" if 0 < one.chance < 1 else str(percent(one.chance))
    return (Span(one.label),), one.spans, (Span(chance),)


class RandomTablePart(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._page_id, self._all_rows = "", False
        self._offered: tuple[ready_made.ReadyTable, ...] = ()
        self._listed: tuple[Row, ...] = ()
        self._markdown = ""
        self.draw_button = Button(trc("table", "Draw"), self._draw, "primary", "dices")
        self.about = small()
        self.result = Label(font=theme.title_font(theme.HEADING), wrap=True)
        self.remarks = Label(ink="error", wrap=True)
        screen_reader.add_tab_stop(self.remarks)
        self._offers = Flow()
        self.offers = framed(column(small(tr("Or start from one of these:")), self._offers, gap=4))
        self.rows = MarkdownView()
        self.rows.setAccessibleName(say("Rows and their chances"))
        self.rows.followed.connect(partial(follow_link, context))
        self.more_button = Button(tr("Show all the rows"), self._show_all, "quiet")
        top = row(self.draw_button, (self.about, 1), gap=theme.PADDING)
        self.setLayout(column(top, self.result, self.remarks, self.offers, self.rows, self.more_button))
        # Any later change, such as an Undo, may outdate it.
        context.changed.connect(self._drop_result)

    def _drop_result(self) -> None:
        self.result.tell("")

    def show_page(self, page: Page, editing: bool) -> None:
        workspace = self._context.workspace
        if page.id != self._page_id:
            self._page_id, self._all_rows = page.id, False
            self.result.tell("")
        table = drawing.table_of(workspace, page)
        self.draw_button.set_available("" if table.dice else tr("Write a row first."))
        is_secret = table.dice and page.gm_text and not page.text
        self.about.tell(join((self._about(table), TEXTS["gm_text"] if is_secret else "")))
        remarks = (*table.remarks, *unknown_titles(table))
        more = "…" * (len(remarks) > _MOST_REMARKS)
        self.remarks.tell(join((*remarks[:_MOST_REMARKS], more), "\n"))
        self._offer(ready_made.offered(page))
        listed = () if editing else table.rows[: None if self._all_rows else _FIRST_ROWS]
        self.rows.setVisible(bool(listed))
        self.more_button.setVisible(0 < len(listed) < len(table.rows))
        if listed and listed != self._listed:
            heading = (table.dice.notation if table.dice else "", say("Result"), str(trc("odds", "Chance")))
            rows = (tuple((Span(words),) for words in heading), *map(_cells, listed))
            self._listed, self._markdown = listed, write([Block("table", rows=rows)])
        if listed:
            self.rows.show_markdown(shown_text(workspace, page, self._markdown))

    def _about(self, table: RandomTable) -> DisplayText:
        if table.dice is None:
            return _HOW
        dice = table.dice.notation if table.dice.least < table.dice.most else ""
        rows = trn("{n} row", "{n} rows", len(table.rows))
        return join((rows, tr("{dice}, going by the ranges", dice=dice) if table.dice_inferred else dice))

    def _offer(self, offered: tuple[ready_made.ReadyTable, ...]) -> None:
        self.offers.setVisible(bool(offered))
        if offered and offered != self._offered:
            self._offered = offered
            empty(self._offers)
            for table in offered:
                self._offers.addWidget(Button(table.title, partial(self._fill, table), "small"))

    def _fill(self, table: ready_made.ReadyTable) -> None:
        def fill() -> None:
            # Committing what was being typed may have written on the page.
            if table in ready_made.offered(page := self._context.workspace.get(PAGE, self._page_id)):
                ready_made.fill(self._context.workspace, page, table)
                self.draw_button.setFocus()

        self._context.attempt(fill)

    def _show_all(self) -> None:
        self._all_rows = True
        self.rows.setFocus()
        self.show_page(self._context.workspace.get(PAGE, self._page_id), editing=False)

    def _draw(self) -> None:
        def draw() -> None:
            workspace = self._context.workspace
            entry = drawing.draw(workspace, workspace.get(PAGE, self._page_id))
            self.result.tell(drawn_result(entry))
            screen_reader.speak(self, self.result.text())

        self._context.attempt(draw)
