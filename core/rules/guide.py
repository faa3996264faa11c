"""How a game describes the making of a character: steps, their questions, and ideas for each."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, Generic

from msgspec import Struct

from core.model.documents import Character, S
from core.model.forms.fields import Field, FieldValue, Section
from core.model.text import DisplayText
from core.rules.table import Table

Others = tuple[Character[S], ...]
"""The other players' characters at the table."""


class Idea(Struct, Generic[S], frozen=True, kw_only=True):
    """An answer to take with one click."""

    label: DisplayText
    apply: Callable[[S], S] = lambda sheet: sheet
    chosen: bool = False
    # An idea with a pitch is drawn as a tile, with `detail` at its foot.
    pitch: DisplayText = ""
    detail: DisplayText = ""


class Question(Struct, Generic[S], frozen=True, kw_only=True):
    # Unique in the guide.
    id: str
    title: DisplayText = ""
    explanation: DisplayText = ""
    # Fields, or sections of them. Their paths are into the sheet, unless `write` is given.
    parts: tuple[Field | Section, ...] = ()
    write: Callable[[S, Field, FieldValue], S] | None = None
    ideas: tuple[Idea[S], ...] = ()
    # Returns the sheet with a random answer that the rules allow.
    draw: Callable[[S, Random], S] | None = None
    # No other answer changes what `draw` does, so it need not be described again before it is drawn.
    steady: bool = False
    # Its answer was written, or comes from an earlier character: drawing everything leaves it.
    written: bool = False
    # Lines of advice: the points left to spend, or spent beyond the rules.
    budget: tuple[DisplayText, ...] = ()
    # Left blank, where a complete character has an answer.
    blank: bool = False
    # Its name in the list of blanks, if not its title. Questions can share one.
    topic: DisplayText = ""
    # Half as wide as the page, where there is room.
    half: bool = False

    @property
    def settled(self) -> bool:
        return not (self.budget or self.blank)


class GuideStep(Struct, Generic[S], frozen=True, kw_only=True):
    # In the list of steps.
    name: DisplayText
    title: DisplayText
    explanation: DisplayText = ""
    questions: tuple[Question[S], ...] = ()


class Guide(Struct, Generic[S], frozen=True, kw_only=True):
    # Given the sheet and the other players' characters. Their number never varies.
    # The last one also asks for the name and the portrait.
    steps: Callable[[S, Others[S]], tuple[GuideStep[S], ...]]
    names: tuple[str, ...]
    # Shown beside every step: a title, then terms with a line on each.
    aside: Callable[[S], tuple[DisplayText, tuple[tuple[DisplayText, DisplayText], ...]]] = lambda _: ("", ())
    # The sheet as it enters play.
    finish: Callable[[S], S] = lambda sheet: sheet
    # A new player's sheet, with what the whole party shares at that table.
    joining: Callable[[S, Table[S, Any]], S] = lambda sheet, table: sheet

    def questions(self, sheet: S, others: Others[S]) -> Iterator[Question[S]]:
        return (question for step in self.steps(sheet, others) for question in step.questions)
