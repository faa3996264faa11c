"""What a campaign's file would change in its log. Only a GM's file for the players removes entries."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.log_reader import PATCH_LISTS
from core.exchange.cartable.parts import Fields, entry_mark
from core.exchange.cartable.sent_entries import SentEntries, as_received
from core.exchange.merge.choices import MergeChoice, MergeDifference, Status, choice
from core.model.changes import Patch, patches_between
from core.model.kinds import ENTRY
from core.model.log.entry import WRITTEN, AnyEntry, Home, LogEntry
from core.model.progress import Progress, counted
from core.model.text import say, tr, trn
from core.model.values import MAX_TEXT
from core.play.log.visibility import is_public
from core.storage.codec import with_defaults
from core.workspace import Workspace


def _was_edited_by_hand(ours: AnyEntry, theirs: AnyEntry) -> bool:
    """Whether the file's entry tells another story than ours, though it claims to stand as it was played."""
    if ours.from_gm or theirs.from_gm or entry_mark(theirs):
        return False
    if entry_mark(ours):
        # The same edit comes again.
        return replace(theirs, corrected=True) == ours
    # Erasing an NPC changes who is listed, in one library alone.
    return replace(theirs, players=ours.players, with_npc=ours.with_npc) != ours


class LogMerge:
    """`marks` are those of the base, if any. With none, the file's changes are ticked only if `trusted`.

    A `late` file was written before the last one that came in.
    """

    def __init__(
        self,
        workspace: Workspace,
        log: tuple[AnyEntry, ...],
        contents: FileContents,
        marks: Fields | None,
        trusted: bool,
        late: bool,
        progress: Progress,
    ) -> None:
        self._workspace, self._contents, self._marks, self._trusted = workspace, contents, marks, trusted
        self._altered: dict[Status, list[Patch]] = {}
        self._listed: set[str] = set()
        # Notes on entries that are here already that they came from the GM.
        self.bookkeeping: list[Patch] = []
        added = tuple(self._new_entries(log, progress))
        more = trn("{n} more entry", "{n} more entries", len(added))
        self.added = choice(MergeDifference(tr("Log"), "", more, (), added), "incoming") if added else None
        self.lines = [*self._alterations(), *self._withdrawals(log, late)]

    def _new_entries(self, log: tuple[AnyEntry, ...], progress: Progress) -> Iterator[AnyEntry]:
        """Compares the others on the way."""
        workspace, contents = self._workspace, self._contents
        ours = {entry.id: entry for entry in log}
        taken = {entry.id for entry in workspace.unsaved(ENTRY)}
        taken |= workspace.library.taken(ENTRY, [entry.id for entry in contents.log])
        from_gm = contents.from_gm
        played_here = {one.id for one in workspace.members(contents.main.id)}
        played_here |= {one.id for one in contents.characters}
        sent = {one: SentEntries(workspace, one) for one in played_here if from_gm}
        for entry in counted(contents.log, progress):
            if entry.home and (own := sent.get(entry.home.character)):
                self._listed.add(entry.id)
                last = own.last.get(entry.id)
                if entry.id in ours:
                    self._follow(ours[entry.id], entry, entry.home, own)
                # Unless it was removed here, the library was restored from before it.
                elif entry.id not in taken and not (last and last.updated >= entry.home.number):
                    yield as_received(entry, entry.home)
                continue
            entry = replace(entry, from_gm=True) if from_gm else entry
            # Its id may belong here to another campaign's entry, or to an unreadable one.
            while entry.id not in ours and entry.id in taken:
                entry = replace(entry, id=derived_id(entry.id, contents.main.id))
                taken |= workspace.library.taken(ENTRY, [entry.id])
            self._listed.add(entry.id)
            if entry.id not in ours:
                yield entry
            elif ours[entry.id] != entry:
                self._compare(ours[entry.id], entry)

    def _follow(self, ours: AnyEntry, theirs: AnyEntry, home: Home, sent: SentEntries) -> None:
        """A player's own entry takes what the GM did to it, once the GM has all that was done to it here."""
        if ours.secret and not (ours.home or ours.id in sent.last):
            # It went out, though this library has no record of that: the GM must hear that it is hidden.
            self.bookkeeping += patches_between(ours, replace(ours, home=home))
        if ours.secret or (ours.counts and not ours.finished) or sent.number_of(ours) > home.number:
            return
        other_dice = ours.roll and theirs.roll and ours.roll.moves != theirs.roll.moves
        if not (other_dice or (theirs.corrected and not ours.corrected and ours.roll)):
            names = ("stake", "note", "undone", "cancelled", "corrected")
            theirs = replace(ours, **{name: getattr(theirs, name) for name in names})
        if theirs != ours:
            stake = ours.stake if ours.corrected and ours.stake not in theirs.stake else ""
            note = "" if ours.note in theirs.note else ours.note
            kept = self._keeping(ours, stake, note)
            self._alter("incoming", (*patches_between(ours, as_received(theirs, home)), *kept))

    def _compare(self, ours: AnyEntry, theirs: AnyEntry) -> None:
        theirs = self._with_our_patches(ours, theirs)
        status = self._status(ours, theirs)
        if _was_edited_by_hand(ours, theirs):
            # As if in the window. Unmarked, the entry would be changed back by any earlier file.
            theirs = replace(theirs, corrected=True)
        self.bookkeeping += patches_between(ours, replace(ours, from_gm=theirs.from_gm))
        ours = replace(ours, from_gm=theirs.from_gm)
        if status == "conflict" and ours.finished and theirs.finished and ours.counts and theirs.counts:
            # What one side has applied is on the sheets, whoever wins: it must not wait again.
            applied = min(ours, theirs, key=lambda one: len(one.waiting))
            lists = {name: getattr(applied, name) for name in PATCH_LISTS if ours.waiting != theirs.waiting}
            self._alter("incoming", patches_between(ours, replace(ours, **lists)))
            ours, theirs = replace(ours, **lists), replace(theirs, **lists)
        # An import never shows a line again.
        if not is_public(self._workspace, ours) and is_public(self._workspace, theirs):
            theirs = replace(theirs, secret=ours.secret, shown=ours.shown, players=ours.players)
        elif ours.event and theirs.counts and not ours.counts and not theirs.from_gm:
            theirs = replace(theirs, secret=True)
        if patches := patches_between(ours, theirs):
            # Players do not keep what the GM has rewritten, and a note edited on one side loses nothing.
            stake = "" if theirs.from_gm or ours.stake in theirs.stake else ours.stake
            note = "" if status == "incoming" or ours.note in theirs.note else ours.note
            self._alter(status, (*patches, *self._keeping(ours, stake, note)))

    def _with_our_patches(self, ours: AnyEntry, theirs: AnyEntry) -> AnyEntry:
        """Two releases write one patch in two ways, as its values gain fields. That is no difference."""

        def meant(entry: AnyEntry, name: str) -> list[Patch]:
            return [with_defaults(self._workspace.games, one, entry.game) for one in getattr(entry, name)]

        same = (name for name in PATCH_LISTS if meant(ours, name) == meant(theirs, name))
        return replace(theirs, **{name: getattr(ours, name) for name in same})

    def _alter(self, status: Status, patches: tuple[Patch, ...]) -> None:
        if patches:
            self._altered.setdefault(status, []).extend(patches)

    def _status(self, ours: AnyEntry, theirs: AnyEntry) -> Status:
        was, mine, yours = (self._marks or {}).get(ours.id), entry_mark(ours), entry_mark(theirs)
        if self._marks is None and ours.finished and not theirs.finished:
            return "kept"
        if mine == was:
            return "incoming" if self._marks is not None or self._trusted else "unsure"
        return "kept" if yours == was else "conflict"

    def _keeping(self, entry: AnyEntry, *texts: str) -> tuple[Patch, ...]:
        """The log has no history, so words that an import replaces become a secret line beside the entry."""
        words = "\n".join(filter(None, texts))[:MAX_TEXT]
        line: AnyEntry = LogEntry(
            id=derived_id(entry.id, words),
            at=entry.at,
            clock_time=entry.clock_time,
            game=entry.game,
            campaign=entry.campaign,
            session=entry.session,
            scene=entry.scene,
            event=WRITTEN,
            stake=words,
            note=say("These words were replaced by an import."),
            secret=True,
            players=(),
        )
        if not words or line.id in self._in_file or self._workspace.find(ENTRY, line.id):
            return ()
        return patches_between(None, line)

    @cached_property
    def _in_file(self) -> set[str]:
        return {entry.id for entry in self._contents.log}

    def _alterations(self) -> Iterator[MergeChoice]:
        for status, patches in self._altered.items():
            count = len({patch.id for patch in patches if patch.path})
            other = trn("{n} entry differs", "{n} entries differ", count)
            yield choice(MergeDifference(tr("Log"), tr("as it is here"), other, tuple(patches)), status)

    def _withdrawals(self, log: tuple[AnyEntry, ...], late: bool) -> Iterator[MergeChoice]:
        """The file names none of them: they are those that came from the GM, and that it no longer holds."""
        gone = (
            [one for one in log if one.from_gm and one.id not in self._listed]
            if self._contents.from_gm
            else []
        )
        patches: list[Patch] = []
        for entry in gone:
            own_note = entry.note if entry_mark(entry) != (self._marks or {}).get(entry.id) else ""
            patches += (*patches_between(entry, None), *self._keeping(entry, own_note))
        if gone and self._contents.campaign:
            gm = self._workspace.game_of(self._contents.campaign).gm
            fewer = (
                trn("{n} entry that the file lacks", "{n} entries that the file lacks", len(gone))
                if late
                else trn("{n} entry withdrawn by {gm}", "{n} entries withdrawn by {gm}", len(gone), gm=gm)
            )
            yield choice(MergeDifference(tr("Log"), tr("as it is here"), fewer, tuple(patches)), "incoming")
