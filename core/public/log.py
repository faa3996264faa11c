"""The log as players may read it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import asdict, replace

from core.model.changes import Patch
from core.model.documents import Campaign, Character, Clock
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.log.entry import AnyEntry, Involved
from core.model.marks import public_part
from core.model.own_values import own_of
from core.model.values import Stored, own_part, plain, typed
from core.play.log.visibility import (
    characters_in_roll,
    is_known,
    is_player,
    is_public,
    is_public_id,
    players_of,
    public_deeds,
)
from core.play.notebook.notebook import target_of
from core.play.words.log_text import EntrySummary, summarise
from core.rules.game import AnyGame
from core.rules.roll import RollDisplay
from core.workspace.writer import Workspace


class PublicEntry(EntrySummary, frozen=True, kw_only=True):
    """A summary that holds no secret. Only `public_entry` makes one."""


def is_hidden(workspace: Workspace, entry: AnyEntry) -> bool:
    """Whether players see nothing of the entry."""
    # An event that was undone or struck out may have shown something by mistake.
    if not is_public(workspace, entry) or (entry.event and not entry.counts):
        return True
    if entry.page and not is_known(workspace, entry.page):
        return True
    if entry.event and entry.effects and not (entry.character or entry.stake):
        # If the GM changed only secrets, the event's name would say which.
        effects = (_public_patch(workspace, entry, patch) for patch in entry.effects)
        return not (any(effects) or public_deeds(workspace, entry))
    return False


def is_marked_secret(workspace: Workspace, entry: AnyEntry) -> bool:
    """Whether the GM's log says "secret" of it. What no longer counts already says so."""
    return entry.secret or (entry.counts and entry.campaign is not None and is_hidden(workspace, entry))


def with_public_changes(workspace: Workspace, entry: AnyEntry) -> AnyEntry:
    """An entry that players see, with only the patches, deeds and people that they may read of."""
    costs, effects = (
        tuple(kept for patch in part if (kept := _public_patch(workspace, entry, patch)))
        for part in (entry.costs, entry.effects)
    )
    return replace(
        entry,
        costs=costs,
        effects=effects,
        waiting_costs=(),
        waiting_effects=(),
        draw=None,
        deeds=public_deeds(workspace, entry),
        people=known_people(workspace, entry),
    )


def public_entry(workspace: Workspace, entry: AnyEntry) -> PublicEntry | None:
    if is_hidden(workspace, entry):
        return None
    summary = summarise(workspace.games, with_public_changes(workspace, entry))
    if display := without_its_secrets(workspace, entry):
        summary = replace(summary, display=display, throws=summary.throws if display.dice else ())
    if names_an_npc(workspace, entry):
        summary = replace(summary, display=replace(summary.display, breakdown="", tags=()), against=())
    return PublicEntry(**asdict(summary))


def without_its_secrets(workspace: Workspace, entry: AnyEntry) -> RollDisplay | None:
    """For a roll that reads a field which was secret then, or is now: what players may read of it."""
    if entry.roll is None or not entry.rules:
        return None
    game = workspace.game_of(entry)
    secret = {key for key, mark in game.own_marks.items() if mark.secret}
    with suppress(Refusal):
        present = workspace.game_at(entry.game, entry.campaign, None if entry.campaign else entry.character)
        secret |= {key for key, mark in present.own_marks.items() if mark.secret}
        if entry.character and (roller := workspace.find(CHARACTER, entry.character)):
            secret |= _secret_under_other_rules(game, roller.sheet, secret)
        if entry.campaign and (campaign := workspace.find(CAMPAIGN, entry.campaign)):
            secret |= _secret_under_other_rules(game, campaign.state, secret)
    return game.rolls.for_players(entry.roll, secret) if secret else None


def _secret_under_other_rules(game: AnyGame, record: Stored, known: set[str]) -> set[str]:
    """The ids of the public fields whose value in a sheet or a state is still secret, and their readers."""
    kept = {key for key, value in own_of(record).items() if value.secret and key in game.own_marks} - known
    if not (kept and game.definition):
        return set()
    from core.games.rulebook.own_fields import OwnFields  # Loads the formulas' parser.

    return OwnFields(game.definition).with_readers(kept)


def public_log(workspace: Workspace, entries: Iterable[AnyEntry]) -> Iterator[PublicEntry]:
    return filter(None, (public_entry(workspace, entry) for entry in entries))


def public_patches(workspace: Workspace, entry: AnyEntry) -> Iterator[Patch]:
    """What players may know of the costs and the effects of an entry that they see."""
    return filter(None, (_public_patch(workspace, entry, one) for one in (*entry.costs, *entry.effects)))


def known_people(workspace: Workspace, entry: AnyEntry) -> tuple[Involved, ...]:
    """Under the names that they bear now: a page may have had a telling title while it was secret."""
    pages = ((one, target_of(workspace, one.page)) for one in entry.people if is_known(workspace, one.page))
    return tuple(replace(one, name=page.name) for one, page in pages if PAGE.holds(page))


def names_an_npc(workspace: Workspace, entry: AnyEntry) -> bool:
    """Whether the details of its pool could name an NPC. Format 1 did not say: see who is a player now."""
    if entry.with_npc or not (entry.roll and entry.campaign):
        return entry.with_npc
    if entry.players is None:
        return not all(is_player(workspace, one) for one in characters_in_roll(entry))
    return bool(set(entry.players) - {entry.character, *players_of(workspace, entry)})


def _public_patch(workspace: Workspace, entry: AnyEntry, patch: Patch) -> Patch | None:
    """An imported entry can hold any patch: what is not known to be public is left out."""
    of_campaign = patch.kind == CAMPAIGN.name
    if not entry.game or not (of_campaign or patch.id in players_of(workspace, entry)):
        return None
    if of_campaign and patch.path == ("clocks",):
        return _of_public_clocks(workspace, patch)
    game, part = workspace.game_of(entry), "state" if of_campaign else "sheet"
    if patch.path[:1] != (part,):
        return patch if patch.path in (("session",), ("scene",), ("session_ended",)) else None
    try:
        document = workspace.find_by_key(patch.key)
        present = workspace.game_of(document) if isinstance(document, Campaign | Character) else game
    except Refusal:
        return None
    # An added field that was secret then, or is now.
    marks = (game.own_marks, present.own_marks)
    if any(key in some and some[key].secret for some in marks for key in map(str, own_part(patch.path)[:1])):
        return None
    now = getattr(document, part, None) or (game.state_type if of_campaign else game.sheet_type)()
    return public_part(patch, now, partial(is_public_id, workspace))


def _of_public_clocks(workspace: Workspace, patch: Patch) -> Patch | None:
    """Keeps the clocks that were public then, and have not been made secret since."""
    try:
        campaign = workspace.find(CAMPAIGN, patch.id)
        before, after = (typed(rows, tuple[Clock, ...]) for rows in (patch.before, patch.after))
    except Refusal:
        return None
    secret = {clock.id for clock in (*before, *after, *(campaign.clocks if campaign else ())) if clock.secret}
    # A step that was reached by mistake is secret again once the clock is turned back.
    reached = {clock.id: clock.filled for clock in (*after, *(campaign.clocks if campaign else ()))}
    old, new = (
        plain([clock.for_players(reached.get(clock.id, 0)) for clock in rows if clock.id not in secret])
        for rows in (before, after)
    )
    return None if old == new else replace(patch, before=old, after=new)
