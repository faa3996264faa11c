"""Gives a campaign, or a character who has none, its rulebook."""

from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.definition import Definition, shown
from core.model.documents import AnyCampaign, AnyCharacter, Document, Rulebook, new_id
from core.model.text import tr
from core.workspace import Workspace


def apply_rules(workspace: Workspace, holder: AnyCampaign | AnyCharacter, definition: Definition) -> None:
    """One Undo. Raises `InvalidValue`, with nothing changed, if the game cannot play that definition."""
    workspace.games.under(holder.game, definition)
    before = workspace.rulebook_of(holder)
    name = str(shown(definition.name))
    after = Rulebook(id=before.id if before else new_id(), game=holder.game, name=name, rules=definition)
    pairs: list[tuple[Document | None, Document]] = [
        (before, after),
        (holder, replace(holder, rulebook=after.id)),
    ]
    workspace.apply(Change(tr("Change the rules"), patches_of(pairs)))
