"""The values of added fields that the rules no longer have, to be read until they come back."""

from collections.abc import Iterable

from core.model.definition import shown
from core.model.forms.fields import Field, Note, Section, walk
from core.model.own_values import OwnValue, own_of
from core.model.text import DisplayText, join, tr
from core.model.values import OWN, Stored

KEPT = tr("Kept from earlier rules")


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
    hint = tr("The rules no longer have this field. Its value comes back with it.")
    return tuple(
        Note(path=(OWN, field_id, key), label=shown(value.name) or field_id, value=words, hint=hint)
        for field_id, value in own.items()
        for key, words in _in_words(value).items()
        if words and (OWN, field_id, key) not in paths
    )
