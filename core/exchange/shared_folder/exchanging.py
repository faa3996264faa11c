"""One whole exchange through the shared folder, in this process."""

from core.exchange.shared_folder.outcomes import Outcome, apply, not_taken
from core.exchange.shared_folder.receiving import receive
from core.exchange.shared_folder.sending import send
from core.storage.codec import PatchMismatch
from core.workspace import Workspace


def exchange(workspace: Workspace) -> list[Outcome]:
    """Receives, then sends, for every campaign that is shared."""
    outcomes, sent = _take_all(workspace), send(workspace)
    for outcome in sent:
        apply(workspace, outcome)
    if any(link.look_again for link in workspace.library.folder_links()):
        outcomes += _take_all(workspace)
    return outcomes + sent


def _take_all(workspace: Workspace) -> list[Outcome]:
    """Two letters can change the same thing, and the second must then be compared again."""
    applied: list[Outcome] = []
    dropped: list[Outcome] = []
    for _ in range(len(workspace.library.folder_links()) + 1):
        workspace.poll()
        dropped.clear()
        for outcome in receive(workspace):
            (applied if apply(workspace, outcome) else dropped).append(outcome)
        if not dropped:
            break
    return applied + [not_taken(one.campaign, one.character, PatchMismatch()) for one in dropped]
