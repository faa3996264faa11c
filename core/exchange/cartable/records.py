"""Reads what the records of a file have in common: named fields, a picture and a lineage."""

from collections.abc import Mapping
from typing import Any

from core.exchange.cartable.format import Ancestry, Member
from core.exchange.cartable.lineage import unpacked
from core.exchange.cartable.pictures import encode_picture, read_picture, written_picture_id
from core.exchange.coercion import FieldWarnings, as_fields, fitted
from core.exchange.json_reader import child
from core.games import Games
from core.model.documents import PAGE_PICTURE_SIDE
from core.model.merge.shared_versions import SharedVersion
from core.model.pictures import PORTRAIT_SIDE
from core.model.text import DisplayText, tr
from core.model.values import Json, Stored
from core.storage.codec import for_game


class RecordReader:
    """Gathers the pictures of one file, and what the user must be told of it."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self.notes: list[DisplayText] = []
        self.warnings = FieldWarnings()
        self.pictures: dict[str, bytes] = {}
        self.pictures_apart: Mapping[str, bytes | None] = {}

    def fields(self, data: Json, kind: type[Stored], where: str) -> dict[str, Json]:
        """Those that `kind` has, under their proper names."""
        return as_fields(data, kind.__struct_encode_fields__, where, self.warnings)

    def record(
        self, fields: dict[str, Json], kind: type[Stored], game_id: str, where: str
    ) -> tuple[Any, str, Ancestry]:
        """A character's or a page's: the record, the id of its picture, and its ancestry."""
        key, side = ("portrait", PORTRAIT_SIDE) if kind is Member else ("picture", PAGE_PICTURE_SIDE)
        picture, written_id = fields.pop(key, None), fields.pop("picture_id", None)
        if apart := self.pictures_apart.get(str(written_id)):
            picture, written_id = encode_picture(apart), written_picture_id(str(written_id), apart)
        digest, image = read_picture(picture, written_id, child(where, key), side, self.notes)
        # The library has it already.
        if held := self.pictures_apart.get(str(written_id), b"") is None:
            digest = str(written_id)
        if image:
            self.pictures[digest] = image
        record: Any = fitted(fields, for_game(self.games, kind, game_id), self.warnings, where)
        ancestors, versions = getattr(record, "ancestors", ()) or (), self.versions(record.lineage, where)
        return record, digest, Ancestry(record.updated, ancestors, held or picture is not None, versions)

    def versions(self, lineage: str, where: str) -> tuple[SharedVersion, ...]:
        versions = unpacked(lineage)
        if versions is None:
            cause = tr("it is damaged, so who changed what may not be known")
            self.notes.append(tr("{field}: {cause}", field=child(where, "lineage"), cause=cause))
        return versions or ()
