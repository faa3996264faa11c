"""All that is done outside a roll."""

from core.games.loop import sheet_actions
from core.games.loop.group import contest, lead, trouble
from core.games.loop.time import time_actions

ACTIONS = (
    *time_actions.ACTIONS,
    *sheet_actions.ACTIONS,
    *trouble.ACTIONS,
    *lead.ACTIONS,
    *contest.ACTIONS,
)
