"""The campaign's name at the top of its table."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent, QShowEvent

from core.model.text import tr
from gui.style import theme
from gui.widgets import painting
from gui.widgets.editing.inputs import LineEdit

_SIZES = (24, 21, 18)
_MARGINS = 16


class CampaignName(LineEdit):
    """Beside wide buttons, it is written smaller before it is cut."""

    def __init__(self, edited: Callable[[str], object]) -> None:
        super().__init__(edited, flat=True, name=tr("Name"))
        self.setFont(theme.font(_SIZES[0], bold=True))
        self.setMinimumHeight(self.sizeHint().height())
        self.textChanged.connect(self._fit)

    def _fit(self) -> None:
        if not self.isVisible():
            return
        for size in _SIZES:
            font = theme.font(size, bold=True)
            if painting.width_of(self.text(), font) + theme.px(_MARGINS) <= self.width():
                break
        self.setFont(font)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()
