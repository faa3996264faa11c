"""Reads a file into documents. Nothing here touches the library."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from core.exchange import foundry
from core.exchange.adjustments import adjustment, settled
from core.exchange.cartable.fingerprints import id_from_contents
from core.exchange.cartable.format import (
    FORMAT,
    MAX_BYTES,
    MAX_MEGABYTES,
    VERSION,
    Ancestry,
    CampaignFile,
    CharacterFile,
    FileContents,
    Member,
    RulebookRecord,
)
from core.exchange.cartable.ids import renamed, tidy_id
from core.exchange.cartable.log_reader import PATCH_LISTS, read_log
from core.exchange.cartable.page_reader import PageReader
from core.exchange.cartable.records import RecordReader
from core.exchange.cartable.rules import TOML, read_definition, read_rules, read_versions
from core.exchange.coercion import as_number, as_rows, by_loose_name, fitted, loose
from core.exchange.json_reader import ParsedFile, child, not_ours, parse
from core.games import Games
from core.model.definition import OWN_GAME, Definition
from core.model.documents import AnyCampaign, AnyCharacter, Campaign, Character, shown_name
from core.model.errors import Refusal
from core.model.markdown.campaign_notes import from_plain_text
from core.model.progress import Progress, counted, ignore_progress
from core.model.references import id_key
from core.model.rows import derived_row_id, with_row_ids
from core.model.text import excerpt, join, tr, trn
from core.model.values import InvalidValue, Json
from core.play.roster.sheet_links import with_rows_linked
from core.play.rulebooks import own_rulebook
from core.rules.game import AnyGame
from core.storage.codec import for_game
from core.storage.errors import disk_cause

_FIELDS_SHOWN = 200


def read_file(games: Games, path: Path, progress: Progress = ignore_progress) -> FileContents:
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
    return read_rules(games, content) if path.suffix.lower() == TOML else read_bytes(games, content, progress)


def read_bytes(
    games: Games,
    content: bytes,
    progress: Progress = ignore_progress,
    pictures_apart: Mapping[str, bytes | None] | None = None,
) -> FileContents:
    """`pictures_apart` are those that came beside the file, by the `picture_id` of their records."""
    reader = _FileReader(games, progress)
    reader.pictures_apart = pictures_apart or {}
    contents = reader.read(parse(content, reader.notes))
    if unknown := _once_each(reader.warnings.unknown):
        reader.notes.append(
            trn(
                "Unknown field, left out: {names}",
                "Unknown fields, left out: {names}",
                len(unknown),
                names=join(unknown, ", "),
            )
        )
    if blank := _once_each(reader.warnings.blank):
        reader.notes.append(tr("Left empty, and given the default value: {names}", names=join(blank, ", ")))
    return replace(
        contents,
        campaign=with_row_ids(contents.campaign, derived_row_id),
        characters=tuple(with_row_ids(one, derived_row_id) for one in contents.characters),
        pages=tuple(with_row_ids(one, derived_row_id) for one in contents.pages),
        digest=hashlib.sha256(content).hexdigest(),
        version=reader.version,
        notes=tuple(reader.notes),
    )


def _once_each(paths: list[str]) -> list[str]:
    """The same field in every row of a list is named once."""
    first = sorted({re.sub(r"\[\d+\]", "[]", path): path for path in reversed(paths)}.values())
    return first[:_FIELDS_SHOWN] + ["…"] * (len(first) > _FIELDS_SHOWN)


def _game_of_file(games: Games, head: dict[str, Json]) -> AnyGame:
    for name in ("version", "game"):
        if head.get(name) is None:
            raise Refusal(tr("the field “{name}” is missing", name=name))
    version = as_number(head["version"])
    if isinstance(version, int | float) and version > VERSION:
        raise InvalidValue(
            "version",
            tr("the file is of format {version}, from a newer Cartable; update Cartable", version=version),
        )
    if type(version) is not int or version < 1:
        raise InvalidValue("version", tr("must be {least} at least", least=1))
    written = str(head["game"])
    game_id = next((one for one in games.stored_ids if loose(one) == loose(written)), None)
    if game_id is None:
        cause = tr(
            "“{value}” is not one of: {choices}", value=excerpt(written, 40), choices=", ".join(games.ids)
        )
        raise InvalidValue("game", cause)
    return games[game_id]


class _FileReader(RecordReader):
    def __init__(self, games: Games, progress: Progress) -> None:
        self._rules: Definition | None = None
        # All that the file holds plays by the file's rules, and the library learns nothing of them yet.
        super().__init__(games.copy().playing_by(lambda document: self._rules))
        self._progress = progress
        self.version = 0
        self._ancestries: dict[tuple[str, str], Ancestry] = {}
        self._pages = PageReader(self, progress)

    def read(self, parsed: ParsedFile) -> FileContents:
        data = parsed.fields
        head, _ = by_loose_name(data, ["format", "version", "game", "sheet", "characters", "rulebook"], "")
        if "format" not in head and foundry.is_actor(data):
            kid = foundry.read_actor(data, self.notes, self.warnings)
            own_id = foundry.kid_id(data) or ""
            kid = replace(kid, id=own_id or id_from_contents(kid, later_fields=False))
            self._ancestries[kid.kind, kid.id] = Ancestry(foundry.last_changed(data))
            return FileContents(
                characters=(kid,), ancestries=self._ancestries, anonymous=True, foundry_id=own_id
            )
        if "format" not in head and "sheet" in head:
            raise Refusal(tr("the field “{name}” is missing", name="format"))
        if loose(str(head.get("format"))) != FORMAT:
            raise InvalidValue("format", not_ours().reason) if "format" in head else not_ours()
        game = _game_of_file(self.games, head)
        self.version = int(str(as_number(head["version"])))
        whole = "characters" in head and "sheet" not in head
        ancestry = Ancestry() if head.get("rulebook") is None else self._read_rules(head["rulebook"], game)
        contents = self._campaign(parsed, game) if whole else self._lone(parsed, game)
        if game.id == OWN_GAME and not self._rules:
            self.notes.append(
                tr("The file lacks the rules of its game. Its values are kept, and can be read.")
            )
        if self._rules:
            rulebook = own_rulebook(contents.holder, self._rules)
            ancestries = {**contents.ancestries, (rulebook.kind, rulebook.id): ancestry}
            contents = replace(contents, rulebook=rulebook, ancestries=ancestries)
        pages = self._pages.finished([one.id for one in contents.documents])
        return replace(
            contents,
            pages=tuple(page for page, _ in pages),
            pictures=self.pictures,
            ancestries={**contents.ancestries} | {(page.kind, page.id): one for page, one in pages},
        )

    def _read_rules(self, data: Json, game: AnyGame) -> Ancestry:
        fields = self.fields(data, RulebookRecord, "rulebook")
        self._rules = read_definition(self.games, fields.get("rules"), game.id, "rulebook.rules")
        record = fitted(fields | {"rules": {"id": "-"}}, RulebookRecord, self.warnings, "rulebook")
        return Ancestry(record.updated, versions=self.versions(record.lineage, "rulebook"))

    def _derived_id(self, document: AnyCharacter | AnyCampaign, more: Json) -> str:
        return id_from_contents(document, more, later_fields=self.version > 1)

    def _lone(self, parsed: ParsedFile, game: AnyGame) -> FileContents:
        fields = self.fields(parsed.fields, CharacterFile, "")
        member = {key: value for key, value in fields.items() if key in Member.__struct_fields__}
        character, anonymous = self._character(member, game, "", None)
        entries = parsed.log or as_rows(fields.get("log") or [], "log")
        return FileContents(
            characters=(character,),
            ancestries=self._ancestries,
            anonymous=anonymous,
            from_home=fields.get("log") is not None,
            rule_versions=read_versions(self.games, fields.get("rule_versions"), game.id),
            log=read_log(self.games, entries, game, None, self.warnings, self._progress),
        )

    def _character(
        self, data: Json, game: AnyGame, where: str, campaign_id: str | None
    ) -> tuple[AnyCharacter, bool]:
        """Also says whether its id had to be made up."""
        fields = self.fields(data, Member, where)
        pages = fields.pop("pages", None)
        member, digest, ancestry = self.record(fields, Member, game.id, where)
        shared: Any = {
            key: getattr(member, key) for key in Character.__struct_fields__ if hasattr(member, key)
        }
        character, adjusted = settled(
            self.games, Character(**shared | {"game": game.id, "portrait": digest, "campaign": campaign_id})
        )
        owner = excerpt(shown_name(member.name), 40) if campaign_id else ""
        self.notes += [join((owner, note), " — ") for note in adjusted]
        own_id = tidy_id(member.id, child(where, "id")) if member.id else self._derived_id(character, where)
        self._ancestries[character.kind, own_id] = ancestry
        character = replace(character, id=own_id)
        if self.version >= 3 and not member.updated:
            # Hand-written. In a file that Cartable wrote, or of an earlier format, brackets are only text.
            character = replace(character, sheet=with_rows_linked(character.sheet, lambda title: title))
        self._pages.read(pages, character, where)
        return character, not member.id

    def _campaign(self, parsed: ParsedFile, game: AnyGame) -> FileContents:
        fields = self.fields(parsed.fields, CampaignFile, "")
        rows = as_rows(fields["characters"], "characters")
        log, pages = fields.pop("log", None), fields.pop("pages", None)
        fields.pop("rulebook", None)
        versions = read_versions(self.games, fields.pop("rule_versions", None), game.id)
        file = fitted(fields | {"characters": []}, for_game(self.games, CampaignFile, game.id), self.warnings)
        shared: Any = {key: getattr(file, key) for key in Campaign.__struct_fields__ if hasattr(file, key)}
        campaign: AnyCampaign = Campaign(
            **shared | {"game": game.id, "state": file.state or game.state_type(), "rulebook": None}
        )
        campaign = self._with_sound_clocks(campaign)
        owned: Json = [rows, pages] if pages and self.version > 1 else rows
        campaign = replace(
            campaign, id=tidy_id(file.id, "id") if file.id else self._derived_id(campaign, owned)
        )
        if self.version < 3:
            campaign = replace(campaign, notes=from_plain_text(campaign.notes))
        self._pages.read(pages, campaign, "")
        self._ancestries[campaign.kind, campaign.id] = Ancestry(
            file.updated, versions=self.versions(file.lineage, "")
        )
        characters: dict[str, AnyCharacter] = {}
        for index, row in enumerate(counted(rows, self._progress)):
            character, _ = self._character(row, game, child("characters", index), campaign.id)
            if characters.setdefault(id_key(character.id), character) is not character:
                raise InvalidValue(f"characters[{index}].id", tr("this id is used twice in the file"))
        entries = parsed.log or as_rows([] if log is None else log, "log")
        contents = FileContents(
            campaign=campaign,
            characters=tuple(characters.values()),
            log=read_log(self.games, entries, game, campaign.id, self.warnings, self._progress),
            ancestries=self._ancestries,
            rule_versions=versions,
            damaged=file.damaged,
            invitation=file.invitation or "",
            anonymous=not file.id,
        )
        ids = {id_key(one.id): one.id for one in contents.documents}
        return (
            renamed(self.games, contents, ids, self._progress)
            if _respelled(contents, ids, [{"id": file.id}, *rows])
            else contents
        )

    def _with_sound_clocks(self, campaign: AnyCampaign) -> AnyCampaign:
        seen = set()
        for index, clock in enumerate(campaign.clocks):
            if clock.id in seen:
                raise InvalidValue(f"clocks[{index}].id", tr("this id is used twice in the file"))
            seen.add(clock.id)
            if clock.filled > clock.size:
                self.notes.append(adjustment(excerpt(shown_name(clock.name), 40), clock.filled, clock.size))
        return replace(campaign, clocks=tuple(clock.moved(0) for clock in campaign.clocks))


def _respelled(contents: FileContents, ids: dict[str, str], owners: list[Json]) -> bool:
    """Whether the file spells some id in another way than the documents now do."""
    written = {entry.character for entry in contents.log}
    for name in PATCH_LISTS:
        written |= {patch.id for entry in contents.log for patch in getattr(entry, name)}
    written |= {str(one.get("id")) for one in owners if isinstance(one, dict)}
    return any(one and ids.get(id_key(one), one) != one for one in written)
