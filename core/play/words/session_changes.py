"""What a game session changed on the sheets, all told."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from core.model.changes import Key, Patch, patches_between
from core.model.documents import shown_name
from core.model.kinds import CHARACTER
from core.model.log.entry import AnyEntry, LogEntry
from core.model.marks import without_secrets
from core.model.text import excerpt
from core.model.values import Json, Path, plain_fields
from core.play.notebook.notebook import target_of
from core.play.roster.unfinished import in_creation
from core.play.words.sentences import Said
from core.rules.game import AnyTable
from core.rules.predicates import predicates_of
from core.workspace import Workspace

# Sheets are still being put in order this long after the last entry, in seconds.
_WINDING_DOWN = 1800


def hand_edits(
    workspace: Workspace, table: AnyTable, entries: Sequence[AnyEntry], until: float
) -> Iterator[AnyEntry]:
    """The log does not have them: they are read from each sheet's history, and given as entries.

    Those that create a character are left out.
    """
    start, end = entries[0].date, min(entries[-1].date + _WINDING_DOWN, until)
    for character in table.everyone:
        edited: set[Path] = set()
        game = workspace.game_of(character)
        # Some never mark their creation as finished: it then ends with their first roll.
        playing = next((one.date for one in entries if one.roll and one.character == character.id), end)
        for before, after in pairwise(reversed(workspace.library.history(CHARACTER, character.id))):
            if not (start <= after.at < end and after.cause in ("edit", "undo", "redo")):
                continue
            was = before.document
            if after.at < playing and CHARACTER.holds(was) and in_creation(game, was, guide_was_left=False):
                continue
            patches = patches_between(was, after.document)
            if after.cause == "edit":
                edited.update(patch.path for patch in patches)
            was_npc = CHARACTER.holds(after.document) and after.document.npc and table.campaign
            yield LogEntry(
                id=character.id,
                at=after.at,
                game=character.game,
                campaign=entries[0].campaign,
                character=character.id,
                players=() if was_npc else (character.id,),
                effects=tuple(patch for patch in patches if patch.path in edited),
            )


def _net(patches: Iterable[Patch]) -> list[Patch]:
    """Patches that follow on from each other become one. Across a gap, that would tell what was left out."""
    runs: dict[tuple[Key, Path], list[Patch]] = {}
    for patch in patches:
        run = runs.setdefault((patch.key, patch.path), [])
        if run and run[-1].after == patch.before:
            run[-1] = replace(run[-1], after=patch.after)
        elif not (run and run[-1].after == patch.after):
            run.append(patch)
    return [patch for run in runs.values() for patch in run if patch.before != patch.after]


def _names(rows: Json) -> dict[str, Json]:
    """By id, for a list of rows that have names."""
    found = (row for row in rows if isinstance(row, dict)) if isinstance(rows, list) else ()
    return {str(row["id"]): row["name"] for row in found if row.get("id") and row.get("name")}


def _with_present_names(patch: Patch, sheet: Mapping[str, Json]) -> Patch:
    """A row that the patch keeps under one name takes the one that it has on the `sheet`."""
    if not (len(patch.path) == 2 and isinstance(patch.before, list) and isinstance(patch.after, list)):
        return patch
    before, after, now = map(_names, (patch.before, patch.after, sheet.get(str(patch.path[1]))))

    def renamed(row: Json) -> Json:
        if isinstance(row, dict) and (key := str(row.get("id"))) in now and key in before:
            return row | {"name": now[key]} if before[key] == after.get(key) else row
        return row

    return replace(patch, before=list(map(renamed, patch.before)), after=list(map(renamed, patch.after)))


def sheet_changes(workspace: Workspace, patches: Iterable[Patch]) -> dict[str, Said]:
    """By character's id, from patches given oldest first. It quotes no paragraph of a sheet."""
    by_character: dict[str, list[Patch]] = {}
    for patch in _net(one for one in patches if one.kind == CHARACTER.name and one.path[:1] == ("sheet",)):
        by_character.setdefault(patch.id, []).append(patch)
    changes = {}
    for character_id, own in by_character.items():
        if character := target_of(workspace, character_id):
            game = workspace.game_of(character)
            sheet = plain_fields(without_secrets(character.sheet)) if CHARACTER.holds(character) else {}
            named = (_with_present_names(patch, sheet) for patch in own)
            said = (
                one for patch in named for one in predicates_of(game, patch.path, patch.before, patch.after)
            )
            agreement = character.agreement if CHARACTER.holds(character) else "neutral"
            changes[character_id] = Said(excerpt(shown_name(character.name), 40), agreement, tuple(said))
    return changes
