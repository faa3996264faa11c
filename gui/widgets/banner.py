"""The band that heads a character's sheet, drawn from what its game describes."""

from functools import cache
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from core.rules.game import AnyGame
from gui.widgets import painting

# Text on any game's band, in both themes.
INK, MUTED = "#ffffff", "#e4dfd8"
# The motif keeps within this many times the band's height from its right end. Text stays out of it.
MOTIF_WIDTH = 2.9


def _shade(accent: str, lightness: float, saturation: float = 1) -> str:
    colour = QColor(accent)
    return QColor.fromHslF(colour.hslHueF(), colour.hslSaturationF() * saturation, lightness).name()


@cache
def band_colour(game: AnyGame) -> str:
    return game.banner.band or _shade(game.accent[0], 0.15, 0.7)


@cache
def shades(game: AnyGame) -> tuple[str, ...]:
    """The motif's three colours, darkest first."""
    return game.banner.shades or tuple(_shade(game.accent[0], light) for light in (0.3, 0.46, 0.66))


def paint_banner(painter: QPainter, area: QRectF, game: AnyGame, sparing: bool = False) -> None:
    """Fills `area` with the band and its motif. With `sparing`, for paper, only the motif, in thin lines."""
    painter.save()
    painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
    if not sparing:
        painting.use(painter, band_colour(game), None)
        painter.drawRect(area)
    # Motifs are drawn in hundredths of the band's height, from its top right corner.
    painter.translate(area.topRight())
    painter.scale(area.height() / 100, area.height() / 100)
    {"stripes": _stripes, "rays": _rays, "rings": _rings}[game.banner.motif](painter, shades(game), sparing)
    painter.restore()


def _stripes(painter: QPainter, colours: tuple[str, ...], sparing: bool) -> None:
    pitch, width, start = (16, 5, -100) if sparing else (38, 38.5, -276)
    for index, colour in enumerate(colours):
        left = start + index * pitch
        corners = ((left, 100), (left + 46, 0), (left + 46 + width, 0), (left + width, 100))
        painting.use(painter, colour, None)
        painter.drawPolygon([QPointF(x, y) for x, y in corners])


def _rays(painter: QPainter, colours: tuple[str, ...], sparing: bool) -> None:
    """A rising sun, as on a poster."""
    centre, reach, spread = (QPointF(-90, 100), 86, 0.8) if sparing else (QPointF(-145, 104), 142, 5)
    for index, angle in enumerate(range(10, 180, 20)):
        edges = (radians(angle - spread), radians(angle + spread))
        painting.use(painter, colours[index % 2], None)
        painter.drawPolygon([centre, *(centre + QPointF(cos(one), -sin(one)) * reach for one in edges)])
    painting.use(painter, "#ffffff" if sparing else colours[2], colours[1] if sparing else None, 2)
    painter.drawEllipse(centre, 26, 26)


def _rings(painter: QPainter, colours: tuple[str, ...], sparing: bool) -> None:
    """A shock wave."""
    centre, pitch = (QPointF(-40, 50), 22) if sparing else (QPointF(-90, 50), 54)
    for index, colour in enumerate(colours):
        radius = pitch * (3.4 - index)
        painting.use(painter, None, colour, 2 if sparing else 12 + 8 * index)
        painter.drawEllipse(centre, radius, radius)
