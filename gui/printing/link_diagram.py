"""Paints a chapter's links as boxes and lines, for the window and for paper."""

from collections.abc import Container
from math import hypot

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen

from core.model.text import excerpt
from core.play.notebook.contents import PAGE_ICONS
from core.play.notebook.link_graph import Edge, LinkGraph, Node
from core.play.notebook.link_layout import lay_out
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, GAP, ICON, MARGIN, SMALL, px
from gui.widgets import painting
from gui.widgets.icons import paint_icon

# A square of the layout, and a box. Two boxes of a row are two squares apart, with room for a label.
_COLUMN, _ROW = 130, 98
_WIDEST, _HEIGHT, _LINE = 168, 34, 16
_WORDS_START, _WORDS_END = 32, 10
_ARROW, _LONGEST_LABEL = 9, 26
# Below these scales, labels and then names could not be read.
_LABELS_FROM, _NAMES_FROM = 0.55, 0.25


def _lines_of(node: Node) -> list[str]:
    """Its name on one line, or else cut in two between words."""
    words, font = node.name.split(" "), theme.font(bold=node.known)
    if len(words) == 1 or painting.width_of(node.name, font) <= px(_WIDEST - _WORDS_START - _WORDS_END):
        return [node.name]
    halves = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, min(len(words), 6)))
    # A name too long for both lines loses its end, not its middle.
    return min(halves, key=lambda lines: (len(lines[0]) > 18, max(map(len, lines))))


def _rim(box: QRectF, towards: QPointF) -> QPointF:
    """Where a line from the box's centre leaves it."""
    way = towards - box.center()
    return box.center() + way / max(
        2 * abs(way.x()) / (box.width() + 4), 2 * abs(way.y()) / (box.height() + 4)
    )


def _pen(colour: painting.Colour, width: float, known: bool) -> QPen:
    pen = QPen(QColor(colour), width)
    if not known:
        pen.setDashPattern([3.5, 2.5])
    return pen


class LinkDiagram:
    def __init__(self, graph: LinkGraph) -> None:
        self.graph = graph
        squares = lay_out(list(graph.nodes), ((edge.start, edge.end) for edge in graph.edges))
        self._lines = {node.id: _lines_of(node) for node in graph.nodes.values()}
        # By id, in reading order.
        self.boxes: dict[str, QRectF] = {}
        whole = QRectF()
        for node_id, (column, row) in sorted(squares.items(), key=lambda one: one[1][::-1]):
            lines, font = self._lines[node_id], theme.font(bold=graph.nodes[node_id].known)
            width = max(painting.width_of(line, font) for line in lines) + px(_WORDS_START + _WORDS_END)
            box = QRectF(0, 0, min(width, px(_WIDEST)), px(_HEIGHT + _LINE * (len(lines) - 1)))
            box.moveCenter(QPointF(column * px(_COLUMN), row * px(_ROW)))
            self.boxes[node_id] = box
            whole |= box
        margin = px(MARGIN + GAP)
        for box in self.boxes.values():
            box.translate(margin - whole.x(), margin - whole.y())
        self.size = whole.size() + QSizeF(2 * margin, 2 * margin)

    def paint(
        self, painter: QPainter, area: QRectF, accent: QColor, chosen: str = "", sight: QRectF | None = None
    ) -> None:
        """Fills `area`, which has its shape. The `chosen` node's links stand out.

        With `sight`, what lies outside it is left out.
        """
        scale, seen = area.width() / self.size.width(), (sight or area).translated(-area.topLeft())
        seen = QRectF(seen.topLeft() / scale, seen.size() / scale)
        edges = [
            one for one in self.graph.edges if seen.intersects(self.boxes[one.start] | self.boxes[one.end])
        ]
        painter.save()
        painter.translate(area.topLeft())
        painter.scale(scale, scale)
        lit = [edge for edge in edges if chosen in (edge.start, edge.end)]
        near = {chosen, *(end for edge in lit for end in (edge.start, edge.end))}
        faint = theme.faded(theme.colours().muted, 0.3 if chosen or scale < _LABELS_FROM else 0.8)
        # Far out, a hairline is as clear, and many times quicker to draw.
        width = 1.3 if scale >= _LABELS_FROM else 0
        for edge in edges:
            if chosen not in (edge.start, edge.end):
                self._paint_edge(painter, edge, faint, width)
        for edge in lit:
            self._paint_edge(painter, edge, accent, 2 / min(scale, 1))
        for edge in edges if width else ():
            self._paint_label(
                painter, edge, accent if chosen in (edge.start, edge.end) else theme.colours().muted
            )
        for node in self.graph.nodes.values():
            if seen.intersects(self.boxes[node.id]):
                self._paint_node(painter, node, accent, near, scale)
        painter.restore()

    def _ends(self, edge: Edge) -> tuple[QPointF, QPointF]:
        start, end = self.boxes[edge.start], self.boxes[edge.end]
        return _rim(start, end.center()), _rim(end, start.center())

    def _paint_edge(self, painter: QPainter, edge: Edge, colour: QColor, width: float) -> None:
        """A lead ends in an arrow. A clue is pinned to where it is found by a dot."""
        start, end = self._ends(edge)
        painter.setPen(_pen(colour, width, edge.known))
        painter.drawLine(start, end)
        painting.use(painter, colour, None)
        if edge.meaning == "found":
            painter.drawEllipse(start, px(4), px(4))
        elif edge.meaning == "leads":
            way = start - end
            back = way * (px(_ARROW) / hypot(way.x(), way.y()))
            aside = QPointF(back.y(), -back.x()) / 2
            painter.drawPolygon([end, end + back + aside, end + back - aside])

    def _paint_label(self, painter: QPainter, edge: Edge, colour: painting.Colour) -> None:
        if words := excerpt(edge.label, _LONGEST_LABEL):
            (start, end), font = self._ends(edge), theme.font(SMALL)
            # On a level line, only what lies between the two boxes is free.
            room = abs(start.x() - end.x()) - 2 * px(_ARROW) if start.y() == end.y() else px(_COLUMN)
            area = QRectF(0, 0, min(painting.width_of(words, font) + px(6), room), px(_LINE))
            area.moveCenter((start + end) / 2)
            painting.box(painter, area, px(4), theme.colours().card)
            painting.text(painter, area, words, font, colour, painting.CENTRE)

    def _paint_node(
        self, painter: QPainter, node: Node, accent: QColor, near: Container[str], scale: float
    ) -> None:
        colours, box, radius = theme.colours(), self.boxes[node.id], px(CONTROL_RADIUS)
        strong = node.known and not node.outside
        painting.box(painter, box, radius, colours.page if node.outside else colours.card)
        outline = accent if strong or node.id in near else colours.edge if node.outside else colours.muted
        painting.use(painter, theme.faded(accent, 0.1) if strong else None, None)
        painter.setPen(_pen(outline, (2 if node.id in near else 1) / min(scale, 1), node.known))
        painter.drawRoundedRect(box, radius, radius)
        if scale < _NAMES_FROM:
            return
        ink, lines = colours.muted if node.outside else colours.ink, self._lines[node.id]
        icon = "smile" if node.category == "character" else PAGE_ICONS[node.category]
        paint_icon(painter, icon, QPointF(box.left() + px(_WORDS_END + ICON / 2), box.center().y()), ink)
        for number, line in enumerate(lines):
            area = box.adjusted(px(_WORDS_START), 0, -px(_WORDS_END), 0)
            area.translate(0, px(_LINE) * (number - (len(lines) - 1) / 2))
            painting.text(painter, area, line, theme.font(bold=strong), ink)
        if node.advice and not node.known:
            painting.use(painter, colours.card, None)
            painter.drawEllipse(box.topRight(), px(GAP + 1), px(GAP + 1))
            paint_icon(painter, "triangle-alert", box.topRight(), colours.mixed, px(ICON - 2))
