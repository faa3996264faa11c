"""What a `.cartable` file holds. docs/cartable.schema.json is generated from these types."""

from collections.abc import Mapping
from typing import Annotated, Generic, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from core.model.definition import Definition
from core.model.documents import (
    COLOURS,
    MAX_PAGES,
    AnyCampaign,
    AnyCharacter,
    Clock,
    EditedDocument,
    Id,
    Moment,
    Ordinal,
    Page,
    PageCategory,
    Pin,
    RecapSentence,
    Rulebook,
    S,
    T,
)
from core.model.log.entry import AnyEntry, LogEntry
from core.model.log.rolls import O, P
from core.model.merge.shared_versions import SharedVersion
from core.model.person_values import N
from core.model.text import Agreement, DisplayText
from core.model.titles import Titles
from core.model.values import Prose, RowsOf, Stored

FORMAT = "cartable"
VERSION = 3
# Each only adds keys to the one before, so one reader serves them all.
FormatVersion = Literal[1, 2, 3]
SUFFIX = ".cartable"
MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_ANCESTORS = 100

Picture = Annotated[
    str | None,
    Meta(description="A PNG, JPEG, WebP, GIF or BMP picture in base64; empty for none; null if unknown."),
]
PictureId = Annotated[
    str,
    Meta(
        max_length=200,
        description="For a picture whose metadata was removed: its id, then the SHA-256 of its bytes. "
        "To be passed on untouched.",
    ),
]
Updated = Annotated[Moment, Meta(description="When it last changed, in seconds since 1970; 0 if unknown.")]
Ancestors = Annotated[
    tuple[Annotated[str, Meta(max_length=64)], ...],
    Meta(max_length=MAX_ANCESTORS, description="Formats 1 and 2 only: fingerprints of earlier versions."),
]
PackedLineage = Annotated[
    str,
    Meta(max_length=MAX_BYTES, description="The versions that it descends from, to be passed on untouched."),
]
RuleVersions = Annotated[
    dict[str, Definition] | UnsetType,
    Meta(description="The rules that the log was played by, by digest. To be passed on untouched."),
]


class PageRecord(Stored, Generic[N], frozen=True, kw_only=True):
    id: Id | None = None
    category: PageCategory = field(default="note", name="kind")
    name: Prose = field(name="title")
    text: Prose = ""
    gm_text: Prose = ""
    known: bool = False
    shared: bool = False
    chapter: Id | None = None
    position: Annotated[float, Meta(ge=-1e9, le=1e9)] | None = None
    finished: bool = False
    pins: RowsOf[Pin] = ()
    person: N | None = None
    recap_sentences: tuple[RecapSentence, ...] = ()
    outline_page: Annotated[str, Meta(max_length=200)] = ""
    updated: Updated = 0
    lineage: PackedLineage = ""
    picture_id: PictureId = ""
    picture: Picture = None


Pages = Annotated[tuple[PageRecord[N], ...], Meta(max_length=MAX_PAGES)]


class RulebookRecord(Stored, frozen=True, kw_only=True):
    rules: Definition
    updated: Updated = 0
    lineage: PackedLineage = ""


class CharacterFile(Stored, Generic[S, O, P, N], frozen=True, kw_only=True):
    format: Literal["cartable"]
    version: FormatVersion
    id: Id | None = None
    game: str
    name: Prose = ""
    player: Prose = ""
    agreement: Agreement = "neutral"
    npc: bool = False
    sheet: S
    rulebook: RulebookRecord | UnsetType = UNSET
    updated: Updated = 0
    ancestors: Ancestors | UnsetType = UNSET
    lineage: PackedLineage = ""
    picture_id: PictureId = ""
    portrait: Picture = None
    pages: Pages[N] = ()
    rule_versions: RuleVersions = UNSET
    log: Annotated[
        tuple[LogEntry[O, P], ...] | UnsetType,
        Meta(description="Only in a player's file for the GM: the rolls and lines made at home."),
    ] = UNSET


class Member(Stored, Generic[S, N], frozen=True, kw_only=True):
    id: Id | None = None
    name: Prose = ""
    player: Prose = ""
    agreement: Agreement = "neutral"
    absent: bool = False
    npc: bool = False
    gm_notes: Prose = ""
    colour: Annotated[int, Meta(ge=0, lt=COLOURS)] | None = None
    session: Ordinal = 1
    scene: Ordinal = 1
    session_ended: bool = False
    sheet: S
    updated: Updated = 0
    ancestors: Ancestors | UnsetType = UNSET
    lineage: PackedLineage = ""
    picture_id: PictureId = ""
    portrait: Picture = None
    pages: Pages[N] = ()


class CampaignFile(Stored, Generic[S, T, O, P, N], frozen=True, kw_only=True):
    format: Literal["cartable"]
    version: FormatVersion
    id: Id | None = None
    game: str
    name: Prose = ""
    for_players: bool = False
    invitation: Annotated[
        Annotated[str, Meta(max_length=200)] | UnsetType,
        Meta(description="Only in an invitation to a shared folder: what lets that one player join."),
    ] = UNSET
    damaged: Annotated[
        bool, Meta(description="The campaign's own fields could not be read. They replace none on import.")
    ] = False
    notes: Prose = ""
    session: Ordinal = 1
    scene: Ordinal = 1
    session_ended: bool = False
    titles: Titles = field(default_factory=dict)
    clocks: RowsOf[Clock] = ()
    state: T | None = None
    rulebook: RulebookRecord | UnsetType = UNSET
    rule_versions: RuleVersions = UNSET
    updated: Updated = 0
    lineage: PackedLineage = ""
    characters: tuple[Member[S, N], ...]
    pages: Pages[N] = ()
    log: tuple[LogEntry[O, P], ...] = ()


class Ancestry(Struct, frozen=True):
    updated: float = 0
    ancestors: tuple[str, ...] = ()
    # False where the file does not say whether there is a picture: an update then keeps the library's.
    tells_portrait: bool = False
    # Oldest first. Format 1 has none.
    versions: tuple[SharedVersion, ...] = ()


class FileContents(Struct, frozen=True, kw_only=True):
    """A file as documents: a character, a campaign with all that it owns, or a rulebook alone."""

    characters: tuple[AnyCharacter, ...]
    campaign: AnyCampaign | None = None
    pages: tuple[Page, ...] = ()
    # What the campaign or the character plays by. Neither points to it yet.
    rulebook: Rulebook | None = None
    rule_versions: Mapping[str, Definition] = field(default_factory=dict)
    # Oldest first.
    log: tuple[AnyEntry, ...] = ()
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    # By kind and id.
    ancestries: Mapping[tuple[str, str], Ancestry] = field(default_factory=dict)
    # The SHA-256 of the file, and the version of its format. 0 is for another program's.
    digest: str = ""
    version: int = 0
    # The campaign is a stand-in for one that could not be read.
    damaged: bool = False
    # A player's file for the GM: a character, with the entries made at home.
    from_home: bool = False
    # It goes through a shared folder: its pictures go apart, and it lists few versions.
    in_letter: bool = False
    # Of an invitation to a shared folder: what lets its player join. It goes in no document.
    invitation: str = ""
    # The file gave no id: this one was worked out from its contents.
    anonymous: bool = False
    # Nothing but its name says that it is the library's character.
    matched_by_name: bool = False
    # It is a Kid from Foundry VTT: the id that its uuid gives, or empty if the file has none.
    foundry_id: str | None = None
    # What was adjusted or left out on the way.
    notes: tuple[DisplayText, ...] = ()

    @property
    def main(self) -> AnyCharacter | AnyCampaign | Rulebook:
        return self.rulebook if self.rulebook and not self.owners else self.holder

    @property
    def holder(self) -> AnyCharacter | AnyCampaign:
        """The main document of any file but a rulebook's own."""
        return self.campaign or self.characters[0]

    @property
    def for_players(self) -> bool:
        return self.campaign is not None and self.campaign.for_players

    @property
    def from_gm(self) -> bool:
        """A file for the players as the GM wrote it: numbered, and listing no version of the campaign."""
        ancestry = self.ancestry(self.main)
        return self.for_players and ancestry.updated > 0 and not ancestry.versions

    @property
    def owners(self) -> tuple[AnyCharacter | AnyCampaign, ...]:
        return (self.campaign, *self.characters) if self.campaign else self.characters

    @property
    def documents(self) -> tuple[EditedDocument, ...]:
        return (*self.owners, *self.pages)

    def pages_of(self, owner: EditedDocument) -> tuple[Page, ...]:
        """A campaign's notebook, or a character's diary."""
        if isinstance(owner, Page | Rulebook):
            return ()
        return tuple(page for page in self.pages if getattr(page, owner.kind) == owner.id)

    def from_a_library(self, document: EditedDocument) -> bool:
        """Whether Cartable wrote that document, rather than a person or another program."""
        ancestry = self.ancestry(document)
        of_format_1 = ancestry.ancestors or (ancestry.updated and self.version == 1)
        return bool(ancestry.versions or of_format_1 or self.damaged)

    def ancestry(self, document: EditedDocument) -> Ancestry:
        return self.ancestries.get((document.kind, document.id), Ancestry())
