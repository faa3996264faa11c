"""The effects of a roll's outcome and flags, as consequences that the table can untick."""

from collections.abc import Callable, Iterator

from core.games.own.roll import paying
from core.games.own.roll.display import rolled_field
from core.games.own.roll.plan import Plan, names
from core.games.own.roll.playing import standings
from core.games.own.roll.pool import option_costs
from core.games.own.stored import OwnRoll
from core.games.rulebook.formulas import Effect
from core.model.definition import shown
from core.model.log.rolls import Decision
from core.model.text import join, tr
from core.rules.game import AnyConsequence, AnyTable
from core.rules.roll import Consequence


def consequences(plan: Plan, table: AnyTable, roll: OwnRoll) -> Iterator[AnyConsequence]:
    """Each effect reads the sheet as the ones before it would leave it."""
    standing = standings(plan, roll.pool, roll.moves)[-1]
    reader, purse = standing.reader, paying.purse_now(plan, table, roll)
    telling = plan.telling(plan.fields.secret, rolled_field(roll.options))
    taken = (step for step, times in zip(plan.steps, standing.taken, strict=True) if times)
    costs = (*option_costs(plan, roll.pool), *(one for step in taken for one in step.cost))
    effects = {f"roll:{one.target.id}": one for one in costs if one.verb == "roll"}
    for result in (reader.outcome, *reader.flags):
        for index, effect in enumerate(result.effects):
            effects[f"roll:{effect.target.id}" if effect.verb == "roll" else f"{result.of.id}:{index}"] = (
                effect
            )
    for key, effect in effects.items():
        amount, target = reader.now(effect.value, purse), effect.target.id
        label = paying.in_words(purse, effect, amount)
        if effect.verb == "roll":
            yield Consequence(id=key, label=label, opens={"roll": target, "trait": roll.options.trait})
            continue
        after, field = purse.after(effect, amount), purse.field(target)
        if not label or after.table == purse.table:
            continue
        boxes = paying.box_options(purse, target) if effect.verb == "tick" else ()
        tells = field.id not in plan.fields.secret and bool(names([effect.value]) & telling)
        is_real = bool(table.campaign if field.shared else table.find(purse.owner(target)))
        yield Consequence(
            id=key,
            label=join((label, tr("gives a secret away") if tells else "")),
            apply=_applying(plan, roll, effect, amount) if is_real else None,
            required=not is_real,
            choices=boxes if is_real else (),
            default=Decision(ticked=not tells, choice=str(boxes[0].id) if boxes and is_real else ""),
        )
        # Which box is ticked is still to be decided, so the next `tick` offers them all.
        purse = purse if tells or (boxes[1:] and is_real and _is_ticked_again(effects, key)) else after
    for drawing in (one.of for one in (reader.outcome, *reader.flags) if one.of.draw):
        label = tr("Draw from “{name}”", name=shown(drawing.draw))
        yield Consequence(id=f"{drawing.id}:draw", label=label, draws=drawing.draw)


def _is_ticked_again(effects: dict[str, Effect], key: str) -> bool:
    later = list(effects.values())[list(effects).index(key) + 1 :]
    return effects[key] in later


def _applying(
    plan: Plan, roll: OwnRoll, effect: Effect, amount: int
) -> Callable[[AnyTable, Decision], AnyTable]:
    def apply(table: AnyTable, decision: Decision) -> AnyTable:
        return paying.purse_now(plan, table, roll).after(effect, amount, decision.choice).written_to(table)

    return apply
