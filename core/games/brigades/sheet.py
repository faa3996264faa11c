"""A Brigadiste, and the rules that bear on one sheet."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from core.games.brigades.terms import BASES, EXHAUSTED, FATIGUE_LADDER
from core.model.own_values import AddedId, HasOwnValues, one_of
from core.model.rows import LinkingRow, ListRow
from core.model.values import MAX_COUNT, MAX_ROWS, Count, Path, Prose, RowsOf, Stored
from core.rules.record_fields import keyed_rows

# Under any rules. Those in play may stop lower.
MAX_BASE = 99
MAX_SKILL = 6

BaseId = Annotated[str, one_of(*BASES)]
CampaignLevel = Literal["rebellion", "brawl", "revolt", "revolution"]
BaseValue = Annotated[int, Meta(ge=0, le=MAX_BASE)]
AddedBases = Annotated[dict[AddedId, BaseValue], Meta(max_length=MAX_ROWS)]
# The die's sides, and 0 once it is exhausted.
FatigueDie = Literal[20, 12, 10, 8, 6, 4, 0]


class Bases(Stored, frozen=True):
    exp: BaseValue = 0
    ce: BaseValue = 0
    cc: BaseValue = 0
    cs: BaseValue = 0
    cr: BaseValue = 0


class Skill(ListRow, frozen=True):
    name: Prose = ""
    level: Annotated[int, Meta(ge=1, le=MAX_SKILL)] = 1


class Knack(ListRow, frozen=True):
    name: Prose = ""
    effect: Literal["", "extra_die", "second_skill"] = ""
    note: Prose = ""


class Tool(ListRow, frozen=True):
    name: Prose = ""
    level: Annotated[int, Meta(ge=1, le=7)] = 1


class Tie(LinkingRow, frozen=True):
    """A person or an organisation to count on."""

    name: Prose = ""
    note: Prose = ""
    # In downtime. It is then more available, the next time that it is called on.
    strengthened: bool = False


class Project(ListRow, frozen=True):
    name: Prose = ""
    size: Literal[4, 6, 8, 10, 12] = 4
    filled: Annotated[int, Meta(ge=0, le=12)] = 0


class Brigadiste(HasOwnValues, frozen=True, kw_only=True):
    bases: Bases = Bases()
    # The capitals that the book lacks. One that the rules drop keeps its value.
    added_bases: AddedBases = field(default_factory=dict)
    skills: RowsOf[Skill] = ()
    knacks: RowsOf[Knack] = ()
    tools: RowsOf[Tool] = ()
    fatigue: FatigueDie = 20
    forme: Count = 0
    # 0 until the player gives one.
    max_forme: Count = 0
    liberte: Count = 0
    four_r_used: bool = False
    # The level last picked for a roll made outside any campaign.
    level: CampaignLevel = "rebellion"
    organisation: Prose = ""
    notes: Prose = ""
    ties: RowsOf[Tie] = ()
    projects: RowsOf[Project] = ()
    in_creation: bool = False

    def base(self, base_id: str) -> int:
        return int(getattr(self.bases, base_id)) if base_id in BASES else self.added_bases.get(base_id, 0)

    @property
    def forme_limit(self) -> int:
        return self.max_forme or MAX_COUNT


def base_path(base_id: str) -> Path:
    """Where a sheet stores that base."""
    return "bases" if base_id in BASES else "added_bases", base_id


def settle(before: Brigadiste, after: Brigadiste) -> Brigadiste:
    """Forme stays within its maximum, and follows it while it is full. A project stays within its clock."""
    projects = tuple(replace(one, filled=min(one.filled, one.size)) for one in after.projects)
    after = replace(after, projects=projects)
    if after.max_forme not in (0, before.max_forme) and after.forme == before.forme == before.max_forme:
        return replace(after, forme=after.max_forme)
    return replace(after, forme=min(after.forme, after.forme_limit))


def shrunk(sides: int) -> int:
    return next((smaller for smaller in FATIGUE_LADDER if smaller < sides), EXHAUSTED)


def burn_fatigue(sheet: Brigadiste, face: int) -> Brigadiste:
    tired = replace(sheet, fatigue=shrunk(sheet.fatigue))
    return lose_forme(tired) if face == 1 else tired


def lose_forme(sheet: Brigadiste, points: int = 1) -> Brigadiste:
    return replace(sheet, forme=max(0, sheet.forme - points))


def gain_liberte(sheet: Brigadiste) -> Brigadiste:
    return replace(sheet, liberte=min(MAX_COUNT, sheet.liberte + 1))


def lose_tool(sheet: Brigadiste, key: str) -> Brigadiste:
    return replace(
        sheet, tools=tuple(tool for other, tool in keyed_rows(sheet.tools).items() if other != key)
    )
