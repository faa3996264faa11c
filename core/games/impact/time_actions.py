"""Scenes and game sessions."""

from msgspec.structs import replace

from core.games.impact.state import ImpactAction
from core.games.impact.variant import Variant
from core.model.text import tr
from core.rules.game import NEW_SCENE, NEW_SESSION, GameAction


def actions(variant: Variant) -> tuple[ImpactAction, ...]:
    drops = variant.scene_drops_bonuses
    return (
        GameAction(
            id=NEW_SCENE,
            label=tr("New scene"),
            hint=tr("Carried bonuses are dropped.") if drops else "",
            place="time",
            resets=drops,
            run=lambda table, _: table.update_each(
                table.everyone if drops else (), lambda sheet: replace(sheet, bonuses=())
            ),
        ),
        GameAction(id=NEW_SESSION, label=tr("New game session"), place="time", run=lambda table, _: table),
    )
