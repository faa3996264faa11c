"""Readings, tests and effects: picked from lists when they have a usual shape, and otherwise a formula."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from core.games.rulebook.formulas import BadFormula, Call
from core.games.rulebook.own_fields import name_of, readable_names
from core.games.rulebook.parsing import parse_formula
from core.games.rulebook.usual_formulas import (
    FAILS,
    HOLDS,
    SIGNS,
    Amount,
    DiceRead,
    Term,
    read_amount,
    read_change,
    read_condition,
)
from core.model.definition import OutcomeDefinition
from core.model.forms.fields import Choice, Field
from core.model.text import DisplayText, excerpt, join, say, tr
from core.model.values import Path
from core.play.rules_form.controls import FormulaBox, Tool
from core.play.rules_form.form import Cell, Form, Press

Values = dict[str, str]
# A test with more comparisons than this is shown as a formula.
_MOST_COMPARISONS = 3
_SIGNS = {
    ">=": tr("at least"),
    ">": tr("more than"),
    "=": tr("exactly"),
    "!=": tr("other than"),
    "<": tr("under"),
    "<=": tr("at most"),
}
_READINGS = {
    "count": tr("Count the dice"),
    "sum": tr("Add up the dice"),
    "highest": tr("Keep the highest"),
    "lowest": tr("Keep the lowest"),
}


def formula_switch(form: Form, path: Path, is_formula: bool) -> Tool:
    chosen = form.draft.as_formula
    switch = partial(chosen.discard if is_formula else chosen.add, path)
    label = tr("Pick from lists") if is_formula else tr("Write it as a formula")
    return replace(form.tool((*path, "switch"), "square-function", label, switch), unfolded=is_formula)


class _Pieces:
    """A formula as the values of its lists and boxes. `values` is empty while it is shown whole."""

    def __init__(
        self, form: Form, path: Path, read: Callable[[str], Values | None], write: Callable[[Values], str]
    ) -> None:
        self._form, self._path, self._write = form, path, write
        formula = str(form.draft.get(path) or (0 if form.draft.get(path) == 0 else ""))
        made, kept = form.draft.pieces.get(path, (None, {}))
        # A box keeps its place while what is typed in it is unfinished.
        self._usual = kept if made == formula else read(formula) or {}
        self.values = {} if path in form.draft.as_formula else self._usual

    def put(self, changes: Values) -> None:
        values = self.values | changes
        formula = self._write(values)
        self._form.draft.put(self._path, formula)
        self._form.draft.pieces[self._path] = formula, values
        self._form.draft.as_formula.discard(self._path)

    def choice(self, key: str, label: DisplayText, labels: Mapping[str, DisplayText]) -> Choice:
        path = (*self._path, key)
        return self._form.choice(path, label, labels, self.values[key], lambda one: self.put({key: one}))

    def box(self, key: str, label: DisplayText) -> FormulaBox:
        def write(stored: str | int | None) -> None:
            self.put({key: "" if stored is None else str(stored)})

        box = self._form.formula_box((*self._path, key), label, self.values[key], write)
        return replace(box, wrong=self._form.has_fault(self._path))

    def whole(self, label: DisplayText) -> FormulaBox:
        return self._form.formula(self._path, label, needed=True, wide=True)

    def switch(self, usual: Values) -> Tool:
        """Between the lists and the formula. `usual` replaces a formula that the lists cannot show."""
        if self._usual:
            return formula_switch(self._form, self._path, not self.values)
        label = tr("Start again from the lists")
        tool = self._form.tool((*self._path, "switch"), "square-function", label, lambda: self.put(usual))
        return replace(tool, unfolded=True)


def _operand(text: str) -> str:
    """In brackets if it is itself a test."""
    with suppress(BadFormula):
        if isinstance(node := parse_formula(text), Call) and node.function in (*SIGNS, "and", "or", "not"):
            return f"({text})"
    return text


def _groups(form: Form) -> dict[str, DisplayText]:
    return {one.id: form.wording.names[one.id] for one in (form.roll.dice if form.roll else ())}


def _read_reading(groups: Collection[str], formula: str) -> Values | None:
    match read_amount(formula):
        case Amount((Term(DiceRead() as read, 1, 1), *rest), None) if read.group in groups:
            plus = str(Amount(tuple(rest))) if rest else ""
            return _reading(read.group) | {
                "kind": read.kind,
                "sign": read.sign,
                "face": str(read.face),
                "keep": str(read.keep),
                "plus": plus,
            }
    return None


def _reading(group: str) -> Values:
    return {"kind": "sum", "group": group, "sign": ">=", "face": "6", "keep": "1", "plus": ""}


def _write_reading(values: Values) -> str:
    kind, inside, plus = values["kind"], values["group"], _operand(values["plus"].strip())
    if kind == "count":
        inside += f" {values['sign']} {_operand(values['face'])}"
    elif kind != "sum" and values["keep"] != "1":
        inside += f", {values['keep']}"
    return f"{kind}({inside}) {plus if plus[:1] in '+-' else f'+ {plus}'}".strip()


def reading_cells(form: Form, path: Path) -> Iterator[Cell]:
    groups = _groups(form)
    pieces = _Pieces(form, path, partial(_read_reading, groups), _write_reading)
    if kind := pieces.values.get("kind"):
        yield pieces.choice("kind", tr("How the dice are read"), _READINGS)
        if list(groups) != [pieces.values["group"]]:
            yield pieces.choice("group", tr("Which dice"), groups)
        if kind == "count":
            yield from (tr("that show"), pieces.choice("sign", tr("Comparison"), _SIGNS))
            yield pieces.box("face", tr("Face"))
        elif kind != "sum":
            yield from (pieces.box("keep", tr("How many dice are kept")), tr("of them"))
        # After a face, a bare "+ 0" would read as added to that face.
        if kind != "count" or pieces.values["plus"] or path[:-1] in form.draft.unfolded:
            lead = tr("then add") if kind == "count" else "+"
            yield from (lead, replace(pieces.box("plus", tr("Added to it")), hint="0"))
    else:
        yield from (tr("Work out"), pieces.whole(tr("Formula")))
    if groups:
        yield pieces.switch(_reading(next(iter(groups))))


def _read_test(formula: str) -> Values | None:
    condition = read_condition(formula)
    if condition is None or len(condition.comparisons) > _MOST_COMPARISONS:
        return None
    values = {"joiner": condition.joiner, "count": str(len(condition.comparisons))}
    for at, one in enumerate(condition.comparisons):
        right = str(one.right) if one.sign in SIGNS else "1"
        values |= {f"left{at}": str(one.left), f"sign{at}": one.sign, f"right{at}": right}
        # A sum is typed, and a single name is picked.
        values[f"typed{at}"] = "" if isinstance(one.left.single, str) else "yes"
    return values


def _write_test(values: Values) -> str:
    def comparison(at: int) -> str:
        left, sign = _operand(values[f"left{at}"]), values[f"sign{at}"]
        if sign in SIGNS:
            return f"{left} {sign} {_operand(values[f'right{at}'])}"
        return left if sign == HOLDS else f"not {left}"

    return f" {values['joiner']} ".join(map(comparison, range(int(values["count"]))))


def _subjects(form: Form, path: Path) -> dict[str, DisplayText]:
    """What the test at that path can compare, the likeliest first."""
    keys = list(readable_names(form.definition))
    if roll := form.roll:
        options = [one.id for one in roll.options]
        if path[2] == "option":
            keys = [*keys, "trait", *options[: int(path[3])]]
        else:
            results: tuple[OutcomeDefinition, ...] = (
                (*roll.outcomes, *roll.flags) if path[2] == "step" else ()
            )
            after = [one.id for one in (*results, *roll.steps)]
            keys = [*(one.id for one in roll.values), "trait", *options, *after, *keys]
    return {key: form.wording.names[key] for key in keys if key in form.wording.names}


def first_test(form: Form, path: Path) -> str:
    return f"{next(iter(_subjects(form, path)))} >= 1"


def condition_cells(form: Form, path: Path) -> Iterator[Cell]:
    pieces, subjects = _Pieces(form, path, _read_test, _write_test), _subjects(form, path)
    values, first = pieces.values, next(iter(subjects))
    count = int(values.get("count", 0))

    def fresh(at: int) -> Values:
        return {
            "count": str(at + 1),
            f"left{at}": first,
            f"sign{at}": ">=",
            f"right{at}": "1",
            f"typed{at}": "",
        }

    signs = {key: tr("is {comparison}", comparison=one) for key, one in _SIGNS.items()}
    signs |= {HOLDS: tr("applies"), FAILS: tr("does not apply")}
    for at in range(count):
        if at:
            joiners = {"and": tr("and"), "or": tr("or")}
            put = partial(_put_joiner, pieces)
            yield form.choice((*path, f"joiner{at}"), tr("Both, or either"), joiners, values["joiner"], put)
        if values[f"typed{at}"]:
            yield pieces.box(f"left{at}", tr("What is compared"))
        else:
            yield pieces.choice(f"left{at}", tr("What is compared"), subjects)
        yield pieces.choice(f"sign{at}", tr("Comparison"), signs)
        if values[f"sign{at}"] in SIGNS:
            yield pieces.box(f"right{at}", tr("Compared with"))
    if count > 1:
        fewer = partial(pieces.put, {"count": str(count - 1)})
        yield form.tool((*path, "fewer"), "minus", tr("Remove the last comparison"), fewer)
    if 0 < count < _MOST_COMPARISONS:
        yield form.tool((*path, "more"), "plus", tr("Add a comparison"), lambda: pieces.put(fresh(count)))
    if not count:
        yield pieces.whole(tr("When it applies"))
    yield pieces.switch({"joiner": "and"} | fresh(0))


def _put_joiner(pieces: _Pieces, joiner: str) -> None:
    pieces.put({"joiner": joiner})


def _read_reroll(groups: Collection[str], formula: str) -> Values | None:
    values = _read_test(formula)
    is_usual = values and values["count"] == "1" and values["left0"] in groups and values["sign0"] != FAILS
    return values if is_usual else None


def reroll_cells(form: Form, path: Path) -> Iterator[Cell]:
    groups = _groups(form)
    pieces = _Pieces(form, path, partial(_read_reroll, groups), _write_test)
    yield tr("rerolls")
    if pieces.values:
        if list(groups) != [pieces.values["left0"]]:
            yield pieces.choice("left0", tr("Which dice"), groups)
        signs = {key: tr("the dice that show {comparison}", comparison=one) for key, one in _SIGNS.items()}
        yield pieces.choice("sign0", tr("Dice to reroll"), {HOLDS: tr("all the dice")} | signs)
        if pieces.values["sign0"] in SIGNS:
            yield pieces.box("right0", tr("Face"))
    else:
        yield pieces.whole(tr("Dice to reroll"))
    if groups:
        yield pieces.switch(_read_reroll(groups, next(iter(groups))) or {})


def _read_effect(text: str) -> Values | None:
    if (change := read_change(text)) is None:
        return None
    if change.verb == "roll":
        return {"of": f"roll({change.target})", "verb": "+=", "amount": "1"}
    amount = "1" if change.verb == "tick" else str(change.amount)
    return {"of": change.target, "verb": change.verb, "amount": amount}


def _write_effect(sets_of_boxes: set[str], values: Values) -> str:
    target, verb = values["of"], values["verb"]
    if target.startswith("roll("):
        return target
    if verb == "tick" and target.rpartition(".")[2] in sets_of_boxes:
        return f"tick({target})"
    return f"{target} {'+=' if verb == 'tick' else verb} {values['amount']}"


def _targets(form: Form) -> dict[str, DisplayText]:
    """What an effect can change or open, tracks first."""
    names, fields = form.wording.names, readable_names(form.definition)
    keys = [key for key, one in fields.items() if one.kind not in ("computed", "list")]
    keys.sort(key=lambda key: fields[key].kind != "counter")
    targets: dict[str, DisplayText] = {key: names[key] for key in keys}
    helpers = [one for one in (form.roll.options if form.roll else ()) if one.kind == "helper"]
    for helper in helpers[:3]:
        own = (key for key in keys if not fields[key].shared)
        targets |= {f"{helper.id}.{key}": join((name_of(helper), names[key])) for key in own}
    rolls = form.definition.rolls
    return targets | {f"roll({one.id})": tr("The roll “{name}”", name=name_of(one)) for one in rolls}


def _sets_of_boxes(form: Form) -> set[str]:
    return {one.id for one in form.definition.fields if one.kind == "boxes"}


def first_effect(form: Form, verb: str = "+=") -> str:
    """Empty if there is nothing to change."""
    target = next(iter(_targets(form)), "")
    return target and _write_effect(set(), {"of": target, "verb": verb, "amount": "1"})


def effect_lines(form: Form, path: Path, lead: DisplayText) -> Iterator[Field]:
    """For a list of effects or of costs. `lead` starts the first sentence."""
    texts, boxes = form.draft.items(path), _sets_of_boxes(form)
    targets = _targets(form) if texts else {}

    def lines(index: int) -> Iterator[Field]:
        item = (*path, index)
        pieces, cells = _Pieces(form, item, _read_effect, partial(_write_effect, boxes)), list[Cell]()
        if target := pieces.values.get("of"):
            verbs = {"+=": tr("goes up by"), "-=": tr("goes down by"), "=": tr("becomes")}
            if target.rpartition(".")[2] in boxes:
                verbs["tick"] = tr("gets a box ticked")
            elif pieces.values["verb"] == "tick":
                pieces.values = pieces.values | {"verb": "+="}
            cells.append(pieces.choice("of", tr("What changes"), targets))
            if not target.startswith("roll("):
                cells.append(pieces.choice("verb", tr("What happens"), verbs))
                cells.append(
                    None if pieces.values["verb"] == "tick" else pieces.box("amount", tr("How many"))
                )
        else:
            cells.append(pieces.whole(tr("What happens")))
        switch = pieces.switch(_read_effect(first_effect(form)) or {}) if targets else None
        cross = form.cross(item, form.wording.shown(texts[index]))
        yield form.sentence(
            item, tr("and") if index else lead, *cells, switch, cross, indented=True, covers=(item,)
        )

    return form.paged(path, range(len(texts)), lines)


def draw_lines(form: Form, item: Path) -> Iterator[Field]:
    """The random table that an outcome, a flag or an event draws from, if it has one."""
    if form.draft.get(path := (*item, "draw")) is not None:
        title = form.words(path, tr("Random table"), tr("Its title in the notebook"), bare=True)
        lead, cross = tr("and draw, in secret, from"), form.cross(path, title.label)
        yield form.sentence(path, lead, title, cross, indented=True, covers=(path,))


def draw_adder(form: Form, item: Path) -> Field | None:
    """None once the item draws from a table."""
    if form.draft.get(path := (*item, "draw")) is not None:
        return None

    def add(_: str) -> None:
        form.draft.put(path, say("Complications"))
        form.entered = path

    return form.buttons((*path, "new"), form.button(tr("Draw from a random table"), Press(add), "dices"))


def effects_in_short(form: Form, effects: tuple[str, ...]) -> DisplayText:
    """As "Stress +1"."""
    rolls = {f"roll({one.id})": tr("The roll “{name}”", name=name_of(one)) for one in form.definition.rolls}

    def told(effect: str) -> str:
        helper, _, change = effect.partition(".")
        if change and helper in form.wording.names:
            return f"{told(change)} ({form.wording.names[helper]})"
        return form.wording.shown(effect).replace("+= ", "+").replace("-= ", "−")

    return excerpt(join((rolls.get(one) or told(one) for one in effects), ", "), 60)
