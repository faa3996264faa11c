"""The Flood's own figures, and how its rules page and its paper sheet tell them."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec.structs import asdict, replace

from core.games.flood.actions import rescue_rule
from core.games.flood.sheet import SIDES
from core.games.flood.variant import FloodVariant
from core.games.loop import LoopGame, house_rules, page_values, play_aids
from core.games.loop.state import LoopTable
from core.model.text import DisplayText, percent, tr, trn
from core.rules.house import House, HouseRules, figure
from core.rules.play_aid import PlayAid
from core.rules.roll import Bar

_ONE_SHOT = tr(
    "At the first Scar, throw a d6: under 4, the Teen leaves play. The second always removes them."
)
_USUAL = tr(
    "From the second Scar on, throw a d6: under the number of Scars, the Teen leaves play. "
    "The sixth always removes them."
)


def rules(variant: FloodVariant, make_game: Callable[[FloodVariant], LoopGame]) -> HouseRules:
    of = partial(figure, asdict(variant.book or variant), tr("Scars"))
    shared = house_rules.house_rules(
        variant,
        make_game,
        of("scars_per_roll", tr("Scars per roll"), 1, 5),
        of("one_shot", tr("One-shot"), hint=_ONE_SHOT),
        of("long_campaign", tr("Long campaign"), hint=rescue_rule(variant)),
    )

    def sample_odds(house: House) -> tuple[Bar, ...]:
        risk = replace(variant, one_shot=house.figures["one_shot"]).risk(2)
        return (
            *shared.sample_odds(house),
            Bar(tr("Leaving play at a second Scar"), Fraction(risk, SIDES), "bad"),
        )

    return replace(shared, sample_odds=sample_odds)


def values(variant: FloodVariant) -> dict[str, DisplayText | int]:
    return {
        **page_values.page_values(variant),
        **{f"risk_{count}": percent(Fraction(variant.risk(count), SIDES)) for count in range(1, SIDES + 1)},
        "scar_die": _ONE_SHOT if variant.one_shot else _USUAL,
        "scar_limit": trn("One Scar per roll.", "{n} Scars per roll at most.", variant.scars_per_roll),
        "rescue": rescue_rule(variant) if variant.long_campaign else "",
    }


def aids(variant: FloodVariant, table: LoopTable) -> tuple[PlayAid, ...]:
    (roll,) = play_aids.play_aids(variant, table)
    scars = (variant.hints["scars"], _ONE_SHOT if variant.one_shot else _USUAL)
    return (roll, PlayAid(title=tr("Scars"), icon="heart-crack", sentences=scars))
