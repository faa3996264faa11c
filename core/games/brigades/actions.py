"""All that is done outside a roll."""

from core.games.brigades import sheet_actions, time_actions
from core.games.brigades.downtime import DOWNTIME

ACTIONS = (*time_actions.ACTIONS, DOWNTIME, sheet_actions.BUY)
