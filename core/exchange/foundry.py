"""Reads a Kid or a Teen exported from the `tftloop` system of Foundry VTT."""

import hashlib
import re

from core.exchange.adjustments import adjustment
from core.exchange.coercion import FieldWarnings, as_fields, as_number, as_rows, as_truth, fitted, loose
from core.exchange.html_text import read_html
from core.exchange.json_reader import child
from core.games.flood.variant import FLOOD
from core.games.loop import sheet as rules
from core.games.loop.terms import ATTRIBUTES, CONDITIONS, OWN_TYPE, SKILLS
from core.games.loop.variant import LOOP, Variant
from core.model.documents import LAST_MOMENT, AnyCharacter, Character
from core.model.errors import Refusal
from core.model.prose.typed_text import clean_line, clean_text
from core.model.text import DisplayText, excerpt, tr
from core.model.values import MAX_ROWS, MAX_TEXT, InvalidValue, Json

# Besides our own ids.
_TYPES = {
    "computergeek": "geek",
    "popularkid": "popular",
    "combinard": "hustler",
    "frimeur": "show_off",
    "inventeur": "inventor",
    "roliste": "roleplayer",
    "lonewolf": "wolf",
}
# Foundry's field, ours, and what Foundry leaves in a field that no one has touched.
_TEXTS = (
    ("drive", "drive", "Drive"),
    ("anchor", "anchor", "Anchor"),
    ("problem", "problem", "Problem"),
    ("description", "description", "Description"),
    ("favoriteSong", "song", "Favorite Song"),
)
# By the actor's type: its game, its own texts, the box that is ticked once Pride or Shame is used, and its
# other fields. A Teen's Scars are items: the system's own sheet never reads "scars".
_ACTORS = {
    "kid": (
        LOOP,
        (("pride", "pride", "Pride"), ("hideout", "hideout", "Hideout Notes")),
        "prideCheck",
        ("luck", "curLuck"),
    ),
    "teen": (
        FLOOD,
        (("shame", "pride", "Shame"), ("friction", "friction", "Friction")),
        "shameCheck",
        ("scars",),
    ),
}
_PAYLOAD = [
    *ATTRIBUTES, *SKILLS, *CONDITIONS, *(theirs for theirs, _, _ in _TEXTS),
    "age", "type", "iconicItem", "notes", "exp", "dicePool",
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
# `@UUID[target]{label}` and its older forms, then `[[/r 2d6]]{label}`. The label is optional.
_LINK = re.compile(r"@[A-Z][A-Za-z]{1,30}\[([^\]\n]{1,300})\](?:\{([^}\n]{0,500})\})?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]{1,12} |(?=[0-9]*d[0-9]))([^\]\n]{1,300})\]\](?:\{([^}\n]{0,500})\})?"
)
_SECRET = re.compile(r"<[^<>]{1,200}\bclass=[^<>]{0,200}\bsecret\b", re.IGNORECASE)


def is_actor(data: dict[str, Json]) -> bool:
    fields = {loose(key): value for key, value in data.items()}
    return isinstance(fields.get("type"), str) and any(
        isinstance(fields.get(key), dict) for key in ("system", "data")
    )


def kid_id(data: dict[str, Json]) -> str | None:
    """The id that a Kid gets from the actor's own, which stays the same from one export to the next."""
    stats = data.get("_stats")
    source = stats.get("exportSource") if isinstance(stats, dict) else None
    uuid = source.get("uuid") if isinstance(source, dict) else None
    return hashlib.sha256(uuid.encode()).hexdigest()[:32] if isinstance(uuid, str) and uuid else None


def last_changed(data: dict[str, Json]) -> float:
    """When the actor or one of its items last changed, in seconds. 0 if the export does not say."""
    items = data.get("items")
    records = (data, *(items if isinstance(items, list) else ()))
    stats = (one.get("_stats") for one in records if isinstance(one, dict))
    times = (one.get("modifiedTime") for one in stats if isinstance(one, dict))
    return max((one / 1000 for one in times if type(one) is int and 0 < one < LAST_MOMENT * 1000), default=0)


def read_actor(data: dict[str, Json], notes: list[DisplayText], warnings: FieldWarnings) -> AnyCharacter:
    """The character has no id of its own: the caller gives it one."""
    actor = ActorFields(data, "", _DOCUMENT, notes, warnings, [])
    kind = loose(actor.text("type"))
    if kind not in _ACTORS:
        cause = tr("only a “kid” or a “teen” comes from Foundry VTT, not “{kind}”", kind=excerpt(kind))
        raise InvalidValue("type", cause)
    variant, texts, used, others = _ACTORS[kind]
    payload = actor.payload([*_PAYLOAD, *(theirs for theirs, _, _ in texts), used, *others])
    if not payload.fields.keys() & {*ATTRIBUTES, *SKILLS}:
        raise Refusal(tr("this Foundry VTT actor has none of the attributes of Tales from the Loop"))
    age = payload.number("age", tr("Age"), 1, rules.MAX_AGE, missing=variant.youngest)
    most_luck = max(0, variant.luck_base - age)
    sheet: dict[str, Json] = {
        **_type(variant, payload.text("type", "type")),
        **{ours: payload.text(theirs, untouched) for theirs, ours, untouched in (*texts, *_TEXTS)},
        "age": age,
        "in_creation": not any(as_number(payload.fields.get(key)) for key in (*ATTRIBUTES, *SKILLS)),
        "attributes": {
            key: payload.number(key, name, 1, rules.MAX_LEVEL) for key, name in ATTRIBUTES.items()
        },
        "skills": {key: payload.number(key, name, 0, rules.MAX_LEVEL) for key, name in SKILLS.items()},
        "conditions": [key for key in CONDITIONS if payload.truth(key)],
        "luck": most_luck
        - payload.group("luck", ["value", "max"]).number("value", tr("Luck used"), 0, most_luck),
        "pride_used": payload.truth(used),
        "xp": payload.number("exp", tr("XP"), 0, rules.MAX_XP),
        "iconic_item": _iconic_item(payload.group("iconicItem", ["desc", "bonus"])),
        "notes": _notes(payload.group("notes", ["value"])),
    }
    _add_items(actor, sheet, with_scars=variant is FLOOD)
    if sheet["type"] == OWN_TYPE:
        name = excerpt(str(sheet["own_type"]))
        notes.append(tr("“{type}” is kept as a type of your own: choose its key skills.", type=name))
    if actor.fields.get("img") and not str(actor.fields["img"]).endswith("/mystery-man.svg"):
        notes.append(tr("The portrait was left out: Foundry VTT does not put it in the file."))
    if actor.fields.get("effects"):
        notes.append(tr("Foundry VTT’s active effects were left out."))
    kid = fitted(sheet, variant.sheet_type, warnings, "sheet")
    name = actor.name()
    secrets = _within_limit("\n\n".join(actor.secrets), child(payload.where, "notes"))
    if secrets:
        notes.append(
            tr(
                "The secret passages are now in the GM’s notes: "
                "above the sheet or, in a campaign, on the Kid’s card."
            )
        )
    return Character(id="", game=variant.id, name=name, sheet=kid, gm_notes=secrets)


def _within_limit(text: str, where: str) -> str:
    if len(text) > MAX_TEXT:
        raise InvalidValue(where, tr("a text holds {most} characters at most", most=MAX_TEXT))
    return text


def _link_label(link: re.Match[str]) -> str:
    """With no label, a link names its target by its name, or by an id that means nothing here."""
    target = link[1].partition("#")[0].rpartition(".")[2]
    return link[2] or ("[…]" if re.fullmatch("[A-Za-z0-9]{16}", target) else target)


def _readable(text: str) -> str:
    return clean_text(_INLINE_ROLL.sub(lambda roll: roll[2] or roll[1], _LINK.sub(_link_label, text)))


class ActorFields:
    """An object of the file, whose values are read with their path at hand for a complaint."""

    def __init__(
        self,
        data: Json,
        where: str,
        names: list[str],
        notes: list[DisplayText],
        warnings: FieldWarnings,
        secrets: list[str],
    ) -> None:
        self.fields = as_fields(data, names, where, warnings)
        self.where, self.notes, self.warnings, self.secrets = where, notes, warnings, secrets

    def group(self, key: str, names: list[str]) -> "ActorFields":
        """A bare value stands for the group's first field."""
        data = self.fields.get(key)
        fields: dict[str, Json] = data if isinstance(data, dict) else {names[0]: data}
        return ActorFields(fields, child(self.where, key), names, self.notes, self.warnings, self.secrets)

    def payload(self, names: list[str]) -> "ActorFields":
        return self.group("system" if self.fields.get("system") else "data", names)

    def text(self, key: str, *untouched: str, html: bool = False) -> str:
        value = self.fields.get(key)
        if isinstance(value, list) and all(isinstance(one, str) for one in value):
            value = "\n".join(dict.fromkeys(str(one) for one in value if one))
        elif isinstance(value, dict | list | bool):
            self._left_out(key)
            value = None
        text = "" if value is None else str(value)
        # A secret pasted into a plain field is still a secret.
        if html or _SECRET.search(text[:MAX_TEXT]):
            read = read_html(text)
            text = read.public
            self.secrets += [_readable(read.secret)] if read.secret else []
        # The limit is on the words, not on the markup, which may hold a whole picture.
        text = _readable(_within_limit(text, child(self.where, key)))
        return "" if text.strip() in untouched else text

    def name(self) -> str:
        return clean_line(self.text("name"))

    def truth(self, key: str) -> bool:
        written = self.fields.get(key) or False
        value = written in ("on", "checked") or as_truth(written)
        if not isinstance(value, bool):
            self._left_out(key)
        return value is True

    def _left_out(self, key: str) -> None:
        where, value = child(self.where, key), excerpt(str(self.fields[key]), 40)
        self.notes.append(
            tr("“{value}” was not understood in {field}, and was left out.", value=value, field=where)
        )

    def number(self, key: str, label: DisplayText, least: int, most: int, missing: int = 0) -> int:
        """Foundry bounds nothing and takes any words, so the first number is brought within the rules."""
        value = as_number(self.fields.get(key))
        written = "" if value is None else excerpt(str(value), 40)
        first = re.search("-?[0-9]+", written.replace("−", "-"))
        kept = max(least, min(most, int(first[0]) if first else missing))
        if str(kept) != (written or "0"):
            self.notes.append(adjustment(label, value if type(value) is int else written, kept))
        return kept


def _type(variant: Variant, written: str) -> dict[str, str]:
    if not written.strip():
        return {"type": ""}
    known = ({loose(key): key for key in variant.types} | _TYPES).get(loose(written), "")
    return {"type": known} if known in variant.types else {"type": OWN_TYPE, "own_type": written.strip()}


def _iconic_item(item: ActorFields) -> str:
    if item.fields.get("bonus") is not None:
        item.number("bonus", tr("Iconic item"), rules.ICONIC_BONUS, rules.ICONIC_BONUS)
    return item.text("desc", "Item")


def _notes(notes: ActorFields) -> str:
    if "<img" in str(notes.fields.get("value")).lower():
        notes.notes.append(tr("The pictures in the notes were left out."))
    return notes.text("value", "Notes", html=True)


def _add_items(actor: ActorFields, sheet: dict[str, Json], with_scars: bool) -> None:
    rows = as_rows(actor.fields.get("items") or [], "items")
    if len(rows) > 2 * MAX_ROWS:
        raise InvalidValue("items", tr("a list holds {most} rows at most", most=MAX_ROWS))
    items: list[Json] = []
    relationships: list[Json] = []
    scars: list[Json] = []
    remarks = []
    for index, row in enumerate(rows):
        item = ActorFields(row, child("items", index), _DOCUMENT, actor.notes, actor.warnings, actor.secrets)
        name, kind = item.name(), loose(item.text("type"))
        shown = excerpt(name, 40)
        if kind == "scar" and with_scars:
            scars.append(_scar(item))
            continue
        if kind not in ("item", "relationship"):
            actor.notes.append(
                tr("“{name}” was left out: it is neither an item nor a relationship.", name=shown)
            )
            continue
        payload = item.payload(["description", "bonus", "notes"])
        texts = (payload.text("description", "item", "kid"), payload.text("notes").strip())
        words = "\n".join(filter(None, texts))
        if kind == "relationship":
            relationships.append({"name": name, "bond": words})
            continue
        bonus = payload.number("bonus", tr("Bonus of “{name}”", name=shown), 1, 3)
        items.append({"name": name, "bonus": bonus})
        if isinstance(typed := as_number(payload.fields.get("bonus")), str):
            words = "\n".join(filter(None, (_readable(typed).strip(), words)))
        if words:
            remarks.append(f"{name} — {words}")
            actor.notes.append(tr("What was written about “{name}” is now in the notes.", name=shown))
    notes = "\n\n".join(filter(None, (str(sheet["notes"]), *remarks)))
    sheet.update(items=items, relationships=relationships, notes=notes)
    if scars:
        sheet["scars"] = scars


def _scar(item: ActorFields) -> Json:
    """The misspelt "accpted" is in the system's template, and its sheet never reads it."""
    payload = item.payload(["description", "notes", "accepted", "accpted"])
    texts = (item.name(), payload.text("description", "scar", "teen"), payload.text("notes"))
    words = " — ".join(filter(None, (" ".join(text.split()) for text in texts)))
    return {"name": words, "accepted": payload.truth("accepted")}
