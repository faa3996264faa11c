"""The table that ties characters to a shared folder. No document, export or message holds its secrets."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from core.model.errors import Refusal
from core.model.text import tr
from core.storage import schema
from core.storage.codec import PatchMismatch


class FolderLink(Struct, frozen=True, kw_only=True):
    """One invitation, in the library of the GM who gave it or of the player who took it."""

    campaign: str
    character: str
    folder: str
    gm: bool
    # What this library writes with: the campaign's secret for the GM, the invitation's key for a player.
    secret: bytes
    # The name of the GM's directory in the folder.
    directory: str
    # For the GM: how many invitations this character had before.
    earlier: int = 0
    withdrawn: bool = False
    # The numbers of the last letters, each way, and when the one that was taken came. 0 for none.
    sent: float = 0
    taken: float = 0
    heard: float = 0
    # How many of its lines wait for a decision, and whether an edit made here since may have settled some.
    waiting: int = 0
    look_again: bool = False

    def __repr__(self) -> str:
        return f"FolderLink({self.campaign}, {self.character})"


Swap = tuple[FolderLink | None, FolderLink | None]
"""A link as it was read, and as it is to be. None is no link."""


def load(connection: sqlite3.Connection) -> list[FolderLink]:
    """Campaign by campaign. Those that cannot be read are passed over."""
    links = []
    for (body,) in connection.execute("SELECT body FROM folder_links ORDER BY campaign, character"):
        with suppress(msgspec.DecodeError, TypeError):
            links.append(msgspec.json.decode(body, type=FolderLink))
    return links


def check_not_shared(library_file: Path, place: Path) -> None:
    """Refuses to put a copy of that library in one of its shared folders, where the table could read it."""
    links = []
    # A library that is old or damaged is backed up all the same.
    with suppress(sqlite3.Error), closing(schema.open_file(library_file, mode="ro")) as connection:
        links = load(connection)
    if any(is_within(place, Path(link.folder)) for link in links):
        raise Refusal(tr("A backup holds all your secrets. Keep it outside the table’s shared folder."))


def is_within(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def swap(connection: sqlite3.Connection, swaps: Iterable[Swap]) -> None:
    """Refuses a link that has changed since it was read: another exchange came first."""
    for before, after in swaps:
        link = before or after
        assert link
        key = link.campaign, link.character
        if before != next((one for one in load(connection) if (one.campaign, one.character) == key), None):
            raise PatchMismatch
        connection.execute("DELETE FROM folder_links WHERE campaign = ? AND character = ?", key)
        if after:
            connection.execute(
                "INSERT INTO folder_links VALUES (?, ?, ?)", (*key, msgspec.json.encode(after))
            )
