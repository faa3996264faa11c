"""Shows the rules' editor in the place of the window's panes, which stay as they are behind it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.model.documents import AnyCampaign, AnyCharacter, Rulebook, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, RULEBOOK, kind_of
from core.model.text import DisplayText, excerpt, join, tr
from core.play.roster import roster
from core.play.rulebooks import owner_of, rules_trouble, same_game, title_of
from gui.context import Context
from gui.shell.panes import Panes
from gui.shell.selection import Selection
from gui.shell.welcome import MessagePage
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.layouts import discard

if TYPE_CHECKING:
    from gui.rules.page import RulesPage

# Campaigns and characters to which rules that were imported alone are offered.
_MOST_OFFERED = 6


class RulesHost(QObject):
    edited = Signal()

    def __init__(self, context: Context, panes: Panes, selection: Selection) -> None:
        super().__init__(panes)
        self._context = context
        self._panes = panes
        self._selection = selection
        self.page: RulesPage | None = None
        self._trouble = ""
        context.selection_asked.connect(self._close)
        context.changed.connect(self._changed)

    def _holder(self) -> AnyCampaign | AnyCharacter | None:
        document = self._selection.document
        try:
            return self._context.workspace.rules_holder(document) if document else None
        except Refusal:
            return None

    def owner_of(self, rulebook_id: str) -> AnyCampaign | AnyCharacter | None:
        """None unless its owner is there, and plays by it."""
        workspace = self._context.workspace
        with suppress(Refusal):
            owner = owner_of(workspace, workspace.get(RULEBOOK, rulebook_id))
            if owner and owner.deleted is None and workspace.rules_holder(owner) == owner:
                return owner
        return None

    def tell_trouble(self) -> None:
        """Warns, each time they are come to, of rules that are missing or damaged."""
        holder, trouble = self._holder(), ""
        with suppress(Refusal):
            trouble = str(rules_trouble(self._context.workspace, holder)) if holder else ""
        if trouble and trouble != self._trouble:
            # At launch, the window is not shown yet.
            QTimer.singleShot(0, self, self._warn)
        self._trouble = trouble

    def _warn(self) -> None:
        if self._trouble:
            self._context.warn(self._trouble)

    def open(self) -> None:
        """The rules of what is selected."""
        from gui.rules.page import RulesPage

        if (holder := self._holder()) is None:
            return
        self._leave()
        self.page = RulesPage(self._context, holder, self._leave)
        self.page.edited.connect(self.edited)
        self._panes.give_way_to(self.page)
        self.page.setFocus()

    def can_step(self, redo: bool) -> bool:
        """Whether Undo, or Redo, is for the draft."""
        return bool(self.page and (self.page.draft.undone if redo else self.page.draft.done))

    def _close(self) -> None:
        if page := self.page:
            commit_typing()
            self.page = None
            self._panes.come_back()
            discard(page)
            self.edited.emit()

    def _leave(self) -> None:
        if self._selection.kind:
            self._context.select(self._selection.kind, self._selection.id)

    def _changed(self) -> None:
        if self.page:
            holder = self._holder()
            if holder and holder.id == self.page.draft.holder.id and holder.deleted is None:
                self.page.follow(holder)
            else:
                self._close()

    def offer(self, rulebook: Rulebook) -> QWidget:
        """The page of rules that belong to no one, as those imported alone."""
        from gui.roster.dialogs import delete
        from gui.rules.tools import campaigns_of, copy_to

        context, workspace = self._context, self._context.workspace

        def use_for(target: AnyCampaign | AnyCharacter) -> None:
            if copy_to(context, self._panes, rulebook.rules, target):
                context.select(kind_of(target), target.id)

        def start_campaign() -> None:
            context.select(
                CAMPAIGN, roster.create_campaign(workspace, rulebook.game, rulebook.name, rules=rulebook)
            )

        def start_character() -> None:
            made = roster.create_character(workspace, rulebook.game, "", rules=rulebook)
            context.select(CHARACTER, made)
            context.guide_asked.emit(made)

        game = workspace.game_of(rulebook)
        choices: list[tuple[DisplayText, str, Callable[[], object]]] = [
            (tr("New campaign with these rules"), "plus", start_campaign),
            (tr("New character with these rules"), "user", start_character),
        ]
        campaigns = campaigns_of(context, rulebook.game)
        for one in [one for one in campaigns if same_game(game, workspace.game_of(one))][:_MOST_OFFERED]:
            words = tr("Use these rules for “{name}”", name=excerpt(shown_name(one.name), 30))
            choices.append((words, "scale", partial(use_for, one)))
        choices.append((tr("Delete"), "trash-2", lambda: delete(context, self._panes, RULEBOOK, rulebook.id)))
        message: DisplayText
        if rulebook.rules.based_on:
            message = tr(
                "House rules for {game}. They are also offered for each new campaign or character.",
                game=game.title,
            )
        else:
            offered = tr(
                "This game is also offered for each new campaign or character, under “Another game…”."
            )
            message = join((excerpt(game.pitch, 400), offered), "\n\n")
        attempted = [(words, icon, partial(context.attempt, run)) for words, icon, run in choices]
        return MessagePage(title_of(rulebook), message, attempted)
