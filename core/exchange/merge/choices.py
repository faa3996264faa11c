"""Merges two copies of one document, and lists what came in, what conflicts and what stays."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.exchange.cartable.parts import Fields
from core.exchange.merge.bases import with_same_tables
from core.exchange.merge.row_ids import perhaps_renamed_here, renamed_and_edited, with_same_ids
from core.games import Games
from core.model.changes import Patch, patches_between
from core.model.documents import Character, EditedDocument
from core.model.forms.fields import walk
from core.model.kinds import RULEBOOK, kind_of
from core.model.log.entry import AnyEntry
from core.model.merge.three_way import Merged, three_way
from core.model.own_values import is_mark
from core.model.text import DisplayText, excerpt, join, tr
from core.model.values import Json, Path, get_in, plain_fields, put_in
from core.play.notebook.maps import PageNames
from core.play.words.differences import differences
from core.storage.codec import fits, to_document

Status = Literal["conflict", "check", "twice", "unsure", "incoming", "kept"]
"""Changed on both sides; merged, but perhaps wrongly; changed alike on both sides; with no shared version to
tell who changed it; changed only in the file; only here."""

# Past this many conflicts in a document, those of one field are one question.
_MOST_QUESTIONS = 20


class MergeDifference(Struct, frozen=True):
    """One thing in which two copies differ. Its patches go together."""

    label: DisplayText
    ours: DisplayText
    theirs: DisplayText
    patches: tuple[Patch, ...]
    # The new entries of a log, which have no patches.
    added: tuple[AnyEntry, ...] = ()


def differences_between(
    games: Games, ours: EditedDocument, theirs: EditedDocument, names: PageNames = lambda page_id: None
) -> list[MergeDifference]:
    return [
        MergeDifference(
            one.label, tr("as it is here") if one.before is None else one.before, one.after, one.patches
        )
        for one in differences(games, ours, theirs, everything=True, names=names)
    ]


class MergeChoice(Struct, frozen=True, eq=False):
    difference: MergeDifference
    status: Status = "incoming"
    # What the window suggests, and why.
    ticked: bool = True
    remark: DisplayText = ""
    # Unless it is ticked, an import that takes the whole file still leaves it out.
    optional: bool = False
    # The conflicts that ticking it decides for the file.
    conflicts: tuple[Path, ...] = ()
    # It would have come in, but a later file already has.
    late: bool = False

    @property
    def waits(self) -> bool:
        """Whether only a user can decide it."""
        return not self.ticked and self.status != "kept"

    @property
    def replaces(self) -> bool:
        """Whether an import that takes the whole file takes it."""
        return self.ticked or self.late or not self.optional


def too_late(line: MergeChoice) -> MergeChoice:
    """The line as a file offers it that seems older than the last one."""
    if line.status == "kept":
        return line
    return replace(line, status="kept", ticked=False, remark=tr("from an older file"), late=True)


def choice(difference: MergeDifference, status: Status, optional: bool = False) -> MergeChoice:
    """Where a shared version tells who changed what."""
    remarks = {"conflict": tr("changed on both sides"), "kept": tr("changed here")}
    return MergeChoice(difference, status, status == "incoming", remarks.get(status, ""), optional)


class DocumentMerge:
    """`base` lacks the fields for which no shared version is known: those are ticked only if `trusted`."""

    def __init__(
        self,
        games: Games,
        base: Fields,
        ours: EditedDocument,
        theirs: EditedDocument,
        trusted: bool,
        names: PageNames = lambda page_id: None,
    ) -> None:
        self._games = games
        self._differences = partial(differences_between, games, names=names)
        self._kind, self._known, self._trusted = kind_of(ours), base.keys(), trusted
        stored = plain_fields(ours)
        self._base, self._ours, self._theirs = with_same_ids(stored | base, stored, plain_fields(theirs))
        # What gives our rows the ids that both libraries agree on. The lines' patches come after these.
        self.id_patches = tuple(
            Patch(ours.kind, ours.id, (name,), value, agreed)
            for name, value in stored.items()
            if (agreed := get_in(self._ours, (name,))) != value
        )
        self.ours = ours = self._document(self._ours)
        self.theirs = theirs = self._document(self._theirs)
        self._merged = self._merge(())
        document = self._document(self._merged.value)
        # No line shows an added value's marks. Left out, they would go to and fro for ever.
        for patch in patches_between(ours, document):
            if is_mark(patch.path) and patch.path[0] in self._known:
                self.id_patches += (patch,)
                self._ours = put_in(self._ours, patch.path, patch.after)
                self.ours = ours = self._document(self._ours)
        lines = [
            *self._conflicts(document),
            *map(self._incoming, self._differences(ours, document)),
        ]
        lines += self._tallies(document)
        touched = [patch for line in lines for patch in line.difference.patches]
        lines += [
            choice(difference, "kept")
            for difference in self._differences(ours, theirs)
            if not any(patch.overlaps(other) for patch in difference.patches for other in touched)
        ]
        self.lines = tuple(lines)

    def _document(self, data: Json) -> EditedDocument:
        return to_document(self._games, self._kind, data)

    def _valid(self, data: Json) -> bool:
        return fits(self._games, self._kind, data)

    def _merge(self, take: Collection[Path]) -> Merged:
        return self._three_way(self._base, self._ours, self._theirs, take)

    def _three_way(self, base: Json, ours: Json, theirs: Json, take: Collection[Path] = ()) -> Merged:
        if self._kind is not RULEBOOK:
            return three_way(base, ours, theirs, take=take, valid=self._valid)
        merged = three_way(*with_same_tables(base, ours, theirs), take=take, valid=self._valid)
        # A figure counts nothing, whatever its name.
        return Merged(plain_fields(self._document(merged.value)), merged.conflicts)

    def _incoming(self, difference: MergeDifference) -> MergeChoice:
        path = difference.patches[0].path
        for place, was, now in renamed_and_edited(self._base, self._ours, self._theirs):
            if place == path:
                remark = tr(
                    "“{before}” became “{after}” on one side, and was changed on the other: "
                    "both changes go to the same row",
                    before=excerpt(was, 40),
                    after=excerpt(now, 40),
                )
                return MergeChoice(difference, "check", True, remark)
        if path[0] in self._known:
            return choice(difference, "incoming")
        sheets = [one.sheet for one in (self.ours, self.theirs) if isinstance(one, Character)]
        card = (
            ("sheet", *one.path) for sheet in sheets for one in walk(self._games.of(self.ours).card(sheet))
        )
        if any(shown[: len(path)] == path[: len(shown)] for shown in card):
            return MergeChoice(difference, "unsure", False, tr("changes in play"))
        return MergeChoice(difference, "unsure", self._trusted)

    def _conflicts(self, merged: EditedDocument) -> Iterator[MergeChoice]:
        groups: dict[Path, list[Path]] = {}
        for place in self._merged.conflicts:
            field = place[: 2 if place[:1] in (("sheet",), ("state",)) else 1]
            many = len(self._merged.conflicts) > _MOST_QUESTIONS
            groups.setdefault(field if many else place, []).append(place)
        doubtful = dict(perhaps_renamed_here(self._base, self._ours, self._theirs))
        for places in groups.values():
            if difference := self._taking(places, merged):
                line = MergeChoice(difference, "conflict", False, self._both_changed(difference))
                if all(place in doubtful for place in places):
                    # Left out, it would go back to the sender as a removal that nobody made.
                    remark = tr("changed in the file, and removed or renamed here: both rows are kept")
                    line = MergeChoice(difference, "check", True, remark)
                yield replace(line, conflicts=tuple(places))

    def _tallies(self, merged: EditedDocument) -> Iterator[MergeChoice]:
        for place, was in self._merged.alike:
            if difference := self._taking([place], merged):
                remark = tr(
                    "changed alike on both sides, from {number}: tick if it happened twice", number=was
                )
                yield MergeChoice(difference, "twice", False, remark, conflicts=(place,))

    def _taking(self, places: Sequence[Path], merged: EditedDocument) -> MergeDifference | None:
        """All that deciding those places for the file changes in the `merged` document."""
        found = self._differences(merged, self._document(self._merge(places).value))
        if len(found) < 2:
            return next(iter(found), None)
        return MergeDifference(
            join((one.label for one in found), ", "),
            join((one.ours for one in found), "\n"),
            join((one.theirs for one in found), "\n"),
            tuple(patch for one in found for patch in one.patches),
        )

    def _both_changed(self, difference: MergeDifference) -> DisplayText:
        """With the number that both started from, the GM can work out what is due."""
        patch = difference.patches[0]
        try:
            was = get_in(self._base, patch.path)
        except (LookupError, TypeError):
            was = None
        if type(was) is int and str(difference.ours) == str(patch.before):
            return tr("changed on both sides, from {number}", number=was)
        return tr("changed on both sides")

    def undisputed(self) -> Json:
        """The file's copy, with the base's value at the places that wait for a decision."""
        places = [place for line in self.lines if line.waits for place in line.conflicts]
        settled = [place for line in self.lines if line.ticked for place in line.conflicts]
        sides = [self._base, self._ours, self._theirs]
        base, ours, theirs = with_same_tables(*sides) if self._kind is RULEBOOK else sides
        # A field that could not hold both sides' changes is in dispute as a whole.
        whole = set(self._merged.conflicts).difference(three_way(base, ours, theirs).conflicts)
        taken = three_way(base, ours, theirs, take=(*places, *settled), whole=whole)
        left = three_way(base, ours, theirs, take=settled, whole=whole, otherwise="undecided")
        without = three_way(taken.value, left.value, theirs)
        return without.value

    def result(self, chosen: Collection[MergeChoice]) -> EditedDocument:
        """Our copy, once those of its lines are taken."""
        ticked: Json = self._ours
        take: list[Path] = []
        for line in self.lines:
            if line in chosen:
                take += line.conflicts
                for patch in () if line.conflicts else line.difference.patches:
                    ticked = put_in(ticked, patch.path, patch.after)
        # Deciding conflicts and unticking lines are two edits of the suggested merge.
        result = self._three_way(self._merged.value, self._merge(take).value, ticked)
        return self._document(result.value)
