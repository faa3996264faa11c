"""Which fields of each kind of document travel together, and so have their own line of versions."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from core.exchange.cartable.fingerprints import derived_id
from core.exchange.cartable.format import CampaignFile, CharacterFile, Member
from core.model.documents import Campaign, Character, EditedDocument
from core.model.log_entry import AnyEntry
from core.model.values import Json, plain, plain_fields


def _travelling(document: type[Struct], record: type[Struct], *but: str) -> tuple[str, ...]:
    fields = (name for name in document.__struct_fields__ if name in record.__struct_fields__)
    return tuple(name for name in fields if name not in ("id", "game", *but))


SHEET = "sheet"
"""All that a character's own file holds."""
CONTENTS = "contents"
"""What a campaign owns: which documents, and what became of its log entries."""

_OWN = _travelling(Character, CharacterFile)
# By kind, then by the part's name, which files store.
PARTS: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "character": {SHEET: _OWN, "place": _travelling(Character, Member, *_OWN)},
    "campaign": {"campaign": _travelling(Campaign, CampaignFile)},
}


def parts_of(document: EditedDocument, in_campaign: bool) -> dict[str, dict[str, Json]]:
    """A character's place travels only in a campaign's file."""
    data = plain_fields(document)
    return {
        part: {name: data[name] for name in names}
        for part, names in PARTS[document.kind].items()
        if in_campaign or part != "place"
    }


def entry_mark(entry: AnyEntry) -> str | None:
    """None for an entry that stands as it was played."""
    touched = entry.note or entry.corrected or entry.secret or not (entry.counts and entry.finished)
    return derived_id(plain(entry))[:12] if touched else None


def contents_part(members: Iterable[str], log: Iterable[AnyEntry]) -> dict[str, Json]:
    marks = ((entry.id, entry_mark(entry)) for entry in log)
    return {
        "members": dict.fromkeys(sorted(members), True),
        "log": dict(sorted((entry_id, mark) for entry_id, mark in marks if mark)),
    }
