"""Correcting the log: notes, cancelling one roll, reopening a character's latest."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from core.games import Games
from core.model.changes import Change, Key, Patch, patches_between, patches_of
from core.model.documents import Document
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, tr
from core.play.log import waiting
from core.play.log.reversal import NotReversible, without_patch
from core.play.log.visibility import players_of
from core.play.rolls import sequels
from core.play.rolls.active_roll import aside_from_roll, merge_key
from core.play.words.sentences import lines_of_patches
from core.storage.library import LogScope
from core.workspace import Workspace


def annotate(workspace: Workspace, entry_id: str, note: str) -> None:
    entry = workspace.entry(entry_id)
    workspace.apply(Change(tr("Annotate the log"), patches_between(entry, replace(entry, note=note))))


def set_secret(workspace: Workspace, entry_id: str, secret: bool) -> list[DisplayText]:
    """Showing a roll applies what waited on it. Returns what no longer fitted, as `apply_waiting` does."""
    entry = workspace.entry(entry_id)
    label = tr("Hide a roll from the players") if secret else tr("Show a roll to the players")
    after = replace(entry, secret=secret)
    if not secret and entry.character not in (None, *players_of(workspace, entry)):
        # Showing an NPC's roll shows who rolled.
        after = replace(after, shown=True)
    after, patches, left = waiting.following_secrecy(workspace, entry, after)
    workspace.apply(aside_from_roll(label, entry, after, patches))
    return _in_words(workspace.games, entry, left)


def apply_waiting(workspace: Workspace, entry_id: str) -> list[DisplayText]:
    """Gives players what a hidden roll kept waiting. Returns what later changes have left no room for."""
    entry = workspace.entry(entry_id)
    after, patches, left = waiting.released(workspace, entry)
    workspace.apply(aside_from_roll(tr("Apply a secret roll"), entry, after, patches))
    return _in_words(workspace.games, entry, left)


def _later(workspace: Workspace, entry: AnyEntry) -> list[AnyEntry]:
    log = workspace.whole_log(LogScope(entry.campaign, entry.character))
    return [later for later in takewhile(lambda one: one.id != entry.id, log) if later.counts]


def _striking_draws(workspace: Workspace, roll: AnyEntry) -> tuple[Patch, ...]:
    """The patches that strike out the draws which the roll's outcome called for."""
    if not roll.rules:
        return ()
    log = workspace.whole_log(LogScope(roll.campaign, None if roll.campaign else roll.character))
    later = takewhile(lambda one: one.id != roll.id, log)
    draws = (one for one in later if one.draw and one.follows == roll.id and one.counts)
    return patches_of((one, replace(one, cancelled=True)) for one in draws)


def why_not_cancel(entry: AnyEntry) -> DisplayText:
    if entry.event:
        return tr("Only a roll can be cancelled. Use Undo for an event.")
    return "" if entry.counts else tr("This roll no longer counts.")


def cancel(workspace: Workspace, entry_id: str) -> list[DisplayText]:
    """Reverses that roll's own costs and effects. Returns those that later changes had overtaken."""
    entry = workspace.entry(entry_id)
    if reason := why_not_cancel(entry):
        raise Refusal(reason)
    patches, left = _reversed(workspace, entry, (*entry.costs, *entry.effects))
    marked = patches_between(entry, replace(entry, cancelled=True, waiting_costs=(), waiting_effects=()))
    marked += _striking_draws(workspace, entry)
    workspace.apply(Change(tr("Cancel a roll"), (*patches, *marked), cause="roll"))
    return _in_words(workspace.games, entry, left)


def why_not_reopen(workspace: Workspace, entry: AnyEntry) -> DisplayText:
    if entry.roll is None:
        return tr("This entry is not a roll.")
    if not entry.counts:
        return tr("This roll no longer counts.")
    if entry.character:
        character = workspace.find(CHARACTER, entry.character)
        if character is None or character.deleted or character.campaign != entry.campaign:
            return tr("The character is no longer at this table.")
    if any(later.roll and later.character == entry.character for later in _later(workspace, entry)):
        return tr("Only a character’s latest roll can be reopened.")
    return ""


def reopen(workspace: Workspace, entry_id: str) -> list[DisplayText]:
    """Takes back the consequences, and keeps the faces and what the steps cost."""
    entry = workspace.entry(entry_id)
    if reason := why_not_reopen(workspace, entry):
        raise Refusal(reason)
    patches, left = _reversed(workspace, entry, entry.effects)
    opened = replace(entry, finished=False, corrected=True, effects=left, waiting_effects=())
    patches += patches_between(entry, opened) + _striking_draws(workspace, entry)
    workspace.apply(
        Change(tr("Reopen a roll"), patches, merge=merge_key(opened), happened=True, cause="roll")
    )
    return _in_words(workspace.games, entry, left)


def _in_words(games: Games, entry: AnyEntry, patches: Sequence[Patch]) -> list[DisplayText]:
    return list(lines_of_patches(games.of(entry), entry, patches)) if patches else []


def _reversed(
    workspace: Workspace, entry: AnyEntry, own: Sequence[Patch]
) -> tuple[tuple[Patch, ...], tuple[Patch, ...]]:
    """The patches that reverse these, and those of them that cannot be reversed."""
    documents, left = taken_back(workspace, entry, own)
    return patches_of((workspace.find_by_key(key), corrected) for key, corrected in documents.items()), left


def taken_back(
    workspace: Workspace, entry: AnyEntry, own: Sequence[Patch]
) -> tuple[dict[Key, Document], tuple[Patch, ...]]:
    """The documents as they would be without these patches, and the patches that cannot be reversed."""
    if not own:
        return {}, ()
    game = workspace.game_of(entry)
    resetting = {action.id for action in game.actions if action.resets}
    resets = [
        patch for later in _later(workspace, entry) if later.event in resetting for patch in later.effects
    ]
    documents, own, standing = sequels.take_back(workspace, entry, own)
    left = list(standing)
    for patch in reversed(own):
        document = documents.get(patch.key) or workspace.find_by_key(patch.key)
        if document is None or any(map(patch.overlaps, resets)):
            continue
        try:
            corrected = without_patch(workspace.games, document, patch)
        except NotReversible:
            left.insert(0, patch)
            continue
        if _breaks_the_table(workspace, entry, (*documents.values(), corrected)):
            left.insert(0, patch)
        else:
            documents[patch.key] = corrected
    return documents, tuple(left)


def _breaks_the_table(workspace: Workspace, entry: AnyEntry, corrected: Sequence[Document]) -> bool:
    """As when a card would go back to one hand after being dealt to another."""
    changed = {one.id: one for one in corrected if CHARACTER.holds(one)}
    for campaign_id in {one.campaign for one in changed.values() if one.campaign}:
        table = workspace.table(campaign_id)
        after = replace(table, characters=tuple(changed.get(one.id, one) for one in table.characters))
        settling = workspace.game_of(entry).after_merge
        if len(settling(table, after)[1]) > len(settling(table, table)[1]):
            return True
    return False
