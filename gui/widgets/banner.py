"""The band that heads a character's sheet, drawn from what its game describes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from core.rules.banner import band_colour, shades
from core.rules.game import AnyGame
from gui.widgets import painting

# Text on any game's band, in both themes.
INK, MUTED = "#ffffff", "#e4dfd8"
# The motif keeps within this many times the band's height from its right end. Text stays out of it.
MOTIF_WIDTH = 1.9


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
    pitch, width, start = (16, 5, -100) if sparing else (40, 40.5, -176)
    for index, colour in enumerate(colours):
        left = start + index * pitch
        corners = ((left, 100), (left + 46, 0), (left + 46 + width, 0), (left + width, 100))
        painting.use(painter, colour, None)
        painter.drawPolygon([QPointF(x, y) for x, y in corners])


def _rays(painter: QPainter, colours: tuple[str, ...], sparing: bool) -> None:
    """Beams that fan out from one point, as from a loudhailer on a poster."""
    source = QPointF(-130 if sparing else -188, 100)
    for colour, (top, bottom) in zip(colours, ((-150, -62), (-48, 48), (62, 88)), strict=True):
        painting.use(painter, colour, None)
        painter.drawPolygon([source, QPointF(0, bottom - 6 if sparing else top), QPointF(0, bottom)])


def _rings(painter: QPainter, colours: tuple[str, ...], sparing: bool) -> None:
    """A shock wave."""
    centre, pitch = (QPointF(-40, 50), 22) if sparing else (QPointF(-40, 50), 34)
    for index, colour in enumerate(colours):
        radius = pitch * (3.4 - index)
        painting.use(painter, None, colour, 2 if sparing else 9 + 7 * index)
        painter.drawEllipse(centre, radius, radius)
