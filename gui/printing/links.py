"""A chapter's diagram of links, on a sheet of paper of its own."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from core.model.text import say
from core.play.notebook.link_graph import LinkGraph
from gui.printing.link_diagram import LinkDiagram
from gui.printing.page_elements import MUTED, Mark, Run, Style, Typeface
from gui.style import theme
from gui.style.theme import LIGHT, px

_TITLE_HEIGHT = 40
# In points for each pixel, so that a small diagram's words are those of the other sheets.
_LARGEST_SCALE = 0.75


class _Diagram(Mark, frozen=True):
    diagram: LinkDiagram
    size: QSizeF
    accent: QColor

    def paint(self, painter: QPainter, typeface: Typeface) -> None:
        # Scaled here rather than by the diagram, which leaves out what a screen could not show.
        scale = self.size.width() / self.diagram.size.width()
        painter.save()
        painter.translate(self.x, self.y)
        painter.scale(scale, scale)
        with theme.using(LIGHT):
            self.diagram.paint(painter, QRectF(QPointF(), self.diagram.size), self.accent)
        painter.restore()


def links_sheet(graph: LinkGraph, room: QRectF, accent: QColor) -> tuple[Mark, ...]:
    """Without the signs of advice, which paper would not explain."""
    nodes = {node.id: replace(node, advice="") for node in graph.nodes.values()}
    diagram = LinkDiagram(replace(graph, nodes=nodes))
    largest = (diagram.size * _LARGEST_SCALE * 100 / px(100)).boundedTo(
        room.size() - QSizeF(0, _TITLE_HEIGHT)
    )
    size = diagram.size.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio)
    return (
        Run(room.x(), room.y() + 16, say("Links"), Style.LONG_NAME),
        Run(room.x(), room.y() + 30, say("Dashed: unknown to players"), Style.BODY, MUTED),
        _Diagram(room.center().x() - size.width() / 2, room.y() + _TITLE_HEIGHT, diagram, size, accent),
    )
