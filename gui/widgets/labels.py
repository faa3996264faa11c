"""Labels, tooltips and menu texts that never read users' words as markup."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QEvent, QMargins, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from core.model.text import DisplayText
from gui.style import theme
from gui.widgets import painting

TextColour = Literal["normal", "muted", "advice", "error"]
_ROLES = {
    "normal": QPalette.ColorRole.WindowText,
    "muted": QPalette.ColorRole.PlaceholderText,
    "advice": QPalette.ColorRole.LinkVisited,
    "error": QPalette.ColorRole.BrightText,
}
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})


def tooltip(words: DisplayText) -> str:
    """Qt guesses whether a tooltip is rich text, so ours always is, escaped."""
    return f"<qt>{str(words)[:2000].translate(_ESCAPES)}</qt>" if words else ""


def literal(words: DisplayText) -> str:
    """For menus and buttons, where "D&D" would become a shortcut."""
    return str(words).replace("&", "&&")


class CutWords(QObject):
    """While a widget's `words` are cut, hovering gives them whole, above its own tooltip."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget, self.words = widget, ""
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.ToolTip and self.words and isinstance(event, QHelpEvent)):
            return False
        own = self._widget.accessibleDescription() if self._widget.toolTip() else ""
        hint = own if self.words in own else f"{self.words}\n{own}".rstrip()
        QToolTip.showText(event.globalPos(), tooltip(hint), self._widget)
        return True


def note_cut(widget: QWidget, known: CutWords | None, words: str) -> CutWords | None:
    """`words` is empty if nothing is cut. Watching events is slow, so it starts at the first cut."""
    if known := known or (CutWords(widget) if words else None):
        known.words = words
    return known


class Label(QLabel):
    """Wraps if asked to. Otherwise it is cut with an ellipsis rather than widening the window."""

    _cut: CutWords | None = None

    def __init__(
        self,
        words: DisplayText = "",
        ink: TextColour = "normal",
        font: QFont | None = None,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self._accent_room = 0
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.set_colour(ink)
        if font:
            super().setFont(font)
        self.setText(str(words))

    def setText(self, text: str) -> None:
        super().setText(text)
        if self._accent_room or not text.isascii():
            self._make_room_for_accents()

    def setFont(self, font: QFont | str | Sequence[str]) -> None:
        super().setFont(font)
        self._make_room_for_accents()

    def _make_room_for_accents(self) -> None:
        """As much below as above, so that the words stay level with their neighbours."""
        if more := painting.accent_room(self.text(), self.font()) - self._accent_room:
            self._accent_room += more
            self.setContentsMargins(self.contentsMargins() + QMargins(0, more, 0, more))

    def set_colour(self, ink: TextColour) -> None:
        self.setForegroundRole(_ROLES[ink])

    def tell(self, words: DisplayText) -> None:
        """Shows the words, or hides when there are none. Call it once the label is in a layout."""
        self.setText(str(words))
        if self.parentWidget() or not words:
            self.setVisible(bool(words))

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), theme.px(24)), hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap():
            super().paintEvent(event)
            return
        with painting.painting(self) as painter:
            colour = self.palette().color(self.foregroundRole())
            cut = painting.text(
                painter, QRectF(self.contentsRect()), self.text(), self.font(), colour, self.alignment()
            )
        self._cut = note_cut(self, self._cut, self.text() if cut else "")


class FocusLabel(Label):
    """A label that shows when it has the focus."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if painting.shows_focus(self):
            with painting.painting(self) as painter:
                painting.focus_ring(painter, QRectF(self.rect()), theme.px(4))


def caption(words: DisplayText = "") -> Label:
    return Label(words, "muted", theme.caption_font())


def coloured(label: Label, colour: painting.Colour) -> Label:
    """Gives a label of the normal ink that colour, whatever the theme."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
    label.setPalette(palette)
    return label


def heading(words: DisplayText = "", size: int = theme.HEADING) -> Label:
    return Label(words, font=theme.title_font(size))


def small(words: DisplayText = "", ink: TextColour = "muted") -> Label:
    return Label(words, ink, theme.font(theme.SMALL), wrap=True)


def set_name_and_hint(widget: QWidget, name: DisplayText, hint: DisplayText = "") -> None:
    """What a screen reader says, and what hovering shows."""
    widget.setAccessibleName(str(name))
    set_hint(widget, hint)


def set_hint(widget: QWidget, hint: DisplayText) -> None:
    """Never set a tooltip alone: with no description, a screen reader is given the tooltip's markup."""
    widget.setAccessibleDescription(str(hint))
    widget.setToolTip(tooltip(hint))
