"""A text is read the same whichever editor saved it, however short it is."""

import pytest

from core.exchange.text_files import decode_text
from core.model.errors import Refusal

TEXTS = ["Forêt\n", "Forêt\r\n", "é", "Été", "Où ?", "Cœur à 5 €", "« L’île… »", "Åke i Mälaröarna", "ab"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts(encoding):
    assert [decode_text(text.encode(encoding), []) for text in TEXTS] == TEXTS


def test_windows_1252_is_said():
    assert decode_text(b"For\xeat\n", notes := []) == "Forêt\n"
    assert "Windows-1252" in str(notes[0])


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_an_empty_text(content, caplog):
    assert (decode_text(content, []), caplog.text) == ("", "")


@pytest.mark.parametrize(
    "content",
    [
        "Forêt".encode("utf-16-le"),
        "La forêt ".encode() + b"\xff",
        b"For\x81\x8d\x90t",
        b"\x89PNG\0\0\0\rIHDR",
    ],
)
def test_damaged_text_is_refused_rather_than_garbled(content):
    with pytest.raises(Refusal, match="save it as UTF-8"):
        decode_text(content, [])
