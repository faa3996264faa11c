"""Turns a comparison, and the user's choice, into one change."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.change import Change, Key, Patch, patches_between, patches_of
from core.codec import patched, to_document
from core.documents import Character, new_id, shown_name
from core.errors import Refusal
from core.exchange.comparing import Comparison, Line, compare, home_of
from core.exchange.identity import id_key, renamed
from core.exchange.layout import Progress, unwatched
from core.exchange.reading import read_file
from core.exchange.wording import settled
from core.play.roster import named
from core.text import Words, excerpt, join, say, tr, trn
from core.values import MAX_TEXT, plain
from core.workspace import Workspace

LONG_IMPORT = 2000
Outcome = Literal["added", "updated", "restored", "identical", "kept"]


class Arrival(Struct, frozen=True):
    """What importing one file does, once its change is applied."""

    kind: str
    id: str
    name: str
    outcome: Outcome
    change: Change
    notes: tuple[Words, ...]

    @property
    def headline(self) -> Words:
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
    return Refusal(tr("{file} was not imported: {cause}.", file=path, cause=cause))


def merged(workspace: Workspace, comparison: Comparison, chosen: Iterable[Line]) -> Arrival:
    """Takes the chosen lines from the file, and leaves the rest as it is."""
    parcel, known = comparison.parcel, comparison.known
    patches = (*comparison.certain, *(patch for line in chosen for patch in line.contrast.patches))
    notes = list(parcel.notes)
    patches += _settling(workspace, patches, notes)
    outcome: Outcome = "added" if known is None else "updated"
    if known and known.deleted is not None:
        outcome = "restored"
    elif not patches:
        outcome = "kept" if comparison.parts else "identical"
    main = parcel.main
    renaming = any(patch.key == (main.kind, main.id) and patch.path == ("name",) for patch in patches)
    shown = known if known and not renaming else main
    wanted = {patch.after for patch in patches if patch.path == ("portrait",)}
    wanted |= {patch.after["portrait"] for patch in patches if patch.kind == "character" and not patch.path}
    portraits = {digest: image for digest, image in parcel.portraits.items() if digest in wanted}
    change = Change(tr("Import {name}", name=named(shown)), patches, portraits=portraits, cause="import")
    return Arrival(main.kind, main.id, shown.name, outcome, change, tuple(notes))


def _settling(workspace: Workspace, patches: Iterable[Patch], notes: list[Words]) -> tuple[Patch, ...]:
    """A sheet made of two may need it: the file's age, say, with this copy's Luck."""
    mixed: dict[Key, object] = {}
    for patch in patches:
        if patch.kind == "character" and patch.path:
            mixed[patch.key] = patched(mixed.get(patch.key) or plain(workspace.find(*patch.key)), patch)
    more: tuple[Patch, ...] = ()
    for data in mixed.values():
        character = to_document("character", data)
        after, adjusted = settled(character)
        notes += [join((named(character), note), " — ") for note in adjusted]
        more += patches_between(character, after)
    return more


def as_copy(workspace: Workspace, comparison: Comparison, progress: Progress = unwatched) -> Arrival:
    """Keeps both: all that the file holds comes in under new ids."""
    parcel = comparison.parcel
    ids = {id_key(one.id): new_id() for one in parcel.documents}
    parcel = renamed(parcel, ids, progress)
    main = parcel.main
    if comparison.known and main.name == comparison.known.name:
        main = replace(main, name=say("{name} (imported)", name=main.name).strip()[:MAX_TEXT])
    if isinstance(main, Character) and isinstance(comparison.known, Character):
        main = replace(main, campaign=home_of(workspace, comparison.known))
    documents = [main, *parcel.documents[1:]]
    patches = list(patches_of((None, one) for one in documents))
    for index, entry in enumerate(parcel.log):
        progress(index, len(parcel.log))
        patches += patches_between(None, replace(entry, id=new_id()))
    label = tr("Import {name}", name=named(main))
    change = Change(label, tuple(patches), portraits=parcel.portraits, cause="import")
    return Arrival(main.kind, main.id, main.name, "added", change, parcel.notes)


def for_undo(arrival: Arrival, now: float) -> Arrival:
    """Undoing a very long new campaign puts it in the bin: at once, and without holding its log in memory."""
    patches = arrival.change.patches
    if arrival.outcome != "added" or len(patches) <= LONG_IMPORT:
        return arrival
    binning = tuple(
        patch if patch.path else Patch(patch.kind, patch.id, ("deleted",), now, None)
        for patch in patches
        if patch.kind != "entry"
    )
    return replace(arrival, change=replace(arrival.change, patches=binning))


def together(arrivals: Iterable[Arrival]) -> Change:
    """The changes of a batch, as one step of Undo."""
    changes = [arrival.change for arrival in arrivals if arrival.change.patches]
    if len(changes) == 1:
        return changes[0]
    return Change(
        trn("Import {n} file", "Import {n} files", len(changes)),
        tuple(patch for change in changes for patch in change.patches),
        portraits={digest: image for change in changes for digest, image in change.portraits.items()},
        cause="import",
    )


def import_file(workspace: Workspace, path: Path) -> Arrival:
    """With no one to ask, the file wins. A refusal names the file."""
    try:
        comparison = compare(workspace, read_file(path))
        arrival = merged(workspace, comparison, (line for line in comparison.lines if not line.optional))
        workspace.apply(arrival.change)
    except Refusal as refusal:
        raise refusal_of(path, refusal) from refusal
    notes = list(arrival.notes)
    notes += [
        tr(
            "“{name}” stays in the campaign “{campaign}”.",
            name=excerpt(part.title),
            campaign=excerpt(line.contrast.ours),
        )
        for part in comparison.parts
        for line in part.lines
        if line.optional
    ]
    if comparison.older and arrival.change.patches and comparison.parts:
        notes.append(
            tr("The file is older than what it replaced. Each character’s history keeps that version.")
        )
    return replace(arrival, notes=tuple(notes))
