"""Finds what an author may have hidden inside a line: comments, and HTML that is not plain formatting."""

import re

from core.exchange.markdown_folder.markup import ELEMENTS

# What may start a comment. An export puts a backslash before it.
MAY_START = r"%%|<!--|<[a-z]|:::"
_START = re.compile(
    # Code comes first, so that what it holds is passed over.
    r"`[^`]+`|(?<!\\)(?:(?P<comment>%%|<!--|^:{3,} *[^\s:].*)"
    # Attributes are only looked at, since a comment can start among them.
    r"|(?<!\]\()<(?P<tag>[a-z][\w-]*+)"
    r"""(?=(?P<attributes>(?:\s(?:"[^"]*+"|'[^']*+'|[^<>])*+|/)?)(?P<end>>|$)))""",
    re.IGNORECASE,
)
_ENDS = {"%": "(?P<end>%%)", "<": "(?P<end>-->)", ":": r"(?P<end>^:{3,}\s*$)|^:{3,}"}
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S*))?""")
_PLAIN_ATTRIBUTE = re.compile(
    "href|src|alt|title|width|height|v?align|colspan|rowspan|start|target|rel|lang|dir|color|size|face|border"
)
_PLAIN_STYLE = re.compile(
    r"\s*(?:(?:color|background-color|float|(?:max-)?width|font-(?:family|style|weight)|text-(?:align|decoration)"
    r"|(?:margin|padding|border)[a-z-]*)\s*:(?!.*transparent).*)?"
)
_WITHOUT_CONTENTS = ("img", "input", "br", "hr")


def _is_plain(tag: str, attributes: str) -> bool:
    """Whether the element is known to show its words. A theme can hide any class, and `details` folds."""
    return tag in ELEMENTS - {"details"} and all(
        all(map(_PLAIN_STYLE.fullmatch, value.strip("\"'").split(";")))
        if name == "style"
        else _PLAIN_ATTRIBUTE.fullmatch(name)
        for name, value in _ATTRIBUTE.findall(attributes.lower())
    )


class Comments:
    """Takes the comments out of a note's lines, given in order. One that is never closed runs to the end."""

    def __init__(self, note: str) -> None:
        # Any other word between angle brackets, such as <name>, is text.
        self._elements = ELEMENTS | set(re.findall(r"</([\w-]+)\s*>", note.lower()))
        self._found: list[str] = []
        self._marks = re.compile("")
        self._is_element = False
        # How many ends the open comment is waiting for: elements nest.
        self.depth = 0
        # The open one is an element in the GM's text, where it can stay.
        self.in_place = False

    def without(self, line: str, for_players: bool = True) -> str:
        kept = ""
        if self.depth and not self.in_place:
            self._found[-1] += "\n"
        while line:
            if not self.depth:
                start = next(filter(self._hides, _START.finditer(line)), None)
                if start is None:
                    return kept + line
                self._open(start, for_players)
                kept += line[: start.start()]
                # An element keeps its tags, by which `markup` converts it.
                words, line = start[0] * self._is_element, line[start.end() :]
            elif mark := self._marks.search(line):
                self.depth += -1 if mark["end"] else 1
                words, line = line[: mark.end() if self._is_element else mark.start()], line[mark.end() :]
            else:
                words, line = line, ""
            if self.in_place:
                kept += words
            else:
                self._found[-1] += words
        return kept

    def _hides(self, start: re.Match[str]) -> bool:
        if not start["tag"]:
            return bool(start["comment"])
        tag, attributes = start["tag"].lower(), start["attributes"]
        # The attributes of a tag that goes on in the next line are not known.
        return (tag in self._elements or "=" in attributes) and not (
            start["end"] and _is_plain(tag, attributes)
        )

    def _open(self, start: re.Match[str], for_players: bool) -> None:
        tag = (start["tag"] or "").lower()
        self._is_element, self.in_place = bool(tag), bool(tag) and not for_players
        if tag in _WITHOUT_CONTENTS:
            marks = "(?P<end>>)"
        else:
            marks = rf"(?P<end></{tag}\s*>)|<{tag}(?![\w-])" if tag else _ENDS[start[0][0]]
        self.depth = 1
        self._marks = re.compile(marks, re.IGNORECASE)
        self._found.append("")

    def take(self) -> list[str]:
        """Those found since the last call, each followed by an empty line so that it stands apart."""
        found, self._found = self._found, []
        return [line for words in filter(str.strip, found) for line in (*words.strip().split("\n"), "")]
