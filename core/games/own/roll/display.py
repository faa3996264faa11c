"""What a roll shows: its pool, its dice with those that decide lit, its outcome and its values."""

from collections.abc import Collection, Iterable, Iterator

from core.games.own.roll.plan import FAILING, Plan
from core.games.own.roll.playing import Place, Reader, Standing, within_limits
from core.games.own.roll.pool import numbers_of, with_values
from core.games.own.roll.steps import face_words
from core.games.own.stored import Options, OwnRoll, Term
from core.games.rulebook.formulas import FUNCTIONS, Call, Name, Node, Reading
from core.games.rulebook.own_fields import choices_of, name_of
from core.model.definition import shown
from core.model.text import DisplayText, excerpt, join, tr
from core.rules.roll import Face, RollDisplay, Tone

# A die with a list of faces is drawn as one of these, or else as a cube.
_SHAPES = (4, 8, 10, 12, 20)


def outcome_id(plan: Plan, outcome: str) -> str:
    """Unique in the game."""
    return f"{plan.id}.{outcome}"


def rolled_field(options: Options) -> str:
    return options.trait.partition(":")[0]


def notation(standing: Standing) -> str:
    """As "3d6 + 1d8"."""
    return " + ".join(
        f"{group.count}d{'F' if set(dice.faces) == {-1, 0, 1} else len(group.faces)}{'!' * dice.explode}"
        for dice, group in zip(standing.plan.roll.dice, standing.groups, strict=True)
        if group.count
    )


def _deciding(reader: Reader, formulas: Iterable[Node]) -> set[Place]:
    """The dice that count in these formulas, along the branches that settle them."""
    plan, waiting, seen = reader.plan, list(formulas), set[str]()
    places: set[Place] = set()
    while waiting:
        match node := waiting.pop():
            case Reading():
                group, is_plain_sum = plan.group_of(node), node.kind == "sum" and isinstance(node.each, Name)
                counted = range(len(reader.dice[group])) if is_plain_sum else reader.counted(node)
                places |= {(group, place) for place in counted}
                waiting.append(node.each)
            case Name(key) if key in plan.thrown and key not in seen:
                seen.add(key)
                waiting.append(plan.values[key])
            case Call("if" | "pick" as function, (test, *branches)):
                waiting += (test, branches[FUNCTIONS[function](reader.of(test), *range(len(branches)))])
            case Call("min" | "max" as function, parts):
                waiting.append((min if function == "min" else max)(parts, key=reader.of))
            case Call("and" | "or" as function, parts):
                waiting += [one for one in parts if bool(reader.of(one)) == (function == "or")][:1] or parts
            case Call(_, parts):
                waiting += parts
    return places


def _lit(standing: Standing) -> tuple[set[Place], set[Place]]:
    """The dice that decide or are about to be thrown, and those among them that only raise a bad flag."""
    if not standing.settled:
        return set(standing.picking.picked if standing.picking else standing.exploding), set()
    reader, plan = standing.reader, standing.plan
    tried = [one.condition for one in plan.outcomes[: plan.outcomes.index(reader.outcome) + 1]]
    if len(plan.outcomes) == 1:
        tried += (*plan.values.values(), *(one.value for one in reader.outcome.effects))
    good = _deciding(reader, (*tried, *(one.condition for one in reader.flags if one.of.tone not in FAILING)))
    bad = _deciding(reader, (one.condition for one in reader.flags if one.of.tone in FAILING))
    return good | bad, bad - good


def _faces(standing: Standing, lights: bool) -> Iterator[Face]:
    lit, harmful = _lit(standing) if lights else ((), ())
    for index, (dice, group) in enumerate(zip(standing.plan.roll.dice, standing.groups, strict=True)):
        sides = 6 if dice.faces and len(dice.faces) not in _SHAPES else len(group.faces)
        values = [sum(die) for die in standing.dice[index]] if standing.thrown else [None] * group.count
        for place, value in enumerate(values):
            yield Face(
                sides,
                value,
                (index, place) in lit,
                "harm" if (index, place) in harmful else "plain",
                shown(dice.name),
                shown(dice.hint),
                words=("?" if value is None else face_words(dice, value)) if dice.faces else "",
            )


def _number(name: DisplayText, number: int) -> DisplayText:
    return join((name, str(number).replace("-", "−")), "\u00a0")


def _trait_name(plan: Plan, options: Options, row: str) -> DisplayText:
    field = plan.fields.by_id.get(rolled_field(options))
    return excerpt(row, 40) or (name_of(field) if field else "")


def _term_in_words(plan: Plan, options: Options, term: Term) -> DisplayText:
    """Empty for one that plays no part."""
    if term.source == "trait":
        name = _trait_name(plan, options, term.row)
        if rolled_field(options) in plan.deciding and "trait" not in plan.named:
            return ""
        return _number(name or tr("Trait"), term.value) if name or term.value else ""
    if option := next((one for one in plan.roll.options if one.id == term.source), None):
        if option.kind == "choice":
            picked = options.picks.get(option.id) or option.start
            choice = next((one for one in option.choices if one.id == picked), option.choices[0])
            return tr("{field}: {change}", field=name_of(option), change=name_of(choice))
        if option.kind in ("box", "helper"):
            return (tr("With help") if option.kind == "helper" else name_of(option)) if term.value else ""
        return _number(excerpt(term.row, 40) or name_of(option), term.value) if term.value or term.row else ""
    field = plan.fields.by_name.get(term.source)
    if not (field and term.value and term.source in plan.deciding):
        return ""
    if field.kind == "boxes" and field.id != term.source:
        return next(name_of(box) for box in choices_of(field) if box.id == term.source)
    return name_of(field) if field.kind == "box" else _number(name_of(field), term.value)


def read(standing: Standing, roll: OwnRoll, untold: Collection[str] = ()) -> RollDisplay:
    """`untold` has the names that would give away a secret. Nothing that follows from them is shown."""
    plan, terms = standing.plan, [one for one in roll.pool.terms if one.source not in untold]
    trait = _trait_name(plan, roll.options, next((one.row for one in terms if one.source == "trait"), ""))
    named = len(plan.fields.definition.rolls) > 1 or not trait
    shows_dice = within_limits(standing.groups) and plan.sizing.isdisjoint(untold)
    numbers = standing.reader.numbers if standing.settled else with_values(plan, numbers_of(roll.pool))
    values = [
        _number(name_of(one), numbers[one.id])
        for one in plan.roll.values
        if one.id in numbers and one.id not in untold and (shows_dice or one.id not in plan.thrown)
    ]
    taken = zip(plan.steps, standing.taken, strict=True)
    tags = tuple(
        join((name_of(one.of), f"×{times}" if times > 1 else ""), " ") for one, times in taken if times
    )
    outcome, story = None, shown(plan.roll.hint)
    tone: Tone = "open"
    title: DisplayText = ""
    if standing.settled:
        result, flags = standing.reader.outcome.of, [one.of for one in standing.reader.flags]
        outcome, tone = outcome_id(plan, result.id), result.tone
        heading = values.pop() if values and not plan.roll.outcomes else name_of(result)
        title = join((heading, *map(name_of, flags)))
        story = join((shown(one.text) for one in (result, *flags)), " ")
    elif standing.thrown:
        title, story = tr("Which dice?") if standing.picking else tr("It explodes!"), ""
    return RollDisplay(
        subject=join((name_of(plan.roll) if named else "", trait)),
        breakdown=join(_term_in_words(plan, roll.options, one) for one in terms),
        total=notation(standing) if shows_dice else "",
        dice=tuple(_faces(standing, lights=not untold)) if shows_dice else (),
        outcome=outcome,
        title=title,
        tone=tone,
        detail=join((*values, tr("The new dice were no better.") if standing.beaten else "")),
        story=story,
        tags=tags,
    )
