"""What a rulebook can change in IMPACT, and the variant that it comes to."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import asdict

from core.games.impact import make_game, wounds
from core.games.impact.cards import CARD_KINDS
from core.games.impact.roll import odds
from core.games.impact.roll.pool import MAX_CHAOS
from core.games.impact.sheet import ADVISED_TRAITS, MAX_SLOTS
from core.games.impact.terms import DANGER_COLUMNS, DANGERS, INTENTIONS, SHORT_WOUNDS, SUCCESSES, dice_name
from core.games.impact.variant import IMPACT, Variant
from core.model.forms.fields import Option
from core.model.text import join, tr
from core.model.values import InvalidValue
from core.rules.house import Figure, House, HouseRules, figure
from core.rules.roll import Bar

_NO_WOUND = "none"
_MOST_OF_A_KIND = 30


_dice, _play, _creation = (
    partial(figure, asdict(IMPACT), group)
    for group in (tr("Dice"), tr("Scenes and Challenges"), tr("Making a character"))
)
# Each of these has the name of its field in `Variant`.
_OF_DICE = (
    _dice("success_from", tr("A D6 succeeds from"), 2, 6),
    _dice("twist_from", tr("A D8 is a twist from"), 2, 8),
    _dice("most_chaos", tr("Chaos, at most"), 0, MAX_CHAOS),
)
_OF_PLAY = (
    _play("scene_drops_bonuses", tr("A new scene drops carried bonuses")),
    _play("strong_reveals", tr("Cards that a manoeuvre reveals on a Critical or a Disaster"), 1, 2),
    _play("other_reveals", tr("Cards that a manoeuvre reveals otherwise"), 1, 2),
    _creation("starting_reactions", tr("Reactions suggested"), 1, ADVISED_TRAITS),
    _creation("starting_objectives", tr("Objectives suggested"), 1, ADVISED_TRAITS),
    _creation("starting_traits", tr("Traits suggested, of each kind"), 1, ADVISED_TRAITS),
)


def _danger_cells() -> Iterator[Figure]:
    levels = tuple(Option(level or _NO_WOUND, name) for level, name in SHORT_WOUNDS.items())
    for danger, row in IMPACT.danger.items():
        for (outcome, heading), level in zip(DANGER_COLUMNS.items(), row, strict=True):
            yield Figure(
                id=f"danger_{danger}_{outcome}",
                label=join((tr("Danger {level}", level=DANGERS[danger]), heading)),
                usual=level or _NO_WOUND,
                options=levels,
                group=tr("Danger"),
                cell=(DANGERS[danger], heading),
            )


def _slots() -> Iterator[Figure]:
    labels = {
        "light": tr("Slots for Light wounds"),
        "serious": tr("Slots for Serious wounds"),
        "critical": tr("Slots for Critical wounds"),
    }
    for level, usual in IMPACT.slots.items():
        yield Figure(
            id=f"{level}_slots", label=labels[level], usual=usual, least=1, most=MAX_SLOTS, group=tr("Wounds")
        )


def _deck() -> Iterator[Figure]:
    for kind, usual in IMPACT.deck.items():
        yield Figure(
            id=f"{kind}_cards",
            label=tr("“{kind}” cards", kind=CARD_KINDS[kind].label),
            usual=usual,
            most=_MOST_OF_A_KIND,
            hint=tr("Once a campaign’s deck is in use, edit it at the table."),
            group=tr("The Impact deck, at the start"),
        )


def variant_of(house: House) -> Variant:
    """Raises `InvalidValue` for rules that hide the intention on which every roll opens."""
    figures, intentions = house.figures, {**INTENTIONS, **house.renamed}
    if "act" in house.hidden:
        cause = tr("“{name}” can be renamed but not hidden: every roll opens on it.", name=intentions["act"])
        raise InvalidValue("hide", cause)

    def dealt(danger: str, outcome: str) -> str:
        level: str = figures[f"danger_{danger}_{outcome}"]
        return "" if level == _NO_WOUND else level

    return Variant(
        **{one.id: figures[one.id] for one in (*_OF_DICE, *_OF_PLAY)},
        modifiers=house.modifiers,
        modifier_words=house.modifier_words,
        intentions=intentions,
        hidden=house.hidden,
        danger={danger: tuple(dealt(danger, one) for one in DANGER_COLUMNS) for danger in IMPACT.danger},
        slots={level: figures[f"{level}_slots"] for level in IMPACT.slots},
        deck={kind: figures[f"{kind}_cards"] for kind in IMPACT.deck},
    )


def _sample_odds(house: House) -> tuple[Bar, ...]:
    variant = variant_of(house)
    bars = []
    for d6 in (1, 3, 5):
        label = tr("Success with {dice}", dice=dice_name(d6))
        chances = odds.outcomes(variant, d6)
        bars.append(Bar(label, sum((chances[one] for one in SUCCESSES), Fraction(0))))
    worst = odds.outcomes(variant, 3, twist=variant.most_chaos)["disaster"]
    bars.append(Bar(tr("Disaster with 3 D6, in the most chaos"), worst, "dire"))
    chances = odds.outcomes(variant, 3, twist=2)
    for danger in ("low", "normal", "high"):
        dealt = {one: wounds.dealt(variant, danger, "act", one) for one in chances}
        # The level comes first, since a narrow pane cuts the end.
        labels = {
            ("serious", "critical", "out"): tr(
                "{level}: Serious or worse (3 D6, 2 D8)", level=DANGERS[danger]
            ),
            ("critical", "out"): tr("{level}: Critical or worse (3 D6, 2 D8)", level=DANGERS[danger]),
        }
        for levels, label in labels.items():
            bars.append(
                Bar(label, sum((chances[one] for one in chances if dealt[one] in levels), Fraction(0)), "bad")
            )
    return tuple(bars)


HOUSE_RULES = HouseRules(
    figures=(*_OF_DICE, *_danger_cells(), *_slots(), *_OF_PLAY, *_deck()),
    terms=INTENTIONS,
    make=lambda house: make_game(variant_of(house)),
    sample_odds=_sample_odds,
)
