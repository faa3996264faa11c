"""How large a window may be."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

# A title bar and borders, and the desktop's own bars, of which Wayland tells programs nothing.
_SURROUNDINGS = QSize(80, 100)


def window_room(window: QWidget) -> QSize:
    """The largest contents that leave the whole window on its screen."""
    return window.screen().availableSize() - _SURROUNDINGS
