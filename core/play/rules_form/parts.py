"""The parts of the form, in the order of its list."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from core.games.rulebook.faults import Fault
from core.games.rulebook.own_fields import name_of
from core.model.definition import RollDefinition
from core.model.forms.fields import Section
from core.model.text import DisplayText, tr
from core.model.values import Path
from core.play.rules_form.additions import addition_cards, name_cards, term_cards
from core.play.rules_form.draft import Draft
from core.play.rules_form.effects import event_cards, modifier_cards
from core.play.rules_form.figures import figure_cards
from core.play.rules_form.form import Form, is_under
from core.play.rules_form.own_fields import field_cards
from core.play.rules_form.rolls import roll_cards
from core.play.rules_form.sheet import identity_cards, sheet_cards
from core.rules.game import AnyGame
from core.rules.house import Figure


class Part(Struct, frozen=True):
    title: DisplayText
    icon: str
    # What it edits, by the file's keys.
    paths: tuple[Path, ...]
    cards: Callable[[Form], Iterable[Section]]
    roll: RollDefinition | None = None

    @property
    def key(self) -> Path:
        """Tells it from the others, from one edit to the next."""
        return ("roll", self.roll.id) if self.roll else self.paths[0]

    def changes(self, draft: Draft) -> int:
        """How many things in it differ from the book."""
        if draft.is_whole_game:
            return 0
        values = (one for path in self.paths if (one := draft.get(path)) is not None)
        return sum(len(one) if isinstance(one, list) else 1 for one in values)

    def holds(self, fault: Fault) -> bool:
        return any(is_under(fault.path, path) for path in self.paths)

    def has_fault(self, draft: Draft) -> bool:
        return any(map(self.holds, draft.faults))


def parts_of(draft: Draft) -> list[Part]:
    if not draft.is_whole_game:
        return _parts_of_house_rules(draft.book)
    rolls = enumerate(draft.definition.rolls)
    return [
        Part(tr("Name and colour"), "info", (("name",), ("colour",), ("id",)), identity_cards),
        Part(tr("The sheet"), "id-card", (("field",), ("section",)), sheet_cards),
        *(Part(name_of(one), "dices", (("roll", at),), partial(roll_cards, at), one) for at, one in rolls),
        Part(tr("Time passes"), "hourglass", (("event",),), event_cards),
    ]


def _parts_of_house_rules(book: AnyGame) -> list[Part]:
    rules = book.house_rules
    groups: dict[str, list[Figure]] = {}
    for figure in rules.figures:
        groups.setdefault(str(figure.group), []).append(figure)
    parts = [
        Part(
            title, "sliders-horizontal", tuple(("set", one.id) for one in group), partial(figure_cards, group)
        )
        for title, group in groups.items()
    ]
    parts += [
        Part(one.title, "list-plus", (("add", one.id),), partial(addition_cards, one))
        for one in rules.additions
    ]
    if rules.terms:
        paths = (("hide",), *(("rename", key) for key in rules.terms))
        parts.append(Part(tr("Rename or hide"), "pencil", paths, term_cards))
    return [
        *parts,
        Part(tr("Added fields"), "id-card", (("field",),), field_cards),
        Part(tr("Modifiers"), "diff", (("modifier",),), modifier_cards),
        Part(tr("Time passes"), "hourglass", (("event",),), event_cards),
        Part(tr("Name of these rules"), "info", (("name",),), name_cards),
    ]
