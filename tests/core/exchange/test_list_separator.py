import sys

import pytest
from babel.numbers import get_decimal_symbol

from core.exchange.list_separator import list_separator, separator_of


@pytest.mark.parametrize(
    "name", ["fr_FR", "fr_BE", "fr_CA", "en_CA", "en_US", "en_GB", "de_DE", "es_MX", "fr"]
)
def test_the_separator_is_not_the_decimal_mark(name):
    assert separator_of(f"{name}.UTF-8") == {",": ";", ".": ","}[get_decimal_symbol(name)]


def test_the_region_counts_and_not_the_language():
    assert [separator_of(name) for name in ("en_FR\n", "fr_US", "en_US@rg=frzzzz", "C")] == [
        ";",
        ",",
        ";",
        ",",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems keep the region in their settings.")
def test_the_format_of_numbers_is_what_is_asked(monkeypatch):
    for name, value in {"LC_ALL": "", "LC_NUMERIC": "fr_FR.UTF-8", "LANG": "en_US.UTF-8"}.items():
        monkeypatch.setenv(name, value)
    assert list_separator() == ";"
