"""Markdown to read. It loads nothing, and opens no address."""

from collections.abc import Callable
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QShowEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QTextBrowser, QTextEdit, QWidget

from core.model.markdown import links
from core.model.markdown.blocks import Block, text_of
from core.model.markdown.display import block_text, for_reading
from core.model.text import join, say
from gui.style import style_sheets, theme
from gui.style.theme import px
from gui.widgets import painting, screen_reader
from gui.widgets.frames import see_through
from gui.widgets.markdown import boxes
from gui.widgets.markdown.document import TextLook, block_of, fill

_LEADING = 120
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
# The caret stays where it is, or goes where the click puts it.
_COMING_BACK = (
    Qt.FocusReason.ActiveWindowFocusReason,
    Qt.FocusReason.PopupFocusReason,
    Qt.FocusReason.MouseFocusReason,
)


def look_of(widget: QWidget) -> TextLook:
    ink = theme.colours().ink
    size = widget.fontInfo().pixelSize()
    return TextLook(size, theme.accent(widget), theme.faded(ink, 0.07), theme.faded(ink, 0.3), _LEADING)


def keep_caret_in_sight(text: QTextEdit) -> None:
    """The widget grows with its text, so it is the page around it that must scroll."""
    area = text.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and text.hasFocus() and (content := area.widget()):
        caret = text.mapTo(content, text.cursorRect().center())
        area.ensureVisible(caret.x(), caret.y(), 0, 2 * text.fontMetrics().height())


def _spoken(block: Block) -> str:
    if block.rows:
        return "\n".join(", ".join(map(text_of, row)) for row in block.rows)
    return str(join((boxes.in_words(block.ticked), block_text(replace(block, ticked=None))), ", "))


class MarkdownView(QTextBrowser):
    """As tall as its text, unless it `scrolls`. Headings follow the size of its font."""

    # Carries the id of the page or the character whose link was clicked.
    followed = Signal(str)

    def __init__(self, markdown: str = "", font: QFont | None = None, scrolls: bool = False) -> None:
        super().__init__()
        self.markdown = ""
        # Takes the number of a box, from 0. Without it, boxes are only shown.
        self.toggle_box: Callable[[int], object] | None = None
        self._blocks: list[Block] = []
        self._look: TextLook | None = None
        # To hand a viewport of Qt's own making to Python, PySide would first load every widget class.
        self.setViewport(QWidget(self, mouseTracking=True))
        # The layout still points to the viewport that was just deleted.
        self.document().documentLayout().setPaintDevice(self.viewport())
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        # Styling a bar is slow, so one that seldom shows waits for `_fit`.
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()) if scrolls else ():
            style_sheets.set_style(bar, style_sheets.scroll_bar)
        see_through(self)
        self.setOpenLinks(False)
        self.setAccessibleName(say("Text"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFont(font or theme.font())
        self.document().setDocumentMargin(0)
        self.anchorClicked.connect(self._follow)
        if not scrolls:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.document().documentLayout().documentSizeChanged.connect(self._fit)
            self.horizontalScrollBar().rangeChanged.connect(self._fit)
        self.show_markdown(markdown)

    def show_markdown(self, markdown: str) -> None:
        look = look_of(self)
        if (markdown, look) != (self.markdown, self._look):
            former, same_look = self._blocks, look == self._look
            if markdown != self.markdown:
                self._blocks = for_reading(markdown) if markdown else []
            self.markdown, self._look = markdown, look
            if same_look and boxes.show_ticks(self.document(), former, self._blocks):
                return
            fill(self.document(), self._blocks, look)
            self._make_room_for_accents()
            self.moveCursor(QTextCursor.MoveOperation.Start)

    def _make_room_for_accents(self) -> None:
        first, frame = self.document().begin(), self.document().rootFrame()
        made = frame.frameFormat()
        font = first.charFormat().font() if first.blockFormat().headingLevel() else self.font()
        if (room := painting.accent_room(first.text(), font)) != made.topMargin():
            made.setTopMargin(room)
            frame.setFrameFormat(made)

    def _follow(self, address: QUrl) -> None:
        if document_id := links.id_at(address.toString(QUrl.ComponentFormattingOption.FullyEncoded)):
            self.followed.emit(document_id)

    def _fit(self) -> None:
        # A wide table scrolls sideways.
        bar = self.horizontalScrollBar()
        if bar.maximum():
            style_sheets.set_style(bar, style_sheets.scroll_bar)
        self.setFixedHeight(
            ceil(self.document().size().height()) + bar.sizeHint().height() * bool(bar.maximum())
        )

    def sizeHint(self) -> QSize:
        return QSize(px(200), ceil(self.document().size().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), px(16))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if screen_reader.listening():
            # A screen reader follows a caret, line by line.
            self.setTextInteractionFlags(
                self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
            )
            if event.reason() not in _COMING_BACK:
                self.moveCursor(QTextCursor.MoveOperation.Start)
                QTimer.singleShot(0, self, self._read_out)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go from box to box, or with a screen reader from line to line. Space ticks."""
        step, here = _STEPS.get(event.key(), 0), self.textCursor().block()
        if event.key() == Qt.Key.Key_Space and self.toggle_box and boxes.has_box(here):
            self._toggle(here)
        elif screen_reader.listening() or not (step and self._go_to_box(step)):
            super().keyPressEvent(event)
        if step and screen_reader.listening():
            line = self.textCursor()
            if table := line.currentTable():
                row = table.cellAt(line).row()
                line = table.cellAt(row, 0).firstCursorPosition()
                end = table.cellAt(row, table.columns() - 1).lastPosition()
                line.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            else:
                line.select(QTextCursor.SelectionType.LineUnderCursor)
            state = boxes.in_words(block_of(line.block()).ticked)
            # Orca takes this view for a label, in which it follows no caret.
            if state or table or screen_reader.on_linux():
                cells = line.selection().toPlainText().splitlines()
                screen_reader.speak_as(self, str(join((state, *cells), ", ")))

    def _go_to_box(self, step: int) -> bool:
        here = self.textCursor().blockNumber()
        items = boxes.items_in(self.document())[::step] if self.toggle_box else []
        if item := next((one for one in items if (one.blockNumber() - here) * step > 0), None):
            self.setTextCursor(QTextCursor(item))
            self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            keep_caret_in_sight(self)
            self.viewport().update()
        return item is not None

    def _toggle(self, item: QTextBlock) -> None:
        if self.toggle_box:
            self.toggle_box(boxes.items_in(self.document()).index(item))
            screen_reader.speak_as(self, _spoken(block_of(self.textCursor().block())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item = boxes.item_at(self, event.position())
        if item and self.toggle_box and event.button() == Qt.MouseButton.LeftButton:
            self.setTextCursor(QTextCursor(item))
            self._toggle(item)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self.toggle_box:
            pointed = boxes.item_at(self, event.position()) or self.anchorAt(event.position().toPoint())
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if pointed else Qt.CursorShape.ArrowCursor
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if any(block.ticked is not None for block in self._blocks):
            ringed = self.toggle_box and self.hasFocus() and painting.shows_focus(self)
            boxes.paint_over(self, event.rect(), self.textCursor().block() if ringed else None)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes from link to link before it leaves the text."""
        moved = super().focusNextPrevChild(forward)
        if self.hasFocus() and (words := self.textCursor().selectedText()):
            screen_reader.speak_as(self, say("Link: {words}", words=words))
        return moved

    def _read_out(self) -> None:
        """Orca says nothing of a text whose caret has just moved."""
        if self.hasFocus():
            screen_reader.speak_as(self, "\n".join((self.accessibleName(), *map(_spoken, self._blocks))))

    def showEvent(self, event: QShowEvent) -> None:
        # Only now is the game around it known, and so the colour of links.
        self.show_markdown(self.markdown)
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self._look:
            self.show_markdown(self.markdown)
