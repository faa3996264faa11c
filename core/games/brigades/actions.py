"""All that is done outside a roll."""

from core.games.brigades import sheet_actions, time_actions
from core.games.brigades.downtime import downtime
from core.games.brigades.state import BrigadesAction
from core.games.brigades.variant import Variant


def actions(variant: Variant) -> tuple[BrigadesAction, ...]:
    return (*time_actions.actions(variant), downtime(variant), sheet_actions.buy(variant))
