"""Writes a notebook as a new folder: a subfolder for each chapter, a file for each page, and the pictures."""

import os
import re
import shutil
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath

import msgspec

from core.exchange.disk import not_written, safe_file_name
from core.exchange.markdown_folder import front_matter, sides
from core.exchange.markdown_folder.files import name_key
from core.exchange.markdown_folder.fingerprint import fingerprint
from core.model.documents import Page
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.markdown import links
from core.model.markdown.campaign_notes import notes_page
from core.model.markdown.parser import table_rows
from core.model.pictures import clean_picture, picture_suffix
from core.model.progress import Progress, ignore_progress
from core.model.text import join, say, tr
from core.model.values import Json, plain
from core.play.log.visibility import is_known
from core.play.notebook.contents import chapters_around, chapters_by_page
from core.play.notebook.maps import pins_of
from core.play.notebook.notebook import target_of, with_current_names
from core.storage.errors import Unreadable
from core.workspace import Workspace

# Obsidian cannot link to a name that holds one of these.
_UNLINKABLE = re.compile(r"[#^\[\]|%`]")


def _stems(pages: list[Page], reserved: set[str]) -> dict[str, str]:
    """Each is used once in the whole folder, so that a link needs no path."""
    stems, taken, numbers = {}, set(reserved), count(2)
    for page in pages:
        plain_name = re.sub(
            r"\.(?=(md|markdown|png|jpe?g|webp|gif)$)", " ", page.name.strip(), flags=re.IGNORECASE
        )
        stem = first = safe_file_name(_UNLINKABLE.sub(" ", plain_name), "")
        while name_key(stem) in taken:
            stem = f"{first} {next(numbers)}"
        taken.add(name_key(stem))
        stems[page.id] = stem
    return stems


def _with_wikilinks(workspace: Workspace, markdown: str, stems: dict[str, str]) -> str:
    def wikilink(bar: str, link: links.Link) -> str:
        target = target_of(workspace, link.target_id)
        name = target and (stems.get(target.id) or _UNLINKABLE.sub(" ", target.name).strip())
        if not (target and name):
            return link.label
        words = re.sub(r"\\([^\w\[\]|]|_)", r"\1", link.label)
        unnamed = not (target.name.strip() or link.own_words)
        return f"[[{name}]]" if unnamed or words == name else f"[[{name}{bar}{words}]]"

    rows = table_rows(markdown)
    return "\n".join(
        # In a table, the bar before a link's words is escaped.
        links.replaced(line, partial(wikilink, "\\|" if number in rows else "|"))
        for number, line in enumerate(markdown.split("\n"))
    )


def _note(workspace: Workspace, page: Page, order: int, stems: dict[str, str], picture: str) -> str:
    properties: dict[str, Json] = {"title": page.name} if page.name != stems[page.id] else {}
    properties |= {"kind": page.category, "order": order}
    if page.finished:
        properties["finished"] = True
    if page.person is not None:
        properties["person"] = msgspec.json.encode(plain(page.person)).decode()
    if pins := pins_of(workspace, page):
        properties["pins"] = [f"[[{stems[pin.page]}]] {pin.x} {pin.y}" for pin, _ in pins]
    # Only its callout is for the players, even if the folder is imported as theirs.
    properties |= {"public": False, "cartable": page.id, "fingerprint": fingerprint(page)}

    def as_players_read(link: links.Link) -> links.Link | str:
        return with_current_names(workspace, str(link)) if is_known(workspace, link.target_id) else link

    text = _with_wikilinks(workspace, links.replaced(page.text, as_players_read), stems)
    gm_text = _with_wikilinks(workspace, with_current_names(workspace, page.gm_text), stems)
    text = "\n\n".join(filter(None, (picture and f"![[{picture}]]", text)))
    return front_matter.written(properties) + sides.exported_body(text, gm_text)


def _folder_of(page: Page, above: dict[str, str | None], stems: dict[str, str]) -> PurePosixPath:
    """A folder for each chapter that the page is in. A chapter's own note is in its folder."""
    own = [page.id] if page.category == "chapter" else []
    return PurePosixPath(*(stems[one] for one in reversed((*own, *chapters_around(above, page.id)))))


def export_notebook(
    workspace: Workspace, campaign_id: str, parent: Path, progress: Progress = ignore_progress
) -> Path:
    """Secrets included. Returns the folder that it made in `parent`: no file is ever replaced."""
    pages = workspace.pages(campaign_id)
    for header in workspace.owned(PAGE, campaign_id):
        # A page that cannot be read is refused, not left out in silence.
        workspace.get(PAGE, header.id)
    with suppress(Unreadable):
        if (campaign := workspace.campaign(campaign_id)).notes.strip():
            pages = [*pages, notes_page(campaign)]
    if not pages:
        raise Refusal(tr("This notebook has no page yet."))
    pictures = say("Pictures")
    members = {name_key(header.name) for header in workspace.members(campaign_id)}
    stems = _stems(pages, {name_key(pictures), *members})
    above = chapters_by_page(pages)
    # Its header can be read even when the campaign is damaged.
    title = next((one.name for one in workspace.campaigns() if one.id == campaign_id), "")
    name = safe_file_name(str(join((tr("GM only"), title), " - ")), "")
    names = (parent / (name if number == 1 else f"{name} {number}") for number in count(1))
    folder = next(one for one in names if not os.path.lexists(one))
    draft = parent / f".cartable-{os.urandom(4).hex()}.tmp"

    def write(path: PurePosixPath, content: bytes) -> None:
        (draft / path).parent.mkdir(parents=True, exist_ok=True)
        (draft / path).write_bytes(content)

    try:
        draft.mkdir()
        for order, page in enumerate(pages, 1):
            progress(order, len(pages))
            picture = ""
            if image := workspace.picture(page.picture):
                # One that is damaged goes out as it is: the folder is the GM's own.
                with suppress(Refusal):
                    image = clean_picture(image)
                picture = stems[page.id] + picture_suffix(image)
                write(PurePosixPath(pictures, picture), image)
            note = _note(workspace, page, order, stems, picture)
            write(_folder_of(page, above, stems) / f"{stems[page.id]}.md", note.encode())
        draft.rename(folder)
    except OSError as error:
        raise not_written(folder, error) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder
