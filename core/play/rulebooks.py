"""The rules of a campaign, or of a character who has none: their *holder*.

A holder owns its rulebook, so that changing it changes no other's. It may instead follow one that was
imported alone, until it changes those rules: it then gets a rulebook of its own.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between, patches_of
from core.model.definition import Definition, shown
from core.model.documents import ID_LENGTH, AnyCampaign, AnyCharacter, Campaign, Rulebook, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, RULEBOOK
from core.model.text import DisplayText, excerpt, tr
from core.storage.errors import Unreadable
from core.workspace import Workspace

Holder = AnyCampaign | AnyCharacter


def title_of(rulebook: Rulebook) -> DisplayText:
    return rulebook.name.strip() or tr("House rules")


def by_the_book(holder: Holder) -> Definition:
    """Rules that change nothing, under an id of the holder's own."""
    return Definition(id=f"{holder.game}-{zlib.crc32(holder.id.encode()):08x}", based_on=holder.game)


def changes_nothing(definition: Definition) -> bool:
    return definition == Definition(id=definition.id, based_on=definition.based_on)


def own_rulebook(holder: Holder, definition: Definition) -> Rulebook:
    """The document that holds those rules for that holder. It has the same id in every library."""
    import hashlib  # Loads OpenSSL, which start-up can do without.

    own_id = hashlib.sha256(f"rules of {holder.kind} {holder.id}".encode()).hexdigest()[:ID_LENGTH]
    rulebook = Rulebook(id=own_id, game=holder.game, name=str(shown(definition.name)), rules=definition)
    return replace(rulebook, **{holder.kind: holder.id})


def draft_of(workspace: Workspace, holder: Holder) -> Definition:
    """What an edit starts from: the holder's rules as they are played now."""
    blank = by_the_book(holder)
    played = workspace.games.definition_of(holder) or blank
    return played if workspace.rulebook_of(holder) else replace(played, id=blank.id)


def storing(workspace: Workspace, holder: Holder, definition: Definition | None) -> tuple[Patch, ...]:
    """The patches that give the holder those rules. With None, its own rulebook goes to the bin."""
    after, before = own_rulebook(holder, definition or by_the_book(holder)), None
    with suppress(Unreadable):
        before = workspace.find(RULEBOOK, after.id)
    if definition is None:
        if before and before.deleted is None:
            binned = replace(before, deleted=workspace.now())
            return patches_of([(before, binned), (holder, replace(holder, rulebook=after.id))])
        return patches_between(holder, replace(holder, rulebook=before and before.id))
    if before and before.rules.name == definition.name:
        # Another language is no change.
        after = replace(after, name=before.name)
    return patches_of([(before, after), (holder, replace(holder, rulebook=after.id))])


def _players_of(workspace: Workspace, patch: Patch) -> Iterator[str]:
    """The ids of the characters whose rules that patch may change."""
    if patch.kind == RULEBOOK.name:
        with suppress(Unreadable):
            if rulebook := workspace.find(RULEBOOK, patch.id):
                members = workspace.members(rulebook.campaign)
                yield from (one.id for one in members if one.game == rulebook.game)
    elif patch.kind == CAMPAIGN.name and patch.path == ("rulebook",):
        yield from (one.id for one in workspace.members(patch.id))
    elif patch.kind == CHARACTER.name and patch.path in (("rulebook",), ("campaign",)):
        yield patch.id


def with_settled_sheets(workspace: Workspace, patches: Sequence[Patch]) -> tuple[Patch, ...]:
    """Those patches, then what brings into line each sheet whose rules they change."""
    ids = dict.fromkeys(one for patch in patches for one in _players_of(workspace, patch))
    future, more = workspace.foreseeing(patches if ids else ()), list[Patch]()
    for character_id in ids:
        with suppress(Unreadable):
            before, after = workspace.find(CHARACTER, character_id), future.character(character_id)
            game = future.game_of(after)
            if game.version != (workspace.game_of(before).version if before else ""):
                more += patches_between(after, replace(after, sheet=game.settle(after.sheet, after.sheet)))
    return (*patches, *more)


def changing(workspace: Workspace, holder: Holder, definition: Definition | None) -> tuple[Patch, ...]:
    """All that applying those rules changes. Raises `InvalidValue` if the game cannot play them."""
    game = workspace.games.under(holder.game, definition)
    holder = workspace.campaign(holder.id) if isinstance(holder, Campaign) else workspace.character(holder.id)
    if workspace.rules_holder(holder) != holder:
        raise Refusal(
            tr("“{name}” plays by the rules of its campaign.", name=excerpt(shown_name(holder.name)))
        )
    patches = storing(workspace, holder, definition)
    if isinstance(holder, Campaign):
        blank = game.state_type()
        state = replace(holder.state, **{key: getattr(blank, key) for key in game.figures_in_state})
        patches += patches_between(holder, replace(holder, state=state))
    return with_settled_sheets(workspace, patches)


def apply_rules(workspace: Workspace, holder: Holder, definition: Definition) -> None:
    """One Undo. Raises `InvalidValue`, with nothing changed, if the game cannot play that definition."""
    workspace.apply(Change(tr("Change the rules"), changing(workspace, holder, definition)))


def back_to_the_book(workspace: Workspace, holder: Holder) -> None:
    """One Undo. The holder's own rulebook goes to the bin, from which it can come back."""
    workspace.apply(Change(tr("Go back to the book’s rules"), changing(workspace, holder, None)))


def copy_for(holder: Holder, definition: Definition) -> Definition:
    """Another's rules as a draft for this holder. The command line can tell the two apart."""
    return replace(definition, id=by_the_book(holder).id)


def copy_rules(workspace: Workspace, definition: Definition, target: Holder) -> None:
    """One Undo. The rules that the target had stay in its rulebook's history."""
    apply_rules(workspace, target, copy_for(target, definition))


def starting(workspace: Workspace, holder: Holder, rules: Rulebook | None) -> tuple[Patch, ...]:
    """Creates the holder. It follows a rulebook that was imported alone, and copies any other."""
    if rules is None:
        return patches_between(None, holder)
    workspace.games.under(holder.game, rules.rules)
    if RULEBOOK.owner_of(rules) is None:
        return patches_between(None, replace(holder, rulebook=rules.id))
    own = own_rulebook(holder, copy_for(holder, rules.rules))
    return patches_of([(None, own), (None, replace(holder, rulebook=own.id))])


def rulebooks(workspace: Workspace, game_id: str | None = None) -> list[Rulebook]:
    """Those of one game, or of all, that were imported alone or that their owner plays by now."""
    owners = [None, *(one.id for one in (*workspace.campaigns(), *workspace.members(None)))]
    in_use = workspace.library.rulebook_owners() | {
        RULEBOOK.owner_of(one) for one in workspace.unsaved(RULEBOOK)
    }
    found = []
    for header in (one for owner in owners if owner in in_use for one in workspace.owned(RULEBOOK, owner)):
        with suppress(Unreadable):
            if game_id in (None, header.game):
                found.append(workspace.get(RULEBOOK, header.id))
    return found


def owner_of(workspace: Workspace, rulebook: Rulebook) -> Holder | None:
    """None for one that was imported alone."""
    if rulebook.campaign:
        return workspace.find(CAMPAIGN, rulebook.campaign)
    return workspace.find(CHARACTER, rulebook.character) if rulebook.character else None
