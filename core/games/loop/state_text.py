"""A change to a campaign's state, in words for the log."""

from core.games.loop.group import contest, lead, trouble
from core.model.errors import Refusal
from core.model.text import DisplayText, tr
from core.model.values import Json, Path


def explain_state(path: Path, before: Json, after: Json) -> DisplayText:
    try:
        if path == ("lead_pools",):
            return lead.explain(before, after)
        if path == ("scores",):
            return contest.explain(before, after)
    except Refusal:
        # The patches of an imported log entry can hold anything.
        return ""
    if path == ("hideout",):
        return tr("The gang has a new hideout")
    return trouble.explain_state(path, before, after)
