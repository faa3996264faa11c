"""The properties at the top of a note. YAML is read; TOML and JSON are only set apart."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from core.model.values import Json

_FRONT = re.compile(
    r"\A\s*(---|\+\+\+|;;;)[a-z]*[ \t]*\n(?P<source>.*?)(?:(?P<end>^(?:\1|\.\.\.)[ \t]*$\n?)|\Z)",
    re.DOTALL | re.MULTILINE,
)
_KEY = re.compile(r"""^[\w\s"'{.-]+[:=]""", re.MULTILINE)
_WORD = re.compile(r"[^\W_]+")
# Room for all the pins of a map.
_LONGEST = 80_000
_NULLS = ("null", "Null", "NULL", "~")

Properties = dict[str, list[str]]


class FrontMatter(NamedTuple):
    properties: Properties
    # The front matter itself, if the properties do not hold all its words.
    unread: str
    # The rest of the note.
    body: str
    # It has no closing line, so it is somewhere in `body`.
    unclosed: bool = False


def split(text: str) -> FrontMatter:
    found = _FRONT.match(text)
    if found is None:
        return FrontMatter({}, "", text)
    source = found["source"]
    if not found["end"]:
        return FrontMatter({}, "", text, bool(_KEY.search(source.strip().partition("\n\n")[0])))
    # A text can also start with a rule.
    if source.strip() and not re.search("[:=]", source):
        return FrontMatter({}, "", text)
    properties = _properties(source) if len(source) <= _LONGEST else {}
    read = " ".join(f"{key} {' '.join(values)}" for key, values in properties.items())
    whole = "cartable" in properties or set(_WORD.findall(source)) <= {*_WORD.findall(read), *_NULLS}
    return FrontMatter(properties, "" if whole else source.strip("\n"), text[found.end() :])


def _properties(source: str) -> Properties:
    import yaml

    def words(node: yaml.Node) -> str:
        if isinstance(node, yaml.ScalarNode):
            return "" if node.style is None and node.value in _NULLS else str(node.value)
        return " ".join(source[node.start_mark.index : node.end_mark.index].split())

    try:
        # Only composed: no value is made into a number, a date or an object, and no alias is expanded.
        top = yaml.compose(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    properties: Properties = {}
    seen: set[int] = set()
    for key, value in top.value if isinstance(top, yaml.MappingNode) else ():
        # YAML takes a link that is not quoted for a list of lists.
        listed = isinstance(value, yaml.SequenceNode) and not words(value).startswith("[[")
        values = properties.setdefault(words(key), [])
        for node in value.value if listed and id(value) not in seen else [value]:
            if id(node) not in seen and words(node):
                values.append(words(node))
            seen.add(id(node))
        seen.add(id(value))
    return properties


def written(properties: Mapping[str, Json]) -> str:
    import yaml

    return (
        f"---\n{yaml.safe_dump(dict(properties), allow_unicode=True, sort_keys=False, width=_LONGEST)}---\n"
    )
