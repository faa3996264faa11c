"""What dots and clocks share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider

from core.model.text import say


class Gauge(QAbstractSlider):
    """A slider that the wheel never moves. Its name ends with its maximum, which Orca would not say."""

    def __init__(self, edited: Callable[[int], object]) -> None:
        super().__init__()
        self._name = ""
        self.setPageStep(1)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.valueChanged.connect(edited)

    def _step_at(self, event: QMouseEvent) -> int:
        """The dot or the slice under the pointer, from 1."""
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Fills up to the step that is clicked, or empties it if it is the last full one."""
        if event.button() == Qt.MouseButton.LeftButton:
            step = self._step_at(event)
            self.setValue(step - 1 if step == self.value() else step)

    def setAccessibleName(self, name: str) -> None:
        self._name = name
        super().setAccessibleName(say("{field}, maximum {most}", field=name, most=self.maximum()))

    def show_number(self, value: int, least: int, most: int) -> None:
        resized = most != self.maximum()
        self.blockSignals(True)
        self.setRange(least, most)
        self.setValue(value)
        self.blockSignals(False)
        if resized:
            self.updateGeometry()
            self.setAccessibleName(self._name)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
