"""Describes an added field to the window and to paper, as one of the form's fields."""

from typing import Any

from core.games.rulebook.own_fields import choices_of, name_of, path_of_value, sizes_of
from core.games.rulebook.values import Values
from core.model.definition import FieldDefinition, shown
from core.model.forms.fields import (
    Chips,
    Choice,
    Counter,
    Field,
    Group,
    Note,
    Option,
    Rating,
    Rows,
    TextBox,
    Toggle,
)
from core.model.own_values import OwnRow
from core.model.text import DisplayText, join, tr

# More dots than this are hard to count, and more chips take too much room.
_MOST_DOTS = 10
_MOST_CHIPS = 6
_GONE = tr("The rules no longer have this choice.")
_KEPT_SECRET = tr(
    "It was secret under other rules. Until you change it, it stays so, and no modifier counts it."
)


def editor(values: Values, field: FieldDefinition) -> Field:
    is_kept_secret = values.stored(field).secret and field.id not in values.fields.secret
    secret = is_kept_secret or field.id in values.fields.secret
    look: dict[str, Any] = {
        "path": path_of_value(field),
        "label": name_of(field),
        "hint": join((shown(field.hint), _KEPT_SECRET), "\n") if is_kept_secret else shown(field.hint),
        "icon": "eye-off" if secret else "",
    }
    number = values.numbers[field.id]
    options = tuple(Option(one.id, name_of(one)) for one in choices_of(field))
    match field.kind:
        case "text":
            return TextBox(
                **look, value=values.text(field), lines=2, suggestions=tuple(map(shown, field.ideas))
            )
        case "computed":
            # A sheet is described without its campaign, unless by `Game.in_state`.
            unknown = field.id in values.fields.of_table and not (field.shared or values.fields.given)
            return Note(**look, value=tr("depends on the table") if unknown else str(number), computed=True)
        case "box":
            return Toggle(**look, value=bool(number))
        case "boxes":
            ticks = values.stored(field).ticks
            gone = _gone(options, *ticks)
            return Chips(**look, value=ticks, options=options + gone, advice=_GONE if gone else "")
        case "choice" | "die":
            chosen: str | int = number if field.kind == "die" else values.chosen(field)
            options = options or tuple(Option(sides, f"d{sides}") for sides in sizes_of(field))
            gone = _gone(options, chosen)
            chips = field.kind == "die" and len(options) <= _MOST_CHIPS
            return Choice(
                **look, value=chosen, options=options + gone, chips=chips, advice=_GONE if gone else ""
            )
        case "list":
            rows = values.stored(field).rows
            return Rows(
                **look,
                value=rows,
                rows=tuple(_row(values, field, index, row) for index, row in enumerate(rows)),
                blank=blank_row(values, field),
                add_label=tr("Add a row"),
            )
    look |= _bounded(number, *values.bounds(field))
    if field.kind == "number" or look["least"] < 0 or not 0 < look["most"] <= _MOST_DOTS:
        return Counter(**look)
    # A counter that starts full is spent; any other fills up.
    spendable = field.kind == "counter" and values.start(field) == values.bounds(field)[1]
    return Rating(**look, spendable=spendable, computed=isinstance(field.max, str))


def _gone(options: tuple[Option, ...], *chosen: str | int) -> tuple[Option, ...]:
    """Options for what is stored and no longer offered, so that it stays."""
    offered = {one.id for one in options}
    return tuple(
        Option(one, f"d{one}" if isinstance(one, int) else one) for one in chosen if one not in offered
    )


def _bounded(value: int, least: int, most: int) -> dict[str, Any]:
    """A value outside its bounds widens them, and gets advice."""
    advice: DisplayText = ""
    if value > most:
        advice = tr("The rules allow {most} at most.", most=most)
    elif value < least:
        advice = tr("The rules ask for {least} at least.", least=least)
    return {"value": value, "least": min(least, value), "most": max(most, value), "advice": advice}


def blank_row(values: Values, field: FieldDefinition) -> OwnRow:
    return OwnRow(number=values.fitted(field, 0))


def _row(values: Values, field: FieldDefinition, index: int, row: OwnRow) -> Group:
    path, label = (*path_of_value(field), index), name_of(field)
    numbered = field.min is not None or field.max is not None
    cells = (
        TextBox(
            path=(*path, "name"), label=label, caption=tr("Name"), hint=tr("Name"), bare=True, value=row.name
        ),
        Counter(
            path=(*path, "number"),
            label=join((label, tr("Value"))),
            caption=tr("Value"),
            bare=True,
            hidden=not (numbered or row.number),
            **_bounded(row.number, *values.bounds(field)),
        ),
        TextBox(
            path=(*path, "note"),
            label=join((label, tr("Notes"))),
            caption=tr("Notes"),
            hint=tr("Notes"),
            bare=True,
            value=row.note,
        ),
    )
    return Group(path=path, label=label, fields=cells)
