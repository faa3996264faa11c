"""What sending or receiving found for each campaign, and how it is stored.

Both are slow and never write the library, so another process can run them. `apply` stores what they found, or
drops it if the library has moved on, for the next exchange to do again.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from msgspec import Struct, field

from core.exchange.disk import not_written
from core.model.changes import Change
from core.model.documents import Page
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, PAGE
from core.model.progress import Progress
from core.model.text import DisplayText, tr
from core.storage.errors import LibraryError
from core.storage.links_table import FolderLink, Swap
from core.workspace import Workspace


class Outcome(Struct, frozen=True):
    """What was found or done for one campaign, or for one `character` of it."""

    campaign: str
    character: str = ""
    change: Change = Change("", ())
    links: tuple[Swap, ...] = ()
    # The rules that the new entries were played by, by digest.
    rules: Mapping[str, bytes] = field(default_factory=dict)
    away: bool = False
    problem: DisplayText = ""
    # The folder lacks something that this library has to say.
    resend: bool = False
    # Those that it changes, as they were. Removing a page conflicts with any edit, though no patches overlap.
    pages: tuple[Page, ...] = ()


def for_each_campaign(
    workspace: Workspace, work: Callable[[Workspace, list[FolderLink]], Iterable[Outcome]]
) -> list[Outcome]:
    """What goes wrong for one campaign does not stop the others."""
    outcomes: list[Outcome] = []
    for campaign_id, some in groupby(workspace.library.folder_links(), attrgetter("campaign")):
        links = list(some)
        try:
            campaign = workspace.find(CAMPAIGN, campaign_id)
            if not campaign or campaign.deleted is not None or campaign.for_players == links[0].gm:
                continue
            if os.path.isdir(links[0].folder):  # noqa: PTH112
                outcomes += work(workspace, links)
            else:
                outcomes.append(Outcome(campaign_id, away=True))
        except LibraryError:
            raise
        except Refusal as refusal:
            outcomes.append(Outcome(campaign_id, problem=refusal.reason))
        except OSError as error:
            outcomes.append(Outcome(campaign_id, problem=not_written(Path(links[0].folder), error).reason))
    return outcomes


def not_taken(campaign_id: str, character_id: str, refusal: Refusal) -> Outcome:
    problem = tr("A file of the shared folder was not taken in: {cause}", cause=refusal.reason)
    return Outcome(campaign_id, character_id, problem=problem)


def apply(workspace: Workspace, outcome: Outcome, progress: Progress | None = None) -> bool:
    """Stores it, off the Undo stack. False if it no longer fits the library, which is left as it was."""
    change = outcome.change
    if any(workspace.find(PAGE, page.id) != page for page in outcome.pages):
        return False
    if outcome.links or not change.is_empty or any(change.shared.values()):
        workspace.games.versions.update(outcome.rules)
        try:
            workspace.take_in(change, outcome.links, progress)
        except LibraryError:
            raise
        except Refusal:
            return False
    return True
