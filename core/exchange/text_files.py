"""From a file's bytes to its text, whichever editor saved it last."""

import logging
import re

from core.model.errors import Refusal
from core.model.text import DisplayText, tr

# What "é" and its like become when one damaged byte has a UTF-8 file read as Windows-1252.
_SPOILED_ACCENT = re.compile("Ã[¢§¨©ª«®¯´¹]")


def decode_text(content: bytes, notes: list[DisplayText]) -> str:
    """Reads UTF-8, Windows-1252, or UTF-16 or UTF-32 with a BOM. Raises a `Refusal` for anything else."""
    from bs4 import UnicodeDammit

    # It would print, in English, what the refusal says.
    logging.getLogger("bs4.dammit").disabled = True
    read = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text, legacy = read.unicode_markup or "", read.original_encoding == "windows-1252"
    if (
        read.original_encoding not in (read.detector.sniffed_encoding or "utf-8", "windows-1252")
        or (text and read.contains_replacement_characters)
        or "\0" in text.rstrip("\0")
        or (legacy and _SPOILED_ACCENT.search(text))
    ):
        raise Refusal(tr("some of its characters are damaged, or in an unknown encoding; save it as UTF-8"))
    if legacy:
        notes.append(tr("The file is not in UTF-8. It was read as Windows-1252: check the accents."))
    return text
