"""Fingerprints and derived ids, which must stay what format 1 gave however many fields the types gain."""

import hashlib
from collections.abc import Mapping

import msgspec
from msgspec import Struct

from core.model.documents import ID_LENGTH, AnyCampaign, AnyCharacter
from core.model.rows import ListRow
from core.model.values import Json, plain

# Never edit: the fields that each record had in format 1, in their order, by the path that leads to it.
_FORMAT_1: Mapping[str, str] = {
    "character": "id game name player portrait sheet campaign absent npc gm_notes session scene deleted",
    "campaign": "id game name notes session scene clocks state deleted",
    "campaign.clocks": "id name size filled secret",
    "loop.sheet": "type own_type own_key_skills age in_creation attributes skills conditions luck pride "
    "pride_used pride_secret xp iconic_item iconic_lost items relationships problem drive "
    "anchor hideout song description notes",
    "loop.sheet.attributes": "body tech heart mind",
    "loop.sheet.skills": "sneak force move tinker program calculate contact charm lead investigate "
    "comprehend empathize",
    "loop.sheet.items": "name bonus skill",
    "loop.sheet.relationships": "name bond",
    "loop.state": "strict_push trouble",
    "loop.state.trouble": "id name factor kids shares bought result",
    "loop.state.trouble.shares": "character successes",
    "brigades.sheet": "bases skills knacks tools fatigue forme max_forme liberte four_r_used level "
    "organisation notes",
    "brigades.sheet.bases": "exp ce cc cs cr",
    "brigades.sheet.skills": "name level",
    "brigades.sheet.knacks": "name effect note",
    "brigades.sheet.tools": "name level",
    "brigades.state": "level",
    "impact.sheet": "concept elan felure reactions objectives empreintes marques backpack hand sparks "
    "bonuses contusion light serious critical out notes",
    "impact.sheet.reactions": "title text",
    "impact.sheet.objectives": "name",
    "impact.sheet.empreintes": "name",
    "impact.sheet.marques": "name",
    "impact.sheet.backpack": "name",
    "impact.sheet.hand": "name",
    "impact.sheet.bonuses": "id dice origin scope",
    "impact.sheet.light": "id name fresh",
    "impact.sheet.serious": "id name",
    "impact.sheet.critical": "id name",
    "impact.state": "challenge prepared",
    "impact.state.challenge": "id name kind rows cards locked earned conceded surpass result",
    "impact.state.challenge.rows": "id name",
    "impact.state.challenge.cards": "id row place label bonus",
    "impact.state.challenge.earned": "id character outcome manoeuvre",
    "impact.state.challenge.surpass": "faces real",
    "impact.state.prepared": "id name kind rows cards locked earned conceded surpass result",
    "impact.state.prepared.rows": "id name",
    "impact.state.prepared.cards": "id row place label bonus",
    "impact.state.prepared.earned": "id character outcome manoeuvre",
    "impact.state.prepared.surpass": "faces real",
}


def derived_id(*parts: object) -> str:
    """The same parts give the same id, so that a file which needs one still comes in only once."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]


def fingerprint(character: AnyCharacter) -> str:
    """Of what travels in a character's own file."""
    sheet = _stable(character.sheet, f"{character.game}.sheet", character.game, later_fields=True)
    return derived_id(character.name, character.player, character.portrait, sheet)[:12]


def id_from_contents(document: AnyCharacter | AnyCampaign, *more: Json, later_fields: bool) -> str:
    """For a file that gives no id. `later_fields` is false for one that the first release could read."""
    return derived_id(_stable(document, document.kind, document.game, later_fields), *more)


def _stable(value: Struct | tuple[Struct, ...] | Json, path: str, game: str, later_fields: bool) -> Json:
    """The fields of format 1 in their order, then by name the later ones that are not at their default."""
    if isinstance(value, tuple):
        return [_stable(row, path, game, later_fields) for row in value]
    if not isinstance(value, Struct):
        return plain(value)
    if isinstance(value, ListRow) and len(value.id) < ID_LENGTH:
        # Format 1 gave an id only to what a roll had added.
        value = msgspec.structs.replace(value, id="")
    names = _FORMAT_1.get(path, "").split()
    if later_fields:
        names += sorted(_not_at_default(value).difference(names))
    owned_by_game = ("character.sheet", "campaign.state")
    paths = {name: f"{game if f'{path}.{name}' in owned_by_game else path}.{name}" for name in names}
    return {name: _stable(getattr(value, name), paths[name], game, later_fields) for name in names}


def _not_at_default(record: Struct) -> set[str]:
    return {
        field.name
        for field in msgspec.structs.fields(record)
        if getattr(record, field.name)
        != (field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory())
    }
