"""Keys that differ from one system to another, outside the menus."""

import sys

from PySide6.QtGui import QKeySequence


def full_screen_key() -> QKeySequence:
    """On macOS, F11 shows the desktop."""
    return QKeySequence("Ctrl+Meta+F" if sys.platform == "darwin" else "F11")
