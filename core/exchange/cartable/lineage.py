"""The graph of a document's shared versions, and how a file carries it."""

import base64
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.skeletons import combined, masked, skeleton_of
from core.model.documents import EditedDocument
from core.model.documents import new_id as random_id
from core.model.kinds import kind_of
from core.model.merge.shared_versions import SharedVersion
from core.model.values import Json
from core.storage.library import StoredVersion
from core.workspace import Workspace

# Of each part, a file lists this many versions, and has the skeleton of the newest.
MAX_VERSIONS = 1000
MAX_SKELETONS = 50
_MAX_BYTES = 20_000_000
_MAX_DEPTH = 32


class Lineage:
    """The versions of one part."""

    def __init__(self, part: str, versions: Iterable[SharedVersion]) -> None:
        self.part = part
        self.versions: dict[str, SharedVersion] = {}
        self.add(versions)

    def add(self, versions: Iterable[SharedVersion]) -> None:
        for version in (one for one in versions if one.part == self.part):
            known = self.versions.get(version.id, version)
            self.versions[version.id] = replace(
                known, skeleton=combined(known.skeleton, version.skeleton), cut=False
            )

    def last_unlisted(self) -> SharedVersion | None:
        """The last one to have come in a file with no lineage: hand-written, old, or for the players."""
        unlisted = (one for one in reversed(self.versions.values()) if one.ancestors or one.updated)
        return next((one for one in unlisted if one.skeleton), None)

    def heads(self) -> list[SharedVersion]:
        """Those from which no other descends: two, after a merge."""
        parents = {parent for version in self.versions.values() for parent in version.earlier}
        return [version for version in self.versions.values() if version.id not in parents]

    def extend(
        self, content: Json, stamps: Callable[[], Iterable[str]] = tuple, new_id: str = ""
    ) -> SharedVersion:
        """The version that this content is: the head, or else a new child of the heads and of `stamps`.

        Its id is random unless given: one derived from the content would confirm a guess.
        """
        heads, skeleton = self.heads(), skeleton_of(content)
        if [head.skeleton for head in heads] == [skeleton]:
            return heads[0]
        named = self.with_ancestors(self.versions)
        parents = (*(head.id for head in heads), *(one for one in stamps() if one not in named))
        version = SharedVersion(self.part, new_id or random_id()[:12], parents, skeleton)
        return self.versions.setdefault(version.id, version)

    def with_ancestors(self, ids: Iterable[str]) -> set[str]:
        """A version also descends from what another library took of it."""
        taken: dict[str, list[str]] = {}
        for version in self.versions.values():
            taken.setdefault(version.part_of, []).append(version.id)
        found, waiting = set(), list(ids)
        while waiting:
            if (one := waiting.pop()) not in found:
                found.add(one)
                waiting += self.versions[one].earlier if one in self.versions else ()
                waiting += taken.get(one, ()) if one else ()
        return found

    def after_its_twins(self, version: SharedVersion) -> SharedVersion:
        """A file's version, as a child of those that were made of the same saved versions.

        A library that was restored sends again, under another id, the edits that its backup had not yet sent.
        """
        listed = {other for one in self.versions.values() for other in (one.id, *one.forgotten)}
        if version.id in listed or listed.issuperset(version.parents):
            return version
        twins = (
            one.id
            for one in self.versions.values()
            if set(one.parents) <= set(version.parents)
            and not (one.part_of or listed.issuperset(one.parents))
        )
        return replace(version, parents=(*version.parents, *twins))

    def not_yet_shared(self, ours: str, theirs: str) -> set[str]:
        """The ancestors of `theirs`, less those of any listed version from which `ours` descends too."""
        ancestors = self.with_ancestors([theirs])
        return ancestors - self.with_ancestors(ancestors & self.with_ancestors([ours]) & self.versions.keys())

    def last_shared(self, ours: Iterable[str], theirs: Iterable[str]) -> list[SharedVersion]:
        """The newest versions from which both descend, oldest first: several, once files have crossed."""
        both = self.with_ancestors(ours) & self.with_ancestors(theirs)
        usable = [one for one in self.versions.values() if one.id in both and one.skeleton]
        earlier = self.with_ancestors(parent for one in usable for parent in one.earlier)
        return [one for one in usable if one.id not in earlier]


def saved_versions(workspace: Workspace, document: EditedDocument) -> dict[str, StoredVersion]:
    """Its history, newest first, by stamps that only a copy of this library has too. They tell no content."""
    kind = kind_of(document)
    history = workspace.library.history(kind, document.id)
    history = history or [StoredVersion(document, workspace.updated(kind, document.id), "found")]
    first = history[-1].at, history[-1].cause
    return {derived_id(*first, one.at)[:12]: one for one in history if one.document.game == document.game}


def packed(versions: Sequence[SharedVersion], in_letter: bool = False) -> str:
    """`versions` run from oldest to newest. Each part's newest is the one that the file holds.

    A letter does not mask what was taken in part: that came from its reader.
    """
    seen: Counter[str] = Counter()
    latest = {version.part: version.skeleton for version in versions}
    carried, room = [], _MAX_BYTES // 2
    for version in reversed(versions):
        seen[version.part] += 1
        room -= len(version.skeleton)
        if seen[version.part] <= MAX_VERSIONS:
            told = version.skeleton and (
                seen[version.part] == 1 or (seen[version.part] <= MAX_SKELETONS and room > 0)
            )
            skeleton = masked(version.skeleton, latest[version.part]) if told else ""
            skeleton = version.skeleton if told and in_letter and version.part_of else skeleton
            forgotten = version.forgotten if in_letter else version.forgotten[-MAX_VERSIONS:]
            carried.append(replace(version, skeleton=skeleton, ancestors=(), received=0, forgotten=forgotten))
    return base64.b64encode(zlib.compress(msgspec.json.encode(carried[::-1]))).decode() if carried else ""


def unpacked(written: str) -> tuple[SharedVersion, ...] | None:
    """None if it is damaged, or past the limits."""
    if not written:
        return ()
    try:
        content = zlib.decompressobj().decompress(base64.b64decode(written), _MAX_BYTES)
        versions = msgspec.json.decode(content, type=tuple[SharedVersion, ...])
        if max(Counter(one.part for one in versions).values(), default=0) > MAX_VERSIONS:
            return None
        skeletons = (msgspec.json.decode(one.skeleton, type=dict) for one in versions if one.skeleton)
        return versions if all(_within(skeleton, _MAX_DEPTH) for skeleton in skeletons) else None
    except (ValueError, msgspec.DecodeError, zlib.error, RecursionError):
        return None


def _within(value: Json, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > 0 and all(_within(one, depth - 1) for one in inner)
