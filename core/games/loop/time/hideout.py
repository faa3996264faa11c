"""The hideout, which belongs to the whole gang."""

from msgspec.structs import replace

from core.games.loop.state import LoopAction, LoopTable, own_state
from core.games.loop.variant import Variant
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, TextBox
from core.model.text import tr
from core.rules.game import GameAction


def of_gang(table: LoopTable) -> str:
    """Until the campaign names one, it is the first that a Kid's sheet does."""
    named = (table.state.hideout if table.state else "", *(one.sheet.hideout for one in table.party))
    return next((hideout for hideout in named if hideout.strip()), "")


def _ask(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    value = answers.text("hideout", of_gang(table))
    return (
        TextBox(
            path=("hideout",), label=tr("Hideout"), value=value, lines=3, hint=tr("Where the gang is safe")
        ),
    )


def _move_in(table: LoopTable, answers: Answers) -> LoopTable:
    """It reaches each Kid's sheet, except where a player has written something else."""
    old, new = of_gang(table).strip(), answers.text("hideout")
    sharing = (one for one in table.characters if not one.npc and one.sheet.hideout.strip() in ("", old))
    moved = table.update_each(sharing, lambda kid: replace(kid, hideout=new))
    return moved.with_state(replace(own_state(table), hideout=new))


def action(variant: Variant) -> LoopAction:
    return GameAction(
        id="hideout",
        label=tr("The gang’s hideout"),
        hint=variant.hints["hideout"],
        place="panel",
        ask=_ask,
        run=_move_in,
    )
