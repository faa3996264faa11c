"""What the settings keep of the second folder that backups are copied to, and how to say it."""

import time
from pathlib import Path

from PySide6.QtCore import QSettings

from core.model.text import DisplayText, tr
from core.storage import second_folder
from gui.recovery.item_list import shown_moment

_FOLDER, _NAME, _SEEN = "backups/second_folder", "backups/subfolder", "backups/second_folder_seen"


class SecondFolder:
    """For the window's thread only, as the settings are."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    @property
    def place(self) -> Path | None:
        """This library's subfolder of the folder that the user chose."""
        chosen = str(self._settings.value(_FOLDER, ""))
        return Path(chosen) / str(self._settings.value(_NAME, "")) if chosen else None

    @property
    def _seen(self) -> float:
        seen = str(self._settings.value(_SEEN, ""))
        return min(int(seen), time.time()) if seen.isdecimal() else 0

    def choose(self, folder: Path, chosen: Path) -> None:
        """`folder` is the library's. Raises Refusal."""
        name = str(self._settings.value(_NAME, "")) or second_folder.new_name()
        if chosen.name == name:
            chosen = chosen.parent
        second_folder.prepare(folder, chosen / name)
        self._settings.setValue(_NAME, name)
        self._settings.setValue(_FOLDER, str(chosen))
        self.mark_seen()

    def forget(self) -> None:
        """The copies stay where they are."""
        self._settings.remove(_FOLDER)

    def mark_seen(self) -> None:
        self._settings.setValue(_SEEN, int(time.time()))

    def status(self) -> DisplayText:
        if self.place is None:
            return tr("Choose a USB stick or a synced folder, and backups will be copied there too.")
        if second_folder.is_there(self.place):
            return tr("Backups are copied to {path}.", path=self.place)
        return tr(
            "{path} is not there just now, and was last seen {when}. Copies go on when it is back.",
            path=self.place,
            when=shown_moment(self._seen),
        )

    def long_absence(self) -> DisplayText:
        """Empty until it has been away for long."""
        if self.place is None or time.time() - self._seen < second_folder.LONG_ABSENCE:
            return ""
        return tr(
            "The second folder for backups, {path}, was last seen {when}. "
            "Plug it in, or choose another in “Backups”.",
            path=self.place,
            when=shown_moment(self._seen),
        )
