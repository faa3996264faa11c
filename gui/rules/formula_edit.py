"""The line in which a formula is typed: it marks the names that it knows, and completes them."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QFontMetricsF, QKeyEvent
from PySide6.QtWidgets import QCompleter

from core.model.text import fold
from core.play.rules_form.wording import Wording
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, px
from gui.widgets import painting
from gui.widgets.buttons import ENTER_KEYS
from gui.widgets.editing.inputs import LineEdit

_MOST_OFFERED = 60


class FormulaEdit(LineEdit):
    def __init__(self, edited: Callable[[str], object], wording: Wording) -> None:
        super().__init__(edited)
        self.wording, self.wrong = wording, False
        self.offers: QCompleter | None = None
        self.textEdited.connect(lambda: self._offer(asked=False))
        self.textChanged.connect(lambda: self.updateGeometry())

    def sizeHint(self) -> QSize:
        width = painting.width_of(self.text() or self.placeholderText(), self.font()) + px(26)
        return QSize(max(px(42), min(width, px(380))), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(px(42), super().sizeHint().height())

    def _begun(self) -> str:
        return self.wording.begun(self.text()[: self.cursorPosition()])

    def _offer(self, asked: bool) -> None:
        """The names that hold what is being typed. When `asked`, all of them if there is none."""
        begun, known = fold(self._begun()), self.wording.completions()
        words = [one for one in known if f" {begun}" in f" {fold(one)}"]
        if begun.strip() in map(fold, words) or begun[:1].isdecimal() or not begun:
            words = []
        if self.offers is None:
            self.offers = QCompleter(self)
            self.offers.setWidget(self)
            self.offers.setMaxVisibleItems(12)
            self.offers.activated.connect(self._complete)
        popup, words = self.offers.popup(), words or known * asked
        assert popup is not None
        if not words:
            popup.hide()
            return
        self.offers.setModel(QStringListModel(words[:_MOST_OFFERED], self.offers))
        popup.setAccessibleName(self.accessibleName())
        area = self.rect()
        area.moveLeft(max(0, self.cursorRect().left() - painting.width_of(self._begun(), self.font())))
        area.setWidth(popup.sizeHintForColumn(0) + px(40))
        self.offers.complete(area)
        popup.setCurrentIndex(self.offers.completionModel().index(0, 0))

    def _complete(self, word: str) -> None:
        self.cursorBackward(True, len(self._begun()))
        self.insert(word)
        self.typing.commit()

    def _is_offering(self) -> bool:
        popup = self.offers.popup() if self.offers else None
        return bool(popup and popup.isVisible())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if self._is_offering() and event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab, Qt.Key.Key_Escape):
                # They are the list's.
                event.ignore()
                return True
            if event.key() == Qt.Key.Key_Down and not self._is_offering():
                self._offer(asked=True)
                return True
        return super().event(event)

    def paint_frame(self) -> None:
        super().paint_frame()
        text, metrics = self.text(), QFontMetricsF(self.font())
        left = self.textMargins().left() + 2.0
        if self.hasFocus():
            # The text may be scrolled.
            left = (
                self.cursorRect().center().x() + 1 - metrics.horizontalAdvance(text[: self.cursorPosition()])
            )
        with painting.painting(self) as painter:
            if self.wrong:
                painting.box(painter, QRectF(self.rect()), px(CONTROL_RADIUS), None, theme.colours().bad, 1.5)
            painter.setClipRect(self.rect().adjusted(3, 0, -3, 0))
            for span in self.wording.spans(text):
                start, end = (left + metrics.horizontalAdvance(text[:at]) for at in (span.start, span.end))
                area = QRectF(start - 2, px(4), end - start + 4, self.height() - 2 * px(4))
                painting.box(painter, area, px(4), theme.faded(theme.accent(self), 0.16))
