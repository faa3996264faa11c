"""The values of the fields that a rulebook adds. They are stored by id, whatever the rulebook says now."""

from typing import Annotated

from msgspec import Meta, field

from core.model.definition import OwnId, Whole
from core.model.rows import ListRow
from core.model.secrecy import Secret
from core.model.values import Prose, RowsOf, Stored

_IF_SECRET = Secret(unless=("secret", False))


class OwnRow(ListRow, frozen=True):
    name: Prose = ""
    note: Prose = ""
    number: Whole = 0


class OwnValue(Stored, frozen=True, kw_only=True):
    """Each kind of field has its own key, so a field that changes kind loses nothing. None is its start."""

    # The field's, as last seen: the value can still be read, and stays secret, once the field is gone.
    name: Prose = ""
    secret: bool = False
    number: Annotated[Whole | None, _IF_SECRET] = None
    text: Annotated[Prose | None, _IF_SECRET] = None
    ticked: Annotated[bool | None, _IF_SECRET] = None
    chosen: Annotated[OwnId | None, _IF_SECRET] = None
    ticks: Annotated[RowsOf[OwnId], _IF_SECRET] = ()
    rows: Annotated[RowsOf[OwnRow], _IF_SECRET] = ()


class HasOwnValues(Stored, frozen=True, kw_only=True):
    """Base of a sheet, and of a campaign's state, in a game that a rulebook can vary."""

    own: Annotated[dict[OwnId, OwnValue], Meta(max_length=5000)] = field(default_factory=dict)
