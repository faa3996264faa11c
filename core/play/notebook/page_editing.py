"""Writing on a page, and what is done to a page or a whole chapter."""

from typing import Literal

from msgspec.structs import replace

from core.model.changes import Change, patches_between, patches_of
from core.model.documents import AnyCampaign, AnyCharacter, Page, PageCategory, new_id
from core.model.errors import Refusal
from core.model.forms.fields import TextBox
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown import links
from core.model.markdown.campaign_notes import notes_page
from core.model.markdown.reader import with_box_toggled
from core.model.references import NewIds
from core.model.text import DisplayText, excerpt, say, tr
from core.play.notebook import notebook
from core.play.notebook.contents import chapters_by_page, in_reading_order, neighbours
from core.play.roster.editing import edit_document
from core.play.roster.roster import copy_name, named
from core.play.roster.title_links import fixing_links, title_finder
from core.storage.codec import to_document
from core.workspace import Workspace

TextName = Literal["text", "gm_text"]
TEXTS: dict[TextName, DisplayText] = {"text": tr("What the players see"), "gm_text": tr("For you alone")}
OTHER_TEXT: dict[TextName, TextName] = {"text": "gm_text", "gm_text": "text"}


def owner_of(workspace: Workspace, owner_id: str) -> AnyCampaign | AnyCharacter:
    return workspace.find(CAMPAIGN, owner_id) or workspace.get(CHARACTER, owner_id)


def chapter_around(workspace: Workspace, page_id: str | None) -> Page | None:
    """The page itself if it is a chapter, or else the one that it is filed under."""
    page = notebook.target_of(workspace, page_id) if page_id else None
    if isinstance(page, Page) and page.category != "chapter":
        page = notebook.target_of(workspace, page.chapter) if page.chapter else None
    return page if isinstance(page, Page) and page.category == "chapter" else None


def create_page(
    workspace: Workspace, owner_id: str, category: PageCategory, name: str = "", beside_id: str | None = None
) -> str:
    """It joins the chapter of the page `beside_id`. A chapter comes beside that chapter, and not in it."""
    chapter = chapter_around(workspace, beside_id)
    chapter_id = chapter.id if chapter and notebook.owner_id_of(chapter) == owner_id else None
    if chapter_id and category == "chapter":
        chapter_id = chapters_by_page(workspace.listed_pages(owner_id)).get(chapter_id)
    page = notebook.blank_page(workspace, owner_of(workspace, owner_id), category, name, chapter_id)
    return notebook.add_pages(workspace, page)


def page_or_notes(workspace: Workspace, document_id: str) -> Page:
    """Given a campaign's id, its notes as a page."""
    campaign = workspace.find(CAMPAIGN, document_id)
    return notes_page(campaign) if campaign else workspace.get(PAGE, document_id)


def write_text(workspace: Workspace, page_id: str, name: TextName, markdown: str) -> None:
    """Links keep the labels that they were stored with: a secret page's new name must not reach players."""
    if workspace.find(CAMPAIGN, page_id):
        field = TextBox(path=("notes",), label=tr("Campaign notes"), value="", lines=2)
        edit_document(workspace, CAMPAIGN, page_id, field, markdown)
        return
    page = workspace.get(PAGE, page_id)
    stored = links.labels(getattr(page, name))
    field = TextBox(path=(name,), label=TEXTS[name] if page.campaign else tr("Text"), value="", lines=2)
    edit_document(workspace, PAGE, page_id, field, links.relabelled(markdown, stored))


def toggle_box(workspace: Workspace, page_id: str, name: TextName, number: int) -> None:
    """Ticks or clears a box of one of the page's texts, counted from 0, as an Undo of its own."""
    text = getattr(page_or_notes(workspace, page_id), name)
    key = "notes" if workspace.find(CAMPAIGN, page_id) else name
    _edit(workspace, page_id, tr("List to tick"), **{key: with_box_toggled(text, number)})


def move_words(workspace: Workspace, page_id: str, source: TextName, left: str, taken: str) -> None:
    """The text `source` becomes `left`, and the page's other text gains `taken` at its end, as one Undo."""
    if not taken.strip():
        raise Refusal(tr("Click in a paragraph, or select some text, first."))
    page, other = workspace.get(PAGE, page_id), OTHER_TEXT[source]
    texts = {
        source: links.relabelled(left, links.labels(getattr(page, source))),
        other: "\n\n".join(filter(None, (getattr(page, other).rstrip(), taken))),
    }
    label = tr("Move to “{text}”", text=TEXTS[other])
    workspace.apply(Change(label, patches_between(page, replace(page, **texts))))


def keep_for_gm(workspace: Workspace, page_id: str, text: bool) -> None:
    """Moves the picture to a hidden page that the GM's text links to. With `text`, the text goes too."""
    page = workspace.get(PAGE, page_id)
    moved, added = [page.text] if text else [], []
    if page.picture:
        owner = owner_of(workspace, notebook.owner_id_of(page))
        notebook.check_room(workspace, owner.id, 1)
        name = say("{field}: {change}", field=tr("Picture"), change=excerpt(named(page), 200))
        added = [
            replace(notebook.blank_page(workspace, owner, "note", name, page.chapter), picture=page.picture)
        ]
        moved.append(links.link(added[0].id, name))
    gm_text = "\n\n".join(filter(None, (*moved, page.gm_text)))
    kept = replace(page, picture="", text="" if text else page.text, gm_text=gm_text)
    patches = patches_of([*((None, one) for one in added), (page, kept)])
    workspace.apply(Change(tr("Move to “{text}”", text=TEXTS["gm_text"]), patches))


def _edit(workspace: Workspace, page_id: str, field: DisplayText, **values: object) -> None:
    page = workspace.find(CAMPAIGN, page_id) or workspace.get(PAGE, page_id)
    label = tr("Edit {field} ({name})", field=field, name=named(page))
    workspace.apply(Change(label, patches_between(page, replace(page, **values))))


def use_current_names(workspace: Workspace, page_id: str) -> None:
    """The links of the players' text take the names that their targets have now, even hidden ones."""
    text = notebook.with_current_names(workspace, workspace.get(PAGE, page_id).text)
    _edit(workspace, page_id, TEXTS["text"], text=text)


def set_shared(workspace: Workspace, page_id: str, shared: bool) -> None:
    """Of a diary's page: whether the files that its writer sends let the GM read it."""
    _edit(
        workspace,
        page_id,
        tr("Shared with {gm}", gm=workspace.game_of(workspace.get(PAGE, page_id)).gm),
        shared=shared,
    )


def set_category(workspace: Workspace, page_id: str, category: PageCategory) -> None:
    _edit(workspace, page_id, tr("Kind of page"), category=category)


def set_finished(workspace: Workspace, chapter_id: str, finished: bool) -> None:
    _edit(workspace, chapter_id, tr("Played to its end"), finished=finished)


def shift_page(workspace: Workspace, page_id: str, by: Literal[-1, 1]) -> None:
    """One place up or down its group, if there is one."""
    page = workspace.get(PAGE, page_id)
    pages = workspace.pages(notebook.owner_id_of(page))
    group = [one.id for one in neighbours(pages, page)]
    index = group.index(page_id) + by
    if 0 <= index < len(group):
        group.remove(page_id)
        # A page whose chapter is in the bin goes back under it when that is restored.
        chapter_id = chapters_by_page(pages)[page_id] if page.category == "chapter" else page.chapter
        notebook.move_page(workspace, page_id, chapter_id, group[index] if index < len(group) else None)


def pages_under(workspace: Workspace, page: Page) -> list[Page]:
    """The pages and the chapters that are filed directly under it."""
    pages = workspace.listed_pages(notebook.owner_id_of(page)) if page.category == "chapter" else []
    above = chapters_by_page(pages)
    return workspace.read_pages(one for one in pages if above[one.id] == page.id)


def pages_within(workspace: Workspace, page: Page) -> list[Page]:
    """All that a chapter holds, at any depth, in reading order."""
    pages = workspace.listed_pages(notebook.owner_id_of(page)) if page.category == "chapter" else []
    return workspace.read_pages(in_reading_order(pages, page.id))


def duplicate_page(workspace: Workspace, page_id: str) -> str:
    """A chapter is copied with its pages, which link to each other. Players know none of the copies."""
    page = workspace.get(PAGE, page_id)
    originals = [replace(page, name=copy_name(workspace, page)), *pages_within(workspace, page)]
    notebook.check_room(workspace, notebook.owner_id_of(page), len(originals))
    ids = {one.id: new_id() for one in originals}
    id_of = title_finder(workspace, notebook.owner_id_of(page))

    def copy_of(original: Page) -> Page:
        copy = to_document(workspace.games, PAGE, NewIds(ids).in_record(original))
        text, gm_text = (
            links.with_titles_linked(one, lambda title: ids.get(id_of(title) or ""))
            for one in (copy.text, copy.gm_text)
        )
        # It was read as the original was, but no file updates it.
        source = copy.source and replace(copy.source, path="")
        return replace(
            copy, text=text, gm_text=gm_text, known=False, shared=False, finished=False, source=source
        )

    copies = list(map(copy_of, originals))
    later = [
        one.position for one in workspace.pages(notebook.owner_id_of(page)) if one.position > page.position
    ]
    copies[0] = replace(copies[0], position=(page.position + min(later, default=page.position + 2)) / 2)
    patches = patches_of((None, copy) for copy in copies) + fixing_links(workspace, originals[1:])
    workspace.apply(Change(tr("Duplicate {name}", name=named(page)), patches))
    return ids[page_id]


def delete_chapter(workspace: Workspace, page_id: str) -> None:
    """It goes to the bin with its pages, at the same moment, and they come back with it."""
    chapter, moment = workspace.get(PAGE, page_id), workspace.now()
    pairs = ((one, replace(one, deleted=moment)) for one in (chapter, *pages_within(workspace, chapter)))
    workspace.apply(Change(tr("Delete {name}", name=named(chapter)), patches_of(pairs)))


def delete_page(workspace: Workspace, page_id: str) -> None:
    """It goes to the bin alone. What a chapter held stays in the chapter around it, if there is one."""
    page = workspace.get(PAGE, page_id)
    pairs = [(page, replace(page, deleted=workspace.now()))]
    if around := chapters_by_page(workspace.listed_pages(notebook.owner_id_of(page))).get(page_id):
        pairs += [(one, replace(one, chapter=around)) for one in pages_under(workspace, page)]
    workspace.apply(Change(tr("Delete {name}", name=named(page)), patches_of(pairs)))
