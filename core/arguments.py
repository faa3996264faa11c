"""An argument parser whose help and complaints are in the user's language."""

import argparse
import gettext
import locale
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from core.model.errors import Refusal
from core.model.text import DOMAIN, LANGUAGES, LOCALES, excerpt, language, set_language, tr, trn

# argparse looks these up itself, through gettext. They are named here to be in our catalogue.
_TEXTS_OF_ARGPARSE = (
    tr("usage: "),
    tr("positional arguments"),
    tr("options"),
    tr("show this help message and exit"),
    tr("argument %(argument_name)s: %(message)s"),
    tr("the following arguments are required: %s"),
    tr("unrecognized arguments: %s"),
    tr("invalid choice: %(value)r (choose from %(choices)s)"),
    tr("ambiguous option: %(option)s could match %(matches)s"),
    tr("not allowed with argument %s"),
    tr("ignored explicit argument %r"),
    tr("expected one argument"),
    trn("expected %s argument", "expected %s arguments", 2),
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(tr("{problem}. See --help.", problem=excerpt(message, 240)))


@contextmanager
def in_asked_language(words: Sequence[str]) -> Iterator[None]:
    """Sets our language from `--lang`, or else from the system. Within the block, argparse uses it too."""
    early = Parser(add_help=False)
    early.add_argument("--lang", nargs="?")
    asked = early.parse_known_args(words)[0].lang
    set_language(asked if asked in LANGUAGES else _system_language())
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), LOCALES)
    former = os.environ.get("LANGUAGE")
    os.environ["LANGUAGE"] = language()
    try:
        yield
    finally:
        # Qt reads it too, to find the system's language.
        del os.environ["LANGUAGE"]
        if former is not None:
            os.environ["LANGUAGE"] = former


def _system_language() -> str:
    named = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    return next(named, None) or locale.getlocale()[0] or "en"
