"""Finds the version at which the library's copy and a file's went their own ways: the base of their merge."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import get_origin

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.lineage import Lineage, saved_versions
from core.exchange.cartable.parts import CONTENTS, GM_SIDE, PLACE, RULES, Fields, contents_part, parts_of
from core.exchange.cartable.skeletons import filled_in, lines_by_digest, skeleton_of
from core.exchange.cartable.writer import is_aside
from core.exchange.merge.row_ids import with_same_ids
from core.exchange.merge.unlisted import History, assumed_version
from core.games import Games
from core.model.documents import Character, EditedDocument, Page
from core.model.kinds import kind_of
from core.model.merge.alignment import row_id
from core.model.merge.shared_versions import SharedVersion
from core.model.merge.thinning import by_hand
from core.model.merge.three_way import three_way
from core.model.values import Json, plain
from core.public.characters import own_sheet
from core.storage.codec import for_game
from core.workspace import Workspace

# Files that keep crossing give bases of bases. What an early one gets wrong, the later ones put right.
_MOST_LEVELS = 6
_MOST_BASES = 4


class Base(Struct, frozen=True):
    # None if no shared version was found.
    fields: Fields | None
    # All that the file holds was already taken in, or turned down.
    older: bool = False


class Meeting(Struct, frozen=True):
    """Where a file brings a version of one part that is new here."""

    # With the versions of both sides.
    lineage: Lineage
    own: SharedVersion
    head: SharedVersion
    # The ids of the newest versions from which both descend.
    shared: Sequence[str]
    theirs: Fields
    # None unless it comes from shared versions.
    base: Fields | None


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
        self.meetings: list[Meeting] = []

    @cached_property
    def _history(self) -> History:
        history = saved_versions(self._workspace, self._ours) if self._ours else {}
        for stamp, saved in history.items() if self._contents.from_home else ():
            if isinstance(was := saved.document, Character):
                # The player was never sent its links to hidden pages, and has not removed them.
                history[stamp] = replace(saved, document=replace(was, sheet=own_sheet(self._workspace, was)))
        return history

    def find(self, part: str, ours: Fields | None, theirs: Fields) -> Base:
        """Takes one part of both copies. `ours` is None if the library lacks the document."""
        lineage = Lineage(part, self.stored)
        there = Lineage(
            part, (lineage.after_its_twins(one) for one in self._ancestry.versions if one.part == part)
        )
        known, listed = dict(lineage.versions), bool(there.versions)
        # Every library gives it the same id, which a guess cannot confirm without the whole file.
        new_id = derived_id(self._contents.digest, self._theirs.id, part)[:12]
        if listed:
            head = there.extend(theirs, new_id=new_id)
        else:
            now = self._workspace.now()
            head = assumed_version(
                self._contents, self._theirs, theirs, lineage, self._saved(part), new_id, now
            )
        if head.id in known:
            return Base(theirs, older=True)
        own = None if ours is None else lineage.extend(ours, lambda: self._saved(part))
        lineage.add((*there.versions.values(), head))
        if own and self._contents.in_letter and self._awaits_answer(lineage, known, own, head):
            return Base(theirs, older=True)
        self.versions += [one for one in lineage.versions.values() if one != known.get(one.id)]
        self.versions += [by_hand(head)] if listed and is_aside(self._workspace, self._contents) else []
        if own is None:
            return Base(None)
        history = {stamp: parts_of(one.document, True)[part] for stamp, one in self._saved(part).items()}
        shared = lineage.last_shared([own.id], [head.id])
        ids = [one.id for one in shared]
        # The file may descend from a version that was saved here since, and never exchanged.
        since = lineage.not_yet_shared(own.id, head.id)
        if saved := next((fields for stamp, fields in history.items() if stamp in since), None):
            self.meetings.append(Meeting(lineage, own, head, (*ids, *(since & history.keys())), theirs, None))
            return Base(saved, older=saved == theirs)
        if part in (PLACE, GM_SIDE) and listed and not shared:
            # One library got the document in a file that lacks this part, and began with its defaults.
            shared = [SharedVersion(part, "", (), "{}")]
        # A line that neither copy has must be unknown in all of several bases, or it would seem edited.
        lines = lines_by_digest([ours, theirs, *(history.values() if len(shared) == 1 else ())])
        base = self._combined(lineage, shared, lines, _MOST_LEVELS)
        self.meetings.append(Meeting(lineage, own, head, ids, theirs, base))
        return Base(base)

    def repeats_last_letter(self) -> bool:
        """Whether it is a page of the GM's that at most has moved, so that there is nothing to merge."""
        theirs = self._theirs
        if not (self._contents.in_letter and isinstance(theirs, Page) and theirs.campaign):
            return False
        ((part, fields),) = parts_of(theirs, True, for_players=True).items()
        if (last := Lineage(part, self.stored).last_unlisted()) is None:
            return False
        return last.skeleton == skeleton_of(
            fields | {"position": msgspec.json.decode(last.skeleton).get("position")}
        )

    def _awaits_answer(
        self, lineage: Lineage, known: Mapping[str, SharedVersion], own: SharedVersion, head: SharedVersion
    ) -> bool:
        """Whether one side was restored from so far back that the base cannot be had from this letter.

        If it is this side, the other will list more versions. If not, the other has the base, and will merge.
        """
        met = lineage.with_ancestors(known)
        cut = (one for one in self._ancestry.versions if one.cut and one.part == lineage.part)
        # Of a twin, which a restored library never met, it has the parents: nothing is missing.
        if any(one.id not in met and not met.issuperset(one.parents) for one in cut):
            return True
        forgotten = {other for one in known.values() for other in one.forgotten} - known.keys()
        both = lineage.with_ancestors([own.id]) & lineage.with_ancestors([head.id])
        listed = (lineage.versions[one] for one in both & lineage.versions.keys())
        older = lineage.with_ancestors(other for one in listed for other in one.earlier)
        return not forgotten.isdisjoint(both - older)

    def _saved(self, part: str) -> History:
        """History does not keep what a document owns."""
        return {} if part == CONTENTS else self._history

    def _combined(
        self, lineage: Lineage, shared: Sequence[SharedVersion], lines: Mapping[str, str], levels: int
    ) -> Fields | None:
        """Several last shared versions are merged into one, as each library has merged them since."""
        result: Json = None
        shared = shared[-_MOST_BASES:] if levels else shared[-1:]
        for index, version in enumerate(shared):
            fields = fields_of(self._workspace.games, version, self._theirs, lines)
            before = lineage.last_shared([one.id for one in shared[:index]], [version.id])
            base: Json = self._combined(lineage, before, lines, levels - 1) if before else None
            if base is None and index and lineage.part == CONTENTS:
                # A diary has no version before its first page, so two can start apart.
                base = contents_part((), ())
            if index and lineage.part == RULES:
                # Two rulebooks that started apart both started from the book.
                base, result, fields = with_same_tables(base or {}, result, fields)
            # Where they conflict, each library may have kept its own value: neither is the base.
            result = (
                three_way(*with_same_ids(base, result, fields), otherwise="base").value if base else fields
            )
        return result if isinstance(result, dict) else None


def with_same_tables(*sides: Json) -> list[Json]:
    """Rules leave out the tables and lists that are empty. Each side gets those that another has."""
    if len(lists := [side for side in sides if isinstance(side, list)]) == len(sides):
        return _with_same_rows(lists)
    records = [side for side in sides if isinstance(side, dict)]
    if len(records) < len(sides):
        return list(sides)
    filled = [dict(one) for one in records]
    for key in {key: None for one in records for key in one}:
        kinds = {type(one[key]) for one in records if key in one}
        if kinds in ({dict}, {list}):
            values = (one.get(key, {} if dict in kinds else []) for one in records)
            for one, value in zip(filled, with_same_tables(*values), strict=True):
                one[key] = value
    return list(filled)


def _with_same_rows(lists: list[list[Json]]) -> list[Json]:
    """The same within each row that several sides have, as a roll to which each added a first flag."""
    filled = [list(rows) for rows in lists]
    places: dict[Json, list[tuple[list[Json], int]]] = {}
    for rows in filled:
        for index, row in enumerate(rows):
            if key := row_id(row):
                places.setdefault(key, []).append((rows, index))
    for found in places.values():
        for (rows, index), row in zip(found, with_same_tables(*(one[at] for one, at in found)), strict=True):
            rows[index] = row
    return list(filled)


def fields_of(
    games: Games, version: SharedVersion, document: EditedDocument, lines: Mapping[str, str]
) -> Json:
    """What a version of that document held, with those of its words that are among `lines`."""
    fields = filled_in(version.skeleton, lines)
    if version.part == CONTENTS:
        return fields
    return _with_defaults(fields, _shape_of(for_game(games, kind_of(document).stored_as, document.game)))


@cache
def _shape_of(record_type: type) -> inspect.Type:
    return inspect.type_info(record_type)


def _omits_defaults(shape: inspect.StructType) -> bool:
    return (get_origin(shape.cls) or shape.cls).__struct_config__.omit_defaults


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
        case inspect.DictType() if isinstance(value, dict):
            return {key: _with_defaults(inner, shape.value_type) for key, inner in value.items()}
        case inspect.StructType() if isinstance(value, dict) and not _omits_defaults(shape):
            fields: Fields = {}
            for field in shape.fields:
                if field.encode_name in value:
                    fields[field.encode_name] = _with_defaults(value[field.encode_name], field.type)
                elif not field.required:
                    made = field.default_factory
                    fields[field.encode_name] = plain(field.default if made is msgspec.NODEFAULT else made())
            return fields
    return value
