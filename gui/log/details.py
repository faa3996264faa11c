"""One log entry in full, and what can be done with it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.entry import Entry
from core.play import corrections, plain_dice
from core.play.journal import account, for_chat
from core.play.rolling import Rolling
from core.text import Words, join, tr
from gui import theme
from gui.context import Context
from gui.log.cards import when
from gui.roll.stage import Stage
from gui.widgets.buttons import Button
from gui.widgets.dialogs import Dialog, ask_line
from gui.widgets.labels import Label, caption, small
from gui.widgets.layouts import Flow

Command = tuple[Words, Callable[[], object], Words]
"""A label, what it does, and why it cannot be done."""


def commands(context: Context, parent: QWidget, entry: Entry[Any, Any]) -> list[Command]:
    workspace = context.workspace

    def report(left: list[Words]) -> None:
        if left:
            context.warn(join((tr("Used or changed since, so not taken back:"), *left), "\n"))

    def copy() -> None:
        QGuiApplication.clipboard().setText(for_chat(entry))
        context.tell(tr("Copied: paste it in your chat."))

    def annotate() -> None:
        ask_line(
            parent,
            tr("Annotate the log"),
            tr("Note"),
            entry.note,
            lambda note: corrections.annotate(workspace, entry.id, note),
        )

    def again() -> None:
        if entry.plain:
            formula = plain_dice.parse(plain_dice.notation(entry.plain))
            plain_dice.throw(workspace, formula, entry.campaign, entry.character, entry.stake, entry.secret)
        else:
            context.roll_asked.emit(Rolling.like(workspace, entry))

    def resume() -> None:
        context.roll_closing.emit()
        left = corrections.reopen(workspace, entry.id) if entry.finished else []
        context.roll_asked.emit(Rolling.resume(workspace, entry.id))
        report(left)

    def cancel() -> None:
        left = corrections.cancel(workspace, entry.id)
        context.tell(tr("The roll is cancelled, and what it did is reversed."), undoable=True)
        report(left)

    found: list[Command] = [(tr("Copy"), copy, ""), (tr("Annotate…"), annotate, "")]
    if entry.event:
        return found
    found.append((tr("Roll again"), again, ""))
    if entry.campaign:
        label = tr("Show to the players") if entry.secret else tr("Make secret")
        found.append((label, lambda: corrections.set_secret(workspace, entry.id, not entry.secret), ""))
    if entry.roll and entry.counts and not entry.finished:
        found.append((tr("Resume"), resume, ""))
    elif entry.roll:
        found.append((tr("Reopen"), resume, corrections.why_not_reopen(workspace, entry)))
    return [*found, (tr("Cancel this roll"), cancel, corrections.why_not_cancel(entry))]


class EntryDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, entry: Entry[Any, Any]) -> None:
        told = account(entry)
        super().__init__(parent, told.heading, 560)
        theme.set_game(self, entry.game)
        self.chosen: Callable[[], object] | None = None
        place = tr("game session {session}, scene {scene}", session=entry.session, scene=entry.scene)
        self.body.addWidget(
            small(join((when(entry.at, always_dated=True), place, *told.reading.tags, *told.marks)))
        )
        if entry.stake:
            self.body.addWidget(Label(entry.stake, wrap=True))
        if not entry.event:
            stage = Stage(0.9)
            self.body.addWidget(stage)
            stage.show_reading(told.reading)
        for title, lines in (
            (tr("Each step"), told.throws),
            (tr("What it changed"), told.changes),
            (tr("Note"), (entry.note,)),
        ):
            if words := join(lines, "\n"):
                self.body.addWidget(caption(title))
                self.body.addWidget(Label(words, wrap=True))
        flow = Flow()
        for command in commands(context, parent, entry):
            flow.addWidget(self._button(*command))
        self.body.addLayout(flow)
        self.body.addStretch(1)
        self.add_button(tr("Close"), self.reject, primary=True)

    def _button(self, label: Words, command: Callable[[], object], reason_against: Words) -> Button:
        def choose() -> None:
            self.chosen = command
            self.accept()

        button = Button(label, choose, "small")
        button.set_available(reason_against)
        return button


def show_entry(context: Context, parent: QWidget, entry: Entry[Any, Any]) -> None:
    dialog = EntryDialog(context, parent, entry)
    if dialog.run() and dialog.chosen:
        context.attempt(dialog.chosen)
