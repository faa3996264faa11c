"""Writes a notebook as a new folder: a subfolder for each chapter, a file for each page, and the pictures."""

import os
import re
import shutil
from itertools import count
from pathlib import Path, PurePosixPath

import msgspec

from core.exchange.disk import safe_file_name
from core.exchange.markdown_folder import front_matter, gm_text
from core.exchange.markdown_folder.files import name_key
from core.exchange.markdown_folder.fingerprint import fingerprint
from core.model import links
from core.model.documents import Page
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.progress import Progress, ignore_progress
from core.model.text import say, tr
from core.model.values import Json, plain
from core.play.notebook import target_of, with_current_names
from core.storage.errors import disk_cause
from core.workspace import Workspace

_SUFFIXES = {b"\x89P": ".png", b"\xff\xd8": ".jpg", b"RI": ".webp", b"GI": ".gif"}
# Obsidian cannot link to a name that holds one of these.
_UNLINKABLE = re.compile(r"[#^\[\]|%`]")
_LINK = re.compile(r"\[(?:\\.|[^\[\]\\])*\]\(cartable:[^()\s]+\)")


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
    def wikilink(written: str, bar: str) -> str:
        def made(document_id: str, label: str) -> str:
            target = target_of(workspace, document_id)
            if target is None or not (
                name := stems.get(document_id) or _UNLINKABLE.sub(" ", target.name).strip()
            ):
                return label
            words = re.sub(r"\\([^\w\[\]|]|_)", r"\1", label)
            unnamed = not target.name.strip() and not written.endswith(f"{links.OWN_WORDS})")
            return f"[[{name}]]" if unnamed or words == name else f"[[{name}{bar}{words}]]"

        return links.rewritten(written, made)

    def line_of(line: str) -> str:
        bar = "\\|" if line.lstrip("> ").startswith("|") else "|"
        return _LINK.sub(lambda found: wikilink(found[0], bar), line)

    return "\n".join(map(line_of, with_current_names(workspace, markdown).split("\n")))


def _note(workspace: Workspace, page: Page, order: int, stems: dict[str, str], picture: str) -> str:
    properties: dict[str, Json] = {"title": page.name} if page.name != stems[page.id] else {}
    properties |= {"kind": page.category, "order": order}
    if page.finished:
        properties["finished"] = True
    if page.person is not None:
        properties["person"] = msgspec.json.encode(plain(page.person)).decode()
    properties |= {"cartable": page.id, "fingerprint": fingerprint(page)}
    texts = [_with_wikilinks(workspace, text, stems) for text in (page.text, page.gm_text)]
    if headings := gm_text.secret_looking_headings(texts[0]):
        properties["public_headings"] = " ".join(headings)
    return (
        front_matter.written(properties) + (f"![[{picture}]]\n\n" if picture else "") + gm_text.joined(*texts)
    )


def export_notebook(
    workspace: Workspace, campaign_id: str, parent: Path, progress: Progress = ignore_progress
) -> Path:
    """Secrets included. Returns the folder that it made in `parent`: no file is ever replaced."""
    pages = workspace.pages(campaign_id)
    for header in workspace.owned(PAGE, campaign_id):
        # A page that cannot be read is refused, not left out in silence.
        workspace.get(PAGE, header.id)
    if not pages:
        raise Refusal(tr("This notebook has no page yet."))
    pictures = say("Pictures")
    members = {name_key(header.name) for header in workspace.members(campaign_id)}
    stems = _stems(pages, {name_key(pictures), *members})
    chapters = {page.id for page in pages if page.category == "chapter"}
    name = safe_file_name(workspace.campaign(campaign_id).name, "")
    names = (parent / (name if number == 1 else f"{name} {number}") for number in count(1))
    folder = next(one for one in names if not os.path.lexists(one))
    draft = parent / f".cartable-{os.urandom(4).hex()}.tmp"

    def write(path: PurePosixPath, content: bytes) -> None:
        (draft / path).parent.mkdir(exist_ok=True)
        (draft / path).write_bytes(content)

    try:
        draft.mkdir()
        for order, page in enumerate(pages, 1):
            progress(order, len(pages))
            picture = ""
            if image := workspace.picture(page.picture):
                picture = stems[page.id] + _SUFFIXES.get(image[:2], ".png")
                write(PurePosixPath(pictures, picture), image)
            chapter = next((stems[one] for one in (page.id, page.chapter) if one and one in chapters), "")
            note = _note(workspace, page, order, stems, picture)
            write(PurePosixPath(chapter, f"{stems[page.id]}.md"), note.encode())
        draft.rename(folder)
    except OSError as error:
        raise Refusal(
            tr("{file} could not be written: {cause}.", file=folder, cause=disk_cause(error))
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder
