"""The YAML at the top of a note."""

import re
from collections.abc import Mapping

from core.model.values import Json

_FRONT = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_WORD = re.compile(r"[^\W_]+")
_LONGEST = 20_000
_NULLS = ("null", "Null", "NULL", "~")

Properties = dict[str, list[str]]


def split(text: str) -> tuple[Properties, str, str]:
    """Its properties; the front matter itself, if they do not hold all its words; and the rest."""
    found = _FRONT.match(text)
    # A text can also start with a rule.
    if found is None or (found[1].strip() and not re.search(r"^[^\n:]+:", found[1], re.MULTILINE)):
        return {}, "", text
    properties = _properties(found[1]) if len(found[1]) <= _LONGEST else {}
    read = " ".join(f"{key} {' '.join(values)}" for key, values in properties.items())
    whole = "cartable" in properties or set(_WORD.findall(found[1])) <= {*_WORD.findall(read), *_NULLS}
    return properties, "" if whole else found[1].strip("\n"), text[found.end() :]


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
