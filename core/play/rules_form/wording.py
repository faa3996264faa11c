"""Formulas as users read and type them: with names in place of ids, and functions in their language."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from core.games.rulebook.formula_words import FRENCH, FROM_FRENCH
from core.games.rulebook.own_fields import choices_of, name_of
from core.games.rulebook.parsing import KEYWORDS
from core.model.definition import Definition, RollDefinition
from core.model.text import DisplayText, excerpt, fold, join, language, say, sentence, tr

Names = tuple[tuple[str, str], ...]
"""Pairs of an id and a name."""

_WORD = re.compile(r"\w+")
# Words that follow each other with no sign between them.
_RUN = re.compile(r"\w+(?:(?: +|[’'])\w+)*")
_KEYWORD = re.compile(rf"\b(?:{'|'.join(KEYWORDS)})\b")
# In a message: between quotation marks, or in a list.
_QUOTED = re.compile(r"(?<=“)\w+(?=”)|(?<=«\s)\w+(?=\s»)|(?<=[:,→] )\w+(?=[,.]| →)")
_MOST_WORDS = 8
_SIGNS = {">=": "≥", "<=": "≤", "!=": "≠"}
_TYPED_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "−": "-", "×": "*", "÷": "/"})
_FUNCTIONS = ("count", "sum", "highest", "lowest", "if", "min", "max", "abs", "mod", "pick")


class Span(NamedTuple):
    start: int
    end: int
    id: str


class Mistake(NamedTuple):
    told: DisplayText
    # The name that was probably meant, and the formula with that name in it.
    meant: str = ""
    mended: str | int | None = None


def _key(name: str) -> str:
    return " ".join(fold(name).replace("’", "'").split())


def _is_called(text: str, end: int) -> bool:
    return text[end:].lstrip().startswith("(")


def _grammar_words(text: str) -> set[int]:
    """Where its keywords and its functions start. Where a value is due, `or` and `and` are ids."""
    found, after_value = set(), False
    for token in re.finditer(r"\w+|\S", text):
        word, is_word = token[0], bool(_WORD.match(token[0]))
        is_id = word in KEYWORDS and word not in ("not", "non") and not after_value
        if is_word and not is_id and (word in KEYWORDS or _is_called(text, token.end())):
            found.add(token.start())
        after_value = word == ")" or (is_word and token.start() not in found)
    return found


class Wording:
    def __init__(
        self, names: Names, removed: Names = (), rolls: "Wording | None" = None, french: bool = False
    ) -> None:
        """`removed` has what the draft once held, so that a formula which still uses it can name it."""
        self.names = dict(names)
        self._removed = {key: name for key, name in removed if key not in self.names}
        self._rolls = rolls
        self._french = french
        self._words: dict[str, str] = {}
        self._ids: dict[str, str] = {}
        named = self.names | self._removed
        plain = {_key(name) for name in named.values()}
        for key, name in named.items():
            word = stem = _as_word(name, plain)
            number = 1
            while _key(word) in self._ids:
                number += 1
                word = f"{stem}_{number}"
            self._words[key], self._ids[_key(word)] = word, key

    def word_for(self, key: str) -> str:
        return self._words[key]

    def completions(self) -> list[str]:
        functions = (f"{self._in_language(one)}(" for one in _FUNCTIONS)
        return [*(self._words[key] for key in self.names), *functions]

    def _in_language(self, word: str) -> str:
        return FRENCH.get(word, word) if self._french else word

    def shown(self, formula: object) -> str:
        text = "" if formula is None else str(formula)
        if self._rolls and (opened := re.fullmatch(r"roll\((\w+)\)", text)):
            return f"{self._in_language('roll')}({self._rolls.shown(opened[1])})"

        ours = _grammar_words(text)

        def word(found: re.Match[str]) -> str:
            if found.start() in ours:
                return self._in_language(found[0])
            return self._words.get(found[0], found[0])

        return re.sub("[<>!]=", lambda sign: _SIGNS[sign[0]], _WORD.sub(word, text))

    def spans(self, typed: str) -> Iterator[Span]:
        """Where a typed formula has names. The longest that fits is taken."""
        words, done = list(_WORD.finditer(typed)), 0
        for index, first in enumerate(words):
            for last in reversed(words[index : index + _MOST_WORDS] if first.start() >= done else ()):
                key = self._ids.get(_key(typed[first.start() : last.end()]))
                if key and not _is_called(typed, last.end()):
                    done = last.end()
                    yield Span(first.start(), done, key)
                    break

    def stored(self, typed: str) -> str | int | None:
        """None for nothing."""
        if self._rolls and (opened := re.fullmatch(r"(?:roll|lancer)\((.+)\)", typed)):
            return f"roll({self._rolls.stored(opened[1])})"
        for span in reversed(list(self.spans(typed))):
            typed = typed[: span.start] + span.id + typed[span.end :]
        text = typed.translate(_TYPED_SIGNS)
        if re.fullmatch(r"0|-?[1-9][0-9]{0,5}", text):
            return int(text)

        ours = _grammar_words(text)

        def word(found: re.Match[str]) -> str:
            return FROM_FRENCH.get(found[0], found[0]) if found.start() in ours else found[0]

        return _WORD.sub(word, text) or None

    def begun(self, typed: str) -> str:
        """The name that is being typed at the end of that text."""
        run = re.search(r"\w[\w’' ]*$", typed)
        return _KEYWORD.split(run[0])[-1].lstrip() if run else ""

    def of_fault(self, cause: DisplayText) -> str:
        named = self._removed | self.names
        return _QUOTED.sub(lambda word: named.get(word[0], word[0]), str(cause))

    def mistake(self, cause: DisplayText, formula: object) -> Mistake:
        """A fault's cause, in the words of the formula as it is shown. `formula` is what is at its path."""
        lead = re.escape(say("column {column}: {cause}", column="0", cause="")).replace("0", r"(\d+)")
        placed = re.match(lead, str(cause))
        if not placed or not isinstance(formula, str):
            return Mistake(self.of_fault(cause))
        if self._rolls and (opened := re.fullmatch(r"roll\((\w+)\)", formula)):
            inside = tr("column {column}: {cause}", column=1, cause=str(cause)[placed.end() :])
            return Mistake(self._rolls.mistake(inside, opened[1]).told)
        typed, column = self.shown(formula), int(placed[1])
        # A function is only known as one with its bracket, so the rest of the formula is measured.
        place = len(typed) - len(self.shown(formula[column - 1 :]))
        blanked = _KEYWORD.sub(lambda word: "+" * len(word[0]), typed)
        for span in self.spans(typed):
            if span.start <= place < span.end and span.id in self._removed:
                name = excerpt(self._removed[span.id])
                return Mistake(tr("This uses “{name}”, which was removed.", name=name))
        for run in _RUN.finditer(blanked):
            stored = str(self.stored(run[0]))
            unknown = [one for one in _WORD.findall(stored) if one not in self.names and not one.isdecimal()]
            is_value = not _is_called(typed, run.end())
            if run.start() <= place < run.end() and unknown and is_value:
                return self._unknown(typed, run)
        rest = self.of_fault(str(cause)[placed.end() :])
        if not 0 < place < len(typed):
            return Mistake(rest)
        before = typed[:place].rstrip()
        return Mistake(tr("After “{text}”: {cause}", text=before[-30:], cause=rest))

    def _unknown(self, typed: str, run: re.Match[str]) -> Mistake:
        told: DisplayText = tr("No value is called “{name}”.", name=excerpt(run[0]))
        known = {_key(self._words[key]): self._words[key] for key in self.names}
        for close in get_close_matches(_key(run[0]), known, 1):
            meant = known[close]
            told = join((told, sentence(tr("Did you mean “{name}”?", name=meant))), " ")
            return Mistake(told, meant, self.stored(typed[: run.start()] + meant + typed[run.end() :]))
        return Mistake(told)


def _as_word(name: str, names: set[str]) -> str:
    """The name itself, unless it could be read as a formula."""
    words = _WORD.findall(name)[:_MOST_WORDS]
    whole = " ".join(name.split())
    if not re.fullmatch(r"\w+(?:[ ’'-]\w+){0,7}", whole):
        whole = " ".join(words)
    first = re.split(rf"-|{_KEYWORD.pattern}", _key(whole))[0].strip()
    if first != _key(whole) and (not first or first in names):
        whole = "_".join(words) + "_" * (len(words) == 1)
    return whole if whole[:1].isalpha() else "n" + "_".join(words)


def names_in_scope(definition: Definition, roll: RollDefinition | None = None) -> dict[str, str]:
    """By id, the name of each field and box, and of each part of that roll."""
    boxes = (box for one in definition.fields if one.kind == "boxes" for box in choices_of(one))
    names = {one.id: str(name_of(one)) for one in definition.fields}
    names |= {one.id: str(name_of(one)) for one in boxes}
    if roll:
        names["trait"] = say("Chosen trait")
        on_sheet = set(names.values())
        for part in (*roll.options, *roll.values):
            name = str(name_of(part))
            names[part.id] = say("{name} for this roll", name=name) if name in on_sheet else name
        for number, dice in enumerate(roll.dice, 1):
            name = str(name_of(dice)) if dice.name else say("Dice") + f" {number}" * (number > 1)
            if name in names.values():
                name = say("Thrown dice") if name == say("Dice") else say("{name} dice", name=name)
            names[dice.id] = name
        for one in (*roll.steps, *roll.outcomes, *roll.flags):
            if not one.id.isdecimal():
                names.setdefault(one.id, str(name_of(one)))
    return names


_wording = lru_cache(maxsize=8)(Wording)


def wording_of(
    definition: Definition,
    roll: RollDefinition | None,
    former: Mapping[str, str],
    former_rolls: Mapping[str, str],
) -> Wording:
    """The same object for the same names, so that a control which holds it sees no change."""

    def now_and_removed(names: Mapping[str, str], before: Mapping[str, str]) -> tuple[Names, Names]:
        return tuple(names.items()), tuple(one for one in before.items() if one[0] not in names)

    rolls = _wording(*now_and_removed({one.id: str(name_of(one)) for one in definition.rolls}, former_rolls))
    return _wording(*now_and_removed(names_in_scope(definition, roll), former), rolls, language() == "fr")
