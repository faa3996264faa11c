"""What sets one game of the Loop's family apart, and the rules of one sheet that depend on it."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from core.games.loop import terms
from core.games.loop.sheet import MAX_LEAD, Kid
from core.games.loop.state import LoopState, LoopTable
from core.model.documents import Character
from core.model.forms.fields import Option
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, tr, trn
from core.rules.game import Banner
from core.rules.table import Table

if TYPE_CHECKING:
    from core.rules.house import Modifiers, ModifierWords


def hit_faces(success_from: int) -> str:
    """The faces that succeed, for a sentence: "6" or "5+"."""
    return "6" if success_from == 6 else f"{success_from}+"


class SharedText(Struct, frozen=True):
    """What the whole gang has in common. The campaign's state and every sheet store it under `key`."""

    key: str
    label: DisplayText
    prompt: DisplayText
    # Of the action that rewrites it.
    title: DisplayText

    def of(self, record: Kid | LoopState) -> str:
        return str(getattr(record, self.key))


HIDEOUT = SharedText("hideout", tr("Hideout"), tr("Where the gang is safe"), tr("The gang’s hideout"))


class Variant(Struct, frozen=True, kw_only=True, dict=True, eq=False):
    """The defaults are the Loop's. Another game is `make_game(replace(LOOP, success_from=5))`."""

    # For one that house rules made, the variant that they changed.
    book: "Variant | None" = None
    id: str = "loop"
    title: DisplayText = "Tales from the Loop"
    pitch: DisplayText = tr("Kids, mysteries and machines in the 1980s. A pool of d6.")
    accent: tuple[str, str] = ("#ab470b", "#f2a065")
    banner: Banner = Banner("stripes", "#3a2418", ("#7c330b", "#ab470b", "#d97b29"))
    sheet_type: type[Kid] = Kid
    state_type: type[LoopState] = LoopState

    # Nouns that go into sentences, the log's too, so they stay the same for one `id`.
    # In French, `kid` must follow « l’ » and « cet », and `pride` « la ».
    kid: DisplayText = tr("Kid")
    kids: DisplayText = tr("Kids")
    # What gives one success with no die, once per game session.
    pride: DisplayText = tr("Pride")
    shared: SharedText = HIDEOUT
    # In place of those of `hints`, or besides them.
    own_hints: Mapping[str, DisplayText] = {}

    # By id. One that the book lacks starts with "+". A type has a name and three key skills.
    types: Mapping[str, tuple[DisplayText, tuple[str, ...]]]
    skills: Mapping[str, DisplayText]
    attribute_of: Mapping[str, str]
    # Each takes a die away. Broken comes after them all.
    mild_conditions: Mapping[str, DisplayText]

    # The id of the game into which a character can grow.
    sequel: str = ""

    # A d6 that shows this or more is a success.
    success_from: int = 6
    modifiers: "Modifiers" = lambda table: ()
    modifier_words: "ModifierWords" = tuple
    # Applied last, to a pool that comes to less.
    least_dice: int = 1
    items_per_roll: int = 1
    lead_dice_per_roll: int = MAX_LEAD
    pushes: int = 1
    # No push may make a Kid Broken.
    strict_push: bool = False
    # Each push costs the helper a condition too.
    helper_pays: bool = False
    # Luck is at most this, less the age. A game with no Luck has 0.
    luck_base: int = 15
    luck_on_success: bool = True
    # Luck and Pride apply against another Kid.
    resources_in_contests: bool = True
    # The dice that Broken takes away. With 0, every roll fails without dice.
    broken_penalty: int = 0
    lacking_effects: tuple[str, ...] = ()
    # A Trouble can threaten Broken directly. An Extended Trouble lost under half breaks everyone, and
    # whoever did worst in it buys the first success.
    deadly: bool = False
    # An Extended Trouble's threat is one of these, times the number of Kids.
    threat_low: int = 2
    threat_medium: int = 3
    threat_high: int = 4
    # With exactly half of the threat, successes can still be bought.
    half_is_enough: bool = True

    youngest: int = 10
    oldest: int = 15
    # With 0, a Kid has as many as years, and gains one at each birthday.
    attribute_points: int = 0
    skill_points: int = 10
    # The highest level at creation, of a key skill and of any other.
    key_skill_cap: int = 3
    other_skill_cap: int = 1
    npc_relationships: int = 2
    # In XP, for one level.
    skill_price: int = 5
    # Beyond this, the sheet advises spending some.
    xp_boxes: int = 10

    def on_broken(self, kid: Kid) -> Kid:
        """What else happens to a sheet as it becomes Broken."""
        return kid

    def on_new_session(self, kid: Kid) -> Kid:
        """What else a new game session does to a sheet."""
        return kid

    def own_question(self) -> tuple[str, DisplayText]:
        """The key and the words of the one XP question that differs from game to game."""
        return "pride", tr("Did your {pride} come into play?", pride=self.pride)

    def answers_yes(self, kid: Kid) -> bool:
        """Whether the sheet already answers `own_question`."""
        return kid.pride_used or kid.pride_used_earlier

    @property
    def has_hideout(self) -> bool:
        return self.shared is HIDEOUT

    @property
    def threat_factors(self) -> tuple[int, ...]:
        return tuple(sorted({self.threat_low, self.threat_medium, self.threat_high}))

    @property
    def items_allowed(self) -> DisplayText:
        return trn("one item", "up to {n} items", self.items_per_roll)

    @property
    def contest_resources(self) -> DisplayText:
        if self.luck_base:
            return tr("Luck and {pride} apply.", pride=self.pride)
        return tr("Whatever adds a success applies.")

    @cached_property
    def conditions(self) -> Mapping[str, DisplayText]:
        return {**self.mild_conditions, "broken": terms.CONDITIONS["broken"]}

    @cached_property
    def names(self) -> Mapping[str, DisplayText]:
        """Of every attribute, skill and condition, by id."""
        return {**terms.NAMES, **self.skills, **self.conditions}

    @property
    def hit(self) -> str:
        return hit_faces(self.success_from)

    @property
    def rerolls(self) -> tuple[str, ...]:
        """The ids of the steps that can reroll one roll's dice, each as often as it may."""
        return ("push",) * self.pushes + ("luck",) * bool(self.luck_base)

    @cached_property
    def hints(self) -> Mapping[str, DisplayText]:
        """A line on what each thing is for, by the id of a trait, a condition or a field of the sheet."""
        hints = dict.fromkeys(self.names, "") | terms.HINTS
        if self.broken_penalty:
            hints["broken"] = tr("It is all too much: {effect} on every roll.", effect=self.broken_effect)
        if self.attribute_points:
            lowers = tr("Each year takes away a point of Luck.")
            hints["age"] = lowers if self.luck_base else tr("A birthday changes only the age.")
        elif not self.luck_base:
            hints["age"] = tr("Each year gives an attribute point.")
        return {
            **hints,
            "luck": tr(
                "A point rerolls every die that is not a {hit}. It comes back each game session.",
                hit=self.hit,
            ),
            "items": trn(
                "An item that clearly helps adds 1 to 3 dice. One per roll.",
                "An item that clearly helps adds 1 to 3 dice. Up to {n} per roll.",
                self.items_per_roll,
            ),
            "passed": tr(
                "Passed by another {kid}: each counts as a success in the Trouble at hand.", kid=self.kid
            ),
            "lead_dice": tr(
                "Dice that a leader hands to the other {kids} who follow the plan.", kids=self.kids
            ),
            "relationships": tr("What the other {kids}, and a few other people, are to you.", kids=self.kids),
            "type": tr("What sort of {kid} you are. It names your three key skills.", kid=self.kid),
            "xp": tr(
                "Earned at the end of a game session. {price} XP buys a skill level.", price=self.skill_price
            ),
            **self.own_hints,
        }

    @property
    def broken_effect(self) -> DisplayText:
        if not self.broken_penalty:
            return tr("every roll fails")
        return trn("−{n} die", "−{n} dice", self.broken_penalty)

    @property
    def retirement(self) -> DisplayText:
        return tr("A {kid} retires at {age}.", kid=self.kid, age=self.oldest + 1)

    def name_of(self, key: str) -> DisplayText:
        """Also for a skill, a condition or a type that these rules have dropped."""
        return self.names.get(key) or key.removeprefix("+")

    def options(self, ids: Mapping[str, DisplayText] | tuple[str, ...]) -> tuple[Option, ...]:
        """Those traits or conditions, to pick from."""
        return tuple(Option(one, self.names[one], self.hints[one]) for one in ids)

    def skills_of(self, attribute: str) -> tuple[str, ...]:
        return tuple(skill for skill in self.skills if self.attribute_of[skill] == attribute)

    def new_kid(self) -> Kid:
        blank = self.sheet_type()
        kid = replace(blank, in_creation=True, age=max(self.youngest, min(blank.age, self.oldest)))
        return replace(kid, luck=self.max_luck(kid))

    def max_luck(self, kid: Kid) -> int:
        return max(0, self.luck_base - kid.age)

    def luck_left(self, kid: Kid) -> int:
        return min(kid.luck, self.max_luck(kid))

    def mild_marked(self, kid: Kid) -> tuple[str, ...]:
        return tuple(one for one in self.mild_conditions if one in kid.conditions)

    def next_conditions(self, kid: Kid) -> tuple[str, ...]:
        """What the Kid can take: a mild one while any is free, then Broken."""
        return tuple(one for one in self.mild_conditions if one not in kid.conditions) or ("broken",)

    def cannot_roll(self, kid: Kid) -> bool:
        return kid.broken and not self.broken_penalty

    def penalties(self, kid: Kid) -> dict[str, int]:
        """The dice that each of the Kid's conditions takes away."""
        broken = {"broken": self.broken_penalty} if kid.broken and self.broken_penalty else {}
        return dict.fromkeys(self.mild_marked(kid), 1) | broken

    def rolled_with(self, trait: str) -> tuple[str, ...]:
        """The traits that add up in a roll: a skill and its attribute, or an attribute alone."""
        return (self.attribute_of[trait], trait) if trait in self.attribute_of else (trait,)

    def dice(self, kid: Kid, trait: str, table: LoopTable | None = None) -> int:
        """The pool for that trait, before items, help and the GM's modifier.

        `table` has that Kid as its actor. With none, house modifiers see the sheet alone.
        """
        table = table or Table(characters=(Character(id="", game=self.id, sheet=kid),), actor_id="")
        total = sum(map(kid.level, self.rolled_with(trait))) - sum(self.penalties(kid).values())
        total += sum(amount for _, amount in self.modifiers(table))
        return 0 if self.cannot_roll(kid) else min(MAX_POOL, max(self.least_dice, total))

    def type_name(self, kid: Kid) -> DisplayText:
        if kid.type == terms.OWN_TYPE:
            return kid.own_type
        return self.types[kid.type][0] if kid.type in self.types else kid.type.removeprefix("+")

    def key_skills(self, kid: Kid) -> tuple[str, ...]:
        listed = self.types[kid.type][1] if kid.type in self.types else ()
        chosen = kid.own_key_skills if kid.type == terms.OWN_TYPE else listed
        return tuple(skill for skill in chosen if skill in self.skills)

    def starting_cap(self, kid: Kid, skill: str) -> int:
        return self.key_skill_cap if skill in self.key_skills(kid) else self.other_skill_cap

    def settle(self, before: Kid, after: Kid) -> Kid:
        """Takes a sheet before and after an edit. Returns it with Luck and conditions brought into line."""
        # Nothing else lowers Luck: a point beyond the maximum may come from rules that will return.
        if self.luck_base and after.age != before.age:
            # While a Kid is being made, Luck follows the age both ways.
            after = replace(after, luck=self.max_luck(after) if after.in_creation else self.luck_left(after))
        # A condition that this variant lacks stays, for the day when it comes back.
        in_order = dict.fromkeys((*self.conditions, *after.conditions))
        after = replace(after, conditions=tuple(one for one in in_order if one in after.conditions))
        return self.on_broken(after) if after.broken and not before.broken else after

    def break_down(self, kid: Kid) -> Kid:
        """Broken at once, whatever else is marked. For one who is Broken already, it happens anew."""
        if kid.broken:
            return self.on_broken(kid)
        return self.settle(kid, replace(kid, conditions=(*kid.conditions, "broken")))

    def take_condition(self, kid: Kid, wished: str) -> Kid:
        """Takes another if that one is already marked."""
        free = self.next_conditions(kid)
        return self.settle(
            kid, replace(kid, conditions=(*kid.conditions, wished if wished in free else free[0]))
        )


LOOP = Variant(
    sequel="flood",
    types=terms.TYPES,
    skills=terms.SKILLS,
    attribute_of=terms.ATTRIBUTE_OF,
    mild_conditions=terms.MILD_CONDITIONS,
)
