"""The pages as they will come out, one under the other."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from core.model.text import say
from gui.printing.pages import PrintedPage
from gui.style import style_sheets

_GAP = 14


class Preview(QAbstractScrollArea):
    """Paints only the pages in sight, and asks no printer anything."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.pages: Sequence[PrintedPage] = ()
        self._zoomed = False
        self.setAccessibleName(say("Preview"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width that decides whether it is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumSize(320, 320)
        style_sheets.set_style(self.verticalScrollBar(), style_sheets.scroll_bar)
        self.verticalScrollBar().setSingleStep(30)

    def show_pages(self, pages: Sequence[PrintedPage]) -> None:
        self.pages = pages
        self.verticalScrollBar().setValue(0)
        self._measure()

    def set_zoomed(self, zoomed: bool) -> None:
        """A page takes the whole width, instead of being seen whole."""
        self._zoomed = zoomed
        self._measure()

    def _scale(self) -> float:
        size, view = self.pages[0].size, self.viewport()
        across = (view.width() - 2 * _GAP) / size.width()
        return across if self._zoomed else min(across, (view.height() - 2 * _GAP) / size.height())

    def _pitch(self) -> float:
        return self.pages[0].size.height() * self._scale() + _GAP if self.pages else 0

    def _measure(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        place = bar.value() / bar.maximum() if bar.maximum() else 0
        bar.setRange(0, max(0, int(len(self.pages) * self._pitch()) + _GAP - height))
        bar.setPageStep(min(height, ceil(self._pitch())))
        bar.setValue(round(place * bar.maximum()))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(bar.maximum() if event.key() == Qt.Key.Key_End else 0)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.viewport()
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), self.palette().color(QPalette.ColorRole.Window).darker(118))
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for index, page in enumerate(self.pages):
                size = page.size * self._scale()
                top = _GAP + index * self._pitch() - self.verticalScrollBar().value()
                paper = QRectF(
                    round((view.width() - size.width()) / 2), round(top), size.width(), size.height()
                )
                if paper.intersects(QRectF(view.rect())):
                    painter.fillRect(paper.adjusted(-1, -1, 1, 2), QColor(0, 0, 0, 45))
                    painter.fillRect(paper, Qt.GlobalColor.white)
                    painter.save()
                    painter.translate(paper.topLeft())
                    painter.scale(self._scale(), self._scale())
                    page.paint(painter)
                    painter.restore()
