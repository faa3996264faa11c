"""What can be put on a page, and how text is measured. Lengths are in points."""

import re
import unicodedata
from enum import Enum
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTextLayout,
    QTextOption,
)

from core.model.text import DisplayText, say
from core.rules.game import AnyGame
from gui.style.fonts import TEXT_FAMILY, TITLE_FAMILY, load_fonts
from gui.style.theme import LIGHT
from gui.widgets.banner import paint_banner
from gui.widgets.icons import paint_icon

BLACK = QColor(0, 0, 0)
MUTED = QColor(LIGHT.muted)
# Darker than the screen's lines, which a desk printer would lose.
_PENCIL_GUIDE = QColor("#c4bba9")
_BORDER = QColor("#aa9f8b")
# Fonts are sized in whole pixels, which no device's resolution changes: this many make a point.
_GRAIN = 10
# A glyph that stands for no single letter cannot be searched for in a PDF.
_SUBSTITUTIONS = ("liga", "clig", "dlig", "calt")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Style(Enum):
    """A size, a family, whether it is bold, and whether it is in capitals."""

    NAME = (26.0, TITLE_FAMILY, True)
    LONG_NAME = (14.0, TITLE_FAMILY, True)
    TITLE = (11.5, TITLE_FAMILY, True)
    SMALL_TITLE = (8.5, TITLE_FAMILY, True)
    BODY = (9.0, TEXT_FAMILY, False)
    STRONG = (9.0, TEXT_FAMILY, True)
    LABEL = (6.8, TEXT_FAMILY, True, True)
    SMALL = (7.0, TEXT_FAMILY, False)
    SMALL_STRONG = (7.0, TEXT_FAMILY, True)
    CAPTION = (6.8, TEXT_FAMILY, False)


def accent_of(game: AnyGame) -> QColor:
    """On white paper, whatever the window's theme."""
    return QColor(game.accent[0])


def paragraphs(words: DisplayText) -> list[str]:
    text = unicodedata.normalize("NFC", str(words)).rstrip().expandtabs(4)
    return [_CONTROLS.sub(" ", line) for line in text.splitlines()]


def one_line(words: DisplayText) -> str:
    return " ".join(paragraphs(words))


class Typeface:
    def __init__(self) -> None:
        load_fonts()
        self.fonts = {style: self._font(*style.value) for style in Style}
        self._metrics = {style: QFontMetricsF(font) for style, font in self.fonts.items()}

    @staticmethod
    def _font(size: float, family: str, bold: bool, capitals: bool = False) -> QFont:
        font = QFont(family)
        font.setPixelSize(round(size * _GRAIN))
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        if capitals:
            font.setCapitalization(QFont.Capitalization.AllUppercase)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        for feature in _SUBSTITUTIONS:
            font.setFeature(QFont.Tag(feature), 0)
        return font

    def width(self, words: DisplayText, style: Style = Style.BODY) -> float:
        """With a little to spare, so that the words never wrap in that much room."""
        text = one_line(words)
        return self._metrics[style].horizontalAdvance(text) / _GRAIN + 1 if text else 0

    def elided(self, words: DisplayText, style: Style, width: float) -> str:
        return self._metrics[style].elidedText(one_line(words), Qt.TextElideMode.ElideRight, width * _GRAIN)

    def wrap(self, words: DisplayText, style: Style, width: float, indent: float = 0) -> list[str]:
        """Keeps paragraphs and empty lines, and breaks a word only if it is wider than a line."""
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        lines: list[str] = []
        for paragraph in paragraphs(words):
            layout = QTextLayout(paragraph, self.fonts[style])
            layout.setTextOption(option)
            # Qt counts in UTF-16, where an emoji takes two places.
            units = paragraph.encode("utf-16-le")
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth((width - (0 if lines else indent)) * _GRAIN)
                start, end = line.textStart(), line.textStart() + line.textLength()
                lines.append(units[2 * start : 2 * end].decode("utf-16-le", "replace").rstrip(" "))
            layout.endLayout()
        return lines


class Mark(Struct, frozen=True):
    x: float
    y: float

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        raise NotImplementedError


class Run(Mark, frozen=True):
    """One line of text; `y` is its baseline."""

    text: str
    style: Style = Style.BODY
    # By default labels are muted, and all else is black.
    colour: QColor | None = None

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        painter.save()
        painter.translate(self.x, self.y)
        painter.scale(1 / _GRAIN, 1 / _GRAIN)
        painter.setPen(self.colour or (MUTED if self.style in (Style.LABEL, Style.CAPTION) else BLACK))
        painter.setFont(typeface.fonts[self.style])
        painter.drawText(QPointF(0, 0), self.text)
        painter.restore()


class Rule(Mark, frozen=True):
    width: float
    # By default, a pale line to write on.
    weight: float = 0.4
    colour: QColor = _PENCIL_GUIDE

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        pen = QPen(self.colour, self.weight)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        painter.drawLine(QPointF(self.x, self.y), QPointF(self.x + self.width, self.y))


class Leader(Mark, frozen=True):
    """Dots that lead the eye from a label to its value."""

    width: float

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        pen = QPen(_PENCIL_GUIDE, 0.7, Qt.PenStyle.CustomDashLine, Qt.PenCapStyle.RoundCap)
        pen.setDashPattern([0.1, 4])
        painter.setPen(pen)
        painter.drawLine(QPointF(self.x + self.width, self.y), QPointF(self.x, self.y))


class Sign(Mark, frozen=True):
    """An icon, by its name; `x` and `y` are its centre."""

    name: str
    size: float
    colour: QColor
    filled: bool = False

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        painter.save()
        painter.translate(self.x, self.y)
        painter.scale(1 / _GRAIN, 1 / _GRAIN)
        paint_icon(painter, self.name, QPointF(0, 0), self.colour, self.size * _GRAIN, self.filled)
        painter.restore()


class Masthead(Mark, frozen=True):
    """A game's motif in thin lines, at the right end of a rule in its colour."""

    width: float
    height: float
    game: AnyGame

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        paint_banner(painter, QRectF(self.x, self.y, self.width, self.height), self.game, sparing=True)
        Rule(self.x, self.y + self.height, self.width, 1.2, accent_of(self.game)).paint(painter, typeface)


class Pip(Mark, frozen=True):
    """A dot to blacken or a box to tick."""

    size: float
    shape: Literal["dot", "box"]
    marked: bool
    colour: QColor

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        area = QRectF(self.x, self.y, self.size, self.size)
        painter.setPen(QPen(self.colour, 0.7))
        if self.shape == "dot":
            painter.setBrush(self.colour if self.marked else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(area)
            return
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area, 1.5, 1.5)
        if self.marked:
            Sign(area.center().x(), area.center().y(), "check", self.size, BLACK).paint(painter, typeface)


class Border(Mark, frozen=True):
    """A rounded frame, around a picture if it has one."""

    width: float
    height: float
    radius: float = 7
    image: QImage | None = None
    weight: float = 0.5
    colour: QColor = _BORDER

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        area = QRectF(self.x, self.y, self.width, self.height)
        if self.image is not None:
            corners = QPainterPath()
            corners.addRoundedRect(area, self.radius, self.radius)
            painter.save()
            painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
            painter.drawImage(area, self.image)
            painter.restore()
        painter.setPen(QPen(self.colour, self.weight))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(area, self.radius, self.radius)


class Strip(Struct, frozen=True):
    """One line of a sheet. Pages break between strips, never through one."""

    height: float
    marks: tuple[Mark, ...] = ()
    # A heading, which must not end a page.
    leads: bool = False


def height_of(strips: list[Strip]) -> float:
    return sum(strip.height for strip in strips)


def abreast(columns: list[list[Strip]]) -> list[Strip]:
    """Joins columns line by line, so that a tall row can still flow over a page break."""
    joined = []
    for index in range(max(map(len, columns), default=0)):
        line = [column[index] for column in columns if index < len(column)]
        marks = tuple(mark for strip in line for mark in strip.marks)
        joined.append(Strip(max(strip.height for strip in line), marks, any(strip.leads for strip in line)))
    return joined


def footer(typeface: Typeface, owner: str, number: int, count: int, area: QRectF) -> tuple[float, Strip]:
    """The last line of a page, with its distance from the top margin. It fills `area`."""
    words = say("Page {number} of {count}", number=number, count=count)
    folio = Run(area.right() - typeface.width(words, Style.CAPTION), area.height(), words, Style.CAPTION)
    return area.top(), Strip(area.height(), (Run(area.left(), area.height(), owner, Style.CAPTION), folio))
