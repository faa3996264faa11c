"""One log entry in full, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.kinds import PAGE
from core.model.log.entry import DRAWN, WRITTEN, AnyEntry
from core.model.text import DisplayText, excerpt, join, tr
from core.play.log import remembering
from core.play.log.visibility import is_public
from core.play.log.waiting import as_of_now
from core.play.notebook.notebook import target_of
from core.play.rolls import corrections, plain_dice
from core.play.rolls.active_roll import ActiveRoll
from core.play.rolls.amending import can_amend
from core.play.rolls.follow_ups import follow_ups
from core.play.words.log_text import summarise
from core.public.log import is_marked_secret
from core.rules.formula import Formula
from gui.actions.running import run_action
from gui.context import Context
from gui.log.cards import when
from gui.roll.chat_copy import copy_for_chat
from gui.roll.correction import correct_roll
from gui.roll.display import RollDisplayView
from gui.roll.header import WAITS
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.labels import Label, caption, small
from gui.widgets.layouts import Flow
from gui.widgets.windows.dialogs import Dialog, ask_line

EntryCommand = tuple[DisplayText, Callable[[], object], DisplayText]
"""A label, what it does, and why it cannot be done."""


def _report_not_applied(context: Context, left: list[DisplayText]) -> None:
    if left:
        context.warn(join((tr("Used or changed since, so not applied:"), *left), "\n"))


def apply_waiting(context: Context, entry: AnyEntry) -> None:
    left = corrections.apply_waiting(context.workspace, entry.id)
    context.tell(tr("Applied. The roll itself stays secret."), undoable=True)
    _report_not_applied(context, left)


def entry_commands(context: Context, parent: QWidget, entry: AnyEntry) -> list[EntryCommand]:
    workspace = context.workspace

    def report(left: list[DisplayText]) -> None:
        if left:
            context.warn(join((tr("Used or changed since, so not taken back:"), *left), "\n"))

    def annotate() -> None:
        confirm = partial(corrections.annotate, workspace, entry.id)
        ask_line(parent, tr("Annotate the log"), tr("Note"), entry.note, confirm)

    def set_secret(secret: bool) -> None:
        _report_not_applied(context, corrections.set_secret(workspace, entry.id, secret))
        if workspace.entry(entry.id).waiting:
            context.tell(WAITS, undoable=True)

    def again() -> None:
        if entry.plain:
            formula = Formula.of(entry.plain)
            plain_dice.throw(workspace, formula, entry.campaign, entry.character, entry.stake, entry.secret)
        else:
            context.roll_asked.emit(ActiveRoll.like(workspace, entry))

    def resume() -> None:
        context.roll_closing.emit()
        left = corrections.reopen(workspace, entry.id) if entry.finished else []
        context.roll_asked.emit(ActiveRoll.resume(workspace, entry.id))
        report(left)

    def correct() -> None:
        context.roll_closing.emit()
        left = correct_roll(context, parent, entry.id)
        if left is not None and not workspace.entry(entry.id).finished:
            context.roll_asked.emit(ActiveRoll.resume(workspace, entry.id))
            report(left)

    def cancel() -> None:
        left = corrections.cancel(workspace, entry.id)
        context.tell(tr("The roll is cancelled, and what it did is reversed."), undoable=True)
        report(left)
        for character_id, action_id in follow_ups(workspace, entry):
            run_action(context, parent, entry.game, action_id, actor_id=character_id)

    found: list[EntryCommand] = [
        (tr("Copy"), lambda: copy_for_chat(context, entry), ""),
        (tr("Annotate…"), annotate, ""),
    ]
    if entry.waiting:
        found.insert(0, (tr("Apply"), partial(apply_waiting, context, entry), ""))
    for page_id in (entry.page, entry.draw and entry.draw.table, *(person.page for person in entry.people)):
        if page_id and PAGE.holds(page := target_of(workspace, page_id)):
            label = tr("Open “{name}”", name=excerpt(shown_name(page.name), 30))
            found.append((label, partial(context.select, PAGE, page_id), ""))
    if entry.event in (WRITTEN, DRAWN):
        found += _line_commands(context, parent, entry)
    if entry.event:
        return found
    found.append((tr("Roll again"), again, ""))
    if entry.campaign:
        public = is_public(workspace, entry)
        label = tr("Make secret") if public else tr("Show to the players")
        found.append((label, partial(set_secret, public), ""))
    if entry.roll and entry.counts and not entry.finished:
        found.append((tr("Resume"), resume, ""))
    elif entry.roll:
        found.append((tr("Reopen"), resume, corrections.why_not_reopen(workspace, entry)))
        if can_amend(entry):
            found.append((tr("Correct…"), correct, corrections.why_not_reopen(workspace, entry)))
    return [*found, (tr("Cancel this roll"), cancel, corrections.why_not_cancel(entry))]


def _line_commands(context: Context, parent: QWidget, entry: AnyEntry) -> list[EntryCommand]:
    workspace = context.workspace

    def rewrite() -> None:
        confirm = partial(remembering.rewrite_line, workspace, entry.id)
        ask_line(parent, tr("Rewrite a line of the log"), tr("Note"), entry.stake, confirm)

    secrecy = tr("Show to the players") if entry.secret else tr("Make secret")
    striking = tr("Bring back") if entry.cancelled else tr("Strike out")
    kept_secret = entry.secret and not is_public(workspace, replace(entry, secret=False))
    reason = tr("Show the roll that called for it first.") if kept_secret and entry.follows else ""
    return [
        (tr("Rewrite…"), rewrite, ""),
        (secrecy, partial(remembering.hide_line, workspace, entry.id, not entry.secret), reason),
        (striking, partial(remembering.strike_line, workspace, entry.id, not entry.cancelled), ""),
    ]


class EntryDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, entry: AnyEntry) -> None:
        workspace = context.workspace
        shown = replace(as_of_now(workspace, entry), secret=is_marked_secret(workspace, entry))
        summary = summarise(workspace.games, shown)
        super().__init__(parent, summary.heading, 560)
        theme.set_game(self, workspace.game_of(entry) if entry.game else None)
        self.chosen: Callable[[], object] | None = None
        place = tr("game session {session}, scene {scene}", session=entry.session, scene=entry.scene)
        self.body.addWidget(
            small(join((when(entry.date, always_dated=True), place, *summary.display.tags, *summary.marks)))
        )
        if words := summary.line if entry.draw else entry.stake:
            self.body.addWidget(Label(words, wrap=True))
        if not entry.event:
            stage = RollDisplayView(0.9)
            self.body.addWidget(stage)
            stage.show_roll(summary.display)
        for title, lines in (
            (tr("Each step"), summary.throws),
            (tr("What it changed"), (*summary.changes, *summary.waiting)),
            (tr("Note"), (entry.note,)),
        ):
            if words := join(lines, "\n"):
                self.body.addWidget(caption(title))
                self.body.addWidget(Label(words, wrap=True))
        flow = Flow()
        for command in entry_commands(context, parent, entry):
            flow.addWidget(self._button(*command))
        self.body.addLayout(flow)
        self.body.addStretch(1)
        self.add_button(tr("Close"), self.reject, primary=True)

    def _button(
        self, label: DisplayText, command: Callable[[], object], reason_against: DisplayText
    ) -> Button:
        def choose() -> None:
            self.chosen = command
            self.accept()

        button = Button(label, choose, "small")
        button.set_available(reason_against)
        return button


def show_entry(context: Context, parent: QWidget, entry: AnyEntry) -> None:
    dialog = EntryDialog(context, parent, entry)
    if dialog.run() and dialog.chosen:
        context.attempt(dialog.chosen)
