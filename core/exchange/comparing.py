"""What a file would change in the library, line by line, and which lines to suggest."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.change import Patch, patches_between, patches_of
from core.documents import Campaign, Character, Head, shown_name
from core.exchange.descent import last_shared, without_repeats
from core.exchange.identity import derived_id, fingerprint, id_key, renamed
from core.exchange.layout import Lineage, Parcel, Progress, unwatched
from core.exchange.packing import campaign_time
from core.exchange.wording import Contrast, campaign_contrasts, character_contrasts
from core.fields import walk
from core.games import game_of
from core.library.problems import Unreadable
from core.play.roster import named
from core.text import Words, fold, tr, trn
from core.workspace import Workspace


class Line(Struct, frozen=True, eq=False):
    contrast: Contrast
    # What the window suggests, and why.
    ticked: bool = True
    remark: Words = ""
    # Even an import that takes the whole file leaves it out.
    optional: bool = False


class Part(Struct, frozen=True):
    """The lines about one character, or about the campaign itself."""

    title: Words
    lines: tuple[Line, ...]


class Comparison(Struct, frozen=True, kw_only=True):
    # With the ids that its documents have, or will have, in the library.
    parcel: Parcel
    # The library's copy of what the file is about, if it has one.
    known: Character[Any] | Campaign[Any] | None
    parts: tuple[Part, ...] = ()
    # What is done whichever lines are ticked: creating it, or taking it out of the bin.
    certain: tuple[Patch, ...] = ()
    older: bool = False
    our_time: float = 0
    their_time: float = 0

    @property
    def lines(self) -> list[Line]:
        return [line for part in self.parts for line in part.lines]

    @property
    def needs_choice(self) -> bool:
        """False when nothing that is already in the library would be replaced."""
        return bool(self.parts)


def compare(
    workspace: Workspace, parcel: Parcel, progress: Progress = unwatched, by_name: bool = False
) -> Comparison:
    """With `by_name`, a character whose file has no id is compared with the only one of that name."""
    parcel = _with_library_ids(workspace, parcel, progress, by_name)
    if parcel.campaign:
        return _compare_campaign(workspace, parcel, parcel.campaign, progress)
    theirs = parcel.characters[0]
    ours = workspace.find("character", theirs.id)
    if ours is None:
        return Comparison(parcel=parcel, known=None, certain=patches_between(None, theirs))
    # The file has no say in the character's place here, nor in what it never holds.
    theirs = replace(
        ours, name=theirs.name, player=theirs.player, portrait=theirs.portrait, sheet=theirs.sheet
    )
    if parcel.anonymous:
        theirs = replace(theirs, player=theirs.player or ours.player)
    lines, older = _character_lines(workspace, ours, theirs, parcel.lineage(theirs))
    return Comparison(
        parcel=parcel,
        known=ours,
        parts=(Part(shown_name(ours.name), lines),) if lines else (),
        certain=patches_between(ours, replace(ours, deleted=None, campaign=home_of(workspace, ours)))
        if ours.deleted is not None
        else (),
        older=older,
        our_time=workspace.updated(ours.id),
        their_time=parcel.lineage(theirs).updated,
    )


def home_of(workspace: Workspace, character: Character[Any]) -> str | None:
    """Its campaign, unless that is gone or in the bin."""
    return next((head.id for head in workspace.campaigns() if head.id == character.campaign), None)


def _with_library_ids(workspace: Workspace, parcel: Parcel, progress: Progress, by_name: bool) -> Parcel:
    living = workspace.search()
    heads = {
        "character": {id_key(head.id): head for head in (*workspace.binned("character"), *living)},
        "campaign": {
            id_key(head.id): head for head in (*workspace.binned("campaign"), *workspace.campaigns())
        },
    }
    ids, notes = {}, list(parcel.notes)
    for document in parcel.documents:
        wanted, known = document.id, heads[document.kind]
        while (head := known.get(id_key(wanted))) and not _comparable(workspace, document, head):
            wanted = derived_id(wanted, document.game)
        if wanted != document.id and head is None:
            notes.append(
                tr(
                    "“{name}” was given another id: its own belongs here to something of another game, "
                    "or unreadable, which was left as it is.",
                    name=named(document),
                )
            )
        if head is None and by_name and parcel.anonymous and not parcel.campaign and document.name.strip():
            namesakes = [
                one for one in living if (one.folded, one.game) == (fold(document.name), document.game)
            ]
            if len(namesakes) == 1 and _comparable(workspace, document, namesakes[0]):
                head = namesakes[0]
        if (final := head.id if head else wanted) != document.id:
            ids[id_key(document.id)] = final
    return replace(renamed(parcel, ids, progress) if ids else parcel, notes=tuple(notes))


def _comparable(workspace: Workspace, document: Character[Any] | Campaign[Any], head: Head) -> bool:
    try:
        return head.game == document.game and workspace.find(document.kind, head.id) is not None
    except Unreadable:
        return False


def _ancestry(
    workspace: Workspace, ours: Character[Any], theirs: Character[Any], lineage: Lineage
) -> tuple[Character[Any] | None, bool]:
    """The last version that both copies went through, if one is known, and whether the file is older."""
    history = (one.character for one in workspace.library.history(ours.id) if one.character.game == ours.game)
    versions = [(fingerprint(version), version) for version in (ours, *history)]
    our_line = without_repeats(mark for mark, _ in versions)
    their_line = without_repeats((fingerprint(theirs), *lineage.ancestors))
    older = 0 < lineage.updated < workspace.updated(ours.id)
    if (parting := last_shared(our_line, their_line, older)) is None:
        return None, older
    ahead, behind = parting[0] == 0, parting[1] == 0
    # Clocks differ between computers, and an import counts as a change: descent is the better witness.
    return dict(versions)[our_line[parting[0]]], behind if behind != ahead else older


def _character_lines(
    workspace: Workspace, ours: Character[Any], theirs: Character[Any], lineage: Lineage
) -> tuple[tuple[Line, ...], bool]:
    if not lineage.tells_portrait:
        theirs = replace(theirs, portrait=ours.portrait)
    contrasts = character_contrasts(ours, theirs)
    if not contrasts:
        return (), False
    base, older = _ancestry(workspace, ours, theirs, lineage)
    card = game_of(ours.game).card
    in_play = [("sheet", *field.path) for sheet in (ours.sheet, theirs.sheet) for field in walk(card(sheet))]
    by_us, by_them = (patches_between(base, one) if base else () for one in (ours, theirs))
    lines = []
    for contrast in contrasts:
        patch = contrast.patches[0]
        # Fingerprints say nothing of the GM's notes or of the character's place.
        if base and patch.path[0] in ("name", "player", "portrait", "sheet"):
            if not any(map(patch.overlaps, by_us)):
                lines.append(Line(contrast, True, tr("changed in the file")))
            elif any(map(patch.overlaps, by_them)):
                # With the number that both started from, the GM can work out what is due.
                was = next((one.before for one in by_us if one.path == patch.path), None)
                remark = tr("changed on both sides")
                if type(was) is int and str(contrast.ours) == str(patch.before):
                    remark = tr("changed on both sides, from {number}", number=was)
                lines.append(Line(contrast, False, remark))
            else:
                lines.append(Line(contrast, False, tr("changed here")))
        elif any(path[: len(patch.path)] == patch.path[: len(path)] for path in in_play):
            lines.append(Line(contrast, False, tr("changes in play")))
        else:
            lines.append(Line(contrast, not older))
    return tuple(lines), older


def _compare_campaign(
    workspace: Workspace, parcel: Parcel, theirs: Campaign[Any], progress: Progress
) -> Comparison:
    ours = workspace.find("campaign", theirs.id)
    our_time = campaign_time(workspace, theirs.id) if ours else 0
    their_time = parcel.lineage(theirs).updated
    older = 0 < their_time < our_time
    certain = list(patches_between(ours, replace(ours, deleted=None) if ours else theirs))
    own_lines = [
        Line(contrast, not older)
        for contrast in (campaign_contrasts(ours, replace(theirs, deleted=ours.deleted)) if ours else ())
    ]
    # A campaign that is new, or back from the bin, comes with its people and its log.
    arriving = ours is None or ours.deleted is not None
    parts = []
    for member in parcel.characters:
        mine = workspace.find("character", member.id)
        joining = _joining(workspace, mine, member, theirs, older)
        if joining and arriving and not joining.optional:
            certain += joining.contrast.patches
            joining = None
        lines = [joining] if joining else []
        if mine:
            placed = replace(member, campaign=mine.campaign, deleted=mine.deleted)
            lines += _character_lines(workspace, mine, placed, parcel.lineage(member))[0]
        if lines:
            parts.append(Part(shown_name((mine or member).name), tuple(lines)))
    added, altered = _log_patches(workspace, parcel, theirs, progress)
    if added and arriving:
        certain += added
    elif added:
        more = trn("{n} more entry", "{n} more entries", len(added))
        own_lines.append(Line(Contrast(tr("Log"), "", more, added)))
    if altered:
        count = len({patch.id for patch in altered})
        other = trn("{n} entry differs", "{n} entries differ", count)
        own_lines.append(Line(Contrast(tr("Log"), tr("as it is here"), other, altered), not older))
    if own_lines:
        parts.insert(0, Part(shown_name((ours or theirs).name), tuple(own_lines)))
    return Comparison(
        parcel=parcel,
        known=ours,
        parts=tuple(parts),
        certain=tuple(certain),
        older=older,
        our_time=our_time,
        their_time=their_time,
    )


def _joining(
    workspace: Workspace,
    mine: Character[Any] | None,
    member: Character[Any],
    campaign: Campaign[Any],
    older: bool,
) -> Line | None:
    """What it takes for a character of the file to be in its campaign."""
    if mine is None:
        return Line(Contrast(tr("New character"), "", shown_name(member.name), patches_between(None, member)))
    patches = patches_between(mine, replace(mine, campaign=campaign.id, deleted=None))
    if not patches:
        return None
    home = home_of(workspace, mine) if mine.deleted is None else None
    here: Words = tr("in the bin") if mine.deleted is not None else ""
    if home:
        here = next(shown_name(head.name) for head in workspace.campaigns() if head.id == home)
    contrast = Contrast(tr("Campaign"), here, shown_name(campaign.name), patches)
    return Line(contrast, ticked=not (home or older), optional=bool(home))


def _log_patches(
    workspace: Workspace, parcel: Parcel, campaign: Campaign[Any], progress: Progress
) -> tuple[tuple[Patch, ...], tuple[Patch, ...]]:
    """Those that add entries, and those that alter some. An import never removes one."""
    waiting = {entry.id: entry for entry in workspace.unsaved("entry")}
    absent = workspace.library.absent("entry", [entry.id for entry in parcel.log]) - waiting.keys()

    def stored(entry_id: str) -> Any:
        # Not through the workspace, which would keep them all in memory.
        try:
            return waiting.get(entry_id) or workspace.library.load("entry", entry_id)
        except Unreadable:
            return False

    def pairs() -> Iterator[tuple[Any, Any]]:
        for index, entry in enumerate(parcel.log):
            progress(index, len(parcel.log))
            mine = None if entry.id in absent else stored(entry.id)
            while mine is not None and not (mine and mine.campaign == campaign.id):
                entry = replace(entry, id=derived_id(entry.id, campaign.id))
                mine = stored(entry.id)
            yield mine, entry

    patches = patches_of(pairs())
    return tuple(one for one in patches if not one.path), tuple(one for one in patches if one.path)
