"""Edits Markdown as it will be read, and commits it as it is typed."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextDocumentFragment,
)
from PySide6.QtWidgets import QMenu

from core.model.markdown import links
from core.model.markdown.blocks import Block, Span, Spans
from core.model.markdown.reader import read
from core.model.markdown.writer import sources_of, write
from core.model.prose.hyphens import with_cut_words_joined
from core.model.prose.typed_text import clean_text
from core.model.text import tr, trc
from core.model.values import MAX_TEXT
from core.play.random_tables import spreadsheets
from gui.notebook import formatting, tables
from gui.notebook.formatting import Emphasis, Shape
from gui.notebook.picture import holds_picture
from gui.notebook.splitting import split_at
from gui.style import style_sheets
from gui.widgets import painting, screen_reader
from gui.widgets.buttons import ENTER_KEYS, add_item, pop_up
from gui.widgets.editing.inputs import TextArea, commit_typing
from gui.widgets.markdown import boxes
from gui.widgets.markdown.document import block_of, blocks_in, fill, span_format, span_of
from gui.widgets.markdown.view import keep_caret_in_sight, look_of

MOVE_KEY, TICK_KEY = "Ctrl+M", "Ctrl+Return"
_COPIED = "application/x-cartable-markdown"


def _spans_in(blocks: Iterable[Block]) -> Iterable[Span]:
    for block in blocks:
        yield from block.spans
        yield from (span for row in block.rows for cell in row for span in cell)


def _links_in(blocks: Iterable[Block]) -> set[tuple[str, str]]:
    return {(span.address, span.text) for span in _spans_in(blocks) if span.address}


def _has_marks(blocks: list[Block]) -> bool:
    """Whether pasted text is clearly Markdown."""
    shaped = any(block.level or block.marker or block.quotes or block.rows for block in blocks)
    return shaped or any(span.bold or span.address for span in _spans_in(blocks))


class MarkdownEditor(TextArea):
    # Carries the QMimeData, which is valid only during the call.
    picture_given = Signal(QMimeData)
    # After a key that wrote or erased.
    typed = Signal()
    # Carries the emphasis or the shape that a key or a button has just turned on or off.
    toggled = Signal(str)
    # The key that moves words to the page's other text was pressed.
    move_asked = Signal()
    # Carries the number of the box to tick or to clear, from 0.
    box_toggled = Signal(int)

    def __init__(self, edited: Callable[[str], object], least_lines: int = 4) -> None:
        super().__init__(edited, flat=False, least_lines=least_lines)
        style_sheets.set_style(self.horizontalScrollBar(), style_sheets.scroll_bar)
        self._sources: dict[str, str] = {}
        # The addresses and words of links as they were put in. Other words are the user's own.
        self._names: set[tuple[str, str]] = set()
        self._stored: str | None = None
        self._paragraph_number = 0
        # Of the random table that is being edited.
        self.table_title: str | None = None
        self.viewport().setMouseTracking(True)
        # Later, once the page has made room for a new line.
        self._caret_timer = QTimer(self, singleShot=True, interval=30)
        self._caret_timer.timeout.connect(self._follow_caret)
        self.cursorPositionChanged.connect(self._caret_timer.start)

    def _follow_caret(self) -> None:
        keep_caret_in_sight(self)
        paragraph = self.textCursor().block()
        if paragraph.blockNumber() != self._paragraph_number:
            self._paragraph_number = paragraph.blockNumber()
            self._speak_box(paragraph)

    def _speak_box(self, paragraph: QTextBlock) -> None:
        if boxes.has_box(paragraph) and self.hasFocus():
            screen_reader.speak(self.window(), str(boxes.in_words(block_of(paragraph).ticked)))

    def _toggle_box(self, item: QTextBlock) -> None:
        commit_typing()
        self.box_toggled.emit(boxes.items_in(self.document()).index(item))
        self._speak_box(item)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (item := boxes.item_at(self, event.position())):
            self._toggle_box(item)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pointed = boxes.item_at(self, event.position())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if pointed else Qt.CursorShape.IBeamCursor
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        boxes.paint_over(self, event.rect())
        if self.document().isEmpty():
            self._finish_placeholder()

    def _finish_placeholder(self) -> None:
        """Qt paints only its first line."""
        margin, area = int(self.document().documentMargin()), self.viewport().rect()
        with painting.painting(self.viewport()) as painter:
            painter.setClipRect(area.adjusted(0, int(self.document().size().height()) - margin, 0, 0))
            painter.setPen(self.palette().placeholderText().color())
            inside = area.adjusted(margin, margin, -margin, 0)
            painter.drawText(inside, Qt.TextFlag.TextWordWrap, self.placeholderText())

    def show_markdown(self, stored: str, shown: str, afresh: bool = False) -> None:
        """`shown` is the `stored` text with its links brought up to date."""
        if self.typing.pending or (stored == self._stored and not afresh and not self._misnames(shown)):
            return
        former, blocks = self._text(), read(shown)
        before, self._stored, self._sources = self._stored, stored, sources_of(shown)
        with QSignalBlocker(self):
            alike = not afresh and before and before != stored and len(before) == len(stored)
            if alike and boxes.show_ticks(self.document(), read(before or ""), read(stored)):
                return
        self._names = _links_in(blocks)
        self.blockSignals(True)
        fill(self.document(), blocks, look_of(self))
        cursor = QTextCursor(self.document())
        if not afresh:
            cursor.setPosition(
                min(self.carets.place_in(self._text(), former), self.document().characterCount() - 1)
            )
        self.setTextCursor(cursor)
        self.blockSignals(False)
        self._fit()

    def _misnames(self, shown: str) -> bool:
        """Whether something that it links to was renamed while the user was elsewhere."""
        addresses = {address for address, _ in self._names}
        renamed = () if self.hasFocus() or not addresses else _links_in(read(shown)) - self._names
        return any(address in addresses for address, _ in renamed)

    def note_stored(self, stored: str) -> None:
        """What was typed has been stored as this, so showing it must not move the caret."""
        self._stored = stored

    def _read(self) -> str:
        return self._written(blocks_in(self.document()))

    def _written(self, blocks: Iterable[Block]) -> str:
        return write(map(self._with_own_words, blocks), self._sources)

    def split_at_selection(self) -> tuple[str, str]:
        """As Markdown: the text without the selection, or else the caret's paragraph, and that part."""
        left, taken = split_at(self.textCursor())
        return self._written(left), self._written(taken)

    def _with_own_words(self, block: Block) -> Block:
        def marked(spans: Spans) -> Spans:
            return tuple(
                replace(span, address=span.address.removesuffix(links.OWN_WORDS) + links.OWN_WORDS)
                if span.address and (span.address, span.text) not in self._names
                else span
                for span in spans
            )

        return replace(
            block, spans=marked(block.spans), rows=tuple(tuple(map(marked, row)) for row in block.rows)
        )

    def _as_one_step(self, change: Callable[[QTextCursor], object]) -> None:
        commit_typing()
        cursor = self.textCursor()
        cursor.beginEditBlock()
        change(cursor)
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        self.setFocus()
        self.typing.commit()
        self.cursorPositionChanged.emit()

    def toggle_emphasis(self, emphasis: Emphasis) -> None:
        on = not formatting.has_emphasis(self.textCursor(), emphasis)
        self._as_one_step(lambda cursor: formatting.set_emphasis(cursor, emphasis, on, look_of(self)))
        self.toggled.emit(emphasis)

    def toggle_shape(self, shape: Shape) -> None:
        self._as_one_step(lambda cursor: formatting.toggle_shape(cursor, shape, look_of(self)))
        self.toggled.emit(shape)

    def _edit_table(self, edit: tables.TableEdit) -> None:
        self._as_one_step(lambda cursor: edit(cursor, look_of(self)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        cursor, clicked = self.textCursor(), self.cursorForPosition(event.pos())
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if by_mouse and not cursor.selectionStart() <= clicked.position() <= cursor.selectionEnd():
            self.setTextCursor(clicked)
        pop_up(self, self._fill_menu, event.globalPos())

    def _fill_menu(self, menu: QMenu) -> None:
        unselected = "" if self.textCursor().hasSelection() else tr("Select some text first.")
        add_item(menu, trc("text", "Cut"), lambda: self._as_one_step(lambda _: self.cut()), unselected)
        add_item(menu, tr("Copy"), self.copy, unselected)
        add_item(
            menu, trc("text", "Paste"), self._paste, "" if self.canPaste() else tr("Copy something first.")
        )
        add_item(menu, trc("text", "Select all"), self.selectAll)
        for group in tables.edits_at(self.textCursor()):
            menu.addSeparator()
            for words, edit in group.items():
                add_item(menu, words, partial(self._edit_table, edit))

    def _paste(self) -> None:
        commit_typing()
        self.paste()

    def put_link(self, start: int, document_id: str, name: str, own_words: bool = False) -> None:
        """In place of what lies between `start` and the caret."""
        cursor = formatting.selecting(self.textCursor(), start, self.textCursor().position())
        address, name = links.address_of(document_id) + links.OWN_WORDS * own_words, " ".join(name.split())
        self._names.add((address, name))
        span = replace(span_of(name, cursor.charFormat()), address=address)
        cursor.insertText(name, span_format(span, cursor.blockFormat().headingLevel(), look_of(self)))
        self.setTextCursor(cursor)

    def _leave_link(self) -> None:
        """What is typed at either end of a link is no part of it."""
        cursor = self.textCursor()
        span = span_of("", cursor.charFormat())
        after = QTextCursor(cursor)
        after.setPosition(cursor.selectionEnd())
        at_an_end = after.atBlockEnd() or after.atBlockStart()
        after.movePosition(QTextCursor.MoveOperation.NextCharacter)
        if (
            span.address
            and not cursor.hasSelection()
            and (at_an_end or after.charFormat().anchorHref() != span.address)
        ):
            level = cursor.blockFormat().headingLevel()
            self.setCurrentCharFormat(span_format(replace(span, address=""), level, look_of(self)))

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._leave_link()
        super().inputMethodEvent(event)
        self.typed.emit()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """At the start of a list's item, Tab indents it. In a table, it moves on. Elsewhere, it leaves."""
        cursor = self.textCursor()
        if self.hasFocus() and cursor.currentTable() and (forward or not tables.in_first_cell(cursor)):
            self._edit_table(partial(tables.step, 1 if forward else -1))
            return True
        if not (self.hasFocus() and cursor.currentList() and cursor.atBlockStart()):
            return super().focusNextPrevChild(forward)
        before = block_of(cursor.block()).lists
        self._as_one_step(lambda cursor: formatting.shift_items(cursor, 1 if forward else -1, look_of(self)))
        return block_of(cursor.block()).lists != before or super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Bold):
            self.toggle_emphasis("bold")
        elif event.matches(QKeySequence.StandardKey.Italic):
            self.toggle_emphasis("italic")
        elif QKeySequence(event.keyCombination()) == QKeySequence(MOVE_KEY):
            self.move_asked.emit()
        elif event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if boxes.has_box(item := self.textCursor().block()):
                self._toggle_box(item)
        elif not self._ends_shape(event):
            self._type(event)

    def _type(self, event: QKeyEvent) -> None:
        if event.text():
            self._leave_link()
        if event.matches(QKeySequence.StandardKey.InsertParagraphSeparator):
            self._new_paragraph()
        else:
            super().keyPressEvent(event)
        cursor = self.textCursor()
        if event.text() in (" ", "*") and formatting.apply_typed_marks(cursor, look_of(self)):
            self.setTextCursor(cursor)
        if event.text():
            self.typed.emit()

    def _new_paragraph(self) -> None:
        cursor, look = self.textCursor(), look_of(self)
        opens_item = cursor.atBlockStart() and not cursor.atBlockEnd()
        cursor.insertBlock()
        block = block_of(cursor.block())
        if block.ticked:
            boxes.set_ticked(cursor.block().previous() if opens_item else cursor.block(), False)
        if cursor.atBlockEnd() and block.kind != "paragraph":
            formatting.reshape(cursor.block(), Block(quotes=block.quotes), look)
            cursor.setCharFormat(span_format(Span(""), 0, look))
        self.setTextCursor(cursor)

    def _ends_shape(self, event: QKeyEvent) -> bool:
        """Enter on an empty item, or Backspace at its start, leaves the list, the quote or the heading."""
        cursor = self.textCursor()
        leaves = event.key() == Qt.Key.Key_Backspace or (event.key() in ENTER_KEYS and cursor.atBlockEnd())
        if not (leaves and cursor.atBlockStart()) or cursor.hasSelection():
            return False
        block, look = block_of(cursor.block()), look_of(self)
        if block.marker:
            self._as_one_step(lambda cursor: formatting.shift_items(cursor, -1, look))
        elif block.quotes or block.lists or block.kind != "paragraph":
            self._as_one_step(lambda cursor: formatting.reshape(cursor.block(), Block(), look))
        else:
            return False
        return True

    def createMimeDataFromSelection(self) -> QMimeData:
        copied, part = super().createMimeDataFromSelection(), QTextDocument()
        QTextCursor(part).insertFragment(self.textCursor().selection())
        # Qt lists a format of ours only once it has made its own.
        copied.setText(copied.text())
        copied.setData(_COPIED, write(map(self._with_own_words, blocks_in(part))).encode(errors="replace"))
        return copied

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return holds_picture(source) or (
            source.hasText() and not any(url.isLocalFile() for url in source.urls())
        )

    def insertFromMimeData(self, source: QMimeData) -> None:
        """HTML is never read: only its plain text comes in."""
        if holds_picture(source):
            self.picture_given.emit(source)
            return
        ours = bytes(source.data(_COPIED).data()).decode(errors="replace")
        text = clean_text(source.text() if ours else with_cut_words_joined(source.text()))
        cells = text if ours or len(text) > MAX_TEXT else spreadsheets.pasted(text, self.table_title)
        blocks = read(ours or cells) if len(text) <= MAX_TEXT else []
        self._leave_link()
        cursor = self.textCursor()
        plain = [Block(spans=(Span(text.strip()),))]
        if (_has_marks(blocks) or (ours and blocks != plain)) and not cursor.currentTable():
            self._names |= _links_in(blocks)
            self._insert_blocks(cursor, blocks, text)
        else:
            cursor.insertText(text.replace("\n\n", "\u2029").replace("\n", "\u2028"))
        self.setTextCursor(cursor)

    def _insert_blocks(self, cursor: QTextCursor, blocks: list[Block], text: str) -> None:
        part, look = QTextDocument(), look_of(self)
        fill(part, blocks, look)
        cursor.removeSelectedText()
        alone, start = not cursor.block().text(), cursor.position()
        # Markdown does not hold the spaces around what was copied.
        cursor.insertText(" " * (text.startswith(" ") and not alone))
        cursor.insertFragment(QTextDocumentFragment(part))
        cursor.insertText(" " * text.endswith(" "), span_format(Span(""), 0, look))
        if alone and blocks and (blocks[0].level or blocks[0].quotes) and not blocks[0].marker:
            formatting.reshape(self.document().findBlock(start), blocks[0], look)
