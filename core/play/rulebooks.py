"""The rules of a campaign, or of a character who has none: their *holder*.

A holder owns its rulebook, so that changing it changes no other's. It may instead follow one that was
imported alone, until it changes those rules: it then gets a rulebook of its own.

A table's own game has no book to fall back on: whoever would be parted from its rulebook gets a copy.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.model.changes import Change, Key, Patch, patches_between, patches_of
from core.model.definition import OWN_GAME, Definition, shown
from core.model.digests import sha256_of
from core.model.documents import (
    ID_LENGTH,
    AnyCampaign,
    AnyCharacter,
    Campaign,
    Character,
    Rulebook,
    new_id,
    shown_name,
)
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, RULEBOOK
from core.model.own_values import disclosed, noted
from core.model.text import DisplayText, excerpt, tr
from core.play.carried_values import carried
from core.rules.game import AnyGame
from core.storage.errors import Unreadable
from core.workspace import Workspace

Holder = AnyCampaign | AnyCharacter


def rules_title(game_id: str) -> DisplayText:
    """What a rulebook of that game is called."""
    return tr("The game’s rules") if game_id == OWN_GAME else tr("House rules")


def title_of(rulebook: Rulebook) -> DisplayText:
    return rulebook.name.strip() or rules_title(rulebook.game)


def by_the_book(holder: Holder) -> Definition:
    """Rules that change nothing, under an id of the holder's own."""
    book = "" if holder.game == OWN_GAME else holder.game
    return Definition(id=f"{holder.game}-{zlib.crc32(holder.id.encode()):08x}", based_on=book)


def changes_nothing(definition: Definition) -> bool:
    """Whether these are a book's rules. A table's own game never is."""
    book = definition.based_on
    return bool(book) and definition == Definition(id=definition.id, based_on=book)


def same_game(one: AnyGame, other: AnyGame) -> bool:
    """Two games of a table's own are the same if their rules have the same id, or the same fields."""
    if not (one.id == other.id == OWN_GAME and one.definition and other.definition):
        return one.id == other.id
    fields, others = ({field.id for field in rules.fields} for rules in (one.definition, other.definition))
    return one.definition.id == other.definition.id or fields == others


def rules_trouble(workspace: Workspace, holder: Holder) -> DisplayText:
    """What to tell of rules that are missing, damaged or unplayable. Empty if all is well."""
    if workspace.rulebook_of(holder):
        lost = not workspace.game_of(holder).version
    else:
        try:
            workspace.find(RULEBOOK, holder.rulebook or "")
            # House rules that were erased from the bin were given up on purpose.
            lost = holder.game == OWN_GAME
        except Unreadable:
            lost = True
    if not lost:
        return ""
    name = excerpt(shown_name(holder.name))
    if holder.game == OWN_GAME:
        return tr(
            "The game of “{name}” is missing or damaged. Every value is kept, and can be read on the sheets. "
            "Under “The game’s rules”, take it back from History or from a file.",
            name=name,
        )
    return tr(
        "The house rules of “{name}” are damaged, so the book’s apply. Every value is kept. "
        "Under “House rules”, take them back from History or from a file.",
        name=name,
    )


def own_rulebook(holder: Holder, definition: Definition) -> Rulebook:
    """The document that holds those rules for that holder. It has the same id in every library."""
    own_id = sha256_of(f"rules of {holder.kind} {holder.id}".encode())[:ID_LENGTH]
    rulebook = Rulebook(id=own_id, game=holder.game, name=str(shown(definition.name)), rules=definition)
    return replace(rulebook, **{holder.kind: holder.id})


def draft_of(workspace: Workspace, holder: Holder) -> Definition:
    """What an edit starts from: the holder's rules as they are played now."""
    blank = by_the_book(holder)
    played = workspace.games.definition_of(holder) or blank
    return played if workspace.rulebook_of(holder) else replace(played, id=blank.id)


def storing(workspace: Workspace, holder: Holder, definition: Definition | None) -> tuple[Patch, ...]:
    """The patches that give the holder those rules. With None, its own rulebook goes to the bin."""
    after = own_rulebook(holder, definition or by_the_book(holder))
    before = None
    with suppress(Unreadable):
        before = workspace.find(RULEBOOK, holder.rulebook or "")
    if before is None or RULEBOOK.owner_of(before) != holder.id:
        try:
            before = workspace.find(RULEBOOK, after.id)
        except Unreadable:
            # What is damaged stays untouched, with its history.
            before, after = None, replace(after, id=new_id())
    after = replace(after, id=before.id) if before else after
    if definition is None:
        if holder.game == OWN_GAME:
            raise _no_book(holder)
        if before and before.deleted is None:
            binned = replace(before, deleted=workspace.now())
            return patches_of([(before, binned), (holder, replace(holder, rulebook=after.id))])
        return patches_between(holder, replace(holder, rulebook=before and before.id))
    if before and before.rules.name == definition.name:
        # Another language is no change.
        after = replace(after, name=before.name)
    return patches_of([(before, after), (holder, replace(holder, rulebook=after.id))])


def _no_book(holder: Holder) -> Refusal:
    return Refusal(
        tr(
            "“{name}” needs this game, which has no book to go back to.",
            name=excerpt(shown_name(holder.name)),
        )
    )


def _parted_by(workspace: Workspace, patch: Patch) -> Iterator[Key]:
    """Those whom that patch parts from their rulebook: at once, or when the bin is emptied."""
    if patch.kind == CHARACTER.name and patch.path == ("campaign",) and patch.after is None:
        yield patch.key
    if patch.path != ("deleted",) or patch.after is None:
        return
    if patch.kind == CAMPAIGN.name:
        members = (*workspace.members(patch.id), *workspace.binned(CHARACTER))
        yield from ((CHARACTER.name, one.id) for one in members if one.owner == patch.id)
    elif patch.kind == RULEBOOK.name and (rulebook := workspace.get(RULEBOOK, patch.id)).game == OWN_GAME:
        if owner := owner_of(workspace, rulebook):
            raise _no_book(owner)
        for kind in (CAMPAIGN, CHARACTER):
            for header in (*workspace.owned(kind, None), *workspace.binned(kind)):
                with suppress(Unreadable):
                    holder = workspace.find_by_key((kind.name, header.id))
                    if isinstance(holder, Campaign | Character) and holder.rulebook == patch.id:
                        yield kind.name, header.id


def _keeping_games(workspace: Workspace, patches: Sequence[Patch]) -> Iterator[Patch]:
    """Gives a copy of a table's own game to each holder that those patches would leave without it."""
    touched = {patch.key for patch in patches}
    for key in dict.fromkeys(key for patch in patches for key in _parted_by(workspace, patch)):
        with suppress(Unreadable):
            holder = workspace.find_by_key(key)
            if isinstance(holder, Campaign | Character) and holder.game == OWN_GAME:
                rulebook = workspace.rulebook_of(holder)
                # An import may bring the holder other rules in the same change.
                copy = storing(workspace, holder, rulebook.rules) if rulebook else ()
                if not any(one.kind == RULEBOOK.name and one.key in touched for one in copy):
                    yield from copy


def _holders_of(workspace: Workspace, patch: Patch) -> Iterator[Key]:
    """The campaigns and the characters whose rules that patch may change."""
    if patch.kind != RULEBOOK.name:
        if patch.kind in (CAMPAIGN.name, CHARACTER.name) and patch.path in (("rulebook",), ("campaign",)):
            yield patch.key
        return
    with suppress(Unreadable):
        if (rulebook := workspace.find(RULEBOOK, patch.id)) is None:
            return
        if owner := owner_of(workspace, rulebook):
            yield owner.kind, owner.id
            return
        for kind, headers in ((CAMPAIGN, workspace.campaigns()), (CHARACTER, workspace.members(None))):
            yield from ((kind.name, one.id) for one in headers if one.game == rulebook.game)


def _in_line(document: Holder, was: AnyGame, game: AnyGame, edited: bool) -> Holder:
    """Each added value keeps its field's name and secrecy, from the former rules if the field is gone."""
    old, new = was.own_marks, game.own_marks
    made_public = [key for key in old if edited and old[key].secret and key in new and not new[key].secret]
    if isinstance(document, Campaign):
        state = carried(disclosed(noted(document.state, old), made_public), was, game)
        return replace(document, state=noted(state, new))
    sheet = carried(disclosed(noted(document.sheet, old), made_public), was, game)
    return replace(document, sheet=game.settle(sheet, sheet))


def with_settled_sheets(
    workspace: Workspace, patches: Sequence[Patch], edited: bool = False
) -> tuple[Patch, ...]:
    """Those patches, then what brings into line each sheet and state whose rules they change.

    Only rules that their holder has `edited` can make a secret value public: a move or a file cannot.
    """
    patches = (*patches, *_keeping_games(workspace, patches))
    keys = dict.fromkeys(key for patch in patches for key in _holders_of(workspace, patch))
    for campaign_id in [key[1] for key in keys if key[0] == CAMPAIGN.name]:
        keys |= dict.fromkeys((CHARACTER.name, one.id) for one in workspace.members(campaign_id))
    future, more = workspace.foreseeing(patches if keys else ()), list[Patch]()
    for key in keys:
        with suppress(Unreadable):
            before, after = workspace.find_by_key(key), future.find_by_key(key)
            if isinstance(before, Campaign | Character) and isinstance(after, Campaign | Character):
                was, game = workspace.game_of(before), future.game_of(after)
                more += patches_between(after, _in_line(after, was, game, edited)) if was is not game else ()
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
    return with_settled_sheets(workspace, patches, edited=True)


def apply_rules(workspace: Workspace, holder: Holder, definition: Definition) -> None:
    """One Undo. Raises `InvalidValue`, with nothing changed, if the game cannot play that definition."""
    workspace.apply(Change(tr("Change the rules"), changing(workspace, holder, definition)))


def back_to_the_book(workspace: Workspace, holder: Holder) -> None:
    """One Undo. The holder's own rulebook goes to the bin, from which it can come back."""
    workspace.apply(Change(tr("Go back to the book’s rules"), changing(workspace, holder, None)))


def copy_for(holder: Holder, definition: Definition) -> Definition:
    """Another's rules as a draft for this holder. House rules get another id; a game stays that game."""
    return replace(definition, id=by_the_book(holder).id) if definition.based_on else definition


def copy_rules(workspace: Workspace, definition: Definition, target: Holder) -> None:
    """One Undo. The rules that the target had stay in its rulebook's history."""
    apply_rules(workspace, target, copy_for(target, definition))


def starting(workspace: Workspace, holder: Holder, rules: Rulebook | None) -> tuple[Patch, ...]:
    """Creates the holder. It follows a rulebook that was imported alone, and copies any other."""
    if rules is None:
        return patches_between(None, holder)
    workspace.games.under(holder.game, rules.rules)
    if RULEBOOK.owner_of(rules) is None and workspace.find(RULEBOOK, rules.id):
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


def named_by_id(workspace: Workspace, wanted: str) -> list[Rulebook]:
    """Those whose rules, or whose document, have that id.

    One that was imported alone hides the others, and a campaign's hides the copies that characters keep.
    """
    found = [one for one in rulebooks(workspace) if wanted in (one.id, one.rules.id)]
    alone = [one for one in found if RULEBOOK.owner_of(one) is None]
    return alone or [one for one in found if one.campaign] or found


def find_rulebook(workspace: Workspace, wanted: str) -> Rulebook | None:
    """For the command line. Refuses an id that different rules have."""
    found = named_by_id(workspace, wanted)
    if any(one.rules != found[0].rules for one in found):
        ids = excerpt(", ".join(one.id for one in found), 200)
        raise Refusal(
            tr("Several have the name “{name}”. Give one of their ids: {ids}", name=excerpt(wanted), ids=ids)
        )
    return found[0] if found else None


def owner_of(workspace: Workspace, rulebook: Rulebook) -> Holder | None:
    """None for one that was imported alone."""
    if rulebook.campaign:
        return workspace.find(CAMPAIGN, rulebook.campaign)
    return workspace.find(CHARACTER, rulebook.character) if rulebook.character else None
