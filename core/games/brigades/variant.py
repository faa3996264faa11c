"""The figures of Brigades that a table can change, and the rules of one sheet that depend on them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from core.games.brigades import terms
from core.games.brigades.sheet import Brigadiste, FatigueDie
from core.games.brigades.state import BrigadesTable
from core.games.brigades.terms import Base, FourRDie
from core.model.text import DisplayText, excerpt, join, signed, tr, trn
from core.model.values import Stored
from core.rules.kept_values import Levels, kept_name


class Spend(Struct, frozen=True):
    """A use of Liberté: once in a roll, `cost` points of it add `bonus` to the Threshold."""

    name: DisplayText
    cost: int
    bonus: int
    hint: DisplayText = ""

    @property
    def short_name(self) -> str:
        return excerpt(self.name, 24)

    @property
    def price(self) -> DisplayText:
        return terms.liberte_points(self.cost)

    @property
    def described(self) -> DisplayText:
        return tr(
            "{name} ({bonus} for {price})", name=self.short_name, bonus=signed(self.bonus), price=self.price
        )


class Variant(Struct, frozen=True, kw_only=True, dict=True, eq=False):
    """The defaults are the book's, or our rulings. `make_game` gives the game that plays by one."""

    # By id, EXP first. The id of a base that the book lacks, and of any spend, starts with "+".
    bases: Mapping[str, Base]
    spends: Mapping[str, Spend] = {}
    # The skill that suggests supporting a comrade. Empty for none.
    soutenir: DisplayText = terms.SOUTENIR
    # The name and the value of what the table's own rules add to a roll.
    modifiers: Callable[[BrigadesTable], tuple[tuple[DisplayText, int], ...]] = lambda table: ()
    modifier_words: Callable[[], Iterable[DisplayText]] = tuple

    # A d60 that shows this or more is a catastrophe. The Threshold is held under it.
    catastrophe_from: int = 55
    # The sides of a fresh Fatigue die.
    fatigue_die: FatigueDie = 20
    most_tools: int = 2
    most_obstacles: int = 2
    # The Forme that a serious wound costs.
    wound_forme: int = 1
    # What a tool adds, or an obstacle subtracts, from N1 to N7.
    amounts: Mapping[int, int]
    # By campaign level.
    four_r: Mapping[str, FourRDie]

    max_base: int = 60
    # The highest capital of someone who has no organisation.
    lone_capital: int = 30
    # In EXP, by purchase.
    prices: Mapping[str, int]

    start_exp: int = 15
    start_forme: int = 5
    # The last one is also that of any further capital.
    start_capitals: tuple[int, ...] = (25, 18, 12, 8, 5)
    start_skills: tuple[int, ...] = (3, 2, 2, 1)
    start_knacks: int = 1
    start_tools: int = 1
    start_tool_level: int = 3

    downtime_actions: int = 3
    repeat_actions: bool = True
    most_recovered: int = 3
    most_studied: int = 4

    @property
    def highest(self) -> int:
        """The highest Threshold."""
        return self.catastrophe_from - 1

    @property
    def exp_name(self) -> str:
        return self.base_name("exp")

    @cached_property
    def capitals(self) -> tuple[str, ...]:
        return tuple(key for key in self.bases if key != "exp")

    @property
    def capitals_to_place(self) -> tuple[int, ...]:
        """One starting value for each capital."""
        count = len(self.capitals)
        return (*self.start_capitals, *self.start_capitals[-1:] * count)[:count]

    @property
    def fatigue_ladder(self) -> tuple[int, ...]:
        return tuple(sides for sides in terms.FATIGUE_LADDER if sides <= self.fatigue_die)

    @property
    def skill_names(self) -> tuple[DisplayText, ...]:
        """Those that are suggested for a new skill."""
        return (self.soutenir,) if self.soutenir else ()

    @property
    def tool_hint(self) -> DisplayText:
        return trn(
            "A tool raises the Threshold by its level’s worth. Only one counts.",
            "A tool raises the Threshold by its level’s worth. Up to {n} count.",
            self.most_tools,
        )

    @property
    def uses_of_liberte(self) -> DisplayText:
        """A sentence that lists the spends. Empty if there is none."""
        listed = join((one.described for one in self.spends.values()), ", ")
        return listed and tr("Before the d60, Liberté can raise the Threshold: {uses}.", uses=listed)

    def base_name(self, key: str) -> str:
        """A base that these rules lack goes by its id."""
        return excerpt(self.bases[key].name, 24) if key in self.bases else key.removeprefix("+").upper()

    def levels(self, record: Stored, value_of: Callable[[str], int], keys: Iterable[str]) -> Levels:
        """The name and the value of each of those bases, on a sheet or in a state."""
        names = {key: "" if key in self.bases else kept_name(record, key) for key in keys}
        return [(name or self.base_name(key), value_of(key)) for key, name in names.items()]

    def dropped(self, added: Iterable[str]) -> list[str]:
        """Of the book's bases and of those added ones, the ids that these rules lack."""
        return [key for key in (*terms.BASES, *added) if key not in self.bases]

    def level_name(self, level: int, sign: int = 1) -> str:
        return f"N{level} ({signed(sign * self.amounts[level])})"

    def over_the_most(self, value: int) -> DisplayText:
        """Advice on a base, or a capital of the Hub, that other rules let go higher."""
        return tr("These rules stop at {most}.", most=self.max_base) if value > self.max_base else ""

    def new_sheet(self) -> Brigadiste:
        return Brigadiste(in_creation=True, fatigue=self.fatigue_die)

    def recover_fatigue(self, sheet: Brigadiste) -> Brigadiste:
        return replace(sheet, fatigue=self.fatigue_die)


BOOK = Variant(
    bases=terms.BASES,
    amounts={1: 5, 2: 6, 3: 10, 4: 12, 5: 15, 6: 20, 7: 30},
    four_r={"rebellion": 4, "brawl": 6, "revolt": 8, "revolution": 12},
    prices={"skill": 2, "capital": 1, "knack": 4, "organisation": 2, "tool": 3},
)
