"""All that is done outside a roll."""

from core.games.impact import sheet_actions, time_actions
from core.games.impact.challenge import endings, gm_actions, player_actions
from core.games.impact.decks import deck_actions, hand_actions
from core.games.impact.state import ImpactAction
from core.games.impact.variant import Variant


def actions(variant: Variant) -> tuple[ImpactAction, ...]:
    return (
        *time_actions.actions(variant),
        *sheet_actions.actions(variant),
        *deck_actions.actions(variant),
        *hand_actions.actions(variant),
        *gm_actions.actions(variant),
        *player_actions.actions(variant),
        *endings.ACTIONS,
    )
