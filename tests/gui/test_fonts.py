"""Text is in our own fonts, whichever the system has."""

from PySide6.QtGui import QFontInfo

from gui.style import theme


def test_text_and_titles_are_drawn_in_faces_that_we_bring(qapp):
    fonts = map(QFontInfo, (theme.font(), theme.font(bold=True), theme.title_font()))
    assert [(font.family(), font.weight()) for font in fonts] == [
        ("Fira Sans", 400),
        ("Fira Sans", 600),
        ("IBM Plex Serif", 600),
    ]
