"""The sheet of a table's own game: a card for each section, and a badge on what rolls."""

from msgspec.structs import replace

from core.games.own.traits import traits_of
from core.games.rulebook.editors import editor
from core.games.rulebook.layout import spread
from core.games.rulebook.own_fields import OwnFields, name_of
from core.games.rulebook.values import Values
from core.model.definition import Definition, FieldDefinition, SectionDefinition
from core.model.forms.fields import ActionButton, Field, Rows, Section, TextBox
from core.model.text import DisplayText, excerpt, join, tr
from core.model.values import Stored

_WIDTH = 12
# More fields than this make a card too tall, so they go on in another.
_TALLEST = 12


def by_section(definition: Definition) -> list[tuple[SectionDefinition, list[FieldDefinition]]]:
    """The fields of a sheet. Those that name no section come first, in one whose id is empty."""
    sections = {"": SectionDefinition(id="")} | {one.id: one for one in definition.sections}
    found: dict[str, list[FieldDefinition]] = {key: [] for key in sections}
    for field in definition.fields:
        if not field.shared:
            found.setdefault(field.section, []).append(field)
    return [(sections.get(key, SectionDefinition(id=key)), some) for key, some in found.items() if some]


def title_of(section: SectionDefinition) -> DisplayText:
    return name_of(section) or tr("Character")


def _with_badge(values: Values, field: FieldDefinition) -> Field:
    part = editor(values, field)
    if not field.roll:
        return part
    buttons = [
        ActionButton(
            # A computed field's number stands just beside its badge.
            label=tr("Throw") if field.kind == "computed" and not field.plus else one.worth,
            preset={"roll": field.roll, "trait": one.key},
            hint=tr("Roll {trait}", trait=one.label),
        )
        for one in traits_of(values, field)
    ]
    if not isinstance(part, Rows):
        return replace(part, action=buttons[0])
    rows = (
        replace(row, fields=(replace(row.fields[0], action=button), *row.fields[1:]))
        for row, button in zip(part.rows, buttons, strict=False)
    )
    return replace(part, rows=tuple(rows))


def sections(fields: OwnFields, sheet: Stored) -> tuple[Section, ...]:
    values, cards = Values(fields, sheet), []
    for section, some in by_section(fields.definition):
        parts = [_with_badge(values, one) for one in some]
        icon = ""
        if len(parts) == 1 and str(parts[0].label) == str(title_of(section)):
            icon, parts = parts[0].icon, [replace(parts[0], bare=True, icon="")]
        wide = any(isinstance(one, Rows | TextBox) for one in parts)
        count = -(-len(parts) // _TALLEST)
        height = -(-len(parts) // count)
        cards += [
            Section(
                id=f"+{section.id}:{start}" if start else f"+{section.id}",
                title=title_of(section),
                icon=icon,
                span=_WIDTH // (2 if wide else 3),
                fields=tuple(parts[start : start + height]),
            )
            for start in range(0, len(parts), height)
        ]
    return tuple(card for line in spread(cards, 3) for card in line)


def summary(fields: OwnFields, sheet: Stored) -> DisplayText:
    """The first choice and the first text that players may read, as a calling and a concept."""
    values = Values(fields, sheet)
    public = [one for one in fields.definition.fields if not one.shared and one.id not in fields.secret]
    firsts = (
        [one for one in public if one.kind == kind and not one.resets][:1] for kind in ("choice", "text")
    )
    return join(excerpt(editor(values, one).shown(), 40) for some in firsts for one in some)
