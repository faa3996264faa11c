"""What a definition says of its fields, its rolls and time, as plain sentences and rows of tables.

They are in the current language, and are no markup. The rules page and the reminder on paper both show them.
"""

import re
from collections.abc import Iterator

from core.games.rulebook.formula_words import FormulaWords, gain, labelled, named, number, quoted
from core.games.rulebook.formulas import Reading, names_in, walk
from core.games.rulebook.own_fields import NUMBERS, choices_of, sizes_of
from core.games.rulebook.parsing import parse_formula
from core.games.rulebook.usual_formulas import Term, read_amount
from core.games.rulebook.values import USUAL_DOTS
from core.model.definition import (
    ChoiceDefinition,
    Definition,
    DiceDefinition,
    FieldDefinition,
    OptionDefinition,
    OutcomeDefinition,
    RollDefinition,
    StepDefinition,
    Words,
    shown,
)
from core.model.text import DisplayText, enumerated, excerpt, join, say, tr, trn

Row = tuple[str, ...]
LONGEST = 2000
TOO_LONG = tr("These rules are too long to be told whole here. The rest is in the game’s editor.")
TONES = {
    "great": tr("very good"),
    "good": tr("good"),
    "mixed": tr("mixed"),
    "bad": tr("bad"),
    "dire": tr("very bad"),
    "plain": tr("neither good nor bad"),
}
_ENDED = re.compile(r"[.!?…]\s?[»”]?$")
_MOMENTS = {"scene": tr("New scene"), "session": tr("New game session"), "rest": tr("Rest")}
_RESETS = {
    "scene": tr("back to its start at each scene"),
    "session": tr("back to its start at each game session"),
    "rest": tr("back to its start after a rest"),
}


def line(words: Words) -> str:
    """A user's text, on one line."""
    return excerpt(shown(words), LONGEST)


def _sentences(*parts: DisplayText) -> str:
    return " ".join(one if _ENDED.search(one) else f"{one}." for one in map(str, parts) if one)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _bounds(words: FormulaWords, least: int | str | None, most: int | str | None) -> str:
    if least is not None and most is not None:
        return say("from {least} to {most}", least=words.amount(least), most=words.amount(most))
    if most is not None:
        return say("{most} at most", most=words.amount(most))
    return "" if least is None else say("{least} at least", least=words.amount(least))


def _choices(choices: tuple[ChoiceDefinition, ...]) -> str:
    """Each with its value, unless none has one or their names already say it."""
    pairs = [(named(one.name, one.id), number(one.value)) for one in choices]
    silent = all(value == "0" for _, value in pairs) or all(name == f"d{value}" for name, value in pairs)
    return ", ".join(name if silent else f"{name} ({value})" for name, value in pairs)


def _kind(words: FormulaWords, field: FieldDefinition) -> str:
    least = 0 if field.min is None and field.kind != "number" else field.min
    match field.kind:
        case "text":
            return say("a few words")
        case "box":
            return say("a box to tick")
        case "boxes":
            return labelled(say("boxes to tick"), ", ".join(words.name(one.id) for one in choices_of(field)))
        case "choice":
            return labelled(say("one of these"), _choices(choices_of(field)))
        case "die":
            return labelled(say("a die"), ", ".join(f"d{sides}" for sides in sizes_of(field)))
        case "computed":
            return labelled(say("worked out"), words.amount(field.value or 0))
        case "list" if field.min is None and field.max is None:
            return say("a list")
        case "list":
            return say(
                "a list, with a number on each line ({bounds})", bounds=_bounds(words, least, field.max)
            )
    most = USUAL_DOTS if field.max is None and field.kind == "dots" else field.max
    return _bounds(words, least, most) or say("a number")


def field_details(words: FormulaWords, field: FieldDefinition) -> str:
    """What it holds, how it starts, when it starts again, and who sees it."""
    start = ""
    if isinstance(field.start, int | str) and field.kind in (*NUMBERS, "die"):
        start = say("starts at {value}", value=words.amount(field.start))
    secret = tr("secret") if field.secret else ""
    return str(join((_kind(words, field), start, _RESETS.get(field.resets), secret)))


def worked_out(definition: Definition) -> list[str]:
    """The values and the maximums that follow from other fields. Those that do so alike share a sentence."""
    words, alike = FormulaWords(definition), dict[str, list[str]]()
    for field in definition.fields:
        if field.kind == "computed":
            bounds = _bounds(words, field.min, field.max)
            alike.setdefault(str(join((words.amount(field.value or 0), bounds), ", ")), []).append(
                words.name(field.id)
            )
        elif isinstance(field.max, str):
            alike.setdefault(_bounds(words, None, field.max), []).append(words.name(field.id))
    return [_sentences(labelled(str(enumerated(names)), how)) for how, names in alike.items()]


def time_rows(definition: Definition) -> list[Row]:
    """Each moment or event that changes something, and what it changes."""
    words, rows = FormulaWords(definition), list[Row]()
    for moment, label in _MOMENTS.items():
        passed = (moment, "scene") if moment == "session" else (moment,)
        if names := [words.name(one.id) for one in definition.fields if one.resets in passed]:
            rows.append((str(label), say("Reset {fields}.", fields=enumerated(names))))
    events = ((named(one.name, one.id), words.effects(one.effects, one.draw)) for one in definition.events)
    return rows + [(name, _sentences(_capital(effects))) for name, effects in events]


class RollText:
    def __init__(self, definition: Definition, roll: RollDefinition) -> None:
        self._roll, self._words = roll, FormulaWords(definition, roll)
        self._traits = [one for one in definition.fields if one.roll == roll.id]
        self.title = named(roll.name, roll.id)
        # The values that are known only after the throw.
        self._thrown: set[str] = set()
        for one in roll.values:
            formula = parse_formula(one.value)
            reads_dice = any(isinstance(node, Reading) for node in walk(formula))
            if reads_dice or any(name.id in self._thrown for name in names_in(formula)):
                self._thrown.add(one.id)

    def traits(self) -> str:
        """What the roll is made with."""
        names = ", ".join(map(self._trait, self._traits))
        return names and say("Your score is that of the trait you use: {traits}.", traits=names)

    def _trait(self, field: FieldDefinition) -> str:
        name = self._words.name(field.id)
        return say("a line of {field}", field=quoted(name)) if field.kind == "list" else name

    def additions(self) -> str:
        """What is added to some of those traits."""
        by_plus: dict[str, list[str]] = {}
        for one in self._traits:
            if one.plus:
                by_plus.setdefault(self._words.amount(one.plus), []).append(self._words.name(one.id))
        parts = [
            say("{plus} for {traits}", plus=plus, traits=enumerated(some)) for plus, some in by_plus.items()
        ]
        return say("Add to your score: {additions}.", additions=", ".join(parts)) if parts else ""

    def options(self) -> list[str]:
        return [self._option(one) for one in self._roll.options]

    def throw(self) -> list[str]:
        """What to work out, what to throw, and how to read it."""
        values = {
            one.id: _sentences(
                labelled(self._words.name(one.id), self._words.value(one.value)), line(one.hint)
            )
            for one in self._roll.values
        }
        return [
            *(said for key, said in values.items() if key not in self._thrown),
            *map(self._dice, self._roll.dice),
            *(said for key, said in values.items() if key in self._thrown),
        ]

    def outcomes(self) -> list[Row]:
        """Each one's name, when it holds, and what comes of it."""
        otherwise = say("Otherwise") if self._roll.outcomes[1:] else say("Always")
        return [self._result(one, otherwise) for one in self._roll.outcomes]

    def flags(self) -> list[Row]:
        return [self._result(one, say("Always")) for one in self._roll.flags]

    def steps(self) -> list[str]:
        return [labelled(named(one.name, one.id), _sentences(*self._step(one))) for one in self._roll.steps]

    def _terms(self, condition: str, cost: tuple[str, ...]) -> tuple[str, str]:
        return (
            say("Cost: {cost}", cost=self._words.effects(cost)) if cost else "",
            condition and say("Only if {test}.", test=self._words.condition(condition)),
        )

    def _option(self, option: OptionDefinition) -> str:
        words = self._words
        match option.kind:
            case "box":
                what = say("counts as 1 if you choose it")
            case "helper":
                what = say("counts as 1 if another character helps you")
            case "row":
                what = say("the number on one line of {field}", field=quoted(words.name(option.source)))
            case "choice":
                what = _choices(option.choices)
            case _:
                what = _bounds(words, option.min, option.max) or say("a number")
                if option.start:
                    what = say("{bounds}, usually {start}", bounds=what, start=words.amount(option.start))
        first = labelled(words.name(option.id), what)
        return _sentences(first, line(option.hint), *self._terms(option.condition, option.cost))

    def _dice(self, dice: DiceDefinition) -> str:
        words, count = self._words, dice.count
        kind = f"d{dice.sides}" if isinstance(dice.sides, int) else ""
        if kind and (name := words.group_name(dice.id)):
            kind = f"{kind} {quoted(name)}"
        if isinstance(count, int):
            throw = say(
                "Throw {dice}", dice=f"{count}{kind}" if kind else f"{count} {words.dice(dice.id, count)}"
            )
        else:
            kind = kind or words.dice(dice.id)
            throw = say("Number of {dice} to throw: {count}", dice=kind, count=words.amount(count))
        size = words.amount(dice.sides) if isinstance(dice.sides, str) else ""
        return _sentences(
            throw,
            size and say("Size of die: {size}", size=size),
            say("Faces: {faces}", faces=", ".join(map(number, dice.faces))) if dice.faces else "",
            tr("On its highest face, throw a die again and add, nine times at most") if dice.explode else "",
            line(dice.hint),
        )

    def _result(self, result: OutcomeDefinition, otherwise: str) -> Row:
        when = self._words.condition(result.condition, brief=True) if result.condition else otherwise
        effects = _capital(self._words.effects(result.effects, result.draw))
        what = _sentences(line(result.text), line(result.hint), effects)
        return named(result.name, result.id), _capital(when), what

    def _step(self, step: StepDefinition) -> Iterator[DisplayText]:
        words = self._words
        does = (
            [say("reroll {dice}", dice=enumerated(map(words.rerolled, step.reroll)))] if step.reroll else []
        )
        if step.most is not None:
            does[0] = say(
                "{reroll} ({most} at most, of your choice)", reroll=does[0], most=words.amount(step.most)
            )
        for group, count in step.add.items():
            if isinstance(count, int):
                does.append(say("add {count} {dice}", count=number(count), dice=words.dice(group, count)))
            else:
                does.append(
                    say("add this many {dice}: {count}", dice=words.dice(group), count=words.amount(count))
                )
        yield ", ".join((*does, *self._gains(step)))
        if step.best_of:
            yield tr("The new dice stand only if they raise {value}", value=words.amount(step.best_of))
        yield line(step.hint)
        yield from self._terms(step.condition, step.cost)
        if isinstance(step.times, int):
            yield (
                trn("Once per roll", "Up to {n} times per roll", step.times)
                if step.times > 0
                else tr("Never")
            )
        else:
            yield tr("Times per roll: {times}", times=words.amount(step.times))

    def _gains(self, step: StepDefinition) -> Iterator[str]:
        """What the step adds to the values that count it."""
        for value in self._roll.values:
            amount = read_amount(value.value)
            for term in amount.terms if amount else ():
                if term == Term(step.id, term.times):
                    yield gain(f"{term.times:+}".replace("-", "−"), self._words.name(value.id))
