"""What every part of the window shares: the workspace, the settings, and ways to speak to the user."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QPixmap, QPixmapCache
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from core.model.colours import party_colours
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, EditedKind
from core.model.text import DisplayText, tr
from core.workspace import ChangeNotice, Workspace
from core.workspace.undo import is_long
from gui.widgets.editing.inputs import commit_typing, typing_watch

if TYPE_CHECKING:
    from core.play.rolls.active_roll import ActiveRoll
    from gui.widgets.windows.toast import Toast


class Context(QObject):
    # Carries a ChangeNotice. Connect a widget's own method, so that it lets go when it is deleted.
    changed = Signal(object)
    typing_changed = Signal()
    # The kind and the id of the document to show.
    selection_asked = Signal(object, str)
    # The id of the character whose creation guide to show.
    guide_asked = Signal(str)
    # The id of the page on view, whose texts are to be opened for editing.
    editing_asked = Signal(str)
    # The campaign that is selected is to show its notes, in front of what is being played.
    notes_asked = Signal()
    # Carries an ActiveRoll, to be shown.
    roll_asked = Signal(object)
    # Asks that the roll on screen be put away, before another is changed under it.
    roll_closing = Signal()
    # `open_roll` is another, or its options, its stake or its secrecy have changed.
    open_roll_changed = Signal()
    # Asks that a long step be undone, or redone if True, with a progress bar.
    long_undo_asked = Signal(bool)
    # Carries the key of the setting.
    preference_changed = Signal(str)
    # The state of the campaigns that are shared through a folder may have changed.
    sharing_changed = Signal()
    closing = Signal()

    def __init__(self, workspace: Workspace, settings: QSettings) -> None:
        super().__init__()
        self.workspace = workspace
        self.settings = settings
        self.window: QWidget | None = None
        self.open_roll: ActiveRoll | None = None
        self._toast: Toast | None = None
        # By campaign, then by character.
        self._colours: dict[str, dict[str, int]] = {}
        workspace.subscribe(self._relay)
        self.roll_asked.connect(self._drop_warning)
        typing_watch.leave = workspace.typing.end_run
        typing_watch.tell = self.typing_changed.emit

    def close(self) -> None:
        self.closing.emit()
        self.workspace.unsubscribe(self._relay)
        typing_watch.tell = lambda: None

    def _relay(self, notice: ChangeNotice) -> None:
        if notice.touches(CHARACTER):
            self._colours.clear()
        own = bool(notice.patches) and not typing_watch.incoming
        if own and self._toast and isValid(self._toast):
            # Its Undo button would now undo something else.
            (self._toast.dismiss if self._toast.offers_undo else self._toast.outdate)()
        if notice.everything:
            from gui.widgets.editing.incoming import incoming

            with incoming():
                self.changed.emit(notice)
        else:
            self.changed.emit(notice)
        if notice.message:
            self.warn(notice.message)
        typing_watch.changes += own

    def _drop_warning(self) -> None:
        """It would seem to be about the roll that opens."""
        if self._toast and isValid(self._toast) and self._toast.warning:
            self._toast.dismiss()

    def attempt(self, action: Callable[[], object]) -> bool:
        """Commits what is being typed, then acts. A Refusal is shown, and gives False."""
        commit_typing()
        try:
            action()
        except Refusal as refusal:
            self.warn(refusal.reason)
            return False
        return True

    def set_open_roll(self, rolling: "ActiveRoll | None") -> None:
        self.open_roll = rolling
        self.open_roll_changed.emit()

    def select(self, kind: EditedKind, document_id: str) -> None:
        self.selection_asked.emit(kind, document_id)

    def open_notes(self, campaign_id: str) -> None:
        self.select(CAMPAIGN, campaign_id)
        self.notes_asked.emit()

    def tell(self, words: DisplayText, undoable: bool = False) -> None:
        self._show(words, False, self.undo if undoable else None)

    def warn(self, words: DisplayText) -> None:
        self._show(words, True, None)

    def _show(self, words: DisplayText, warning: bool, undo: Callable[[], object] | None) -> None:
        from gui.widgets.windows.toast import Toast

        active = QApplication.activeModalWidget() or QApplication.activeWindow()
        # Never the players' screen, nor a dialog that has just closed.
        if active is None or not active.isVisible() or active.property("public"):
            active = self.window
        if active is not None:
            self._toast = Toast(active, words, warning, undo)

    def undo(self) -> None:
        self.attempt(lambda: self._undo_or_redo(redo=False))

    def redo(self) -> None:
        self.attempt(lambda: self._undo_or_redo(redo=True))

    def _undo_or_redo(self, redo: bool) -> None:
        workspace = self.workspace
        if any(map(is_long, (workspace.stack.undone if redo else workspace.stack.done)[-1:])):
            self.long_undo_asked.emit(redo)
        else:
            self.tell_undone(workspace.redo() if redo else workspace.undo(), redo)

    def tell_undone(self, label: DisplayText, redo: bool) -> None:
        if label:
            self.tell(tr("Redone: {action}", action=label) if redo else tr("Undone: {action}", action=label))

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self.settings.value(key, default, bool))

    def colour(self, character_id: str | None) -> int | None:
        """None for one who is in no party, or cannot be read."""
        try:
            character = self.workspace.find(CHARACTER, character_id) if character_id else None
            if character is None or character.campaign is None:
                return None
            if character.campaign not in self._colours:
                party = self.workspace.table(character.campaign).characters
                self._colours[character.campaign] = party_colours(party)
        except Refusal:
            return None
        return self._colours[character.campaign].get(character.id, character.colour)

    def stored_picture(self, digest: str) -> bytes:
        """Empty where there is none, or it cannot be read."""
        try:
            return self.workspace.picture(digest) or b""
        except Refusal:
            return b""

    def picture(self, digest: str) -> QPixmap | None:
        """A portrait. None where there is none, or it cannot be read."""
        if not digest:
            return None
        picture = QPixmap()
        if not QPixmapCache.find(digest, picture):
            from gui.widgets.pictures.portraits import decoded

            if not (stored := self.stored_picture(digest)):
                # Not cached: the library may only be locked.
                return None
            # Formats 1 and 2 stored a phone's photo as it came: large, and on its side.
            picture = QPixmap.fromImage(decoded(stored))
            QPixmapCache.insert(digest, picture)
        return None if picture.isNull() else picture
