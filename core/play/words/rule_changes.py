"""Puts into words what differs between two versions of a rulebook."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from core.model.definition import ChoiceDefinition, Definition, FigureValue, InBoth, Part, SampleRow, shown
from core.model.text import DisplayText, excerpt, join, tr
from core.rules.house import Figure, HouseRules

RuleChange = tuple[DisplayText, DisplayText, DisplayText]
"""What has changed, what it was and what it is. Empty words stand for nothing."""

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
    "kind": {
        "text": tr("Text"),
        "dots": tr("Dots"),
        "number": tr("Number"),
        "counter": tr("Counter"),
        "die": tr("Die"),
        "box": tr("Tick box"),
        "boxes": tr("Tick boxes"),
        "choice": tr("Choice"),
        "computed": tr("Computed"),
        "list": tr("List"),
        "row": tr("Row of a list"),
        "helper": tr("Another character"),
    },
    "tone": {
        "great": tr("very good"),
        "good": tr("good"),
        "mixed": tr("mixed"),
        "bad": tr("bad"),
        "dire": tr("very bad"),
        "plain": tr("neutral"),
    },
    "resets": {
        "scene": tr("at each scene"),
        "session": tr("at each game session"),
        "rest": tr("at each rest"),
    },
}


def rule_changes(rules: HouseRules, before: Definition, after: Definition) -> Iterator[RuleChange]:
    """`rules` are those of the game that both are based on."""
    for key in ("name", "pitch", "credit", "colour", "sample"):
        if (old := getattr(before, key)) != (new := getattr(after, key)):
            yield _KEYS[key], _in_words(old), _in_words(new)
    for figure in rules.figures:
        old, new = (one.figures.get(figure.id, figure.usual) for one in (before, after))
        if old != new:
            yield figure.label, _figure(figure, old), _figure(figure, new)
    for term, name in rules.terms.items():
        if (old := before.renamed.get(term)) != (new := after.renamed.get(term)):
            yield name, _in_words(old) or name, _in_words(new) or name
        if (term in before.hidden) != (term in after.hidden):
            old, new = (tr("set aside") if term in one.hidden else tr("in play") for one in (before, after))
            yield name, old, new
    for addition in rules.additions:
        yield from _rows(addition.title, before.added.get(addition.id, ()), after.added.get(addition.id, ()))
    yield from _rows(tr("Added fields") if after.based_on else tr("Fields"), before.fields, after.fields)
    yield from _rows(tr("Events"), before.events, after.events)
    yield from _rows(tr("Modifiers"), before.modifiers, after.modifiers)
    yield from _rows(tr("Sections"), before.sections, after.sections)
    yield from _rows(tr("Rolls"), before.rolls, after.rolls)


def in_one_line(change: RuleChange) -> DisplayText:
    label, old, new = change
    if old and new:
        return tr("{field}: {before} → {after}", field=label, before=excerpt(old, 30), after=excerpt(new, 30))
    return tr(
        "{field}: {change}", field=label, change=f"{'+' if new else '−'}\u00a0{excerpt(new or old, 40)}"
    )


def _figure(figure: Figure, value: FigureValue) -> DisplayText:
    return next((one.label for one in figure.options if one.id == value), _in_words(value))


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


def _rows(title: DisplayText, before: Iterable[Part], after: Iterable[Part]) -> Iterator[RuleChange]:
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
                for label, old, new in _rows(_LISTS_OF_A_ROLL[cell], was[key][cell], row[cell]):
                    yield join((name, label), ", "), old, new
                continue
            label = join((name, _KEYS.get(cell, cell)), ", ")
            yield label, _in_words(was[key][cell], cell), _in_words(row[cell], cell)
    orders = [[key for key in rows if key in was and key in now] for rows in (was, now)]
    if orders[0] != orders[1]:
        # The first outcome that holds wins, so an order is a rule.
        old, new = (join((shown(now[key]["name"]) or key for key in order), ", ") for order in orders)
        yield title, old, new
