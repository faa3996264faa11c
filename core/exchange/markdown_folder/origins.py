"""Finds the page that a file gave at an earlier import, or an id for a new one."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import PurePosixPath

from msgspec import Struct

from core.exchange.markdown_folder.files import Folder, tidy
from core.exchange.markdown_folder.note import digest_of
from core.model.documents import Page
from core.model.kinds import PAGE
from core.storage.errors import Unreadable
from core.workspace import Workspace


class Origin(Struct, frozen=True):
    """A file, a part of one, or a folder, that is to be a page."""

    folder: Folder
    path: PurePosixPath
    title: str = ""
    # Of the file's contents. Empty for a folder.
    digest: str = ""
    # The id that an export wrote in the file.
    exported_id: str = ""
    # The folder that this note is about. A folder keeps its chapter when it gains a note.
    about: PurePosixPath | None = None
    # For a further part of a long note: the id of the note's page, and what tells this part from the others.
    part: str = ""
    # Gives the digests of the pictures that the note shows.
    pictures: Callable[[], set[str]] = set

    @property
    def source(self) -> str:
        """What `Page.source` keeps."""
        return self.part or _source(self.folder, self.path)


def _source(folder: Folder, path: PurePosixPath) -> str:
    # Two names can differ only by how an accent is stored, and a name can hold any byte.
    return os.fsencode(folder.root / path).decode(errors="backslashreplace")[-4000:]


def has_its_file(page: Page) -> bool:
    """Whether what it was imported from is still where it was."""
    return os.path.lexists(page.source)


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
        self._by_source = {page.source: page.id for page in self.pages.values()}
        self._by_contents: dict[tuple[str, str], list[Page]] = {}
        for page in reversed(self.pages.values()):
            self._by_contents.setdefault((page.name, page.imported.partition(" ")[0]), []).append(page)
        # By source, the ids given in this import.
        self._ids: dict[str, str] = {}
        self._taken: set[str] = set()
        self._tried: set[str] = set()

    def recognise(self, origins: Sequence[Origin]) -> None:
        """Gives each its page, if it has one. The surer signs are tried first, for all of them."""
        origins = [one for one in origins if one.source not in self._tried]
        self._tried.update(one.source for one in origins)
        differing = {one.folder for one in origins if (one.title, one.digest) not in self._by_contents}

        def moved_or_copied(origin: Origin) -> list[str]:
            """A folder is a copy only if all its notes are here: the same link could lead to another note."""
            copy = origin.folder not in differing
            return [one.id for one in self._same_contents(origin) if copy or not has_its_file(one)]

        for sign in (self._exported, self._same_place, moved_or_copied, self._same_name):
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
        sources = (origin.source, origin.about and _source(origin.folder, origin.about))
        return [self._by_source.get(source, "") for source in sources if source]

    def _same_contents(self, origin: Origin) -> list[Page]:
        """The same words can name other pictures in another folder."""
        alike = self._by_contents.get((origin.title, origin.digest), ()) if origin.digest else ()
        return [
            page
            for page in alike
            if not (page.source and page.picture) or page.picture in origin.pictures() | {origin.digest}
        ]

    def _same_name(self, origin: Origin) -> list[str]:
        """For pages with no source: imported by an earlier release, or in another library."""
        return [one for one in self._named(origin) if one in self.pages and not self.pages[one].source]
