"""Whether players may see a log entry. It is stored when the entry is made, and the unknown is secret."""

from msgspec.structs import replace

from core.model.documents import Page
from core.model.kinds import ENTRY
from core.model.log.entry import AnyEntry, Deed
from core.model.marks import named_characters
from core.model.values import Json
from core.play.notebook.notebook import target_of
from core.rules.game import AnyTable
from core.rules.table import SOMEONE_ELSE
from core.storage.errors import Unreadable
from core.workspace import Workspace


def with_people(entry: AnyEntry, table: AnyTable) -> AnyEntry:
    """Notes the names and agreements of those whom the entry changes, and who in it is a player."""
    patched = {patch.id for patch in (*entry.costs, *entry.effects, *entry.waiting)}
    names = {one.id: one.name for one in table.characters if one.id in patched}
    agreements = {
        one.id: one.agreement
        for one in table.characters
        if one.id in (*patched, entry.character) and one.agreement != "neutral"
    }
    involved = patched | characters_in_roll(entry)
    involved |= {deed.character for deed in entry.deeds if deed.character}
    # Whether the roller is seen was settled when the entry was made.
    players = [
        one.id
        for one in table.characters
        if one.id in involved - {entry.character} and not (table.campaign and one.npc)
    ]
    npcs = {one.id for one in table.characters if table.campaign and one.npc and one.id != entry.character}
    known = None if entry.players is None else tuple(dict.fromkeys((*entry.players, *players)))
    return replace(
        entry,
        names=names | entry.names,
        agreements=agreements | entry.agreements,
        about=_started_or_ended(entry, table) or entry.about,
        players=known,
        with_npc=entry.with_npc or bool(involved & npcs),
    )


def _started_or_ended(entry: AnyEntry, table: AnyTable) -> str:
    """The name of the record of the state that is given a new `id`, or its `result`."""
    after = {patch.path: patch.after for patch in (*entry.effects, *entry.waiting)}
    for path, value in after.items():
        if value and len(path) == 3 and path[0] == "state" and path[2] in ("id", "result"):
            record = getattr(table.state, str(path[1]), None)
            return str(after.get((*path[:2], "name"), getattr(record, "name", "")))
    return ""


def characters_in_roll(entry: AnyEntry) -> set[str]:
    """The ids of the characters that a roll's options refer to, as a helper or an ally."""
    return named_characters(entry.roll.options) - {SOMEONE_ELSE} if entry.roll else set()


def players_of(workspace: Workspace, entry: AnyEntry) -> tuple[str, ...]:
    """The characters of the entry that players may hear of. Format 1 did not say: see who is a player now."""
    if entry.players is None:
        involved = filter(None, (entry.character, *entry.names))
        return tuple(one for one in involved if not entry.campaign or is_player(workspace, one))
    # A character is often made, and rolls, before the GM marks it as an NPC.
    return tuple(one for one in entry.players if not entry.campaign or not workspace.is_npc(one))


def is_player(workspace: Workspace, character_id: str) -> bool:
    return workspace.is_npc(character_id) is False


def is_public(workspace: Workspace, entry: AnyEntry) -> bool:
    """What was done with a hidden roll's result is hidden with it: it would tell who rolled, and how well."""
    earning = _readable_entry(workspace, entry.follows) if entry.follows else entry
    return earning is not None and _is_shown(workspace, entry) and _is_shown(workspace, earning)


def _is_shown(workspace: Workspace, entry: AnyEntry) -> bool:
    """An NPC's rolls are the GM's, until the GM shows them."""
    return not entry.secret and (entry.shown or entry.character in (None, *players_of(workspace, entry)))


def _readable_entry(workspace: Workspace, entry_id: str) -> AnyEntry | None:
    try:
        return workspace.find(ENTRY, entry_id)
    except Unreadable:
        return None


def is_public_id(workspace: Workspace, entry_id: Json) -> bool:
    entry = _readable_entry(workspace, entry_id) if isinstance(entry_id, str) else None
    return entry is not None and is_public(workspace, entry)


def public_deeds(workspace: Workspace, entry: AnyEntry) -> tuple[Deed, ...]:
    return tuple(
        deed
        for deed in entry.deeds
        if deed.character in (None, *players_of(workspace, entry))
        and all(is_public_id(workspace, source) for source in deed.sources)
    )


def is_known(workspace: Workspace, document_id: str) -> bool:
    """Whether it is a page of a campaign that the players know, or a player's character."""
    target = target_of(workspace, document_id)
    if isinstance(target, Page):
        return target.known and target.campaign is not None
    return target is not None and not target.npc
