"""Makes the pages that a folder's notes and pictures stand for. Nothing is stored here."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.exchange.markdown_folder import references
from core.exchange.markdown_folder.files import (
    NOTE_SUFFIXES,
    PICTURE_SUFFIXES,
    Folder,
    name_key,
    nearest,
    tidy,
    too_long,
)
from core.exchange.markdown_folder.note import MarkdownNote, digest_of, read_note
from core.exchange.markdown_folder.references import Reference
from core.games import game_of
from core.model import links
from core.model.documents import AnyCampaign, Page
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.text import DisplayText, excerpt, say, tr
from core.model.values import MAX_TEXT, Stored, typed
from core.play.title_links import title_finder
from core.workspace import Workspace

Reducer = Callable[[bytes], bytes]
"""Gives a picture at the size at which the library keeps it, or nothing if it cannot be read."""


class ReadPage(Struct, frozen=True):
    page: Page
    path: PurePosixPath
    # Of the file's text.
    digest: str = ""
    # The page's fingerprint when an export wrote the file.
    exported_as: str = ""
    # It names a picture that could not be read.
    lacks_picture: bool = False


class FolderReader:
    def __init__(self, workspace: Workspace, campaign: AnyCampaign, folder: Folder, reduce: Reducer) -> None:
        self._workspace, self._campaign, self._folder, self._reduce = workspace, campaign, folder, reduce
        self._known = {page.id: page for page in workspace.pages(campaign.id)}
        self._by_origin = {
            (page.name, page.imported.partition(" ")[0]): page.id for page in self._known.values()
        }
        self._titled = title_finder(workspace, campaign.id)
        self._notes: dict[PurePosixPath, MarkdownNote] = {}
        self._ids: dict[PurePosixPath, str] = {}
        self._taken: set[str] = set()
        self._by_name: dict[str, list[PurePosixPath]] = {}
        self._by_alias: dict[str, PurePosixPath] = {}
        self._chapters: dict[PurePosixPath, str] = {}
        self._digests: dict[PurePosixPath, str] = {}
        # Pages that have no note: a folder's chapter, or a picture that could not be its note's own.
        self._further: list[ReadPage] = []
        self.pictures: dict[str, bytes] = {}
        self.remarks: list[tuple[PurePosixPath, DisplayText]] = []
        self.refused = list(folder.refused)

    def read(self, progress: Callable[[], object]) -> list[ReadPage]:
        """`progress` is called twice for each note."""
        for path in self._folder.notes:
            progress()
            self._take(path)
        pages = []
        for note in sorted(self._notes.values(), key=_exported_order):
            progress()
            before = len(self._further)
            made = self._page(note)
            if max(map(len, (made.page.name, made.page.text, made.page.gm_text))) > MAX_TEXT:
                self.refused.append((note.path, too_long().reason))
                pages += self._further[before:]
            else:
                further = self._further[before:]
                pages += sorted((made, *further), key=lambda one: one.page.category != "chapter")
        return pages

    def _take(self, path: PurePosixPath) -> None:
        remarks: list[DisplayText] = []
        try:
            source = self._folder.text(path, remarks)
            if len(source) > 3 * MAX_TEXT:
                raise too_long()
            note = read_note(path, source)
        except Refusal as refusal:
            self.refused.append((path, refusal.reason))
            return
        self.remarks += [(path, remark) for remark in remarks]
        about_folder = len(path.parts) > 1 and name_key(path.stem) == name_key(path.parent.name)
        if about_folder and note.exported.get("kind", "chapter") == "chapter":
            note = replace(note, category="chapter")
        self._notes[path] = note
        # A folder keeps its chapter when it gains a note.
        place = path.parent if about_folder else path
        self._ids[path] = self._id(place, note.title, note.digest, note.exported.get("cartable", ""))
        if note.category == "chapter" and (about_folder or (note.exported and len(path.parts) > 1)):
            self._chapters.setdefault(path.parent, self._ids[path])
        self._by_name.setdefault(name_key(path.stem), []).append(path)
        for alias in (note.title, *note.aliases):
            self._by_alias.setdefault(name_key(alias), path)

    def _id(self, path: PurePosixPath, title: str, digest: str, exported_id: str = "") -> str:
        """That of the page which this file gave, or came from, even if its folder has been renamed since."""
        keys = (*filter(None, [exported_id]), tidy(f"{self._folder.name}/{path}"))
        derived = [digest_of(f"{self._campaign.id}/{key}") for key in keys]
        candidates = (exported_id, *derived, self._by_origin.get((title, digest)))
        chosen = next((one for one in candidates if one in self._known and one not in self._taken), None)
        for one in derived if chosen is None else ():
            chosen = chosen or (one if one not in self._taken else None)
        # Two names can differ only by how an accent is stored.
        chosen = chosen or digest_of(f"{derived[-1]}{len(self._taken)}")
        self._taken.add(chosen)
        return chosen

    def _blank(self, page_id: str, name: str) -> Page:
        return Page(id=page_id, game=self._campaign.game, name=name, campaign=self._campaign.id)

    def _chapter_of(self, path: PurePosixPath) -> str | None:
        """Chapters do not nest, so a deeper folder is named after those above it too."""
        folder = path.parent
        if folder.parts and folder not in self._chapters:
            name = tidy(" › ".join(folder.parts))
            alike = self._workspace.find(PAGE, self._titled(name) or "-")
            if alike and alike.category == "chapter":
                self._chapters[folder] = alike.id
                self._further.append(ReadPage(alike, folder))
            else:
                self._chapters[folder] = self._id(folder, name, "folder")
                chapter = replace(self._blank(self._chapters[folder], name), category="chapter")
                self._further.append(ReadPage(chapter, folder, "folder"))
        return self._chapters.get(folder)

    def _page(self, note: MarkdownNote) -> ReadPage:
        chapter = self._chapter_of(note.path)
        own = self._picture(note.picture, note) if note.picture else None
        lacking = bool(note.picture) and own is None

        def replacement(reference: Reference, public: bool) -> str | None:
            nonlocal own, lacking
            if not reference.target.lower().endswith(PICTURE_SUFFIXES):
                return self._link(reference, note)
            if (path := self._picture(reference.target, note)) is None:
                lacking = True
                return None
            # A picture in the GM's text must not become the one that players are shown.
            if public and reference.embed and own in (None, path):
                own = path
                return reference.words
            return self._linked(self._picture_page(path, chapter), tidy(path.stem), reference)

        text = references.rewritten(note.text, lambda one: replacement(one, True))
        gm_text = references.rewritten(note.gm_text, lambda one: replacement(one, False))
        page = replace(
            self._blank(self._ids[note.path], note.title),
            category=note.category,
            chapter=None if note.category == "chapter" else chapter,
            text=text.strip("\n"),
            gm_text=gm_text,
            picture=self._digests[own] if own else "",
            finished=note.exported.get("finished") == "true",
            person=self._person(note),
        )
        return ReadPage(page, note.path, note.digest, note.exported.get("fingerprint", ""), lacking)

    def _person(self, note: MarkdownNote) -> Stored | None:
        if written := note.exported.get("person"):
            with suppress(Refusal, msgspec.DecodeError, RecursionError):
                return typed(msgspec.json.decode(written), game_of(self._campaign.game).people.values_type)
            self.remarks.append((note.path, tr("Its game values do not suit this game, and were left out.")))
        return None

    def _picture(self, written: str, note: MarkdownNote) -> PurePosixPath | None:
        path = self._folder.picture_named(written, note.path)
        if path is None:
            missing = tr(
                "The picture “{name}” is not in the folder, and was not read.", name=excerpt(written)
            )
            self.remarks.append((note.path, missing))
        elif path not in self._digests:
            self._digests[path] = ""
            try:
                if not (image := self._reduce(self._folder.picture(path))):
                    raise Refusal(tr("it is not a whole PNG, JPEG, WebP or GIF picture"))
                self._digests[path] = hashlib.sha256(image).hexdigest()
                self.pictures[self._digests[path]] = image
            except Refusal as refusal:
                self.refused.append((path, refusal.reason))
        return path if path and self._digests[path] else None

    def _picture_page(self, path: PurePosixPath, chapter: str | None) -> str:
        """A page has one picture, so each further one gets a page of its own."""
        if path not in self._ids:
            name, digest = tidy(path.stem), self._digests[path]
            self._ids[path] = self._id(path, name, digest)
            page = replace(self._blank(self._ids[path], name), picture=digest, chapter=chapter)
            self._further.append(ReadPage(page, path, digest))
        return self._ids[path]

    def _link(self, reference: Reference, note: MarkdownNote) -> str | None:
        """None for what leads to no page or character: it stays as it was written."""
        if not reference.target:
            return reference.words or reference.heading.lstrip("^") or None
        stem = re.sub(
            f"({'|'.join(map(re.escape, NOTE_SUFFIXES))})$", "", reference.target, flags=re.IGNORECASE
        )
        name = stem.replace("\\", "/").rpartition("/")[2]
        path = nearest(stem, note.path, self._by_name.get(name_key(name), ()))
        if path := path or (self._by_alias.get(name_key(stem)) if reference.wiki else None):
            title = self._notes[path].title or say("Unnamed")
            # An alias is its author's choice of words.
            by_alias = name_key(name) not in (name_key(path.stem), name_key(title))
            return self._linked(
                self._ids[path], title, replace(reference, words=reference.words or name * by_alias)
            )
        found = self._titled(name) if reference.wiki else None
        return self._linked(found, name, reference) if found else None

    def _linked(self, document_id: str, name: str, reference: Reference) -> str:
        heading = reference.heading.lstrip("^").replace("#", " › ")
        words = re.sub(r"\\(\W|_)", r"\1", reference.words) or (f"{name} › {heading}" if heading else name)
        return links.link(document_id, words, own_words=words != name)


def _exported_order(note: MarkdownNote) -> int:
    order = note.exported.get("order", "")
    return int(order) if re.fullmatch("[0-9]{1,9}", order) else 10**9
