"""What a file would change in the library, line by line."""

from collections.abc import Collection, Mapping

from msgspec import Struct, field

from core.exchange.cartable.format import FileContents
from core.exchange.merge.bases import BaseFinder
from core.exchange.merge.choices import DocumentMerge, MergeChoice
from core.exchange.merge.hidden import replacement
from core.model.changes import Key, Patch, patches_between
from core.model.documents import EditedDocument
from core.model.log.entry import AnyEntry
from core.model.merge.shared_versions import SharedVersion
from core.model.text import DisplayText


class MergeGroup(Struct, frozen=True):
    """The lines about one document: those of its merge, then those that stand alone."""

    title: DisplayText
    merge: DocumentMerge | None
    others: tuple[MergeChoice, ...] = ()
    # False in a player's copy of a campaign, from which nothing is hidden.
    has_players: bool = True

    @property
    def lines(self) -> tuple[MergeChoice, ...]:
        return (*(self.merge.lines if self.merge else ()), *self.others)

    def patches(self, chosen: Collection[MergeChoice] | None) -> tuple[Patch, ...]:
        """With None, the file wins in every field."""
        own: tuple[Patch, ...] = ()
        if merge := self.merge:
            own = patches_between(merge.ours, self._whole(merge) if chosen is None else merge.result(chosen))
        taken = (line for line in self.others if (line.replaces if chosen is None else line in chosen))
        # A page that leaves the bin is hidden, which the file may ask for too.
        return (*own, *(patch for line in taken for patch in line.difference.patches if patch not in own))

    @property
    def hides_something(self) -> bool:
        """Whether taking the whole file stops short of it, so that players learn nothing."""
        return self.merge is not None and self._whole(self.merge) != self.merge.theirs

    def _whole(self, merge: DocumentMerge) -> EditedDocument:
        return replacement(merge) if self.has_players else merge.theirs


class Comparison(Struct, frozen=True, kw_only=True):
    # With the ids that its documents have, or will have, in the library.
    contents: FileContents
    # The library's copy of what the file is about, if it has one.
    known: EditedDocument | None
    parts: tuple[MergeGroup, ...] = ()
    # What is done whichever lines are ticked: creating it, or taking it out of the bin.
    certain: tuple[Patch, ...] = ()
    certain_entries: tuple[AnyEntry, ...] = ()
    # Both parents of the merge, and their ancestors, where the library lacks them.
    shared: Mapping[Key, tuple[SharedVersion, ...]] = field(default_factory=dict)
    finders: Mapping[Key, BaseFinder] = field(default_factory=dict)
    # The documents that seem older than in the last file.
    late: frozenset[Key] = frozenset()
    # Done first, and seen by no one: ids of rows, say.
    bookkeeping: tuple[Patch, ...] = ()
    older: bool = False
    # A file for the players has come back to the GM's library.
    at_source: bool = False
    our_time: float = 0
    their_time: float = 0

    @property
    def lines(self) -> list[MergeChoice]:
        return [line for part in self.parts for line in part.lines]

    def versions_to_store(
        self, taken: Collection[MergeChoice] | None
    ) -> dict[Key, tuple[SharedVersion, ...]]:
        """A file that seems older than the last becomes the last only if something is `taken` from it."""
        accepted = taken is None or any(line.late for line in taken)
        return {key: versions for key, versions in self.shared.items() if accepted or key not in self.late}

    @property
    def needs_choice(self) -> bool:
        """False when nothing that is already in the library would be replaced."""
        if self.contents.invitation and all(line.status == "kept" for line in self.lines):
            # It is opened for its key: to be told that it brings nothing would make a player cancel.
            return False
        return bool(self.parts)
