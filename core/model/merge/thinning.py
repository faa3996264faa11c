"""Which shared versions a letter lists, and which a library keeps, when they are exchanged all the time."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.model.merge.shared_versions import MAX_FORGOTTEN, SharedVersion

HEARD = "heard"
"""The part whose parents are the versions that the other side's last letter listed."""
BY_HAND = "by hand"
"""The part whose parents went out or came in some other way. A third library may have only those."""
# A letter lists at least this many versions of a part, so that the answer to it does not change it.
RECENT = 6
# Beyond this many, those of a part are thinned.
MOST_KEPT = 3 * RECENT


def _named(versions: Iterable[SharedVersion], part: str) -> set[str]:
    return {parent for one in versions if one.part == part for parent in one.parents}


def _descent(versions: Iterable[SharedVersion], ids: Iterable[str]) -> set[str]:
    """Those ids, and all that a library which has them must have met."""
    earlier = {one.id: one.earlier for one in versions}
    found, waiting = set(), list(ids)
    while waiting:
        if (one := waiting.pop()) not in found:
            found.add(one)
            waiting += earlier.get(one, ())
    return found


def for_letter(versions: Sequence[SharedVersion], stored: Sequence[SharedVersion]) -> list[SharedVersion]:
    """Of one part's `versions`, oldest first: the last few, and as many more as the reader may lack."""
    there = _descent(versions, _named(stored, HEARD))
    needed = {other for one in versions if one.id not in there for other in (one.id, *one.parents)}
    needed.update(one.id for one in versions[-RECENT:])
    start = next((index for index, one in enumerate(versions) if one.id in needed), 0)
    left_out = {other for one in versions[:start] for other in (one.id, *one.forgotten)}
    return [
        replace(one, cut=one.id in there and not left_out.isdisjoint(one.parents)) for one in versions[start:]
    ]


def heard_marks(
    listed: Sequence[SharedVersion], stored: Sequence[SharedVersion], number: float
) -> tuple[SharedVersion, ...]:
    """What to store of a document for which the letter of that number has `listed` versions."""
    ids = tuple(one.id for one in listed)
    if set(ids) == _named(stored, HEARD):
        return ()
    mark = SharedVersion(HEARD, str(number), ids)
    if any(one.part == HEARD for one in stored):
        return (mark,)
    return (mark, SharedVersion(BY_HAND, HEARD, tuple(one.id for one in stored if one.skeleton)))


def by_hand(version: SharedVersion) -> SharedVersion:
    """What to store so that it is never thinned."""
    return SharedVersion(BY_HAND, version.id, (version.id,))


def thinned(stored: Sequence[SharedVersion], part: str) -> tuple[set[str], SharedVersion] | None:
    """The ids of old versions that both sides have gone past, and the one that now stands for them."""
    pinned = _named(stored, BY_HAND)
    first_rows = {one.id: one for one in reversed(stored) if one.part == part}
    versions = [one for one in stored if first_rows.get(one.id) is one]
    loose = [one for one in versions if one.id not in pinned]
    if len(loose) <= MOST_KEPT or part == BY_HAND:
        return None
    # The GM's notebook has no versions of its own: each file's base is the one before.
    numbered = versions[-1].received > 0 and not _named(stored, HEARD)
    there = _descent(versions, _named(stored, HEARD))
    pivot = next((one for one in reversed(loose[: -2 * RECENT]) if numbered or one.id in there), None)
    if pivot is None:
        return None
    past = _descent(versions, pivot.earlier)
    ids = (other for one in (*versions, pivot) if one.id in past or one is pivot for other in one.earlier)
    forgotten = tuple(dict.fromkeys(filter(pinned.__contains__, ids) if numbered else ids))
    return past - pinned - {pivot.id}, replace(pivot, forgotten=forgotten[-MAX_FORGOTTEN:])
