"""Mending the log: notes, cancelling one roll, reopening a character's latest."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from core.change import Change, Key, Patch, patches_between, patches_of
from core.codec import to_document
from core.differences import explain
from core.entry import Entry
from core.errors import Refusal
from core.games import game_of
from core.library.store import LogScope
from core.play.reversal import Overtaken, reverse
from core.play.rolling import merge_key
from core.text import Words, tr
from core.values import get_in, plain, put_in
from core.workspace import Workspace

AnyEntry = Entry[Any, Any]


def annotate(workspace: Workspace, entry_id: str, note: str) -> None:
    entry = workspace.entry(entry_id)
    workspace.apply(Change(tr("Annotate the log"), patches_between(entry, replace(entry, note=note))))


def set_secret(workspace: Workspace, entry_id: str, secret: bool) -> None:
    entry = workspace.entry(entry_id)
    label = tr("Hide a roll from the players") if secret else tr("Show a roll to the players")
    workspace.apply(Change(label, patches_between(entry, replace(entry, secret=secret))))


def _later(workspace: Workspace, entry: AnyEntry) -> list[AnyEntry]:
    log = workspace.whole_log(LogScope(entry.campaign, entry.character))
    return [later for later in takewhile(lambda one: one.id != entry.id, log) if later.counts]


def why_not_cancel(entry: AnyEntry) -> Words:
    if entry.event:
        return tr("Only a roll can be cancelled. Use Undo for an event.")
    return "" if entry.counts else tr("This roll no longer counts.")


def cancel(workspace: Workspace, entry_id: str) -> list[Words]:
    """Reverses that roll's own costs and effects. Returns those that later changes had overtaken."""
    entry = workspace.entry(entry_id)
    if reason := why_not_cancel(entry):
        raise Refusal(reason)
    patches, left = _reversed(workspace, entry, (*entry.costs, *entry.effects))
    marked = patches_between(entry, replace(entry, cancelled=True))
    workspace.apply(Change(tr("Cancel a roll"), (*patches, *marked), cause="roll"))
    return _in_words(entry, left)


def why_not_reopen(workspace: Workspace, entry: AnyEntry) -> Words:
    if entry.roll is None:
        return tr("This entry is not a roll.")
    if not entry.counts:
        return tr("This roll no longer counts.")
    if entry.character:
        character = workspace.find("character", entry.character)
        if character is None or character.deleted or character.campaign != entry.campaign:
            return tr("The character is no longer at this table.")
    if any(later.roll and later.character == entry.character for later in _later(workspace, entry)):
        return tr("Only a character’s latest roll can be reopened.")
    return ""


def reopen(workspace: Workspace, entry_id: str) -> list[Words]:
    """Takes back the consequences, and keeps the faces and what the steps cost."""
    entry = workspace.entry(entry_id)
    if reason := why_not_reopen(workspace, entry):
        raise Refusal(reason)
    patches, left = _reversed(workspace, entry, entry.effects)
    opened = replace(entry, finished=False, corrected=True, effects=left)
    patches += patches_between(entry, opened)
    workspace.apply(
        Change(tr("Reopen a roll"), patches, merge=merge_key(opened), happened=True, cause="roll")
    )
    return _in_words(entry, left)


def _in_words(entry: AnyEntry, patches: Sequence[Patch]) -> list[Words]:
    return [found.summary for patch in patches if (found := explain(game_of(entry.game), patch))]


def _reversed(
    workspace: Workspace, entry: AnyEntry, own: Sequence[Patch]
) -> tuple[tuple[Patch, ...], tuple[Patch, ...]]:
    """The patches that reverse these, and those of them that cannot be reversed."""
    if not own:
        return (), ()
    game = game_of(entry.game)
    resetting = {verb.id for verb in game.verbs if verb.resets}
    resets = [
        patch for later in _later(workspace, entry) if later.event in resetting for patch in later.effects
    ]
    documents: dict[Key, Any] = {}
    left: list[Patch] = []
    for patch in reversed(own):
        document = documents.get(patch.key) or workspace.find(*patch.key)
        if document is None or any(map(patch.overlaps, resets)):
            continue
        data = plain(document)
        try:
            value = reverse(
                patch.before, patch.after, get_in(data, patch.path), game.ladders.get(patch.path[1:], ())
            )
            mended = to_document(patch.kind, put_in(data, patch.path, value))
        except (Overtaken, LookupError, Refusal):
            left.insert(0, patch)
            continue
        if patch.kind == "character":
            mended = replace(mended, sheet=game.settle(mended.sheet, mended.sheet))
        documents[patch.key] = mended
    return patches_of((workspace.find(*key), mended) for key, mended in documents.items()), tuple(left)
