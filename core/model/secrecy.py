"""Marks, on the stored types, the places that players may not see."""

from collections.abc import Mapping

from msgspec import Struct

from core.model.values import Json


class Secret(Struct, frozen=True):
    """Goes in a field's `Annotated`, and covers all that the field holds.

    `label: Annotated[Prose, Secret(unless=("place", "visible"))]` is secret except while the same
    record's `place` is "visible". The log for players follows the marks. Their screen is given
    the game's `public_state`, which the tests check against every mark.
    """

    # The name of another field of the record, then the values of it that make this one public.
    unless: tuple[str | bool, ...] = ()
    # A row of it is named to the players by a public roll made against it.
    until_rolled: bool = False

    def holds(self, record: Mapping[str, Json]) -> bool:
        return not self.unless or record.get(str(self.unless[0])) not in self.unless[1:]
