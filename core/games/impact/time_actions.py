"""Scenes and game sessions."""

from msgspec.structs import replace

from core.games.impact.state import ImpactAction
from core.model.text import tr
from core.rules.game import NEW_SCENE, NEW_SESSION, GameAction

ACTIONS: tuple[ImpactAction, ...] = (
    GameAction(
        id=NEW_SCENE,
        label=tr("New scene"),
        hint=tr("Carried bonuses are dropped."),
        place="time",
        resets=True,
        run=lambda table, _: table.update_each(table.everyone, lambda sheet: replace(sheet, bonuses=())),
    ),
    GameAction(id=NEW_SESSION, label=tr("New game session"), place="time", run=lambda table, _: table),
)
