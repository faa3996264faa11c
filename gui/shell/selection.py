"""Which document the window shows."""

from contextlib import suppress

from core.model.documents import Campaign, EditedDocument, Page, Rulebook
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE, EditedKind
from core.rules.game import AnyGame
from core.storage.library import LogScope
from core.workspace import Workspace

Place = tuple[EditedKind | None, str]
"""A document's kind and id."""
NOTHING: Place = (None, "")


class Selection:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.kind: EditedKind | None = None
        self.id = ""

    @property
    def place(self) -> Place:
        return self.kind, self.id

    @property
    def document(self) -> EditedDocument | None:
        """None if nothing is selected, or it cannot be read."""
        try:
            return self._workspace.find(self.kind, self.id) if self.kind else None
        except Refusal:
            return None

    @property
    def game_id(self) -> str | None:
        return self.document.game if self.document else None

    @property
    def game(self) -> AnyGame | None:
        """As what is selected plays it."""
        with suppress(Refusal):
            return self._workspace.game_of(document) if (document := self.document) else None
        return None

    @property
    def character_id(self) -> str | None:
        return self.id if CHARACTER.holds(self.document) else None

    @property
    def page_id(self) -> str | None:
        return self.id if PAGE.holds(self.document) else None

    @property
    def diary_owner(self) -> str | None:
        """The id of the character who is selected, or a page of whose diary is."""
        return self.document.character if isinstance(self.document, Page) else self.character_id

    @property
    def at_table(self) -> bool:
        return self.kind is CAMPAIGN or (self.page_id is not None and self.diary_owner is None)

    @property
    def scope(self) -> LogScope:
        document = self.document
        if isinstance(document, Page) and document.character:
            with suppress(Refusal):
                document = self._workspace.character(document.character)
        if document is None or isinstance(document, Rulebook):
            return LogScope()
        campaign_id = document.id if isinstance(document, Campaign) else document.campaign
        return LogScope(campaign_id) if campaign_id else LogScope(character=document.id)

    @property
    def campaign_id(self) -> str | None:
        """The campaign of `scope`, or the selected one even if it cannot be read."""
        return self.id if self.kind is CAMPAIGN else self.scope.campaign

    def exists(self, kind: EditedKind | None, document_id: str) -> bool:
        """Outside the bin. One that cannot be read exists."""
        try:
            document = self._workspace.find(kind, document_id) if kind else None
        except Refusal:
            return True
        if isinstance(document, Page) and not (
            self.exists(CAMPAIGN, document.campaign)
            if document.campaign
            else self.exists(CHARACTER, document.character or "")
        ):
            return False
        return document is not None and document.deleted is None

    def fallback(self, campaign_id: str | None, character_id: str | None = None) -> Place:
        """What to show when the selected document has gone: that character, or else that campaign."""
        if character_id and self.exists(CHARACTER, character_id):
            return CHARACTER, character_id
        if campaign_id and self.exists(CAMPAIGN, campaign_id):
            return CAMPAIGN, campaign_id
        if characters := self._workspace.members(None):
            return CHARACTER, characters[0].id
        return (CAMPAIGN, campaigns[0].id) if (campaigns := self._workspace.campaigns()) else NOTHING
