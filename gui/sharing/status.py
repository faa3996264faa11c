"""The quiet line that says whether a shared campaign is in step, and the badge of its conflicts."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QWidget

from core.model.text import DisplayText, tr, trn
from gui.context import Context
from gui.sharing.exchanges import Exchanges, exchanges_of
from gui.widgets import screen_reader
from gui.widgets.buttons import Button
from gui.widgets.labels import set_hint
from gui.widgets.layouts import column


def state_of(exchanges: Exchanges, campaign_id: str) -> tuple[DisplayText, DisplayText]:
    """A few words, and the sentence that explains them. The campaign must be shared."""
    links = exchanges.links_of(campaign_id)
    heard, player = max(link.heard for link in links), not links[0].gm
    if player and all(link.withdrawn for link in links):
        return tr("Invitation withdrawn"), tr(
            "You keep what you have. To carry on, ask for a new invitation."
        )
    if campaign_id in exchanges.away:
        return tr("Folder away"), tr("The shared folder cannot be found. Your changes leave once it is back.")
    if problem := exchanges.problem_of(campaign_id):
        return tr("Exchange held up"), problem
    if exchanges.unsent:
        return tr("Sending in a moment"), tr("Your changes leave a minute after the last one.")
    if player and not heard:
        return tr("Waiting for the table"), tr("Nothing from the table has reached your folder yet.")
    then = datetime.fromtimestamp(max(heard, exchanges.last_sent))
    words = tr("Table up to date · {time}", time=f"{then:%H:%M}")
    return words, tr("Everything is sent, and the folder holds nothing new.")


class TableStatus(QWidget):
    def __init__(self, context: Context, open_dialog: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._campaign_id = context, ""
        self.line = Button("", open_dialog, "quiet", "folder-sync")
        self.badge = Button("", lambda: context.attempt(self._decide), "accent", "git-merge")
        self.line.dense = self.badge.dense = True
        self.setLayout(column(self.badge, self.line, gap=2))
        self.badge.hide()

    def show_campaign(self, campaign_id: str) -> None:
        exchanges, self._campaign_id = exchanges_of(self._context), campaign_id
        if links := exchanges.links_of(campaign_id):
            words, explanation = state_of(exchanges, campaign_id)
            if str(words) != self.line.words:
                self.line.set_words(words)
            set_hint(self.line, explanation)
            waiting = sum(link.waiting for link in links)
            self.badge.set_words(trn("{n} conflict to decide", "{n} conflicts to decide", waiting))
            if waiting and self.badge.isHidden():
                screen_reader.speak(self.window(), self.badge.words)
            self.badge.setVisible(waiting > 0)
        self.setVisible(bool(links))

    def _decide(self) -> None:
        from gui.sharing.conflicts import decide_conflicts

        decide_conflicts(self._context, self, self._campaign_id)
