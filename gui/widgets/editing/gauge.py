"""What dots and clocks share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSlider

from core.model.text import say


class Gauge(QAbstractSlider):
    """A slider that the wheel never moves. Its name ends with its maximum, which Orca would not say."""

    def __init__(self) -> None:
        super().__init__()
        self._name = ""
        self.setPageStep(1)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def setAccessibleName(self, name: str) -> None:
        self._name = name
        super().setAccessibleName(say("{field}, maximum {most}", field=name, most=self.maximum()))

    def show_number(self, value: int, least: int, most: int) -> None:
        self.blockSignals(True)
        self.setRange(least, most)
        self.setValue(value)
        self.blockSignals(False)
        self.setAccessibleName(self._name)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
