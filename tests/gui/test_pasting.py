"""What a word processor leaves in the clipboard."""

import pytest
from PySide6.QtWidgets import QApplication

from gui.widgets.editing.inputs import LineEdit, TextArea, commit_typing


@pytest.mark.parametrize(
    ("pasted", "line", "area"),
    [
        ("Ré\x1fflexe\x02 one\r\ntwo", "Réflexe one two", "Réflexe one\ntwo"),
        ("\ufeffJean\x1eLuc\x0b\x1b[32mO\xadtt\u200b\x7f\r\n", "Jean-Luc Ott", "Jean-Luc\nOtt\n"),
        ("«\xa0Zoé\xa0»\t👩\u200d🚀", "«\xa0Zoé\xa0» 👩\u200d🚀", "«\xa0Zoé\xa0»\t👩\u200d🚀"),
    ],
)
def test_pasted_text_is_clean(qtbot, pasted, line, area):
    QApplication.clipboard().setText(pasted)
    for kind, expected in ((LineEdit, line), (TextArea, area)):
        stored = []
        widget = kind(stored.append)
        qtbot.addWidget(widget)
        widget.paste()
        commit_typing()
        assert stored == [expected]
