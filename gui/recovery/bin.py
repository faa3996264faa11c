"""The bin: bringing characters, campaigns and pages back, or erasing them for good."""

from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE, RULEBOOK
from core.model.text import excerpt, join, tr, trc, trn
from core.play.recovery import bin
from core.play.recovery.bin import BinItem
from core.play.rulebooks import rules_title
from core.workspace import ChangeNotice
from gui.context import Context
from gui.recovery.item_list import ItemList, ListRow, shown_moment
from gui.widgets.labels import Label, small
from gui.widgets.windows.dialogs import Dialog


class BinDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget | None) -> None:
        contents = bin.contents(context.workspace)
        super().__init__(parent, trc("title", "Bin"), 620, 500)
        self._context = context
        self._members: set[str] = set()
        self.contents: ItemList[BinItem] = ItemList(trc("title", "Bin"), self._line, tr("The bin is empty."))
        self.body.addWidget(small(tr("What you delete waits here until you empty the bin.")))
        self.body.addWidget(self.contents, 1)
        self.empty = self.add_tool(tr("Empty the bin…"), self._empty)
        self.add_button(tr("Close"), self.reject)
        self.restore = self.add_button(tr("Restore"), self._restore, primary=True)
        self.contents.picked.connect(self._enable)
        self.contents.doubleClicked.connect(self._restore)
        context.changed.connect(self._refresh)
        self._fill(contents)
        self.contents.setFocus()

    def _fill(self, contents: list[BinItem]) -> None:
        self._members = {header.id for item in contents for header in item.members}
        self.contents.fill(contents, self.contents.currentIndex().row())

    def _refresh(self, notice: ChangeNotice) -> None:
        if any(map(notice.touches, (CHARACTER, CAMPAIGN, PAGE, RULEBOOK))):
            try:
                self._fill(bin.contents(self._context.workspace))
            except Refusal as refusal:
                self.refuse(refusal.reason)

    def _line(self, item: BinItem) -> ListRow:
        header, campaign = item.header, item.kind is CAMPAIGN
        game = self._context.workspace.game_listed(item.kind, header.id, header.game)
        title = game.title if game else header.game
        members = trn("with {n} character", "with {n} characters", len(item.members)) if item.members else ""
        when = shown_moment(header.deleted or 0)
        deleted = (
            trc("campaign", "deleted {when}", when=when) if campaign else tr("deleted {when}", when=when)
        )
        if item.kind is PAGE:
            deleted = trc("page", "deleted {when}", when=when)
            return ListRow(shown_name(header.name), join((title, deleted)), tr("Page"), game)
        if item.kind is RULEBOOK:
            deleted = trc("rules", "deleted {when}", when=when)
            what = rules_title(header.game)
            return ListRow(header.name or what, join((title, deleted)), what, game)
        if not campaign and header.id in self._members:
            return ListRow(shown_name(header.name), tr("Deleted with the campaign"), game=game, indented=True)
        badge = tr("Campaign") if campaign else ""
        return ListRow(shown_name(header.name), join((title, members, deleted)), badge, game)

    def _enable(self) -> None:
        self.empty.set_available("" if self.contents.items else tr("The bin is empty."))
        self.restore.set_available("" if self.contents.chosen else tr("Pick something to restore."))

    def _restore(self) -> None:
        if item := self.contents.chosen:
            try:
                bin.restore(self._context.workspace, item)
            except Refusal as refusal:
                self.refuse(refusal.reason)
                return
            self.error.tell("")
            self._context.select(item.kind, item.header.id)
            back = tr("“{name}” is back in the list.", name=excerpt(shown_name(item.header.name), 50))
            self._context.tell(tr("The rules are back.") if item.kind is RULEBOOK else back, undoable=True)

    def _empty(self) -> None:
        items = list(self.contents.items)
        campaigns = sum(item.kind is CAMPAIGN for item in items)
        pages = sum(item.kind is PAGE for item in items)
        rules = sum(item.kind is RULEBOOK for item in items)
        characters = len(items) - campaigns - pages - rules
        counts = (
            trn("{n} campaign", "{n} campaigns", campaigns) if campaigns else "",
            trn("{n} character", "{n} characters", characters) if characters else "",
            trn("{n} page", "{n} pages", pages) if pages else "",
            trn("{n} set of rules", "{n} sets of rules", rules) if rules else "",
        )
        question = Dialog(self, tr("Empty the bin?"), 460)
        warning = tr(
            "This erases for good all that is in the bin ({counts}), with its log and its history. "
            "It cannot be undone.",
            counts=join(counts, ", "),
        )
        question.body.addWidget(Label(warning, wrap=True))
        question.add_button(tr("Erase for good"), question.accept)
        # Enter is the harmless answer.
        question.add_button(tr("Cancel"), question.reject, primary=True)
        if question.run():
            try:
                bin.empty(self._context.workspace, items)
            except Refusal as refusal:
                self.refuse(refusal.reason)
            else:
                self.error.tell("")


def show_bin(context: Context, parent: QWidget | None) -> None:
    context.attempt(lambda: BinDialog(context, parent).run())
