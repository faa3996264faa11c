"""Each kind of document, declared once. Storage, history, the bin and Undo work from these alone."""

from collections.abc import Mapping
from typing import Generic, TypeGuard, TypeVar

from msgspec import Struct

from core.model.changes import Patch
from core.model.documents import (
    AnyCampaign,
    AnyCharacter,
    Campaign,
    Character,
    Document,
    EditedDocument,
    KindName,
    Page,
    Rulebook,
)
from core.model.log.entry import AnyEntry, LogEntry

D = TypeVar("D", bound=Document)
D_co = TypeVar("D_co", bound=Document, covariant=True)


class DocumentKind(Struct, Generic[D_co], frozen=True, eq=False, kw_only=True):
    stored_as: type[D_co]
    table: str
    # The fields that can hold its owner's id. The first that is set counts.
    owners: tuple[KindName, ...] = ()
    # It has no life without its owner: erasing that for good erases it too.
    erased_with_owner: bool = False
    # The field that holds the SHA-256 of its picture, which is stored apart.
    picture: str = ""
    # The fields that its history keeps. The others are its place in the library.
    versioned: tuple[str, ...] = ()

    @property
    def name(self) -> KindName:
        return self.stored_as.kind

    def holds(self, document: Document | None) -> TypeGuard[D_co]:
        return isinstance(document, self.stored_as)

    def owner_of(self, document: Document) -> str | None:
        return next(filter(None, (getattr(document, name) for name in self.owners)), None)

    def picture_of(self, document: Document) -> str:
        return str(getattr(document, self.picture)) if self.picture else ""


CHARACTER: DocumentKind[AnyCharacter] = DocumentKind(
    stored_as=Character,
    table="characters",
    owners=("campaign",),
    picture="portrait",
    versioned=("name", "player", "agreement", "portrait", "sheet", "gm_notes"),
)
CAMPAIGN: DocumentKind[AnyCampaign] = DocumentKind(
    stored_as=Campaign,
    table="campaigns",
    versioned=("name", "notes", "session", "scene", "titles", "clocks", "state"),
)
PAGE: DocumentKind[Page] = DocumentKind(
    stored_as=Page,
    table="pages",
    owners=("campaign", "character"),
    erased_with_owner=True,
    picture="picture",
    versioned=(
        "name",
        "category",
        "text",
        "gm_text",
        "known",
        "picture",
        "pins",
        "person",
        "recap_sentences",
    ),
)
RULEBOOK: DocumentKind[Rulebook] = DocumentKind(
    stored_as=Rulebook,
    table="rulebooks",
    owners=("campaign", "character"),
    erased_with_owner=True,
    versioned=("name", "rules"),
)
ENTRY: DocumentKind[AnyEntry] = DocumentKind(
    stored_as=LogEntry, table="entries", owners=("campaign", "character"), erased_with_owner=True
)

EditedKind = DocumentKind[EditedDocument]
EDITED_KINDS: Mapping[str, EditedKind] = {kind.name: kind for kind in (CHARACTER, CAMPAIGN, PAGE, RULEBOOK)}
"""Those that have a name and a history, and go through the bin."""
KINDS: Mapping[str, DocumentKind[Document]] = {**EDITED_KINDS, ENTRY.name: ENTRY}


def is_edited(document: Document | None) -> TypeGuard[EditedDocument]:
    return document is not None and document.kind in EDITED_KINDS


def kind_of(document: EditedDocument) -> EditedKind:
    return EDITED_KINDS[document.kind]


def same_version(one: Document | None, other: Document | None) -> bool:
    """Whether the two differ in nothing that their history keeps."""
    if one is None or other is None:
        return False
    return all(getattr(one, name) == getattr(other, name) for name in KINDS[one.kind].versioned)


def pictures_in(patch: Patch) -> set[str]:
    """The pictures that a patch replaces or puts in."""
    field = KINDS[patch.kind].picture
    if not field or patch.path not in ((), (field,)):
        return set()
    digests = (
        value.get(field) if isinstance(value, dict) else value for value in (patch.before, patch.after)
    )
    return {digest for digest in digests if digest and isinstance(digest, str)}
