"""What a rulebook can change in Brigades, and the variant that it comes to."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.games.brigades import make_game, terms
from core.games.brigades.roll import odds
from core.games.brigades.roll.pool import MAX_MODIFIER, SLOTS
from core.games.brigades.sheet import MAX_BASE, MAX_SKILL
from core.games.brigades.terms import Base
from core.games.brigades.variant import BOOK, Spend, Variant
from core.model.definition import Added, shown
from core.model.forms.fields import Counter, Field, Option
from core.model.text import DisplayText, tr
from core.model.values import InvalidValue
from core.rules.house import Addition, Figure, House, HouseRules, figure, name_of
from core.rules.roll import Bar

_SKILL_SLOTS = 6
# The figures whose id is the name of their field in `Variant`.
_PLAIN = (
    *("catastrophe_from", "fatigue_die", "most_tools", "most_obstacles", "wound_forme"),
    *("max_base", "lone_capital"),
    *("start_exp", "start_forme", "start_knacks", "start_tools", "start_tool_level"),
    *("downtime_actions", "repeat_actions", "most_recovered", "most_studied"),
)
_CAPITAL_IDS = (*(f"start_capital_{rank}" for rank in range(1, 5)), "start_other_capitals")
_SKILL_IDS = tuple(f"start_skill_{rank}" for rank in range(1, _SKILL_SLOTS + 1))


def figures_of(variant: Variant) -> dict[str, int]:
    """By the ids of `[set]`."""
    return {
        **{key: getattr(variant, key) for key in _PLAIN},
        **{f"level_{level}": amount for level, amount in variant.amounts.items()},
        **{f"four_r_{level}": sides for level, sides in variant.four_r.items()},
        **{f"{purchase}_price": price for purchase, price in variant.prices.items()},
        **dict(zip(_CAPITAL_IDS, variant.start_capitals, strict=True)),
        **dict.fromkeys(_SKILL_IDS, 0),
        **dict(zip(_SKILL_IDS, variant.start_skills, strict=False)),
    }


_figure = partial(figure, figures_of(BOOK))
_DICE = tuple(Option(sides, f"d{sides}") for sides in terms.FATIGUE_LADDER if sides)


def _of_the_roll() -> Iterator[Figure]:
    group = tr("The roll")
    held = tr("The Threshold is held under it.")
    yield _figure(group, "catastrophe_from", tr("Catastrophe from"), least=30, most=odds.D60, hint=held)
    fresh = tr("The die of a new Brigadiste, and the one that rest gives back.")
    yield _figure(group, "fatigue_die", tr("First Fatigue die"), options=_DICE, hint=fresh)
    yield _figure(group, "most_tools", tr("Tools that count"), least=1, most=len(SLOTS))
    yield _figure(group, "most_obstacles", tr("Obstacles that count"), least=1, most=len(SLOTS))
    yield _figure(group, "wound_forme", tr("Forme lost to a serious wound"), least=1, most=9)
    for level in BOOK.amounts:
        yield _figure(tr("Tools and obstacles"), f"level_{level}", f"N{level}", least=1, most=MAX_MODIFIER)
    for key, name in terms.CAMPAIGN_LEVELS.items():
        yield _figure(tr("4R die"), f"four_r_{key}", name, options=_DICE[::-1])


def _of_creation() -> Iterator[Figure]:
    group, none = tr("Starting values"), tr("0 for none.")
    yield _figure(group, "start_exp", "EXP", most=MAX_BASE)
    yield _figure(group, "start_forme", terms.FORME, least=1)
    for rank, key in enumerate(_CAPITAL_IDS[:-1], 1):
        yield _figure(group, key, tr("Capital no. {rank}", rank=rank), least=1, most=MAX_BASE)
    yield _figure(group, _CAPITAL_IDS[-1], tr("Each further capital"), least=1, most=MAX_BASE)
    for rank, key in enumerate(_SKILL_IDS, 1):
        label, least = tr("Skill no. {rank}", rank=rank), int(rank == 1)
        yield _figure(group, key, label, least=least, most=MAX_SKILL, hint="" if least else none)
    yield _figure(group, "start_knacks", tr("Knacks"), most=3)
    yield _figure(group, "start_tools", tr("Tools"), most=3)
    yield _figure(group, "start_tool_level", tr("Highest level of a tool"), least=1, most=max(BOOK.amounts))


def _of_growth() -> Iterator[Figure]:
    for purchase, label in terms.PURCHASES.items():
        yield _figure(tr("Prices in EXP"), f"{purchase}_price", label, most=30)
    group = tr("Bases")
    yield _figure(group, "max_base", tr("Highest base"), least=10, most=MAX_BASE)
    yield _figure(group, "lone_capital", tr("Highest capital with no organisation"), most=MAX_BASE)
    group = tr("Downtime")
    yield _figure(group, "downtime_actions", tr("Actions for each Brigadiste"), least=1, most=6)
    yield _figure(group, "repeat_actions", tr("An action may be repeated"))
    yield _figure(group, "most_recovered", tr("Most Forme recovered"), least=1, most=20)
    yield _figure(group, "most_studied", tr("Most EXP spent on study"), least=1, most=30)


def _spend(added: Added) -> Spend:
    cost, bonus = 1 if added.cost is None else added.cost, 10 if added.bonus is None else added.bonus
    return Spend(name_of(added), cost, bonus, shown(added.hint))


def _spend_fields(_: House, added: Added) -> tuple[Field, ...]:
    spend, bonus = _spend(added), tr("Bonus to the Threshold")
    return (
        Counter(path=("cost",), label=tr("Cost in Liberté"), value=spend.cost, least=1, most=20),
        Counter(path=("bonus",), label=bonus, value=spend.bonus, least=1, most=MAX_MODIFIER, signed=True),
    )


def _bases(house: House) -> dict[str, Base]:
    names = house.kept({key: one.name for key, one in terms.BASES.items()})
    return {
        **{key: replace(terms.BASES[key], name=name) for key, name in names.items()},
        **{
            key: Base(name_of(one), "", shown(one.hint) or terms.OWN_CAPITAL_HINT)
            for key, one in house.additions("base").items()
        },
    }


def variant_of(house: House) -> Variant:
    """Raises `InvalidValue` for figures that contradict each other."""
    figures = house.figures
    variant = Variant(
        bases=_bases(house),
        spends={key: _spend(one) for key, one in house.additions("spend").items()},
        soutenir=house.kept({"soutenir": terms.SOUTENIR}).get("soutenir", ""),
        modifiers=house.modifiers,
        modifier_words=house.modifier_words,
        amounts={level: figures[f"level_{level}"] for level in BOOK.amounts},
        four_r={level: figures[f"four_r_{level}"] for level in BOOK.four_r},
        prices={purchase: figures[f"{purchase}_price"] for purchase in BOOK.prices},
        start_capitals=tuple(figures[key] for key in _CAPITAL_IDS),
        start_skills=tuple(sorted((figures[key] for key in _SKILL_IDS if figures[key]), reverse=True)),
        **{key: figures[key] for key in _PLAIN},
    )
    if "exp" in house.hidden:
        raise InvalidValue("hide", tr("EXP can be renamed but not hidden: purchases are paid with it."))
    if not variant.capitals:
        raise InvalidValue("hide", tr("Keep at least one capital."))
    if (start := max(variant.start_exp, *variant.capitals_to_place)) > variant.max_base:
        raise InvalidValue("max_base", tr("A new Brigadiste starts with a base of {start}.", start=start))
    return variant


def _sample_odds(house: House) -> tuple[Bar, ...]:
    variant = variant_of(house)
    amounts, best = variant.amounts, max((one.bonus for one in variant.spends.values()), default=0)

    def success(label: DisplayText, added: int, *dice: int) -> Bar:
        return Bar(label, odds.success(odds.outcomes(18, 18 + added, (10, 10, *dice), variant.highest)))

    return (
        success(tr("Base 18 and 2d10"), 0),
        success(tr("With an N3 tool"), amounts[3]),
        success(tr("Against an N5 obstacle"), -amounts[5]),
        success(tr("With a fresh Fatigue die"), 0, variant.fatigue_die),
        success(tr("With the 4R die, in Rébellion"), 0, variant.four_r["rebellion"]),
        success(tr("With the best use of Liberté"), best),
        Bar(tr("Catastrophe"), odds.outcomes(18, 18, (), variant.highest)["catastrophe"], "dire"),
    )


HOUSE_RULES = HouseRules(
    figures=(*_of_the_roll(), *_of_creation(), *_of_growth()),
    additions=(
        Addition(id="base", title=tr("Capitals"), add_label=tr("Add a capital"), most=5),
        Addition(
            id="spend",
            title=tr("Uses of Liberté"),
            add_label=tr("Add a use of Liberté"),
            fields=_spend_fields,
            most=5,
        ),
    ),
    terms={**{key: one.name for key, one in terms.BASES.items()}, "soutenir": terms.SOUTENIR},
    make=lambda house: make_game(variant_of(house)),
    sample_odds=_sample_odds,
)
