"""Where two copies of a character parted, from the fingerprints of their versions, newest first."""

from collections.abc import Iterable, Sequence
from itertools import groupby


def without_repeats(line: Iterable[str]) -> tuple[str, ...]:
    """A version that comes back later, as when a condition heals, keeps both of its places."""
    return tuple(mark for mark, _ in groupby(line))


def parting(
    ours: Sequence[str], theirs: Sequence[str], older: bool, earliest: bool = False
) -> tuple[int, int] | None:
    """Its place in each line: the newest end of their longest common subsequence.

    Between two as long, the newer for us wins or, if their copy is `older`, the newer for them.
    With `earliest`, the older for us.
    """
    matches = []
    earlier = [0] * (len(theirs) + 1)
    for i in reversed(range(len(ours))):
        lengths = [0] * (len(theirs) + 1)
        for j in reversed(range(len(theirs))):
            if ours[i] == theirs[j]:
                lengths[j] = earlier[j + 1] + 1
                matches.append((-lengths[j], -i if earliest else j if older else i, i, j))
            else:
                lengths[j] = max(earlier[j], lengths[j + 1])
        earlier = lengths
    return min(matches)[2:] if matches else None
