"""An argument parser whose complaints are one translated line."""

import argparse
import os
import re
from collections.abc import Sequence
from typing import NoReturn

from core.model.errors import Refusal
from core.model.text import LANGUAGES, DisplayText, excerpt, tr


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(_translated(message))


def _translated(message: str) -> DisplayText:
    if found := re.match(r"the following arguments are required: (.*)", message):
        return tr("Missing argument: {names}. See --help.", names=found[1])
    if found := re.match(r"unrecognized arguments: (.*)", message, re.DOTALL):
        return tr("Unknown argument: {names}. See --help.", names=excerpt(found[1]))
    if found := re.match(r"argument (\S+): invalid choice: (.*) \(choose from (.*)\)", message, re.DOTALL):
        return tr(
            "{name} cannot be {value}. Choose from {choices}.",
            name=found[1],
            value=excerpt(found[2]),
            choices=found[3],
        )
    if found := re.match(r"argument (\S+): invalid int value: (.*)", message, re.DOTALL):
        return tr("{name} takes a whole number, not {value}.", name=found[1], value=excerpt(found[2]))
    if found := re.match(r"argument (\S+): expected .* arguments?", message):
        return tr("{name} needs a value.", name=found[1])
    if found := re.match(r"argument (\S+): not allowed with argument (\S+)", message):
        return tr("{one} and {other} cannot be used together.", one=found[1], other=found[2])
    return message


def asked_language(arguments: Sequence[str]) -> str | None:
    """Read before parsing, so that the help and the complaints are in that language."""
    asked = re.findall(r"\0--lang[=\0](\w+)", "\0" + "\0".join(arguments))
    return next((code for code in reversed(asked) if code in LANGUAGES), None)


def system_language() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value
    import locale

    return locale.getlocale()[0] or "en"
