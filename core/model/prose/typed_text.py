"""Users' words: cleaned of what a paste brings along, and put in order."""

import re

# Word marks a line break with U+000B, and a hyphen that must not break with U+001E.
_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Controls, soft hyphens and invisible marks. Joiners stay: emoji and some scripts need them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufff9-\ufffc\ufffe\uffff]"
)
# Colours, and the cursor moves that come with them (ECMA-48 control sequences).
TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[@-~]")
_DIGITS = re.compile("0*([0-9]+)")


def clean_text(text: str) -> str:
    return _UNSEEN.sub("", _BREAK.sub("\n", TERMINAL_CODE.sub("", text)).replace("\x1e", "-"))


def clean_line(text: str) -> str:
    """A run of line breaks or tabs becomes one space, or nothing at either end."""
    return re.sub("[\n\t]+", " ", clean_text(text).strip("\n\t"))


def natural_key(folded: str) -> str:
    """Sorts "robot 2" before "robot 10", by writing each number after its length."""
    return _DIGITS.sub(lambda number: f"{len(number[1]):06}{number[1]}", folded.strip())
