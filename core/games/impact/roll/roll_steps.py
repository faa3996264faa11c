"""The throw, what it costs, and how its dice are read."""

from fractions import Fraction

from msgspec.structs import replace

from core.games.impact import wounds
from core.games.impact.cards import DeckCard
from core.games.impact.challenge import board
from core.games.impact.roll import odds, pool
from core.games.impact.roll.pool import Options, Pool
from core.games.impact.sheet import Sheet
from core.games.impact.state import ImpactTable
from core.games.impact.terms import ALL_OUTCOMES, DICE, OUTCOMES, SUCCESSES, Outcome
from core.games.impact.variant import Variant
from core.model.forms.fields import Option, options_of
from core.model.log.rolls import MAX_POOL, Roll
from core.model.text import DisplayText, join, tr, trn
from core.rules.dice import Dice
from core.rules.roll import Step

ImpactRoll = Roll[Options, Pool]
FORGOTTEN: dict[str, DisplayText] = {
    f"extra_{kind}": tr("A forgotten {die}", die=name) for kind, (name, _) in DICE.items()
}
STEP_NAMES: dict[str, DisplayText] = {"throw": tr("Throw"), "announce": tr("Outcome announced"), **FORGOTTEN}
# A Critical is the one outcome that does not tell whether two twists gave a Spark.
TWISTED_CRITICAL = "twisted_critical"
ANNOUNCEMENTS = (
    *options_of({key: name for key, (name, _) in OUTCOMES.items()}),
    Option(TWISTED_CRITICAL, tr("Critical, with two twists")),
)


def best(roll: ImpactRoll) -> int:
    return max(roll.faces("d6") + roll.faces("star"), default=0)


def twists(variant: Variant, roll: ImpactRoll) -> int:
    return sum(face >= variant.twist_from for face in roll.faces("twist"))


def announced(roll: ImpactRoll) -> str:
    """What was announced in place of a throw; empty for dice that were thrown or typed here."""
    return next((move.choice for move in roll.moves if move.step == "announce"), "")


def gives_spark(variant: Variant, roll: ImpactRoll) -> bool:
    return twists(variant, roll) >= 2 or announced(roll) in ("disaster", TWISTED_CRITICAL)


def outcome(variant: Variant, roll: ImpactRoll) -> Outcome | None:
    if not roll.moves:
        return None
    if told := announced(roll):
        return next((one for one in ALL_OUTCOMES if one == told), "critical")
    if 6 in roll.faces("star") or roll.faces("d6").count(6) >= 2:
        return "critical"
    if twists(variant, roll) >= 2:
        return "disaster"
    if best(roll) >= variant.success_from and 10 not in roll.faces("wound"):
        return "complication" if twists(variant, roll) else "success"
    return "opportunity" if twists(variant, roll) else "failure"


def counts(roll: ImpactRoll) -> dict[str, int]:
    """The pool, with the dice that were added as forgotten."""
    added = [move.step for move in roll.moves]
    return {kind: count + added.count(f"extra_{kind}") for kind, count in roll.pool.counts.items()}


def _dice(kind: str, count: int) -> Dice:
    name, sides = DICE[kind]
    return Dice(kind, sides, count, name)


def steps(variant: Variant, table: ImpactTable, roll: ImpactRoll) -> tuple[Step, ...]:
    if roll.moves:
        return ()
    cost = _cost(table.sheet, roll.options) if table.sheet else ""
    if roll.options.announced:
        return (
            Step(
                id="announce",
                label=tr("Announce the outcome"),
                cost=cost,
                choices=ANNOUNCEMENTS,
                primary=True,
            ),
        )
    thrown = roll.pool.counts
    chances = odds.outcomes(variant, **thrown)
    return (
        Step(
            id="throw",
            label=trn("Roll {n} die", "Roll {n} dice", sum(thrown.values())),
            dice=tuple(_dice(kind, count) for kind, count in thrown.items() if count),
            cost=cost,
            chance=sum((chances[one] for one in SUCCESSES), Fraction(0)),
            primary=True,
        ),
    )


def _card_from_hand(sheet: Sheet, options: Options) -> DeckCard | None:
    return sheet.opportunity_card if options.opportunity in ("hand", True) else None


def _cost(sheet: Sheet, options: Options) -> DisplayText:
    sparks, bonuses = len(options.sparks), len(pool.bonuses_used(sheet, options))
    spent = (
        trn("{n} Spark", "{n} Sparks", sparks) if sparks else "",
        trn("{n} bonus", "{n} bonuses", bonuses) if bonuses else "",
        tr("the Opportunity card") if _card_from_hand(sheet, options) else "",
    )
    return join(spent, ", ")


def forgotten(roll: ImpactRoll) -> tuple[Step, ...]:
    if announced(roll) or sum(counts(roll).values()) >= MAX_POOL:
        return ()
    return tuple(
        Step(id=step, label=label, dice=(_dice(step.removeprefix("extra_"), 1),))
        for step, label in FORGOTTEN.items()
    )


def pay(table: ImpactTable, roll: ImpactRoll) -> ImpactTable:
    if roll.moves[-1].step not in ("throw", "announce"):
        return table
    if roll.options.opportunity_discarded and (card := pool.challenge_opportunity(table, roll.options)):
        table = board.discard(table, card)
    return table.update(table.actor_id, lambda sheet: _spend(sheet, roll.options))


def _spend(sheet: Sheet, options: Options) -> Sheet:
    used = pool.bonuses_used(sheet, options)
    if played := _card_from_hand(sheet, options):
        sheet = sheet.without(played)
    return replace(
        wounds.after_throw(sheet),
        sparks=sheet.sparks - len(options.sparks),
        bonuses=tuple(bonus for bonus in sheet.bonuses if not any(bonus is one for one in used)),
    )
