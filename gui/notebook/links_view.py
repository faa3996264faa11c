"""The table's Links tab: the diagram of a chapter, over its advice and its legend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.model.kinds import CHARACTER, PAGE
from core.model.text import excerpt, say, tr, trn
from core.play.notebook.link_graph import LinkGraph, chapter_of, link_graph
from core.play.roster.players_copy import runs_campaign
from core.workspace import ChangeNotice
from gui.context import Context
from gui.form.marks import SmallButton
from gui.models.while_shown import WhileShown
from gui.printing.link_diagram import LinkDiagram
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, GAP, PADDING, px
from gui.widgets import painting, screen_reader
from gui.widgets.buttons import ENTER_KEYS, add_item, give_menu
from gui.widgets.labels import Label, tooltip
from gui.widgets.layouts import Flow, column, empty, framed, row
from gui.widgets.pictures.zoom_view import ARROWS, ZoomView

# The rest of the advice is in a menu.
_ADVICE_SHOWN = 2
# A diagram that would fit only below the first of these scales opens at the second, on the open page.
_UNREADABLE, _READABLE = 0.5, 0.75


class DiagramView(ZoomView):
    def __init__(self, open_node: Callable[[str], object]) -> None:
        super().__init__()
        self._open_node = open_node
        self.diagram = LinkDiagram(LinkGraph({}, []))
        # The ids of the node that the keyboard is on, and of the one under the pointer.
        self.current = self.pointed = ""
        # It is framed at the next paint, when its size is known.
        self.unframed = False
        self.largest_fit, self.largest_scale = 1.3, 1.6
        self.setAccessibleName(say("Links"))
        self.setAccessibleDescription(say("The arrows go from one to the next, and Enter opens it."))

    def show_graph(self, graph: LinkGraph) -> None:
        self.diagram = LinkDiagram(graph)
        self.content, self.pointed = self.diagram.size, ""
        self.update()

    def area_of(self, node_id: str) -> QRectF:
        """In the view's pixels."""
        whole, box = self.shown_area(), self.diagram.boxes[node_id]
        scale = whole.width() / self.content.width()
        return QRectF(whole.topLeft() + box.topLeft() * scale, box.size() * scale)

    def _frame(self) -> None:
        self.unframed, self.zoom = False, 1
        if self.current and (scale := self.shown_area().width() / self.content.width()) < _UNREADABLE:
            self.middle, self.zoom = self.fraction_at(self.area_of(self.current).center()), _READABLE / scale

    def _node_at(self, point: QPointF) -> str:
        at = self.fraction_at(point)
        point = QPointF(at.x() * self.content.width(), at.y() * self.content.height())
        return next((one for one, box in self.diagram.boxes.items() if box.contains(point)), "")

    def _point_at(self, node_id: str) -> None:
        if node_id != self.pointed:
            self.pointed = node_id
            self.setToolTip(tooltip(self.diagram.graph.in_words(node_id)) if node_id else "")
            self.setCursor(Qt.CursorShape.PointingHandCursor if node_id else Qt.CursorShape.ArrowCursor)
            self.update()

    def _go_to(self, node_id: str, *preamble: str) -> None:
        self.current, self.pointed = node_id, ""
        self.bring_into_sight(self.area_of(node_id))
        screen_reader.speak_as(self, "\n".join((*preamble, str(self.diagram.graph.in_words(node_id)))))
        self.update()

    def _beside(self, way: QPointF) -> str:
        """Left and right follow the reading order, which misses none. Up and down take the nearest."""
        boxes = self.diagram.boxes
        if way.x():
            order = list(boxes)
            return order[(order.index(self.current) + int(way.x())) % len(order)]
        away = {one: box.center() - boxes[self.current].center() for one, box in boxes.items()}
        ahead = (one for one in away if away[one].y() * way.y() > 0)
        return min(ahead, key=lambda one: away[one].manhattanLength(), default=self.current)

    def clicked_at(self, point: QPointF) -> None:
        if node_id := self._node_at(point):
            self.current = node_id
            self._open_node(node_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not self.dragging:
            self._point_at(self._node_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.current and event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        ):
            # The node's words cut off those of the view, so they start with them.
            own = (self.accessibleName(), self.accessibleDescription())
            QTimer.singleShot(0, self, lambda: self._go_to(self.current, *own))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current and event.key() in ENTER_KEYS:
            self._open_node(self.current)
        elif (
            self.current
            and event.key() in ARROWS
            and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        ):
            self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            self._go_to(self._beside(ARROWS[event.key()]))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.unframed:
            self._frame()
        focused = self.current if painting.shows_focus(self) else ""
        with painting.painting(self) as painter:
            self.diagram.paint(
                painter, self.shown_area(), theme.accent(self), self.pointed or focused, QRectF(self.rect())
            )
            if focused:
                painting.focus_ring(
                    painter, self.area_of(focused).adjusted(-4, -4, 4, 4), px(CONTROL_RADIUS + 3)
                )
            painting.fill(painter, self.rect().adjusted(0, self.height() - 1, 0, 0), theme.colours().line)


class _Advice(SmallButton):
    def look_now(self, pointed_at: bool) -> tuple[painting.Colour | None, str | None, painting.Colour]:
        return *super().look_now(pointed_at)[:2], theme.colours().mixed


class LinksView(QWidget):
    def __init__(self, context: Context, campaign_id: str, open_node: Callable[[str], object]) -> None:
        super().__init__()
        self._workspace, self._campaign_id, self._open_node = context.workspace, campaign_id, open_node
        self._page_id: str | None = None
        self._chapter_id: str | None = None
        self.view = DiagramView(open_node)
        self._hint = Label(
            tr(
                "Type [[ in a page to link it. A place or a person that links to a clue is where it is "
                "found. A clue that links to a place or a person leads there."
            ),
            "muted",
            wrap=True,
        )
        self._advice = Flow(gap=2)
        self._advice.setContentsMargins(0, px(6), 0, px(4))
        self.legend = Label(tr("Dashed: unknown to players"), "muted", theme.font(theme.SMALL))
        footer = row((framed(self._advice), 1), self.legend, self.view.zoom_buttons, margin=(GAP, 4, 4, 0))
        footer.setAlignment(self.view.zoom_buttons, Qt.AlignmentFlag.AlignVCenter)
        self._hint.setContentsMargins(px(PADDING), px(PADDING), px(PADDING), 0)
        self.setLayout(column(self._hint, (self.view, 1), footer, gap=0))
        WhileShown(context, self, self._changed)

    def show_around(self, page_id: str) -> None:
        """The links of that page's chapter, or of the whole notebook if it is in none."""
        if page_id != self._page_id:
            first, self._page_id = self._page_id is None, page_id
            if first or chapter_of(self._workspace, self._campaign_id, page_id) != self._chapter_id:
                self.view.unframed, self.view.current = True, page_id
                self._refresh()

    def _changed(self, notice: ChangeNotice) -> None:
        if notice.touches(PAGE) or notice.touches(CHARACTER):
            self._refresh()

    def _refresh(self) -> None:
        self._chapter_id = chapter_of(self._workspace, self._campaign_id, self._page_id or "")
        graph = link_graph(self._workspace, self._campaign_id, self._chapter_id)
        self._hint.setVisible(not graph.edges)
        self.legend.setVisible(bool(graph.nodes) and runs_campaign(self._workspace, self._campaign_id))
        if self.view.current not in graph.nodes:
            self.view.current = next(iter(graph.nodes), "")
        if graph == self.view.diagram.graph:
            return
        self.view.show_graph(graph)
        empty(self._advice)
        advised = graph.advised()
        for node in advised[:_ADVICE_SHOWN]:
            button = _Advice(partial(self._open_node, node.id), "triangle-alert")
            button.set_words(excerpt(node.advice, 80))
            self._advice.addWidget(button)
        if more := advised[_ADVICE_SHOWN:]:

            def fill(menu: QMenu) -> None:
                for node in more:
                    add_item(menu, node.advice, partial(self._open_node, node.id))

            button = _Advice(None, "ellipsis")
            button.set_words(trn("{n} more remark", "{n} more remarks", len(more)))
            give_menu(button, fill)
            self._advice.addWidget(button)
