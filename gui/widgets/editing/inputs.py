"""Text inputs that use the app's Undo, and commit what is typed before any other action."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPaintEvent, QPalette
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit, QSizePolicy, QTextEdit, QWidget
from shiboken6 import isValid

from core.model.prose.typed_text import clean_line, clean_text
from core.model.text import DisplayText
from core.model.values import MAX_TEXT
from gui.style import style_sheets, theme
from gui.style.theme import CONTROL_RADIUS, px
from gui.widgets import painting
from gui.widgets.buttons import ENTER_KEYS
from gui.widgets.editing.carets import Carets
from gui.widgets.frames import see_through
from gui.widgets.labels import CutWords, note_cut

_TYPING_MS = 400
# In pixels, from the edge of a flat input to its text.
FLAT_INSET = 4
# With Ctrl, they edit a line on Linux, and are shortcuts of our menus.
_EMACS_KEYS = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K)
_ERASING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_MODIFIER_KEYS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)
_KEYS = QKeySequence.StandardKey


class _TypingWatch:
    """Every input that holds keys not yet committed."""

    def __init__(self) -> None:
        self.pending: list[Typing] = []
        self.tell: Callable[[], object] = lambda: None
        # Called when an input loses the keyboard.
        self.leave: Callable[[], object] = lambda: None
        # Counts the changes made to the library.
        self.changes = 0
        # True while the changes being shown are someone else's, which must not move the user.
        self.incoming = False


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
    """Shares out the keys that both a text input and the menus want, and ends the steps of typing."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._erasing = False
        # `typing_watch.changes` at the last key.
        self._changes = -1

    @classmethod
    def watch(cls, widget: QWidget) -> None:
        """From its first focus only: every event of a watched widget goes through Python."""
        if not widget.property("watched"):
            widget.setProperty("watched", True)
            widget.installEventFilter(cls(widget))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.type() == QEvent.Type.FocusOut:
            commit_typing()
            typing_watch.leave()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return self._left_to_menus(watched, event)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if _is_undo_or_redo(event):
                return not self._undoes_itself(watched, event)
            if isinstance(watched, BaseLineEdit | TextArea) and event.key() not in _MODIFIER_KEYS:
                self._before_key(watched, event)
        return False

    def _left_to_menus(self, watched: QObject, event: QKeyEvent) -> bool:
        # With Ctrl, they delete words here, not the character.
        if event.key() in _ERASING_KEYS:
            event.accept()
        # The input would claim these, even with nothing to undo, and the window would never see them.
        if _is_undo_or_redo(event):
            event.setAccepted(self._undoes_itself(watched, event))
            return True
        return event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _EMACS_KEYS

    def _undoes_itself(self, watched: QObject, event: QKeyEvent) -> bool:
        """Typing that changed nothing in the library, as in a dialog or a search, is the input's to undo."""
        commit_typing()
        if self._changes != typing_watch.changes or not isinstance(watched, BaseLineEdit | TextArea):
            return False
        steps = watched.document() if isinstance(watched, TextArea) else watched
        return steps.isUndoAvailable() if event.matches(_KEYS.Undo) else steps.isRedoAvailable()

    def _before_key(self, widget: "BaseLineEdit | TextArea", event: QKeyEvent) -> None:
        text, caret, selected = widget.caret_state()
        erasing = event.key() in _ERASING_KEYS
        command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        # What this key may erase must be a step of its own first.
        if selected or command or (erasing and not self._erasing):
            commit_typing()
        if not typing_watch.pending and selected < len(text):
            widget.carets.remember(text, caret)
        if erasing or (event.text() and not command) or any(map(event.matches, (_KEYS.Paste, _KEYS.Cut))):
            self._erasing, self._changes = erasing, typing_watch.changes


def _is_undo_or_redo(event: QKeyEvent) -> bool:
    return event.matches(_KEYS.Undo) or event.matches(_KEYS.Redo)


def _paint_frame(widget: QLineEdit | QTextEdit, flat: bool) -> None:
    """A flat input is written on the page, and shows its frame only when pointed at or in use."""
    colours, focused = theme.colours(), widget.hasFocus()
    if focused or not flat or painting.pointed_at(widget):
        surface = widget.viewport() if isinstance(widget, QTextEdit) else widget
        with painting.painting(surface) as painter:
            fill = colours.card if focused or not flat else None
            painting.box(
                painter,
                QRectF(surface.rect()),
                px(CONTROL_RADIUS),
                fill,
                colours.ink if focused else colours.edge,
            )


class BaseLineEdit(QLineEdit):
    """When not in use, a text that is too long shows its start and an ellipsis."""

    _cut: CutWords | None = None

    def __init__(self, flat: bool = False) -> None:
        super().__init__()
        self._flat = flat
        self._margin = FLAT_INSET - 2 if flat else 6
        self.carets = Carets()
        # Qt would silently cut a long text. One that is too long is refused when it is stored.
        self.setMaxLength(MAX_TEXT + 1)
        self.setFrame(False)
        self.textEdited.connect(self._clean)
        self.setTextMargins(self._margin, 3 if flat else 5, self._margin, 3 if flat else 5)
        see_through(self)

    def _clean(self, text: str) -> None:
        if (cleaned := clean_line(text)) != text:
            after = len(clean_line(text[self.cursorPosition() :]))
            self.setText(cleaned)
            self.cursorBackward(False, after)

    def caret_state(self) -> tuple[str, int, int]:
        """The text, the caret's place, and how many characters are selected."""
        return self.text(), self.cursorPosition(), len(self.selectedText())

    def focusInEvent(self, event: QFocusEvent) -> None:
        TextKeys.watch(self)
        super().focusInEvent(event)

    def paint_frame(self) -> None:
        _paint_frame(self, self._flat)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.paint_frame()
        room = QRectF(self.rect()).adjusted(self._margin + 2, 0, -self._margin - 2, 0)
        cut = not self.hasFocus() and painting.width_of(self.text(), self.font()) > room.width()
        self._cut = note_cut(self, self._cut, self.text() if cut else "")
        if not cut:
            super().paintEvent(event)
            return
        with painting.painting(self) as painter:
            ink = self.palette().color(QPalette.ColorRole.Text)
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

    def __init__(self, edited: Callable[[str], object], flat: bool = False, name: DisplayText = "") -> None:
        """`name` is spoken, and shown while the line is empty."""
        super().__init__(flat)
        self.setAccessibleName(str(name))
        self.setPlaceholderText(str(name))
        self.typing = Typing(self, lambda: edited(self.text()))
        self.textEdited.connect(self.typing.touch)
        self.editingFinished.connect(self.typing.commit)
        self.suggestions: Callable[[], list[str]] | None = None

    def show_text(self, text: str) -> None:
        if not self.typing.pending and text != self.text():
            caret = self.carets.place_in(text, self.text()) if self.hasFocus() else 0
            self.setText(text)
            self.setCursorPosition(caret)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.suggestions and event.reason() != Qt.FocusReason.PopupFocusReason:
            completer = QCompleter(self.suggestions(), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.activated.connect(self.typing.touch)
            self.setCompleter(completer)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        completer = self.completer()
        popup = completer.popup() if completer else None
        if event.key() in ENTER_KEYS and popup and popup.isVisible() and not popup.currentIndex().isValid():
            # No suggestion was picked, and Qt would spend this Enter on closing their list.
            popup.hide()
            QApplication.sendEvent(self, event)
        else:
            super().keyPressEvent(event)


class TextArea(QTextEdit):
    """Plain text that grows with what it holds, and commits as it is typed."""

    def __init__(self, edited: Callable[[str], object], flat: bool = False, least_lines: int = 1) -> None:
        super().__init__()
        self._least_lines = least_lines
        self._shown = ""
        self.carets = Carets()
        self._flat = flat
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        # To hand a viewport of Qt's own making to Python, PySide would first load every widget class.
        self.setViewport(QWidget(self))
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        # The layout still points to the viewport that was just deleted.
        self.document().documentLayout().setPaintDevice(self.viewport())
        see_through(self)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(FLAT_INSET if flat else 6)
        self.typing = Typing(self, lambda: edited(self._read()))
        self.textChanged.connect(self.typing.touch)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def caret_state(self) -> tuple[str, int, int]:
        """The text, the caret's place, and how many characters are selected."""
        cursor = self.textCursor()
        return self._text(), cursor.position(), len(cursor.selectedText())

    def _text(self) -> str:
        # toPlainText would turn French no-break spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def insertFromMimeData(self, source: QMimeData) -> None:
        from core.model.prose.hyphens import with_cut_words_joined  # Start-up does without it.

        cleaned = QMimeData()
        cleaned.setText(clean_text(with_cut_words_joined(source.text())))
        super().insertFromMimeData(cleaned)

    def _read(self) -> str:
        self._shown = self._text()
        return self._shown

    def show_text(self, text: str) -> None:
        if not self.typing.pending and text != self._shown:
            former, self._shown = self._shown, text
            self.blockSignals(True)
            self.setPlainText(text)
            if self.hasFocus():
                cursor = self.textCursor()
                cursor.setPosition(
                    min(self.carets.place_in(text, former), self.document().characterCount() - 1)
                )
                self.setTextCursor(cursor)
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
