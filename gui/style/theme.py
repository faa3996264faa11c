"""The one set of colours, sizes and spacings. Painted widgets read them from here when they paint."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from msgspec import Struct
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from core.rules.game import AnyGame
from core.rules.roll import Tone
from gui.style.fonts import TEXT_FAMILY, TITLE_FAMILY, load_fonts

# All in pixels at the usual text size, for `px`, `font` and the layouts.
CAPTION, SMALL, BODY = 11, 12, 14
# For `title_font`: of a card, of a page, and of a name in a game's header.
HEADING, TITLE, DISPLAY = 18, 21, 30
# Between controls or cards, inside a card, and around a page.
GAP, PADDING, MARGIN = 8, 12, 14
CONTROL_HEIGHT, ICON = 30, 16
CONTROL_RADIUS, CARD_RADIUS = 7, 10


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
    page="#f4f0e8",
    side="#eae4d9",
    card="#ffffff",
    line="#ddd5c6",
    edge="#cfc6b5",
    ink="#211f1c",
    muted="#645c52",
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
# Characters' colours, for the light theme and the dark. The first ones differ the most.
CHARACTER_COLOURS = (
    ("#a4450b", "#f2a065"),
    ("#17696b", "#5fcfcf"),
    ("#6a3fa0", "#c0a0f5"),
    ("#9c2458", "#f590b8"),
    ("#31589c", "#8ab4f8"),
    ("#3d6b14", "#9bd36a"),
    ("#755c00", "#e3cb55"),
    ("#47525e", "#b7c2ce"),
    ("#b01e1e", "#ff8578"),
    ("#8f1f96", "#e98cf0"),
)
TEXT_SIZES = (90, 100, 115, 130, 150)

_colours = LIGHT
_scale = 1.0


def colours() -> Colours:
    return _colours


@contextmanager
def using(other: Colours) -> Iterator[None]:
    """For a window with a theme of its own: what is made or painted meanwhile takes these colours."""
    global _colours
    usual, _colours = _colours, other
    try:
        yield
    finally:
        _colours = usual


def px(length: float) -> int:
    """A length that follows the text size."""
    return round(length * _scale)


def font(size: float = BODY, bold: bool = False, capitals: bool = False) -> QFont:
    return _font(TEXT_FAMILY, px(size), bold, capitals)


def title_font(size: float = HEADING) -> QFont:
    return _font(TITLE_FAMILY, px(size), True, False)


@cache
def _font(family: str, pixels: int, bold: bool, capitals: bool) -> QFont:
    load_fonts()
    made = QFont(family)
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    if capitals:
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return made


def caption_font() -> QFont:
    return font(CAPTION, bold=True, capitals=True)


def game_accent(game: AnyGame | None) -> QColor:
    return QColor(game.accent[_colours.dark] if game else _colours.accent)


def character_colour(colour: int | None, otherwise: QColor) -> QColor:
    """`colour` is a number from `core.model.colours`, or None for one who is in no party."""
    return otherwise if colour is None else QColor(CHARACTER_COLOURS[colour][_colours.dark])


def set_game(widget: QObject, game: AnyGame | None) -> None:
    """Gives the game's accent to the widget and to all that it holds or opens."""
    widget.setProperty("game", game)


def game_around(widget: QObject | None) -> AnyGame | None:
    while widget is not None:
        game: AnyGame | None = widget.property("game")
        if game:
            return game
        widget = widget.parent()
    return None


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
    application.setFont(font())
    application.setPalette(palette_of(_colours))
    QToolTip.setPalette(application.palette())


def palette_of(c: Colours) -> QPalette:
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
