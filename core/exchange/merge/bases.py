"""Finds the version at which the library's copy and a file's parted."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import msgspec
from msgspec import Struct, inspect

from core.exchange.cartable.ancestry import parting, without_repeats
from core.exchange.cartable.fingerprints import derived_id, fingerprint
from core.exchange.cartable.format import Ancestry
from core.exchange.cartable.lineage import Lineage
from core.exchange.cartable.outlines import filled_in, lines_by_digest, outline_of
from core.exchange.cartable.parts import CONTENTS, SHEET, contents_part, parts_of
from core.model.changes import Patch, patches_between
from core.model.documents import AnyCharacter, Character, EditedDocument
from core.model.kinds import kind_of
from core.model.merge import Merged, three_way
from core.model.shared_versions import SharedVersion
from core.model.values import Json, plain
from core.storage.codec import for_game
from core.workspace import Workspace

Fields = dict[str, Json]
# Files that keep crossing give bases of bases. What an early one gets wrong, the later ones put right.
_MOST_LEVELS = 6
_MOST_BASES = 4


class Base(Struct, frozen=True):
    # None if no shared version was found.
    fields: Fields | None
    # All that the file holds was already taken in, or turned down.
    older: bool = False


class BaseFinder:
    """For one document. `versions` gathers those to store if the import goes ahead."""

    def __init__(
        self, workspace: Workspace, ours: EditedDocument | None, theirs: EditedDocument, ancestry: Ancestry
    ) -> None:
        self._workspace, self._ours, self._theirs, self._ancestry = workspace, ours, theirs, ancestry
        self._stored = workspace.library.shared_versions((theirs.kind, theirs.id)) if ours else []
        self.versions: list[SharedVersion] = []
        # The changes of ours that the sender seems to have taken in, though nothing records it.
        self.guessed: tuple[Patch, ...] = ()
        self.earlier_by_clock = 0 < ancestry.updated < workspace.updated(kind_of(theirs), theirs.id)

    @cached_property
    def _history(self) -> list[tuple[EditedDocument, float, str]]:
        """Newest first, with each one's time and cause."""
        if self._ours is None:
            return []
        kind = kind_of(self._ours)
        earlier = self._workspace.library.history(kind, self._ours.id)
        rows = [(one.document, one.at, one.cause) for one in earlier if one.document.game == self._ours.game]
        return rows or [(self._ours, self._workspace.updated(kind, self._ours.id), "found")]

    def find(self, part: str, ours: Fields | None, theirs: Fields) -> Base:
        here, there = Lineage(part, self._stored), Lineage(part, self._ancestry.versions)
        known = set(here.versions)
        head = there.extend(theirs) if there.versions else self._unlisted(part, theirs)
        if head.id in known:
            return Base(theirs, older=True)
        base = Base(None)
        if ours is not None:
            earlier_file, behind = (None, False) if there.versions else self._earlier_file(here, head)
            if earlier_file and not behind:
                head = msgspec.structs.replace(head, parents=(earlier_file.id,))
            own = here.extend(ours)
            both = Lineage(part, (*here.versions.values(), *there.versions.values(), head))
            base = Base(theirs, older=True) if behind else self._base(both, own, head, ours, theirs)
        arrived = Lineage(part, (*here.versions.values(), *there.versions.values(), head))
        if there.versions or not base.older:
            self.versions += [one for one in arrived.versions.values() if one.id not in known]
        return base

    def _base(
        self, both: Lineage, own: SharedVersion, head: SharedVersion, ours: Fields, theirs: Fields
    ) -> Base:
        if ours == theirs:
            return Base(theirs)
        earlier = [parts_of(one, True).get(both.part) for one, _, _ in self._history]
        shared = both.last_shared([own.id], [head.id])
        listed = bool(self._ancestry.versions)
        # The history may know a later version than the last file from the same sender.
        if not (listed and shared) and (found := self._in_history(both.part, theirs, shared)):
            return found
        return Base(self._combined(both, shared, lines_by_digest([ours, theirs, *earlier]), _MOST_LEVELS))

    def _combined(
        self, both: Lineage, shared: Sequence[SharedVersion], lines: Mapping[str, str], levels: int
    ) -> Fields | None:
        """Several last shared versions are merged into one, as each library has merged them since."""
        result: Json = None
        shared = shared[-_MOST_BASES:] if levels else shared[-1:]
        for index, version in enumerate(shared):
            fields = filled_in(version.outline, lines)
            if both.part != CONTENTS:
                shape = inspect.type_info(for_game(kind_of(self._theirs).stored_as, self._theirs.game))
                fields = _with_defaults(fields, shape)
            before = both.last_shared([one.id for one in shared[:index]], [version.id])
            base = self._combined(both, before, lines, levels - 1) if before else None
            if base is None and index and both.part == CONTENTS:
                # A diary has no version before its first page, so two can start apart.
                base = contents_part((), ())
            result = three_way(base, result, fields, otherwise="base").value if base else fields
        return result if isinstance(result, dict) else None

    # What follows is for files that list no shared version, or none that is known here.

    def _unlisted(self, part: str, theirs: Fields) -> SharedVersion:
        outline, updated = outline_of(theirs), self._ancestry.updated
        line = self._their_line() if part == SHEET else ()
        return SharedVersion(part, derived_id(outline, updated, *line)[:12], (), outline, line, updated)

    def _their_line(self) -> tuple[str, ...]:
        own = [fingerprint(self._theirs)] if isinstance(self._theirs, Character) else []
        return without_repeats((*own, *self._ancestry.ancestors))

    def _earlier_file(self, here: Lineage, head: SharedVersion) -> tuple[SharedVersion | None, bool]:
        """Another such file that came in before, and whether this one is behind it."""
        for version in reversed(here.versions.values()):
            late = 0 < head.updated < version.updated
            place = parting(version.ancestors, head.ancestors, late)
            if version.outline and place and 0 in place:
                return version, place[0] > 0
            # Only a sheet has fingerprints.
            if version.outline and here.part != SHEET and version.updated and head.updated:
                return version, late
        return None, False

    def _in_history(self, part: str, theirs: Fields, files: Sequence[SharedVersion]) -> Base | None:
        if part == SHEET:
            return self._by_fingerprints(theirs, files)
        if files or part == CONTENTS:
            return None
        if any(parts_of(one, True)[part] == theirs for one, _, _ in self._history):
            return Base(theirs, older=True)
        # Format 1 kept no history of a campaign: what is known to be ours is what came after.
        oldest, at, cause = self._history[-1]
        if cause == "found" and len(self._history) > 1 and 0 < at <= self._ancestry.updated:
            return Base(parts_of(oldest, True)[part])
        return None

    def _by_fingerprints(self, theirs: Fields, files: Sequence[SharedVersion]) -> Base | None:
        sheets = [self._ours, *(one for one, _, _ in self._history)]
        marked = [(fingerprint(one), one) for one in sheets if isinstance(one, Character)]
        our_line, their_line = without_repeats(mark for mark, _ in marked), self._their_line()
        versions, place = dict(marked), parting(our_line, their_line, self.earlier_by_clock)
        # A file of format 1 that the sender took in may have been ours.
        for taken in reversed(self._ancestry.versions):
            if taken.ancestors and taken.ancestors[0] in versions:
                if place is None or their_line[place[1]] in taken.ancestors[1:]:
                    return Base(parts_of(versions[taken.ancestors[0]], False)[SHEET])
                break
        by_file = [parting(one.ancestors, their_line, False) for one in files]
        if place is None or any(other and other[1] <= place[1] for other in by_file):
            return None
        base = versions[our_line[place[0]]]
        # With one step since, they either made an edit or took in a version that would have matched.
        if place[1] > 1 and (first := parting(our_line, their_line, False, earliest=True)):
            base = self._taken_in(base, [versions[mark] for mark in our_line[: first[0]]], theirs)
        return Base(parts_of(base, False)[SHEET], older=place[1] == 0)

    def _taken_in(self, base: AnyCharacter, since: Sequence[AnyCharacter], theirs: Fields) -> AnyCharacter:
        """Format 1 recorded no merge: they likely took in a version of ours whose changes they all have."""
        old = parts_of(base, False)[SHEET]
        for version in since:
            fields = parts_of(version, False)[SHEET]
            if fields != old and three_way(old, theirs, fields) == Merged(theirs, ()):
                self.guessed = patches_between(base, version)
                return version
        return base


def _with_defaults(value: Json, shape: inspect.Type) -> Json:
    """With the fields that its type has gained since it was stored."""
    match shape:
        case inspect.Metadata():
            return _with_defaults(value, shape.type)
        case inspect.UnionType():
            records = [one for one in shape.types if not isinstance(one, inspect.NoneType)]
            return _with_defaults(value, records[0]) if len(records) == 1 else value
        case inspect.CollectionType() if isinstance(value, list):
            return [_with_defaults(row, shape.item_type) for row in value]
        case inspect.StructType() if isinstance(value, dict):
            fields: Fields = {}
            for field in shape.fields:
                if field.encode_name in value:
                    fields[field.encode_name] = _with_defaults(value[field.encode_name], field.type)
                elif not field.required:
                    made = field.default_factory
                    fields[field.encode_name] = plain(field.default if made is msgspec.NODEFAULT else made())
            return fields
    return value
