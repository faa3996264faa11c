"""What a game provides. Everything else in Cartable works from this description alone."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Generic, Literal

from msgspec import Struct

from core.dice import FaceSource
from core.documents import S, T
from core.errors import Refusal
from core.fields import Answers, Field, Section
from core.roll import Consequence, O, Odds, P, Reading, Roll, Step, Tone
from core.table import Table
from core.text import Words, tr
from core.values import Path

# These verbs also move the session and scene counters. Every game has both.
NEW_SCENE = "new_scene"
NEW_SESSION = "new_session"
# The answer that a verb's log entry keeps as the user's own words.
WORDS = "words"


class Verb(Struct, Generic[S, T], frozen=True, kw_only=True):
    """Something done outside a roll: a birthday, a rest, a Challenge move. It is logged, and is one Undo."""

    id: str
    label: Words
    run: Callable[[Table[S, T], Answers], Table[S, T]]
    # The questions, given the answers so far. A question's path is `(key,)` and its value is the answer.
    ask: Callable[[Table[S, T], Answers], tuple[Field, ...]] | None = None
    hint: Words = ""
    # "time" verbs are offered at the table and on a lone sheet; the others through an Action or a panel.
    place: Literal["sheet", "time", "panel"] = "sheet"
    # It sets values afresh, so cancelling an earlier roll has nothing left to give back there.
    resets: bool = False


class QuickKey(Struct, frozen=True):
    """A `key=value` of the command line."""

    name: str
    allowed: range | tuple[int, ...]
    default: int = 0
    # Above 0, the value is a list of at most this many numbers.
    listed: int = 0


class QuickRules(Struct, Generic[O, P], frozen=True, kw_only=True):
    """The command line's roll, with no sheet. Each function gets every key, already checked."""

    keys: tuple[QuickKey, ...]
    odds: Callable[[Answers], Mapping[str, Fraction]]
    roll: Callable[[Answers, FaceSource], Roll[O, P]]
    # What `roll --json` prints besides the outcome.
    facts: Callable[[Roll[O, P]], Mapping[str, object]]


class RollRules(Struct, Generic[S, T, O, P], frozen=True, kw_only=True):
    options_type: type[O]
    pool_type: type[P]
    # Every outcome's id, name and tone, best first.
    outcomes: Mapping[str, tuple[Words, Tone]]
    # Paths are into the options. With no actor it describes a quick roll.
    form: Callable[[Table[S, T], O], tuple[Section, ...]]
    # Refuses options that the rules forbid.
    prepare: Callable[[Table[S, T], O], P]
    steps: Callable[[Table[S, T], Roll[O, P]], tuple[Step, ...]]
    # Takes the cost of the roll's last move.
    pay: Callable[[Table[S, T], Roll[O, P]], Table[S, T]]
    read: Callable[[Roll[O, P]], Reading]
    odds: Callable[[Table[S, T], Roll[O, P]], tuple[Odds, ...]]
    # Asked only of a roll that has an outcome.
    consequences: Callable[[Table[S, T], Roll[O, P]], tuple[Consequence, ...]]
    # The log's name for each step id.
    step_names: Mapping[str, Words]
    # For the luck chart: an outcome that the dice alone gave, and the odds that it was drawn from.
    expected: Callable[[Roll[O, P]], tuple[str, Mapping[str, Fraction]] | None]
    quick: QuickRules[O, P]
    # The log's name for kinds of dice that their sides do not tell apart.
    dice_names: Mapping[str, Words] = {}
    # Steps that each add one forgotten die to a reopened roll.
    forgotten: Callable[[Roll[O, P]], tuple[Step, ...]] = lambda roll: ()
    # Given the options before and after a choice, lets that choice suggest another.
    suggest: Callable[[Table[S, T], O, O], O] = lambda table, before, after: after
    # Options carried from roll to roll until the scene changes.
    remembered: tuple[str, ...] = ()


class Example(Struct, Generic[S, T], frozen=True):
    """A small campaign to try the app with, in the current language."""

    name: str
    state: T
    sheets: Mapping[str, S]
    clocks: tuple[tuple[str, int, int], ...] = ()


class Game(Struct, Generic[S, T, O, P], frozen=True, kw_only=True):
    id: str
    title: Words
    # One line for someone who picks a game.
    pitch: Words
    # On a light window, then on a dark one.
    accent: tuple[str, str]
    # Both can be built with no argument. No check ties one of their fields to another: `settle` does that.
    sheet_type: type[S]
    state_type: type[T]
    new_sheet: Callable[[], S]
    # Paths are into the sheet, and every stored value has a field.
    describe: Callable[[S], tuple[Section, ...]]
    # What changes in play, for the GM's table.
    card: Callable[[S], tuple[Field, ...]]
    # A few words for the roster, and a line under the name on the sheet.
    summary: Callable[[S], Words]
    headline: Callable[[S], Words]
    verbs: tuple[Verb[S, T], ...]
    rolls: RollRules[S, T, O, P]
    example: Callable[[], Example[S, T]]
    # Given a sheet before and after an edit, brings what depends on that edit into line.
    settle: Callable[[S, S], S] = lambda before, after: after
    # The campaign's own settings. Paths are into its state.
    settings: Callable[[T], tuple[Field, ...]] = lambda state: ()
    # Words for a change to the state that no setting describes, from its path and plain values.
    explain_state: Callable[[Path, Any, Any], Words] = lambda path, before, after: ""
    # Sheet values that move along a ladder, not by ones, so that cancelling a roll gives back one rung.
    ladders: Mapping[Path, tuple[object, ...]] = {}

    def verb(self, verb_id: str) -> Verb[S, T]:
        for verb in self.verbs:
            if verb.id == verb_id:
                return verb
        raise Refusal(tr("{game} has no “{verb}”.", game=self.title, verb=verb_id))


AnyGame = Game[Any, Any, Any, Any]
AnyTable = Table[Any, Any]
