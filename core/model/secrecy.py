"""Marks, on the stored types, the places that players may not see."""

from msgspec import Struct


class Secret(Struct, frozen=True):
    """Goes in a field's `Annotated`, and covers all that the field holds.

    `label: Annotated[Prose, Secret(unless=("place", "visible"))]` is secret except while the same
    record's `place` is "visible". The mark hides nothing by itself: `core.public` and each game's
    `public_state` do, and the tests check them against every mark.
    """

    # The name of another field of the record, then the values of it that make this one public.
    unless: tuple[str | bool, ...] = ()
    # Players may know how many rows it has, as of a deck, but neither what they are nor their order.
    counted: bool = False

    def holds_in(self, record: Struct) -> bool:
        return not self.unless or getattr(record, str(self.unless[0])) not in self.unless[1:]
