"""Points a copied document's references at the other copies."""

import re
from collections.abc import Mapping

from core.model.prose.texts import prose_fields
from core.model.values import Json, Stored, plain

# An id this long is not met by chance, so it is also found inside a longer text, as an option's id.
_LONG_ID = 32
_Value = Stored | tuple["_Value", ...] | dict[str, "_Value"] | str


def with_ids(record: Stored, ids: Mapping[str, str]) -> Json:
    """The record as plain data, with each of these ids replaced wherever it stands."""
    long_ids = sorted((old for old in ids if len(old) >= _LONG_ID), key=len, reverse=True)
    inside = re.compile("|".join(map(re.escape, long_ids)) or "(?!)")

    def replaced(text: str, prose: bool) -> str:
        return ids[text] if text in ids and not prose else inside.sub(lambda found: ids[found[0]], text)

    def followed(value: _Value, prose: bool) -> Json:
        if isinstance(value, Stored):
            words = prose_fields(type(value))
            # The encoded form has the tag of a tagged type, which is no field.
            data = plain(value)
            assert isinstance(data, dict)
            names = zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True)
            return data | {key: followed(getattr(value, name), name in words) for name, key in names}
        if isinstance(value, tuple):
            return [followed(part, prose) for part in value]
        if isinstance(value, dict):
            return {replaced(str(key), False): followed(part, prose) for key, part in value.items()}
        return replaced(value, prose) if isinstance(value, str) else plain(value)

    return followed(record, False)
