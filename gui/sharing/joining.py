"""Asks a player for their copy of the shared folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.exchange.cartable.format import FileContents
from core.exchange.shared_folder import sharing
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.text import DisplayText, join, tr
from core.play.roster.roster import named
from gui.context import Context
from gui.files.file_dialogs import shared_folder
from gui.sharing.exchanges import exchanges_of
from gui.style import theme
from gui.widgets.labels import Label
from gui.widgets.windows.dialogs import Dialog


class FolderDialog(Dialog):
    """Calls `use`, which may refuse, with the folder that holds the GM's `directory` or is to hold it."""

    def __init__(
        self, parent: QWidget, title: DisplayText, directory: str, use: Callable[[Path], object]
    ) -> None:
        super().__init__(parent, title, 520)
        self._directory, self._use = directory, use
        self.picked = self.folder = Path()
        words = tr(
            "Choose, on this computer, the folder that your table shares: in Dropbox, Drive, "
            "Nextcloud, Syncthing, or on a USB stick. Your sheet and your rolls then go there by "
            "themselves, and the table’s news comes back."
        )
        self.body.addWidget(Label(words, wrap=True))
        self.add_button(tr("Cancel"), self.reject)
        self._wait = self.add_button(tr("Wait for it there"), lambda: self._take(self.picked))
        self._wait.hide()
        self.add_button(tr("Choose the folder…"), self._choose, primary=True)

    def _choose(self) -> None:
        if (picked := shared_folder(self)) is None:
            return
        self.picked, found = picked, sharing.table_near(picked, self._directory)
        self.set_button_visible(self._wait, found is None)
        if found:
            self._take(found)
        else:
            absent = tr(
                "Your table is not in “{folder}” yet. If this is the right folder, it may still be syncing, "
                "and Cartable can wait for it there. If not, choose another.",
                folder=picked.name or picked,
            )
            self.refuse(absent)

    def _take(self, folder: Path) -> None:
        try:
            self._use(folder)
        except Refusal as refusal:
            self.refuse(refusal.reason)
        else:
            self.folder = folder
            self.accept()

    @property
    def remark(self) -> DisplayText:
        """Empty, unless the table was found beside the folder that was picked."""
        words = tr("The table is in “{folder}”, so Cartable uses that folder.", folder=self.folder.name)
        return words if self.folder != self.picked else ""


def join_table(context: Context, parent: QWidget, invitation: FileContents) -> None:
    """For an invitation that has just been imported. Raises Refusal."""
    workspace, link = context.workspace, sharing.link_for(context.workspace, invitation)
    context.select(CHARACTER, link.character)
    title = tr("Join “{campaign}”", campaign=named(invitation.main))
    dialog = FolderDialog(
        parent, title, link.directory, lambda there: sharing.join(workspace, invitation, there)
    )
    theme.set_game(dialog, workspace.game_of(workspace.character(link.character)))
    if dialog.run():
        exchanges_of(context).send_now()
        context.tell(join((tr("You have joined the table."), dialog.remark), " "))
    else:
        context.tell(tr("To join the table later, open the invitation again."))
