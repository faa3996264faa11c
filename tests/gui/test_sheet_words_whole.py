"""A sheet shows its words whole in a small window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from core.games.impact.sheet import Named, Sheet
from core.games.loop.sheet import Kid
from core.model.kinds import CHARACTER
from gui.sheet.header import Headline
from tests.gui.driver import press, settle
from tests.helpers import add, sheet_of


def test_a_long_trait_wraps_and_is_still_one_line_of_a_list(app):
    traits = (
        Named("Hands that never shake, whatever goes on around them, by day or by night"),
        Named("Calm"),
    )
    lior = add(app.workspace, "impact", "Lior", Sheet(empreintes=traits))
    form = app.select(CHARACTER, lior).form
    long, short = (form.editor(("empreintes", index, "name")).control for index in range(2))
    assert long.height() >= long.document().size().height() > short.height()
    app.activate()
    short.setFocus()
    short.selectAll()
    QApplication.clipboard().setText("Very\ncalm")
    short.paste()
    press(short, Qt.Key.Key_Return)
    assert sheet_of(app.workspace, lior).empreintes == (traits[0], Named("Very calm"))


def test_the_games_title_gives_way_to_the_type_and_the_age(app):
    line = app.select(CHARACTER, add(app.workspace, "loop", "Maja", Kid(type="jock"))).findChild(Headline)
    for room, start in ((480, "Tales from the Loop · Jock"), (340, "Jock · 12"), (220, "Jock ·")):
        line.setFixedWidth(room)
        settle()
        assert line.words.text().startswith(start)
        assert line.words.width() == line.words.sizeHint().width()
