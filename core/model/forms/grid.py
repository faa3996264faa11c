"""Fields set out in rows and columns."""

from collections.abc import Mapping

from core.model.forms.fields import Group
from core.model.text import DisplayText
from core.model.values import Path


class Grid(Group, frozen=True, kw_only=True):
    # Their titles.
    rows: tuple[DisplayText, ...]
    columns: tuple[DisplayText, ...]
    # By each field's path, its row and its column. Those of one cell stand one under the other.
    places: Mapping[Path, tuple[int, int]]
