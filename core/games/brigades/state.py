"""What a Brigades campaign keeps besides its clocks: its level, the Hub, and the Autorité's avatars."""

from typing import Annotated, Literal

from msgspec import field

from core.games.brigades.sheet import AddedBases, BaseValue, Brigadiste, CampaignLevel
from core.games.brigades.terms import BASES
from core.model.own_values import HasOwnValues
from core.model.rows import ListRow
from core.model.secrecy import Secret
from core.model.values import Path, Prose, RowsOf, Stored
from core.rules.game import GameAction
from core.rules.roll import Consequence
from core.rules.table import Table

Rank = Literal["middle", "high", "systemic_n6", "systemic_n7"]


class Hub(Stored, frozen=True):
    name: Prose = ""
    ce: BaseValue = 0
    cc: BaseValue = 0
    cs: BaseValue = 0
    cr: BaseValue = 0
    # The capitals that the book lacks.
    added: AddedBases = field(default_factory=dict)

    def capital(self, capital_id: str) -> int:
        return int(getattr(self, capital_id)) if capital_id in BASES else self.added.get(capital_id, 0)


def hub_path(capital_id: str) -> Path:
    """Where the state stores that capital of the Hub."""
    return ("hub", capital_id) if capital_id in BASES else ("hub", "added", capital_id)


class Avatar(ListRow, frozen=True):
    name: Prose = ""
    rank: Rank = "middle"


class WeakPoint(ListRow, frozen=True):
    """What the Brigade has learnt about the Autorité."""

    words: Prose = ""


class BrigadesState(HasOwnValues, frozen=True):
    level: CampaignLevel = "rebellion"
    hub: Hub = Hub()
    avatars: Annotated[RowsOf[Avatar], Secret(until_rolled=True)] = ()
    weak_points: RowsOf[WeakPoint] = ()


BrigadesTable = Table[Brigadiste, BrigadesState]
BrigadesAction = GameAction[Brigadiste, BrigadesState]
BrigadesConsequence = Consequence[Brigadiste, BrigadesState]
