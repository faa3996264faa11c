"""The file of preferences."""

from pathlib import Path

from PySide6.QtCore import QSettings


def settings_in(folder: Path) -> QSettings:
    """Beside the library, so that they travel with a portable copy."""
    return QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
