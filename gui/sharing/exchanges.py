"""Decides when to send and to receive, and takes in what comes."""

from contextlib import nullcontext, suppress
from math import inf
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from core.exchange.shared_folder.outcomes import Outcome, apply
from core.model.changes import Change
from core.model.kinds import RULEBOOK
from core.model.text import DisplayText, tr
from core.storage.backup_files import generation_of
from core.storage.errors import LibraryError
from core.storage.links_table import FolderLink
from core.workspace import ChangeNotice
from gui.context import Context
from gui.sharing.worker_process import WorkerProcess
from gui.widgets.editing.incoming import incoming
from gui.widgets.editing.inputs import commit_typing

LOOK_MS = 3000
# A slip can be undone before it leaves. Once steady play has gone on for long, a shorter pause is enough.
QUIET_SECONDS, LONGEST_SECONDS, PAUSE_SECONDS = 60, 300, 20
_BUSY_MS = 200
# What has not left by then leaves after the next launch.
CLOSING_MS = 5000


def exchanges_of(context: Context) -> "Exchanges":
    """The one that is running, or else a new one."""
    return context.findChild(Exchanges) or Exchanges(context)


class Exchanges(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._workspace = context, context.workspace
        self.links: list[FolderLink] = []
        # When this run last sent. 0 before it has.
        self.last_sent = 0.0
        # The ids of the campaigns whose folder is away.
        self.away: set[str] = set()
        # By whether it was met in sending, then by campaign.
        self._problems: dict[bool, dict[str, DisplayText]] = {False: {}, True: {}}
        # When to send, and from when a short pause will do, by the monotonic clock.
        # The last run may have left something to send.
        self._due, self._latest = 0.0, inf
        # Whether the request under way is to send. None between requests.
        self.sending: bool | None = None
        # A library that is restored, or was closed for a while, hears the others before it speaks.
        self._has_listened = self._taking_in = False
        # Whether what is being sent was asked for, and did not merely fall due.
        self._at_once = False
        self._generation = generation_of(self._workspace.library.path)
        # What the worker found, until it is taken in.
        self._arrived: list[Outcome] = []
        self._deaths = 0
        self.worker = WorkerProcess(self._workspace.library.folder, self)
        self.worker.answered.connect(self._answered)
        self.worker.died.connect(self._died)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)
        context.changed.connect(self._changed)
        context.closing.connect(self._close)
        self.look_now()

    def links_of(self, campaign_id: str | None) -> list[FolderLink]:
        return [link for link in self.links if link.campaign == campaign_id]

    @property
    def unsent(self) -> bool:
        return self._due < inf or bool(self.sending)

    def problem_of(self, campaign_id: str) -> DisplayText:
        if self._deaths > 1:
            return tr("The exchange stopped unexpectedly. Cartable keeps trying.")
        return self._problems[True].get(campaign_id) or self._problems[False].get(campaign_id, "")

    def look_now(self) -> None:
        self._timer.start(0)
        self._announce()

    def send_now(self) -> None:
        commit_typing()
        self._due = 0
        self.look_now()

    def send_soon(self) -> None:
        """At once, unless a change made here is still having its minute."""
        self._send_within(0)
        self.look_now()

    def interrupt(self) -> None:
        """Ends the request under way, so that it writes nothing more."""
        self.worker.end(0)
        self._try_again(0)

    def _announce(self) -> None:
        with suppress(LibraryError):
            if self._workspace.saved:
                self.links = self._workspace.library.folder_links()
        self._context.sharing_changed.emit()

    def _changed(self, notice: ChangeNotice) -> None:
        if not self._taking_in and (notice.patches or notice.everything):
            now, had_unsent = monotonic(), self.unsent
            self._latest = min(self._latest, now + LONGEST_SECONDS)
            self._due = min(now + QUIET_SECONDS, max(self._latest, now + PAUSE_SECONDS))
            if self.sending and notice.patches and not self._at_once:
                # The worker is still reading the library, and would take this change along.
                self.interrupt()
            if notice.everything or not had_unsent:
                self._announce()

    def _send_within(self, seconds: float) -> None:
        """It never cuts short the wait after a change."""
        if self._due == inf:
            self._due = monotonic() + seconds

    def _window_is_busy(self) -> bool:
        """Nothing changes under a question, a menu or a drag."""
        modal = QApplication.activeModalWidget()
        return bool(
            (modal and not modal.property("follows_changes"))
            or QApplication.activePopupWidget()
            or QApplication.mouseButtons() != Qt.MouseButton.NoButton
            or not self._workspace.saved
        )

    def _step(self) -> None:
        if self._window_is_busy():
            self._timer.start(_BUSY_MS)
        elif self._arrived:
            # One at each turn of the event loop, so that the window answers between them.
            self._take_in(self._arrived.pop(0))
            self._rest()
        elif self.sending is None and not self.links:
            self.worker.end(0)
            self._timer.start(LOOK_MS)
        elif self.sending is None:
            self._ask()

    def _rest(self) -> None:
        self._timer.start(0 if self._arrived or self._due <= monotonic() else LOOK_MS)
        if not self._arrived:
            self._announce()

    def _ask(self) -> None:
        if self._was_restored():
            self._has_listened = False
        self.sending = self._has_listened and self._due <= monotonic()
        if self.sending:
            self._at_once = self._due == 0
            self._due = self._latest = inf
        could_move_a_roll = self._context.open_roll and not self.sending
        self.worker.ask(self.sending, "nothing" if could_move_a_roll else "long")

    def _was_restored(self) -> bool:
        """Since the last call."""
        former = self._generation
        self._generation = generation_of(self._workspace.library.path) or former
        return self._generation != former

    def _answered(self, outcomes: list[Outcome] | None) -> None:
        self._deaths = 0
        if outcomes is None:
            self._try_again(LOOK_MS)
            return
        sent, away = bool(self.sending), {one.campaign for one in outcomes if one.away}
        self._problems[sent] = {one.campaign: one.problem for one in outcomes if one.problem}
        if self.away - away or (sent and self._problems[sent]):
            self._send_within(QUIET_SECONDS if self._problems[True] else 0)
        if sent:
            self.last_sent = self._workspace.clock()
        self.away, self.sending, self._arrived, self._has_listened = away, None, outcomes, True
        self._rest()

    def _died(self) -> None:
        self._deaths, self._has_listened = self._deaths + 1, False
        self._try_again(min(LOOK_MS * self._deaths**2, 1000 * LONGEST_SECONDS))

    def _try_again(self, after_ms: int) -> None:
        """A request to send may have been lost."""
        self._send_within(0)
        self.sending, self._arrived = None, []
        self._timer.start(after_ms)
        self._announce()

    def _take_in(self, outcome: Outcome) -> None:
        """One that no longer fits what was typed meanwhile is dropped, and the next look finds it again."""
        if self._was_restored():
            self._has_listened = False
            self._try_again(0)
            return
        if not outcome.change.is_empty:
            commit_typing()
        self._taking_in = True
        try:
            with suppress(LibraryError), nullcontext() if outcome.change.is_empty else incoming():
                taken = not self._moves_open_roll(outcome.change) and apply(self._workspace, outcome)
                if taken and outcome.resend:
                    self._send_within(QUIET_SECONDS if self._problems[True] else 0)
        finally:
            self._taking_in = False

    def _moves_open_roll(self, change: Change) -> bool:
        """Whether it changes the rules, the roller or the entry of the roll that is open."""
        if (rolling := self._context.open_roll) is None:
            return False
        held = {one.id for one in (rolling.table.actor, rolling.entry) if one}
        return any(patch.id in held or patch.kind == RULEBOOK.name for patch in change.patches)

    def _close(self) -> None:
        self._timer.stop()
        owed = bool(self.links) and (self.unsent or any(one.links for one in self._arrived))
        if owed:
            self.worker.ask(sending=True, storing="all")
        self.worker.end(CLOSING_MS if owed else 0)
