"""Gives a version and its parent to a file that lists none, so that every file is merged by its lineage.

Such a file is of format 1, hand-written, from Foundry VTT, or the GM's for the players.
"""

from collections.abc import Mapping

from core.exchange.cartable.fingerprints import fingerprint
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.lineage import Lineage
from core.exchange.cartable.parts import SHEET, Fields, parts_of
from core.exchange.cartable.skeletons import skeleton_of
from core.exchange.merge.row_ids import with_same_ids
from core.model.documents import Character, EditedDocument
from core.model.merge.shared_versions import SharedVersion
from core.model.merge.three_way import three_way
from core.storage.library import StoredVersion

History = Mapping[str, StoredVersion]
"""The versions that this library saved of a document, newest first, by their stamps."""

# In seconds: how far two clocks that are both right may be apart.
_CLOCK_SLACK = 24 * 3600


def assumed_version(
    contents: FileContents,
    document: EditedDocument,
    fields: Fields,
    lineage: Lineage,
    history: History,
    new_id: str,
    now: float,
) -> SharedVersion:
    """The version that the file's `fields` are. It is one of `lineage` if it has come in before."""
    ancestry, skeleton = contents.ancestry(document), skeleton_of(fields)
    from_foundry, previous = contents.foundry_id is not None, lineage.last_unlisted()
    # Each export of one and the same actor may have other bytes.
    for one in lineage.versions.values() if from_foundry else ():
        if one.ancestors and (one.skeleton, one.updated) == (skeleton, ancestry.updated):
            return one
    parent = next((stamp for stamp, saved in history.items() if saved.at == ancestry.updated), None)
    own = fingerprint(document) if isinstance(document, Character) else new_id
    if parent is None and lineage.part == SHEET and ancestry.ancestors:
        parent = _by_fingerprint(list(dict.fromkeys((own, *ancestry.ancestors))), fields, lineage, history)
    # It follows the last such file, unless only this one has a date: that could be from before.
    elif parent is None and previous and (previous.updated or not ancestry.updated or from_foundry):
        parent = previous.id
    elif parent is None and from_foundry:
        # A library of format 1 kept no shared version of the first import, but its history did.
        parent = next((stamp for stamp, saved in [*history.items()][-1:] if saved.cause == "import"), None)
    parents = (parent,) if parent else ()
    return SharedVersion(lineage.part, new_id, parents, skeleton, (own,), ancestry.updated, now)


def _by_fingerprint(line: list[str], fields: Fields, lineage: Lineage, history: History) -> str | None:
    """The id of the newest version in a `line` of format 1 that our history, or an earlier file, has too."""
    files = {one.ancestors[0]: one.id for one in lineage.versions.values() if one.ancestors}
    sheets = {stamp: one.document for stamp, one in history.items() if isinstance(one.document, Character)}
    stamps = {fingerprint(sheet): stamp for stamp, sheet in sheets.items()}
    found = next((one for one in line if one in stamps or one in files), "")
    if found not in stamps:
        return files.get(found)
    place = list(sheets).index(stamps[found])
    *since, base = (parts_of(one, False)[SHEET] for one in list(sheets.values())[: place + 1])
    # Format 1 recorded no merge. If the sender may have taken in a version that we have left, ask.
    for earlier in since[1:] if line.index(found) > 1 else ():
        if earlier != base and three_way(*with_same_ids(base, fields, earlier)).value == fields:
            return None
    return stamps[found]


def seems_older(number: float, last: SharedVersion | None, now: float) -> bool:
    """Whether a file with that date or number was written before the `last` one that came in."""
    if last is None or not 0 < number < last.updated:
        return False
    # The last is dated in the future, and this one since it came in: the sender's clock was put right.
    return not 0 < last.received <= number <= now + _CLOCK_SLACK < last.updated
