"""What a secret roll, or an NPC's, would do in the players' sight waits on its entry until the GM applies it.

So no sheet and no public clock ever holds what players must not know.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from core.games import Games
from core.model.changes import Patch, patches_between
from core.model.documents import AnyCampaign, Clock, Document
from core.model.kinds import CAMPAIGN, CHARACTER, KINDS
from core.model.log.entry import AnyEntry
from core.model.marks import public_part
from core.model.values import Json, get_in, own_part, plain, put_in, typed
from core.play.log.reversal import NotReversible, without_patch
from core.play.log.visibility import is_public, is_public_id
from core.rules.game import AnyTable
from core.storage.codec import to_document
from core.workspace import Workspace

Patches = tuple[Patch, ...]


def split(workspace: Workspace, entry: AnyEntry, patches: Sequence[Patch]) -> tuple[Patches, Patches]:
    """Of an entry's new patches, those to apply now, and those that must wait."""
    if entry.campaign is None or is_public(workspace, entry):
        return tuple(patches), ()
    campaign = workspace.campaign(entry.campaign)
    now: list[Patch] = []
    later: list[Patch] = []
    for patch in patches:
        # It starts from the value that an earlier patch leaves, so it cannot go first.
        follows = any(map(patch.overlaps, (*entry.waiting, *later)))
        (later if follows or _players_would_see(workspace, campaign, entry, patch) else now).append(patch)
    return tuple(now), tuple(later)


def starts_for(starts: Patches, now: Patches) -> Patches:
    """Of the patches of `Game.with_starts`, those to apply now: a start would betray a change that waits."""
    fields = {(patch.key, own_part(patch.path)[:1]) for patch in now}
    return tuple(one for one in starts if (one.key, own_part(one.path)[:1]) in fields)


def _players_would_see(workspace: Workspace, campaign: AnyCampaign, entry: AnyEntry, patch: Patch) -> bool:
    def is_other_public_entry(entry_id: Json) -> bool:
        return entry_id != entry.id and is_public_id(workspace, entry_id)

    if campaign.for_players:
        return False
    if patch.kind == CHARACTER.name:
        character = workspace.find(CHARACTER, patch.id)
        return character is not None and not character.npc
    if patch.path == ("clocks",):
        return _public_clocks(patch.before) != _public_clocks(patch.after)
    return patch.path[0] != "state" or public_part(patch, campaign.state, is_other_public_entry) is not None


def _public_clocks(rows: Json) -> list[Clock]:
    return [clock for clock in typed(rows, tuple[Clock, ...]) if not clock.secret]


def _at_start(games: Games, document: Document, patch: Patch) -> Document:
    """With the value that the patch goes on from, in an added field that is still at its start."""
    data = plain(document)
    if len(own_part(patch.path)) == 2 and patch.before is not None and get_in(data, patch.path) is None:
        return to_document(games, KINDS[patch.kind], put_in(data, patch.path, patch.before))
    return document


def patched(games: Games, table: AnyTable, patches: Sequence[Patch]) -> tuple[AnyTable, Patches]:
    """The table with these patches made on its present values, and the patches that no longer fit it."""
    left = []
    for patch in patches:
        document = table.campaign if patch.kind == CAMPAIGN.name else table.find(patch.id)
        try:
            changed = document and without_patch(games, _at_start(games, document, patch), patch.inverse)
        except NotReversible:
            changed = document
        if changed == document:
            left.append(patch)
        elif CHARACTER.holds(changed):
            table = table.with_sheet(changed.id, changed.sheet)
        elif CAMPAIGN.holds(changed):
            table = table.with_campaign(changed)
    return table, tuple(left)


def costs_of_others(workspace: Workspace, table: AnyTable) -> Patches:
    """What the waiting rolls of the table's campaign cost, oldest first, except the table's own entry."""
    entries = workspace.waiting_entries(table.campaign.id) if table.campaign else ()
    return tuple(cost for one in entries if one.id != table.entry_id for cost in one.waiting_costs)


def spent(costs: Patches) -> Patches:
    """The costs that use something up. One that adds a row, as a condition does, would show in a pool."""
    return tuple(
        cost
        for cost in costs
        if not (isinstance(cost.before, list) and isinstance(cost.after, list))
        or len(cost.after) <= len(cost.before)
    )


def moved_to(games: Games, table: AnyTable, before: AnyTable, after: AnyTable) -> AnyTable:
    """`table`, changed in the way that `before` was to give `after`."""
    return after if table == before else patched(games, table, before.patches_to(after))[0]


def _with_starts(workspace: Workspace, entry: AnyEntry, before: AnyTable, after: AnyTable) -> AnyTable:
    return workspace.game_at(entry.game, entry.campaign).with_starts(before, after) if entry.game else before


def dropped_by_reset(workspace: Workspace, table: AnyTable, reset: Callable[[AnyTable], AnyTable]) -> Patches:
    """The patches that take off their entries the waiting changes that `reset` would have wiped out.

    So Luck spent in secret is not taken from the next game session's, and a bonus ends with its scene.
    """
    entries = workspace.waiting_entries(table.campaign.id) if table.campaign else ()
    if not entries:
        return ()
    fresh = reset(table)
    wiped = table.patches_to(fresh)
    patches: list[Patch] = []
    for entry in entries:
        applied, unfit = patched(workspace.games, table, entry.waiting)
        after = reset(applied)
        lasting = (
            *(patch for patch in unfit if not any(map(patch.overlaps, wiped))),
            *_with_starts(workspace, entry, fresh, after).patches_to(after),
        )
        costs, effects = (
            tuple(patch for patch in part if any(map(patch.overlaps, lasting)))
            for part in (entry.waiting_costs, entry.waiting_effects)
        )
        patches += patches_between(entry, replace(entry, waiting_costs=costs, waiting_effects=effects))
    return tuple(patches)


def released(workspace: Workspace, entry: AnyEntry) -> tuple[AnyEntry, Patches, Patches]:
    """The entry with nothing waiting, the patches that do what waited, and those that no longer fit."""
    if not entry.waiting:
        return entry, (), ()
    stored = workspace.table(entry.campaign)
    table = _with_starts(workspace, entry, stored, patched(workspace.games, stored, entry.waiting)[0])
    paid, unpaid = patched(workspace.games, table, entry.waiting_costs)
    done, undone = patched(workspace.games, paid, entry.waiting_effects)
    costs, effects = table.patches_to(paid), paid.patches_to(done)
    entry = replace(
        entry,
        costs=(*entry.costs, *costs),
        effects=(*entry.effects, *effects),
        waiting_costs=(),
        waiting_effects=(),
    )
    return entry, stored.patches_to(done), (*unpaid, *undone)


def as_of_now(workspace: Workspace, entry: AnyEntry) -> AnyEntry:
    """For display: the entry with, as what waits, what applying it now would do and what no longer fits."""
    if not entry.waiting:
        return entry
    _, patches, unfit = released(workspace, entry)
    return replace(entry, waiting_costs=(), waiting_effects=(*patches, *unfit))


def withheld(workspace: Workspace, entry: AnyEntry) -> tuple[AnyEntry, Patches]:
    """For a roll just made secret: the entry with its changes waiting, and the patches that undo them.

    What players have used since stays as it is.
    """
    table = workspace.table(entry.campaign)
    _, seen = split(workspace, entry, (*entry.costs, *entry.effects))
    without, left = patched(workspace.games, table, [patch.inverse for patch in reversed(seen)])
    moved = [patch for patch in seen if patch.inverse not in left]
    entry = replace(
        entry,
        costs=tuple(patch for patch in entry.costs if patch not in moved),
        effects=tuple(patch for patch in entry.effects if patch not in moved),
        waiting_costs=tuple(patch for patch in entry.costs if patch in moved),
        waiting_effects=tuple(patch for patch in entry.effects if patch in moved),
    )
    return entry, table.patches_to(without)


def following_secrecy(
    workspace: Workspace, before: AnyEntry, after: AnyEntry
) -> tuple[AnyEntry, Patches, Patches]:
    """As `released`, for an entry that is being shown or hidden.

    Hiding a roll of an earlier scene leaves the sheets alone: players have seen its wound and have rolled
    with it since, so taking it off would hide nothing, and would heal it.
    """
    if is_public(workspace, after):
        return released(workspace, after)
    if after.campaign and after.counts and is_public(workspace, before) and not before.waiting:
        in_scene = (after.session, after.scene) == workspace.table(after.campaign).time
        if in_scene or not after.finished:
            return *withheld(workspace, after), ()
    return after, (), ()
