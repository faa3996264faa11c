"""The file of preferences."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QTimer

# By then, what the user has just done is painted.
_WRITE_DELAY_MS = 100


class _SettingsFile(QSettings):
    def event(self, event: QEvent) -> bool:
        """Qt would write the file, and wait for the disk, between a click and its repaint."""
        if event.type() == QEvent.Type.UpdateRequest:
            QTimer.singleShot(_WRITE_DELAY_MS, self, self.sync)
            return True
        return super().event(event)


def settings_in(folder: Path) -> QSettings:
    """Beside the library, so that they travel with a portable copy."""
    return _SettingsFile(str(folder / "settings.ini"), QSettings.Format.IniFormat)
