"""Going where a link leads."""

from core.model.kinds import CAMPAIGN, kind_of
from core.model.text import tr
from core.play.notebook.notebook import target_of
from gui.context import Context


def follow_link(context: Context, document_id: str) -> None:
    if target := target_of(context.workspace, document_id):
        context.select(kind_of(target), document_id)
    elif context.workspace.find(CAMPAIGN, document_id):
        context.open_notes(document_id)
    else:
        context.warn(tr("This link leads to something that was deleted. It may still be in the bin."))
