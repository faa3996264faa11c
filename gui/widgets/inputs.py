"""Stock inputs, corrected: the wheel changes nothing, Undo is the app's, and typing is never left behind."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QStyledItemDelegate,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from core.fields import Option
from core.text import Words, excerpt, tr
from core.values import MAX_TEXT
from gui import theme
from gui.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.labels import tooltip
from gui.widgets.layouts import row

_TYPING_MS = 400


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


class _UndoKeys(QObject):
    """A text input would claim these keys even with nothing to undo, and the window would never see them."""

    @classmethod
    def watch(cls, widget: QWidget) -> None:
        """From its first focus only: every event of a watched widget goes through Python."""
        if not widget.property("watched"):
            widget.setProperty("watched", True)
            widget.installEventFilter(cls(widget))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
        )


def line_input(name: Words, placeholder: Words = "", text: str = "") -> QLineEdit:
    """A line that is read when its dialog is accepted."""
    line = QLineEdit()
    # Qt would silently cut a long text; one that is too long is refused, with the limit, when it is stored.
    line.setMaxLength(MAX_TEXT + 1)
    line.setText(text)
    line.setAccessibleName(str(name))
    line.setPlaceholderText(str(placeholder))
    return line


class LineEdit(QLineEdit):
    """A line that commits as it is typed."""

    def __init__(self, edited: Callable[[str], object], flat: bool = False) -> None:
        super().__init__()
        self.setMaxLength(MAX_TEXT + 1)
        self.setProperty("flat", flat)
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
        _UndoKeys.watch(self)
        super().focusInEvent(event)


class TextArea(QTextEdit):
    """Plain text that grows with what it holds, and commits as it is typed."""

    def __init__(self, edited: Callable[[str], object], flat: bool = False, least_lines: int = 1) -> None:
        super().__init__()
        self._least_lines = least_lines
        self._shown = ""
        self.setProperty("flat", flat)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3 if flat else 5)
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
        scrolls = wanted > 24 * line
        self.setVerticalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(min(wanted, 24 * line) + 3)

    def sizeHint(self) -> QSize:
        return QSize(px(120), self.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), self.height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        _UndoKeys.watch(self)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.typing.commit()


class _Spin(QSpinBox):
    signed = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        _UndoKeys.watch(self)
        super().focusInEvent(event)

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if self.signed and value else str(value)


class Stepper(QWidget):
    """A number between a minus and a plus, which can also be typed."""

    def __init__(self, edited: Callable[[int], object]) -> None:
        super().__init__()
        self._edited = edited
        self.spin = _Spin()
        self.spin.setProperty("flat", True)
        self.spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.spin.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.spin.setFont(theme.font(bold=True))
        self.typing = Typing(self, lambda: edited(self.spin.value()))
        self.spin.valueChanged.connect(self.typing.touch)
        self.spin.editingFinished.connect(self.typing.commit)
        self.less = Button("−", lambda: self._step(-1), "quiet")
        self.more = Button("+", lambda: self._step(1), "quiet")
        for button in (self.less, self.more):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.less, self.spin, self.more, gap=0, margin=1))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFocusProxy(self.spin)

    def _step(self, by: int) -> None:
        commit_typing()
        self._edited(max(self.spin.minimum(), min(self.spin.maximum(), self.spin.value() + by)))

    def show_number(self, name: Words, value: int, least: int, most: int, signed: bool = False) -> None:
        self.spin.setAccessibleName(str(name))
        self.less.setAccessibleName(str(tr("{field}: one less", field=name)))
        self.more.setAccessibleName(str(tr("{field}: one more", field=name)))
        self.less.setEnabled(value > least)
        self.more.setEnabled(value < most)
        self.spin.setFixedSize(px(14 + 9 * max(2, len(str(value)) + signed)), px(22))
        if not self.typing.pending:
            self.spin.blockSignals(True)
            self.spin.signed = signed
            if (least, most) != (self.spin.minimum(), self.spin.maximum()):
                self.spin.setRange(least, most)
            if value != self.spin.value():
                self.spin.setValue(value)
            self.spin.blockSignals(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.painting(self) as painter:
            colours = theme.colours()
            painting.box(
                painter,
                QRectF(self.rect()),
                px(6),
                colours.card,
                colours.edge if self.isEnabled() else colours.line,
            )


class Combo(QComboBox):
    """A drop-down list of options, as wide as the one chosen."""

    def __init__(self, chosen: Callable[[str | int], object]) -> None:
        super().__init__()
        self.options: Sequence[Option] = ()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(20)
        self.activated.connect(lambda index: chosen(self.options[index].id))

    def show_options(self, options: Sequence[Option], value: str | int) -> None:
        if options != self.options:
            self.options = options
            self.clear()
            self.addItems([excerpt(option.label, 80) for option in options])
            model = self.model()
            assert isinstance(model, QStandardItemModel)
            for index, option in enumerate(options):
                if option.disabled or option.hint:
                    model.item(index).setEnabled(not option.disabled)
                    model.item(index).setToolTip(tooltip(option.disabled or option.hint))
        self.setCurrentIndex(next((index for index, option in enumerate(options) if option.id == value), -1))
        self.updateGeometry()

    def showPopup(self) -> None:
        # The default delegate ignores the style sheet.
        if not isinstance(self.itemDelegate(), QStyledItemDelegate):
            self.setItemDelegate(QStyledItemDelegate(self))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + px(24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(
            painting.width_of(self.currentText(), self.font()) + px(34), self.fontMetrics().height() + px(10)
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(80), px(100)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect())
        ink = colours.ink if self.isEnabled() else colours.muted
        edge = (
            colours.line
            if not self.isEnabled()
            else theme.accent(self)
            if self.underMouse()
            else colours.edge
        )
        with painting.painting(self) as painter:
            painting.box(painter, area, px(6), colours.card, edge)
            painting.text(painter, area.adjusted(px(9), 0, -px(22), 0), self.currentText(), self.font(), ink)
            painting.chevron(painter, QPointF(area.right() - px(13), area.center().y()), ink)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, px(6))
