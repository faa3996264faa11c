"""Several choices of a roll, shown as one set of options."""

from core.model.forms.fields import Choice, Group, Option
from core.model.text import tr

# A game that has `Slots` with one of these as their path gets the notebook's people among them.
AGAINST, HELPED_BY = "against", "helped_by"
Edit = tuple[Choice, str | int]
"""A choice, and the value to give it."""


class Slots(Group, frozen=True, kw_only=True):
    """Each click fills one of `fields`, which are choices whose empty value is "".

    They may offer the same options, as two tools do, or different ones, as a rival and an NPC do.
    """

    # How many can be filled at once.
    most: int = 1
    bare: bool = False
    # The ids of options that are too many to draw. A search finds them.
    searched: frozenset[str] = frozenset()

    @property
    def choices(self) -> list[Choice]:
        return [one for one in self.fields if isinstance(one, Choice)]

    @property
    def drawn_options(self) -> tuple[Option, ...]:
        """Each one once, as the first choice to offer it describes it."""
        found: dict[str | int, Option] = {}
        for choice in self.choices:
            for option in choice.options:
                found.setdefault(option.id, option)
        # A roll being corrected can hold what the sheet has lost since, and must be able to drop it.
        for chosen in self.value:
            found.setdefault(chosen, Option(chosen, tr("No longer offered")))
        return tuple(option for option in found.values() if option.id != "")

    @property
    def value(self) -> tuple[str | int, ...]:
        return tuple(one.value for one in self.choices if one.value != "")

    @property
    def shares_options(self) -> bool:
        offered = [option.id for one in self.choices for option in one.options if option.id != ""]
        return len(set(offered)) < len(offered)

    def after_click(self, clicked: str | int) -> list[Edit]:
        """Takes the option, or gives it back. When there is no room left, the last one gives way."""
        filled = [one for one in self.choices if one.value != ""]
        if clicked in self.value:
            return [(one, "") for one in filled if one.value == clicked]
        offering = [one for one in self.choices if _offers(one, clicked)]
        if not offering:
            return []
        slot = next((one for one in offering if one.value == ""), offering[-1])
        others = [one for one in filled if one is not slot]
        return [*((one, "") for one in others[self.most - 1 :]), (slot, clicked)]

    @property
    def repeats(self) -> int:
        """How many times the last option is taken."""
        return self.value.count(self.value[-1]) if self.value else 0

    def repeating(self) -> list[Edit]:
        """Takes the last option once more or, with no room left, only once. Empty where it cannot repeat."""
        if not self.value:
            return []
        last = self.value[-1]
        more: list[Edit] = [(one, last) for one in self.choices if one.value == "" and _offers(one, last)]
        fewer: list[Edit] = [(one, "") for one in self.choices if one.value == last]
        return more[:1] or fewer[1:]


def _offers(choice: Choice, option_id: str | int) -> bool:
    return any(option.id == option_id and not option.disabled for option in choice.options)
