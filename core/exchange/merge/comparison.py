"""What a file would change in the library, line by line, and which lines to suggest."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.exchange.cartable.ancestry import last_shared, without_repeats
from core.exchange.cartable.fingerprints import derived_id, fingerprint
from core.exchange.cartable.format import Ancestry, FileContents, Progress, ignore_progress
from core.exchange.cartable.ids import id_key, renamed
from core.exchange.cartable.writer import campaign_time, earlier_versions
from core.exchange.labels import MergeDifference, campaign_differences, character_differences
from core.games import game_of
from core.model.changes import Patch, patches_between, patches_of
from core.model.documents import AnyCampaign, AnyCharacter, DocumentHeader, shown_name
from core.model.fields import walk
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, kind_of
from core.model.log_entry import AnyEntry
from core.model.text import DisplayText, fold, tr, trn
from core.play.roster import named
from core.storage.errors import Unreadable
from core.workspace import Workspace


class MergeChoice(Struct, frozen=True, eq=False):
    difference: MergeDifference
    # What the window suggests, and why.
    ticked: bool = True
    remark: DisplayText = ""
    # Even an import that takes the whole file leaves it out.
    optional: bool = False


class MergeGroup(Struct, frozen=True):
    """The lines about one character, or about the campaign itself."""

    title: DisplayText
    lines: tuple[MergeChoice, ...]


class Comparison(Struct, frozen=True, kw_only=True):
    # With the ids that its documents have, or will have, in the library.
    contents: FileContents
    # The library's copy of what the file is about, if it has one.
    known: AnyCharacter | AnyCampaign | None
    parts: tuple[MergeGroup, ...] = ()
    # What is done whichever lines are ticked: creating it, or taking it out of the bin.
    certain: tuple[Patch, ...] = ()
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
    contents = _with_library_ids(workspace, contents, progress, by_name)
    if contents.campaign:
        return _compare_campaign(workspace, contents, contents.campaign, progress)
    theirs = contents.characters[0]
    ours = workspace.find(CHARACTER, theirs.id)
    if ours is None:
        return Comparison(contents=contents, known=None, certain=patches_between(None, theirs))
    # The file has no say in the character's place here, nor in what it never holds.
    theirs = replace(
        ours, name=theirs.name, player=theirs.player, portrait=theirs.portrait, sheet=theirs.sheet
    )
    if contents.anonymous:
        theirs = replace(theirs, player=theirs.player or ours.player)
    lines, older = _character_lines(workspace, ours, theirs, contents.ancestry(theirs))
    return Comparison(
        contents=contents,
        known=ours,
        parts=(MergeGroup(shown_name(ours.name), lines),) if lines else (),
        certain=patches_between(ours, replace(ours, deleted=None, campaign=home_of(workspace, ours)))
        if ours.deleted is not None
        else (),
        older=older,
        our_time=workspace.updated(CHARACTER, ours.id),
        their_time=contents.ancestry(theirs).updated,
    )


def home_of(workspace: Workspace, character: AnyCharacter) -> str | None:
    """Its campaign, unless that is gone or in the bin."""
    return next((header.id for header in workspace.campaigns() if header.id == character.campaign), None)


def _with_library_ids(
    workspace: Workspace, contents: FileContents, progress: Progress, by_name: bool
) -> FileContents:
    living = workspace.search()
    headers = {
        CHARACTER.name: {id_key(header.id): header for header in (*workspace.binned(CHARACTER), *living)},
        CAMPAIGN.name: {
            id_key(header.id): header for header in (*workspace.binned(CAMPAIGN), *workspace.campaigns())
        },
    }
    ids, notes = {}, list(contents.notes)
    for document in contents.documents:
        wanted, known = document.id, headers[document.kind]
        while (header := known.get(id_key(wanted))) and not _comparable(workspace, document, header):
            wanted = derived_id(wanted, document.game)
        if wanted != document.id and header is None:
            notes.append(
                tr(
                    "“{name}” was given another id: its own belongs here to something of another game, "
                    "or unreadable, which was left as it is.",
                    name=named(document),
                )
            )
        if (
            header is None
            and by_name
            and contents.anonymous
            and not contents.campaign
            and document.name.strip()
        ):
            namesakes = [
                one for one in living if (one.folded, one.game) == (fold(document.name), document.game)
            ]
            if len(namesakes) == 1 and _comparable(workspace, document, namesakes[0]):
                header = namesakes[0]
        if (final := header.id if header else wanted) != document.id:
            ids[id_key(document.id)] = final
    return replace(renamed(contents, ids, progress) if ids else contents, notes=tuple(notes))


def _comparable(workspace: Workspace, document: AnyCharacter | AnyCampaign, header: DocumentHeader) -> bool:
    try:
        return header.game == document.game and workspace.find(kind_of(document), header.id) is not None
    except Unreadable:
        return False


def _ancestry(
    workspace: Workspace, ours: AnyCharacter, theirs: AnyCharacter, ancestry: Ancestry
) -> tuple[AnyCharacter | None, bool]:
    """The last version that both copies went through, if one is known, and whether the file is older."""
    history = earlier_versions(workspace, ours)
    versions = [(fingerprint(version), version) for version in (ours, *history)]
    our_line = without_repeats(mark for mark, _ in versions)
    their_line = without_repeats((fingerprint(theirs), *ancestry.ancestors))
    older = 0 < ancestry.updated < workspace.updated(CHARACTER, ours.id)
    if (parting := last_shared(our_line, their_line, older)) is None:
        return None, older
    ahead, behind = parting[0] == 0, parting[1] == 0
    # Clocks differ between computers, and an import counts as a change: descent is more reliable.
    return dict(versions)[our_line[parting[0]]], behind if behind != ahead else older


def _character_lines(
    workspace: Workspace, ours: AnyCharacter, theirs: AnyCharacter, ancestry: Ancestry
) -> tuple[tuple[MergeChoice, ...], bool]:
    if not ancestry.tells_portrait:
        theirs = replace(theirs, portrait=ours.portrait)
    differences_found = character_differences(ours, theirs)
    if not differences_found:
        return (), False
    base, older = _ancestry(workspace, ours, theirs, ancestry)
    card = game_of(ours.game).card
    in_play = [("sheet", *field.path) for sheet in (ours.sheet, theirs.sheet) for field in walk(card(sheet))]
    by_us, by_them = (patches_between(base, one) if base else () for one in (ours, theirs))
    lines = []
    for difference in differences_found:
        patch = difference.patches[0]
        # Fingerprints say nothing of the GM's notes or of the character's place.
        if base and patch.path[0] in ("name", "player", "portrait", "sheet"):
            if not any(map(patch.overlaps, by_us)):
                lines.append(MergeChoice(difference, True, tr("changed in the file")))
            elif any(map(patch.overlaps, by_them)):
                # With the number that both started from, the GM can work out what is due.
                was = next((one.before for one in by_us if one.path == patch.path), None)
                remark = tr("changed on both sides")
                if type(was) is int and str(difference.ours) == str(patch.before):
                    remark = tr("changed on both sides, from {number}", number=was)
                lines.append(MergeChoice(difference, False, remark))
            else:
                lines.append(MergeChoice(difference, False, tr("changed here")))
        elif any(path[: len(patch.path)] == patch.path[: len(path)] for path in in_play):
            lines.append(MergeChoice(difference, False, tr("changes in play")))
        else:
            lines.append(MergeChoice(difference, not older))
    return tuple(lines), older


def _compare_campaign(
    workspace: Workspace, contents: FileContents, theirs: AnyCampaign, progress: Progress
) -> Comparison:
    ours = workspace.find(CAMPAIGN, theirs.id)
    our_time = campaign_time(workspace, theirs.id) if ours else 0
    their_time = contents.ancestry(theirs).updated
    older = 0 < their_time < our_time
    certain = list(patches_between(ours, replace(ours, deleted=None) if ours else theirs))
    own_lines = [
        MergeChoice(difference, not older)
        for difference in (campaign_differences(ours, replace(theirs, deleted=ours.deleted)) if ours else ())
    ]
    # A campaign that is new, or back from the bin, comes with its people and its log.
    arriving = ours is None or ours.deleted is not None
    parts = []
    for member in contents.characters:
        mine = workspace.find(CHARACTER, member.id)
        joining = _joining(workspace, mine, member, theirs, older)
        if joining and arriving and not joining.optional:
            certain += joining.difference.patches
            joining = None
        lines = [joining] if joining else []
        if mine:
            placed = replace(member, campaign=mine.campaign, deleted=mine.deleted)
            lines += _character_lines(workspace, mine, placed, contents.ancestry(member))[0]
        if lines:
            parts.append(MergeGroup(shown_name((mine or member).name), tuple(lines)))
    added, altered = _log_patches(workspace, contents, theirs, progress)
    if added and arriving:
        certain += added
    elif added:
        more = trn("{n} more entry", "{n} more entries", len(added))
        own_lines.append(MergeChoice(MergeDifference(tr("Log"), "", more, added)))
    if altered:
        count = len({patch.id for patch in altered})
        other = trn("{n} entry differs", "{n} entries differ", count)
        own_lines.append(
            MergeChoice(MergeDifference(tr("Log"), tr("as it is here"), other, altered), not older)
        )
    if own_lines:
        parts.insert(0, MergeGroup(shown_name((ours or theirs).name), tuple(own_lines)))
    return Comparison(
        contents=contents,
        known=ours,
        parts=tuple(parts),
        certain=tuple(certain),
        older=older,
        our_time=our_time,
        their_time=their_time,
    )


def _joining(
    workspace: Workspace,
    mine: AnyCharacter | None,
    member: AnyCharacter,
    campaign: AnyCampaign,
    older: bool,
) -> MergeChoice | None:
    """What it takes for a character of the file to be in its campaign."""
    if mine is None:
        return MergeChoice(
            MergeDifference(tr("New character"), "", shown_name(member.name), patches_between(None, member))
        )
    patches = patches_between(mine, replace(mine, campaign=campaign.id, deleted=None))
    if not patches:
        return None
    home = home_of(workspace, mine) if mine.deleted is None else None
    here: DisplayText = tr("in the bin") if mine.deleted is not None else ""
    if home:
        here = next(shown_name(header.name) for header in workspace.campaigns() if header.id == home)
    difference = MergeDifference(tr("Campaign"), here, shown_name(campaign.name), patches)
    return MergeChoice(difference, ticked=not (home or older), optional=bool(home))


def _log_patches(
    workspace: Workspace, contents: FileContents, campaign: AnyCampaign, progress: Progress
) -> tuple[tuple[Patch, ...], tuple[Patch, ...]]:
    """Those that add entries, and those that alter some. An import never removes one."""
    waiting = {entry.id: entry for entry in workspace.unsaved(ENTRY)}
    absent = workspace.library.absent(ENTRY, [entry.id for entry in contents.log]) - waiting.keys()

    def stored(entry_id: str) -> AnyEntry | Literal[False] | None:
        # Not through the workspace, which would keep them all in memory.
        try:
            return waiting.get(entry_id) or workspace.library.load(ENTRY, entry_id)
        except Unreadable:
            return False

    def pairs() -> Iterator[tuple[AnyEntry | None, AnyEntry]]:
        for index, entry in enumerate(contents.log):
            progress(index, len(contents.log))
            mine = None if entry.id in absent else stored(entry.id)
            while mine is not None and not (mine and mine.campaign == campaign.id):
                entry = replace(entry, id=derived_id(entry.id, campaign.id))
                mine = stored(entry.id)
            yield mine, entry

    patches = patches_of(pairs())
    return tuple(one for one in patches if not one.path), tuple(one for one in patches if one.path)
