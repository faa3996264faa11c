"""The type of an Obsidian callout reads in the user's language."""

import pytest

from core.model import text
from core.model.markdown.display import plain_text


@pytest.mark.parametrize(
    ("start", "shown"),
    [
        ("[!tip]", "Astuce"),
        ("[!WARNING] Attention", "Attention"),
        ("[!tip] Nuit", "Astuce · Nuit"),
        ("[!météo]", "Météo"),
    ],
)
def test_in_french(start, shown):
    text.set_language("fr")
    assert plain_text(f"> {start}\n> Il pleut.") == f"{shown}\nIl pleut."
