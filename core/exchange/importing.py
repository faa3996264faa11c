"""Turns a comparison, and the user's choice, into one change."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.exchange.adjustments import settled
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.ids import renamed
from core.exchange.cartable.reader import read_file
from core.exchange.merge.choices import MergeChoice
from core.exchange.merge.comparing import compare, home_of
from core.exchange.merge.comparison import Comparison
from core.exchange.merge.rules import receiving
from core.exchange.merge.tables import settling_tables
from core.model.changes import Change, Key, Patch, patches_between, patches_of
from core.model.colours import free_colour
from core.model.documents import AnyCampaign, Character, Document, Rulebook, new_id, shown_name
from core.model.errors import Refusal
from core.model.kinds import CHARACTER, PAGE, EditedKind, kind_of, pictures_in
from core.model.merge.shared_versions import SharedVersion
from core.model.progress import Progress, counted, ignore_progress
from core.model.prose.excerpts import around_difference
from core.model.references import id_key, is_uuid
from core.model.text import DisplayText, excerpt, join, say, tr, trn
from core.model.values import MAX_TEXT
from core.play.notebook.notebook import check_room
from core.play.roster.roster import named
from core.play.roster.title_links import keeping_links
from core.play.rulebooks import named_by_id, same_game, with_settled_sheets
from core.storage import backups
from core.storage.codec import to_document
from core.workspace import Workspace

Outcome = Literal["added", "updated", "restored", "identical", "kept"]


class ImportResult(Struct, frozen=True):
    """What importing one file does, once its change is applied."""

    kind: EditedKind
    id: str
    name: str
    outcome: Outcome
    change: Change
    notes: tuple[DisplayText, ...]

    @property
    def headline(self) -> DisplayText:
        name = excerpt(shown_name(self.name))
        return {
            "added": tr("“{name}” was added.", name=name),
            "updated": tr("“{name}” was updated.", name=name),
            "restored": tr("“{name}” is back from the bin.", name=name),
            "identical": tr("“{name}” is already here, and the file brings nothing new.", name=name),
            "kept": tr("“{name}” was left as it is.", name=name),
        }[self.outcome]


def refusal_of(path: Path, refusal: Refusal) -> Refusal:
    cause = str(refusal).removesuffix(".")
    message = tr("{file} was not imported: {cause}.", file=path, cause=cause)
    return Refusal(str(message).removesuffix(".") if cause.endswith("?") else message)


def merged(
    workspace: Workspace, comparison: Comparison, chosen: Iterable[MergeChoice] | None
) -> ImportResult:
    """Takes the chosen lines from the file, and leaves the rest as it is. With None, the file wins."""
    contents, known = comparison.contents, comparison.known
    taken = None if chosen is None else set(chosen)
    patches = (*comparison.certain, *(patch for part in comparison.parts for patch in part.patches(taken)))
    unseen, patches = len(comparison.bookkeeping), (*comparison.bookkeeping, *patches)
    added = comparison.certain_entries + tuple(
        entry
        for line in comparison.lines
        if taken is None or line in taken
        for entry in line.difference.added
    )
    notes = list(contents.notes)
    patches += _settling(workspace, patches, notes)
    patches = with_settled_sheets(workspace, patches)
    patches += settling_tables(workspace, patches, notes)
    patches = keeping_links(workspace, patches)
    _check_room(workspace, patches)
    outcome: Outcome = "added" if known is None else "updated"
    if known and known.deleted is not None:
        outcome = "restored"
    elif len(patches) == unseen and not added:
        outcome = "kept" if comparison.parts else "identical"
    main = contents.main
    renaming = any(patch.key == (main.kind, main.id) and patch.path == ("name",) for patch in patches)
    shown = known if known and not renaming else main
    wanted = {digest for patch in patches for digest in pictures_in(patch)}
    pictures = {digest: image for digest, image in contents.pictures.items() if digest in wanted}
    # A new character who is turned down has no versions here.
    created = {patch.key for patch in patches if not patch.path}
    shared = {
        key: versions
        for key, versions in comparison.versions_to_store(taken).items()
        if versions and (key in created or key[0] == Rulebook.kind or workspace.find_by_key(key))
    }
    label = tr("Import {name}", name=named(shown))
    change = Change(label, patches, pictures=pictures, cause="import", shared=shared, added=added)
    # A player's first sight of the campaign is their own sheet, not the GM's table.
    own = contents.for_players and known is None and len(contents.characters) == 1
    opened = contents.characters[0] if own else main
    name = shown.name or (shown.rules.id if isinstance(shown, Rulebook) else "")
    return ImportResult(kind_of(opened), opened.id, name, outcome, change, tuple(notes))


def joining(workspace: Workspace, imports: Iterable[ImportResult], campaign: AnyCampaign) -> Change:
    """Puts in that campaign the new characters of its game who came in with none."""
    added = (
        workspace.character(one.id) for one in imports if (one.kind, one.outcome) == (CHARACTER, "added")
    )
    party, patches = list(workspace.table(campaign.id).characters), list[Patch]()
    for one in added:
        if one.campaign is None and same_game(workspace.game_of(one), workspace.game_of(campaign)):
            party.append(replace(one, campaign=campaign.id, colour=free_colour(party, one.colour)))
            patches += patches_between(one, party[-1])
    return Change("", tuple(patches), cause="import")


def store(workspace: Workspace, imported: ImportResult, progress: Progress | None = None) -> None:
    """Even a file from which nothing was taken becomes a parent, so that nothing is asked twice."""
    if imported.change.is_empty:
        workspace.library.add_shared_versions(imported.change.shared)
    else:
        workspace.apply(imported.change, progress)


def _settling(
    workspace: Workspace, patches: tuple[Patch, ...], notes: list[DisplayText]
) -> tuple[Patch, ...]:
    """A sheet made of two may need it: the file's age, say, with this copy's Luck."""
    mixed = dict.fromkeys(patch.id for patch in patches if patch.kind == CHARACTER.name and patch.path)
    future = workspace.foreseeing(patches if mixed else ())
    more: tuple[Patch, ...] = ()
    for character in map(future.character, mixed):
        after, adjusted = settled(future.games, character)
        notes += [join((named(character), note), " — ") for note in adjusted]
        more += patches_between(character, after)
    return more


def _check_room(workspace: Workspace, patches: Iterable[Patch]) -> None:
    more: Counter[str] = Counter()
    for patch in patches:
        if patch.kind == PAGE.name and patch.path in ((), ("deleted",)):
            page = (
                workspace.get(PAGE, patch.id)
                if patch.path
                else to_document(workspace.games, PAGE, patch.after)
            )
            more[PAGE.owner_of(page) or ""] += -1 if patch.path and patch.after else 1
    for owner_id, number in (+more).items():
        check_room(workspace, owner_id, number)


def as_copy(
    workspace: Workspace, comparison: Comparison, progress: Progress = ignore_progress
) -> ImportResult:
    """Keeps both: all that the file holds comes in under new ids."""
    contents = comparison.contents
    if isinstance(contents.main, Rulebook):
        return _rules_as_copy(workspace, contents.main, contents.notes)
    ids = {id_key(one.id): new_id() for one in contents.documents}
    # Recaps and a campaign's state refer to entries. A shorter id could be met by chance in a roll.
    ids |= {id_key(entry.id): new_id() for entry in counted(contents.log, progress) if is_uuid(entry.id)}
    contents = renamed(workspace.games, contents, ids, progress)
    main = contents.holder
    if comparison.known and main.name == comparison.known.name:
        main = replace(main, name=say("{name} (imported)", name=main.name).strip()[:MAX_TEXT])
    if isinstance(main, Character) and isinstance(comparison.known, Character):
        main = replace(main, campaign=home_of(workspace, comparison.known))
    documents = [main, *contents.documents[1:]]
    patches = patches_of((None, one) for one in documents)
    if contents.rulebook:
        patches += receiving(workspace, main, contents.rulebook.rules)
    patches = with_settled_sheets(workspace, patches)
    log = tuple(entry if is_uuid(entry.id) else replace(entry, id=new_id()) for entry in contents.log)
    label = tr("Import {name}", name=named(main))
    change = Change(label, patches, pictures=contents.pictures, cause="import", added=log)
    return ImportResult(kind_of(main), main.id, main.name, "added", change, contents.notes)


def _rules_as_copy(workspace: Workspace, theirs: Rulebook, notes: tuple[DisplayText, ...]) -> ImportResult:
    ids = (f"{theirs.rules.id[:50]}-{number}" for number in count(2))
    rules = replace(theirs.rules, id=next(one for one in ids if not named_by_id(workspace, one)))
    name = say("{name} (imported)", name=theirs.name).strip()
    copy = Rulebook(id=new_id(), game=theirs.game, name=name, rules=rules)
    change = Change(tr("Import {name}", name=named(copy)), patches_between(None, copy), cause="import")
    return ImportResult(kind_of(copy), copy.id, name, "added", change, notes)


def together(imports: Iterable[ImportResult]) -> Change:
    """The changes of a batch, as one step of Undo."""
    changes = [imported.change for imported in imports if not imported.change.is_empty]
    if len(changes) == 1:
        return changes[0]
    shared: dict[Key, tuple[SharedVersion, ...]] = {}
    patches: list[Patch] = []
    added: list[Document] = []
    for change in changes:
        # An entry that an earlier file withdrew must come back after that, and so by a patch.
        touched = {patch.key for patch in patches}
        added += (one for one in change.added if (one.kind, one.id) not in touched)
        patches += patches_of((None, one) for one in change.added if (one.kind, one.id) in touched)
        patches += change.patches
        shared |= {key: shared.get(key, ()) + versions for key, versions in change.shared.items()}
    return Change(
        trn("Import {n} file", "Import {n} files", len(changes)),
        tuple(patches),
        pictures={digest: image for change in changes for digest, image in change.pictures.items()},
        cause="import",
        shared=shared,
        added=tuple(added),
    )


def import_file(
    workspace: Workspace, path: Path, merge: bool = True, contents: FileContents | None = None
) -> ImportResult:
    """Takes the suggested lines. Without `merge`, the file wins, once the library is backed up.

    `contents` is what to take of the file, if it has been read already. A refusal names the file.
    """
    try:
        comparison = compare(workspace, contents or read_file(workspace.games, path))
        chosen = [one for one in comparison.lines if one.ticked] if merge else None
        imported = merged(workspace, comparison, chosen)
        if not merge and comparison.parts:
            backups.take(workspace.library.folder, "import", games=workspace.games)
        store(workspace, imported)
    except Refusal as refusal:
        raise refusal_of(path, refusal) from refusal
    notes = list(imported.notes)
    for part in comparison.parts:
        notes += filter(None, (left_aside(part.title, line, merge) for line in part.lines))
        if not merge and part.hides_something:
            hidden = tr(
                "“{name}”: what the file would have shown the players is hidden.", name=excerpt(part.title)
            )
            notes.append(hidden)
    if comparison.older and merge:
        notes.append(tr("The file is older than your copy."))
        if any(line.late for line in comparison.lines):
            notes.append(tr("To take it all the same, import it with --replace."))
    elif comparison.older and imported.outcome == "updated":
        notes.append(tr("The file is older than what it replaced. A backup keeps that version."))
    return replace(imported, notes=tuple(notes))


def left_aside(title: DisplayText, line: MergeChoice, merge: bool) -> DisplayText:
    """What to say of a line that the user might have ticked."""
    difference = line.difference
    if line.late and merge:
        return ""
    taken, first = line.ticked if merge else line.replaces, next(iter(difference.patches), None)
    if line.optional and first and first.kind == PAGE.name:
        if taken:
            return tr(
                "The page “{name}” is no longer in the file, and is now in the bin.", name=excerpt(title)
            )
        return tr("The page “{name}” is no longer in the file, and stays here.", name=excerpt(title))
    if line.optional and (
        not (first and first.path) or (first.path == ("deleted",) and first.before) or not difference.ours
    ):
        return tr("“{name}” was not added to the campaign.", name=excerpt(title))
    if line.optional and taken:
        return tr("“{name}” has left the file’s campaign, and is now in the bin.", name=excerpt(title))
    if line.optional:
        return tr(
            "“{name}” stays in the campaign “{campaign}”.",
            name=excerpt(title),
            campaign=excerpt(difference.ours),
        )
    if merge and line.status == "check":
        field = join((excerpt(title, 40), difference.label), " — ")
        return tr("To check in {field}: {remark}.", field=field, remark=line.remark)
    if not merge or line.ticked or line.status == "kept":
        return ""
    ours, theirs = (
        excerpt(text, 120) or "—" for text in around_difference(str(difference.ours), str(difference.theirs))
    )
    field = join((excerpt(title, 40), difference.label), " — ")
    if line.status == "twice":
        return tr(
            "{field} changed alike here and in the file. It was counted once, which gives “{once}”; "
            "if it happened twice, make it “{twice}”.",
            field=field,
            once=ours,
            twice=theirs,
        )
    if line.status == "conflict":
        return tr(
            "Conflict in {field}: kept “{ours}”, where the file has “{theirs}”.",
            field=field,
            ours=ours,
            theirs=theirs,
        )
    return tr("{field}: kept “{ours}”, where the file has “{theirs}”.", field=field, ours=ours, theirs=theirs)
