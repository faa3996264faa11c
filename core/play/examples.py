"""The example campaigns, each with its chapter and a game session that has been played."""

import tempfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.documents import AnyCampaign, Document, Page
from core.model.kinds import PAGE
from core.model.text import say, tr
from core.play.log import remembering
from core.play.notebook import outlines, page_editing, people
from core.play.random_tables import ready_made
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.table import showing
from core.play.table.actions import ActionRun
from core.rules.content import folder_of
from core.rules.dice import ListedFaces
from core.rules.game import NEW_SCENE, NEW_SESSION
from core.rules.roll import Step
from core.rules.story import Noted, Revealed, Rolled, Story
from core.storage.errors import explained
from core.storage.library import Library, LogScope
from core.workspace import Workspace


def add_played_examples(workspace: Workspace) -> str:
    """They are played in a library of their own, then added as one Undo. Returns the first character's id."""
    documents: list[Document] = []
    pictures: dict[str, bytes] = {}
    with (
        explained(workspace.library.path),
        tempfile.TemporaryDirectory() as folder,
        closing(Library(Path(folder), games=workspace.games)) as library,
    ):
        draft = Workspace(library, workspace.clock)
        first = roster.add_examples(draft)
        for header in draft.campaigns():
            campaign = draft.campaign(header.id)
            if story := workspace.game_of(campaign).story():
                _play(draft, campaign, story)
            pages = draft.pages(header.id)
            documents += [draft.campaign(header.id), *draft.table(header.id).characters, *pages]
            documents += draft.whole_log(LogScope(header.id))
            pictures |= {page.picture: image for page in pages if (image := draft.picture(page.picture))}
    patches = patches_of((None, one) for one in documents)
    workspace.apply(Change(tr("Add the examples"), patches, pictures=pictures))
    return first


def _write_chapter(workspace: Workspace, campaign_id: str, story: Story) -> dict[str, Page]:
    """Returns the pages by title."""
    chapter_id = page_editing.create_page(workspace, campaign_id, "chapter")
    outlines.fill_chapter(workspace, chapter_id, story.chapter)
    pages = {page.name: page for page in workspace.pages(campaign_id)}
    for draft in story.chapter.pages:
        if draft.picture:
            page = pages[draft.title]
            editing.set_picture(workspace, PAGE, page.id, (folder_of(page.game) / draft.picture).read_bytes())
    table = workspace.get(PAGE, page_editing.create_page(workspace, campaign_id, "table", "", chapter_id))
    ready_made.fill(workspace, table, ready_made.offered(table)[0])
    return pages


def _play(workspace: Workspace, campaign: AnyCampaign, story: Story) -> None:
    notes = say(
        "This example has a chapter ready to play, and its first game session is in the log.\n\n"
        "• Open a page of the notebook, on the left, and show it to the players.\n"
        "• Roll for a character from their card, or against a person from their page.\n"
        "• The scroll icon, above the log, opens the recap of the story so far.\n\n"
        "These notes are for your eyes only. Erase them, and write your own."
    )
    boxes = "\n".join(f"- [ ] {one}" for one in story.to_prepare)
    page_editing.write_text(
        workspace, campaign.id, "gm_text", f"## {say('Next game session')}\n\n{boxes}\n\n{notes}"
    )
    pages = _write_chapter(workspace, campaign.id, story)
    for number, scene in enumerate(story.scenes, 1):
        if number > 1:
            ActionRun(workspace, campaign.game, NEW_SCENE, campaign.id).run()
        remembering.set_titles(workspace, campaign.id, 1, number, story.session_title, scene.title)
        for event in scene.events:
            match event:
                case Noted(words, secret):
                    remembering.write_line(workspace, LogScope(campaign.id), words, secret)
                case Revealed(title):
                    showing.reveal(workspace, pages[title].id, on_screen=False)
                case Rolled():
                    _roll(workspace, campaign, event, pages.get(event.facing))
    ActionRun(workspace, campaign.game, NEW_SESSION, campaign.id).run()
    remembering.set_titles(workspace, campaign.id, 2, 1, story.next_session_title, "")


def _roll(workspace: Workspace, campaign: AnyCampaign, rolled: Rolled, facing: Page | None) -> None:
    def take(step: Step, faces: tuple[int, ...]) -> None:
        source = ListedFaces(faces)
        rolling.take(step.id, source=source)
        source.check_all_used()

    actor_id = next(one.id for one in workspace.members(campaign.id) if one.name == rolled.who)
    rolling = ActiveRoll(workspace, campaign.game, campaign.id, actor_id, rolled.options)
    rolling.stake = rolled.stake
    if facing:
        rolling.involve(people.ways_to_roll(workspace.game_of(facing), facing)[0].id, helps=False)
    take(next(step for step in rolling.steps() if step.primary), rolled.faces)
    if rolled.then:
        take(next(step for step in rolling.steps() if step.id == rolled.then[0]), rolled.then[1])
    for consequence, decision in rolling.consequences():
        rolling.decide(
            consequence.id, replace(decision, words=rolled.words.get(consequence.id, decision.words))
        )
    rolling.finish()
