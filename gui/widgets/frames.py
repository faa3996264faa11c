"""Cards and other backgrounds, and what scrolls."""

from typing import Literal

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QLayout, QScrollArea, QSplitter, QWidget

from gui.style import style_sheets, theme
from gui.widgets import painting
from gui.widgets.layouts import LayoutItem, column

Look = Literal["card", "toast", "alert", "side", "rule", "bare"]


class Frame(QWidget):
    def __init__(self, look: Look = "card", layout: QLayout | None = None) -> None:
        super().__init__()
        self.look = look
        if layout is not None:
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with painting.painting(self) as painter:
            if self.look in ("side", "rule"):
                painting.fill(painter, event.rect(), colours.side if self.look == "side" else colours.line)
            elif self.look != "bare":
                outline = {"card": colours.line, "toast": colours.muted, "alert": colours.bad}[self.look]
                area, radius = QRectF(self.rect()), theme.px(theme.CARD_RADIUS)
                painting.box(painter, area, radius, colours.card, outline, 1 + (self.look != "card"))


def card(*parts: LayoutItem, gap: int = 6) -> Frame:
    return Frame("card", column(*parts, gap=gap, margin=theme.PADDING))


def rule() -> Frame:
    line = Frame("rule")
    line.setFixedHeight(1)
    return line


class Splitter(QSplitter):
    """Panes set apart by a hairline."""

    def __init__(self) -> None:
        super().__init__()
        self.setHandleWidth(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.painting(self) as painter:
            for index in range(1, self.count()):
                if pane := self.widget(index):
                    painting.fill(painter, QRect(pane.x() - 1, 0, 1, self.height()), theme.colours().line)


def see_through(widget: QWidget) -> None:
    """For an input or a view, which would fill itself with the palette's base."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
    widget.setPalette(palette)


def plain_scrolling(area: QAbstractScrollArea) -> None:
    """No frame, no background, and our scroll bar."""
    area.setFrameShape(QFrame.Shape.NoFrame)
    # To hand a viewport of Qt's own making to Python, PySide would first load every widget class.
    area.setViewport(QWidget(area))
    area.viewport().setAutoFillBackground(False)
    style_sheets.set_style(area.verticalScrollBar(), style_sheets.scroll_bar)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    plain_scrolling(area)
    style_sheets.set_style(area.horizontalScrollBar(), style_sheets.scroll_bar)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


def keep_room_for_scroll_bar(area: QAbstractScrollArea) -> None:
    """While there is nothing to scroll, the bar is disabled, and our style does not draw it."""
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))
