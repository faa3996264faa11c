"""All that is done outside a roll."""

from core.games.loop import contest, lead, sheet_actions, time_actions, trouble

ACTIONS = (
    *time_actions.ACTIONS,
    *sheet_actions.ACTIONS,
    *trouble.ACTIONS,
    *lead.ACTIONS,
    *contest.ACTIONS,
)
