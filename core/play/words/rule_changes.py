"""Puts into words what differs between two versions of a rulebook."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile

from msgspec.structs import asdict

from core.games.rulebook.formula_words import FormulaWords
from core.games.rulebook.formulas import BadFormula
from core.games.rulebook.rules_text import TONES
from core.model.definition import (
    KIND_NAMES,
    ChoiceDefinition,
    Definition,
    InBoth,
    Part,
    SampleRow,
    shown,
)
from core.model.text import DisplayText, excerpt, join, tr
from core.play.rules_form.wording import names_in_scope, wording_of
from core.rules.house import HouseRules

RuleChange = tuple[DisplayText, DisplayText, DisplayText]
"""What has changed, what it was and what it is. Empty words stand for nothing."""

_LONG_START = 16
_SHORT, _LONGEST = 30, 120
_KEYS = {
    "name": tr("Name"),
    "pitch": tr("Description"),
    "credit": tr("Credit"),
    "colour": tr("Colour"),
    "kind": tr("Kind"),
    "section": tr("Section"),
    "hint": tr("Hint"),
    "start": tr("Starts at"),
    "min": tr("Minimum"),
    "max": tr("Maximum"),
    "choices": tr("Choices"),
    "value": tr("Value"),
    "ideas": tr("Ideas"),
    "card": tr("On the party card"),
    "secret": tr("Secret"),
    "shared": tr("Shared by the table"),
    "resets": tr("Goes back to its start"),
    "effects": tr("Effects"),
    "draw": tr("Random table"),
    "feminine": tr("In the feminine"),
    "attribute": tr("Attribute"),
    "key_skills": tr("Key skills"),
    "cost": tr("Cost"),
    "bonus": tr("Bonus"),
    "sample": tr("Sample character"),
    "roll": tr("Roll"),
    "plus": tr("Added to its roll"),
    "points": tr("Points at creation"),
    "source": tr("List"),
    "condition": tr("Applies if"),
    "count": tr("Number of dice"),
    "sides": tr("Sides"),
    "faces": tr("Faces"),
    "explode": tr("Exploding dice"),
    "tone": tr("Tone"),
    "text": tr("Text"),
    "times": tr("Times per roll"),
    "reroll": tr("Dice rerolled"),
    "most": tr("Most dice rerolled"),
    "add": tr("Dice added"),
    "best_of": tr("Keeps the better of"),
}
# The keys that hold formulas or ids, besides a `start`.
_WITH_IDS = (
    "min",
    "max",
    "value",
    "plus",
    "effects",
    "cost",
    "source",
    "condition",
    "count",
    "sides",
    "times",
    "reroll",
    "most",
    "add",
    "best_of",
)
_LISTS_OF_A_ROLL = {
    "options": tr("Before the throw"),
    "dice": tr("Dice"),
    "values": tr("Values"),
    "outcomes": tr("Outcomes"),
    "flags": tr("Beside the outcome"),
    "steps": tr("After the throw"),
}
# The words of the closed lists, by key.
_TERMS = {
    "kind": KIND_NAMES,
    "tone": TONES,
    "resets": {
        "scene": tr("at each scene"),
        "session": tr("at each game session"),
        "rest": tr("at each rest"),
    },
}


def rule_changes(rules: HouseRules, before: Definition, after: Definition) -> Iterator[RuleChange]:
    """`rules` are those of the game that both are based on."""
    rows = partial(_rows, partial(_with_names, before, after))
    for key in ("name", "pitch", "credit", "colour", "sample"):
        if (old := getattr(before, key)) != (new := getattr(after, key)):
            yield _KEYS[key], *_in_words_both(old, new)
    for figure in rules.figures:
        old, new = (one.figures.get(figure.id, figure.usual) for one in (before, after))
        if old != new:
            yield figure.label, figure.in_words(old), figure.in_words(new)
    for term, name in rules.terms.items():
        if (old := before.renamed.get(term)) != (new := after.renamed.get(term)):
            yield name, _in_words(old) or name, _in_words(new) or name
        if (term in before.hidden) != (term in after.hidden):
            old, new = (tr("set aside") if term in one.hidden else tr("in play") for one in (before, after))
            yield name, old, new
    for addition in rules.additions:
        yield from rows(addition.title, before.added.get(addition.id, ()), after.added.get(addition.id, ()))
    yield from rows(tr("Added fields") if after.based_on else tr("Fields"), before.fields, after.fields)
    yield from rows(tr("Events"), before.events, after.events)
    yield from rows(tr("Modifiers"), before.modifiers, after.modifiers)
    yield from rows(tr("Sections"), before.sections, after.sections)
    yield from rows(tr("Rolls"), before.rolls, after.rolls)


def in_one_line(change: RuleChange) -> DisplayText:
    label, old, new = change
    if old and new:
        # A long start that they share would hide what differs.
        shared = " ".join(_shared_start(str(old).split(" "), str(new).split(" "))[:-1])
        if len(shared) > _LONG_START:
            start = shared.rfind(" ", 0, len(shared) - _LONG_START // 2) + 1
            old, new = (f"…{str(one)[start:]}" for one in (old, new))
        # The cut falls in the end that they share, past what differs.
        end = len(" ".join(_shared_start(str(old).split(" ")[::-1], str(new).split(" ")[::-1])))
        old, new = (
            excerpt(one, min(_LONGEST, max(_SHORT, len(str(one)) - end + _LONG_START))) for one in (old, new)
        )
        return tr("{field}: {before} → {after}", field=label, before=old, after=new)
    words = excerpt(new or old, _LONGEST)
    if words.startswith(("+", "−")):
        # A gain or a loss has a sign of its own.
        return tr(
            "{field}: {before} → {after}",
            field=label,
            before=words if old else "—",
            after=words if new else "—",
        )
    return tr("{field}: {change}", field=label, change=f"{'+' if new else '−'}\u00a0{words}")


def _shared_start(first: list[str], second: list[str]) -> list[str]:
    pairs = zip(first, second, strict=False)
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]


def _in_words(value: object, key: str = "") -> DisplayText:
    match value:
        case bool():
            return tr("yes") if value else tr("no")
        case InBoth():
            return join(dict.fromkeys((value.en, value.fr)), " / ")
        case ChoiceDefinition():
            return join((shown(value.name) or value.id, str(value.value or "")), " ")
        case SampleRow():
            return join((shown(value.name), str(value.number or ""), shown(value.note)), " ")
        case dict():
            return join((f"{group} {count}" for group, count in value.items()), ", ")
        case tuple():
            return join(map(_in_words, value), ", ")
    return "" if value is None else _TERMS.get(key, {}).get(str(value), str(value))


def _in_words_both(old: object, new: object, key: str = "") -> tuple[DisplayText, DisplayText]:
    """Of a text in two languages, the one that is the same in both is left out."""
    if isinstance(old, InBoth) and isinstance(new, InBoth):
        if old.en == new.en:
            return old.fr, new.fr
        if old.fr == new.fr:
            return old.en, new.en
    return _in_words(old, key), _in_words(new, key)


def _with_names(
    before: Definition, after: Definition, roll_id: str, key: str, value: object, is_former: bool
) -> object:
    """The value of that key, with names in place of its ids."""
    if key in ("roll", "section"):
        parts = (*before.rolls, *after.rolls) if key == "roll" else (*before.sections, *after.sections)
        return {one.id: str(shown(one.name)) for one in parts}.get(str(value)) or value
    if key not in _WITH_IDS:
        return value
    was, now = (next((one for one in side.rolls if one.id == roll_id), None) for side in (before, after))
    if key in ("effects", "cost") and isinstance(value, tuple):
        # An effect that cannot be played has no words, and is shown as it was typed.
        with suppress(BadFormula, KeyError):
            return (FormulaWords(before, was) if is_former else FormulaWords(after, now)).effects(value)
    named = wording_of(after, now, names_in_scope(before, was), {}).shown
    if isinstance(value, dict):
        return {named(group): named(count) for group, count in value.items()}
    return tuple(map(named, value)) if isinstance(value, tuple) else named(value)


def _rows(
    named: Callable[[str, str, object, bool], object],
    title: DisplayText,
    before: Iterable[Part],
    after: Iterable[Part],
    roll_id: str = "",
) -> Iterator[RuleChange]:
    # A modifier has no id.
    was, now = ({row.get("id", row["name"]): row for row in map(asdict, rows)} for rows in (before, after))
    for key in was | now:
        row = now.get(key) or was[key]
        name = str(shown(row["name"])) or str(key)
        if key not in was or key not in now:
            yield title, name * (key in was), name * (key in now)
            continue
        for cell in (cell for cell in row if was[key][cell] != row[cell]):
            if cell in _LISTS_OF_A_ROLL:
                for label, old, new in _rows(named, _LISTS_OF_A_ROLL[cell], was[key][cell], row[cell], key):
                    yield join((name, label), ", "), old, new
                continue
            # Dice need no name.
            label = join((name if row["name"] or "count" not in row else "", _KEYS.get(cell, cell)), ", ")
            former, latter = (named(roll_id, cell, one[cell], one is not row) for one in (was[key], row))
            yield label, *_in_words_both(former, latter, cell)
    orders = [[key for key in rows if key in was and key in now] for rows in (was, now)]
    if orders[0] != orders[1]:
        # The first outcome that holds wins, so an order is a rule.
        old, new = (join((shown(now[key]["name"]) or key for key in order), ", ") for order in orders)
        yield title, old, new
