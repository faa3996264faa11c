"""One roll of a whole game, as numbered cards of sentences."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from core.games.own.roll_checks import OPTION_KINDS_TAKING
from core.games.rulebook.own_fields import name_of
from core.games.rulebook.rules_text import TONES
from core.model.definition import (
    MAX_ITEMS,
    DiceDefinition,
    FieldDefinition,
    OptionDefinition,
    OptionKind,
    OutcomeDefinition,
    RollDefinition,
    RollPart,
    StepDefinition,
    shown,
)
from core.model.errors import Refusal
from core.model.forms.fields import Field, Section, TextBox
from core.model.text import DisplayText, excerpt, join, say, tr
from core.model.values import Path, plain_fields
from core.play.rules_form.controls import FormulaBox, Words
from core.play.rules_form.draft import Draft, id_from
from core.play.rules_form.form import Cell, Commands, Form, Press, given_name
from core.play.rules_form.own_fields import SIDES, shape_lines
from core.play.rules_form.usual import (
    condition_cells,
    draw_adder,
    draw_lines,
    effect_lines,
    effects_in_short,
    first_effect,
    first_test,
    reading_cells,
    reroll_cells,
)

_OPTION_KINDS: dict[OptionKind, DisplayText] = {
    "number": tr("A number, like a bonus"),
    "box": tr("A box to tick"),
    "choice": tr("One choice from a list"),
    "row": tr("A row of one of the sheet’s lists"),
    "helper": tr("Another character, who helps"),
}
_FORMULA, _FACES = "formula", "faces"
# With more steps than this, each is folded.
_FEW_STEPS = 4


def add_roll(draft: Draft, name: str) -> None:
    """It starts as 2d6 and the trait against 7."""
    form, name = Form(draft), given_name(name)
    dice, total = form.new_id("dice"), form.new_id("total")
    roll = {
        "id": id_from(name, [one.id for one in draft.definition.rolls]),
        "name": name,
        "dice": [{"id": dice, "count": 2, "sides": 6}],
        "value": [{"id": total, "name": say("Total"), "value": f"sum({dice}) + trait"}],
        "outcome": [
            {"id": "success", "name": say("Success"), "tone": "good", "if": f"{total} >= 7"},
            {"id": "failure", "name": say("Failure"), "tone": "bad"},
        ],
    }
    draft.append(("roll",), roll)


def _head(form: Form, item: Path, part: RollPart, places: Sequence[int], *cells: Cell) -> Field:
    """An item's first line. Afterwards, `form.draft.unfolded` says whether its details follow."""
    name = form.wording.names.get(part.id, "") if not part.name else name_of(part)
    first: dict[Path, object] = {}
    if item[-2] == "outcome" and places and item[-1] not in places:
        # The one before it becomes what remains.
        first[*item[:-1], places[-1], "if"] = None
    on_its_line = ["count", "sides", "value", "times", "from", *["if"] * isinstance(part, OutcomeDefinition)]
    tools = (form.unfolder(item, name, on_its_line), form.cross(item, name, first))
    return form.sentence(item, form.handle(item, name, places), *cells, *tools, covers=(item, (*item, "if")))


def _is_shown(form: Form, path: Path) -> bool:
    """A line stays while its box is emptied to be typed again."""
    return form.draft.get(path) is not None or path in form.draft.as_formula


def _condition_lines(form: Form, item: Path) -> Iterator[Field]:
    if _is_shown(form, path := (*item, "if")):
        cells = (tr("only if"), *condition_cells(form, path), form.cross(path, tr("When it applies")))
        yield form.sentence(path, *cells, indented=True, covers=(path,))


def _additions(form: Form, item: Path) -> Commands:
    """What an option and a step can both be given."""
    commands: dict[str, tuple[DisplayText, Callable[[], object]]] = {}
    if effect := first_effect(form):
        commands["cost"] = tr("A cost"), lambda: form.add((*item, "cost"), effect, ("of",))
    if not _is_shown(form, path := (*item, "if")):
        commands["if"] = tr("A condition"), lambda: form.draft.put(path, first_test(form, path))
    return commands


def _shaped(form: Form, kind: OptionKind) -> dict[str, object]:
    """What a new option of that kind starts with."""
    lists = [one.id for one in form.definition.fields if one.kind == "list"]
    if kind == "row" and not lists:
        raise Refusal(tr("First add a list to the sheet."))
    starts: dict[str, dict[str, object]] = {
        "choice": {"choices": [{"id": "first", "name": say("Choice {number}", number=1)}]},
        "row": {"from": next(iter(lists), "")},
    }
    return {"kind": kind} | starts.get(kind, {})


def _option_lines(form: Form, item: Path, option: OptionDefinition, count: int) -> Iterator[Field]:
    def change(kind: OptionKind) -> None:
        if kind != option.kind:
            kept = {key: one for key, one in plain_fields(option).items() if key not in OPTION_KINDS_TAKING}
            form.draft.put(item, kept | _shaped(form, kind))

    label = tr("Kind of “{name}”", name=name_of(option))
    cells: list[Cell] = [
        form.name(item, tr("Name")),
        form.choice((*item, "kind"), label, _OPTION_KINDS, option.kind, change),
    ]
    if option.kind == "row":
        lists = {one.id: name_of(one) for one in form.definition.fields if one.kind == "list"}
        cells.append(form.choice((*item, "from"), tr("Which list"), lists, option.source))
    yield _head(form, item, option, range(count), *cells, _in_short(form, item, option.cost))
    if item not in form.draft.unfolded:
        return
    if option.kind in ("number", "box", "choice"):
        alike = FieldDefinition(id=option.id, kind=option.kind, start=option.start, choices=option.choices)
        yield from shape_lines(form, item, alike)
    yield from _condition_lines(form, item)
    yield from effect_lines(form, (*item, "cost"), tr("at this cost:"))
    yield form.hint_line(item)
    more = form.menu((*item, "more"), tr("A cost or a condition"), _additions(form, item))
    yield form.sentence(more.path, replace(more, hidden=not more.options), indented=True)


def _in_short(form: Form, item: Path, effects: tuple[str, ...], table: DisplayText = "") -> Words:
    drawn = table and tr("Draw from “{name}”", name=excerpt(table, 30))
    told = join((effects_in_short(form, effects), drawn), ", ")
    return Words(
        path=(*item, "short"), label=told, muted=True, hidden=not told or item in form.draft.unfolded
    )


def _one_by_default(box: FormulaBox) -> FormulaBox:
    return replace(box, value=box.value or "1")


def _faces_box(form: Form, item: Path, dice: DiceDefinition) -> TextBox:
    path = (*item, "faces")
    numbers = ", ".join(map(str, dice.faces))
    made, kept = form.draft.pieces.get(path, (None, {}))

    def write(typed: str) -> None:
        faces = [int(one) for one in re.findall(r"-?[0-9]{1,7}", typed.replace("−", "-"))]
        form.draft.put(path, faces)
        form.draft.pieces[path] = ", ".join(map(str, faces)), {"typed": typed}
        form.draft.as_formula.add(path)

    value = kept["typed"] if made == numbers else numbers
    return form.bind(TextBox(path=path, label=tr("Its faces"), hint="-1, 0, 1", value=value), write)


def _dice_lines(form: Form, item: Path, dice: DiceDefinition, count: int) -> Iterator[Field]:
    draft, sides, faces = form.draft, (*item, "sides"), (*item, "faces")
    way: str | int = dice.sides or 0
    if dice.faces or faces in draft.as_formula:
        way = _FACES
    elif not isinstance(dice.sides, int) or sides in draft.as_formula:
        way = _FORMULA

    def change(picked: str | int) -> None:
        draft.as_formula -= {sides, faces}
        if picked == _FACES:
            draft.put_all({faces: dice.faces or (-1, 0, 1), sides: None})
        else:
            draft.put_all({sides: dice.sides or 6 if picked == _FORMULA else picked, faces: None})
            draft.as_formula |= {sides} if picked == _FORMULA else set()

    remarks = (form.wording.word_for(dice.id) if count > 1 else "", tr("exploding") if dice.explode else "")
    sizes = sorted({*SIDES, *([way] if isinstance(way, int) else ())})
    labels: dict[str | int, DisplayText] = {one: f"d{one}" for one in sizes}
    labels |= {_FORMULA: tr("dice with this many sides:"), _FACES: tr("dice with their own faces")}
    yield _head(
        form,
        item,
        dice,
        range(count),
        tr("and also") if item[-1] else tr("Throw"),
        _one_by_default(form.formula((*item, "count"), tr("How many dice"), "1", wide=True)),
        form.choice((*item, "size"), tr("Kind of dice"), labels, way, change),
        form.formula(sides, tr("Sides")) if way == _FORMULA else None,
        Words(path=(*item, "short"), label=join(remarks, ", "), muted=True, hidden=not any(remarks)),
    )
    if way == _FACES:
        yield form.sentence(faces, _faces_box(form, item, dice), indented=True)
    if item in draft.unfolded:
        hint = tr("On its highest face, a die is thrown again and adds to itself.")
        name = form.name(item, tr("Name of these dice"), hint=form.wording.names[dice.id])
        explode = form.chip((*item, "explode"), tr("They explode"), hint)
        yield form.sentence((*item, "name"), tr("Name"), name, explode, indented=True)
        yield form.hint_line(item)


def _value_lines(form: Form, item: Path, value: RollPart, count: int) -> Iterator[Field]:
    cells = (*reading_cells(form, (*item, "value")), tr("and call it"), form.name(item, tr("Name")))
    yield _head(form, item, value, range(count), *cells)
    if item in form.draft.unfolded:
        yield form.hint_line(item)


def _result_lines(form: Form, item: Path, result: OutcomeDefinition, count: int) -> Iterator[Field]:
    """For an outcome or a flag."""
    is_flag, effects = item[-2] == "flag", (*item, "effects")
    places = range(count if is_flag else count - 1)
    test: tuple[Cell, ...] = (tr("otherwise") if count > 1 else tr("always"),)
    if item[-1] in places or result.condition:
        test = (tr("besides, if") if is_flag else tr("if"), *condition_cells(form, (*item, "if")))
    name = form.name(item, tr("Name"), result.tone)
    yield _head(
        form, item, result, places, name, *test, _in_short(form, item, result.effects, shown(result.draw))
    )
    if item not in form.draft.unfolded:
        return
    tone = form.choice((*item, "tone"), tr("Tone"), TONES, result.tone)
    text = form.words((*item, "text"), tr("What it means"), tr("What it means in the story"), bare=True)
    yield form.sentence(tone.path, tr("It is"), tone, text, indented=True)
    yield from effect_lines(form, effects, tr("then"))
    yield from draw_lines(form, item)
    yield form.hint_line(item)
    adders = [draw_adder(form, item)]
    if effect := first_effect(form):
        add = form.button(tr("Add an effect"), Press(lambda _: form.add(effects, effect, ("of",))), "plus")
        adders.insert(0, form.buttons((*effects, "new"), add))
    if any(adders):
        yield form.sentence((*effects, "new"), *adders, indented=True)


def _step_lines(form: Form, item: Path, step: StepDefinition, count: int) -> Iterator[Field]:
    draft, names, roll = form.draft, form.wording.names, form.roll
    assert roll
    times = _one_by_default(form.formula((*item, "times"), tr("How many times"), "1"))
    per_roll = tr("time per roll") if step.times == 1 else tr("times per roll")
    yield _head(form, item, step, range(count), form.name(item, tr("Name")), times, per_roll)
    if count > _FEW_STEPS and item not in draft.unfolded:
        return

    def line(path: Path, label: DisplayText, *cells: Cell) -> Field:
        return form.sentence(path, *cells, form.cross(path, label), indented=True, covers=(path,))

    def reroll_lines(index: int) -> Iterator[Field]:
        path = (*item, "reroll", index)
        yield line(path, tr("Dice to reroll"), *reroll_cells(form, path))

    yield from form.paged((*item, "reroll"), range(len(step.reroll)), reroll_lines)
    if _is_shown(form, most := (*item, "most")):
        label = tr("How many at most")
        yield line(
            most, label, tr("but no more than"), form.formula(most, label), tr("of them, as the player picks")
        )
    groups = [one.id for one in roll.dice]
    for group in dict.fromkeys((*step.add, *groups)):
        if _is_shown(form, path := (*item, "add", group)):
            label = tr("dice to “{name}”", name=form.wording.shown(group))
            yield line(path, tr("Added dice"), tr("adds"), form.formula(path, tr("Added dice")), label)
    if _is_shown(form, best := (*item, "best_of")):
        box = form.formula(best, tr("What must rise"), needed=True)
        yield line(best, box.label, tr("the new dice stand only if this rises:"), box)
    yield from effect_lines(form, (*item, "cost"), tr("at this cost:"))
    yield from _condition_lines(form, item)
    if item in draft.unfolded:
        yield form.hint_line(item)
    commands = dict(_additions(form, item))
    if groups:
        commands["reroll"] = tr("Dice to reroll"), lambda: form.add((*item, "reroll"), groups[0], ("sign0",))
    for group in (one for one in groups if one not in step.add):
        label = tr("More dice in “{name}”", name=names[group])
        commands[f"add:{group}"] = label, partial(draft.put, (*item, "add", group), 1)
    if step.reroll and step.most is None:
        commands["most"] = tr("A limit to the dice rerolled"), partial(draft.put, most, 1)
    if groups and not step.best_of:
        value = roll.values[-1].id if roll.values else f"sum({groups[0]})"
        commands["best_of"] = tr("Keep the better throw"), partial(draft.put, best, value)
    more = form.menu((*item, "more"), tr("What it does or costs"), commands)
    yield form.sentence(more.path, replace(more, hidden=not commands), indented=True)


def _adders(form: Form, at: Path, roll: RollDefinition) -> dict[str, Commands]:
    """By the key of the card's list. Each command takes a name."""
    group = next((one.id for one in roll.dice), "")

    def add(key: str, keys: dict[str, object], name: str) -> None:
        form.add((*at, key), {"id": form.new_id(name), "name": name} | keys, ("name",))
        form.draft.unfolded = {form.entered[:-1]} if key != "value" else set()

    def add_option(kind: OptionKind, name: str) -> None:
        add("option", _shaped(form, kind), name)

    def add_outcome(name: str) -> None:
        """Before the last, which is what remains."""
        test = first_test(form, (*at, "outcome", 0)) if roll.outcomes else ""
        outcome = {"id": form.new_id(name), "name": name, "tone": "good", "if": test}
        place = max(0, len(roll.outcomes) - 1)
        form.draft.insert((*at, "outcome"), place, outcome)
        form.draft.unfolded, form.entered = {(*at, "outcome", place)}, (*at, "outcome", place, "name")
        form.show_last_page((*at, "outcome"), place)

    flag = {"if": first_test(form, (*at, "flag", 0))}
    return {
        "option": {kind: (label, partial(add_option, kind)) for kind, label in _OPTION_KINDS.items()},
        "dice": {"dice": (tr("Other dice"), partial(add, "dice", {"sides": 6}))},
        "value": {
            "value": (
                tr("Another reading"),
                partial(add, "value", {"value": f"sum({group})" if group else 0}),
            )
        },
        "outcome": {
            "outcome": (tr("An outcome"), add_outcome),
            "flag": (tr("A flag, beside the outcome"), partial(add, "flag", {**flag})),
        },
        "step": {
            "step": (
                tr("Something to do after the throw"),
                partial(add, "step", {"reroll": [group] if group else []}),
            )
        },
    }


def _about_card(form: Form, index: int, roll: RollDefinition) -> Section:
    at, definition = ("roll", index), form.definition
    rolled: dict[Path, None] = {
        ("field", n, "roll"): None for n, one in enumerate(definition.fields) if one.roll == roll.id
    }
    cells = (
        form.handle(at, name_of(roll), range(len(definition.rolls))),
        form.name(at, tr("Name of the roll")),
        form.words((*at, "hint"), tr("Hint"), tr("When it is rolled"), bare=True),
        form.cross(at, name_of(roll), rolled),
    )
    return form.card("about", "", (form.sentence(at, *cells),))


def roll_cards(index: int, form: Form) -> Iterator[Section]:
    at, roll = ("roll", index), form.definition.rolls[index]

    def listed(key: str, items: Sequence[RollPart], lines: Callable[..., Iterator[Field]]) -> list[Field]:
        count = len(items)
        return list(
            form.paged((*at, key), range(count), lambda n: lines(form, (*at, key, n), items[n], count))
        )

    results = listed("outcome", roll.outcomes, _result_lines) + listed("flag", roll.flags, _result_lines)
    cards = {
        "option": (
            tr("Before the throw"),
            listed("option", roll.options, _option_lines),
            tr("Something to choose"),
        ),
        "dice": (tr("The dice"), listed("dice", roll.dice, _dice_lines), tr("Other dice")),
        "value": (tr("Reading them"), listed("value", roll.values, _value_lines), tr("Another reading")),
        "outcome": (tr("The outcomes: the first that holds"), results, tr("An outcome, or a flag beside it")),
        "step": (
            tr("After the throw"),
            listed("step", roll.steps, _step_lines),
            tr("Something to do after the throw"),
        ),
    }
    yield _about_card(form, index, roll)
    adders = _adders(form, at, roll)
    for number, (key, (title, lines, label)) in enumerate(cards.items(), 1):
        menu = form.menu((*at, key, "new"), label, adders[key], label)
        is_full = len(form.draft.items((*at, key))) >= MAX_ITEMS and key != "outcome"
        menu = replace(menu, hidden=is_full)
        if key == "outcome":
            last = form.sentence(menu.path, menu)
            yield form.card(key, f"{number} · {title}", (*lines, last), covers=[(*at, key), (*at, "flag")])
        else:
            card = form.card(key, f"{number} · {title}", lines, covers=[(*at, key)] * bool(lines))
            yield replace(card, head=menu)
