"""Makes the pages that a folder's notes and pictures stand for. Nothing is stored here."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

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
    title_of,
)
from core.exchange.markdown_folder.fingerprint import FOLDER
from core.exchange.markdown_folder.note import MarkdownNote, read_note, words_of
from core.exchange.markdown_folder.origins import Origin, Origins
from core.exchange.markdown_folder.references import Reference
from core.exchange.markdown_folder.splitting import heading_of, parts_of
from core.model.documents import AnyCampaign, Page, PageSource, Pin, new_id
from core.model.errors import Refusal
from core.model.markdown import links
from core.model.markdown.escaping import unescaped
from core.model.text import DisplayText, excerpt, say, tr
from core.model.values import MAX_ROWS, MAX_TEXT, Stored, typed
from core.play.roster.title_links import title_finder
from core.workspace import Workspace


class ReadPage(Struct, frozen=True):
    page: Page
    path: PurePosixPath
    # Of the file's contents.
    digest: str
    # The properties that an export wrote in its note.
    exported: dict[str, str] = {}
    # It names a picture that could not be read.
    lacks_picture: bool = False
    # It lists a pin that could not be read.
    lacks_pins: bool = False


class FolderReader:
    """Call `read_notes`, then `pages`."""

    def __init__(self, workspace: Workspace, campaign: AnyCampaign, folder: Folder, origins: Origins) -> None:
        self._campaign, self.folder, self._origins = campaign, folder, origins
        self._game = workspace.game_of(campaign)
        self._titled = title_finder(workspace, campaign.id)
        self._notes: dict[PurePosixPath, tuple[MarkdownNote, Origin]] = {}
        self._by_name: dict[str, list[PurePosixPath]] = {}
        self._by_alias: dict[str, PurePosixPath] = {}
        # The folders that hold notes, by the folder that they are in and their name.
        self._subfolders = {
            (one.parent, name_key(one.name)): one for path in folder.notes for one in path.parents[:-1]
        }
        # The note that is about a folder, and then the id of each folder's chapter.
        self._about: dict[PurePosixPath, Origin] = {}
        self._chapters: dict[PurePosixPath, str] = {}
        # For a note that was split, the id of the page that has a heading.
        self._by_heading: dict[tuple[PurePosixPath, str], str] = {}
        self._digests: dict[PurePosixPath, str] = {}
        self._picture_pages: dict[PurePosixPath, str] = {}
        self._made: list[ReadPage] = []
        self.pictures: dict[str, bytes] = {}
        self.remarks: list[tuple[PurePosixPath, DisplayText]] = []
        self.refused = list(folder.refused)

    def read_notes(self, is_public: Callable[[Path], bool], progress: Callable[[], object]) -> list[Origin]:
        """`is_public` is asked of the folder that each note is in."""
        for path in self.folder.notes:
            progress()
            remarks: list[DisplayText] = []
            try:
                source = self.folder.text(path, remarks)
            except Refusal as refusal:
                self.refused.append((path, refusal.reason))
                continue
            self.remarks += [(path, remark) for remark in remarks]
            self._take(read_note(path, source, is_public(self.folder.root / path.parent)))
        origins = [origin for _, origin in self._notes.values()]
        self._origins.find_former_root(origins, self._pictures_named)
        return origins

    def pages(self, progress: Callable[[], object]) -> list[ReadPage]:
        """In the notebook's order. `progress` is called for each note."""
        notes = sorted(self._notes.values(), key=lambda pair: _exported_order(pair[0]))
        for parts in [list(self._parts(*pair)) for pair in notes]:
            progress()
            whole = parts[0][1]
            chapter = self._chapter_of((whole.about or whole.path).parent)
            for note, origin in parts:
                self._add_page(note, origin, chapter if origin is whole else self._origins.id_of(whole))
        return self._made

    def _take(self, note: MarkdownNote) -> None:
        path, about = note.path, self._folder_of(note)
        origin = Origin(self.folder, path, note.title, note.digest, note.exported.get("cartable", ""), about)
        if about:
            self._about[about] = origin
        self._notes[path] = replace(note, category="chapter") if about else note, origin
        self._by_name.setdefault(name_key(path.stem), []).append(path)
        for alias in (note.title, *note.aliases):
            self._by_alias.setdefault(name_key(alias), path)

    def _folder_of(self, note: MarkdownNote) -> PurePosixPath | None:
        """The folder that the note is about: it bears its name, and is in it or, as in Notion, beside it."""
        path, kind = note.path, note.exported.get("kind")
        if kind not in (None, "chapter"):
            return None
        inside = len(path.parts) > 1 and (kind or name_key(path.stem) == name_key(path.parent.name))
        beside = (
            self._subfolders.get((path.parent, name_key(one))) for one in (path.stem, title_of(path.stem))
        )
        folders = (path.parent if inside else None, *beside)
        return next((one for one in folders if one and one not in self._about), None)

    def _parts(self, note: MarkdownNote, origin: Origin) -> Iterator[tuple[MarkdownNote, Origin]]:
        first, *others = parts_of(note, self._fits)
        yield first, origin
        seen: Counter[str] = Counter()
        for part in others:
            seen[part.title] += 1
            key = f"{self._origins.id_of(origin)}#{part.title[:300]}#{seen[part.title]}"
            of_part = Origin(self.folder, note.path, part.title, part=key)
            for heading in (part.title, *(heading_of(line) for line in part.lines if line.level)):
                self._by_heading.setdefault((note.path, words_of(heading)), self._origins.id_of(of_part))
            yield part, of_part
        if others:
            split = tr("It is too long for one page, and was split into {count}.", count=1 + len(others))
            self.remarks.append((note.path, split))

    def _fits(self, note: MarkdownNote) -> bool:
        """Whether both its texts fit a page once their links hold ids."""

        def longest(reference: Reference) -> str | None:
            if reference.target.lower().endswith(PICTURE_SUFFIXES):
                return links.link(new_id(), f"{reference.words} {reference.target} {say('Picture')}", True)
            made = self._link(reference, note)
            # A link to a heading can gain the mark of its author's own words.
            return f"{made}{links.OWN_WORDS}" if made and reference.heading else made

        sides = (True, False)
        return all(len(references.rewritten(note.text(side), longest)) <= MAX_TEXT for side in sides)

    def _blank(self, origin: Origin, chapter: str | None) -> Page:
        return Page(
            id=self._origins.id_of(origin),
            game=self._campaign.game,
            name=origin.title,
            campaign=self._campaign.id,
            chapter=chapter,
            source=PageSource(origin.source),
        )

    def _chapter_of(self, folder: PurePosixPath) -> str | None:
        """A chapter of the same name, in the same place in the notebook, serves."""
        if folder in self._about:
            return self._origins.id_of(self._about[folder])
        if folder.parts and folder not in self._chapters:
            parent = self._chapter_of(folder.parent)
            origin = Origin(self.folder, folder, title_of(folder.name), FOLDER)
            place = ("chapter", parent, origin.title)
            alike = (
                page
                for page in self._origins.pages.values()
                if (page.category, page.chapter, page.name) == place and page.deleted is None
            )
            chapter = None if self._origins.page_of(origin) else next(alike, None)
            chapter = chapter or replace(self._blank(origin, parent), category="chapter")
            self._chapters[folder] = chapter.id
            self._made.append(ReadPage(chapter, folder, FOLDER))
        return self._chapters.get(folder)

    def _add_page(self, note: MarkdownNote, origin: Origin, chapter: str | None) -> None:
        blank, place = self._blank(origin, chapter), len(self._made)
        own = self._picture(note.picture, note) if note.picture else None
        lacking = bool(note.picture) and own is None

        def replacement(reference: Reference, for_players: bool) -> str | None:
            nonlocal own, lacking
            if not reference.target.lower().endswith(PICTURE_SUFFIXES):
                return self._link(reference, note)
            if (path := self._picture(reference.target, note)) is None:
                lacking = True
                return None
            # Editors describe a picture by its file's name, which players must not read.
            words = "" if name_key(path.name) in name_key(reference.words) else reference.words
            # A picture in the GM's text must not become the one that players are shown.
            if reference.embed and (own == path or (for_players and own is None)):
                own = path
                return words
            page_id = self._picture_page(
                path, blank.id if note.category == "chapter" else chapter, for_players
            )
            return links.link(page_id, unescaped(words) or say("Picture"), own_words=bool(words))

        text, gm_text = (
            references.rewritten(note.text(side), partial(replacement, for_players=side)).strip("\n")
            for side in (True, False)
        )
        pins = [self._pin(written, note) for written in note.pins]
        page = replace(
            blank,
            source=PageSource(
                origin.source,
                "export" if note.exported else "players" if note.public else "gm",
                picture_for_players=note.public or not note.picture,
            ),
            category=note.category,
            text=text,
            gm_text=gm_text,
            picture=self._digests[own] if own else "",
            finished=note.exported.get("finished") == "true",
            person=self._person(note),
            pins=tuple({pin.page: pin for pin in pins if pin}.values())[:MAX_ROWS],
        )
        self._made.insert(place, ReadPage(page, note.path, note.digest, note.exported, lacking, None in pins))

    def _pin(self, written: str, note: MarkdownNote) -> Pin | None:
        with suppress(Refusal, ValueError):
            link, x, y = written.rsplit(maxsplit=2)
            (page_id,) = links.linked_ids(references.rewritten(link, partial(self._link, note=note)))
            return typed({"page": page_id, "x": float(x), "y": float(y)}, Pin)
        remark = tr(
            "The pin “{pin}” was not read: it needs a page’s link, then two numbers from 0 to 1.",
            pin=excerpt(written),
        )
        self.remarks.append((note.path, remark))
        return None

    def _person(self, note: MarkdownNote) -> Stored | None:
        if written := note.exported.get("person"):
            with suppress(Refusal, msgspec.DecodeError, RecursionError):
                return typed(msgspec.json.decode(written), self._game.people.values_type)
            self.remarks.append((note.path, tr("Its game values do not suit this game, and were left out.")))
        return None

    def _picture(self, written: str, note: MarkdownNote) -> PurePosixPath | None:
        path = self.folder.picture_named(written, note.path)
        if path is None:
            missing = tr(
                "The picture “{name}” is not in the folder, and was not read.", name=excerpt(written)
            )
            if (note.path, missing) not in self.remarks[-20:]:
                self.remarks.append((note.path, missing))
        return path if path and self._digest(path) else None

    def _digest(self, path: PurePosixPath) -> str:
        """Reads that picture, once. Empty if it cannot be read."""
        if path not in self._digests:
            self._digests[path] = ""
            try:
                image = self.folder.picture(path)
                self._digests[path] = hashlib.sha256(image).hexdigest()
                self.pictures[self._digests[path]] = image
            except Refusal as refusal:
                self.refused.append((path, refusal.reason))
        return self._digests[path]

    def _pictures_named(self) -> set[str]:
        """The digests of the pictures that could be those of the notes' pages."""
        paths = (
            self.folder.picture_named(name, note.path)
            for note, _ in self._notes.values()
            for name in (note.picture, *(one.target for one in references.found_in(note.text(True))))
        )
        return {self._digest(path) for path in paths if path}

    def _picture_page(self, path: PurePosixPath, chapter: str | None, for_players: bool) -> str:
        """A page has one picture, so each further one gets a page of its own."""
        if path not in self._picture_pages:
            digest = self._digests[path]
            origin = Origin(self.folder, path, tidy(path.stem), digest)
            source = PageSource(origin.source, picture_for_players=for_players)
            page = replace(self._blank(origin, chapter), picture=digest, source=source)
            self._picture_pages[path] = page.id
            self._made.append(ReadPage(page, path, digest))
        return self._picture_pages[path]

    def _link(self, reference: Reference, note: MarkdownNote) -> str | None:
        """None for what leads to no page or character: it stays as it was written.

        A label holds its author's words, or else the name that they wrote: no heading, path or other title.
        """
        if not reference.target:
            return reference.words or None
        stem = re.sub(
            f"({'|'.join(map(re.escape, NOTE_SUFFIXES))})$", "", reference.target, flags=re.IGNORECASE
        )
        file_name = stem.replace("\\", "/").rpartition("/")[2]
        name, words = title_of(file_name), unescaped(reference.words)
        path = nearest(stem, note.path, self._by_name.get(name_key(file_name), ()))
        if path := path or (self._by_alias.get(name_key(stem)) if reference.wiki else None):
            target, origin = self._notes[path]
            part = self._by_heading.get((path, words_of(reference.heading.rpartition("#")[2])))
            page_id, title = part or self._origins.id_of(origin), target.title or say("Unnamed")
            # An alias is its author's choice of words.
            by_alias = name_key(name) not in (name_key(title_of(path.stem)), name_key(title))
            label = words or (name if target.title else title)
            return links.link(page_id, label, bool(part) or (label != title and bool(words or by_alias)))
        found = self._titled(name) if reference.wiki else None
        return links.link(found, words or name, words not in ("", name)) if found else None


def _exported_order(note: MarkdownNote) -> int:
    order = note.exported.get("order", "")
    return int(order) if re.fullmatch("[0-9]{1,9}", order) else 10**9
