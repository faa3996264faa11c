"""Running a game's action: at once, or after its questions, and then saying what it changed."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from core.model.errors import Refusal
from core.model.forms.answers import Preset
from core.model.forms.fields import ActionButton
from core.model.text import DisplayText, join, trn
from core.rules.game import GROW_UP
from gui.context import Context
from gui.widgets import screen_reader
from gui.widgets.buttons import add_item
from gui.widgets.editing.inputs import commit_typing


def _cards_spoken(window: QWidget) -> dict[str, DisplayText]:
    """The titles of the cards in sight, by id, if a screen reader listens."""
    if not screen_reader.listening():
        return {}
    from gui.widgets.tabletop.playing_cards import cards_in_sight

    return {card_id: picture.title for card_id, picture in cards_in_sight(window).items()}


def run_action(
    context: Context,
    parent: QWidget,
    game_id: str,
    action_id: str,
    campaign_id: str | None = None,
    actor_id: str | None = None,
    preset: Preset | None = None,
    quiet: bool = False,
) -> bool:
    """Says whether it was done. `quiet` is for a panel that shows the result: it is only spoken."""
    from core.play.table.actions import ActionRun
    from core.play.words.log_text import changes_in, notice_of
    from gui.actions.dialog import ActionDialog

    # What the action does can remove `parent`.
    window = parent.window()
    in_hand = _cards_spoken(window)
    commit_typing()
    try:
        action = ActionRun(context.workspace, game_id, action_id, campaign_id, actor_id, preset)
        entry = ActionDialog(parent, action).ask() if action.questions() else action.run()
    except Refusal as refusal:
        context.warn(refusal.reason)
        return False
    if entry is None:
        return False
    if not quiet:
        context.tell(notice_of(context.workspace.games, entry), undoable=True)
    elif screen_reader.listening():
        screen_reader.speak(
            window, str(join((action.title, changes_in(context.workspace.games, entry)), "\n"))
        )
    if drawn := [title for card_id, title in _cards_spoken(window).items() if card_id not in in_hand]:
        # The log, and so the message, keeps a hand's cards to itself.
        words = trn("New card: {cards}", "New cards: {cards}", len(drawn), cards=join(drawn, ", "))
        screen_reader.speak(window, str(words))
    if action.calls_for:
        open_roll(context, game_id, campaign_id, *action.calls_for[0], then=action.calls_for[1:])
    return True


def open_roll(
    context: Context,
    game_id: str,
    campaign_id: str | None = None,
    actor_id: str | None = None,
    preset: Preset | None = None,
    then: tuple[tuple[str, Preset], ...] = (),
) -> None:
    """`then` has the rolls that follow, as `ActiveRoll.queue` does."""
    from core.play.rolls.active_roll import ActiveRoll

    def ask() -> None:
        rolling = ActiveRoll(context.workspace, game_id, campaign_id, actor_id, preset)
        rolling.queue = then
        context.roll_asked.emit(rolling)

    context.attempt(ask)


def press_button(context: Context, parent: QWidget, character_id: str, action: ActionButton) -> None:
    game_id = context.workspace.character(character_id).game
    if action.action_id == GROW_UP:
        from core.play.roster.growing_up import grow_up

        commit_typing()
        context.attempt(lambda: context.guide_asked.emit(grow_up(context.workspace, character_id)))
    elif action.action_id:
        run_action(context, parent, game_id, action.action_id, actor_id=character_id, preset=action.preset)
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
    from core.play.table.actions import ActionRun

    for action in context.workspace.game_at(game_id, campaign_id, actor_id).actions:
        if action.place == "time":
            asks = ActionRun(context.workspace, game_id, action.id, campaign_id, actor_id).questions()
            run = partial(run_action, context, parent, game_id, action.id, campaign_id, actor_id)
            add_item(menu, join((action.label, "…" if asks else ""), ""), run, hint=action.hint)
