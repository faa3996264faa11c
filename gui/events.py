"""Running a game's verb: at once, or after its questions, and then saying what it changed."""

from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from core.entry import Entry
from core.fields import Action, Answers
from core.games import game_of
from core.play.events import Event
from core.play.journal import account
from core.play.rolling import Rolling
from core.text import Words, join, tr
from gui.context import Context
from gui.widgets.buttons import add_item


def changes_in(entry: Entry[Any, Any]) -> Words:
    return join(account(entry).changes, "\n") or tr("No sheet changes.")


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
    from gui.event_dialog import EventDialog

    done: list[Entry[Any, Any]] = []

    def run() -> None:
        event = Event(context.workspace, game_id, verb_id, campaign_id, actor_id, preset)
        if not event.questions():
            done.append(event.run())
        elif (dialog := EventDialog(parent, event)).run() and dialog.entry:
            done.append(dialog.entry)
        if done and not quiet:
            context.tell(join((event.title, changes_in(done[0])), "\n"), undoable=True)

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
