"""What a rulebook can change in a game of the Loop's family, and the `Variant` that results."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from core.games.loop.roll import odds
from core.games.loop.sheet import MAX_AGE, MAX_LEAD, MAX_LEVEL, MAX_LUCK, MAX_XP
from core.games.loop.terms import ATTRIBUTES
from core.games.loop.variant import Variant
from core.model.definition import Added, shown
from core.model.forms.fields import Chips, Choice, Field, Option, TextBox, options_of
from core.model.text import DisplayText, tr, trn
from core.model.values import InvalidValue
from core.rules.game import Game
from core.rules.house import Addition, Figure, House, HouseRules, figure, name_of
from core.rules.roll import Bar


def _roll_figures(book: Variant) -> tuple[Figure, ...]:
    of = partial(figure, asdict(book), tr("The roll"))
    strict = tr(
        "The strict reading. Otherwise the {kid} may push, and is Broken from the next roll.", kid=book.kid
    )
    return (
        of("success_from", tr("Lowest face that succeeds"), 2, 6),
        of("least_dice", tr("Fewest dice in a pool"), 0, 3),
        of("items_per_roll", tr("Items per roll"), 1, 3),
        of("lead_dice_per_roll", tr("Lead dice per roll"), 1, MAX_LEAD),
        of("pushes", tr("Pushes per roll"), 0, 3),
        of("strict_push", tr("No push may lead to Broken"), hint=strict),
        of("helper_pays", tr("The helper pays for a push too")),
        of("broken_penalty", tr("Dice lost while Broken"), 0, 9, tr("With 0, every roll fails.")),
    )


def _luck_figures(book: Variant) -> tuple[Figure, ...]:
    of = partial(figure, asdict(book), tr("Luck"))
    hint = tr("Luck is at most this number minus the age. With 0, there is no Luck.")
    return (
        of("luck_base", tr("Luck, before taking away the age"), 0, MAX_LUCK, hint),
        of("luck_on_success", tr("Luck can reroll a successful roll")),
    )


def _growth_figures(book: Variant) -> tuple[Figure, ...]:
    of = partial(figure, asdict(book), tr("Creation and experience"))
    by_age = tr("With 0, as many as years, and one more at each birthday.")
    return (
        of("youngest", tr("Youngest age"), 1, MAX_AGE),
        of("oldest", tr("Oldest age"), 1, MAX_AGE),
        of("attribute_points", tr("Attribute points"), 0, MAX_LEVEL * len(ATTRIBUTES), by_age),
        of("skill_points", tr("Skill points"), 0, 60),
        of("key_skill_cap", tr("Highest starting level of a key skill"), 0, MAX_LEVEL),
        of("other_skill_cap", tr("Highest starting level of another skill"), 0, MAX_LEVEL),
        of("skill_price", tr("XP for a skill level"), 1, MAX_XP),
        of("xp_boxes", tr("XP kept without a reminder"), 1, MAX_XP),
    )


def _group_figures(book: Variant) -> tuple[Figure, ...]:
    of = partial(figure, asdict(book), tr("Extended Trouble and contests"))
    each = tr("For each {kid} who takes part.", kid=book.kid)
    return (
        of("threat_low", tr("Low threat"), 1, 9, each),
        of("threat_medium", tr("Medium threat"), 1, 9, each),
        of("threat_high", tr("High threat"), 1, 9, each),
        of("half_is_enough", tr("Exactly half of the threat is enough to buy successes")),
        of("resources_in_contests", tr("A contest allows more than pushing"), hint=book.contest_resources),
    )


def _skill_fields(_: House, added: Added) -> tuple[Field, ...]:
    value, options = added.attribute or "body", options_of(ATTRIBUTES)
    return (Choice(path=("attribute",), label=tr("Attribute"), value=value, options=options),)


def _condition_fields(_: House, added: Added) -> tuple[Field, ...]:
    hint = tr("In French, if it differs: Perdue")
    return (TextBox(path=("feminine",), label=tr("In the feminine"), value=added.feminine, hint=hint),)


def _type_fields(book: Variant, house: House, added: Added) -> tuple[Field, ...]:
    skills = (
        *(Option(key, house.renamed.get(key, name)) for key, name in book.skills.items()),
        *(Option(one.id, name_of(one)) for one in house.added["skill"]),
    )
    label = tr("Key skills")
    return (Chips(path=("key_skills",), label=label, value=added.key_skills, options=skills, most=3),)


def _in_play(house: House, book: Mapping[str, DisplayText], kind: str) -> dict[str, DisplayText]:
    """The skills or the conditions that this house plays with, by their ids on the sheet."""
    return house.kept(book) | {key: name_of(one) for key, one in house.additions(kind).items()}


def varied(book: Variant, house: House) -> Variant:
    """Checks nothing."""
    skills = house.additions("skill")
    own = {one.id: key for key, one in skills.items()}
    types = {
        key: (name_of(one), tuple(own.get(skill, skill) for skill in one.key_skills))
        for key, one in house.additions("type").items()
    }
    hints = dict.fromkeys(house.additions("condition"), tr("One die less on every roll."))
    own_hints = {
        key: shown(one.hint) for kind in house.added for key, one in house.additions(kind).items() if one.hint
    }
    return replace(
        book,
        **house.figures,
        book=book,
        skills=_in_play(house, book.skills, "skill"),
        attribute_of={**book.attribute_of, **{key: one.attribute or "body" for key, one in skills.items()}},
        mild_conditions=_in_play(house, book.mild_conditions, "condition"),
        types={**book.types, **types},
        own_hints={**book.own_hints, **hints, **own_hints},
        modifiers=house.modifiers,
        modifier_words=house.modifier_words,
    )


def _checked(book: Variant, house: House) -> Variant:
    variant = varied(book, house)
    if variant.oldest < variant.youngest:
        key = "youngest" if variant.oldest == book.oldest else "oldest"
        raise InvalidValue(key, tr("The youngest age cannot be above the oldest."))
    if 0 < variant.attribute_points < len(ATTRIBUTES):
        raise InvalidValue("attribute_points", tr("Each of the four attributes takes one point at least."))
    if not (variant.skills and variant.mild_conditions):
        raise InvalidValue("hide", tr("Keep one skill and one condition at least."))
    for index, skill in enumerate(house.added["skill"]):
        # A type's key skills could not tell the two apart.
        if skill.id in book.skills:
            raise InvalidValue(f"add.skill[{index}].id", tr("One of the game’s skills already has this id."))
    return variant


def _sample_odds(book: Variant, house: House) -> tuple[Bar, ...]:
    variant = varied(book, house)
    chance, pushes = partial(odds.chance, variant.success_from), variant.pushes
    return (
        *(Bar(trn("{n} die", "{n} dice", dice), chance(dice, 1)) for dice in (3, 6)),
        Bar(tr("3 dice, with every push"), chance(3, 1, pushes)),
        Bar(tr("2 successes on 6 dice, with every push"), chance(6, 2, pushes)),
    )


def house_rules(
    variant: Variant, make_game: Callable[[Any], Game[Any, Any, Any, Any, Any]], *own_figures: Figure
) -> HouseRules:
    """`make_game` is given the changed variant. `own_figures` are those of that game alone."""
    book = variant.book or variant
    luck = _luck_figures(book)
    # A game with no Luck can be given some, but that comes last in the form.
    first, last = (luck, ()) if book.luck_base else ((), luck)
    return HouseRules(
        figures=(
            *_roll_figures(book),
            *first,
            *own_figures,
            *_growth_figures(book),
            *_group_figures(book),
            *last,
        ),
        additions=(
            Addition(id="skill", title=tr("Skills"), add_label=tr("Add a skill"), fields=_skill_fields),
            Addition(
                id="condition",
                title=tr("Conditions"),
                add_label=tr("Add a condition"),
                fields=_condition_fields,
            ),
            Addition(
                id="type", title=tr("Types"), add_label=tr("Add a type"), fields=partial(_type_fields, book)
            ),
        ),
        terms={**book.skills, **book.mild_conditions},
        make=lambda house: make_game(_checked(book, house)),
        sample_odds=partial(_sample_odds, book),
    )
