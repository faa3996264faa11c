"""Lucide's icons, by name, in any colour and size. `build_scripts/used_icons.py` gathers those we name."""

from functools import cache, lru_cache
from typing import Literal

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

import resources
from gui.style import theme
from gui.style.theme import ICON, px
from gui.widgets import painting


@cache
def sources() -> dict[str, str]:
    return msgspec.json.decode((resources.FOLDER / "icons" / "lucide.json").read_bytes(), type=dict[str, str])


@lru_cache(maxsize=256)
def _drawing(name: str, colour: str, filled: bool) -> QSvgRenderer:
    source = sources()[name].replace('fill="none"', 'fill="currentColor"' if filled else 'fill="none"')
    return QSvgRenderer(source.replace("currentColor", colour).encode())


@lru_cache(maxsize=256)
def _pixels(name: str, colour: str, filled: bool, side: int) -> QPixmap:
    pixels = QPixmap(side, side)
    pixels.fill(Qt.GlobalColor.transparent)
    with painting.painting(pixels) as painter:
        # Past its cache: a drawing takes ten times the memory of its pixels.
        _drawing.__wrapped__(name, colour, filled).render(painter, QRectF(0, 0, side, side))
    return pixels


def paint_icon(
    painter: QPainter,
    name: str,
    centre: QPointF,
    colour: painting.Colour,
    side: float | None = None,
    filled: bool = False,
) -> None:
    """It is sharp on paper too. `side` is in the painter's units: by default, `px(ICON)`."""
    side = side or px(ICON)
    area = QRectF(round(centre.x() - side / 2), round(centre.y() - side / 2), side, side)
    device, ink = painter.device(), QColor(colour).name()
    dots = side * device.devicePixelRatio()
    # Strokes take many times longer than a copy, which is as sharp only where it falls on whole pixels.
    if isinstance(device, QWidget) and dots == int(dots) and not painter.worldTransform().isScaling():
        painter.drawPixmap(area, pixels := _pixels(name, ink, filled, int(dots)), QRectF(pixels.rect()))
    else:
        _drawing(name, ink, filled).render(painter, area)


class Icon(QWidget):
    """Adorns words that say the same. One that stands alone needs `set_name_and_hint`."""

    def __init__(
        self, name: str, side: float = ICON, ink: Literal["muted", "accent", "bad"] = "muted"
    ) -> None:
        super().__init__()
        self.name, self._ink = name, ink
        self.setFixedSize(px(side), px(side))

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = theme.accent(self) if self._ink == "accent" else getattr(theme.colours(), self._ink)
        with painting.painting(self) as painter:
            paint_icon(painter, self.name, QRectF(self.rect()).center(), colour, self.width())
