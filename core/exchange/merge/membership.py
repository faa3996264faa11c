"""What it takes for a character or a page to join its owner, or to leave it."""

import msgspec
from msgspec.structs import replace

from core.exchange.cartable.format import Ancestry
from core.exchange.cartable.lineage import Lineage
from core.exchange.cartable.parts import REMOVED, Fields, parts_of
from core.exchange.cartable.skeletons import lines_by_digest
from core.exchange.merge.bases import fields_of
from core.exchange.merge.choices import MergeChoice, MergeDifference, choice
from core.exchange.merge.row_ids import with_same_ids
from core.model.changes import patches_between
from core.model.documents import Campaign, Character, EditedDocument, Page, shown_name
from core.model.kinds import kind_of
from core.model.text import DisplayText, tr
from core.model.values import plain_fields
from core.storage.codec import to_document
from core.workspace import Workspace


def _place_label(member: EditedDocument, owner: EditedDocument) -> DisplayText:
    if isinstance(member, Character):
        return tr("Campaign")
    return tr("Diary") if isinstance(owner, Character) else tr("Notebook")


def joining(
    workspace: Workspace,
    mine: EditedDocument | None,
    member: EditedDocument,
    owner: EditedDocument,
    hidden: bool,
) -> tuple[MergeDifference, bool] | None:
    """None if it is there already. Also says whether joining takes it out of another campaign."""
    unknown: Fields = {"known": False} if hidden and isinstance(member, Page) else {}
    if mine is None:
        member = replace(member, **unknown)
        label = tr("New character") if isinstance(member, Character) else tr("New page")
        return MergeDifference(label, "", shown_name(member.name), patches_between(None, member)), False
    kind = kind_of(mine)
    place: Fields = {name: getattr(member, name) for name in (*kind.owners, "deleted")}
    patches = patches_between(mine, to_document(workspace.games, kind, plain_fields(mine) | place | unknown))
    if not patches:
        return None
    homes = (one for one in workspace.campaigns() if one.id == kind.owner_of(mine))
    home = next(homes, None) if mine.deleted is None else None
    here = shown_name(home.name) if home else tr("in the bin") if mine.deleted is not None else ""
    return MergeDifference(_place_label(member, owner), here, shown_name(owner.name), patches), bool(home)


def leaving(
    workspace: Workspace, mine: EditedDocument, owner: EditedDocument, ancestry: Ancestry
) -> MergeChoice:
    """The sender removed it. That is a conflict unless they had seen it as it is here.

    Where the owner's `ancestry` does not say what they had seen, that is the last version exchanged.
    """
    removed = (one.skeleton for one in ancestry.versions if one.part == REMOVED and one.skeleton)
    seen = msgspec.json.decode(next(removed, "{}")).get(mine.id)
    stored = workspace.library.shared_versions((mine.kind, mine.id))
    # After a restore, the sender may have seen only versions that never came here.
    edited = not any(one.id in seen if isinstance(seen, list) else True for one in stored)
    for part, fields in parts_of(mine, True).items():
        lineage, same = Lineage(part, stored), []
        told = [one for one in lineage.versions.values() if isinstance(seen, list) and one.id in seen]
        for last in told or lineage.heads()[-1:]:
            was = fields_of(workspace.games, last, mine, lines_by_digest([fields])) if last.skeleton else None
            if (
                isinstance(was, dict)
                and "position" in fields
                and isinstance(owner, Campaign)
                and owner.for_players
            ):
                # It moves whenever the GM makes an earlier page known.
                was["position"] = fields["position"]
            was, now, _ = with_same_ids(was, fields, fields)
            same.append(isinstance(was, dict) and now == {name: was.get(name) for name in fields})
        edited |= bool(same) and not any(same)
    patches = patches_between(mine, replace(mine, deleted=workspace.now()))
    difference = MergeDifference(_place_label(mine, owner), shown_name(owner.name), tr("in the bin"), patches)
    return choice(difference, "conflict" if edited else "incoming", True)
