"""The Markdown parser, and where it finds code in a text."""

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Starts the address of a link to a page or a character. No other address makes a link.
SCHEME = "cartable:"
_CODE_SPAN = re.compile(r"\\.|(`++)(.+?)(?<!`)\1(?!`)|`+", re.DOTALL)
# Unicode keeps this character for a program's own use.
_MASK = "\ufdd0"


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.startswith(SCHEME)

    parser = Parser("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    return parser.disable(["image", "reference", "autolink"])


def parse(markdown: str) -> list["Token"]:
    return _parser().parse(markdown)


def render(tokens: list["Token"]) -> str:
    """As HTML, in which the text's own tags are words."""
    return str(_parser().renderer.render(tokens, _parser().options, {}))


def _block_tokens(markdown: str) -> list["Token"]:
    """Quicker than `parse`: what is inside each paragraph is not read."""
    tokens: list[Token] = []
    _parser().block.parse(markdown, _parser(), {}, tokens)
    return tokens


def fences(markdown: str) -> dict[int, tuple[int, str]]:
    """By the number of its first line, each fenced block's number of lines and its language."""
    tokens = _block_tokens(markdown) if "```" in markdown or "~~~" in markdown else []
    return {
        one.map[0]: (one.map[1] - one.map[0], one.info.strip())
        for one in tokens
        if one.type == "fence" and one.map
    }


def table_rows(markdown: str) -> set[int]:
    """The numbers of the lines that are rows of a table."""
    tokens = _block_tokens(markdown) if "|" in markdown else []
    return {one.map[0] for one in tokens if one.type == "tr_open" and one.map}


def outside_code(markdown: str, rewrite: Callable[[str], str]) -> str:
    """Applies `rewrite` to the text, in which a mask stands for each fenced block and each span of code."""
    if not ("`" in markdown or "~~~" in markdown):
        return rewrite(markdown)
    code: list[str] = []

    def mask(source: str) -> str:
        code.append(source)
        return f"{_MASK}{len(code) - 1}{_MASK}"

    def with_spans_masked(source: str, contents: list[str]) -> str:
        """The parser does not say where a span is, so each is known by its words."""
        tokens = (one for words in contents for one in _parser().parseInline(words)[0].children or ())
        spans = {tuple(one.content.split()) for one in tokens if one.type == "code_inline"}
        return _CODE_SPAN.sub(
            lambda one: mask(one[0]) if one[1] and tuple(one[2].split()) in spans else one[0], source
        )

    source = re.sub("\r\n?", "\n", markdown).replace(_MASK, "\ufffd")
    # By their lines, the paragraphs and the rows that hold a backtick, with the words of each cell.
    # A fenced block has None.
    ranges: dict[tuple[int, int], list[str] | None] = {}
    for token in _block_tokens(source):
        if token.map and token.type == "fence":
            ranges[token.map[0], token.map[1]] = None
        elif token.map and token.type == "inline" and "`" in token.content:
            key = token.map[0], token.map[1]
            ranges[key] = [*(ranges.get(key) or ()), token.content]
    lines = source.split("\n")
    for (start, end), contents in reversed(ranges.items()):
        part = "\n".join(lines[start:end])
        lines[start:end] = [mask(part) if contents is None else with_spans_masked(part, contents)]
    return re.sub(f"{_MASK}([0-9]+){_MASK}", lambda one: code[int(one[1])], rewrite("\n".join(lines)))
