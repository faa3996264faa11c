"""The values of fields, skills and such that the rules no longer have, to be read until they come back."""

from collections.abc import Iterable

from core.model.definition import shown
from core.model.forms.fields import Field, Note, Section, walk
from core.model.own_values import OwnValue, own_key, own_of
from core.model.text import DisplayText, join, tr
from core.model.values import OWN, Path, Stored

KEPT = tr("Kept from earlier rules")
_COMES_BACK = tr("The rules no longer have this field. Its value comes back with it.")

Levels = Iterable[tuple[DisplayText, int]]
"""The name and the level of some skills, capitals or such."""


def _listed(levels: Levels) -> DisplayText:
    return join((join((name, str(level)), "\u00a0") for name, level in levels if level), ", ")


def kept_name(record: Stored, added_id: str) -> DisplayText:
    """What an added skill or such was called when the rules dropped it. Empty if that is not known."""
    return shown(own_of(record).get(own_key(added_id), OwnValue()).name)


def kept_levels(key: str, dropped: Levels) -> Note:
    """Lists those that the rules have hidden or dropped. It is hidden if they are all at 0."""
    listed = _listed(dropped)
    return Note(path=(key,), label=KEPT, hint=_COMES_BACK, value=listed, hidden=not listed, screen_only=True)


def added_levels(path: Path, label: DisplayText, added: Levels) -> Note:
    """Never shown. The first level in an added skill changes the whole mapping, which History must name."""
    return Note(path=path, label=label, hint=_COMES_BACK, value=_listed(added), hidden=True)


def _in_words(value: OwnValue) -> dict[str, DisplayText]:
    rows = (join((row.name, str(row.number or ""), row.note)) for row in value.rows)
    return {
        "number": "" if value.number is None else str(value.number),
        "text": value.text or "",
        "ticked": tr("yes") if value.ticked else "",
        "chosen": value.chosen or "",
        "ticks": join(value.ticks, ", "),
        "rows": join(rows, "\n"),
    }


def kept_values(record: Stored, described: Iterable[Section | Field]) -> tuple[Note, ...]:
    """What a sheet or a state holds that none of those fields shows."""
    if not (own := own_of(record)):
        return ()
    paths = {field.path for field in walk(described)}
    return tuple(
        Note(path=(OWN, field_id, key), label=shown(value.name) or field_id, value=words, hint=_COMES_BACK)
        for field_id, value in own.items()
        for key, words in _in_words(value).items()
        if words and (OWN, field_id, key) not in paths
    )
