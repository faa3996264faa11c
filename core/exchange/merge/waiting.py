"""Takes in a file with no one to ask: its conflicts wait, on both sides, and all the rest comes in.

Recording the file's version as merged would decide them for this library. So what is recorded is that
version with the base's value at the disputed places. Both copies descend from it, and the same conflicts are
found again, here and there, until either side decides.
"""

from collections.abc import Collection

from msgspec.structs import replace

from core.exchange.cartable.parts import CONTENTS, Fields
from core.exchange.cartable.skeletons import skeleton_of
from core.exchange.merge.bases import Meeting
from core.exchange.merge.choices import MergeChoice
from core.exchange.merge.comparison import Comparison
from core.model.documents import Campaign, Page, new_id
from core.model.merge.shared_versions import PARTLY, SharedVersion
from core.model.merge.thinning import RECENT
from core.model.values import Json

_PLAYED = ("session", "scene", "session_ended", "state", "clocks")


def leaving_conflicts(comparison: Comparison) -> Comparison:
    """The comparison, with the versions to store if only its ticked lines are taken."""
    for group in comparison.parts:
        if comparison.contents.from_gm and group.merge and isinstance(group.merge.ours, Campaign):
            group.merge.lines = tuple(map(_as_played_at_the_table, group.merge.lines))
    undisputed = {
        (merge.ours.kind, merge.ours.id): merge.undisputed()
        for part in comparison.parts
        if (merge := part.merge) and any(line.waits for line in merge.lines)
    }
    others = (line for part in comparison.parts for line in part.others if line.waits)
    disputed = {patch.id for line in others for patch in line.difference.patches}
    shared = dict(comparison.shared)
    for key, finder in comparison.finders.items():
        for meeting in finder.meetings:
            part, taken = meeting.lineage.part, meeting.theirs
            if part == CONTENTS:
                taken = _without(meeting, disputed)
            elif isinstance(fields := undisputed.get(key), dict):
                taken = {name: fields.get(name) for name in taken}
            # Answering a version that brings nothing would never end. The GM's file also bears its number.
            # But many such versions are answered at last, or the other side could never forget them.
            nothing_new = meeting.base and taken.items() <= meeting.base.items() and part != Campaign.kind
            many = taken == meeting.theirs and sum(one.part == part for one in shared[key]) > RECENT
            if nothing_new and not many:
                shared[key] = tuple(one for one in shared[key] if one.part != part)
            elif taken != meeting.theirs:
                kept = meeting.lineage.with_ancestors([meeting.own.id])
                versions = (one for one in shared[key] if one.part != part or one.id in kept)
                shared[key] = (*versions, _in_part(meeting, taken))
    for group in comparison.parts:
        if group.merge and isinstance(page := group.merge.ours, Page) and page.id in disputed:
            # It is in the bin here. Taking in their edits would pass for having removed it with those.
            group.merge.lines = ()
            shared[page.kind, page.id] = ()
    return replace(comparison, shared=shared)


def _as_played_at_the_table(line: MergeChoice) -> MergeChoice:
    """A roll at home can move a player's copy of the campaign. That is no rival to the GM's."""
    if not (line.waits and line.conflicts and all(place[0] in _PLAYED for place in line.conflicts)):
        return line
    return replace(line, status="kept") if line.status == "twice" else replace(line, ticked=True)


def _without(meeting: Meeting, disputed: Collection[str]) -> Fields:
    """What the file's owner holds, with the base's word on those pages, characters and entries."""

    def listed(name: str, theirs: Json) -> Json:
        was = (meeting.base or {}).get(name) or {}
        assert isinstance(theirs, dict) and isinstance(was, dict)
        agreed = {key: value for key, value in theirs.items() if key not in disputed}
        return dict(sorted((agreed | {key: was[key] for key in disputed if key in was}).items()))

    return {name: listed(name, theirs) for name, theirs in meeting.theirs.items()}


def _in_part(meeting: Meeting, taken: Fields) -> SharedVersion:
    return replace(
        meeting.head,
        id=f"{meeting.head.id[:50]}{PARTLY}{new_id()[:6]}",
        parents=tuple(meeting.shared),
        skeleton=skeleton_of(taken),
    )
