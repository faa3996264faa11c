"""Finds the page that a file gave at an earlier import, or an id for a new one.

A page is found by the id that an export wrote, by its file's place, or, if it has no source, by a file that
has not changed. Anything less sure gets a new page.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from msgspec import Struct

from core.exchange.markdown_folder.files import Folder, tidy
from core.exchange.markdown_folder.fingerprint import FOLDER, digest_of, file_digest
from core.model.documents import Page
from core.model.kinds import PAGE
from core.storage.errors import Unreadable
from core.workspace import Workspace


class Origin(Struct, frozen=True):
    """A file, a part of one, or a folder, that is to be a page."""

    folder: Folder
    path: PurePosixPath
    title: str = ""
    # Of the file's contents. `FOLDER` for a folder, and empty for a further part of a note.
    digest: str = ""
    # The id that an export wrote in the file.
    exported_id: str = ""
    # The folder that this note is about. A folder keeps its chapter when it gains a note.
    about: PurePosixPath | None = None
    # For a further part of a long note: the id of the note's page, and what tells this part from the others.
    part: str = ""

    @property
    def source(self) -> str:
        """What `PageSource.path` keeps."""
        return self.part or _place(self.folder.root, self.path)


def _place(root: Path, path: PurePosixPath) -> str:
    # Two names can differ only by how an accent is stored, and a name can hold any byte.
    return os.fsencode(root / path).decode(errors="backslashreplace")[-4000:]


class Origins:
    def __init__(self, workspace: Workspace, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        # Those in the bin too.
        self.pages: dict[str, Page] = {}
        for header in workspace.binned(PAGE):
            if header.owner == campaign_id:
                with suppress(Unreadable):
                    self.pages[header.id] = workspace.get(PAGE, header.id)
        self.pages |= {page.id: page for page in workspace.pages(campaign_id)}
        self._by_place = {page.source.path: page for page in self.pages.values() if page.source}
        self._by_digest: dict[str, list[Page]] = {}
        for page in self.pages.values():
            self._by_digest.setdefault(file_digest(page), []).append(page)
        # Where each folder that was moved or copied whole was first imported from.
        self._former_roots: dict[Folder, Path] = {}
        # By source, the ids given in this import.
        self._ids: dict[str, str] = {}
        self._taken: set[str] = set()

    def find_former_root(self, notes: Sequence[Origin], pictures: Callable[[], set[str]]) -> None:
        """Notes a folder imported earlier that had all these notes, unchanged and with the same pictures.

        One note that is alike proves nothing: its links could lead to other notes.
        """
        if not notes or any(one.source in self._by_place for one in notes):
            return
        first = notes[0]
        for page in self._by_digest.get(first.digest, ()):
            parents = Path(page.source.path).parents if page.source else ()
            for root in parents[len(first.path.parts) - 1 :][:1]:
                pages = [self._unchanged_at(root, one) for one in notes]
                if all(pages) and {one.picture for one in pages if one} <= {"", *pictures()}:
                    self._former_roots[first.folder] = root
                    return

    def recognise(self, origins: Sequence[Origin]) -> None:
        """Gives each its page, if it has one. The surer signs are tried first, for all of them."""
        for sign in (self._exported, self._same_place, self._former_place, self._without_source):
            for origin in origins:
                if origin.source not in self._ids:
                    self._give(origin, (one for one in sign(origin) if one in self.pages))

    def page_of(self, origin: Origin) -> Page | None:
        self.recognise([origin])
        return self.pages.get(self._ids.get(origin.source, ""))

    def id_of(self, origin: Origin) -> str:
        self.recognise([origin])
        if origin.source not in self._ids:
            self._give(origin, (one for one in self._new_ids(origin) if one not in self.pages))
        return self._ids[origin.source]

    def _give(self, origin: Origin, ids: Iterator[str]) -> None:
        if free := next((one for one in ids if one not in self._taken), None):
            self._ids[origin.source] = free
            self._taken.add(free)

    def _derived(self, key: str) -> str:
        """Two libraries that import the same folder into the same campaign agree on its ids."""
        return digest_of(f"{self._campaign_id}/{key}")

    def _named(self, origin: Origin) -> list[str]:
        if origin.part:
            return [self._derived(origin.part)]
        paths = filter(None, (origin.path, origin.about))
        return [self._derived(tidy(f"{origin.folder.name}/{path}")) for path in paths]

    def _new_ids(self, origin: Origin) -> Iterator[str]:
        yield from self._exported(origin)[1:]
        yield self._named(origin)[0]
        yield from (self._derived(f"{origin.source}/{number}") for number in count())

    def _exported(self, origin: Origin) -> list[str]:
        return [origin.exported_id, self._derived(origin.exported_id)] if origin.exported_id else []

    def _same_place(self, origin: Origin) -> list[str]:
        places = (origin.source, _place(origin.folder.root, origin.about) if origin.about else None)
        return [self._by_place[place].id for place in places if place in self._by_place]

    def _unchanged_at(self, root: Path, origin: Origin) -> Page | None:
        page = self._by_place.get(_place(root, origin.path))
        return page if page and file_digest(page) == origin.digest else None

    def _former_place(self, origin: Origin) -> list[str]:
        root = self._former_roots.get(origin.folder)
        page = self._unchanged_at(root, origin) if root else None
        return [page.id] if page else []

    def _without_source(self, origin: Origin) -> list[str]:
        """Pages imported in format 2, or in another library. No import replaces the text of the latter."""
        named = (self.pages[one] for one in self._named(origin) if one in self.pages)
        pages = [one for one in named if file_digest(one) in (origin.digest, FOLDER, "")]
        if origin.digest not in (FOLDER, ""):
            pages += [one for one in self._by_digest.get(origin.digest, ()) if one.name == origin.title]
        return [one.id for one in pages if one.source is None]
