"""What a campaign's file would change in its log. An import never removes an entry."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.log_reader import digest_of
from core.exchange.cartable.parts import entry_mark
from core.exchange.labels import MergeDifference
from core.exchange.merge.bases import Fields
from core.exchange.merge.choices import MergeChoice, Status, choice
from core.model.changes import Patch, patches_between
from core.model.kinds import ENTRY
from core.model.log_entry import AnyEntry
from core.model.progress import Progress
from core.model.text import tr, trn
from core.storage.library import LogScope
from core.storage.packed_log import BLOCK, Log, adding, counted, held
from core.workspace import Workspace


def our_log(workspace: Workspace, campaign_id: str, progress: Progress) -> Log:
    """In no order, and without what cannot be read. A locked library is refused."""
    scope = LogScope(campaign_id)
    unsaved = {entry.id: entry for entry in workspace.unsaved(ENTRY) if scope.holds(entry)}

    def entries() -> Iterator[AnyEntry]:
        yield from unsaved.values()
        before = inf, ""
        while page := workspace.library.log(scope, before, BLOCK):
            progress(0, 0)
            yield from (entry for entry in page if entry.id not in unsaved)
            before = page[-1].at, page[-1].id

    return held(entries())


def log_choices(
    workspace: Workspace,
    log: Log,
    contents: FileContents,
    marks: Fields | None,
    earlier: bool,
    progress: Progress,
) -> tuple[MergeChoice | None, list[MergeChoice]]:
    """The line that adds entries, and those that alter some. `marks` are those of the base, if any."""
    ours = {entry.id: digest_of(entry) for entry in log}
    waiting = {entry.id for entry in workspace.unsaved(ENTRY)}
    free = workspace.library.absent(ENTRY, [entry.id for entry in contents.log]) - waiting
    altered: dict[Status, list[Patch]] = {}

    def new_entries() -> Iterator[AnyEntry]:
        for entry in counted(contents.log, progress):
            # Its id may belong here to another campaign's entry, or to an unreadable one.
            while entry.id not in ours and entry.id not in free:
                entry = replace(entry, id=derived_id(entry.id, contents.main.id))
                free.update(workspace.library.absent(ENTRY, [entry.id]) - waiting)
            if entry.id not in ours:
                yield entry
            elif ours[entry.id] != digest_of(entry) and (mine := workspace.entry(entry.id)) != entry:
                altered.setdefault(_status(mine, entry, marks), []).extend(patches_between(mine, entry))

    added = held(new_entries())
    lines = []
    for status, patches in altered.items():
        other = trn("{n} entry differs", "{n} entries differ", len({patch.id for patch in patches}))
        difference = MergeDifference(tr("Log"), tr("as it is here"), other, tuple(patches))
        unsure = status == "unsure"
        lines.append(MergeChoice(difference, status, not earlier) if unsure else choice(difference, status))
    more = trn("{n} more entry", "{n} more entries", len(added))
    return choice(MergeDifference(tr("Log"), "", more, adding(added)), "incoming") if added else None, lines


def _status(ours: AnyEntry, theirs: AnyEntry, marks: Fields | None) -> Status:
    was, mine, yours = (marks or {}).get(ours.id), entry_mark(ours), entry_mark(theirs)
    if marks is None or mine == yours:
        return "unsure"
    return "incoming" if mine == was else "kept" if yours == was else "conflict"
