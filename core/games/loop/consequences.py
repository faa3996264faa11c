"""What follows from a roll: conditions, and successes against an Extended Trouble."""

from core.games.loop import trouble
from core.games.loop.roll_steps import LoopRoll, outcome, successes
from core.games.loop.sheet import Kid, take_condition
from core.games.loop.sheet_actions import condition_options
from core.games.loop.state import LoopConsequence, LoopTable
from core.model.documents import shown_name
from core.model.rolls import Decision
from core.model.text import DisplayText, tr, trn
from core.rules.roll import Consequence
from core.rules.table import SOMEONE_ELSE


def consequences(table: LoopTable, roll: LoopRoll) -> tuple[LoopConsequence, ...]:
    found = []
    options = roll.options
    if table.actor and options.threat and outcome(roll) == "failure":
        for role, character_id in (("condition", table.actor_id), ("helper", options.helper)):
            if (one := table.find(character_id)) and not one.sheet.broken:
                found.append(_condition_for(role, one.id, shown_name(one.name), one.sheet))
        if options.helper == SOMEONE_ELSE:
            name = options.helper_name or tr("The helper")
            found.append(
                Consequence(
                    id="helper", label=tr("{name} takes a condition too, on their own sheet", name=name)
                )
            )
    if (
        (ongoing := trouble.current(table))
        and ongoing.id == roll.pool.trouble
        and ongoing.awaits(table.actor_id)
    ):
        count = successes(roll)
        label = trn("{n} success against the Trouble", "{n} successes against the Trouble", count)
        found.append(
            Consequence(id="trouble", label=label, apply=lambda now, _: trouble.add_share(now, count))
        )
    return tuple(found)


def _condition_for(role: str, character_id: str, name: DisplayText, kid: Kid) -> LoopConsequence:
    return Consequence(
        id=role,
        label=tr("{name} takes a condition", name=name),
        choices=condition_options(kid),
        default=Decision(choice=kid.next_conditions[0]),
        apply=lambda table, decision: table.update(
            character_id, lambda now: take_condition(now, decision.choice)
        ),
    )
