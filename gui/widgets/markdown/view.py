"""Markdown to read. It loads nothing, and opens no address."""

from math import ceil

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from core.model.markdown import links
from core.model.markdown.blocks import Block
from core.model.markdown.display import for_reading
from core.model.text import say
from gui.style import style_sheets, theme
from gui.style.theme import px
from gui.widgets import painting, screen_reader
from gui.widgets.frames import see_through
from gui.widgets.markdown.document import TextLook, fill

_LEADING = 120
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


class MarkdownView(QTextBrowser):
    """As tall as its text, unless it `scrolls`. Headings follow the size of its font."""

    # Carries the id of the page or the character whose link was clicked.
    followed = Signal(str)

    def __init__(self, markdown: str = "", font: QFont | None = None, scrolls: bool = False) -> None:
        super().__init__()
        self.markdown = ""
        self._blocks: list[Block] = []
        self._look: TextLook | None = None
        # Not `plain_scrolling`: a text view crashes once its viewport is replaced.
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
            if markdown != self.markdown:
                self._blocks = for_reading(markdown) if markdown else []
            self.markdown, self._look = markdown, look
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
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and screen_reader.on_linux():
            # Orca takes this view for a label, in which it follows no caret.
            line = self.textCursor()
            line.select(QTextCursor.SelectionType.LineUnderCursor)
            screen_reader.speak_as(self, line.selectedText())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes from link to link before it leaves the text."""
        moved = super().focusNextPrevChild(forward)
        if self.hasFocus() and (words := self.textCursor().selectedText()):
            screen_reader.speak_as(self, say("Link: {words}", words=words))
        return moved

    def _read_out(self) -> None:
        """Orca says nothing of a text whose caret has just moved."""
        if self.hasFocus():
            screen_reader.speak_as(self, f"{self.accessibleName()}\n{self.toPlainText()}")

    def showEvent(self, event: QShowEvent) -> None:
        # Only now is the game around it known, and so the colour of links.
        self.show_markdown(self.markdown)
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self._look:
            self.show_markdown(self.markdown)
