"""Opens the merge dialog on what both sides of a shared campaign have changed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.exchange.shared_folder import receiving
from core.model.progress import Progress
from core.model.text import tr
from core.play.roster.roster import named
from core.storage.links_table import FolderLink
from core.workspace import Workspace
from gui.context import Context
from gui.files.background import in_background
from gui.files.merge import MergeDialog
from gui.sharing.exchanges import exchanges_of


def _compared(link: FolderLink, workspace: Workspace, progress: Progress) -> receiving.Conflicts:
    return receiving.conflicts_of(workspace, link, progress)


def decide_conflicts(context: Context, parent: QWidget, campaign_id: str) -> None:
    """One dialog for each player whose changes wait, until one is cancelled. Raises Refusal."""
    workspace, exchanges = context.workspace, exchanges_of(context)
    for link in exchanges.links_of(campaign_id):
        if not link.waiting:
            continue
        asked = in_background(context, parent, tr("Comparing…"), partial(_compared, link))
        if asked is None:
            return
        character = workspace.character(link.character)
        theirs = tr("{name}’s copy", name=named(character) if link.gm else workspace.game_of(character).gm)
        dialog = MergeDialog(context, parent, asked.comparison, str(theirs), from_table=True)
        if not dialog.run():
            return
        receiving.decide(workspace, asked, dialog.chosen)
        exchanges.send_soon()
