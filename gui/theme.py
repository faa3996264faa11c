"""Colours, fonts and the style sheet. Painted widgets read them from here when they paint."""

from functools import cache

from msgspec import Struct
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from core.errors import Refusal
from core.games import game_of
from core.roll import Tone


class Colours(Struct, frozen=True):
    dark: bool
    page: str
    side: str
    card: str
    line: str
    # Outlines of things to click, and the empty part of a bar.
    edge: str
    ink: str
    muted: str
    # Where no game gives the accent.
    accent: str
    # Text on any accent or tone.
    on_accent: str
    good: str
    mixed: str
    bad: str


LIGHT = Colours(
    dark=False,
    page="#f4f1eb",
    side="#ebe6de",
    card="#ffffff",
    line="#ddd7cc",
    edge="#c9c2b5",
    ink="#211f1c",
    muted="#655f56",
    accent="#a4450b",
    on_accent="#ffffff",
    good="#1d6b3c",
    mixed="#7d5700",
    bad="#b3261e",
)
DARK = Colours(
    dark=True,
    page="#1e1f24",
    side="#17181c",
    card="#292a30",
    line="#3b3d45",
    edge="#52555f",
    ink="#ecebe8",
    muted="#a9a9b0",
    accent="#f2a065",
    on_accent="#17181c",
    good="#74cf97",
    mixed="#e5bf62",
    bad="#ff9088",
)
TEXT_SIZES = (90, 100, 115, 130, 150)
_BODY_PIXELS = 13

_colours = LIGHT
_scale = 1.0


def colours() -> Colours:
    return _colours


def px(length: float) -> int:
    """A length that follows the text size."""
    return round(length * _scale)


def font(size: float = _BODY_PIXELS, bold: bool = False, capitals: bool = False) -> QFont:
    return _font(px(size), bold, capitals)


@cache
def _font(pixels: int, bold: bool, capitals: bool) -> QFont:
    made = QFont(QApplication.font())
    made.setPixelSize(pixels)
    made.setBold(bold)
    if capitals:
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return made


def caption_font() -> QFont:
    return font(11, bold=True, capitals=True)


def game_accent(game_id: str | None) -> QColor:
    try:
        return QColor(game_of(game_id).accent[_colours.dark] if game_id else _colours.accent)
    except Refusal:
        return QColor(_colours.muted)


def set_game(widget: QObject, game_id: str) -> None:
    """Gives the game's accent to the widget and to all that it holds or opens."""
    widget.setProperty("game", game_id)


def game_around(widget: QObject | None) -> str:
    while widget is not None and not widget.property("game"):
        widget = widget.parent()
    return str(widget.property("game")) if widget else ""


def accent(widget: QObject | None) -> QColor:
    return game_accent(game_around(widget))


def tone_colour(tone: Tone) -> QColor:
    by_tone = {"great": _colours.good, "good": _colours.good, "mixed": _colours.mixed}
    return QColor((by_tone | {"bad": _colours.bad, "dire": _colours.bad}).get(tone, _colours.ink))


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def apply(choice: str = "system", text_size: int = 100) -> None:
    """`choice` is "system", "light" or "dark". A new text size shows in windows made afterwards."""
    global _colours, _scale
    hints = QGuiApplication.styleHints()
    _colours = (
        DARK
        if choice == "dark" or (choice != "light" and hints.colorScheme() == Qt.ColorScheme.Dark)
        else LIGHT
    )
    _scale = text_size / 100
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if not application.styleSheet():
        application.setStyle("Fusion")
        base = application.font()
        base.setFamilies(["Inter", *base.families()])
        application.setFont(base)
    application.setFont(font())
    application.setPalette(_palette(_colours))
    application.setStyleSheet(_style_sheet(_colours))


def _palette(c: Colours) -> QPalette:
    palette = QPalette(QColor(c.card), QColor(c.page))
    role = QPalette.ColorRole
    roles = {
        c.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        c.card: (role.Base, role.Button, role.ToolTipBase),
        c.page: (role.Window, role.AlternateBase),
        c.muted: (role.PlaceholderText,),
        c.accent: (role.Highlight, role.Link, role.Accent),
        # Labels take these two as their foreground, for refusals and for advice.
        c.bad: (role.BrightText,),
        c.mixed: (role.LinkVisited,),
    }
    for colour, its_roles in roles.items():
        for one in its_roles:
            palette.setColor(one, QColor(colour))
    palette.setColor(role.HighlightedText, QColor(c.on_accent))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(c.muted))
    return palette


def _style_sheet(c: Colours) -> str:
    return f"""
    QMenuBar {{ background: {c.side}; border-bottom: 1px solid {c.line}; padding: 2px 4px; }}
    QMenuBar::item {{ padding: 4px 9px; border-radius: 5px; background: transparent; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {c.line}; color: {c.ink}; }}
    QMenu {{ background: {c.card}; border: 1px solid {c.edge}; padding: 5px; }}
    QMenu::item {{ padding: 5px 22px 5px 12px; border-radius: 5px; }}
    QMenu::item:disabled {{ color: {c.muted}; font-style: italic; }}
    QMenu::separator {{ height: 1px; background: {c.line}; margin: 5px 8px; }}
    QToolTip {{ background: {c.card}; color: {c.ink}; border: 1px solid {c.edge}; padding: 5px; }}
    QLineEdit, QTextEdit {{ background: {c.card}; border: 1px solid {c.edge}; border-radius: 6px; }}
    QLineEdit {{ padding: 4px 5px; }}
    QLineEdit[flat="true"] {{ padding: 2px; }}
    QLineEdit[flat="true"], QTextEdit[flat="true"] {{ background: transparent; border-color: transparent; }}
    QLineEdit[flat="true"]:hover, QTextEdit[flat="true"]:hover {{ border-color: {c.edge}; }}
    QLineEdit:focus, QTextEdit:focus, QLineEdit[flat="true"]:focus, QTextEdit[flat="true"]:focus {{
        background: {c.card}; border-color: {c.ink};
    }}
    QSpinBox[flat="true"] {{ background: transparent; border: 1px solid transparent; border-radius: 5px; }}
    QSpinBox[flat="true"]:focus {{ border-color: {c.ink}; }}
    QComboBox QAbstractItemView {{ background: {c.card}; border: 1px solid {c.edge}; outline: 0; }}
    QComboBox QAbstractItemView::item {{ padding: 4px 6px; }}
    QComboBox QAbstractItemView::item:selected {{ background: {c.line}; color: {c.ink}; }}
    QScrollBar {{ background: transparent; border: 0; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 30px; }}
    QScrollBar::handle:horizontal {{ min-width: 30px; }}
    QScrollBar::handle:hover {{ background: {c.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    QSplitter::handle {{ background: {c.line}; }}
    QProgressBar {{ background: {c.line}; border: 0; border-radius: 4px; max-height: 8px; }}
    QProgressBar::chunk {{ background: {c.accent}; border-radius: 4px; }}
    #side {{ background: {c.side}; }}
    #side QTreeView, #side QListView {{ background: transparent; border: 0; outline: 0; }}
    #card {{ background: {c.card}; border: 1px solid {c.line}; border-radius: 9px; }}
    #rule {{ background: {c.line}; }}
    #toast {{ background: {c.card}; border: 2px solid {c.muted}; border-radius: 9px; }}
    #alert {{ background: {c.card}; border: 2px solid {c.bad}; border-radius: 9px; }}
    """
