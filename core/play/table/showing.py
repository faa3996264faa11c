"""Showing a page of the notebook to the players, and taking it back."""

from msgspec.structs import replace

from core.model.changes import Change, patches_between, patches_of
from core.model.documents import Page
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.log.entry import CLUE_FOUND, PAGE_SHOWN
from core.model.markdown import links
from core.model.markdown.display import plain_text
from core.model.text import fold, tr
from core.play.log.new_entries import new_entry
from core.play.log.remembering import recap_ids
from core.play.log.visibility import is_known
from core.play.notebook.notebook import target_of, with_titles_linked
from core.play.roster.roster import named
from core.play.table.actions import start_session_if_ended
from core.workspace import Workspace


def reveal(workspace: Workspace, page_id: str, on_screen: bool = True) -> None:
    """Marks the page known and logs it. With `on_screen`, it also goes on the players' screen."""
    page = workspace.get(PAGE, page_id)
    if page.campaign is None:
        raise Refusal(tr("This needs a campaign."))
    # Reading out a recap is not play.
    if page.id not in recap_ids(page.campaign, workspace.campaign(page.campaign).session):
        start_session_if_ended(workspace, page.campaign)
    campaign = workspace.campaign(page.campaign)
    entry = replace(
        new_entry(workspace, page.game, workspace.table(campaign.id)),
        event=CLUE_FOUND if page.category == "clue" and not page.known else PAGE_SHOWN,
        stake=page.name,
        page=page.id,
    )
    shown = replace(campaign, shown_page=page.id) if on_screen else campaign
    patches = patches_of([(page, replace(page, known=True)), (campaign, shown), (None, entry)])
    workspace.apply(
        Change(tr("Show {name} to the players", name=named(page)), patches, happened=True, cause="event")
    )


def former_names(workspace: Workspace, page: Page) -> list[tuple[str, str]]:
    """For each link to something unknown that was renamed: what players read, and what the GM reads."""
    names = []
    for target_id, label in links.labels(page.text).items():
        target = target_of(workspace, target_id)
        name = " ".join(target.name.split()) if target else ""
        if name and name != label and not is_known(workspace, target_id):
            written = plain_text(str(links.Link(target_id, label)))
            names += [(written, name)] if written != name else []
    return names


def titles_given_away(workspace: Workspace, page: Page) -> list[str]:
    """The names of the hidden pages and NPCs that players would read in the labels of the page's links."""
    titles = []
    for target_id, label, _ in dict.fromkeys(links.found_in(with_titles_linked(workspace, page, page.text))):
        target = target_of(workspace, target_id)
        name = " ".join(target.name.split()) if target and target.id != page.id else ""
        if name and not is_known(workspace, target_id) and fold(name) in fold(label.replace("\\", "")):
            titles.append(name)
    return list(dict.fromkeys(titles))


def clear_screen(workspace: Workspace, campaign_id: str) -> None:
    """The page stays known."""
    campaign = workspace.campaign(campaign_id)
    patches = patches_between(campaign, replace(campaign, shown_page=None))
    workspace.apply(Change(tr("Take the page off the players’ screen"), patches))


def take_back(workspace: Workspace, page_id: str) -> None:
    """The players no longer know the page, nor see it."""
    page = workspace.get(PAGE, page_id)
    patches = patches_between(page, replace(page, known=False))
    if page.campaign and (campaign := workspace.campaign(page.campaign)).shown_page == page.id:
        patches += patches_between(campaign, replace(campaign, shown_page=None))
    workspace.apply(Change(tr("Take {name} back from the players", name=named(page)), patches))
