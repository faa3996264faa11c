"""The hideout, which belongs to the whole gang."""

from msgspec.structs import replace

from core.games.loop.state import LoopAction, LoopTable
from core.games.loop.variant import Variant
from core.model.forms.answers import Answers
from core.model.forms.fields import Field
from core.model.text import tr
from core.rules.game import GameAction
from core.rules.record_fields import Questions


def of_gang(table: LoopTable) -> str:
    """Until the campaign names one, it is the first that a Kid's sheet does."""
    named = (table.state.hideout if table.state else "", *(one.sheet.hideout for one in table.party))
    return next((hideout for hideout in named if hideout.strip()), "")


def _ask(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    ask = Questions(answers, hideout=of_gang(table))
    return (ask.text("hideout", tr("Hideout"), lines=3, hint=tr("Where the gang is safe")),)


def _move_in(table: LoopTable, answers: Answers) -> LoopTable:
    """It reaches each Kid's sheet, except where a player has written something else."""
    old, new = of_gang(table).strip(), answers.text("hideout")
    sharing = (one for one in table.characters if not one.npc and one.sheet.hideout.strip() in ("", old))
    moved = table.update_each(sharing, lambda kid: replace(kid, hideout=new))
    return moved.with_state(replace(table.own_state, hideout=new))


def action(variant: Variant) -> LoopAction:
    return GameAction(
        id="hideout",
        label=tr("The gang’s hideout"),
        hint=variant.hints["hideout"],
        place="panel",
        ask=_ask,
        run=_move_in,
    )
