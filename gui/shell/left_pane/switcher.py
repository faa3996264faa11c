"""The button at the top of the left pane, which names the campaign on view and leads to the others."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from core.model.documents import DocumentHeader, shown_name
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import excerpt, say, tr
from gui.models.roster import dragged_id
from gui.shell.left_pane.needs import PaneHandlers
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, ICON, PADDING, px
from gui.widgets import painting
from gui.widgets.buttons import Button, add_item, give_menu, pop_up
from gui.widgets.icons import paint_icon
from gui.widgets.labels import CutWords, note_cut, set_name_and_hint


class Switcher(Button):
    """A character who is dropped on it is offered the other campaigns."""

    def __init__(self, handlers: PaneHandlers) -> None:
        super().__init__("")
        self._handlers = handlers
        self._context = handlers.context
        self._campaign_id: str | None = None
        self._cut: CutWords | None = None
        give_menu(self, self._fill)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAcceptDrops(True)

    def show_campaign(self, campaign: DocumentHeader | None) -> None:
        self._campaign_id = campaign.id if campaign else None
        self.set_words(excerpt(shown_name(campaign.name), 120) if campaign else say("No campaign"))
        set_name_and_hint(self, tr("Campaign: {name}", name=self.words), tr("Go to another campaign"))

    def _fill(self, menu: QMenu) -> None:
        workspace, select = self._context.workspace, self._context.select
        for one in workspace.campaigns():
            game = workspace.game_listed(CAMPAIGN, one.id, one.game)
            words = f"{excerpt(shown_name(one.name))}\t{game.title if game else ''}"
            add_item(menu, words, partial(select, CAMPAIGN, one.id), ticked=one.id == self._campaign_id)
        if alone := workspace.members(None):
            first = partial(select, CHARACTER, alone[0].id)
            add_item(menu, tr("No campaign"), first, ticked=self._campaign_id is None)
        menu.addSeparator()
        if self._campaign_id:
            add_item(menu, tr("Rename…"), partial(self._rename, self._campaign_id))
        add_item(menu, tr("New campaign…"), self._handlers.new_campaign)

    def _rename(self, campaign_id: str) -> None:
        from gui.roster.dialogs import rename

        self._context.attempt(lambda: rename(self._context, self, CAMPAIGN, campaign_id))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # A row opens as it is pressed.
        event.setAccepted(dragged_id(event.mimeData()) == self._handlers.selection.character_id)

    def dropEvent(self, event: QDropEvent) -> None:
        event.accept()
        pop_up(self, self._handlers.fill_campaigns, self.mapToGlobal(self.rect().bottomLeft()))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, radius = theme.colours(), QRectF(self.rect()), px(CONTROL_RADIUS)
        room = area.adjusted(px(PADDING - 2), 0, -px(ICON + PADDING), 0)
        font = theme.font(bold=True)
        if painting.width_of(self.words, font) > room.width():
            font = theme.font(theme.SMALL, bold=True)
        with painting.painting(self) as painter:
            edge = theme.accent(self) if painting.pointed_at(self) else colours.edge
            painting.box(painter, area, radius, colours.card, edge)
            cut = painting.text(painter, room, self.words, font, colours.ink)
            paint_icon(
                painter, "chevrons-up-down", QPointF(area.right() - px(ICON), area.center().y()), colours.ink
            )
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)
        self._cut = note_cut(self, self._cut, self.words if cut else "")
