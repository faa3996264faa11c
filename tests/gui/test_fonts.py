"""The tests measure text in one font, whichever are installed."""

import sys

import pytest
from PySide6.QtGui import QFont, QFontInfo


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux finds its fonts through fontconfig.")
@pytest.mark.parametrize("family", ["Inter", "Liberation Sans", "Arial", "Sans Serif", "DejaVu Serif"])
def test_every_family_is_drawn_in_dejavu_sans(qapp, family):
    assert QFontInfo(QFont(family)).family() == "DejaVu Sans"
