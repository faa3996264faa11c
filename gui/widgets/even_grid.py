"""A grid whose number of columns follows its width."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayoutItem

from gui.style.theme import px
from gui.widgets.layouts import Flow


class EvenGrid(Flow):
    """Cells of one width, spread evenly over as few lines as possible.

    Refilling a QGridLayout on each resize is no substitute: it keeps the heights of its former rows.
    """

    def __init__(self, least_width: int, gap: int = 8, least_columns: int = 3) -> None:
        """Where `least_columns` fit, fewer cells do not stretch to fill them."""
        super().__init__(gap)
        self._least_width = px(least_width)
        self._least_columns = least_columns

    def sizeHint(self) -> QSize:
        return QSize(self._least_width, 0)

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        sizes, gap = self._sizes(), self._gap
        fitting = max(1, (width + gap) // (self._least_width + gap))
        lines = max(1, -(-len(sizes) // fitting))
        columns = min(fitting, max(self._least_columns, -(-len(sizes) // lines)))
        wide = (width + gap) // columns - gap
        places, y = [], 0
        for first in range(0, len(sizes), columns):
            line = sizes[first : first + columns]
            high = max(
                item.heightForWidth(wide) if item.hasHeightForWidth() else size.height()
                for item, size in line
            )
            places += [
                (item, QRect(index * (width + gap) // columns, y, wide, high))
                for index, (item, _) in enumerate(line)
            ]
            y += high + gap
        return places
