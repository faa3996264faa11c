"""Text inputs that use the app's Undo, and commit what is typed before any other action."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import (
    QCompleter,
    QLineEdit,
    QSizePolicy,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from core.model.text import DisplayText
from core.model.values import MAX_TEXT
from gui.style import style_sheets, theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import ENTER_KEYS
from gui.widgets.frames import see_through

_TYPING_MS = 400
# With Ctrl, they edit a line on Linux, and are shortcuts of our menus.
_EMACS_KEYS = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K)


class _TypingWatch:
    """Every input that holds keys not yet committed."""

    def __init__(self) -> None:
        self.pending: list[Typing] = []
        self.tell: Callable[[], object] = lambda: None


typing_watch = _TypingWatch()


def commit_typing() -> None:
    """Called before a switch, a roll, an export or quitting."""
    while typing_watch.pending:
        typing_watch.pending[0].commit()


class Typing:
    """Commits an input shortly after its first key, however long the typing goes on."""

    def __init__(self, widget: QWidget, commit: Callable[[], object]) -> None:
        self._widget = widget
        self._commit = commit

    @property
    def pending(self) -> bool:
        return self in typing_watch.pending

    def touch(self) -> None:
        if not self.pending:
            typing_watch.pending.append(self)
            typing_watch.tell()
            QTimer.singleShot(_TYPING_MS, self._widget, self.commit)

    def commit(self) -> None:
        if self.pending:
            typing_watch.pending.remove(self)
            if isValid(self._widget):
                self._commit()
            typing_watch.tell()


class TextKeys(QObject):
    """Shares out the keys that both a text input and the menus want."""

    @classmethod
    def watch(cls, widget: QWidget) -> None:
        """From its first focus only: every event of a watched widget goes through Python."""
        if not widget.property("watched"):
            widget.setProperty("watched", True)
            widget.installEventFilter(cls(widget))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)):
            return False
        keys = QKeySequence.StandardKey
        # It deletes a word here, not the character.
        if event.key() == Qt.Key.Key_Delete:
            event.accept()
        # The input would claim these, even with nothing to undo, and the window would never see them.
        emacs = event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _EMACS_KEYS
        return emacs or event.matches(keys.Undo) or event.matches(keys.Redo)


def _paint_frame(widget: QLineEdit | QTextEdit, flat: bool) -> None:
    """A flat input is written on the page, and shows its frame only when pointed at or in use."""
    colours, focused = theme.colours(), widget.hasFocus()
    if focused or not flat or painting.pointed_at(widget):
        surface = widget.viewport() if isinstance(widget, QTextEdit) else widget
        with painting.painting(surface) as painter:
            fill = colours.card if focused or not flat else None
            painting.box(painter, QRectF(surface.rect()), 6, fill, colours.ink if focused else colours.edge)


class BaseLineEdit(QLineEdit):
    """When not in use, a text that is too long shows its start and an ellipsis."""

    def __init__(self, flat: bool = False) -> None:
        super().__init__()
        self._flat = flat
        self._margin = 3 if flat else 6
        # Qt would silently cut a long text. One that is too long is refused when it is stored.
        self.setMaxLength(MAX_TEXT + 1)
        self.setFrame(False)
        self.setTextMargins(self._margin, 3 if flat else 5, self._margin, 3 if flat else 5)
        see_through(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        TextKeys.watch(self)
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint_frame(self, self._flat)
        room = QRectF(self.rect()).adjusted(self._margin + 2, 0, -self._margin - 2, 0)
        if self.hasFocus() or painting.width_of(self.text(), self.font()) <= room.width():
            super().paintEvent(event)
            return
        with painting.painting(self) as painter:
            ink = theme.colours().ink if self.isEnabled() else theme.colours().muted
            painting.text(painter, room, self.text(), self.font(), ink)


def line_input(name: DisplayText, placeholder: DisplayText = "", text: str = "") -> BaseLineEdit:
    """A line that is read when its dialog is accepted."""
    line = BaseLineEdit()
    line.setText(text)
    line.setAccessibleName(str(name))
    line.setPlaceholderText(str(placeholder))
    return line


class LineEdit(BaseLineEdit):
    """A line that commits as it is typed."""

    def __init__(self, edited: Callable[[str], object], flat: bool = False) -> None:
        super().__init__(flat)
        self.typing = Typing(self, lambda: edited(self.text()))
        self.textEdited.connect(self.typing.touch)
        self.editingFinished.connect(self.typing.commit)
        self.suggestions: Callable[[], list[str]] | None = None

    def show_text(self, text: str) -> None:
        if not self.typing.pending and text != self.text():
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.suggestions and event.reason() != Qt.FocusReason.PopupFocusReason:
            completer = QCompleter(self.suggestions(), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.activated.connect(self.typing.touch)
            self.setCompleter(completer)
        super().focusInEvent(event)


class TextArea(QTextEdit):
    """Plain text that grows with what it holds, and commits as it is typed."""

    def __init__(self, edited: Callable[[str], object], flat: bool = False, least_lines: int = 1) -> None:
        super().__init__()
        self._least_lines = least_lines
        self._shown = ""
        self._flat = flat
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        see_through(self)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(4 if flat else 6)
        self.typing = Typing(self, lambda: edited(self._read()))
        self.textChanged.connect(self.typing.touch)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def _read(self) -> str:
        # toPlainText would turn French no-break spaces into ordinary ones.
        self._shown = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        return self._shown

    def show_text(self, text: str) -> None:
        if not self.typing.pending and text != self._shown:
            self._shown = text
            self.blockSignals(True)
            self.setPlainText(text)
            if self.hasFocus():
                self.moveCursor(self.textCursor().MoveOperation.End)
            self.blockSignals(False)

    def _fit(self) -> None:
        line, margins = self.fontMetrics().lineSpacing(), 2 * int(self.document().documentMargin())
        wanted = max(int(self.document().size().height()), self._least_lines * line + margins)
        if scrolls := wanted > 24 * line:
            style_sheets.set_style(self.verticalScrollBar(), style_sheets.scroll_bar)
        self.setVerticalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(min(wanted, 24 * line) + 1)

    def sizeHint(self) -> QSize:
        return QSize(px(120), self.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), self.height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        TextKeys.watch(self)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.typing.commit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Framed, it is in a dialog, where Enter confirms and Shift+Enter breaks the line.
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if not self._flat and event.key() in ENTER_KEYS and not shifted:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def enterEvent(self, event: QEvent) -> None:
        self.viewport().update()

    leaveEvent = enterEvent

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint_frame(self, self._flat)
        super().paintEvent(event)
