"""All that is done outside a roll."""

from core.games.impact import sheet_actions, time_actions
from core.games.impact.challenge import endings, gm_actions, player_actions
from core.games.impact.decks import deck_actions, hand_actions

ACTIONS = (
    *time_actions.ACTIONS,
    *sheet_actions.ACTIONS,
    *deck_actions.ACTIONS,
    *hand_actions.ACTIONS,
    *gm_actions.ACTIONS,
    *player_actions.ACTIONS,
    *endings.ACTIONS,
)
