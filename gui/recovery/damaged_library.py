"""What to do with a damaged library. It can be shown before there is any window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from core.model.text import tr
from core.storage import recovery, second_folder
from core.storage.backup_files import Backup
from core.storage.errors import Damaged
from core.storage.location import BACKUP_FOLDER
from gui.files.file_dialogs import backup_to_open
from gui.recovery.item_list import moment_title
from gui.recovery.library_file import replace_library
from gui.recovery.second_folder import SecondFolder
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.labels import Label, caption, small
from gui.widgets.layouts import STRETCH, row
from gui.widgets.windows.dialogs import Dialog, ask
from gui.widgets.windows.progress import run_with_progress


class RecoveryDialog(Dialog):
    def __init__(
        self,
        folder: Path,
        damaged: Damaged,
        parent: QWidget | None,
        release: Callable[[], object] = lambda: None,
        settings: QSettings | None = None,
    ) -> None:
        """`release` closes the library, if it is open: Windows moves no file that is."""
        present = damaged.path.exists()
        super().__init__(
            parent, tr("The library is damaged") if present else tr("The library is missing"), 540
        )
        self._folder, self._release, self._settings = folder, release, settings
        self._copies = None if settings is None else SecondFolder(settings).place
        self.body.addWidget(Label(damaged.fact, wrap=True))
        if backup := damaged.backup:
            date = Label(moment_title(backup.at), font=theme.title_font())
            lacking = small(tr("What you did after that is not in it."))
            self.body.addWidget(card(caption(tr("Newest good backup")), date, lacking, gap=3))
        else:
            advice = tr("No good backup was found here. If you have one elsewhere, restore it from its file.")
            self.body.addWidget(Label(advice, wrap=True))
        if self._copies:
            self.body.addWidget(small(tr("Backups were also copied to {path}.", path=self._copies)))
        if present:
            kept = tr(
                "Nothing is erased: the damaged file will be set aside in {path}.",
                path=folder / recovery.ASIDE,
            )
            self.body.addWidget(small(kept))
        self.body.addLayout(row(Button(tr("Restore from a file…"), self._restore_file, "small"), STRETCH))
        self.add_tool(tr("Start an empty library…"), self._start_afresh)
        self.add_button(tr("Close") if parent else tr("Quit"), self.reject, primary=backup is None)
        if backup:
            self.add_button(tr("Restore this backup"), lambda: self._replace(backup), primary=True)

    def _start_afresh(self) -> None:
        message = tr(
            "It will hold no character and no campaign. You can still restore a backup or import files later."
        )
        if ask(self, tr("Start an empty library?"), message, [tr("Start an empty library")]) is not None:
            self._replace(None)

    def _restore_file(self) -> None:
        copies = self._copies
        start = copies / BACKUP_FOLDER if copies and second_folder.is_there(copies) else None
        try:
            path = backup_to_open(self._settings, self, start)
            if path and replace_library(self._folder, self, path, self._release) is not None:
                self.accept()
        except Refusal as refusal:
            self.refuse(refusal.reason)

    def _replace(self, backup: Backup | None) -> None:
        try:
            draft = run_with_progress(self, tr("Restoring…"), partial(recovery.stage, self._folder, backup))
            if draft:
                self._release()
                recovery.swap_in(self._folder, draft)
                self.accept()
        except Refusal as refusal:
            self.refuse(refusal.reason)


def recover(folder: Path, damaged: Damaged, settings: QSettings | None = None) -> bool:
    """Says whether there is now a library to open."""
    return RecoveryDialog(folder, damaged, None, settings=settings).run()
