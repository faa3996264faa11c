"""Reads a file into a parcel. Nothing here touches the library."""

import hashlib
import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from core.documents import Campaign, Character, shown_name
from core.errors import Refusal
from core.exchange import foundry
from core.exchange.coercion import Oddities, as_number, by_loose_name, fitted, loose
from core.exchange.identity import derived_id, id_key, renamed, tidy_id
from core.exchange.json_text import child, not_ours, parse
from core.exchange.layout import (
    FORMAT,
    MAX_BYTES,
    MAX_MEGABYTES,
    VERSION,
    CampaignFile,
    CharacterFile,
    Lineage,
    Member,
    Parcel,
    Progress,
    unwatched,
)
from core.exchange.log_reading import read_log
from core.exchange.portraits import decode_portrait
from core.exchange.wording import adjustment, settled
from core.game import AnyGame
from core.games import MODULES, game_of
from core.library.problems import disk_cause
from core.text import Words, excerpt, join, tr, trn
from core.values import InvalidValue

_FIELDS_SHOWN = 200


def read_file(path: Path, progress: Progress = unwatched) -> Parcel:
    """A refusal gives the field and the cause; the caller adds the file's name."""
    try:
        with path.open("rb") as file:
            too_big = path.stat().st_size > MAX_BYTES
            content = b"" if too_big else file.read(MAX_BYTES + 1)
    except OSError as error:
        denied = isinstance(error, PermissionError) and not path.is_dir()
        raise Refusal(tr("it cannot be opened, or is in use") if denied else disk_cause(error)) from error
    if too_big or len(content) > MAX_BYTES:
        raise Refusal(tr("a file is {most} MB at most", most=MAX_MEGABYTES))
    return read_bytes(content, progress)


def read_bytes(content: bytes, progress: Progress = unwatched) -> Parcel:
    reader = _Reader(progress)
    parcel = reader.read(parse(content, reader.notes))
    if unknown := _once_each(reader.oddities.unknown):
        reader.notes.append(
            trn(
                "Unknown field, left out: {names}",
                "Unknown fields, left out: {names}",
                len(unknown),
                names=join(unknown, ", "),
            )
        )
    if blank := _once_each(reader.oddities.blank):
        reader.notes.append(tr("Left empty, and given the default value: {names}", names=join(blank, ", ")))
    return replace(parcel, notes=tuple(reader.notes))


def _once_each(paths: list[str]) -> list[str]:
    """The same field in every row of a list is named once."""
    first = sorted({re.sub(r"\[\d+\]", "[]", path): path for path in reversed(paths)}.values())
    return first[:_FIELDS_SHOWN] + ["…"] * (len(first) > _FIELDS_SHOWN)


def _game_of_file(head: dict[str, Any]) -> AnyGame:
    for name in ("version", "game"):
        if head.get(name) is None:
            raise Refusal(tr("the field “{name}” is missing", name=name))
    version = as_number(head["version"])
    if type(version) in (int, float) and version > VERSION:
        raise InvalidValue(
            "version",
            tr("the file is of format {version}, from a newer Cartable; update Cartable", version=version),
        )
    if type(version) is not int or version != VERSION:
        raise InvalidValue("version", tr("must be {number}", number=VERSION))
    written = str(head["game"])
    game_id = next((one for one in MODULES if loose(one) == loose(written)), None)
    if game_id is None:
        cause = tr(
            "“{value}” is not one of: {choices}", value=excerpt(written, 40), choices=", ".join(MODULES)
        )
        raise InvalidValue("game", cause)
    return game_of(game_id)


class _Reader:
    def __init__(self, progress: Progress) -> None:
        self.notes: list[Words] = []
        self.oddities = Oddities()
        self._progress = progress
        self._portraits: dict[str, bytes] = {}
        self._lineages: dict[tuple[str, str], Lineage] = {}

    def read(self, data: dict[str, Any]) -> Parcel:
        head, _ = by_loose_name(data, ["format", "version", "game", "sheet", "characters"], "")
        if "format" not in head and foundry.is_actor(data):
            kid = foundry.read_actor(data, self.notes, self.oddities)
            return Parcel(characters=(replace(kid, id=derived_id(kid)),), anonymous=True)
        if "format" not in head and "sheet" in head:
            raise Refusal(tr("the field “{name}” is missing", name="format"))
        if loose(str(head.get("format"))) != FORMAT:
            raise InvalidValue("format", not_ours().reason) if "format" in head else not_ours()
        game = _game_of_file(head)
        whole = "characters" in head and "sheet" not in head
        parcel = self._campaign(data, game) if whole else self._lone(data, game)
        return replace(parcel, portraits=self._portraits)

    def _fields(self, data: Any, kind: Any, where: str) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise InvalidValue(where, tr("must be a group of named fields"))
        known, unknown = by_loose_name(data, list(kind.__struct_fields__), where)
        self.oddities.unknown += unknown
        return known

    def _lone(self, data: dict[str, Any], game: AnyGame) -> Parcel:
        fields = self._fields(data, CharacterFile, "")
        member = {key: value for key, value in fields.items() if key in Member.__struct_fields__}
        character, anonymous = self._character(member, game, "", None)
        return Parcel(characters=(character,), lineages=self._lineages, anonymous=anonymous)

    def _character(
        self, data: Any, game: AnyGame, where: str, campaign_id: str | None
    ) -> tuple[Character[Any], bool]:
        """Also says whether its id had to be made up."""
        fields = self._fields(data, Member, where)
        portrait = fields.pop("portrait", None)
        image = decode_portrait(portrait, child(where, "portrait"))
        generic: Any = Member
        member = fitted(fields, generic[game.sheet_type], self.oddities, where)
        digest = hashlib.sha256(image).hexdigest() if image else ""
        if image:
            self._portraits[digest] = image
        shared: Any = {
            key: getattr(member, key) for key in Character.__struct_fields__ if hasattr(member, key)
        }
        character, adjusted = settled(
            Character(**shared | {"game": game.id, "portrait": digest, "campaign": campaign_id})
        )
        owner = excerpt(shown_name(member.name), 40) if campaign_id else ""
        self.notes += [join((owner, note), " — ") for note in adjusted]
        own_id = tidy_id(member.id, child(where, "id")) if member.id else derived_id(character, where)
        self._lineages["character", own_id] = Lineage(member.updated, member.ancestors, portrait is not None)
        return replace(character, id=own_id), not member.id

    def _campaign(self, data: dict[str, Any], game: AnyGame) -> Parcel:
        fields = self._fields(data, CampaignFile, "")
        rows, log = fields["characters"], fields.pop("log", None)
        if not isinstance(rows, list):
            raise InvalidValue("characters", tr("must be a list"))
        generic: Any = CampaignFile
        kind = generic[game.sheet_type, game.state_type, game.rolls.options_type, game.rolls.pool_type]
        file = fitted(fields | {"characters": []}, kind, self.oddities)
        shared: Any = {key: getattr(file, key) for key in Campaign.__struct_fields__ if hasattr(file, key)}
        campaign = Campaign(**shared | {"game": game.id, "state": file.state or game.state_type()})
        campaign = self._with_sound_clocks(campaign)
        campaign = replace(campaign, id=tidy_id(file.id, "id") if file.id else derived_id(campaign, rows))
        self._lineages["campaign", campaign.id] = Lineage(file.updated)
        characters: dict[str, Character[Any]] = {}
        for index, row in enumerate(rows):
            self._progress(index, len(rows))
            character, _ = self._character(row, game, child("characters", index), campaign.id)
            if characters.setdefault(id_key(character.id), character) is not character:
                raise InvalidValue(f"characters[{index}].id", tr("this id is used twice in the file"))
        parcel = Parcel(
            campaign=campaign,
            characters=tuple(characters.values()),
            log=read_log([] if log is None else log, campaign, self.oddities, self._progress),
            lineages=self._lineages,
            anonymous=not file.id,
        )
        ids = {id_key(one.id): one.id for one in parcel.documents}
        return renamed(parcel, ids, self._progress) if _respelled(parcel, ids, [file, *rows]) else parcel

    def _with_sound_clocks(self, campaign: Campaign[Any]) -> Campaign[Any]:
        seen = set()
        for index, clock in enumerate(campaign.clocks):
            if clock.id in seen:
                raise InvalidValue(f"clocks[{index}].id", tr("this id is used twice in the file"))
            seen.add(clock.id)
            if clock.filled > clock.size:
                self.notes.append(adjustment(excerpt(shown_name(clock.name), 40), clock.filled, clock.size))
        return replace(campaign, clocks=tuple(clock.moved(0) for clock in campaign.clocks))


def _respelled(parcel: Parcel, ids: dict[str, str], owners: list[Any]) -> bool:
    """Whether the file spells some id in another way than the documents now do."""
    written = {entry.character for entry in parcel.log}
    written |= {patch.id for entry in parcel.log for patch in (*entry.costs, *entry.effects)}
    written |= {str(one.get("id")) if isinstance(one, dict) else one.id for one in owners}
    return any(one and ids.get(id_key(one), one) != one for one in written)
