"""A number to step and a list to drop down, which the wheel never changes."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QSpinBox, QStyledItemDelegate, QWidget

from core.model.forms.fields import Option
from core.model.text import DisplayText, excerpt, tr
from gui.style import style_sheets, theme
from gui.style.theme import CONTROL_RADIUS, px
from gui.widgets import painting, screen_reader
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import TextKeys, Typing, commit_typing
from gui.widgets.frames import see_through
from gui.widgets.labels import tooltip
from gui.widgets.layouts import row


class _Spin(QSpinBox):
    focus_moved = Signal()
    signed = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        TextKeys.watch(self)
        super().focusInEvent(event)
        self.lineEdit().installEventFilter(self)
        self.selectAll()
        self.focus_moved.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """After a click, what is typed replaces the number."""
        if event.type() == QEvent.Type.MouseButtonRelease:
            self.selectAll()
        return False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_moved.emit()

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if self.signed and value else str(value)


class Stepper(QWidget):
    """A number between a minus and a plus, which can also be typed."""

    def __init__(self, edited: Callable[[int], object], flat: bool = False, large: bool = False) -> None:
        """A `flat` one shows its frame only when pointed at or in use."""
        super().__init__()
        self._flat, self._large = flat, large
        self.setAttribute(Qt.WidgetAttribute.WA_Hover, flat)
        self._edited = edited
        self.spin = _Spin()
        self.spin.setFrame(False)
        see_through(self.spin)
        self.spin.focus_moved.connect(self.update)
        self.spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.spin.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.spin.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.spin.setFont(theme.title_font(theme.TITLE) if large else theme.font(bold=True))
        self.typing = Typing(self, lambda: edited(self.spin.value()))
        self.spin.valueChanged.connect(self.typing.touch)
        self.spin.editingFinished.connect(self.typing.commit)
        self.less = Button("", lambda: self._step(-1), "quiet", "minus")
        self.more = Button("", lambda: self._step(1), "quiet", "plus")
        for button in (self.less, self.more):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.less, self.spin, self.more, gap=0, margin=0 if flat else 1))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFocusProxy(self.spin)

    def _step(self, by: int) -> None:
        commit_typing()
        self._edited(max(self.spin.minimum(), min(self.spin.maximum(), self.spin.value() + by)))

    def show_number(self, name: DisplayText, value: int, least: int, most: int, signed: bool = False) -> None:
        self.spin.setAccessibleName(str(name))
        self.less.setAccessibleName(str(tr("{field}: one less", field=name)))
        self.more.setAccessibleName(str(tr("{field}: one more", field=name)))
        self.less.setEnabled(value > least)
        self.more.setEnabled(value < most)
        digit, height = (14, 28) if self._large else (9, 22)
        self.spin.setFixedSize(px(10 + digit * max(2, len(str(value)) + signed)), px(height))
        if not self.typing.pending:
            self.spin.blockSignals(True)
            self.spin.signed = signed
            if (least, most) != (self.spin.minimum(), self.spin.maximum()):
                self.spin.setRange(least, most)
            if value != self.spin.value():
                self.spin.setValue(value)
            self.spin.blockSignals(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._flat and not (self.spin.hasFocus() or painting.pointed_at(self)):
            return
        with painting.painting(self) as painter:
            colours = theme.colours()
            edge = colours.ink if self.spin.hasFocus() else colours.edge if self.isEnabled() else colours.line
            painting.box(painter, QRectF(self.rect()), px(CONTROL_RADIUS), colours.card, edge)


class Combo(QComboBox):
    """A drop-down list of options, as wide as the one chosen."""

    def __init__(self, chosen: Callable[[str | int], object], flat: bool = False) -> None:
        """A `flat` one shows its frame only when pointed at."""
        super().__init__()
        self._flat = flat
        self.options: Sequence[Option] = ()
        self._words: list[str] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(20)
        self.activated.connect(lambda index: chosen(self.options[index].id))
        # On Linux, Qt gives a combo box's value as its name. Only a label names it.
        self._label = QLabel(self)
        self._label.hide()
        self._label.setBuddy(self)
        # PySide has just recorded the label as its buddy's parent, and would follow that circle forever.
        self.setParent(None)

    def setAccessibleName(self, name: str) -> None:
        super().setAccessibleName(name)
        self._label.setAccessibleName(name)

    def show_options(self, options: Sequence[Option], value: str | int) -> None:
        # The same options have other words for a character with whom French agrees otherwise.
        words = [excerpt(option.label, 80) for option in options]
        if (options, words) != (self.options, self._words):
            self.options, self._words = options, words
            self.clear()
            self.addItems(words)
            model = self.model()
            assert isinstance(model, QStandardItemModel)
            for index, option in enumerate(options):
                if option.disabled or option.hint:
                    model.item(index).setEnabled(not option.disabled)
                    model.item(index).setToolTip(tooltip(option.disabled or option.hint))
        self.setCurrentIndex(next((index for index, option in enumerate(options) if option.id == value), -1))
        self.updateGeometry()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if screen_reader.on_linux() and self.currentIndex() != before and self.hasFocus():
            # Orca says nothing when the arrows change a list that is closed.
            screen_reader.speak_as(self, self.currentText())

    def showPopup(self) -> None:
        # The default delegate ignores the style sheet.
        if not isinstance(self.itemDelegate(), QStyledItemDelegate):
            self.setItemDelegate(QStyledItemDelegate(self))
            style_sheets.set_style(self, style_sheets.drop_down)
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
        edge = theme.accent(self) if painting.pointed_at(self) else colours.edge
        with painting.painting(self) as painter:
            if not self._flat or painting.pointed_at(self):
                painting.box(
                    painter,
                    area,
                    px(CONTROL_RADIUS),
                    colours.card,
                    edge if self.isEnabled() else colours.line,
                )
            painting.text(painter, area.adjusted(px(9), 0, -px(22), 0), self.currentText(), self.font(), ink)
            painting.chevron(painter, QPointF(area.right() - px(13), area.center().y()), colours.muted)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, px(CONTROL_RADIUS))
