"""Tells one patch to a sheet or a state: in the game's own words, or else from the field that it changes."""

from functools import lru_cache

from msgspec import json

from core.model.errors import Refusal
from core.model.forms.fields import Chips, Field, Group, Number, Rows, TextBox, Toggle, find
from core.model.text import DisplayText, excerpt, language, tr
from core.model.values import Json, Path, own_part, set_at
from core.rules.game import AnyGame
from core.rules.sentences import Predicates, changed_rows, quoted


def predicates_of(game: AnyGame, path: Path, before: Json, after: Json) -> tuple[DisplayText, ...]:
    """`path` is the patch's own. Empty for a change that means nothing to a player."""
    return _predicates(game, path, json.encode((before, after)), language())


@lru_cache(maxsize=1024)
def _predicates(game: AnyGame, path: Path, values: bytes, _language: str) -> tuple[DisplayText, ...]:
    """Describing a whole sheet is slow, and a log keeps making the same few changes."""
    if len(path) < 2 or path[0] not in ("sheet", "state"):
        return ()
    of_sheet, inside = path[0] == "sheet", path[1:]
    blank = game.sheet_type() if of_sheet else game.state_type()
    try:
        before, after = (set_at(blank, inside, value) for value in json.decode(values))
    except Refusal:
        # The patches of an imported log entry can hold anything.
        return ()
    if of_sheet and (own := game.sentences.sheet.get(str(inside[0]))):
        return tuple(filter(None, own(before, after)))
    old, new = (
        find(game.sheet_sections(one) if of_sheet else game.settings(one), inside) for one in (before, after)
    )
    return tuple(_of_field(old, new)) if old and new else ()


def _of_field(before: Field, after: Field) -> Predicates:
    field = quoted(after.label)
    if isinstance(before, Rows) and isinstance(after, Rows):
        yield from _of_rows(before, after)
    elif isinstance(before, Chips) and isinstance(after, Chips):
        yield from (_ticked(after.label_of(one), True) for one in after.value if one not in before.value)
        yield from (_ticked(before.label_of(one), False) for one in before.value if one not in after.value)
    elif isinstance(after, Toggle):
        yield _ticked(after.label, after.value)
    elif isinstance(before, Number) and isinstance(after, Number) and own_part(after.path):
        level, name = after.value, excerpt(after.label)
        up = tr("is up to {level} {name}", level=level, name=name)
        yield up if level > before.value else tr("is down to {level} {name}", level=level, name=name)
    elif isinstance(after, Number):
        yield _moved(field, before, after)
    elif _is_prose(after):
        yield tr("rewrites the section {field}", field=field)
    elif after.shown():
        yield tr("puts {words} under {field}", words=quoted(after.shown()), field=field)
    else:
        yield tr("clears the section {field}", field=field)


def _is_prose(field: Field) -> bool:
    """The log is shared with the table, so it quotes no paragraph of a sheet."""
    return isinstance(field, TextBox) and field.lines > 1


def _ticked(label: DisplayText, ticked: bool) -> DisplayText:
    return tr("ticks {field}", field=quoted(label)) if ticked else tr("unticks {field}", field=quoted(label))


def _moved(what: DisplayText, before: Field, after: Field) -> DisplayText:
    old, new = (one.shown() or "—" for one in (before, after))
    return tr("takes {what} from {before} to {after}", what=what, before=old, after=new)


def _of_rows(before: Rows, after: Rows) -> Predicates:
    field = quoted(after.label)
    for was, now in changed_rows(before.value, after.value):
        old = before.rows[before.value.index(was)] if was else None
        new = after.rows[after.value.index(now)] if now else None
        old_name, new_name = (one.fields[0].shown() if one else "" for one in (old, new))
        if old and new and old_name and new_name:
            yield from _of_cells(old, new)
        elif new_name:
            yield tr("puts {words} under {field}", words=quoted(new_name), field=field)
        elif old_name:
            yield tr("strikes {words} from {field}", words=quoted(old_name), field=field)
        else:
            yield tr("rewrites the section {field}", field=field)


def _of_cells(before: Group, after: Group) -> Predicates:
    name = quoted(after.fields[0].shown())
    for index, (old, new) in enumerate(zip(before.fields, after.fields, strict=False)):
        if new.hidden or str(old.shown()) == str(new.shown()):
            continue
        if index == 0:
            yield tr("renames {before} to {after}", before=quoted(old.shown()), after=name)
        elif isinstance(new, TextBox | Toggle):
            yield tr("updates {name}", name=name)
        else:
            yield _moved(name, old, new)
