"""What a Brigades campaign keeps besides its clocks: its level."""

from core.fields import Choice, Field, Option
from core.game import Verb
from core.games.brigades.sheet import Brigadiste, CampaignLevel
from core.games.brigades.terms import CAMPAIGN_LEVELS
from core.table import Table
from core.text import tr
from core.values import Stored


class BrigadesState(Stored, frozen=True):
    level: CampaignLevel = "rebellion"


BrigadesTable = Table[Brigadiste, BrigadesState]
BrigadesVerb = Verb[Brigadiste, BrigadesState]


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
