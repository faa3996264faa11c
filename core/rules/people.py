"""How a game describes the notebook's people, who have no sheet."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct, field

from core.model.documents import S, T
from core.model.forms.answers import Preset
from core.model.forms.fields import ActionButton, Field
from core.model.person_values import N
from core.model.text import DisplayText
from core.rules.table import Table


class Influence(Struct, frozen=True, kw_only=True):
    """One way in which a person bears on a roll."""

    # Unique among that person's.
    id: str
    label: DisplayText
    # The options that it sets. Players may read them, so they hold none of the GM's words.
    preset: Preset = field(default_factory=dict)
    helps: bool = False


class PeopleRules(Struct, Generic[S, T, N], frozen=True, kw_only=True):
    # Can be built with no argument. All of it is the GM's secret.
    values_type: type[N]
    # Paths are into the values, and every stored value has a field. The table may have no campaign.
    fields: Callable[[Table[S, T], N], tuple[Field, ...]]
    influences: Callable[[N], tuple[Influence, ...]]
    # Actions of the game that are offered beside the rolls.
    actions: Callable[[Table[S, T], N], tuple[ActionButton, ...]] = lambda table, values: ()
