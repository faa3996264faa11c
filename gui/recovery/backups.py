"""The list of backups: taking one now, and going back to one."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from core.model.progress import Progress
from core.model.text import DisplayText, join, language, tr, trc, trn
from core.storage import backup_files, backups, recovery, second_folder
from core.storage.backup_files import Backup
from core.storage.errors import Damaged
from core.storage.location import BACKUP_FOLDER
from gui.context import Context
from gui.files.file_dialogs import folder_to_fill
from gui.recovery.auto_backup import busy, run_alone
from gui.recovery.damaged_library import RecoveryDialog
from gui.recovery.item_list import ItemList, ListRow, moment_title, shown_moment
from gui.recovery.second_folder import SecondFolder
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.labels import Label, caption, set_hint, small
from gui.widgets.layouts import STRETCH, row
from gui.widgets.windows.dialogs import Dialog, ask
from gui.widgets.windows.progress import run_with_progress

_REASONS = {
    "automatic": trc("backup", "Automatic"),
    "manual": tr("Made at your request"),
    "restore": tr("Just before a restore"),
    "import": tr("Just before a file replaced what was here"),
    "replaced": tr("Just before another program replaced the library"),
    "migration": tr("Just before an update of Cartable"),
}


def _line(backup: Backup) -> ListRow:
    size = ""
    with suppress(OSError):
        units = QLocale.DataSizeFormat.DataSizeSIFormat
        size = QLocale(language()).formattedDataSize(backup.path.stat().st_size, 1, units)
    count = backup_files.characters_in(backup)
    characters = trc("backup", "damaged") if count is None else trn("{n} character", "{n} characters", count)
    flaw = tr("part of it cannot be read") if backup.flawed else ""
    return ListRow(moment_title(backup.at), join((_REASONS.get(backup.reason), characters, size, flaw)))


class BackupsDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget | None) -> None:
        super().__init__(parent, tr("Backups"), 640, 620)
        self._context = context
        self._folder, self._games = context.workspace.library.folder, context.workspace.games
        self.backups: ItemList[Backup] = ItemList(tr("Backups"), _line, tr("There is no backup yet."))
        about = tr("Cartable backs up the whole library by itself, on its disk, when something has changed.")
        place = Label(str(self._folder / BACKUP_FOLDER), "muted", theme.font(theme.SMALL))
        set_hint(place, place.text())
        self.open_folder = Button(tr("Open the folder"), self._open_folder, "small")
        self.body.addWidget(small(about))
        self.body.addWidget(self.backups, 1)
        self.body.addLayout(row((place, 1), self.open_folder))
        self._second = SecondFolder(context.settings)
        self.second_status = small()
        choose = Button(tr("Choose a folder…"), self._choose_second, "small")
        self._stop = Button(tr("Stop copying"), self._forget_second, "small")
        buttons = row(choose, self._stop, STRETCH)
        self.body.addWidget(card(caption(tr("Second folder")), self.second_status, buttons))
        self.back_up = self.add_tool(tr("Back up now"), self._back_up)
        self.add_button(tr("Close"), self.reject)
        self.restore = self.add_button(tr("Restore…"), self._restore, primary=True)
        self.backups.picked.connect(self._enable)
        self._fill()
        self.backups.setFocus()

    def _fill(self) -> None:
        self.backups.fill(backup_files.listed(self._folder))
        self.second_status.setText(str(self._second.status()))
        self._stop.setVisible(self._second.place is not None)

    def _choose_second(self) -> None:
        chosen = folder_to_fill(self._context, self, tr("Second folder"), tr("Copy backups here"))
        if chosen is None:
            return
        self.error.tell("")
        try:
            self._second.choose(self._folder, chosen)
            self._copy_to_second(back_up_first=True)
        except Refusal as refusal:
            self.refuse(refusal.reason)
        self._fill()

    def _forget_second(self) -> None:
        self._second.forget()
        self.backups.setFocus()
        self._fill()

    def _copy_to_second(self, back_up_first: bool = False) -> None:
        place = self._second.place
        if place is None:
            return

        def work(progress: Progress) -> bool:
            if back_up_first and backups.is_due(self._folder):
                backups.take(self._folder, "automatic", progress, games=self._games)
            return second_folder.copy_backups(self._folder, place, progress)

        if run_alone(self, tr("Copying the backups…"), work):
            self._second.mark_seen()

    def _enable(self) -> None:
        self.restore.set_available("" if self.backups.chosen else tr("Pick a backup."))
        self.open_folder.set_available("" if self.backups.items else tr("There is no backup yet."))

    def _open_folder(self) -> None:
        place = self._folder / BACKUP_FOLDER
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(place))):
            self.refuse(tr("The folder could not be opened: {path}", path=place))

    def _back_up(self) -> None:
        self.error.tell("")
        workspace = self._context.workspace
        try:
            workspace.put_back()
            take = partial(backups.take, self._folder, "manual", games=self._games)
            taken = run_alone(self, tr("Backing up…"), take)
        except Damaged as damaged:
            settings = self._context.settings
            if RecoveryDialog(self._folder, damaged, self, workspace.library.close, settings).run():
                workspace.start_over()
                self.accept()
            return
        except Refusal as refusal:
            self.refuse(refusal.reason)
            return
        self._fill()
        if taken and taken.unreadable:
            self.refuse(backups.unreadable_warning(taken.unreadable))
        elif taken and not workspace.saved:
            self.refuse(tr("The backup is made, but without your last changes, which are not saved yet."))
        elif taken:
            self._context.tell(tr("The backup is made."))
        if taken:
            try:
                self._copy_to_second()
            except Refusal as refusal:
                self.refuse(refusal.reason)

    def _restore(self) -> None:
        backup = self.backups.chosen
        if backup is None:
            return
        when = shown_moment(backup.at)
        message = tr(
            "Every character, campaign and log goes back to how it was {when}.\n\n"
            "The library as it is now is backed up first, so you can return to it.",
            when=when,
        )
        if ask(self, tr("Restore this backup?"), message, [tr("Restore")]) is None:
            return
        self.error.tell("")
        try:
            self._context.workspace.put_back()
            note = self._put_back(backup)
        except Refusal as refusal:
            note = None
            self.refuse(refusal.reason)
        if note is None:
            self._fill()
            return
        self.accept()
        self._context.workspace.start_over()
        self._context.tell(join((tr("The library is back as it was {when}.", when=when), note), "\n"))

    def _put_back(self, backup: Backup) -> DisplayText | None:
        """None if the user cancelled; otherwise what else they should know."""

        def work(progress: Progress) -> DisplayText:
            recovery.restore(self._folder, backup, progress, self._games)
            return ""

        try:
            return run_alone(self, tr("Restoring…"), work)
        except Damaged:
            draft = run_with_progress(self, tr("Restoring…"), partial(recovery.stage, self._folder, backup))
        if draft is None:
            return None
        with busy:
            self._context.workspace.library.close()
            return recovery.set_aside_note(recovery.swap_in(self._folder, draft))


def show_backups(context: Context, parent: QWidget | None) -> None:
    context.attempt(lambda: BackupsDialog(context, parent).run())
