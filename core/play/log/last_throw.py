"""Finds the latest throw of dice in a log."""

from core.model.log.entry import AnyEntry
from core.storage.library import LogScope
from core.workspace import Workspace


def last_throw(workspace: Workspace, scope: LogScope) -> AnyEntry | None:
    """The newest roll, plain dice or event that threw dice, among those that still count."""

    def threw_dice(entry: AnyEntry) -> bool:
        actions = workspace.game_of(entry).actions if entry.event and entry.game else ()
        return bool(entry.roll or entry.plain) or any(one.throws and one.id == entry.event for one in actions)

    return next((one for one in workspace.whole_log(scope) if one.counts and threw_dice(one)), None)
