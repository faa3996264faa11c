"""The figures of IMPACT that a table can change, and the hints that quote them."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from msgspec import Struct

from core.games.impact import terms
from core.games.impact.cards import STANDARD_COUNTS, CardKind
from core.model.forms.fields import Option
from core.model.text import DisplayText, tr

if TYPE_CHECKING:
    from core.rules.house import Modifiers, ModifierWords


def _faces(lowest: int, highest: int) -> DisplayText:
    if lowest == highest:
        return str(highest)
    if lowest + 1 == highest:
        return tr("{lowest} or {highest}", lowest=lowest, highest=highest)
    return tr("{lowest} to {highest}", lowest=lowest, highest=highest)


class Variant(Struct, frozen=True, kw_only=True, dict=True, eq=False):
    """The defaults are the book's, or our rulings. Another game is `make_game(Variant(success_from=4))`."""

    # A D6 that shows this or more succeeds, and a D8 is a twist.
    success_from: int = 5
    twist_from: int = 7
    most_chaos: int = 3
    modifiers: "Modifiers" = lambda table: ()
    modifier_words: "ModifierWords" = tuple
    # The name of every intention, and the ids of those that cannot be chosen.
    intentions: Mapping[str, DisplayText] = MappingProxyType(terms.INTENTIONS)
    hidden: frozenset[str] = frozenset()

    # By Danger, the wound dealt under each of `terms.DANGER_COLUMNS`. Empty for none.
    danger: Mapping[str, tuple[str, ...]] = MappingProxyType(
        {
            "minimal": ("", "contusion", "light"),
            "low": ("", "light", "serious"),
            "normal": ("contusion", "serious", "critical"),
            "high": ("light", "critical", "out"),
        }
    )
    slots: Mapping[str, int] = MappingProxyType({"light": 2, "serious": 1, "critical": 1})

    # The cards that a manoeuvre can reveal: on a Critical or a Disaster, and on any other outcome.
    strong_reveals: int = 2
    other_reveals: int = 1
    scene_drops_bonuses: bool = True
    # How many cards of each kind the Impact deck starts with.
    deck: Mapping[CardKind, int] = MappingProxyType(STANDARD_COUNTS)

    # What the guide suggests. The last is for each kind of trait.
    starting_reactions: int = 2
    starting_objectives: int = 3
    starting_traits: int = 3

    @property
    def success_faces(self) -> DisplayText:
        return _faces(self.success_from, 6)

    @property
    def twist_faces(self) -> DisplayText:
        return _faces(self.twist_from, 8)

    @cached_property
    def intention_options(self) -> tuple[Option, ...]:
        return tuple(
            Option(key, name, terms.INTENTION_HINTS[key])
            for key, name in self.intentions.items()
            if key not in self.hidden
        )

    @cached_property
    def die_hints(self) -> Mapping[str, DisplayText]:
        return {
            "d6": tr("The best D6 succeeds on {faces}. Two 6s are a Critical.", faces=self.success_faces),
            "star": tr("A D6* counts as a D6, and its 6 alone is a Critical."),
            "wound": tr("A D10 that shows 10 turns a success into a failure."),
            "twist": tr(
                "A D8 that shows {faces} is a twist. Two twists are a Disaster, and give a Spark.",
                faces=self.twist_faces,
            ),
        }

    @cached_property
    def wound_hints(self) -> Mapping[str, DisplayText]:
        if self.slots["critical"] == 1:
            return terms.WOUND_HINTS
        several = tr(
            "2 D10 on every roll. Once you have {count}, any further wound puts you out of play.",
            count=self.slots["critical"],
        )
        return terms.WOUND_HINTS | {"critical": several}

    def reveals(self, outcome: str) -> int:
        """How many cards a manoeuvre with that outcome can reveal."""
        return self.strong_reveals if outcome in ("critical", "disaster") else self.other_reveals


IMPACT = Variant()
