"""What a Brigades campaign keeps besides its clocks: its level."""

from core.games.brigades.sheet import Brigadiste, CampaignLevel
from core.games.brigades.terms import CAMPAIGN_LEVELS
from core.model.fields import Choice, Field, Option
from core.model.text import tr
from core.model.values import Stored
from core.rules.game import GameAction
from core.rules.roll import Consequence
from core.rules.table import Table


class BrigadesState(Stored, frozen=True):
    level: CampaignLevel = "rebellion"


BrigadesTable = Table[Brigadiste, BrigadesState]
BrigadesAction = GameAction[Brigadiste, BrigadesState]
BrigadesConsequence = Consequence[Brigadiste, BrigadesState]


def level_choice(level: CampaignLevel, hidden: bool = False) -> Choice:
    return Choice(
        path=("level",),
        label=tr("Campaign level"),
        hint=tr("It sets the size of the 4R die."),
        value=level,
        options=tuple(Option(key, f"{name} (d{sides})") for key, (name, sides) in CAMPAIGN_LEVELS.items()),
        hidden=hidden,
    )


def settings(state: BrigadesState) -> tuple[Field, ...]:
    return (level_choice(state.level),)
