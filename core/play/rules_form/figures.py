"""The game's own figures, each beside its usual value and with what it does to the odds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from core.games.rulebook.building import faults_of, house_of
from core.model.definition import Definition, FigureValue
from core.model.forms.fields import Buttons, Choice, Counter, Field, Group, Note, Section, Toggle
from core.model.forms.grid import Grid
from core.model.text import join, percent, tr
from core.model.values import Path
from core.play.rules_form.form import Form, Press
from core.rules.game import AnyGame
from core.rules.house import Figure
from core.rules.roll import Bar

# Under a figure. The odds beside the form give them all.
_MOST_ODDS = 3


def sample_odds(book: AnyGame, definition: Definition | None = None) -> tuple[Bar, ...]:
    """Under its figures and its additions, or else by the book. Empty if those cannot be played."""
    bearing = Definition(id="sample")
    if definition:
        bearing = replace(bearing, figures=definition.figures, added=definition.added)
    return _sample_odds(book, msgspec.json.encode(bearing))


@lru_cache(maxsize=256)
def _sample_odds(book: AnyGame, body: bytes) -> tuple[Bar, ...]:
    definition = msgspec.json.decode(body, type=Definition)
    return () if faults_of(book, definition) else book.house_rules.sample_odds(house_of(book, definition))


def _effect_on_odds(form: Form, *figures: Figure) -> Iterator[Note]:
    """Against the same draft with those figures put back."""
    book, drafted, ids = form.draft.book, form.definition, {one.id for one in figures}
    others = {key: value for key, value in drafted.figures.items() if key not in ids}
    without = sample_odds(book, replace(drafted, figures=others))
    moved = [
        tr(
            "{field}: {before} → {after}",
            field=now.label,
            before=percent(was.chance),
            after=percent(now.chance),
        )
        for was, now in zip(without, sample_odds(book, drafted), strict=False)
        if was.chance != now.chance
    ]
    if moved:
        path, told = ("odds", figures[0].id), join(moved[:_MOST_ODDS], "\n")
        yield Note(path=path, label=tr("Odds"), bare=True, value=told, strong=True, explains=True)


def _control(figure: Figure, value: FigureValue) -> Field:
    path, label, hint = ("set", figure.id), figure.label, figure.hint
    if isinstance(figure.usual, bool):
        return Toggle(path=path, label=label, hint=hint, bare=True, value=bool(value))
    if figure.options:
        return Choice(path=path, label=label, hint=hint, bare=True, value=value, options=figure.options)
    number = value if isinstance(value, int) else int(figure.usual)
    return Counter(
        path=path, label=label, hint=hint, bare=True, value=number, least=figure.least, most=figure.most
    )


def _controls(form: Form, figure: Figure) -> tuple[Field, Buttons, Note]:
    """The figure, the button that puts it back, and its usual value for while there is no such button."""
    path, value = ("set", figure.id), form.definition.figures.get(figure.id, figure.usual)
    control = form.bind(
        _control(figure, value), lambda given: form.draft.put(path, None if given == figure.usual else given)
    )
    usual = tr("Usual: {value}", value=_control(figure, figure.usual).shown())
    hint = tr("Put “{figure}” back to its usual value", figure=figure.label)
    press = form.button(usual, Press(lambda _: form.draft.put(path, None)), "rotate-ccw", hint)
    back = form.buttons(("back", figure.id), press, hidden=value == figure.usual)
    note = Note(path=("usual", figure.id), label=figure.label, bare=True, value=usual, hidden=not back.hidden)
    return control, back, note


def _lines(form: Form, figure: Figure) -> Iterator[Field]:
    control, back, usual = _controls(form, figure)
    # The control comes last, so that it stays under the pointer when the button appears.
    yield Group(path=("line", figure.id), label=figure.label, bare=False, fields=(usual, back, control))
    if figure.hint:
        yield Note(path=("hint", figure.id), label=figure.label, bare=True, value=figure.hint, explains=True)
    yield from _effect_on_odds(form, figure)


def _grid(form: Form, cells: Sequence[Figure]) -> Grid:
    titles = [(str(one.cell[0]), str(one.cell[1])) for one in cells if one.cell]
    rows, columns = (tuple(dict.fromkeys(side)) for side in zip(*titles, strict=True))
    fields: list[Field] = []
    places: dict[Path, tuple[int, int]] = {}
    for figure, (row, column) in zip(cells, titles, strict=True):
        control, back, usual = _controls(form, figure)
        changed = form.definition.figures.get(figure.id, figure.usual) != figure.usual
        for field in (control, back, replace(usual, hidden=usual.hidden or not changed)):
            fields.append(field)
            places[field.path] = rows.index(row), columns.index(column)
    return Grid(
        path=("grid",), label=cells[0].group, fields=tuple(fields), rows=rows, columns=columns, places=places
    )


def figure_cards(figures: Sequence[Figure], form: Form) -> Iterator[Section]:
    """For the figures of one group."""
    if cells := [one for one in figures if one.cell]:
        yield form.card(f"table:{cells[0].id}", "", (_grid(form, cells), *_effect_on_odds(form, *cells)))
    if others := [one for one in figures if not one.cell]:
        yield form.card(f"set:{others[0].id}", "", (line for one in others for line in _lines(form, one)))
