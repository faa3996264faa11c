"""The drawn sign of an outcome, which is never told by colour alone."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent

from core.model.text import DisplayText
from core.rules.roll import Tone
from gui.style import theme
from gui.widgets import painting
from gui.widgets.icons import paint_icon
from gui.widgets.labels import Label

_ICONS: dict[Tone, str] = {
    "great": "check-check",
    "good": "check",
    "mixed": "circle",
    "bad": "x",
    "dire": "skull",
}


def paint_sign(painter: QPainter, tone: Tone, centre: QPointF, side: float, colour: painting.Colour) -> None:
    """Draws nothing for a tone that is no outcome."""
    if tone in _ICONS:
        paint_icon(painter, _ICONS[tone], centre, colour, side)
    if tone == "mixed":
        left, top = round(centre.x() - side / 2), round(centre.y() - side / 2)
        painting.use(painter, colour, None)
        painter.drawPie(
            QRectF(left + side / 12, top + side / 12, side * 5 / 6, side * 5 / 6), 90 * 16, 180 * 16
        )


def sign_room(tone: Tone, font: QFont) -> int:
    """The width that `paint_outcome` takes before its words."""
    return round(font.pixelSize() * 1.35) if tone in _ICONS else 0


def paint_outcome(
    painter: QPainter, area: QRectF, tone: Tone, words: str, font: QFont, centred: bool = False
) -> None:
    """The sign and then the words, in the tone's colour. The words wrap if they must."""
    colour, room, side = theme.tone_colour(tone), sign_room(tone, font), font.pixelSize() * 1.05
    spare = max(0, area.width() - room - painting.width_of(words, font)) // 2 if centred else 0
    paint_sign(
        painter, tone, QPointF(area.left() + spare + side / 2, area.center().y() + side / 14), side, colour
    )
    painting.paragraph(painter, area.adjusted(spare + room, 0, 0, 0), words, font, colour)


class Verdict(Label):
    """An outcome's name after its sign. It is centred if its alignment says so."""

    def __init__(self, font: QFont) -> None:
        super().__init__(font=font, wrap=True)
        self.tone: Tone = "open"

    def show_outcome(self, tone: Tone, words: DisplayText) -> None:
        self.tone = tone
        margins = self.contentsMargins()
        margins.setLeft(sign_room(tone, self.font()))
        self.setContentsMargins(margins)
        self.tell(words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        centred = bool(self.alignment() & Qt.AlignmentFlag.AlignHCenter)
        with painting.painting(self) as painter:
            paint_outcome(painter, QRectF(self.rect()), self.tone, self.text(), self.font(), centred)
