"""A line of the log: a game's roll, plain dice, or an event."""

from typing import ClassVar, Generic, Literal

from msgspec import field

from core.model.changes import Patch
from core.model.documents import Document, Id, KindName, Moment, Ordinal
from core.model.log.plain_roll import PlainRoll
from core.model.log.rolls import Decision, O, P, Roll
from core.model.text import Agreement, tr
from core.model.values import Prose, RowsOf, Stored

# Events of every game. The title of the page is the entry's stake.
PAGE_SHOWN = "page_shown"
CLUE_FOUND = "clue_found"
CLOCK_MOVED = "clock_moved"
# A line that a user wrote in the log. It is the entry's stake.
WRITTEN = "written"
# A draw from a random table. Its result is the entry's stake.
DRAWN = "drawn"
# What came in through the shared folder. It stays in this library.
RECEIVED = "received"
COMMON_EVENTS = {
    PAGE_SHOWN: tr("Shown to the players"),
    CLUE_FOUND: tr("Clue found"),
    CLOCK_MOVED: tr("Clock"),
    WRITTEN: tr("Note"),
    DRAWN: tr("Random table"),
    RECEIVED: tr("From the shared folder"),
}
DrawFault = Literal["", "missing", "unshared", "empty", "gaps", "limit"]


class Draw(Stored, frozen=True):
    """How a random table gave its result. Players never read it."""

    table: Id | None
    title: Prose
    # In reading order: the table's dice, then those of its row and of the tables that it links to.
    throws: RowsOf[PlainRoll] = ()
    # Why the result is not whole.
    fault: DrawFault = ""


class Deed(Stored, frozen=True):
    """One of the things that were done in an event, whether or not it changed a sheet."""

    # One of the action's `deed_names`.
    kind: str
    who: Prose = ""
    words: Prose = ""
    character: Id | None = None
    # The entries that decided it. Players read it only while they may see them all.
    sources: tuple[Id, ...] = ()


class Translation(Stored, frozen=True):
    """In another language, what an entry of a file for the players keeps as English words."""

    language: str
    event: Prose = ""
    deeds: tuple[Deed, ...] = ()


class Involved(Stored, frozen=True):
    """A person of the notebook whom a roll was against, or who helped."""

    page: Id
    # Players read it only while they know the page.
    name: Prose = ""
    helps: bool = False


class Home(Stored, frozen=True):
    """Of an entry that a player made in their own library, and sent to the GM."""

    character: Id
    # It rises each time that the entry changes there.
    number: Moment = 0
    # Of its fields as they came from the other library, to tell which were changed here since.
    digests: dict[str, str] = field(default_factory=dict)


class LogEntry(Document, Generic[O, P], frozen=True, kw_only=True):
    kind: ClassVar[KindName] = "entry"
    # Gives the log its order. It is the time of the entry, unless `clock_time` is set.
    at: Moment
    # What the clock said, where that was earlier than the entry before.
    clock_time: Moment | None = None
    # Empty for plain dice thrown outside any campaign.
    game: str = ""
    # The digest of the rulebook as it was then, for `Games.versions`. Empty for a game played by the book.
    rules: str = ""
    campaign: Id | None = None
    character: Id | None = None
    session: Ordinal = 1
    scene: Ordinal = 1
    who: Prose = ""
    # What a roll decides, or the user's words about an event.
    stake: Prose = ""
    note: Prose = ""
    secret: bool = False
    # Of the characters that it involves, those who were not NPCs when it happened. None in format 1.
    players: tuple[Id, ...] | None = None
    # The GM chose to show it, though its roller is an NPC.
    shown: bool = False
    # An NPC other than the roller took part, so the details of the pool may name one.
    with_npc: bool = False
    # One of these three is set. An event is the id of one of the game's actions, or a common one.
    roll: Roll[O, P] | None = None
    plain: PlainRoll | None = None
    event: str = ""
    draw: Draw | None = None
    deeds: tuple[Deed, ...] = ()
    translations: tuple[Translation, ...] = ()
    # The notebook page that the event is about.
    page: Id | None = None
    # The name that a Challenge or an Extended Trouble had, when the entry starts or ends one.
    about: Prose = ""
    # For an event: the roll that earned it, or the event that called for a draw.
    # Cancelling or reopening that roll takes it back too.
    follows: Id | None = None
    people: tuple[Involved, ...] = ()
    # What the steps cost, then what the consequences or the event did.
    costs: tuple[Patch, ...] = ()
    effects: tuple[Patch, ...] = ()
    # Of a secret roll or an NPC's: what it would do in the players' sight. See `core.play.log.waiting`.
    waiting_costs: tuple[Patch, ...] = ()
    waiting_effects: tuple[Patch, ...] = ()
    # The names that the patched characters had then.
    names: dict[str, Prose] = field(default_factory=dict)
    # How French agreed then with them and with the roller, where it was not neutral.
    agreements: dict[str, Agreement] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)
    finished: bool = True
    undone: bool = False
    cancelled: bool = False
    corrected: bool = False
    # In a player's library: it came in a file from the GM, whose next file withdraws it by leaving it out.
    from_gm: bool = False
    home: Home | None = None

    @property
    def date(self) -> float:
        """The time to show."""
        return self.at if self.clock_time is None else self.clock_time

    def agreement_of(self, character_id: str | None) -> Agreement:
        return self.agreements.get(character_id or "", "neutral")

    @property
    def counts(self) -> bool:
        return not (self.undone or self.cancelled)

    @property
    def waiting(self) -> tuple[Patch, ...]:
        """The patches that the GM has yet to apply."""
        return (*self.waiting_costs, *self.waiting_effects) if self.counts else ()


AnyEntry = LogEntry[Stored, Stored]
