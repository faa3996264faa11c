"""A Kid as it is stored, in every game of the family."""

from typing import Annotated

from msgspec import Meta, field

from core.games.loop.terms import ATTRIBUTES, CONDITIONS, OWN_TYPE, SKILLS, TYPES
from core.model.own_values import AddedId, HasOwnValues, one_of
from core.model.rows import LinkingRow, ListRow
from core.model.secrecy import Secret
from core.model.values import MAX_ROWS, Prose, RowsOf, Stored

MAX_LEVEL = 5
ICONIC_BONUS = 2
MAX_BONUS = 3
MAX_LEAD = 6
MAX_PASSED = 9
MAX_XP = MAX_AGE = MAX_LUCK = 99


SkillId = Annotated[str, one_of(*SKILLS)]
TraitId = Annotated[str, one_of(*SKILLS, *ATTRIBUTES)]
TypeId = Annotated[str, one_of("", *TYPES, OWN_TYPE)]
ConditionId = Annotated[str, one_of(*CONDITIONS)]
AttributeLevel = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
SkillLevel = Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
AddedSkills = Annotated[dict[AddedId, SkillLevel], Meta(max_length=MAX_ROWS)]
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
    skill: Annotated[str, one_of(*SKILLS, "")] = ""


class KeptDice(ListRow, frozen=True):
    """Dice that an effect gave, for one later roll."""

    name: Prose = ""
    dice: Annotated[int, Meta(ge=1, le=MAX_BONUS)] = 1


class Relationship(LinkingRow, frozen=True):
    name: Prose = ""
    bond: Prose = ""


class Kid(HasOwnValues, frozen=True, kw_only=True):
    type: TypeId = ""
    own_type: Prose = ""
    own_key_skills: Annotated[tuple[SkillId, ...], Meta(max_length=3)] = ()
    age: Annotated[int, Meta(ge=1, le=MAX_AGE)] = 12
    in_creation: bool = False
    attributes: Attributes = Attributes()
    skills: Skills = Skills()
    # The levels of skills that the book lacks. One that a variant drops keeps its level.
    added_skills: AddedSkills = field(default_factory=dict)
    conditions: RowsOf[ConditionId] = ()
    luck: Annotated[int, Meta(ge=0, le=MAX_LUCK)] = 3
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
    def broken(self) -> bool:
        return "broken" in self.conditions

    def level(self, trait: str) -> int:
        """Of a skill or an attribute."""
        if trait.startswith("+"):
            return self.added_skills.get(trait, 0)
        return int(getattr(self.attributes if trait in ATTRIBUTES else self.skills, trait))


def level_path(trait: str) -> tuple[str, str]:
    """Where a sheet stores the level of a skill or an attribute."""
    return "attributes" if trait in ATTRIBUTES else "skills" if trait in SKILLS else "added_skills", trait
