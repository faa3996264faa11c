"""Gives documents other ids, and points their references at them."""

import re
from collections.abc import Mapping

from core.model.changes import Patch
from core.model.documents import Campaign, Page
from core.model.markdown import links
from core.model.prose.texts import prose_fields
from core.model.values import Json, Stored, plain, plain_fields

_UUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
# Under these keys stand a game's own terms, which a short id such as "clue" could match by chance.
_TERMS = {"game", "kind", "path", "category", "event", "sheet", "person"}
# The user's words, in a patch's values: those have no type to tell.
_WORDS = {"name", "note", "notes", "words"}
_Value = Stored | tuple["_Value", ...] | Json


def id_key(document_id: str) -> str:
    """Equal for two spellings of one id."""
    if document_id.isalnum():
        return document_id.lower()
    bare = document_id.strip().strip("{}").lower()
    return bare.replace("-", "") if is_uuid(bare) else document_id.strip().lower()


def is_uuid(document_id: str) -> bool:
    return _UUID.fullmatch(document_id) is not None


class NewIds:
    """Takes the new id for each old one. One given by its `id_key` is found in any spelling."""

    def __init__(self, ids: Mapping[str, str]) -> None:
        self._ids = ids

    def of(self, old: str) -> str:
        return self._ids.get(old) or self._ids.get(id_key(old), old)

    def in_links(self, markdown: str) -> str:
        return links.replaced(markdown, lambda one: one._replace(target_id=self.of(one.target_id)))

    def in_record(self, record: Stored) -> dict[str, Json]:
        """The record as plain data, with its own id and its references replaced. Users' words stay."""
        return self._record(record, short=True)

    def _record(self, record: Stored, short: bool) -> dict[str, Json]:
        data, words = plain_fields(record), prose_fields(type(record))
        for name, key in zip(record.__struct_fields__, record.__struct_encode_fields__, strict=True):
            value = getattr(record, name)
            if isinstance(record, Page | Campaign) and name in ("text", "gm_text", "notes"):
                data[key] = self.in_links(value)
            elif name not in words:
                data[key] = self._value(value, short and name not in _TERMS, isinstance(record, Patch))
            elif isinstance(value, dict):
                data[key] = {self._text(owner, short): plain(text) for owner, text in value.items()}
        return data

    def _value(self, value: _Value, short: bool, in_patch: bool) -> Json:
        if isinstance(value, Stored):
            return self._record(value, short)
        if isinstance(value, tuple | list):
            return [self._value(part, short, in_patch) for part in value]
        if isinstance(value, dict):
            # In a patch, a key may as well be the name of a field.
            return {
                self._text(str(key), short and not in_patch): part
                if in_patch and key in _WORDS
                else self._value(part, short and key not in _TERMS, in_patch)
                for key, part in value.items()
            }
        return self._text(value, short) if isinstance(value, str) else plain(value)

    def _text(self, text: str, short: bool) -> str:
        """A UUID is also found inside a text: a game may build an option's id around a character's."""
        whole = self.of(text) if short else text
        return whole if whole != text else _UUID.sub(lambda found: self.of(found[0]), text)
