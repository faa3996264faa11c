"""The budget that keeps exact odds from hanging the window."""

from core.model.errors import Refusal
from core.model.text import tr

# A unit is about one addition to a table of cases: a tenth of a microsecond or two.
AT_A_CLICK = 1_000_000
ON_THE_COMMAND_LINE = 60_000_000


class TooMuchWork(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("This roll has too many possible results to work out its odds."))


class Budget:
    def __init__(self, units: int = AT_A_CLICK) -> None:
        self._left = units

    def spend(self, units: int) -> None:
        """To be called before the work, so that none is started that cannot be afforded."""
        if units > self._left:
            raise TooMuchWork
        self._left -= units
