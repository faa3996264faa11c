"""What is done with rules as a whole: shared, copied, taken from elsewhere, or dropped."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from core.exchange.cartable.reader import read_file
from core.exchange.cartable.rules import TOML
from core.exchange.exporting import export_rules, exported_message
from core.exchange.importing import refusal_of
from core.model.definition import Definition, shown
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.kinds import RULEBOOK
from core.model.text import DisplayText, excerpt, tr
from core.play import rulebooks
from core.play.rules_form.draft import Draft
from gui.context import Context
from gui.files import file_dialogs
from gui.recovery.history import show_history
from gui.rules.applying import confirm_rules
from gui.widgets.buttons import add_item, live_menu
from gui.widgets.editing.inputs import commit_typing


class Tools:
    def __init__(
        self, context: Context, parent: QWidget, draft: Draft, edit: Callable[[Callable[[], object]], object]
    ) -> None:
        """`edit` runs what may change the draft, and shows the result or the refusal."""
        self._context, self._workspace = context, context.workspace
        self._parent = parent
        self._draft = draft
        self._edit = edit

    def fill(self, menu: QMenu) -> None:
        draft, rulebook = self._draft, self._workspace.rulebook_of(self._draft.holder)

        def offer(words: DisplayText, run: Callable[[], object], against: DisplayText = "") -> None:
            add_item(menu, words, partial(self._edit, run), against)

        at_fault = tr("The draft has something to mend.") if draft.faults else ""
        by_the_book = tr("These are the book’s rules.") if rulebooks.changes_nothing(draft.played) else ""
        if not draft.is_whole_game:
            offer(tr("Share as a file…"), self.share, at_fault)
        copying = menu.addMenu(live_menu(menu, self._fill_targets, tr("Copy to another campaign")))
        copying.setEnabled(not at_fault and bool(self._targets()))
        offer(tr("Take from a file…"), self._take, draft.locked)
        menu.addSeparator()
        offer(tr("History…"), self._history, "" if rulebook or draft.holder.rulebook else by_the_book)
        offer(tr("Discard the draft"), self._discard, "" if draft.is_changed else tr("There is no draft."))
        if not draft.is_whole_game:
            offer(tr("Go back to the book…"), self._back_to_the_book, draft.locked or by_the_book)

    def share(self) -> None:
        commit_typing()
        if self._draft.faults:
            raise Refusal(tr("The draft has something to mend."))
        definition, title = self._draft.definition, tr("Share as a file…")
        name = str(shown(definition.name) or shown_name(self._draft.holder.name))
        kind = tr("Your game") if self._draft.is_whole_game else tr("House rules")
        if path := file_dialogs.file_to_write(self._context, self._parent, title, name, kind, TOML):
            export_rules(self._workspace, definition, path)
            self._context.tell(exported_message(path))

    def _take(self) -> None:
        if path := file_dialogs.rules_to_open(self._context, self._parent):
            try:
                rulebook = read_file(self._workspace.games, path).rulebook
                if rulebook is None:
                    raise Refusal(tr("It holds no house rules."))
                self._draft.take_over(rulebook.rules)
            except Refusal as refusal:
                raise refusal_of(path, refusal) from None
            self._context.tell(tr("The file’s rules are now the draft."))

    def _targets(self) -> list[rulebooks.Holder]:
        holder = self._draft.holder
        return [one for one in campaigns_of(self._context, holder.game) if one.id != holder.id]

    def _fill_targets(self, menu: QMenu) -> None:
        for target in self._targets():
            copy = partial(copy_to, self._context, self._parent, self._draft.definition, target)
            add_item(menu, excerpt(shown_name(target.name)), partial(self._edit, copy))

    def _history(self) -> None:
        if rulebook_id := self._draft.holder.rulebook:
            show_history(self._context, self._parent, RULEBOOK, rulebook_id)

    def _discard(self) -> None:
        self._draft.become(self._draft.played)
        self._context.tell(tr("The draft is discarded. Undo brings it back."))

    def _back_to_the_book(self) -> None:
        draft, title = self._draft, tr("Go back to the book’s rules")
        # A draft with edits stays, since Undo could not bring it back.
        apply = partial(rulebooks.back_to_the_book, self._workspace, draft.holder)
        if confirm_rules(self._context, self._parent, title, draft.holder, None, apply):
            self._context.tell(tr("These are the book’s rules."), undoable=True)


def campaigns_of(context: Context, game_id: str) -> list[rulebooks.Holder]:
    """Those that can be given rules."""
    found: list[rulebooks.Holder] = []
    for header in context.workspace.campaigns():
        with suppress(Refusal):
            if header.game == game_id and not (campaign := context.workspace.campaign(header.id)).for_players:
                found.append(campaign)
    return found


def copy_to(context: Context, parent: QWidget, definition: Definition, target: rulebooks.Holder) -> bool:
    name = excerpt(shown_name(target.name))
    copy = partial(rulebooks.copy_rules, context.workspace, definition, target)
    if done := confirm_rules(
        context, parent, tr("Use these rules for “{name}”", name=name), target, definition, copy
    ):
        context.tell(tr("“{name}” now plays by these rules.", name=name), undoable=True)
    return done
