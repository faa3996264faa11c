"""Reads dice as French and English players type them. What is not understood is refused, never skipped."""

import re
import unicodedata
from fractions import Fraction
from math import lcm

from msgspec import Struct
from msgspec.structs import replace

from core.model.errors import Refusal
from core.model.log.plain_roll import Counting, Method
from core.model.log.rolls import MAX_SIDES
from core.model.text import excerpt, tr
from core.model.values import MAX_COUNT
from core.rules.dice import check_pool
from core.rules.formula import DiceTerm, Formula
from core.rules.formula_labels import TARGET, could_count, could_say_how_many, could_say_which_die
from core.rules.formula_numbers import NUMBER_WORD, SPELLED, value_of

MAX_LENGTH = 500
_MAX_BRACKETS = 10
_SYMBOLS = str.maketrans("−–—‑➖➕×✕✖⋅·÷➗", "-----+*****//") | {ord("≥"): ">=", ord("≤"): "<="}
_NUMBER = rf"(?:[0-9]+|{SPELLED})"
_END = r"(?![^\W\d]|['’])"
_DICE = (
    rf"(?:(?P<count>{_NUMBER})\s*)?(?:"
    r"(?:d[ée]s|dé|dice|die|de(?=[0-9])|d)\s*(?:(?:à|a|de|of)\s*)?"
    rf"(?P<sides>{_NUMBER}|%|f(?:ate|udge)?{_END})(?:[\s-]*(?:faces?|côtés?|sides?|sided)\b|s\b)?"
    # With no sides, they are ordinary dice.
    rf"|(?(count)(?:dés?|dice|die|des\s*$|d){_END}|(?!)))"
)
_NAMED_DICE = rf"(?<![\w'’])(?:{_DICE})"
_HIGH = r"highest|high|best|meilleure?s?|plus\s+(?:haute?|forte?|grande?)s?"
_LOW = r"lowest|low|worst|pires?|moins\s+bons?|plus\s+(?:bas(?:ses?)?|faibles?|petite?s?)"
_KEEP = r"keep(?:ing)?|garde[rz]?|en\s+gardant|on\s+garde"
_DROP = r"drop(?:ping)?|sans|sauf|moins|(?:retire|enl[eè]ve)[rz]?"
_SELECTIONS = (
    r"(?:(?P<keep>k|g(?=[0-9]))|d(?=[hl0-9]))(?:(?P<high>h)|(?P<low>l))?(?:\s*(?P<n>[0-9]+))?(?![^\W\dx])",
    rf"\s*(?:(?P<keep>k)|d(?=[hl]))(?:(?P<high>h)|(?P<low>l))?(?:\s*(?P<n>[0-9]+))?{_END}",
    rf"\s*-\s*(?P<n>[0-9]+)?(?:(?P<high>h)|(?P<low>l)){_END}",
    rf"[\s,]*(?:(?P<keep>{_KEEP})|{_DROP})\s*(?:(?:the|les?)\s+)?(?:(?P<n>{_NUMBER})\s*)?"
    rf"(?:(?P<high>{_HIGH})|(?P<low>{_LOW}))\b(?:\s*(?P<after>{_NUMBER}))?",
    rf"[\s,]*(?:(?P<keep>{_KEEP})|drop)\s*(?P<n>{_NUMBER})\b",
    rf"(?P<keep>)(?:(?P<high>[hb])|(?P<low>[lw]))(?P<n>[0-9]+)?{_END}",
    rf"[\s,]*(?P<keep>)(?:(?:the|les?)\s+)?(?:(?P<n>{_NUMBER})\s*)?(?:(?P<high>{_HIGH})|(?P<low>{_LOW}))"
    rf"(?:\s*(?P<after>{_NUMBER})|(?=\s*(?:[-+)]|$)))",
)
_EDGE = r"\s*(?:(?:with|avec)\s+)?(?P<worse>dis|d[ée]s)?(?:advantage|avantage|adv|(?<=dis))\b"
_COMMAND = r"(?:[/!.]?(?:roll|lance[rz]?|jette[rz]?)|[/!.](?:r|gr|gmr|gmroll))(?:\s+|(?=[0-9]))"
_TERM_AHEAD = rf"(?=[\s(+-]*(?:[0-9]|{NUMBER_WORD}|d(?:és?)?\s*[0-9%]))"
_READ_AFTER_DICE = rf"plus|moins|minus|fois|times|x|k|et|and|les?\b|the|{_KEEP}|{_DROP}|{_HIGH}|{_LOW}"
# In "plus une épée", it is an article.
_SPELLED_MODIFIER = rf"(?!(?:une?|one)\s+(?!hundred)[^\W\d]){SPELLED}"


class _Sum(Struct, frozen=True):
    """Dice, each with its multiplier, and a number."""

    dice: tuple[tuple[DiceTerm, Fraction], ...] = ()
    number: Fraction = Fraction(0)

    def times(self, factor: Fraction) -> "_Sum":
        return _Sum(tuple((term, own * factor) for term, own in self.dice), self.number * factor)


def parse(typed: str) -> Formula:
    if len(typed) > MAX_LENGTH:
        raise Refusal(tr("A formula has {most} characters at most.", most=MAX_LENGTH))
    return _Parser(typed).formula()


def _whole(written: str) -> int:
    if (number := value_of(written)) is None:
        raise _not_understood(written)
    return number


def _not_understood(words: str) -> Refusal:
    return Refusal(tr("“{words}” was not understood. Put # before mere words.", words=excerpt(words, 30)))


def _is_for_the_total(target: int, whole: _Sum) -> bool:
    """Not if it could mean that some dice succeed, or explode, from that face on."""
    for term, _ in whole.dice:
        method = term.counting.method
        added = term.counting.number if method in ("highest", "lowest") else term.count
        if target <= term.sides and (method == "explode" or added > 1):
            return False
    return True


class _Parser:
    def __init__(self, typed: str) -> None:
        self._typed = typed
        text, _, self._comment = typed.partition("#")
        # Full-width digits are digits, but an exponent is not.
        text = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "^", text))
        self._rest = re.sub(r"\[\[(.*?)\]\]", r"\1", text).translate(_SYMBOLS).strip(" \t\r\n`")
        self._words: list[str] = []
        self._pool = 0

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self._rest, re.IGNORECASE):
            self._rest = self._rest[found.end() :]
        return found

    def _unreadable(self) -> Refusal:
        return Refusal(
            tr("“{typed}” is not a dice formula. Try 2d6+1 or d60.", typed=excerpt(self._typed, 30))
        )

    def formula(self) -> Formula:
        self._take(_COMMAND)
        if before := self._take(rf"(?P<words>(?:[^\W\d]|[\s'’,:]|\b-\b|\b\s?!)*?)(?=[(+-]*{_NAMED_DICE})"):
            self._words.append(before["words"])
            # In "Force+d6", the word is meant as a term.
            if re.search(r"\w\s*$", before["words"]) and self._rest[0] in "+-":
                raise _not_understood(before["words"])
            if not before["count"] and could_say_how_many(before["words"], before["sides"]):
                raise _not_understood(before["words"])
        whole = self._sum(0)
        # Words, or a target for the total. A sign or a number left over was meant to count.
        if self._rest and not re.match(
            r"[.?]$|\s*[<>]=?\s*\d|(\s+[-(]?|\s*[,:=])\s*[\"«“']?\s*[^\W\d]", self._rest
        ):
            raise self._unreadable()
        rest = TARGET.sub(
            lambda found: "" if _is_for_the_total(int(found[1]), whole) else found[0], self._rest
        )
        for label in (*self._words, rest.lstrip(" =")):
            if could_count(label, one_die=self._pool == 1):
                raise _not_understood(label)
        words = (one.strip(" ,:-=.") for one in (*self._words, self._rest))
        return _formula(whole, " ".join(filter(None, (*words, self._comment.strip()))))

    def _sum(self, depth: int) -> _Sum:
        whole = self._product(depth)
        while True:
            if edge := self._take(_EDGE):
                whole = self._with_edge(whole, "lowest" if edge["worse"] else "highest")
            # A term may be named, as in "2d6 fire + 1d4 cold".
            if name := self._take(r"\s*\[([^\]]*)\]") or self._take(
                rf"\s+(?!(?:plus|minus|moins)\b)([^\W\d](?:[^\W\d]|[\s'’])*?)(?=(?:\s*\+|\s-){_TERM_AHEAD})"
            ):
                self._words.append(name[1])
            sign = self._take(
                rf"\s*(?:\+|(-)(?!\s+[^\W\d]{{3}})|(?:plus|(minus|moins)|(?:et|and)(?=\s*\d*d\d)){_TERM_AHEAD})"
            )
            if sign is None:
                return whole
            # "3d6 moins un dé" takes a die away, and does not subtract one.
            if (
                sign[2]
                and (dice := re.match(rf"\s*(?:{_DICE})", self._rest, re.IGNORECASE))
                and not dice["sides"]
            ):
                raise self._unreadable()
            term = self._product(depth).times(Fraction(-1 if sign[1] or sign[2] else 1))
            whole = _Sum(whole.dice + term.dice, whole.number + term.number)

    def _with_edge(self, whole: _Sum, method: Method) -> _Sum:
        """Advantage throws the first die twice."""
        if not whole.dice or whole.dice[0][0].count > 2 or whole.dice[0][0].counting != Counting():
            raise self._unreadable()
        (first, factor), *others = whole.dice
        if first.count == 2 and first.sides != 20:
            raise self._unreadable()
        return _Sum(((DiceTerm(2, first.sides, Counting(method, 1)), factor), *others), whole.number)

    def _product(self, depth: int) -> _Sum:
        left = self._factor(depth)
        while operator := self._take(rf"\s*(?:\*|(/)|(?:x|fois|times){_TERM_AHEAD})"):
            right = self._factor(depth)
            if right.dice and (left.dice or operator[1]):
                raise Refusal(tr("Dice are multiplied or divided by a number, not by other dice."))
            if operator[1] and not right.number:
                raise Refusal(tr("Nothing can be divided by zero."))
            if right.dice:
                left, right = right, left
            left = left.times(1 / right.number if operator[1] else right.number)
        return left

    def _factor(self, depth: int) -> _Sum:
        signs = self._take(r"[\s+-]*")
        sign = Fraction(-1 if signs and signs[0].count("-") % 2 else 1)
        if depth < _MAX_BRACKETS and self._take(r"\("):
            inner = self._sum(depth + 1)
            if not self._take(r"\s*\)"):
                raise self._unreadable()
            return inner.times(sign)
        if dice := self._take(_DICE):
            # "3D" is the usual way to write 3d6 in some games; "3 dés" may be followed by their shape.
            in_words = not dice["sides"] and not dice[0].lower().endswith("d")
            label = re.match(rf"[\s,(\[]*(?!{_READ_AFTER_DICE})[^\W\d].*", self._rest, re.IGNORECASE)
            if in_words and label and could_say_which_die(label[0]):
                raise _not_understood(label[0])
            return _Sum(tuple((term, sign) for term in self._terms(dice)))
        if number := self._take(r"[0-9]+(?:[.,][0-9]+)?"):
            return _Sum(number=sign * Fraction(number[0].replace(",", ".")))
        if number := self._take(_SPELLED_MODIFIER):
            return _Sum(number=sign * _whole(number[0]))
        raise self._unreadable()

    def _terms(self, dice: re.Match[str]) -> list[DiceTerm]:
        count, written = _whole(dice["count"] or "1"), (dice["sides"] or "6").lower()
        digits = len(written) if written in ("66", "666") else 0
        self._pool += count * (digits or 1)
        check_pool(self._pool)
        if digits:
            return [DiceTerm(digits, 6, Counting("digits"))] * count
        if written in ("f", "fate", "fudge"):
            return [DiceTerm(count, 3, Counting("fudge"))] * bool(count)
        sides = 100 if written in ("%", "00") else _whole(written)
        if not 2 <= sides <= MAX_SIDES:
            raise Refusal(tr("A die has from 2 to {most} sides.", most=MAX_SIDES))
        return [DiceTerm(count, sides, self._counting(count, sides))] * bool(count)

    def _counting(self, count: int, sides: int) -> Counting:
        if self._take("!"):
            return Counting("explode")
        for pattern in _SELECTIONS:
            if found := self._take(pattern) or self._take(rf"\s*\((?:{pattern})\)"):
                return _selection(found.groupdict(), count)
        rest = self._rest
        if count > 1 and (target := self._take(r"\s*(?:cs)?([<>])(=?)\s*([0-9]+)")):
            above = target[1] == ">"
            face = int(target[3]) + (0 if target[2] else 1 if above else -1)
            if 1 <= face <= sides:
                return Counting("at_least" if above else "at_most", face)
            # No die can reach it, so it is a target for the total.
            self._rest = rest
        return Counting()


def _selection(found: dict[str, str | None], count: int) -> Counting:
    number = _whole(found["n"] or found.get("after") or "1")
    keeps = found.get("keep") is not None
    kept = number if keeps else count - number
    if not 1 <= kept <= count:
        raise Refusal(tr("From 1 to {most} of these dice can be kept.", most=count))
    return Counting("lowest" if found.get("low" if keeps else "high") else "highest", kept)


def _formula(whole: _Sum, words: str) -> Formula:
    divisor = lcm(whole.number.denominator, *(factor.denominator for _, factor in whole.dice))
    whole = whole.times(Fraction(divisor))
    terms = tuple(
        replace(term, sign=1 if factor > 0 else -1, counting=replace(term.counting, times=abs(int(factor))))
        for term, factor in whole.dice
        if factor
    )
    if not terms:
        raise Refusal(tr("There is no die to throw. Try 2d6+1 or d60."))
    check_pool(sum(term.count for term in terms))
    if abs(whole.number) > MAX_COUNT:
        raise Refusal(tr("A modifier is {most} at most.", most=MAX_COUNT))
    if max(divisor, *(term.counting.times for term in terms)) > MAX_COUNT:
        raise Refusal(tr("A multiplier or a divisor is {most} at most.", most=MAX_COUNT))
    return Formula(terms, int(whole.number), divisor, words)
