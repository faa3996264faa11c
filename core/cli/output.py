"""What the commands print."""

import sys
import unicodedata

from core.model.text import DisplayText

BAD_INPUT = 2


def show(words: DisplayText) -> None:
    print(_one_line(words))


def complain(reason: DisplayText) -> None:
    print("cartable-cli:", _one_line(reason), file=sys.stderr)


def _one_line(words: DisplayText) -> str:
    """A user's text is not allowed to send codes to the terminal."""
    line = " ".join(str(words).splitlines())
    return "".join(letter for letter in line if unicodedata.category(letter) != "Cc")
