"""A Teen and a campaign of the Flood, as they are stored. `pride` and its kin hold the Shame."""

from typing import Annotated

from msgspec import Meta

from core.games.loop.sheet import MAX_AGE, MAX_LUCK, Kid
from core.games.loop.state import LoopState
from core.games.loop.terms import OWN_TYPE
from core.model.own_values import one_of
from core.model.rows import ListRow
from core.model.text import DisplayText, tr, trc
from core.model.values import Prose, RowsOf

TYPES: dict[str, tuple[DisplayText, tuple[str, ...]]] = {
    "hacker": (tr("Hacker"), ("program", "calculate", "comprehend")),
    "jock": (tr("Jock"), ("force", "move", "lead")),
    "wolf": (tr("Lone Wolf"), ("sneak", "comprehend", "empathize")),
    "motorhead": (tr("Motorhead"), ("tinker", "calculate", "charm")),
    "partyanimal": (tr("Party Animal"), ("move", "contact", "lead")),
    "raver": (tr("Raver"), ("tinker", "contact", "charm")),
    "rocker": (trc("teen", "Rocker"), ("move", "empathize", "investigate")),
    "seeker": (tr("Seeker"), ("investigate", "empathize", "lead")),
    "snob": (tr("Snob"), ("charm", "contact", "comprehend")),
    "streetkid": (tr("Street Kid"), ("force", "sneak", "investigate")),
}
SIDES = 6


class Scar(ListRow, frozen=True):
    name: Prose = ""
    # It has given its success.
    accepted: bool = False
    # A d6 that shows this or less removes the Teen from play, as the rules stood when the Scar was gained.
    risk: Annotated[int, Meta(ge=0, le=SIDES)] = 0
    # What that d6 showed. 0 until it is thrown.
    die: Annotated[int, Meta(ge=0, le=SIDES)] = 0

    @property
    def awaits_die(self) -> bool:
        return 0 < self.risk < SIDES and not self.die


class Teen(Kid, frozen=True, kw_only=True):
    type: Annotated[str, one_of("", *TYPES, OWN_TYPE)] = ""
    age: Annotated[int, Meta(ge=1, le=MAX_AGE)] = 16
    luck: Annotated[int, Meta(ge=0, le=MAX_LUCK)] = 0
    friction: Prose = ""
    scars: RowsOf[Scar] = ()
    # Out of play. The table says what that means, and nothing is deleted.
    removed: bool = False
    # In this game session, which earns XP.
    was_broken: bool = False


class FloodState(LoopState, frozen=True):
    friction: Prose = ""


def as_teen(kid: Kid) -> Teen:
    """The family's rules hand a Flood's sheets on as `Kid`s."""
    assert isinstance(kid, Teen)
    return kid
