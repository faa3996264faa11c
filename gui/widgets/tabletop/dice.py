"""Dice drawn as dice: each kind has its own shape, and those that decide are filled."""

from collections.abc import Sequence
from itertools import groupby
from math import cos, pi, sin

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.model.log.rolls import UNKNOWN
from core.model.text import DisplayText, join, say, tr
from core.rules.roll import Face, Tone
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.labels import set_name_and_hint
from gui.widgets.layouts import height_follows_width

TUMBLE_MS = 333
# How many faces a die shows on its way.
_TUMBLE_FACES = 5
_PIPS = {
    1: ((0, 0),),
    2: ((-1, -1), (1, 1)),
    3: ((-1, -1), (0, 0), (1, 1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}


def _ring(corners: int, inner: float = 1) -> list[tuple[float, float]]:
    reach = [inner if corner % 2 else 1 for corner in range(corners)]
    return [(r * sin(2 * pi * i / corners), -r * cos(2 * pi * i / corners)) for i, r in enumerate(reach)]


_OUTLINES: dict[int, Sequence[tuple[float, float]]] = {
    4: [(0, -1), (1, 0.8), (-1, 0.8)],
    8: _ring(4),
    10: [(0, -1), (0.95, -0.05), (0.95, 0.4), (0, 1), (-0.95, 0.4), (-0.95, -0.05)],
    12: _ring(5),
    20: _ring(6),
}


def _polygon(
    painter: QPainter, centre: QPointF, radius: float, corners: Sequence[tuple[float, float]]
) -> None:
    painter.drawPolygon([centre + QPointF(x, y) * radius for x, y in corners])


def paint_die(painter: QPainter, area: QRectF, face: Face, accent: QColor) -> None:
    """`accent` fills a die that decides: give the colour of the outcome's tone."""
    colours, side, centre = theme.colours(), area.width(), area.center()
    own = {"harm": QColor(colours.bad), "twist": QColor(colours.mixed)}.get(face.style, accent)
    plain_edge = colours.edge if face.value is None else colours.muted
    edge = own if face.lit or face.style != "plain" else QColor(plain_edge)
    ink = colours.on_accent if face.lit else colours.ink
    stroke = max(1.0, side / 28)
    fill = own if face.lit else colours.card
    painting.use(painter, fill, edge, stroke)
    if face.sides == 6:
        painting.box(painter, area, side * 0.2, fill, edge, stroke)
    elif face.sides in _OUTLINES:
        _polygon(painter, centre, side / 2, _OUTLINES[face.sides])
    else:
        _polygon(painter, centre, side / 2, _ring(12))

    if face.sides == 6 and face.value in _PIPS and not face.words:
        painting.use(painter, ink, None)
        for x, y in _PIPS[face.value]:
            painter.drawEllipse(centre + QPointF(x, y) * side * 0.24, side * 0.085, side * 0.085)
    else:
        known = face.value is not None and bool(face.words or face.value != UNKNOWN)
        words = face.words or (f"d{face.sides}" if face.value is None else str(face.value or "?"))
        font = QFont(theme.font(bold=known))
        share = (0.5 if side < 30 else 0.4) if known else 0.25
        shrunk = min(1, 2.4 / len(words) + 0.1 * (not known))
        font.setPixelSize(max(7, round(side * share * shrunk)))
        room = area.adjusted(-4, side * 0.2 if face.sides == 4 else 0, 4, 0)
        painting.text(
            painter, room, words, font, ink if known or face.lit else colours.muted, painting.CENTRE
        )
    if face.style == "star":
        painting.use(painter, own, colours.card, stroke)
        _polygon(painter, area.topRight() + QPointF(-side * 0.06, side * 0.06), side * 0.24, _ring(10, 0.5))


def spoken(dice: Sequence[Face]) -> str:
    return ", ".join(
        f"{face.caption or f'd{face.sides}'} {face.words or face.value or '?'}"
        + (f" ({say('counts')})" if face.lit else "")
        for face in dice
    )


def _paint_tumbling(
    painter: QPainter, area: QRectF, face: Face, accent: QColor, index: int, left: float
) -> None:
    """`left` falls from 1 to 0, where the die lies flat on its own face."""
    if turns := int(left * _TUMBLE_FACES):
        face = replace(
            face,
            value=((face.value or 0) + (5 + index) * turns) % face.sides + 1,
            lit=False,
            words=face.words and "?",
        )
    painter.save()
    painter.translate(area.center())
    painter.rotate((-1) ** index * (200 + 40 * (index % 3)) * left**2)
    # Smaller while it turns, so that its corners stay off its neighbours.
    painter.scale(1 - 0.3 * left, 1 - 0.3 * left)
    paint_die(painter, area.translated(-area.center()), face, accent)
    painter.restore()


class DiceTray(QLabel):
    """Centred rows of dice, which shrink as there are more of them. As a label, its name is spoken whole."""

    def __init__(self, side: int = 50) -> None:
        super().__init__()
        self.dice: Sequence[Face] = ()
        # The outcome's tone, which colours the dice that decide.
        self.tone: Tone = "open"
        self._largest = px(side)
        self._caption_zoom = max(1, side / 50)
        self._moving: set[int] = set()
        self.tumbling = QVariantAnimation(self)
        self.tumbling.setStartValue(1.0)
        self.tumbling.setEndValue(0.0)
        self.tumbling.setDuration(TUMBLE_MS)
        self.tumbling.valueChanged.connect(lambda: self.update())
        height_follows_width(self, QSizePolicy.Policy.Expanding)

    def show_dice(self, dice: Sequence[Face], reading: DisplayText = "", sequel: DisplayText = "") -> None:
        """`reading` is what the dice come to, spoken before them. `sequel` is spoken after."""
        if dice != self.dice:
            self.tumbling.stop()
        self.dice = dice
        kinds = {str(face.caption or f"d{face.sides}"): face.hint for face in dice if face.hint}
        set_name_and_hint(
            self,
            join((reading, tr("Dice: {faces}", faces=spoken(dice)) if dice else "", sequel), ". "),
            join((tr("{field}: {change}", field=kind, change=hint) for kind, hint in kinds.items()), "\n"),
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if dice or reading else Qt.FocusPolicy.NoFocus)
        self.updateGeometry()
        self.update()

    def tumble(self, before: Sequence[Face] = ()) -> None:
        """Only the drawing moves, and only that of the dice which were not already lying there."""
        lying = [(face.caption, face.sides, face.value) for face in before]
        self._moving = {
            index
            for index, face in enumerate(self.dice)
            if face.value is not None and lying[index : index + 1] != [(face.caption, face.sides, face.value)]
        }
        self.tumbling.stop()
        self.tumbling.start()

    def _lines(self, width: int, largest: float) -> tuple[float, list[list[tuple[float, Face]]]]:
        """The side of a die, and each line's dice with their distance from its start."""
        groups = len(list(groupby(self.dice, lambda face: face.caption)))
        fitting = (width - 12) / max(1, len(self.dice) * 1.16 + (groups - 1) * 0.4)
        side = max(largest * 0.62, min(largest, fitting))
        lines: list[list[tuple[float, Face]]] = []
        for face in self.dice:
            x = width + 1.0
            if lines:
                last_x, last = lines[-1][-1]
                x = last_x + side * (1.16 if last.caption == face.caption else 1.56)
            if x + side > width - 10:
                lines.append([(0, face)])
            else:
                lines[-1].append((x, face))
        return side, lines

    def _pitch(self, side: float) -> float:
        return side * 1.2 + (px(16 * self._caption_zoom) if any(face.caption for face in self.dice) else 0)

    def _height(self, width: int, largest: float) -> int:
        side, lines = self._lines(width, largest)
        return round(len(lines) * self._pitch(side) + side * 0.1)

    def heightForWidth(self, width: int) -> int:
        return self._height(width, self._largest)

    def sizeHint(self) -> QSize:
        return QSize(px(200), self._largest)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        largest: float = self._largest
        while largest > px(14) and self._height(self.width(), largest) > self.height():
            largest *= 0.94
        side, lines = self._lines(self.width(), largest)
        above = (self.height() - self._height(self.width(), largest)) / 2 + side * 0.15
        accent = theme.tone_colour(self.tone)
        running = self.tumbling.state() == QVariantAnimation.State.Running
        index = 0
        with painting.painting(self) as painter:
            if painting.shows_focus(self):
                painting.focus_ring(painter, QRectF(self.rect()), px(6))
            for number, line in enumerate(lines):
                left, top = (self.width() - line[-1][0] - side) / 2, above + number * self._pitch(side)
                for x, face in line:
                    area = QRectF(left + x, top, side, side)
                    if running and index in self._moving:
                        _paint_tumbling(painter, area, face, accent, index, self.tumbling.currentValue())
                    else:
                        paint_die(painter, area, face, accent)
                    index += 1
                self._paint_captions(painter, line, QPointF(left, top + side + 2), side)

    def _paint_captions(
        self, painter: QPainter, line: list[tuple[float, Face]], start: QPointF, side: float
    ) -> None:
        """One under each run of dice of a kind, unless the dice already say it."""
        font, height = theme.font(theme.CAPTION * self._caption_zoom), px(15 * self._caption_zoom)
        for words, run in groupby(line, lambda placed: placed[1].caption):
            xs, faces = zip(*run, strict=True)
            room = xs[-1] - xs[0] + side * 1.6
            told = faces[0].value is None and str(words).lower() == f"d{faces[0].sides}"
            if not told and painting.width_of(str(words), font) <= room:
                under = QRectF(start.x() + xs[0] - side * 0.3, start.y(), room, height)
                painting.text(painter, under, str(words), font, theme.colours().muted, painting.CENTRE)
