"""Which fields of each kind of document travel together, and so have their own line of versions."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import asdict

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import CampaignFile, CharacterFile, Member, PageRecord
from core.model.documents import Campaign, Character, EditedDocument, Page
from core.model.log.entry import AnyEntry
from core.model.values import Json, plain_fields

Fields = dict[str, Json]
"""The values of one part, by the names of its fields."""


def _travelling(document: type[Struct], record: type[Struct], *but: str) -> tuple[str, ...]:
    fields = (name for name in document.__struct_fields__ if name in record.__struct_fields__)
    return tuple(name for name in fields if name not in ("id", "game", "rulebook", *but))


SHEET = "sheet"
"""All that a character's own file holds."""
PLACE = "place"
"""What a character is in its campaign. It travels only in the campaign's file."""
CONTENTS = "contents"
"""What a campaign or a character owns: which documents, and what became of its log entries."""
GM_SIDE = "gm"
"""What only the GM sees of a page. It has its own versions, which a player's file leaves out."""
REMOVED = "removed"
"""Only in files: for each removed diary page, the ids of the last versions that the sender had seen."""
RULES = "rules"
"""All that a rulebook says."""

_SINCE_FORMAT_3 = (
    "rules",
    "follows",
    "waiting_costs",
    "waiting_effects",
    "from_gm",
    "agreements",
    "about",
    "home",
)
_OWN = _travelling(Character, CharacterFile, "npc")
_PUBLIC_SIDE = (
    "name",
    "category",
    "chapter",
    "position",
    "text",
    "known",
    "picture",
    "finished",
    "shared",
    "pins",
)
# By kind, then by the part's name, which files store.
PARTS: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "character": {SHEET: _OWN, PLACE: _travelling(Character, Member, *_OWN)},
    "campaign": {"campaign": _travelling(Campaign, CampaignFile, "for_players")},
    "page": {"page": _PUBLIC_SIDE, GM_SIDE: _travelling(Page, PageRecord, *_PUBLIC_SIDE)},
    "rulebook": {RULES: ("rules",)},
}


def parts_of(document: EditedDocument, in_campaign: bool, for_players: bool = False) -> dict[str, Fields]:
    """A character's place travels only in a campaign's file. One for the players has nothing of the GM's."""
    data = plain_fields(document)
    left_out = (PLACE, GM_SIDE) if for_players else () if in_campaign else (PLACE,)
    return {
        part: {name: data[name] for name in names}
        for part, names in PARTS[document.kind].items()
        if part not in left_out
    }


def entry_mark(entry: AnyEntry) -> str | None:
    """None for an entry that stands as it was played."""
    touched = entry.note or entry.corrected or entry.secret or entry.shown or entry.waiting
    if not touched and entry.counts and entry.finished:
        return None
    # Libraries still hold the marks that format 2 gave.
    fields = asdict(entry)
    for name in _SINCE_FORMAT_3:
        del fields[name]
    return derived_id(fields, *entry.waiting)[:12]


def contents_part(members: Iterable[str], log: Iterable[AnyEntry]) -> dict[str, Json]:
    marks = ((entry.id, entry_mark(entry)) for entry in log)
    return {
        "members": dict.fromkeys(sorted(members), True),
        "log": dict(sorted((entry_id, mark) for entry_id, mark in marks if mark)),
    }
