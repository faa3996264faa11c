"""What applying a draft of the rules would change on each sheet."""

from collections.abc import Iterator

from msgspec import Struct

from core.model.definition import Definition
from core.model.documents import AnyCharacter, Campaign
from core.model.forms.fields import Buttons, Chips, Choice, Field, Group, Note, Number, Rows, walk
from core.model.own_values import own_of
from core.model.text import DisplayText, excerpt, tr
from core.model.values import Path, Stored
from core.play.rulebooks import Holder, by_the_book, changing, draft_of
from core.play.words.rule_changes import in_one_line, rule_changes
from core.rules.game import AnyGame
from core.workspace import Workspace

_Fields = dict[Path, Field]


class SheetPreview(Struct, frozen=True):
    character: AnyCharacter
    lines: tuple[DisplayText, ...]


def preview(workspace: Workspace, holder: Holder, definition: Definition | None) -> list[SheetPreview]:
    """Only the sheets that change. None is the book. Raises `InvalidValue` for unplayable rules."""
    future = workspace.foreseeing(changing(workspace, holder, definition))
    found = []
    for one in workspace.table(holder.id).characters if isinstance(holder, Campaign) else (holder,):
        before, after = workspace.character(one.id), future.character(one.id)
        was, game = workspace.game_of(before), future.game_of(after)
        old, new = _fields(was, before.sheet), _fields(game, after.sheet)
        lines = _lines(old, new, _fields(was, was.sheet_type()), _kept(game, after.sheet, new))
        if told := tuple({str(line): line for line in lines}.values()):
            found.append(SheetPreview(before, told))
    return found


def rules_changed(workspace: Workspace, holder: Holder, definition: Definition | None) -> list[DisplayText]:
    """A line for each rule that would change, whether or not a sheet shows it. None is the book."""
    rules, played = workspace.games[holder.game].house_rules, draft_of(workspace, holder)
    return list(map(in_one_line, rule_changes(rules, played, definition or by_the_book(holder))))


def _fields(game: AnyGame, sheet: Stored) -> _Fields:
    fields = walk(game.sheet_sections(sheet))
    return {one.path: one for one in fields if not (one.hidden or isinstance(one, Group | Buttons))}


def _kept(game: AnyGame, sheet: Stored, fields: _Fields) -> set[Path]:
    """The paths of the added fields that show a value which the sheet stores."""
    stored: set[Path] = {("own", key) for key in own_of(sheet)}
    blank = _fields(game, game.sheet_type()) if stored else {}
    return {
        path
        for path, one in fields.items()
        if path in blank and path[:2] in stored
        if one.shown() and str(one.shown()) != str(blank[path].shown())
    }


def _lines(before: _Fields, after: _Fields, blank: _Fields, kept: set[Path]) -> Iterator[DisplayText]:
    for path, new in after.items():
        if path in before:
            yield from _changes(before[path], new)
        elif new.label and path in kept:
            yield tr("{field}: comes back, with its value ({value})", field=new.label, value=_short(new))
        elif new.label:
            yield tr("{field}: added", field=new.label)
    for path, old in before.items():
        if path in after or not old.label:
            continue
        if old.shown() and (path not in blank or str(blank[path].shown()) != str(old.shown())):
            yield tr("{field}: removed; its value ({value}) is kept", field=old.label, value=_short(old))
        else:
            yield tr("{field}: removed", field=old.label)


def _short(field: Field) -> str:
    return excerpt(field.shown(), 60) or "—"


def _changes(old: Field, new: Field) -> Iterator[DisplayText]:
    label = new.label
    if str(old.label) != str(label):
        yield tr("{before} → {after}", before=old.label, after=label)
    if isinstance(new, Note) and "\n" in f"{old.shown()}{new.shown()}":
        # Advice is told as it will read, line by line.
        added = (line for line in str(new.shown()).splitlines() if line not in str(old.shown()))
        yield from (tr("{field}: {change}", field=label, change=line) for line in added)
    elif _short(old) != _short(new) and not isinstance(new, Rows):
        yield tr("{field}: {before} → {after}", field=label, before=_short(old), after=_short(new))
    if isinstance(old, Number) and isinstance(new, Number):
        if old.most != new.most:
            yield tr("{field}: at most {before} → {after}", field=label, before=old.most, after=new.most)
        if old.least != new.least:
            yield tr("{field}: at least {before} → {after}", field=label, before=old.least, after=new.least)
    # A row's chooser only repeats what the sheet gains and loses.
    if isinstance(old, Chips | Choice) and isinstance(new, Chips | Choice) and int not in map(type, new.path):
        was, now = ({one.id: one.label for one in field.options} for field in (old, new))
        for key in (key for key in now if key not in was):
            yield tr("{field}: “{name}” is added", field=label, name=now[key])
        for key in (key for key in was if key not in now):
            yield tr("{field}: “{name}” is removed", field=label, name=was[key])
    if new.advice and str(new.advice) != str(old.advice):
        yield tr("{field}: {change}", field=label, change=new.advice)
