"""The versions of a document that went out or came in through a file. Merges find their base among them."""

from typing import Annotated

from msgspec import Meta

from core.model.values import Stored

Digest = Annotated[str, Meta(max_length=64)]
PARTLY = "~"
SENT = "sent"
"""Among a campaign's versions, the part that records the number of the last file for the players."""
ERASED = "erased"
"""Among a character's, the part that has each erased diary page, with that page's versions as parents."""
MAX_FORGOTTEN = 20_000


class SharedVersion(Stored, frozen=True, array_like=True):
    # Which fields it is about: a character's own file and its campaign's do not hold the same.
    part: Digest
    id: Digest
    # Two or more after a merge. Some stand for versions of a library's history, which are not listed.
    parents: tuple[Digest, ...] = ()
    # Those fields as JSON, with a digest for each line of text. Empty where it is not known.
    skeleton: str = ""
    # Only of a file with no lineage: its fingerprint, which never leaves the library, its date or number,
    # and when it came in.
    ancestors: tuple[Digest, ...] = ()
    updated: float = 0
    received: float = 0
    # Ancestors of which only the ids are left, oldest first. A restored library may still be at one of them.
    forgotten: Annotated[tuple[Digest, ...], Meta(max_length=MAX_FORGOTTEN)] = ()
    # Only in a letter: it takes the reader to have this version, and does not list what came before.
    cut: bool = False

    @property
    def earlier(self) -> tuple[str, ...]:
        return (*self.forgotten, *self.parents)

    @property
    def part_of(self) -> str:
        """Of a version that is what was taken from another while conflicts wait: the id of that other."""
        return self.id.rpartition(PARTLY)[0]
