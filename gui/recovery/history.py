"""A document's history: each version, what restoring it would change, and restoring it."""

from contextlib import suppress

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.kinds import CHARACTER, EditedKind
from core.model.prose.excerpts import around_difference
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.play.recovery import history
from core.play.recovery.history import Version
from core.play.roster.roster import named
from core.play.words.differences import Difference
from core.storage.errors import Unreadable
from gui.context import Context
from gui.recovery.item_list import ItemList, ListRow, moment_title, shown_moment
from gui.style import theme
from gui.style.theme import px
from gui.widgets.frames import card, rule, scrolling
from gui.widgets.labels import Label, TextColour, caption, small
from gui.widgets.layouts import column, empty, framed, row
from gui.widgets.pictures.avatar import Portrait
from gui.widgets.pictures.picture_view import PictureView
from gui.widgets.windows.dialogs import Dialog

_SHORT = 24
_MOST_LETTERS, _MOST_LINES = 4000, 200


def _copyable(words: str, ink: TextColour = "normal") -> Label:
    label = Label(words or "—", ink, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    # A word longer than the pane must not widen it.
    label.setMinimumWidth(px(40))
    return label


def _difference(change: Difference, first_caption: DisplayText) -> QWidget:
    name = Label(change.label, font=theme.font(bold=True))
    now, then = around_difference(str(change.before or ""), str(change.after), _MOST_LETTERS, _MOST_LINES)
    if len(now) + len(then) <= _SHORT and "\n" not in now + then:
        return framed(row((name, 1), Label(f"{now or '—'}  →", "muted"), Label(then or "—"), gap=6))
    lines = (
        caption(first_caption),
        _copyable(now, "muted"),
        caption(tr("In this version")),
        _copyable(then),
    )
    lines[2].setContentsMargins(0, px(5), 0, 0)
    return framed(column(name, *lines, gap=3))


class HistoryDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget | None, kind: EditedKind, document_id: str) -> None:
        workspace = context.workspace
        versions = history.versions(workspace, kind, document_id)
        self._problem: DisplayText = ""
        try:
            document = workspace.get(kind, document_id)
            name, game = document.name, document.game
        except Unreadable as unreadable:
            header = workspace.library.header(kind, document_id)
            name, game = (header.name, header.game) if header else ("", "")
            self._problem = unreadable.reason
        super().__init__(parent, tr("History of {name}", name=excerpt(shown_name(name), 50)), 860, 560)
        theme.set_game(self, workspace.game_listed(kind, document_id, game))
        self._context = context
        self._kind, self._name = kind, name
        self._newest = versions[0] if versions else None
        self.versions: ItemList[Version] = ItemList(
            tr("Versions"), self._line, tr("No version could be found.")
        )
        self._changes = column(gap=10)
        self.details = framed(self._changes)
        pane = card(caption(tr("What restoring would change")), (scrolling(self.details), 1), gap=10)
        self.body.addLayout(row((self.versions, 1), (pane, 1), gap=12), 1)
        self.body.addWidget(
            small(
                tr("Restoring can be undone. It leaves the campaign and the log as they are.")
                if kind is CHARACTER
                else tr("Restoring can be undone. It leaves the sheets and the log as they are.")
            )
        )
        self.add_button(tr("Close"), self.reject)
        self.restore = self.add_button(tr("Restore this version"), self._restore, primary=True)
        self.versions.picked.connect(self._show_changes)
        current = bool(versions) and history.is_current(workspace, versions[0])
        # Whoever opens the history is looking for the version before this one.
        self.versions.fill(versions, row=int(current))
        self.versions.setFocus()

    def _line(self, version: Version) -> ListRow:
        current = version is self._newest and history.is_current(self._context.workspace, version)
        badge = trc("history", "Current") if current else ""
        summary = version.summary()
        # Most versions are edits: only the other causes are worth their room.
        cause = "" if summary and version.snapshot.cause == "edit" else version.cause
        return ListRow(moment_title(version.at), join((cause, summary), " — "), badge)

    def _show_changes(self) -> None:
        version, workspace = self.versions.chosen, self._context.workspace
        empty(self._changes)
        changes, withheld, note, possible = [], [], self._problem, False
        try:
            if version:
                changes, withheld = history.preview(workspace, version), history.withheld(workspace, version)
                possible = history.would_change(workspace, version)
        except Refusal as refusal:
            note = refusal.reason
        if version and not note and not changes:
            note = self._nothing(possible, bool(withheld))
        elif self._problem and possible:
            note = join((note, tr("Restoring this version makes it readable again.")), "\n\n")
        if note:
            self._changes.addWidget(Label(note, "muted", wrap=True))
        self._list(changes, trc("history", "Now"))
        if withheld:
            self._changes.addWidget(rule())
            self._changes.addWidget(small(tr("Not restored, so that players learn nothing")))
            self._list(withheld, tr("After restoring"))
        self._changes.addStretch(1)
        self.restore.set_available("" if possible else tr("Pick an earlier version."))

    def _nothing(self, possible: bool, withheld: bool) -> DisplayText:
        sheet = self._kind is CHARACTER
        if possible:
            return tr("Nothing that shows on the sheet.") if sheet else tr("Nothing that shows.")
        if withheld:
            return tr("Nothing: all that differs would tell the players more.")
        return tr("Nothing: the sheet is like this now.") if sheet else tr("Nothing: it is like this now.")

    def _list(self, changes: list[Difference], first_caption: DisplayText) -> None:
        for index, change in enumerate(changes):
            if index:
                self._changes.addWidget(rule())
            if change.patch.path in (("portrait",), ("picture",)):
                now = self._picture(str(change.patch.before), change.before or "—")
                then = self._picture(str(change.patch.after), change.after or "—")
                name = Label(change.label, font=theme.font(bold=True))
                self._changes.addWidget(framed(row((name, 1), now, Label("→", "muted"), then)))
            else:
                self._changes.addWidget(_difference(change, first_caption))

    def _picture(self, digest: str, words: DisplayText) -> QWidget:
        if self._kind is CHARACTER:
            portrait = Portrait(56)
            portrait.show_character(self._name, self._context.picture(digest))
            portrait.setAccessibleName(str(words))
            return portrait
        picture = PictureView()
        picture.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        picture.setAccessibleName(str(words))
        with suppress(Refusal):
            picture.show_picture(digest, self._context.workspace.picture)
        picture.fit_within(QSize(px(110), px(80)))
        return picture if picture.readable else Label(words)

    def _restore(self) -> None:
        if version := self.versions.chosen:
            try:
                withheld = history.withheld(self._context.workspace, version)
                history.restore(self._context.workspace, version)
            except Refusal as refusal:
                self.refuse(refusal.reason)
                return
            self.accept()
            when = shown_moment(version.at)
            done = (
                tr("The sheet is back as it was {when}.", when=when)
                if self._kind is CHARACTER
                else tr(
                    "“{name}” is back as it was {when}.", name=named(version.snapshot.document), when=when
                )
            )
            if withheld:
                done = tr("{done} The players learn nothing by it.", done=done)
            self._context.tell(done, undoable=not self._problem)


def show_history(context: Context, parent: QWidget | None, kind: EditedKind, document_id: str) -> None:
    context.attempt(lambda: HistoryDialog(context, parent, kind, document_id).run())
