"""A Kid, and the rules that bear on one sheet."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple, replace

from core.games.loop.terms import ATTRIBUTE_OF, CONDITIONS, MILD, OWN_TYPE, SKILLS, TYPES
from core.model.rows import ListRow
from core.model.secrecy import Secret
from core.model.text import DisplayText, fold, tr, trn
from core.model.values import Prose, RowsOf, Stored

MAX_LEVEL = 5
LUCK_AGE = 15
YOUNGEST = 10
STARTING_SKILL_POINTS = 10
NPC_RELATIONSHIPS = 2
SKILL_COST = 5
ICONIC_BONUS = 2
MAX_BONUS = 3
MAX_LEAD = 6
MAX_PASSED = 9
XP_BOXES = 10
MAX_XP = MAX_AGE = 99

SkillId = Literal[
    "sneak", "force", "move", "tinker", "program", "calculate",
    "contact", "charm", "lead", "investigate", "comprehend", "empathize",
]  # fmt: skip
TypeId = Literal[
    "", "bookworm", "geek", "hick", "jock", "popular", "rocker", "troublemaker", "weirdo",
    "hustler", "show_off", "inventor", "roleplayer", "own",
]  # fmt: skip
ConditionId = Literal["upset", "scared", "exhausted", "injured", "broken"]
AttributeLevel = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
SkillLevel = Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
Passed = Annotated[int, Meta(ge=0, le=MAX_PASSED)]
LeadDice = Annotated[int, Meta(ge=0, le=MAX_LEAD)]
_IF_PRIDE_SECRET = Secret(unless=("pride_secret", False))


class Attributes(Stored, frozen=True):
    body: AttributeLevel = 1
    tech: AttributeLevel = 1
    heart: AttributeLevel = 1
    mind: AttributeLevel = 1


class Skills(Stored, frozen=True):
    sneak: SkillLevel = 0
    force: SkillLevel = 0
    move: SkillLevel = 0
    tinker: SkillLevel = 0
    program: SkillLevel = 0
    calculate: SkillLevel = 0
    contact: SkillLevel = 0
    charm: SkillLevel = 0
    lead: SkillLevel = 0
    investigate: SkillLevel = 0
    comprehend: SkillLevel = 0
    empathize: SkillLevel = 0


class Item(ListRow, frozen=True):
    name: Prose = ""
    bonus: Annotated[int, Meta(ge=1, le=MAX_BONUS)] = 1
    skill: Literal[SkillId, ""] = ""


class KeptDice(ListRow, frozen=True):
    """Dice that an effect gave, for one later roll."""

    name: Prose = ""
    dice: Annotated[int, Meta(ge=1, le=MAX_BONUS)] = 1


class Relationship(ListRow, frozen=True):
    name: Prose = ""
    bond: Prose = ""


class Kid(Stored, frozen=True, kw_only=True):
    type: TypeId = ""
    own_type: Prose = ""
    own_key_skills: Annotated[tuple[SkillId, ...], Meta(max_length=3)] = ()
    age: Annotated[int, Meta(ge=1, le=MAX_AGE)] = 12
    in_creation: bool = False
    attributes: Attributes = Attributes()
    skills: Skills = Skills()
    conditions: RowsOf[ConditionId] = ()
    luck: Annotated[int, Meta(ge=0, le=LUCK_AGE)] = 3
    pride: Annotated[Prose, _IF_PRIDE_SECRET] = ""
    pride_used: Annotated[bool, _IF_PRIDE_SECRET] = False
    # In this game session, before a new Mystery gave it back.
    pride_used_earlier: Annotated[bool, _IF_PRIDE_SECRET] = False
    pride_secret: bool = False
    xp: Annotated[int, Meta(ge=0, le=MAX_XP)] = 0
    iconic_item: Prose = ""
    iconic_lost: bool = False
    items: RowsOf[Item] = ()
    kept_dice: RowsOf[KeptDice] = ()
    # Successes that other Kids have passed to this one, in the Trouble at hand.
    passed: Passed = 0
    # The Lead pool of a Kid with no campaign. A campaign keeps its own.
    lead_dice: LeadDice = 0
    relationships: RowsOf[Relationship] = ()
    problem: Prose = ""
    drive: Prose = ""
    anchor: Prose = ""
    hideout: Prose = ""
    song: Prose = ""
    description: Prose = ""
    notes: Prose = ""

    @property
    def max_luck(self) -> int:
        return max(0, LUCK_AGE - self.age)

    @property
    def luck_left(self) -> int:
        return min(self.luck, self.max_luck)

    @property
    def broken(self) -> bool:
        return "broken" in self.conditions

    @property
    def mild_conditions(self) -> tuple[str, ...]:
        return tuple(condition for condition in MILD if condition in self.conditions)

    @property
    def next_conditions(self) -> tuple[str, ...]:
        """What the Kid can take: a mild one while any is free, then Broken."""
        return tuple(condition for condition in MILD if condition not in self.conditions) or ("broken",)

    @property
    def key_skills(self) -> tuple[str, ...]:
        if self.type == OWN_TYPE:
            return self.own_key_skills
        return TYPES[self.type][1] if self.type else ()

    @property
    def type_name(self) -> DisplayText:
        if self.type == OWN_TYPE:
            return self.own_type
        return TYPES[self.type][0] if self.type else ""

    def level(self, trait: str) -> int:
        """Of a skill or an attribute."""
        return int(getattr(self.skills if trait in SKILLS else self.attributes, trait))

    def pool(self, trait: str) -> int:
        """The dice for a skill, or an attribute alone, before items, help and the GM's modifier."""
        attribute = self.level(ATTRIBUTE_OF[trait]) if trait in SKILLS else 0
        return max(1, attribute + self.level(trait) - len(self.mild_conditions))


def new_kid() -> Kid:
    return Kid(in_creation=True)


def settle(before: Kid, after: Kid) -> Kid:
    # While a Kid is being made, Luck follows the age both ways.
    luck = after.max_luck if after.in_creation and after.age != before.age else after.luck_left
    return replace(after, luck=luck, conditions=tuple(one for one in CONDITIONS if one in after.conditions))


def take_condition(kid: Kid, wished: str) -> Kid:
    """Takes another if that one is already marked."""
    taken = wished if wished in kid.next_conditions else kid.next_conditions[0]
    return settle(kid, replace(kid, conditions=(*kid.conditions, taken)))


def heal(kid: Kid) -> Kid:
    return replace(kid, conditions=())


def starting_limit(kid: Kid, skill: str) -> int:
    return 3 if skill in kid.key_skills else 1


def age_advice(kid: Kid) -> tuple[DisplayText, ...]:
    return () if YOUNGEST <= kid.age <= LUCK_AGE else (tr("A Kid starts between 10 and 15"),)


def attribute_advice(kid: Kid) -> tuple[DisplayText, ...]:
    if (left := kid.age - sum(astuple(kid.attributes))) > 0:
        return (trn("{n} attribute point left", "{n} attribute points left", left),)
    return (trn("{n} attribute point too many", "{n} attribute points too many", -left),) if left else ()


def skill_advice(kid: Kid) -> tuple[DisplayText, ...]:
    too_high = tuple(
        tr("{skill} starts at {most} at most", skill=label, most=starting_limit(kid, skill))
        for skill, label in SKILLS.items()
        if kid.level(skill) > starting_limit(kid, skill)
    )
    if (left := STARTING_SKILL_POINTS - sum(astuple(kid.skills))) > 0:
        return (trn("{n} skill point left", "{n} skill points left", left), *too_high)
    if left:
        return (trn("{n} skill point too many", "{n} skill points too many", -left), *too_high)
    return too_high


def creation_advice(kid: Kid) -> list[DisplayText]:
    """Every way in which the Kid's type and figures are not yet those of a starting character."""
    advice: list[DisplayText] = []
    if not kid.type:
        advice.append(tr("Choose a type"))
    elif len(kid.key_skills) < 3:
        advice.append(tr("Choose three key skills"))
    return [*advice, *age_advice(kid), *attribute_advice(kid), *skill_advice(kid)]


def unmet(kid: Kid, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those other Kids whom no relationship names. None, for a Kid who has no relationships written."""
    written = [set(fold(one.name).split()) for one in kid.relationships if one.name.strip()]
    if len(written) < NPC_RELATIONSHIPS:
        return ()
    # "Léa" stands for "Léa Martin", and the other way round.
    words = {name: set(fold(name).split()) for name in names}
    return tuple(name for name, own in words.items() if not any(own <= row or row <= own for row in written))


def unwritten(kid: Kid) -> list[DisplayText]:
    """The texts that a starting Kid has, and this one lacks."""
    bonds = sum(bool(one.name.strip() and one.bond.strip()) for one in kid.relationships)
    written = (
        (tr("Iconic item"), kid.iconic_item.strip()),
        (tr("Problem"), kid.problem.strip()),
        (tr("Drive"), kid.drive.strip()),
        (tr("Pride"), kid.pride.strip()),
        (tr("Relationships"), bonds >= NPC_RELATIONSHIPS),
        (tr("Anchor"), kid.anchor.strip()),
        (tr("Description"), kid.description.strip()),
        (tr("Favourite song"), kid.song.strip()),
    )
    return [label for label, there in written if not there]
