"""What a campaign's file would change in its log. An import never removes an entry."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import FileContents, Progress
from core.exchange.cartable.parts import entry_mark
from core.exchange.labels import MergeDifference
from core.exchange.merge.bases import Fields
from core.exchange.merge.choices import MergeChoice, Status, choice
from core.model.changes import Patch, patches_between
from core.model.kinds import ENTRY
from core.model.log_entry import AnyEntry
from core.model.text import tr, trn
from core.workspace import Workspace


def log_choices(
    workspace: Workspace,
    log: Sequence[AnyEntry],
    contents: FileContents,
    marks: Fields | None,
    earlier: bool,
    progress: Progress,
) -> tuple[MergeChoice | None, list[MergeChoice]]:
    """The line that adds entries, and those that alter some. `marks` are those of the base, if any."""
    ours = {entry.id: entry for entry in log}
    waiting = {entry.id for entry in workspace.unsaved(ENTRY)}
    free = workspace.library.absent(ENTRY, [entry.id for entry in contents.log]) - waiting
    added: list[Patch] = []
    altered: dict[Status, list[Patch]] = {}
    for index, entry in enumerate(contents.log):
        progress(index, len(contents.log))
        # Its id may belong here to another campaign's entry, or to an unreadable one.
        while entry.id not in ours and entry.id not in free:
            entry = replace(entry, id=derived_id(entry.id, contents.main.id))
            free |= workspace.library.absent(ENTRY, [entry.id]) - waiting
        mine = ours.get(entry.id)
        if mine is None:
            added += patches_between(None, entry)
        elif mine != entry:
            altered.setdefault(_status(mine, entry, marks), []).extend(patches_between(mine, entry))
    lines = []
    for status, patches in altered.items():
        other = trn("{n} entry differs", "{n} entries differ", len({patch.id for patch in patches}))
        difference = MergeDifference(tr("Log"), tr("as it is here"), other, tuple(patches))
        unsure = status == "unsure"
        lines.append(MergeChoice(difference, status, not earlier) if unsure else choice(difference, status))
    more = trn("{n} more entry", "{n} more entries", len(added))
    return choice(MergeDifference(tr("Log"), "", more, tuple(added)), "incoming") if added else None, lines


def _status(ours: AnyEntry, theirs: AnyEntry, marks: Fields | None) -> Status:
    was, mine, yours = (marks or {}).get(ours.id), entry_mark(ours), entry_mark(theirs)
    if marks is None or mine == yours:
        return "unsure"
    return "incoming" if mine == was else "kept" if yours == was else "conflict"
