"""An outcome that was rolled with real dice: who got what, in one click."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from core.games.impact.challenge import board, earned_moves
from core.games.impact.roll import pool
from core.games.impact.roll.consequences import MOVE
from core.games.impact.roll.roll_form import danger_options, linked_bonuses
from core.games.impact.roll.roll_steps import TWISTED_CRITICAL
from core.games.impact.sheet import Sheet
from core.games.impact.terms import ALL_OUTCOMES, OUTCOMES, Outcome
from core.model.documents import Character, shown_name
from core.model.forms.answers import Answer, Answers, Preset
from core.model.forms.fields import Chips, Field, FieldValue, Toggle
from core.model.text import DisplayText, excerpt, join, tr
from core.play.rolls.active_roll import ActiveRoll
from core.play.table.actions import ActionRun
from core.play.words.log_text import notice_of
from core.rules.record_fields import Questions
from core.rules.roll import Tone
from gui.context import Context
from gui.form.view import FormView
from gui.games.impact import table_of, variant_of
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.labels import Label, set_name_and_hint, small
from gui.widgets.tabletop.signs import paint_sign
from gui.widgets.windows.dialogs import Dialog

_CENTRED = Qt.AlignmentFlag.AlignCenter


class _OutcomeButton(Button):
    def __init__(self, tone: Tone, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked)
        self._tone = tone

    def _paint_marks(self, painter: QPainter, area: QRectF, ink: painting.Colour) -> None:
        colour = theme.tone_colour(self._tone) if self.isEnabled() else ink
        paint_sign(painter, self._tone, area.center(), px(theme.ICON), colour)


class AnnounceDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, campaign_id: str) -> None:
        super().__init__(parent, tr("Announce the outcome"), 760)
        self._context, self._campaign_id = context, campaign_id
        self._table = table_of(context.workspace, campaign_id)
        self._variant = variant_of(context.workspace, campaign_id)
        self._game_id = context.workspace.campaign(campaign_id).game
        scene = ActiveRoll(context.workspace, self._game_id, campaign_id).options
        assert isinstance(scene, pool.Options)
        self._chosen = {"intention": "act", "danger": str(scene.danger)}
        self._twisted = False
        self._contenders = board.contenders(self._table, board.running(self._table))
        # By character, the ids of the linked bonuses that are ticked.
        self._linked: dict[str, tuple[str, ...]] = {}
        self._without_sheet: dict[Outcome, Button] = {}
        self.form = FormView(self._choose, boxed=True)
        self._grid = QGridLayout()
        self._grid.setSpacing(px(4))
        for column, (name, _) in enumerate(OUTCOMES.values(), 1):
            heading = small(name, "normal")
            heading.setAlignment(_CENTRED)
            self._grid.addWidget(heading, 0, column)
            self._grid.setColumnStretch(column, 1)
        for one in (*self._contenders, None):
            self._add_line(one)
        self.body.addWidget(card(self.form))
        self.body.addWidget(card(self._grid))
        self.body.addWidget(
            small(
                tr(
                    "It counts as a roll: it spends a bonus for the next roll, "
                    "the Contusion and a pending D10."
                )
            )
        )
        self.body.addStretch(1)
        self.add_button(tr("Cancel"), self.reject)
        self._refresh()

    def _add_line(self, character: Character[Sheet] | None) -> None:
        line = self._grid.rowCount()
        who: DisplayText = excerpt(shown_name(character.name), 20) if character else tr("Someone else")
        self._grid.addWidget(Label(who, font=theme.font(bold=True)), line, 0)
        for column, outcome in enumerate(ALL_OUTCOMES, 1):
            name, tone = OUTCOMES[outcome]
            button = _OutcomeButton(tone, partial(self._announce, character, outcome))
            button.setFixedWidth(px(76))
            set_name_and_hint(button, join((who, name)), join((who, name)))
            self._grid.addWidget(button, line, column, _CENTRED)
            if character is None:
                self._without_sheet[outcome] = button
        if character:
            more = Button("", partial(self._announce, character, None), "quiet", "ellipsis")
            details = tr("With assistants, Sparks or a card…")
            set_name_and_hint(more, join((who, details)), details)
            self._grid.addWidget(more, line, len(ALL_OUTCOMES) + 1)

    def _choose(self, field: Field, value: FieldValue) -> bool:
        if isinstance(field, Toggle):
            self._twisted = bool(value)
        elif isinstance(field, Chips) and isinstance(value, tuple):
            self._linked[str(field.path[1])] = tuple(map(str, value))
        else:
            self._chosen[str(field.path[0])] = str(value)
        self._refresh()
        return True

    def _ask_linked(self, character: Character[Sheet]) -> Chips:
        chips = linked_bonuses(character.sheet, self._linked.get(character.id, ()))
        label = join((excerpt(shown_name(character.name), 20), chips.label))
        return replace(chips, path=("bonuses", character.id), label=label)

    def _refresh(self) -> None:
        intention, ask = self._chosen["intention"], Questions(Answers(self._chosen), twisted=self._twisted)
        spark = tr("Two twists or more give a Spark")
        self.form.show_parts(
            (
                ask.choice("intention", tr("Intention"), self._variant.intention_options, chips=True),
                ask.choice("danger", tr("Danger"), danger_options(self._variant, intention), chips=True),
                ask.toggle("twisted", tr("Critical, with two twists"), hint=spark),
                *map(self._ask_linked, self._contenders),
            )
        )
        for outcome, button in self._without_sheet.items():
            earned = earned_moves.earned_by(self._variant, self._table, intention, outcome)
            button.set_available("" if earned else tr("This outcome allows no move now."))

    def _announce(self, character: Character[Sheet] | None, outcome: Outcome | None) -> None:
        """With no outcome, the roll opens with all its options."""
        self.accept()
        if character:
            self._context.attempt(lambda: self._roll(character, outcome))
        else:
            answers: dict[str, Answer] = {"outcome": outcome, **self._chosen}
            action = ActionRun(
                self._context.workspace, self._game_id, "challenge_announce", self._campaign_id, None, answers
            )
            self._context.attempt(action.run)

    def _roll(self, character: Character[Sheet], outcome: Outcome | None) -> None:
        context = self._context
        preset: Preset = {"announced": True, "bonuses": self._linked.get(character.id, ()), **self._chosen}
        rolling = ActiveRoll(context.workspace, self._game_id, self._campaign_id, character.id, preset)
        if outcome:
            rolling.take("announce", TWISTED_CRITICAL if self._twisted and outcome == "critical" else outcome)
        if not outcome or any(consequence.choices for consequence, _ in rolling.consequences()):
            # A wound or a manoeuvre's dice leave the table a choice. A move or a Spark does not.
            context.roll_asked.emit(rolling)
            return
        sparked = any(consequence.id != MOVE for consequence, _ in rolling.consequences())
        rolling.finish()
        if (entry := rolling.entry) and (entry.costs or sparked or not entry.effects):
            context.tell(notice_of(context.workspace.games, entry), undoable=True)
