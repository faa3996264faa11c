"""The graph of a document's shared versions, and how a file carries it."""

import base64
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.outlines import outline_of
from core.model.shared_versions import SharedVersion
from core.model.values import Json

# Of each part, a file lists this many versions, and has the outline of the newest.
MAX_VERSIONS = 1000
MAX_OUTLINES = 50
_MAX_BYTES = 20_000_000
_MAX_DEPTH = 32


class Lineage:
    """The versions of one part."""

    def __init__(self, part: str, versions: Iterable[SharedVersion]) -> None:
        self.part = part
        self.versions: dict[str, SharedVersion] = {}
        for version in versions:
            known = self.versions.get(version.id)
            if version.part == part and not (known and known.outline):
                self.versions[version.id] = version

    def heads(self) -> list[SharedVersion]:
        """Those from which no other descends: two, after a merge."""
        parents = {parent for version in self.versions.values() for parent in version.parents}
        return [version for version in self.versions.values() if version.id not in parents]

    def extend(self, content: Json) -> SharedVersion:
        """The version that this content is: the head, or else a new child of all the heads."""
        heads, outline = self.heads(), outline_of(content)
        if [head.outline for head in heads] == [outline]:
            return heads[0]
        parents = sorted(head.id for head in heads)
        version = SharedVersion(self.part, derived_id(outline, *parents)[:12], tuple(parents), outline)
        return self.versions.setdefault(version.id, version)

    def _with_ancestors(self, ids: Iterable[str]) -> set[str]:
        found, waiting = set(), list(ids)
        while waiting:
            if (version := self.versions.get(waiting.pop())) and version.id not in found:
                found.add(version.id)
                waiting += version.parents
        return found

    def last_shared(self, ours: Iterable[str], theirs: Iterable[str]) -> list[SharedVersion]:
        """The newest versions from which both descend, oldest first: several, once files have crossed."""
        both = self._with_ancestors(ours) & self._with_ancestors(theirs)
        usable = [one for one in self.versions.values() if one.id in both and one.outline]
        earlier = self._with_ancestors(parent for one in usable for parent in one.parents)
        return [one for one in usable if one.id not in earlier]


def packed(versions: Sequence[SharedVersion]) -> str:
    """`versions` run from oldest to newest."""
    seen: Counter[str] = Counter()
    carried, room = [], _MAX_BYTES // 2
    for version in reversed(versions):
        seen[version.part] += 1
        room -= len(version.outline)
        if seen[version.part] <= MAX_VERSIONS:
            whole = seen[version.part] == 1 or (seen[version.part] <= MAX_OUTLINES and room > 0)
            carried.append(version if whole else replace(version, outline="", ancestors=()))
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
        outlines = (msgspec.json.decode(one.outline, type=dict) for one in versions if one.outline)
        return versions if all(_within(outline, _MAX_DEPTH) for outline in outlines) else None
    except (ValueError, msgspec.DecodeError, zlib.error, RecursionError):
        return None


def _within(value: Json, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > 0 and all(_within(one, depth - 1) for one in inner)
