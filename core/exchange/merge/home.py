"""What the GM's library takes of a player's file: one sheet, its shared diary and its own entries."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import FileContents
from core.exchange.merge.choices import MergeChoice, MergeDifference, choice
from core.model.changes import Patch, patches_between
from core.model.documents import AnyCampaign, AnyCharacter
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY
from core.model.log.entry import (
    CLOCK_MOVED,
    CLUE_FOUND,
    DRAWN,
    PAGE_SHOWN,
    RECEIVED,
    WRITTEN,
    AnyEntry,
    Home,
    LogEntry,
)
from core.model.references import id_key
from core.model.text import tr, trn
from core.play.log.remembering import recap_ids
from core.play.roster.roster import named
from core.rules.game import END_SESSION, NEW_SCENE, NEW_SESSION
from core.storage.errors import Unreadable
from core.workspace import Workspace

_GM_EVENTS = (PAGE_SHOWN, CLUE_FOUND, CLOCK_MOVED, RECEIVED, NEW_SCENE, NEW_SESSION, END_SESSION)
_SESSIONS_AHEAD = 500
# What the player can change in an entry that was sent. Each group stays as it is once the GM has changed it.
_GROUPS: Mapping[str, tuple[str, ...]] = {
    "secret": ("secret",),
    "undone": ("undone",),
    "cancelled": ("cancelled",),
    "note": ("note",),
    "played": (
        *("rules", "stake", "roll", "plain", "event", "deeds", "translations", "people"),
        *("costs", "effects", "decisions", "finished", "corrected"),
    ),
}


def accepted_from(workspace: Workspace, contents: FileContents, character_id: str) -> FileContents:
    """All that the player of that character may send, whatever their file holds. It is for `compare`.

    Refuses a file that lacks the character, and one for a character who is an NPC or in the bin.
    """
    ours = workspace.character(character_id)
    theirs = next((one for one in contents.characters if (one.id, one.game) == (ours.id, ours.game)), None)
    if theirs is None:
        raise Refusal(tr("it is not the file of “{name}”", name=named(ours)))
    if ours.npc or ours.deleted is not None:
        raise Refusal(tr("“{name}” is no longer a player’s character", name=named(ours)))
    # A link does not say whether it leads to a page or to a character.
    others = {id_key(header.id) for header in (*workspace.search(), *workspace.binned(CHARACTER))}
    if campaign := workspace.find(CAMPAIGN, ours.campaign or ""):
        # A recap's id is known in advance, and the GM's would be written into the page that bears it.
        others |= recap_ids(campaign.id, campaign.session + _SESSIONS_AHEAD)
    pages = tuple(one for one in contents.pages_of(theirs) if one.shared and id_key(one.id) not in others)
    return replace(
        contents,
        campaign=None,
        characters=(replace(theirs, npc=False, gm_notes="", campaign=None),),
        pages=tuple(replace(one, gm_text="", person=None, recap_sentences=()) for one in pages),
        log=tuple(one for one in contents.log if one.home and one.home.character == ours.id),
        rulebook=None,
        from_home=True,
        damaged=False,
        foundry_id=None,
    )


def _is_own(patch: Patch, character_id: str) -> bool:
    return patch.key == (CHARACTER.name, character_id) and patch.path[:1] == ("sheet",)


def is_home_made(entry: AnyEntry, character_id: str) -> bool:
    """Whether it is a roll, a line or a deed of that character. One that runs the table is not."""
    if entry.character not in (None, character_id) or (entry.counts and not entry.finished):
        return False
    if entry.roll or entry.plain or entry.event in (WRITTEN, DRAWN):
        return True
    own = all(_is_own(patch, character_id) for patch in (*entry.costs, *entry.effects))
    return bool(entry.event and entry.character and own and entry.event not in _GM_EVENTS)


def of_own_sheet(entry: AnyEntry, character_id: str) -> AnyEntry:
    """Without what it did to anything but that character's sheet."""
    return replace(
        entry,
        costs=tuple(patch for patch in entry.costs if _is_own(patch, character_id)),
        effects=tuple(patch for patch in entry.effects if _is_own(patch, character_id)),
        deeds=tuple(replace(one, sources=()) for one in entry.deeds if one.character in (None, character_id)),
    )


def _digests(entry: AnyEntry) -> dict[str, str]:
    return {
        group: derived_id(*(getattr(entry, name) for name in names))[:12] for group, names in _GROUPS.items()
    }


def _followed(ours: AnyEntry, theirs: AnyEntry, number: float, groups: Collection[str]) -> AnyEntry:
    """Our entry, with those of the groups that the GM has left as the player last sent them."""
    assert ours.home
    here, there = _digests(ours), _digests(theirs)
    taken = [group for group in groups if here[group] == ours.home.digests.get(group)]
    home = Home(ours.home.character, number, ours.home.digests | {group: there[group] for group in taken})
    values = {name: getattr(theirs, name) for group in taken for name in _GROUPS[group]}
    return replace(ours, home=home, **values)


def _in_own_name(
    workspace: Workspace, sent: AnyEntry, character: AnyCharacter, campaign: AnyCampaign, number: float
) -> AnyEntry:
    """A new entry of the campaign. Its patches are not applied: the sheet's merge carries what they did."""
    sent = of_own_sheet(sent, character.id)
    sent = replace(sent, deeds=tuple(replace(one, who=one.who and character.name) for one in sent.deeds))
    session, scene = min((sent.session, sent.scene), (campaign.session, campaign.scene))
    entry: AnyEntry = LogEntry(
        id=sent.id,
        # Each new entry of the GM's comes after the latest.
        at=min(sent.at, workspace.now()),
        clock_time=sent.clock_time,
        game=campaign.game,
        campaign=campaign.id,
        character=character.id,
        session=session,
        scene=scene,
        who=character.name,
        players=(character.id,),
        names={character.id: character.name},
        agreements={character.id: character.agreement},
        **{name: getattr(sent, name) for names in _GROUPS.values() for name in names},
    )
    return replace(entry, home=Home(character.id, number, _digests(entry)))


def home_lines(
    workspace: Workspace, contents: FileContents, character: AnyCharacter
) -> Iterator[MergeChoice]:
    """The lines about the log of an accepted file, in the campaign that this library runs."""
    campaign = workspace.get(CAMPAIGN, character.campaign or "")
    added, patches = list[AnyEntry](), list[Patch]()
    for sent in contents.log:
        assert sent.home
        try:
            ours, number = workspace.find(ENTRY, sent.id), sent.home.number
        except Unreadable:
            continue
        # Another's entry stays as it is, and so does one of which a later state has come.
        if ours and not (ours.home and ours.home.character == character.id and ours.home.number < number):
            continue
        theirs = _in_own_name(workspace, sent, character, campaign, number)
        if ours and not (sent.roll or sent.plain or sent.event):
            # A blank: it was hidden at home, or else removed.
            patches += patches_between(
                ours, _followed(ours, theirs, number, ["secret" if sent.secret else "undone"])
            )
        elif ours and is_home_made(sent, character.id):
            patches += patches_between(ours, _followed(ours, theirs, number, _GROUPS))
        elif is_home_made(sent, character.id) and not sent.secret:
            added.append(theirs)
    if added:
        more = trn("{n} more entry", "{n} more entries", len(added))
        yield choice(MergeDifference(tr("Log"), "", more, (), tuple(added)), "incoming")
    if patches:
        other = trn("{n} entry differs", "{n} entries differ", len({patch.id for patch in patches}))
        yield choice(MergeDifference(tr("Log"), tr("as it is here"), other, tuple(patches)), "incoming")
