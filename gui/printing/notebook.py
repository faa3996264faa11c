"""Flows the pages of a notebook onto paper."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QRegularExpression, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPainter,
    QPalette,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextTable,
)

from core.model import documents
from core.model.markdown.blocks import Block, Span
from core.model.markdown.display import for_reading
from core.model.progress import Progress, ignore_progress
from core.play.notebook import people
from core.play.notebook.contents import PAGE_ICONS, chapters_by_page
from core.play.notebook.link_graph import LinkGraph
from core.play.notebook.maps import pins_of
from core.play.notebook.notebook import CATEGORIES
from core.play.notebook.page_editing import TEXTS
from core.public.printed_notebook import CLOCKS_PAGE, EMPTY, FILLED
from core.workspace import Workspace
from gui.models.pills import pill_of
from gui.printing.links import links_sheet
from gui.printing.page_elements import (
    BLACK,
    MUTED,
    Mark,
    Masthead,
    Run,
    Sign,
    Strip,
    Style,
    Typeface,
    accent_of,
    footer,
)
from gui.printing.pages import MARGIN, PrintedPage
from gui.style.fonts import TITLE_FAMILY
from gui.style.theme import LIGHT, px
from gui.widgets.markdown.boxes import paint_boxes
from gui.widgets.markdown.document import QUOTES, TextLook, insert
from gui.widgets.pictures.picture_view import decoded_within
from gui.widgets.pictures.pins import Pill
from gui.widgets.pictures.portraits import opaque

# Text is laid out this many times larger, since fonts are sized in whole pixels.
_GRAIN = 10
_INSET, _FOOTER = 18.0, 22.0
_PICTURE_HEIGHT = 230
# Alone on its paper, a picture is a handout.
_HANDOUT_HEIGHT = 480
# A map takes all of a sheet but this much, for the titles above it.
_OVER_MAP = 70
# On a map with more pins than this, they are drawn smaller.
_CROWDED = 40
# A chapter's title may be followed by a page's, the GM's label and a heading.
_MOST_KEPT_TOGETHER = 3
# Qt lays a whole table out again for each row that moves: a longer one would take many seconds.
_MOST_ROWS_KEPT = 150
_CIRCLE = QRegularExpression(f"[{FILLED}{EMPTY}]")
_LOOK = TextLook(10 * _GRAIN, BLACK, QColor(LIGHT.page), MUTED)
# The icons and the pins of a document, by position in its text. Each is placed from the baseline there.
_Signs = dict[int, Mark]


class _TextPage(Mark, frozen=True):
    document: QTextDocument
    index: int
    # The paragraphs that began on an earlier sheet.
    continued: Sequence[QTextBlock]

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        size = self.document.pageSize()
        shown = QAbstractTextDocumentLayout.PaintContext()
        shown.clip = QRectF(0, self.index * size.height() + 1, size.width(), size.height() - 2)
        shown.palette = QPalette(BLACK, BLACK, BLACK, BLACK, BLACK, BLACK, QColor("white"))
        painter.save()
        painter.translate(self.x, self.y)
        painter.scale(1 / _GRAIN, 1 / _GRAIN)
        painter.translate(0, -self.index * size.height())
        painter.setClipRect(shown.clip)
        # Qt would also write their line before the break: clipped, but still read and copied from a PDF.
        for paragraph in self.continued:
            if not _in_table(paragraph):
                _paint_lines_within(painter, paragraph, shown.clip)
            paragraph.setVisible(False)
        self.document.documentLayout().draw(painter, shown)
        for paragraph in self.continued:
            paragraph.setVisible(True)
            # Out of reading order, since a cell's shade would cover it.
            if _in_table(paragraph):
                _paint_lines_within(painter, paragraph, shown.clip)
        paint_boxes(painter, self.document, shown.clip, BLACK, BLACK)
        painter.restore()


class _QuoteBar(Mark, frozen=True):
    height: float

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        painter.fillRect(QRectF(self.x, self.y, 1.5, self.height), QColor(LIGHT.edge))


class _Pins(Mark, frozen=True):
    """Over a map's picture, whose top left corner is at `x` and `y`."""

    picture: QSizeF
    pills: Sequence[Pill]

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        # A pill follows the window's text size, which paper does not.
        zoom = (0.4 if len(self.pills) > _CROWDED else 0.6) * _GRAIN * 100 / px(100)
        painter.save()
        painter.translate(self.x, self.y)
        painter.scale(1 / _GRAIN, 1 / _GRAIN)
        for pill in self.pills:
            pill.paint(painter, QRectF(QPointF(), self.picture), zoom)
        painter.restore()


def _is_quoted(paragraph: QTextBlock) -> bool:
    return paragraph.blockFormat().hasProperty(QUOTES)


def _quote_bars(document: QTextDocument) -> Iterator[tuple[int, _QuoteBar]]:
    """A bar beside each quotation and each of the GM's texts, with the index of its sheet of paper."""
    height = document.pageSize().height()
    for quoted, group in groupby(_paragraphs(document), _is_quoted):
        if quoted:
            paragraphs = list(group)
            last = paragraphs[-1].layout()
            top, bottom = _top_of(paragraphs[0]), last.position().y() + last.boundingRect().bottom()
            for index in range(int(top // height), min(int(bottom // height) + 1, document.pageCount())):
                start, end = max(top - index * height, 0), min(bottom - index * height, height)
                yield index, _QuoteBar(_INSET + 2, _INSET + start / _GRAIN, (end - start) / _GRAIN)


def _in_table(paragraph: QTextBlock) -> bool:
    return QTextCursor(paragraph).currentTable() is not None


def _area_of(paragraph: QTextBlock) -> QRectF:
    return paragraph.document().documentLayout().blockBoundingRect(paragraph)


def _paint_lines_within(painter: QPainter, paragraph: QTextBlock, sheet: QRectF) -> None:
    area, layout = _area_of(paragraph), paragraph.layout()
    origin = area.topLeft()
    painter.fillRect(area.translated(layout.boundingRect().topLeft()), paragraph.blockFormat().background())
    painter.setPen(BLACK)
    for line in map(layout.lineAt, range(layout.lineCount())):
        if sheet.top() <= origin.y() + line.rect().center().y() < sheet.bottom():
            line.draw(painter, origin)


def _sheets(document: QTextDocument) -> list[_TextPage]:
    continued: list[list[QTextBlock]] = [[] for _ in range(document.pageCount())]
    for paragraph in _paragraphs(document):
        if (count := paragraph.layout().lineCount()) > 1:
            top, ends = _area_of(paragraph).top(), map(paragraph.layout().lineAt, (0, count - 1))
            first, last = (
                int((top + one.rect().center().y()) // document.pageSize().height()) for one in ends
            )
            for paragraphs in continued[first + 1 : last + 1]:
                paragraphs.append(paragraph)
    return [_TextPage(_INSET, _INSET, document, index, one) for index, one in enumerate(continued)]


def _with_signs(document: QTextDocument, signs: _Signs) -> list[tuple[Mark, ...]]:
    sheets: list[tuple[Mark, ...]] = [(text,) for text in _sheets(document)]
    for sheet, bar in _quote_bars(document):
        sheets[sheet] += (bar,)
    for position, sign in signs.items():
        paragraph = document.findBlock(position)
        lines, within = paragraph.layout(), position - paragraph.position()
        line = lines.lineForTextPosition(within)
        x = lines.position().x() + cast(tuple[float, int], line.cursorToX(within))[0]
        index, y = divmod(lines.position().y() + line.y() + line.ascent(), document.pageSize().height())
        sheets[int(index)] += (replace(sign, x=_INSET + x / _GRAIN + sign.x, y=_INSET + y / _GRAIN + sign.y),)
    return sheets


def _gm_texts(workspace: Workspace, page: documents.Page) -> Iterator[Block]:
    values = people.values_in_words(workspace, page) if page.person else ""
    if page.gm_text.strip() or values:
        yield Block(spans=(Span(str(TEXTS["gm_text"]), bold=True),), quotes=1)
        yield from [Block(spans=(Span(str(values)),), quotes=1)] if values else []
        yield from (replace(block, quotes=block.quotes + 1) for block in for_reading(page.gm_text))


def _add_blocks(cursor: QTextCursor, blocks: Sequence[Block]) -> int:
    """Returns where they start."""
    cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
    start = cursor.position()
    insert(cursor, blocks, _LOOK)
    # A bar marks quotations on paper, where their shade would waste ink.
    for paragraph in filter(_is_quoted, _paragraphs(cursor.document(), start)):
        made = paragraph.blockFormat()
        made.clearBackground()
        QTextCursor(paragraph).setBlockFormat(made)
    return start


def _indent_for_icon(paragraph: QTextBlock, name: str, size: float, colour: QColor) -> _Signs:
    made = paragraph.blockFormat()
    made.setTextIndent(1.4 * size * _GRAIN)
    QTextCursor(paragraph).setBlockFormat(made)
    return {paragraph.position(): Sign(-0.9 * size, -0.38 * size, name, size, colour)}


def _replace_circles(document: QTextDocument, start: int, colour: QColor) -> _Signs:
    """Our font has no circles: from `start` on, each gives way to a blank, to be drawn there."""
    signs: _Signs = {}
    found = document.find(_CIRCLE, start)
    while not found.isNull():
        signs[found.selectionStart()] = Sign(5, -3.4, "circle", 10, colour, found.selectedText() == FILLED)
        found.insertText("\u00a0" * 4)
        found = document.find(_CIRCLE, found)
    return signs


def _add_heading(cursor: QTextCursor, page: documents.Page, accent: QColor) -> _Signs:
    made, letters = QTextBlockFormat(), QTextCharFormat()
    # A chapter inside another goes on from it, under a smaller title.
    size = 16 if page.category != "chapter" else 21 if cursor.atStart() else 17
    made.setBottomMargin(2 * _GRAIN)
    if cursor.atStart():
        cursor.setBlockFormat(made)
    else:
        made.setTopMargin(12 * _GRAIN)
        cursor.insertBlock(made, letters)
    letters.setFontFamilies([TITLE_FAMILY])
    letters.setFontWeight(QFont.Weight.DemiBold)
    letters.setProperty(QTextFormat.Property.FontPixelSize, size * _GRAIN)
    cursor.insertText(" ".join(str(documents.shown_name(page.name)).split()), letters)
    if page.category not in ("chapter", "note"):
        label = QTextCharFormat()
        label.setForeground(MUTED)
        cursor.insertText(f"   {CATEGORIES[page.category]}", label)
    icon = "clock" if page.id == CLOCKS_PAGE else PAGE_ICONS[page.category]
    return _indent_for_icon(cursor.block(), icon, size * 0.85, accent)


def _add_picture(cursor: QTextCursor, data: bytes, height: int, pills: Sequence[Pill]) -> _Signs:
    # About 200 dots to the inch.
    image = decoded_within(data, 4 * height)
    if image.isNull():
        return {}
    document, made, spaced = cursor.document(), QTextImageFormat(), QTextBlockFormat()
    scale = min(document.pageSize().width() / image.width(), height * _GRAIN / image.height())
    made.setName(f"picture:{cursor.position()}")
    made.setWidth(image.width() * scale)
    made.setHeight(image.height() * scale)
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(made.name()), opaque(image))
    spaced.setBottomMargin(6 * _GRAIN)
    cursor.insertBlock(spaced, QTextCharFormat())
    cursor.insertImage(made)
    pins = _Pins(0, -made.height() / _GRAIN, QSizeF(made.width(), made.height()), pills)
    return {cursor.position() - 1: pins} if pills else {}


def _top_of(paragraph: QTextBlock) -> float:
    """Of its first line, from the top of the first sheet of paper."""
    document, lines = paragraph.document(), paragraph.layout()
    # Counting the pages makes Qt finish its layout. The paragraph before a table still has no line.
    document.pageCount()
    return lines.position().y() + (lines.lineAt(0).y() if lines.lineCount() else 0)


def _sheet_of(paragraph: QTextBlock) -> float:
    return _top_of(paragraph) // paragraph.document().pageSize().height()


def _keep_with_what_follows(first: QTextBlock, leading: Container[int]) -> None:
    """A title or a label does not end a sheet of paper. `leading` has the positions of all of those."""
    following = first.next()
    for _ in range(_MOST_KEPT_TOGETHER):
        if following.position() in leading:
            following = following.next()
    heads_its_sheet = _top_of(first) % first.document().pageSize().height() < 1
    if following.isValid() and not heads_its_sheet and _sheet_of(following) > _sheet_of(first):
        made = first.blockFormat()
        made.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
        # The margins around the break would spill onto the new sheet, and push off what must follow.
        before = first.previous().blockFormat()
        before.setBottomMargin(0)
        made.setTopMargin(0)
        QTextCursor(first.previous()).setBlockFormat(before)
        QTextCursor(first).setBlockFormat(made)


def _keep_rows_whole(table: QTextTable) -> None:
    """Qt would cut a row, or the line under the table, between two sheets. Only a very tall row is cut."""
    height, made = table.document().pageSize().height(), table.format()
    for row in range(1, table.rows() if table.rows() <= _MOST_ROWS_KEPT else 0):
        areas = [
            _area_of(table.cellAt(row, one).firstCursorPosition().block()) for one in range(table.columns())
        ]
        left = height - areas[0].top() % height
        if not left < max(area.height() for area in areas) + made.cellPadding() < height / 2:
            continue
        if row == 1:
            made.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            table.setFormat(made)
            continue
        # A break inside a cell leaves a blank sheet. Qt itself moves a row of which no line fits.
        for cell in (table.cellAt(row - 1, one) for one in range(table.columns())):
            padded = cell.format().toTableCellFormat()
            padded.setBottomPadding(made.cellPadding() + max(0, left - _LOOK.size))
            cell.setFormat(padded)
    under = table.document().findBlock(table.lastPosition() + 1)
    left = height - _top_of(under) % height
    if under.text() and left < 1.3 * _LOOK.size:
        made.setBottomMargin(made.bottomMargin() + left)
        table.setFormat(made)


def _paragraphs(document: QTextDocument, start: int = 0) -> Iterator[QTextBlock]:
    paragraph = document.findBlock(start)
    while paragraph.isValid():
        yield paragraph
        paragraph = paragraph.next()


def _flowed(
    workspace: Workspace,
    pages: Sequence[documents.Page],
    typeface: Typeface,
    room: QSizeF,
    height: int,
    step: Callable[[], None],
) -> list[tuple[Mark, ...]]:
    """The text and the icons of each sheet of paper. Calls `step` twice for each page."""
    document = QTextDocument()
    font = QFont(typeface.fonts[Style.BODY])
    font.setPixelSize(_LOOK.size)
    document.setDefaultFont(font)
    document.setUndoRedoEnabled(False)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setIndentWidth(_LOOK.size * 1.7)
    document.setPageSize(room * _GRAIN)
    cursor, tall = QTextCursor(document), int(room.height()) - _OVER_MAP
    # The positions of the pages' titles, and of all that leads to more: those, headings, the GM's labels.
    titles, leading = set[int](), set[int]()
    signs: _Signs = {}
    accent = accent_of(workspace.game_of(pages[0]))

    def circles(page: documents.Page, start: int) -> _Signs:
        return _replace_circles(document, start, accent) if page.id == CLOCKS_PAGE else {}

    cursor.beginEditBlock()
    for page in pages:
        step()
        signs |= _add_heading(cursor, page, accent)
        title, labels = cursor.block().position(), []
        if data := workspace.picture(page.picture):
            pills = [
                pill_of(pin, one, one.known or not page.campaign) for pin, one in pins_of(workspace, page)
            ]
            signs |= _add_picture(cursor, data, tall if page.category == "map" else height, pills)
        if blocks := list(for_reading(page.text)):
            signs |= circles(page, _add_blocks(cursor, blocks))
        if blocks := list(_gm_texts(workspace, page)):
            labels.append(_add_blocks(cursor, blocks))
            signs |= _indent_for_icon(document.findBlock(labels[0]), "eye-off", 10, MUTED)
            signs |= circles(page, labels[0])
        headings = [
            one.position() for one in _paragraphs(document, title) if one.blockFormat().headingLevel()
        ]
        # An empty page is its title alone, but an empty chapter leads to its pages.
        alone = cursor.block().position() == title and page.category != "chapter"
        leading.update([] if alone else (title, *labels, *headings))
        titles.add(title)
    cursor.endEditBlock()
    for paragraph in _paragraphs(document):
        if paragraph.position() in titles:
            step()
        if paragraph.position() in leading:
            _keep_with_what_follows(paragraph, leading)
        elif (
            table := QTextCursor(paragraph).currentTable()
        ) and table.firstPosition() == paragraph.position():
            _keep_rows_whole(table)
    return _with_signs(document, signs)


def lay_out_notebook(
    workspace: Workspace,
    pages: Sequence[documents.Page],
    owner: str,
    typeface: Typeface,
    size: QSizeF,
    progress: Progress = ignore_progress,
    links: LinkGraph | None = None,
) -> list[PrintedPage]:
    """`owner` is named at the foot of each sheet. The `links`, if there are any, take a last one.

    All that the `pages` hold is printed: give it copies without what must stay hidden.
    """
    room = QSizeF(size.width() - 2 * (MARGIN + _INSET), size.height() - 2 * MARGIN - _INSET - _FOOTER)
    height = _HANDOUT_HEIGHT if len(pages) == 1 and not pages[0].gm_text else _PICTURE_HEIGHT
    # Each part starts a sheet of paper. A long one is cut, since Qt lays it out again at each moved heading.
    parts: list[list[documents.Page]] = []
    above = chapters_by_page(pages)
    for page in pages:
        if not parts or (page.category == "chapter" and not above[page.id]) or len(parts[-1]) == 100:
            parts.append([])
        parts[-1].append(page)
    steps = iter(range(2 * len(pages)))

    def step() -> None:
        progress(next(steps), 2 * len(pages))

    sheets = [sheet for part in parts for sheet in _flowed(workspace, part, typeface, room, height, step)]
    game = workspace.game_of(pages[0])
    if links and links.edges:
        sheets.append(links_sheet(links, QRectF(QPointF(_INSET, _INSET), room), accent_of(game)))
    head = (
        Masthead(_INSET, -12, room.width(), 20, game),
        Run(
            _INSET,
            4,
            typeface.elided(game.title, Style.LABEL, room.width() / 2),
            Style.LABEL,
            accent_of(game),
        ),
    )
    owner = typeface.elided(owner, Style.CAPTION, room.width() * 0.6)
    foot = QRectF(_INSET, _INSET + room.height(), room.width(), _FOOTER)
    printed = []
    for number, marks in enumerate(sheets, 1):
        strips = [(0, Strip(foot.top(), (*head, *marks))), footer(typeface, owner, number, len(sheets), foot)]
        printed.append(PrintedPage(size, 1, typeface, strips))
    return printed
