"""Formulas as users read and type them: with their fields' names in place of ids."""

import re

from core.games.rulebook.field_checks import RESERVED_IDS
from core.games.rulebook.formulas import BadFormula, Call, Name, Node
from core.games.rulebook.own_fields import choices_of, name_of
from core.games.rulebook.parsing import parse_formula
from core.model.definition import Definition
from core.model.text import DisplayText, fold

_WORD = re.compile(r"\w+")
# In a message: between quotation marks, or in a list.
_QUOTED = re.compile(r"(?<=“)\w+(?=”)|(?<=«\s)\w+(?=\s»)|(?<=[:,→] )\w+(?=[,.]| →)")


class Wording:
    def __init__(self, definition: Definition) -> None:
        boxes = (box for one in definition.fields if one.kind == "boxes" for box in choices_of(one))
        # By id, of each field and box.
        self.names = {one.id: str(name_of(one)) for one in definition.fields}
        self.names |= {one.id: str(name_of(one)) for one in boxes}
        self._words: dict[str, str] = {}
        self._ids: dict[str, str] = {}
        for key, name in self.names.items():
            word = "_".join(_WORD.findall(name))
            while not word[:1].isalpha() or fold(word) in self._ids or fold(word) in RESERVED_IDS:
                word = f"{word}_" if word[:1].isalpha() else f"n{word}"
            self._words[key], self._ids[fold(word)] = word, key

    def word_for(self, key: str) -> str:
        return self._words[key]

    def shown(self, formula: object) -> str:
        text = "" if formula is None else str(formula)
        return _WORD.sub(lambda word: self._words.get(word[0], word[0]), text)

    def stored(self, typed: str) -> str | int | None:
        """None for nothing."""
        if re.fullmatch(r"0|-?[1-9][0-9]{0,5}", typed):
            return int(typed)
        return _WORD.sub(lambda word: self._ids.get(fold(word[0]), word[0]), typed) or None

    def of_fault(self, cause: DisplayText) -> str:
        return _QUOTED.sub(lambda word: self.names.get(word[0], word[0]), str(cause))


def factored(formula: str | int) -> tuple[int, Node | None]:
    """A number, and the rest that it multiplies: 1 if the number is all, None for a broken formula."""
    try:
        return _factored(parse_formula(formula))
    except BadFormula:
        return 0, None


def _factored(node: Node) -> tuple[int, Node]:
    match node:
        case int():
            return node, 1
        case Call("+", (0, rest)):
            return _factored(rest)
        case Call("-", (rest,)):
            number, factor = _factored(rest)
            return -number, factor
        case Call("*", (left, Name() | Call() as right)) if _factored(left)[1] == 1:
            return _factored(left)[0], right
    return 1, node
