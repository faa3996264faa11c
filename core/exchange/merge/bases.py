"""Finds the version at which the library's copy and a file's parted."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import msgspec
from msgspec import Struct, inspect

from core.exchange.cartable.fingerprints import derived_id, fingerprint
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.lineage import Lineage, saved_versions
from core.exchange.cartable.outlines import filled_in, lines_by_digest, outline_of
from core.exchange.cartable.parts import CONTENTS, GM_SIDE, PLACE, SHEET, contents_part, parts_of
from core.exchange.merge.row_ids import with_same_ids
from core.games import Games
from core.model.documents import Character, EditedDocument
from core.model.kinds import kind_of
from core.model.merge.shared_versions import SharedVersion
from core.model.merge.three_way import three_way
from core.model.values import Json, plain
from core.storage.codec import for_game
from core.storage.library import StoredVersion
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
    """For one document of a file. `versions` gathers those to store if the import goes ahead."""

    def __init__(
        self,
        workspace: Workspace,
        contents: FileContents,
        ours: EditedDocument | None,
        theirs: EditedDocument,
    ) -> None:
        self._workspace, self._contents, self._ours, self._theirs = workspace, contents, ours, theirs
        self._ancestry = contents.ancestry(theirs)
        self.stored = workspace.library.shared_versions((theirs.kind, theirs.id)) if ours else []
        self.versions: list[SharedVersion] = []

    @cached_property
    def _history(self) -> dict[str, StoredVersion]:
        return saved_versions(self._workspace, self._ours) if self._ours else {}

    def find(self, part: str, ours: Fields | None, theirs: Fields) -> Base:
        lineage, there = Lineage(part, self.stored), Lineage(part, self._ancestry.versions)
        known, previous = dict(lineage.versions), lineage.last_unlisted()
        # Every library gives it the same id, which a guess cannot confirm without the whole file.
        new_id = derived_id(self._contents.digest, self._theirs.id, part)[:12]
        head = there.extend(theirs, new_id=new_id) if there.versions else self._unlisted(part, theirs, new_id)
        if head.id in known:
            return Base(theirs, older=True)
        own = (
            None if ours is None else lineage.extend(ours, lambda: () if part == CONTENTS else self._history)
        )
        # It follows the last such file, unless only this one has a date: that could be from before.
        if previous and not there.versions and (previous.updated or not head.updated):
            head = msgspec.structs.replace(head, parents=(previous.id,))
        lineage.add((*there.versions.values(), head))
        self.versions += [one for one in lineage.versions.values() if one != known.get(one.id)]
        if own is None or ours is None:
            return Base(None)
        if found := self._named_outright(part, lineage, own, head):
            return Base(found, older=found == theirs)
        shared = lineage.last_shared([own.id], [head.id])
        if part == SHEET and self._ancestry.ancestors and not there.versions:
            shared = self._by_fingerprint(known, head, theirs)
        elif part in (PLACE, GM_SIDE) and there.versions and not shared:
            # One library got the document in a file that lacks this part, and began with its defaults.
            shared = [SharedVersion(part, "", (), "{}")]
        # A line that neither copy has must be unknown in all of several bases, or it would seem edited.
        history = self._history.values() if len(shared) == 1 else ()
        earlier = [parts_of(one.document, True).get(part) for one in history]
        fields = self._combined(lineage, shared, lines_by_digest([ours, theirs, *earlier]), _MOST_LEVELS)
        return Base(fields or self._first_import(part), older=not there.versions and fields == theirs != ours)

    def _unlisted(self, part: str, theirs: Fields, new_id: str) -> SharedVersion:
        """The version that a file with no lineage holds."""
        own = fingerprint(self._theirs) if isinstance(self._theirs, Character) else new_id
        return SharedVersion(part, new_id, (), outline_of(theirs), (own,), self._ancestry.updated)

    def _named_outright(
        self, part: str, lineage: Lineage, own: SharedVersion, head: SharedVersion
    ) -> Fields | None:
        """A version of our history that the file descends from, though it was never exchanged.

        Its library is a copy of ours, or another program has dropped the lineage and kept the time.
        """
        if part == CONTENTS:
            return None
        theirs = lineage.with_ancestors([head.id])
        named = theirs - lineage.with_ancestors(
            theirs & lineage.with_ancestors([own.id]) & {*lineage.versions}
        )
        for stamp, saved in self._history.items():
            if stamp in named or (not self._ancestry.versions and saved.at == self._ancestry.updated):
                return parts_of(saved.document, True)[part]
        return None

    def _by_fingerprint(
        self, known: Mapping[str, SharedVersion], head: SharedVersion, theirs: Fields
    ) -> list[SharedVersion]:
        """For format 1: the newest of its fingerprints that an earlier file, or our history, has too."""
        line = list(dict.fromkeys((*head.ancestors, *self._ancestry.ancestors)))
        files = {one.ancestors[0]: one for one in known.values() if one.ancestors}
        history = [one.document for one in self._history.values() if isinstance(one.document, Character)]
        marks = list(map(fingerprint, history))
        found = next((one for one in line if one in files or one in marks), None)
        if found is None or found not in marks:
            return [files[found]] if found else []
        place = max(index for index, one in enumerate(marks) if one == found)
        *since, base = (parts_of(one, False)[SHEET] for one in history[: place + 1])
        # Format 1 recorded no merge. If the sender may have taken in a version that we have left, ask.
        for earlier in since[1:] if line.index(found) > 1 else ():
            if earlier != base and three_way(*with_same_ids(base, theirs, earlier)).value == theirs:
                return []
        return [SharedVersion(SHEET, "", (), outline_of(base))]

    def _first_import(self, part: str) -> Fields | None:
        """A library of format 1 kept no shared version of a Kid from Foundry VTT, but its history did."""
        first = [*self._history.values()][-1]
        from_foundry = self._contents.foundry_id is not None and first.cause == "import"
        return parts_of(first.document, True).get(part) if from_foundry else None

    def _combined(
        self, lineage: Lineage, shared: Sequence[SharedVersion], lines: Mapping[str, str], levels: int
    ) -> Fields | None:
        """Several last shared versions are merged into one, as each library has merged them since."""
        result: Json = None
        shared = shared[-_MOST_BASES:] if levels else shared[-1:]
        for index, version in enumerate(shared):
            fields = fields_of(self._workspace.games, version, self._theirs, lines)
            before = lineage.last_shared([one.id for one in shared[:index]], [version.id])
            base = self._combined(lineage, before, lines, levels - 1) if before else None
            if base is None and index and lineage.part == CONTENTS:
                # A diary has no version before its first page, so two can start apart.
                base = contents_part((), ())
            # Where they conflict, each library may have kept its own value: neither is the base.
            result = (
                three_way(*with_same_ids(base, result, fields), otherwise="base").value if base else fields
            )
        return result if isinstance(result, dict) else None


def fields_of(
    games: Games, version: SharedVersion, document: EditedDocument, lines: Mapping[str, str]
) -> Json:
    """What a version of that document held, with those of its words that are among `lines`."""
    fields = filled_in(version.outline, lines)
    if version.part == CONTENTS:
        return fields
    return _with_defaults(
        fields, inspect.type_info(for_game(games, kind_of(document).stored_as, document.game))
    )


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
