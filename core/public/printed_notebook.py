"""Which pages of a notebook or a diary go on paper, and the campaign's notes and clocks that follow them."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.model.documents import AnyCampaign, AnyCharacter, Clock, Page, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.model.markdown.blocks import Block, Span
from core.model.markdown.campaign_notes import notes_page
from core.model.markdown.writer import write
from core.model.text import DisplayText, say, tr
from core.play.notebook.contents import in_reading_order
from core.play.notebook.page_editing import pages_within
from core.public.printed_pages import printed_page, printed_pages
from core.workspace import Workspace

# The id of the page of clocks, and the signs that stand there for a step that is filled, or still to come.
CLOCKS_PAGE, FILLED, EMPTY = "clocks", "●", "○"


def has_secrets(owner: AnyCampaign | AnyCharacter) -> bool:
    """A diary and a player's copy have none, and are printed whole."""
    return CAMPAIGN.holds(owner) and not owner.for_players


def page_to_print(
    workspace: Workspace, owner: AnyCampaign | AnyCharacter, page: Page, gm_text: bool, unknown: bool = False
) -> Page:
    """Even one that players do not know yet, since it was asked for by name. `unknown` is for its pins."""
    whole = not has_secrets(owner)
    return printed_page(workspace, page, gm_text or whole, unknown or whole)


def pages_to_print(
    workspace: Workspace,
    owner: AnyCampaign | AnyCharacter,
    chapter: Page | None,
    gm_text: bool,
    unknown: bool,
) -> tuple[DisplayText, list[Page]]:
    """The title and the pages of a chapter, or else of the whole notebook. Refuses to print nothing."""
    if not has_secrets(owner):
        gm_text = unknown = True
    chosen = (
        [chapter, *pages_within(workspace, chapter)]
        if chapter
        else in_reading_order(workspace.pages(owner.id))
    )
    pages = printed_pages(workspace, chosen, gm_text, unknown)
    if CAMPAIGN.holds(owner) and (chapter is None or (pages and gm_text)):
        pages += _campaign_pages(workspace, owner, gm_text, notes=chapter is None)
    if not pages:
        raise Refusal(
            tr("The players know none of these pages yet. Tick the box to print them all the same.")
            if chosen
            else tr("There is no page to print yet.")
        )
    # A chapter that players do not know does not give its name to the file.
    return shown_name(chapter.name if chapter and pages[0].id == chapter.id else owner.name), pages


def _campaign_pages(
    workspace: Workspace, campaign: AnyCampaign, gm_text: bool, notes: bool
) -> Iterator[Page]:
    """The notes if asked for, and the clocks, each as a page that is not stored."""
    blank = Page(id=campaign.id, game=campaign.game, campaign=campaign.id, known=True)
    if notes and gm_text and campaign.notes.strip():
        yield from printed_pages(workspace, [notes_page(campaign)], gm_text=True, unknown=True)
    public = write(
        block for clock in campaign.clocks if not clock.secret for block in _clock(clock.for_players())
    )
    secret = write(block for clock in campaign.clocks for block in _secrets_of(clock)) if gm_text else ""
    if public or secret:
        yield replace(blank, id=CLOCKS_PAGE, name=say("Clocks"), text=public, gm_text=secret)


def _secrets_of(clock: Clock) -> Iterator[Block]:
    """All of a secret clock. Of a public one, the steps to come, if any is written."""
    if clock.secret:
        yield from _clock(clock)
    elif any(clock.steps[clock.filled :]):
        yield Block(spans=(Span(str(shown_name(clock.name)), bold=True),))
        yield from _steps(clock, first=clock.filled + 1)


def _circle(clock: Clock, number: int) -> str:
    return FILLED if number <= clock.filled else EMPTY


def _clock(clock: Clock) -> Iterator[Block]:
    """Its name with a circle for each step and their count, then its steps."""
    circles = " ".join(_circle(clock, number) for number in range(1, clock.size + 1))
    count = f"{clock.filled}/{clock.size}"
    yield Block(spans=(Span(str(shown_name(clock.name)), bold=True), Span(f"  {circles}  {count}")))
    yield from _steps(clock, first=1)


def _steps(clock: Clock, first: int) -> Iterator[Block]:
    for number in range(first, clock.size + 1):
        if words := clock.step(number):
            yield Block(spans=(Span(f"{_circle(clock, number)} {number}. {words}"),))
