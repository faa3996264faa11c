"""Puts formulas into words, in the current language. One of no usual shape gets names in place of its ids."""

import re
from collections.abc import Iterable

from core.games.rulebook.formulas import Call, Name, Node, Reading
from core.games.rulebook.own_fields import choices_of
from core.games.rulebook.parsing import KEYWORDS, parse_effect, parse_formula
from core.games.rulebook.usual_formulas import (
    HOLDS,
    SIGNS,
    Amount,
    Comparison,
    DiceRead,
    Term,
    amount_in,
    condition_in,
    read_condition,
)
from core.model.definition import ChoiceDefinition, Definition, RollDefinition, Words, shown
from core.model.text import excerpt, language, say, tr, trc, trn

_TOKEN = re.compile(r"(\w+(?:\.\w+)?)(\s*\()?|[<>!]=|[-*/]")
_SYMBOLS = {"<=": "≤", ">=": "≥", "!=": "≠", "-": "−", "*": "×", "/": "÷"}
_MIRRORED = {">=": "<=", ">": "<", "=": "=", "!=": "!=", "<": ">", "<=": ">="}
# The words of formulas, as French users read and type them.
FRENCH = {
    "count": "compter",
    "sum": "somme",
    "highest": "plus_haut",
    "lowest": "plus_bas",
    "pick": "choisir",
    "if": "si",
    "tick": "cocher",
    "roll": "lancer",
    "and": "et",
    "or": "ou",
    "not": "non",
}
FROM_FRENCH = {french: english for english, french in FRENCH.items()}


def _in_language(word: str) -> str:
    english = FROM_FRENCH.get(word, word)
    return FRENCH.get(english, english).replace("_", " ") if language() == "fr" else english


def named(name: Words, key: str) -> str:
    """On one line. What was given no name goes by its id, as it does on the sheet."""
    return excerpt(shown(name)) or key


def quoted(name: str) -> str:
    return say("“{name}”", name=name)


def number(value: int) -> str:
    return str(value).replace("-", "−")


class FormulaWords:
    """For the formulas of a sound definition: those of `roll`, or else those of its fields and events."""

    def __init__(self, definition: Definition, roll: RollDefinition | None = None) -> None:
        roll = roll or RollDefinition(id="-")
        boxes = [box for one in definition.fields if one.kind == "boxes" for box in choices_of(one)]
        parts = (*roll.outcomes, *roll.flags, *roll.steps, *roll.options, *roll.values)
        self._names = {one.id: one.name for one in parts}
        self._names |= {one.id: one.name for one in definition.fields} | {one.id: one.name for one in boxes}
        self._rolls = {one.id: one.name for one in definition.rolls}
        self._groups = {one.id: one for one in roll.dice}
        self._helpers = [one.id for one in roll.options if one.kind == "helper"]
        # The groups that never hold more than one die.
        added = {key for step in roll.steps for key in step.add}
        self._lone = {one.id for one in roll.dice if one.count == 1} - added
        self._choices: dict[str, tuple[ChoiceDefinition, ...]] = {one.id: one.choices for one in roll.options}
        self._choices |= {one.id: choices_of(one) for one in definition.fields if one.kind == "choice"}

    def name(self, key: str) -> str:
        helper, _, field = key.rpartition(".")
        if helper and len(self._helpers) > 1:
            return f"{self.name(field)} ({self.name(helper)})"
        if helper:
            return say("{field} of whoever helps", field=self.name(field))
        if key in self._groups:
            return self.group_name(key) or say("dice")
        return say("your score") if key == "trait" else named(self._names.get(key, ""), key)

    def roll_name(self, key: str) -> str:
        return named(self._rolls[key], key)

    def group_name(self, key: str) -> str:
        """Empty for a roll's only group."""
        if len(self._groups) == 1:
            return ""
        unnamed = [one.id for one in self._groups.values() if not excerpt(shown(one.name))]
        if unnamed == [key]:
            return str(trc("dice", "Ordinary"))
        return named(self._groups[key].name, say("Group {number}", number=list(self._groups).index(key) + 1))

    def dice(self, key: str, count: int = 2) -> str:
        """The word for a group's dice, with its name where there are several groups."""
        if name := self.group_name(key):
            return say("“{name}” die", name=name) if count == 1 else say("“{name}” dice", name=name)
        return say("die") if count == 1 else say("dice")

    def _parsed(self, formula: str | int) -> Node:
        """With the dice on the left of each count's test, where a `DiceRead` has them."""

        def turned(node: Node) -> Node:
            match node:
                case Reading("count", Call(sign, (left, Name(key) as dice))) if key in self._groups:
                    return Reading("count", Call(_MIRRORED[sign], (dice, left))) if sign in SIGNS else node
                case Call(function, arguments):
                    return Call(function, tuple(map(turned, arguments)))
            return node

        return turned(parse_formula(formula))

    def amount(self, formula: str | int) -> str:
        return self._usual(self._parsed(formula)) or self._with_names(str(formula))

    def value(self, formula: str | int) -> str:
        """As `amount`, but a plain count of dice is said as what to do."""
        amount = amount_in(self._parsed(formula))
        if amount and isinstance(read := amount.single, DiceRead) and read.kind == "count":
            return say(
                "count the {dice} that show {faces}", dice=self.dice(read.group), faces=self._faces(read)
            )
        return self.amount(formula)

    def condition(self, formula: str, *, brief: bool = False) -> str:
        """A clause that can follow "if" or, when `brief`, the words for a table's cell."""
        return self._clause(self._parsed(formula), brief) or self._with_names(formula)

    def rerolled(self, test: str) -> str:
        """The dice that one of a step's `reroll` tests picks."""
        condition = read_condition(test)
        match condition.comparisons if condition else ():
            case (Comparison(Amount(single=str(group)), sign, right),) if group in self._groups:
                if sign == HOLDS and group in self._lone:
                    return say("the {die}", die=self.dice(group, 1))
                if sign == HOLDS:
                    return say("all the {dice}", dice=self.dice(group))
                if sign in SIGNS:
                    faces = self._bound(sign, right)
                    return say("the {dice} that show {faces}", dice=self.dice(group), faces=faces)
        return say("each die for which {test}", test=self._with_names(test))

    def effects(self, effects: Iterable[str], draw: Words = "") -> str:
        """`draw` is the title of a random table that is drawn from after them."""
        drawn = [say("a draw from “{name}”", name=excerpt(shown(draw), 200))] if draw else []
        return ", ".join((*map(self._effect, effects), *drawn))

    def _effect(self, text: str) -> str:
        effect = parse_effect(text)
        if effect.verb == "roll":
            return say("a “{name}” roll", name=self.roll_name(effect.target.id))
        field = self.name(effect.target.id)
        if effect.verb == "tick":
            return say("a box to tick in {field}", field=field)
        amount = self.amount(text.partition("=")[2].strip())
        if effect.verb == "=":
            return say("{field} set to {amount}", field=field, amount=amount)
        amount = amount if amount.isdecimal() else f"({amount})"
        return gain(f"{'+' if effect.verb == '+=' else '−'}{amount}", field)

    def _with_names(self, formula: str) -> str:
        def replaced(token: re.Match[str]) -> str:
            word, bracket = token[1], token[2] or ""
            if word is None:
                return _SYMBOLS[token[0]]
            if word in KEYWORDS or bracket:
                return f"{_in_language(word)}{bracket}"
            return word if word.isdecimal() else self.name(word)

        return _TOKEN.sub(replaced, " ".join(formula.split()))

    def _usual(self, node: Node) -> str:
        """Empty for a formula of no usual shape."""
        if isinstance(node, Call) and node.function == "if":
            test, then, otherwise = node.arguments
            clause, first, rest = self._clause(test, False), amount_in(then), self._usual(otherwise)
            if clause and first and rest:
                return say("{a} if {test}, otherwise {b}", a=self._sum(first), test=clause, b=rest)
        return self._sum(amount) if (amount := amount_in(node)) else ""

    def _sum(self, amount: Amount) -> str:
        words = " ".join(f"{'−' if one.times < 0 else '+'} {self._term(one)}" for one in amount.terms)
        words = f"−{words[2:]}" if words.startswith("−") else words[2:]
        if amount.least is None:
            return words
        return say("{amount} (never less than {least})", amount=words, least=number(amount.least))

    def _term(self, term: Term) -> str:
        what = term.what
        words = self._reading(what) if isinstance(what, DiceRead) else self._plain(what)
        if term.over != 1:
            words = f"{words} ÷ {term.over}" if abs(term.times) == 1 else f"({words} ÷ {term.over})"
        return words if abs(term.times) == 1 else f"{abs(term.times)} × {words}"

    def _plain(self, what: int | str) -> str:
        return self.name(what) if isinstance(what, str) else number(what)

    def _reading(self, read: DiceRead) -> str:
        dice = self.dice(read.group)
        if read.kind == "count":
            return say("the number of {dice} that show {faces}", dice=dice, faces=self._faces(read))
        if read.group in self._lone:
            return say("the {die}", die=self.dice(read.group, 1))
        if read.kind == "sum":
            return say("the sum of the {dice}", dice=dice)
        if read.kind == "highest":
            return str(
                trn("the highest of the {dice}", "the sum of the {n} highest {dice}", read.keep, dice=dice)
            )
        return str(trn("the lowest of the {dice}", "the sum of the {n} lowest {dice}", read.keep, dice=dice))

    def _faces(self, read: DiceRead) -> str:
        group = self._groups[read.group]
        is_top = read.sign == ">=" and read.face == group.sides and not group.explode
        return self._bound("=" if is_top else read.sign, Amount.of(read.face))

    def _bound(self, sign: str, amount: Amount) -> str:
        value = self._sum(amount)
        bounds = {
            "=": value if isinstance(amount.single, int) else tr("exactly {value}", value=value),
            "!=": tr("anything but {value}", value=value),
            ">=": tr("at least {value}", value=value),
            "<=": tr("at most {value}", value=value),
            ">": trc("a name", "more than {value}", value=value),
            "<": trc("a name", "less than {value}", value=value),
        }
        if isinstance(amount.single, int):
            bounds[">"] = trc("a number", "more than {value}", value=value)
            bounds["<"] = trc("a number", "less than {value}", value=value)
        return str(bounds[sign])

    def _clause(self, node: Node, brief: bool) -> str:
        """Empty for a test of no usual shape."""
        if not (condition := condition_in(node)):
            return ""
        brief = brief and len(condition.comparisons) == 1
        joiner = f" {_in_language(condition.joiner)} "
        return joiner.join(self._comparison(one, brief) for one in condition.comparisons)

    def _comparison(self, test: Comparison, brief: bool) -> str:
        left, subject, limit = self._sum(test.left), test.left.single, test.right.single
        if test.sign == HOLDS:
            return say("“{name}” applies", name=left)
        if test.sign not in SIGNS:
            return say("“{name}” does not apply", name=left)
        if isinstance(subject, DiceRead) and subject.kind == "count" and isinstance(limit, int):
            least = limit + (test.sign == ">")
            said = {"dice": self.dice(subject.group, least), "faces": self._faces(subject)}
            if least > 0 and test.sign in (">=", ">"):
                return str(
                    trn(
                        "at least one {dice} shows {faces}", "at least {n} {dice} show {faces}", least, **said
                    )
                )
        bound = self._bound(test.sign, test.right)
        if isinstance(subject, DiceRead) and subject.kind != "count":
            return say("{dice} shows {faces}", dice=left, faces=bound)
        choices = self._choices.get(subject, ()) if isinstance(subject, str) and test.sign == "=" else ()
        if len(meant := [one for one in choices if one.value == limit]) == 1:
            bound = quoted(named(meant[0].name, meant[0].id))
        return labelled(left, bound) if brief else say("{name} is {value}", name=left, value=bound)


def gain(signed_amount: str, name: str) -> str:
    return str(trc("gain or loss", "{amount} {field}", amount=signed_amount, field=name))


def labelled(name: str, words: str) -> str:
    return say("{field}: {change}", field=name, change=words) if name and words else name or words
