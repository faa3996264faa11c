"""What a file would change in the library, line by line, and which lines to suggest."""

from collections.abc import Collection, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from core.exchange.cartable.format import FileContents, Progress, ignore_progress
from core.exchange.cartable.lineage import Lineage
from core.exchange.cartable.outlines import filled_in
from core.exchange.cartable.parts import CONTENTS, PARTS, contents_part, parts_of
from core.exchange.cartable.writer import campaign_time, full_log, owned_ids
from core.exchange.labels import MergeDifference
from core.exchange.merge.bases import BaseFinder, Fields
from core.exchange.merge.choices import DocumentMerge, MergeChoice, Status, choice
from core.exchange.merge.log import log_choices
from core.exchange.merge.matching import with_library_ids
from core.model.changes import Key, Patch, patches_between
from core.model.documents import AnyCampaign, AnyCharacter, Character, EditedDocument, shown_name
from core.model.kinds import CAMPAIGN, EDITED_KINDS, kind_of
from core.model.shared_versions import SharedVersion
from core.model.text import DisplayText, tr
from core.model.values import Json, plain_fields
from core.storage.codec import to_document
from core.storage.errors import Unreadable
from core.storage.library import LogScope
from core.workspace import Workspace


class MergeGroup(Struct, frozen=True):
    """The lines about one document: those of its merge, then those that stand alone."""

    title: DisplayText
    merge: DocumentMerge | None
    others: tuple[MergeChoice, ...] = ()

    @property
    def lines(self) -> tuple[MergeChoice, ...]:
        return (*(self.merge.lines if self.merge else ()), *self.others)

    def patches(self, chosen: Collection[MergeChoice] | None) -> tuple[Patch, ...]:
        """With None, the file wins in every field."""
        own: tuple[Patch, ...] = ()
        if merge := self.merge:
            own = patches_between(merge.ours, merge.theirs) if chosen is None else merge.patches(chosen)
        taken = (line for line in self.others if (not line.optional if chosen is None else line in chosen))
        return (*own, *(patch for line in taken for patch in line.difference.patches))


class Comparison(Struct, frozen=True, kw_only=True):
    # With the ids that its documents have, or will have, in the library.
    contents: FileContents
    # The library's copy of what the file is about, if it has one.
    known: EditedDocument | None
    parts: tuple[MergeGroup, ...] = ()
    # What is done whichever lines are ticked: creating it, or taking it out of the bin.
    certain: tuple[Patch, ...] = ()
    # Both parents of the merge, and their ancestors, where the library lacks them.
    shared: Mapping[Key, tuple[SharedVersion, ...]] = field(default_factory=dict)
    older: bool = False
    our_time: float = 0
    their_time: float = 0

    @property
    def lines(self) -> list[MergeChoice]:
        return [line for part in self.parts for line in part.lines]

    @property
    def needs_choice(self) -> bool:
        """False when nothing that is already in the library would be replaced."""
        return bool(self.parts)


def compare(
    workspace: Workspace, contents: FileContents, progress: Progress = ignore_progress, by_name: bool = False
) -> Comparison:
    """With `by_name`, a character whose file has no id is compared with the only one of that name."""
    return _Comparer(workspace, with_library_ids(workspace, contents, progress, by_name), progress).run()


def home_of(workspace: Workspace, character: AnyCharacter) -> str | None:
    """Its campaign, unless that is gone or in the bin."""
    return next((header.id for header in workspace.campaigns() if header.id == character.campaign), None)


def _group(value: Json, name: str) -> Fields:
    found = value.get(name) if isinstance(value, dict) else None
    return found if isinstance(found, dict) else {}


def _added_gm_notes(ours: AnyCharacter, notes: str) -> tuple[Patch, ...]:
    """Only a Foundry VTT Kid comes alone with some. They are added to the GM's own."""
    new = [paragraph for paragraph in notes.split("\n\n") if paragraph not in ours.gm_notes]
    return patches_between(ours, replace(ours, gm_notes="\n\n".join(filter(None, (ours.gm_notes, *new)))))


class _Comparer:
    def __init__(self, workspace: Workspace, contents: FileContents, progress: Progress) -> None:
        self._workspace, self._contents, self._progress = workspace, contents, progress
        self._finders: dict[Key, BaseFinder] = {}
        # For each part that differs, whether the file is behind.
        self._behind: list[bool] = []
        self._certain: list[Patch] = []
        self._groups: list[MergeGroup] = []

    def run(self) -> Comparison:
        workspace, main = self._workspace, self._contents.main
        ours = workspace.find(kind_of(main), main.id)
        time = campaign_time(workspace, main.id) if self._contents.campaign else 0
        our_time = (time or workspace.updated(kind_of(main), main.id)) if ours else 0
        their_time = self._contents.ancestry(main).updated
        self._earlier = 0 < their_time < our_time
        if ours is None:
            self._certain += patches_between(None, main)
        elif ours.deleted is not None:
            back = replace(ours, campaign=home_of(workspace, ours)) if isinstance(ours, Character) else ours
            self._certain += patches_between(ours, replace(back, deleted=None))
        if isinstance(ours, Character) and isinstance(main, Character):
            self._certain += _added_gm_notes(ours, main.gm_notes)
        merge = self._merge(ours, main, self._earlier)
        others = self._campaign(self._contents.campaign, ours) if self._contents.campaign else []
        groups = (MergeGroup(shown_name((ours or main).name), merge, tuple(others)), *self._groups)
        parts = tuple(group for group in groups if group.lines)
        news = any(line.status in ("incoming", "conflict") for part in parts for line in part.lines)
        return Comparison(
            contents=self._contents,
            known=ours,
            parts=parts,
            certain=tuple(self._certain),
            shared={key: tuple(finder.versions) for key, finder in self._finders.items()},
            older=bool(self._behind) and all(self._behind) and not news,
            our_time=our_time,
            their_time=their_time,
        )

    def _merge(
        self, ours: EditedDocument | None, theirs: EditedDocument, earlier: bool | None = None
    ) -> DocumentMerge | None:
        """`earlier` is what clocks say of the file. It counts only where no shared version is known."""
        ancestry, in_campaign = self._contents.ancestry(theirs), self._contents.campaign is not None
        finder = BaseFinder(self._workspace, ours, theirs, ancestry)
        self._finders[theirs.kind, theirs.id] = finder
        earlier = finder.earlier_by_clock if earlier is None else earlier
        here = parts_of(ours, in_campaign) if ours else {}
        silent = [] if ancestry.tells_portrait else [kind_of(theirs).picture]
        if isinstance(theirs, Character) and self._contents.anonymous and not theirs.player:
            silent.append("player")
        base: Fields = {}
        brought: Fields = {}
        for part, fields in parts_of(theirs, in_campaign).items():
            found = finder.find(part, here.get(part), fields)
            told = {name: value for name, value in fields.items() if name not in silent}
            brought |= told
            base |= {name: value for name, value in (found.fields or {}).items() if name in told}
            if ours and any(here[part][name] != value for name, value in told.items()):
                self._behind.append(earlier if found.fields is None else found.older)
        if ours is None:
            return None
        # The file has no say in the document's place here, nor in what it never holds.
        theirs = to_document(kind_of(ours), plain_fields(ours) | brought)
        return DocumentMerge(base, ours, theirs, earlier, finder.guessed)

    def _campaign(self, campaign: AnyCampaign, ours: EditedDocument | None) -> list[MergeChoice]:
        """Compares all that it owns. Returns the lines about its log."""
        workspace, contents = self._workspace, self._contents
        # A campaign that is new, or back from the bin, comes with its people and its log.
        arriving = ours is None or ours.deleted is not None
        log = full_log(workspace, LogScope(campaign.id), [], self._progress) if ours else ()
        here, there = owned_ids(workspace, campaign.id), {one.id for one in contents.documents[1:]}
        # One that the sender could not read is not in the file, and was not removed either.
        for head in Lineage(CONTENTS, contents.ancestry(campaign).versions).heads():
            there.update(_group(filled_in(head.outline or "{}", {}), "members"))
        base = self._finders[campaign.kind, campaign.id].find(
            CONTENTS, contents_part(here, log) if ours else None, contents_part(there, contents.log)
        )
        was = {} if arriving else _group(base.fields, "members")
        earlier = self._earlier and base.fields is None
        for member in contents.documents[1:]:
            self._member(member, campaign, arriving, member.id in was, earlier)
        if contents.ancestry(campaign).versions:
            for member_id in (one for one in here if one in was and one not in there):
                self._leaving(member_id, campaign)
        marks = _group(base.fields, "log") if base.fields else None
        added, lines = log_choices(workspace, log, contents, marks, earlier, self._progress)
        if added and arriving:
            self._certain += added.difference.patches
        return [added, *lines] if added and not arriving else lines

    def _member(
        self, member: EditedDocument, campaign: AnyCampaign, arriving: bool, was_here: bool, earlier: bool
    ) -> None:
        mine = self._workspace.find(kind_of(member), member.id)
        merge = self._merge(mine, member)
        lines = []
        if joining := self._joining(mine, member, campaign):
            difference, elsewhere = joining
            if was_here:
                edited = merge and any(line.status != "kept" for line in merge.lines)
                lines.append(choice(difference, "conflict" if edited else "kept", elsewhere))
            elif elsewhere or (mine and earlier and not arriving):
                lines.append(MergeChoice(difference, "unsure", False, optional=elsewhere))
            elif arriving:
                self._certain += difference.patches
            else:
                lines.append(choice(difference, "incoming"))
        self._groups.append(MergeGroup(shown_name((mine or member).name), merge, tuple(lines)))

    def _joining(
        self, mine: EditedDocument | None, member: EditedDocument, campaign: AnyCampaign
    ) -> tuple[MergeDifference, bool] | None:
        """What it takes for it to be in the campaign, and whether that takes it out of another."""
        if mine is None:
            label = tr("New character") if isinstance(member, Character) else tr("New")
            return MergeDifference(label, "", shown_name(member.name), patches_between(None, member)), False
        kind = kind_of(mine)
        place: Fields = {name: getattr(member, name) for name in (*kind.owners, "deleted")}
        patches = patches_between(mine, to_document(kind, plain_fields(mine) | place))
        if not patches:
            return None
        homes = (one for one in self._workspace.campaigns() if one.id == kind.owner_of(mine))
        home = next(homes, None) if mine.deleted is None else None
        here = shown_name(home.name) if home else tr("in the bin") if mine.deleted is not None else ""
        return MergeDifference(tr("Campaign"), here, shown_name(campaign.name), patches), bool(home)

    def _leaving(self, member_id: str, campaign: AnyCampaign) -> None:
        """The sender removed it from the campaign."""
        workspace = self._workspace
        for kind in (EDITED_KINDS[name] for name in PARTS if name != CAMPAIGN.name):
            try:
                mine = workspace.find(kind, member_id)
            except Unreadable:
                continue
            if mine:
                stored = workspace.library.shared_versions((kind.name, member_id))
                edited = any(
                    Lineage(part, stored).extend(fields) not in stored
                    for part, fields in parts_of(mine, True).items()
                )
                status: Status = "conflict" if edited else "incoming"
                patches = patches_between(mine, replace(mine, deleted=workspace.now()))
                difference = MergeDifference(
                    tr("Campaign"), shown_name(campaign.name), tr("in the bin"), patches
                )
                self._groups.append(
                    MergeGroup(shown_name(mine.name), None, (choice(difference, status, True),))
                )
