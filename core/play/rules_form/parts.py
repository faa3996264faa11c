"""The parts of the form, in the order of its list."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from core.model.forms.fields import Section
from core.model.text import DisplayText, tr
from core.model.values import Path
from core.play.rules_form.additions import addition_cards, name_cards, term_cards
from core.play.rules_form.draft import Draft
from core.play.rules_form.effects import event_cards, modifier_cards
from core.play.rules_form.figures import figure_cards
from core.play.rules_form.form import Form, is_under
from core.play.rules_form.own_fields import field_cards
from core.rules.game import AnyGame
from core.rules.house import Figure


class Part(Struct, frozen=True):
    title: DisplayText
    icon: str
    # What it edits, by the file's keys.
    paths: tuple[Path, ...]
    cards: Callable[[Form], Iterable[Section]]

    def changes(self, draft: Draft) -> int:
        """How many things in it differ from the book."""
        values = (one for path in self.paths if (one := draft.get(path)) is not None)
        return sum(len(one) if isinstance(one, list) else 1 for one in values)

    def has_fault(self, draft: Draft) -> bool:
        return any(is_under(fault.path, path) for fault in draft.faults for path in self.paths)


def parts_of(book: AnyGame) -> list[Part]:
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
