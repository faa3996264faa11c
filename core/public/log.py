"""The log as players may read it."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict, replace

from core.games import game_of
from core.model.changes import Patch
from core.model.documents import Clock
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.model.log_entry import AnyEntry
from core.model.values import plain, typed
from core.play.differences import explain
from core.play.log_text import EntrySummary, summarise
from core.play.visibility import is_player, is_public, players_of
from core.workspace.writer import Workspace

_ID = re.compile("[0-9a-f]{32}")


class PublicEntry(EntrySummary, frozen=True, kw_only=True):
    """A summary that holds no secret. Only `public_entry` makes one."""


def public_entry(workspace: Workspace, entry: AnyEntry) -> PublicEntry | None:
    """None for an entry that players may not see at all."""
    if not is_public(workspace, entry):
        return None
    costs, effects = (tuple(_public_patches(workspace, entry, part)) for part in (entry.costs, entry.effects))
    summary = summarise(replace(entry, costs=costs, effects=effects))
    if _names_an_npc(workspace, entry):
        summary = replace(summary, display=replace(summary.display, breakdown="", tags=()))
    return PublicEntry(**asdict(summary))


def public_log(workspace: Workspace, entries: Iterable[AnyEntry]) -> Iterator[PublicEntry]:
    return filter(None, (public_entry(workspace, entry) for entry in entries))


def _names_an_npc(workspace: Workspace, entry: AnyEntry) -> bool:
    if entry.players is None and entry.roll and entry.campaign:
        return not all(is_player(workspace, one) for one in _ID.findall(str(plain(entry.roll.options))))
    return entry.with_npc


def _public_patches(workspace: Workspace, entry: AnyEntry, patches: Iterable[Patch]) -> Iterator[Patch]:
    for patch in patches:
        if patch.path == ("clocks",):
            yield _of_public_clocks(workspace, patch)
        elif patch.kind == CAMPAIGN.name or patch.id in players_of(workspace, entry):
            difference = explain(game_of(entry.game), patch)
            if difference and not difference.secret:
                yield patch


def _of_public_clocks(workspace: Workspace, patch: Patch) -> Patch:
    """Keeps the clocks that were public then, and have not been made secret since."""
    campaign = workspace.find(CAMPAIGN, patch.id)
    try:
        before, after = (typed(rows, tuple[Clock, ...]) for rows in (patch.before, patch.after))
    except Refusal:
        before = after = ()
    secret = {clock.id for clock in (*before, *after, *(campaign.clocks if campaign else ())) if clock.secret}
    old, new = (plain([clock for clock in rows if clock.id not in secret]) for rows in (before, after))
    return replace(patch, before=old, after=new)
