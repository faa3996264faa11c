"""Reads a Kid exported from the `tftloop` system of Foundry VTT."""

from core.exchange.coercion import FieldWarnings, as_number, as_truth, by_loose_name, fitted, loose
from core.exchange.html_text import text_of
from core.exchange.json_reader import child
from core.exchange.labels import adjustment
from core.games.loop import sheet as rules
from core.games.loop.terms import ATTRIBUTES, CONDITIONS, OWN_TYPE, SKILLS, TYPES
from core.model.documents import AnyCharacter, Character
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, tr
from core.model.values import MAX_ROWS, MAX_TEXT, InvalidValue, Json

_TYPES = {loose(key): key for key in TYPES} | {
    "computergeek": "geek",
    "popularkid": "popular",
    "combinard": "hustler",
    "frimeur": "show_off",
    "inventeur": "inventor",
    "roliste": "roleplayer",
}
# Foundry's field, ours, and what Foundry leaves in a field that no one has touched.
_TEXTS = (
    ("pride", "pride", "Pride"),
    ("drive", "drive", "Drive"),
    ("anchor", "anchor", "Anchor"),
    ("problem", "problem", "Problem"),
    ("description", "description", "Description"),
    ("favoriteSong", "song", "Favorite Song"),
    ("hideout", "hideout", "Hideout Notes"),
)
_PAYLOAD = [
    *ATTRIBUTES, *SKILLS, *CONDITIONS, *(theirs for theirs, _, _ in _TEXTS),
    "age", "type", "luck", "prideCheck", "iconicItem", "notes", "exp", "curLuck", "dicePool",
]  # fmt: skip
_DOCUMENT = ["name", "type", "img", "system", "data", "items", "effects"]
# Foundry's own bookkeeping, which says nothing about the Kid.
_DOCUMENT += [
    "_id",
    "_stats",
    "flags",
    "folder",
    "sort",
    "ownership",
    "permission",
    "token",
    "prototypeToken",
]


def is_actor(data: dict[str, Json]) -> bool:
    fields = {loose(key): value for key, value in data.items()}
    return isinstance(fields.get("type"), str) and any(
        isinstance(fields.get(key), dict) for key in ("system", "data")
    )


def read_actor(data: dict[str, Json], notes: list[DisplayText], warnings: FieldWarnings) -> AnyCharacter:
    """The character has no id of its own: the caller gives it one."""
    actor = _ActorFields(data, "", _DOCUMENT, notes, warnings)
    kind = loose(actor.text("type"))
    if kind == "teen":
        raise InvalidValue("type", tr("a “teen” belongs to Things from the Flood, which Cartable lacks"))
    if kind != "kid":
        raise InvalidValue(
            "type",
            tr(
                "only a “kid” of Tales from the Loop comes from Foundry VTT, not “{kind}”", kind=excerpt(kind)
            ),
        )
    payload = actor.payload(_PAYLOAD)
    if not payload.fields.keys() & {*ATTRIBUTES, *SKILLS}:
        raise Refusal(tr("this Foundry VTT actor has none of the attributes of Tales from the Loop"))
    age = payload.number("age", tr("Age"), 1, rules.MAX_AGE, missing=rules.YOUNGEST)
    most_luck = max(0, rules.LUCK_AGE - age)
    sheet: dict[str, Json] = {
        **_type(payload.text("type", "type")),
        **{ours: payload.text(theirs, untouched) for theirs, ours, untouched in _TEXTS},
        "age": age,
        "in_creation": not any(as_number(payload.fields.get(key)) for key in (*ATTRIBUTES, *SKILLS)),
        "attributes": {
            key: payload.number(key, name, 1, rules.MAX_LEVEL) for key, name in ATTRIBUTES.items()
        },
        "skills": {key: payload.number(key, name, 0, rules.MAX_LEVEL) for key, name in SKILLS.items()},
        "conditions": [key for key in CONDITIONS if payload.truth(key)],
        "luck": most_luck
        - payload.group("luck", ["value", "max"]).number("value", tr("Luck used"), 0, most_luck),
        "pride_used": payload.truth("prideCheck"),
        "xp": payload.number("exp", tr("XP"), 0, rules.MAX_XP),
        "iconic_item": _iconic_item(payload.group("iconicItem", ["desc", "bonus"])),
        "notes": _notes(payload.group("notes", ["value"])),
    }
    _add_items(actor, sheet)
    if sheet["type"] == OWN_TYPE:
        name = excerpt(str(sheet["own_type"]))
        notes.append(tr("“{type}” is kept as a type of your own: choose its key skills.", type=name))
    if actor.fields.get("img") and not str(actor.fields["img"]).endswith("/mystery-man.svg"):
        notes.append(tr("The portrait was left out: Foundry VTT does not put it in the file."))
    if actor.fields.get("effects"):
        notes.append(tr("Foundry VTT’s active effects were left out."))
    kid = fitted(sheet, rules.Kid, warnings, "sheet")
    return Character(id="", game="loop", name=actor.text("name"), sheet=kid)


class _ActorFields:
    """An object of the file, whose values are read with their path at hand for a complaint."""

    def __init__(
        self, data: Json, where: str, names: list[str], notes: list[DisplayText], warnings: FieldWarnings
    ) -> None:
        if not isinstance(data, dict):
            raise InvalidValue(where, tr("must be a group of named fields"))
        self.fields, others = by_loose_name(data, names, where)
        self.where, self.notes, self.warnings = where, notes, warnings
        warnings.unknown += others

    def group(self, key: str, names: list[str]) -> "_ActorFields":
        data = self.fields.get(key)
        return _ActorFields(
            {} if data is None else data, child(self.where, key), names, self.notes, self.warnings
        )

    def payload(self, names: list[str]) -> "_ActorFields":
        return self.group("system" if self.fields.get("system") else "data", names)

    def text(self, key: str, *untouched: str) -> str:
        value = self.fields.get(key)
        if isinstance(value, dict | list | bool):
            raise InvalidValue(child(self.where, key), tr("must be a text"))
        text = "" if value is None else str(value).replace("\r\n", "\n")
        if len(text) > MAX_TEXT:
            raise InvalidValue(
                child(self.where, key), tr("a text holds {most} characters at most", most=MAX_TEXT)
            )
        return "" if text.strip() in untouched else text

    def truth(self, key: str) -> bool:
        value = as_truth(self.fields.get(key) or False)
        if not isinstance(value, bool):
            raise InvalidValue(child(self.where, key), tr("must be true or false"))
        return value

    def number(self, key: str, label: DisplayText, least: int, most: int, missing: int = 0) -> int:
        """Foundry bounds nothing, so a value is brought within the rules, with a word about it."""
        value = as_number(self.fields.get(key))
        empty = value is None or (isinstance(value, str) and not value.strip())
        if not empty and type(value) is not int:
            raise InvalidValue(child(self.where, key), tr("must be a whole number"))
        kept = max(least, min(most, value if isinstance(value, int) else missing))
        if kept != (0 if empty else value):
            self.notes.append(adjustment(label, "" if empty else value, kept))
        return kept


def _type(written: str) -> dict[str, str]:
    if not written.strip():
        return {"type": ""}
    known = _TYPES.get(loose(written))
    return {"type": known} if known else {"type": OWN_TYPE, "own_type": written.strip()}


def _iconic_item(item: _ActorFields) -> str:
    if item.fields.get("bonus") is not None:
        item.number("bonus", tr("Iconic item"), rules.ICONIC_BONUS, rules.ICONIC_BONUS)
    return item.text("desc", "Item")


def _notes(notes: _ActorFields) -> str:
    # The limit is on the words, not on the markup, which may hold a whole picture.
    if isinstance(markup := notes.fields.get("value"), str):
        if "<img" in markup.lower():
            notes.notes.append(tr("The pictures in the notes were left out."))
        notes.fields["value"] = text_of(markup)
    return notes.text("value", "Notes")


def _add_items(actor: _ActorFields, sheet: dict[str, Json]) -> None:
    rows = actor.fields.get("items") or []
    if not isinstance(rows, list):
        raise InvalidValue("items", tr("must be a list"))
    if len(rows) > 2 * MAX_ROWS:
        raise InvalidValue("items", tr("a list holds {most} rows at most", most=MAX_ROWS))
    items: list[Json] = []
    relationships: list[Json] = []
    remarks = []
    for index, row in enumerate(rows):
        item = _ActorFields(row, child("items", index), _DOCUMENT, actor.notes, actor.warnings)
        name, kind = item.text("name"), loose(item.text("type"))
        shown = excerpt(name, 40)
        if kind not in ("item", "relationship"):
            actor.notes.append(
                tr("“{name}” was left out: it is neither an item nor a relationship.", name=shown)
            )
            continue
        payload = item.payload(["description", "bonus", "notes"])
        texts = (payload.text("description", "item", "kid"), text_of(payload.text("notes")))
        words = "\n".join(filter(None, texts))
        if kind == "relationship":
            relationships.append({"name": name, "bond": words})
            continue
        bonus = payload.number("bonus", tr("Bonus of “{name}”", name=shown), 1, 3)
        items.append({"name": name, "bonus": bonus})
        if words:
            remarks.append(f"{name} — {words}")
            actor.notes.append(tr("What was written about “{name}” is now in the notes.", name=shown))
    notes = "\n\n".join(filter(None, (str(sheet["notes"]), *remarks)))
    sheet.update(items=items, relationships=relationships, notes=notes)
