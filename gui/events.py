"""Running a game's verb: at once, or after its questions, and then saying what it changed."""

from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from core.entry import Entry
from core.errors import Refusal
from core.fields import Action, Answers, Counter, Field, TextBox, walk
from core.games import game_of
from core.play.events import Event
from core.play.journal import account
from core.play.rolling import Rolling
from core.text import Words, join, tr
from gui import theme
from gui.context import Context
from gui.form.view import FormView
from gui.widgets.buttons import add_item
from gui.widgets.dialogs import Dialog
from gui.widgets.frames import card
from gui.widgets.labels import Label, caption, small


def _changes(entry: Entry[Any, Any]) -> Words:
    return join(account(entry).changes, "\n") or tr("No sheet changes.")


class EventDialog(Dialog):
    """The questions, and what the answers would change."""

    def __init__(self, parent: QWidget, event: Event) -> None:
        super().__init__(parent, event.title, 460)
        theme.set_game(self, event.game.id)
        self._event = event
        self.entry: Entry[Any, Any] | None = None
        self.form = FormView(self._answer, boxed=True)
        self.preview = Label(wrap=True)
        if event.verb.hint:
            self.body.addWidget(small(event.verb.hint))
        self.body.addWidget(card(self.form))
        self.body.addWidget(caption(tr("What will change")))
        self.body.addWidget(self.preview)
        self.body.addStretch(1)
        self.add_confirm(tr("Apply"), self._run)
        self._refresh()
        typed = (field for field in walk(event.questions()) if isinstance(field, TextBox | Counter))
        if first := next((field for field in typed if not (field.hidden or field.disabled)), None):
            self.form.editor(first.path).control.setFocus()

    def _answer(self, question: Field, value: object) -> bool:
        try:
            self._event.answer(question, value)
        except Refusal as refusal:
            self.refuse(refusal.reason)
            return False
        self.error.hide()
        self._refresh()
        return True

    def _refresh(self) -> None:
        self.form.describe(self._event.questions())
        try:
            self.preview.setText(str(_changes(self._event.preview())))
            self.preview.set_ink("normal")
        except Refusal as refusal:
            self.preview.setText(str(refusal))
            self.preview.set_ink("advice")
        self.fit()

    def _run(self) -> None:
        self.entry = self._event.run()


def run_verb(
    context: Context,
    parent: QWidget,
    game_id: str,
    verb_id: str,
    campaign_id: str | None = None,
    actor_id: str | None = None,
    preset: Answers | None = None,
    quiet: bool = False,
) -> bool:
    """Says whether it was done. `quiet` is for a panel that shows the result itself."""
    done: list[Entry[Any, Any]] = []

    def run() -> None:
        event = Event(context.workspace, game_id, verb_id, campaign_id, actor_id, preset)
        if not event.questions():
            done.append(event.run())
        elif (dialog := EventDialog(parent, event)).run() and dialog.entry:
            done.append(dialog.entry)
        if done and not quiet:
            context.tell(join((event.title, _changes(done[0])), "\n"), undoable=True)

    context.attempt(run)
    return bool(done)


def open_roll(
    context: Context,
    game_id: str,
    campaign_id: str | None = None,
    actor_id: str | None = None,
    preset: Answers | None = None,
) -> None:
    context.attempt(
        lambda: context.roll_asked.emit(Rolling(context.workspace, game_id, campaign_id, actor_id, preset))
    )


def run_action(context: Context, parent: QWidget, character_id: str, action: Action) -> None:
    game_id = context.workspace.character(character_id).game
    if action.verb:
        run_verb(context, parent, game_id, action.verb, actor_id=character_id, preset=action.preset)
    else:
        open_roll(context, game_id, actor_id=character_id, preset=action.preset)


def fill_time_menu(
    menu: QMenu,
    context: Context,
    parent: QWidget,
    game_id: str,
    campaign_id: str | None,
    actor_id: str | None = None,
) -> None:
    def add(verb_id: str, label: Words, hint: Words) -> None:
        add_item(
            menu, label, lambda: run_verb(context, parent, game_id, verb_id, campaign_id, actor_id), hint=hint
        )

    for verb in game_of(game_id).verbs:
        if verb.place == "time":
            asks = Event(context.workspace, game_id, verb.id, campaign_id, actor_id).questions()
            add(verb.id, join((verb.label, "…" if asks else ""), ""), verb.hint)
