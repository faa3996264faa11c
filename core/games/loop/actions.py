"""All that is done outside a roll, and what it does to a campaign's state, in words for the log."""

from core.games.loop import sheet_actions
from core.games.loop.group import contest, lead, trouble
from core.games.loop.state import LoopAction
from core.games.loop.time import time_actions
from core.games.loop.variant import Variant
from core.model.errors import Refusal
from core.model.text import DisplayText, tr
from core.model.values import Json, Path


def actions(variant: Variant) -> tuple[LoopAction, ...]:
    group = (*trouble.actions(variant), *lead.ACTIONS, *contest.actions(variant))
    return (*time_actions.actions(variant), *sheet_actions.actions(variant), *group)


def explain_state(variant: Variant, path: Path, before: Json, after: Json) -> DisplayText:
    try:
        if path == ("lead_pools",):
            return lead.explain(before, after)
        if path == ("scores",):
            return contest.explain(variant, before, after)
        if path == ("hideout",):
            return tr("The gang has a new hideout.")
        if path == (variant.shared.key,):
            return tr("The group has a new {what}.", what=variant.shared.label)
        return trouble.explain(variant, path, before, after)
    except Refusal:
        # The patches of an imported log entry can hold anything.
        return ""
