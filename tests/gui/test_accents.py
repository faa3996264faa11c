"""The accent of a capital is drawn whole, though it rises above the font's line."""

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from core.model.documents import Page
from gui.style import theme
from gui.table.players.page import PageText
from gui.widgets.labels import Label
from gui.widgets.markdown.view import MarkdownView


def inked_rows(widget):
    image = QImage(widget.size(), QImage.Format.Format_Alpha8)
    image.fill(0)
    widget.render(image, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
    return [y for y in range(image.height()) if any(bytes(image.constScanLine(y))[: image.width()])]


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("words", "capitals"), [("été", True), ("Âme", False)])
def test_a_label_at_its_own_height_shows_as_much_as_a_tall_one(qapp, words, capitals, wrap):
    for size in (11, 17, 24, 42):
        label = Label(words, wrap=wrap)
        label.setFont(theme.font(size, True, capitals))
        label.resize(200, label.sizeHint().height())
        tight = inked_rows(label)
        label.resize(200, 200)
        roomy = inked_rows(label)
        assert tight[-1] - tight[0] == roomy[-1] - roomy[0]
        label.setText("ete")
        assert label.contentsMargins().isNull()


def height_of_ink(document):
    first = document.begin()
    font = first.charFormat().font() if first.blockFormat().headingLevel() else document.defaultFont()
    label = Label(first.text(), font=font)
    label.resize(400, 400)
    rows = inked_rows(label)
    return rows[-1] - rows[0]


def test_the_first_line_of_a_page_on_the_players_screen_is_whole(qapp):
    display = PageText()
    display.look = "bare"
    display.show_page(Page(id="a", game="loop", name="Town", text="# École"))
    display.fit_within(QSize(800, 400), 1, compact=False)
    rows = inked_rows(display)
    assert rows[-1] - rows[0] == height_of_ink(display.document)


@pytest.mark.parametrize("markdown", ["# École", "École"])
def test_the_first_line_of_a_text_is_whole(qapp, markdown):
    view = MarkdownView(markdown, theme.font(24))
    rows = inked_rows(view)
    assert rows[-1] - rows[0] == height_of_ink(view.document())
