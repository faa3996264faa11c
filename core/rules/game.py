"""What a game provides. Everything else in Cartable works from this description alone."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeGuard

from msgspec import Struct

from core.model.changes import Patch
from core.model.definition import Definition, Words
from core.model.documents import S, T
from core.model.errors import Refusal
from core.model.forms.answers import Answers, Preset
from core.model.forms.fields import Field, Section
from core.model.log.entry import Deed
from core.model.log.rolls import Decision, O, P, Roll
from core.model.own_values import OwnValues
from core.model.person_values import N
from core.model.text import DisplayText, tr
from core.model.values import Json, Path, Stored
from core.rules.at_table import AtTable
from core.rules.people import PeopleRules
from core.rules.roll import Consequence, Odds, RollDisplay, Step, StepKey, Tone
from core.rules.sentences import Sentences
from core.rules.table import Table

if TYPE_CHECKING:
    from fractions import Fraction

    from core.rules.dice import FaceSource
    from core.rules.guide import Guide
    from core.rules.house import HouseRules
    from core.rules.outline import ChapterOutline
    from core.rules.play_aid import PlayAid
    from core.rules.story import Example, Story

# These actions also move the session and scene counters. Every game has both.
NEW_SCENE = "new_scene"
NEW_SESSION = "new_session"
# After this action, whatever is played next starts a new game session.
END_SESSION = "end_session"
# A button with this action id makes a new character in the game's `sequel`.
GROW_UP = "grow_up"
# The answer that an action's log entry keeps as the user's own words.
WORDS = "words"


class GameAction(Struct, Generic[S, T], frozen=True, kw_only=True):
    """Something done outside a roll: a birthday, a rest, a Challenge move. It is logged, and is one Undo."""

    id: str
    label: DisplayText
    run: Callable[[Table[S, T], Answers], Table[S, T]]
    # The questions, given the answers so far. A question's path is `(key,)` and its value is the answer.
    ask: Callable[[Table[S, T], Answers], tuple[Field, ...]] | None = None
    hint: DisplayText = ""
    # "time" actions are offered at the table and on a lone sheet; the others through an Action or a panel.
    place: Literal["sheet", "time", "panel"] = "sheet"
    # It sets values afresh, so cancelling an earlier roll has nothing left to give back there.
    resets: bool = False
    # Its questions grow long, so its dialog is large, with what will change beside them.
    long: bool = False
    # Running it involves a random throw, so its log entry can be shown as the last result.
    throws: bool = False
    # It is part of play, so it starts the next game session if the last one was ended.
    is_play: bool = False
    # For an event that several characters take part in: given the table and the answers, a record of what
    # each did, kept in the log entry. `deed_names` has the log's name for each kind of record.
    deeds: Callable[[Table[S, T], Answers], tuple[Deed, ...]] = lambda table, answers: ()
    deed_names: Mapping[str, DisplayText] = {}
    # The id of the log entry of the roll that earned it, for a game that has `take_back`.
    follows: Callable[[Table[S, T], Answers], str | None] = lambda table, answers: None
    # The rolls to be made once it is done, in order: each has a character's id and its first options.
    opens: Callable[[Table[S, T], Answers], tuple[tuple[str, Preset], ...]] = lambda table, answers: ()
    # The title of a random table of the notebook, to draw from once it is done.
    draws: Words = ""


class QuickKey(Struct, frozen=True):
    """A `key=value` of the command line."""

    name: str
    allowed: range | tuple[int, ...]
    default: int = 0
    # Above 0, the value is a list of at most this many numbers.
    listed: int = 0
    # If it has any, the value is given as one of these words.
    words: Mapping[str, int] = {}


class QuickRules(Struct, Generic[O, P], frozen=True, kw_only=True):
    """The command line's roll, with no sheet. Each function gets every key, already checked."""

    keys: tuple[QuickKey, ...]
    odds: Callable[[Answers], Mapping[str, "Fraction"]]
    roll: Callable[[Answers, "FaceSource"], Roll[O, P]]
    # What `roll --json` prints besides the outcome.
    facts: Callable[[Roll[O, P]], Mapping[str, Json]]


class RollRules(Struct, Generic[S, T, O, P], frozen=True, kw_only=True):
    options_type: type[O]
    pool_type: type[P]
    # Every outcome's id, name and tone, best first.
    outcomes: Mapping[str, tuple[DisplayText, Tone]]
    # Paths are into the options. With no actor it describes a quick roll.
    form: Callable[[Table[S, T], O], tuple[Section, ...]]
    # Refuses options that the rules forbid.
    prepare: Callable[[Table[S, T], O], P]
    steps: Callable[[Table[S, T], Roll[O, P]], tuple[Step, ...]]
    # Takes the cost of the roll's last move.
    pay: Callable[[Table[S, T], Roll[O, P]], Table[S, T]]
    read: Callable[[Roll[O, P]], RollDisplay]
    odds: Callable[[Table[S, T], Roll[O, P]], tuple[Odds, ...]]
    # Asked only of a roll that has an outcome.
    consequences: Callable[[Table[S, T], Roll[O, P]], tuple[Consequence[S, T], ...]]
    # The log's name for each step id.
    step_names: Mapping[str, DisplayText]
    # For the luck chart: an outcome that the dice alone gave, and the odds that it was drawn from.
    expected: Callable[[Roll[O, P]], tuple[str, Mapping[str, "Fraction"]] | None]
    quick: QuickRules[O, P]
    # The log's name for kinds of dice that their sides do not tell apart.
    dice_names: Mapping[str, DisplayText] = {}
    # For kinds of dice whose faces are not 1, 2, 3…: what each one bears.
    face_names: Mapping[str, tuple[str, ...]] = {}
    # Given the ids of a rulebook's secret fields: what players may read of a roll that reads one, else None.
    for_players: Callable[[Roll[O, P], Collection[str]], RollDisplay | None] = lambda roll, secret: None
    # The log's lines for what was decided at the end and changed no sheet, by consequence id.
    read_decisions: Callable[[Roll[O, P], Mapping[str, Decision]], tuple[DisplayText, ...]] = (
        lambda roll, decisions: ()
    )
    # Steps that each add one forgotten die to a reopened roll.
    forgotten: Callable[[Roll[O, P]], tuple[Step, ...]] = lambda roll: ()
    # Given the options before and after a choice, lets that choice suggest another.
    suggest: Callable[[Table[S, T], O, O], O] = lambda table, before, after: after
    # Options carried from roll to roll until the scene changes.
    remembered: tuple[str, ...] = ()
    # Options that a character's roll takes from their last one, unless it is opened with any of them.
    personal: tuple[str, ...] = ()
    # Options that change neither the pool nor the costs.
    outside_pool: tuple[str, ...] = ()
    # Options that cannot be corrected after the throw. Every other one can.
    uncorrectable: tuple[str, ...] = ()
    # By step id, for every step that is not primary.
    step_keys: Mapping[str, StepKey] = {}


class Banner(Struct, frozen=True):
    """The look of the band that heads a character's sheet, on screen and on paper."""

    motif: Literal["stripes", "rays", "rings"] = "stripes"
    # The band, dark enough for white text, and the motif's three shades, darkest first.
    # Those that are not given are derived from the game's accent.
    band: str = ""
    shades: tuple[str, str, str] | None = None


class Game(Struct, Generic[S, T, O, P, N], frozen=True, kw_only=True, dict=True, eq=False):
    id: str
    title: DisplayText
    # One line for someone who picks a game.
    pitch: DisplayText
    # On a light window, then on a dark one.
    accent: tuple[str, str]
    banner: Banner = Banner()
    # Both can be built with no argument. No check ties one of their fields to another: `settle` does that.
    sheet_type: type[S]
    state_type: type[T]
    new_sheet: Callable[[], S]
    # Paths are into the sheet, and every stored value has a field.
    sheet_sections: Callable[[S], tuple[Section, ...]]
    # What changes in play, for the GM's table.
    card: Callable[[S], tuple[Field, ...]]
    # A few words for the roster, and a line under the name on the sheet.
    summary: Callable[[S], DisplayText]
    headline: Callable[[S], DisplayText]
    # Each `load_` is called on first use, so that a sheet opens without importing that part.
    load_actions: Callable[[], tuple[GameAction[S, T], ...]]
    load_rolls: Callable[[], RollRules[S, T, O, P]]
    people: PeopleRules[S, T, N]
    # Given a sheet before and after an edit, brings what depends on that edit into line.
    settle: Callable[[S, S], S] = lambda before, after: after
    # The campaign's own settings. Paths are into its state.
    settings: Callable[[T], tuple[Field, ...]] = lambda state: ()
    # A sentence for a change to the state that no setting describes, from its path and plain values.
    explain_state: Callable[[Path, Json, Json], DisplayText] = lambda path, before, after: ""
    # What the game calls whoever runs it, with its article.
    gm: DisplayText = tr("the GM")
    # How the log and the recap tell what happens.
    load_sentences: Callable[[], Sentences[S, O, P]] = Sentences
    # Sheet values that move along a ladder, not by ones, so that cancelling a roll gives back one rung.
    ladders: Mapping[Path, tuple[Json, ...]] = {}
    # For a game whose rolls move clocks: the name of each `Clock.side`.
    clock_sides: Mapping[str, DisplayText] = {}

    # Given a table before and after a merge, mends what two libraries did apart, and says what it did.
    after_merge: Callable[[Table[S, T], Table[S, T]], tuple[Table[S, T], tuple[DisplayText, ...]]] = (
        lambda before, merged: (merged, ())
    )
    # The id of an action to offer on a sheet that a cancelled roll has changed; empty for none.
    after_cancel: Callable[[S], str] = lambda sheet: ""
    # Given what a roll and the events that follow it did to the state, oldest first, returns the table
    # without that, and the patches that cannot be reversed. With None, each is reversed at its path.
    take_back: Callable[[Table[S, T], Sequence[Patch]], tuple[Table[S, T], tuple[Patch, ...]]] | None = None

    # With none, a guide is made from the sheet's sections.
    load_guide: "Callable[[], Guide[S]] | None" = None
    load_at_table: Callable[[], AtTable[S, T]] = AtTable
    # Its "example", "story" and "outline", as plain data, in place of the files in `resources/games/ID`.
    content: Mapping[str, Json] | None = None
    # For a game whose sheet records whether the character is still being made.
    in_creation: Callable[[S], bool] | None = None
    # Given a finished sheet and the other players' names, those that the guide would now ask it about.
    unmet: Callable[[S, tuple[str, ...]], tuple[str, ...]] = lambda sheet, names: ()
    # The id of the game that a character can grow into and, from their sheet and a new one, the sheet there.
    sequel: tuple[str, Callable[[S, Any], Stored]] | None = None
    # For the foot of the actor's printed sheet. A blank sheet's table is empty.
    play_aids: "Callable[[Table[S, T]], tuple[PlayAid, ...]]" = lambda table: ()

    # What its page in `resources/rules` says in place of each `${name}`.
    page_values: Callable[[], Mapping[str, DisplayText | int]] = dict
    # For a game that has no such page: one written for it, as Markdown in the current language.
    write_page: Callable[[], str] | None = None

    # What a rulebook can change. Its sheet and its state are then `HasOwnValues`.
    load_house_rules: "Callable[[], HouseRules] | None" = None
    # For the game that a rulebook defines whole: returns the `Game`, or raises `InvalidValue`.
    from_definition: Callable[[Definition], Any] | None = None
    # Keys of the state in which formats 1 and 2 kept the figure of the same id. They count until rules are
    # next applied, which moves them into the rulebook.
    figures_in_state: tuple[str, ...] = ()
    # By id, the name and the secrecy of each field that its rulebook adds: see `own_values.noted`.
    own_marks: OwnValues = {}
    # Given a table before and after some play, the first with the start written in each added field that
    # the play is the first to change. The log then holds the value before, not just "its start".
    with_starts: Callable[[Table[S, T], Table[S, T]], Table[S, T]] = lambda before, after: before
    # Given a campaign's state: the game whose sheets read its shared fields. None if no sheet reads any.
    in_state: Callable[[T], Any] | None = None
    # The rulebook that it plays, and its digest. `Games.under` sets both.
    definition: Definition | None = None
    version: str = ""

    @cached_property
    def house_rules(self) -> "HouseRules":
        if self.load_house_rules is None:
            raise Refusal(tr("{game} takes no house rules.", game=self.title))
        return self.load_house_rules()

    @cached_property
    def actions(self) -> tuple[GameAction[S, T], ...]:
        return self.load_actions()

    @cached_property
    def rolls(self) -> RollRules[S, T, O, P]:
        return self.load_rolls()

    @cached_property
    def at_table(self) -> AtTable[S, T]:
        return self.load_at_table()

    @cached_property
    def sentences(self) -> Sentences[S, O, P]:
        return self.load_sentences()

    @cached_property
    def guide(self) -> "Guide[S]":
        from core.rules.questions import plain_guide

        return self.load_guide() if self.load_guide else plain_guide(self.sheet_sections, self.new_sheet())

    def example(self) -> "Example[S, T] | None":
        """A small campaign to try the game with, if it has one."""
        from core.rules.story import Example

        example: Example[S, T] | None = self._content("example", Example, self.sheet_type, self.state_type)
        return example

    def story(self) -> "Story[N] | None":
        """The example's chapter and first game session, if the game has them."""
        from core.rules.story import Story

        story: Story[N] | None = self._content("story", Story, self.people.values_type)
        return story

    def outline(self) -> "ChapterOutline[N] | None":
        """The pages that a new chapter offers, if the game has any."""
        from core.rules.outline import ChapterOutline

        outline: ChapterOutline[N] | None = self._content("outline", ChapterOutline, self.people.values_type)
        return outline

    def _content(self, name: str, generic: Any, *own_types: type) -> Any:
        """That piece of content in the current language, as a `generic[own_types]`, or None."""
        from core.rules import content

        if self.content is None:
            return content.read_if_any(self.id, name, generic[own_types])
        return content.decoded(self.content[name], generic[own_types]) if name in self.content else None

    def random_name(self, taken: Collection[str] = (), seed: int | None = None) -> str:
        """A name that suits the game, and that is not taken while any is free."""
        from random import Random

        names = self.guide.names
        return Random(seed).choice([name for name in names if name not in taken] or names)

    def plays(self, table: "AnyTable") -> TypeGuard[Table[S, T]]:
        """Whether the campaign and every character of the table are of this game."""
        return all(one.game == self.id for one in (table.campaign, *table.characters) if one)

    def own(self, table: "AnyTable") -> Table[S, T]:
        """The same table, typed for this game. Refuses one whose documents belong to another."""
        if not self.plays(table):
            raise Refusal(tr("This is no longer in the library."))
        return table

    def action(self, action_id: str) -> GameAction[S, T]:
        for action in self.actions:
            if action.id == action_id:
                return action
        raise Refusal(tr("{game} has no “{action}”.", game=self.title, action=action_id))


# A game, a table and a consequence, as seen by code that serves every game.
AnyGame = Game[Stored, Stored, Stored, Stored, Stored]
AnyTable = Table[Stored, Stored]
AnyConsequence = Consequence[Stored, Stored]
