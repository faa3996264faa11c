"""Runs before PyInstaller's own hook for PySide, which imports Qt sooner than `gui.app.launch` can."""

import gc

from gui.app.pyside_import import defer_signatures

gc.disable()
defer_signatures()
