"""The text that belongs to the whole gang: its hideout or, in the Flood, its Friction."""

from functools import partial

from core.games.loop.state import LoopAction, LoopTable
from core.games.loop.variant import Variant
from core.model.forms.answers import Answers
from core.model.forms.fields import Field
from core.model.values import set_at
from core.rules.game import GameAction
from core.rules.record_fields import Questions


def of_gang(variant: Variant, table: LoopTable) -> str:
    """Until the campaign names one, it is the first that a Kid's sheet does."""
    records = (table.state, *(one.sheet for one in table.party))
    return next((text for one in records if one and (text := variant.shared.of(one)).strip()), "")


def _ask(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    shared = variant.shared
    ask = Questions(answers, **{shared.key: of_gang(variant, table)})
    return (ask.text(shared.key, shared.label, lines=3, hint=shared.prompt),)


def _write(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    """It reaches each Kid's sheet, except where a player has written something else."""
    shared = variant.shared
    old, new = of_gang(variant, table).strip(), answers.text(shared.key)
    sharing = (one for one in table.characters if not one.npc and shared.of(one.sheet).strip() in ("", old))
    moved = table.update_each(sharing, lambda kid: set_at(kid, (shared.key,), new))
    return moved.with_state(set_at(table.own_state, (shared.key,), new))


def action(variant: Variant) -> LoopAction:
    return GameAction(
        id=variant.shared.key,
        label=variant.shared.title,
        hint=variant.hints[variant.shared.key],
        place="panel",
        ask=partial(_ask, variant),
        run=partial(_write, variant),
    )
