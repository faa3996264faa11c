"""Beside a whole game's form: its sheet as it would be, or a trial roll with its odds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.model.definition import Definition
from core.model.forms.fields import Field, FieldValue
from core.model.text import DisplayText, join, percent, tr
from core.play.rules_form.draft import Draft
from core.play.rules_form.parts import Part
from core.play.rules_form.trying import Trying, sheet_preview
from gui.form.button_rows import choose_neighbour
from gui.form.view import FormView
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame, card, scrolling
from gui.widgets.labels import Label, caption, coloured, small
from gui.widgets.layouts import STRETCH, column, framed, row
from gui.widgets.tabletop.bars import Bars
from gui.widgets.tabletop.dice import DiceTray

# With more fields than this, the pane waits for a pause in the edits.
_MANY_FIELDS, _PAUSE_MS = 100, 600


class TraitChart(QLabel):
    """A column for each value of the trait. As a label, its name is spoken whole."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[tuple[int, Fraction]] = ()
        self._current = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_columns(self, title: DisplayText, columns: Sequence[tuple[int, Fraction]], current: int) -> None:
        self.columns, self._current = columns, current
        told = (tr("{field}: {change}", field=trait, change=percent(chance)) for trait, chance in columns)
        self.setAccessibleName(str(join((title, *told), "; ")))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, px(110))

    sizeHint = minimumSizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font, line = theme.colours(), theme.font(theme.CAPTION), px(17)
        pitch, floor = self.width() / max(1, len(self.columns)), self.height() - line
        # In a crowded chart, only some columns have their figures.
        every = 1 + int(painting.width_of("100", font) / pitch)
        with painting.painting(self) as painter:
            for index, (trait, chance) in enumerate(self.columns):
                height = max(1.0, float(chance) * (floor - line))
                area = QRectF(index * pitch + pitch * 0.1, floor - height, pitch * 0.8, height)
                painting.box(
                    painter, area, px(3), theme.accent(self) if trait == self._current else colours.edge
                )
                if index % every == 0:
                    figure = round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))
                    words = QRectF(area.center().x() - px(20), area.top() - line, px(40), line)
                    painting.text(painter, words, str(figure), font, colours.ink, painting.CENTRE)
                    words.moveTop(floor)
                    painting.text(
                        painter, words, str(trait).replace("-", "−"), font, colours.muted, painting.CENTRE
                    )
            if painting.shows_focus(self):
                painting.focus_ring(painter, QRectF(self.rect()), px(4))


class SheetPreview(FormView):
    """Only to look at. Tab stops on it once, so that the arrows can scroll it, and never on its controls."""

    def __init__(self) -> None:
        super().__init__(lambda field, value: False)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(str(tr("Preview of the sheet")))
        self.setContentsMargins(3, 3, 3, 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        if painting.shows_focus(self):
            with painting.painting(self) as painter:
                painting.focus_ring(painter, QRectF(self.rect()), px(theme.CARD_RADIUS))


class TrialPane(Frame):
    def __init__(self, draft: Draft) -> None:
        super().__init__("side")
        self._draft, self._trying = draft, Trying()
        self._part: Part | None = None
        self._roll_id, self._shows_sheet = "", True
        self._shown: tuple[Definition, str, bool, int] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show)
        names = {True: tr("Sheet"), False: tr("Trial roll")}
        self.tabs = {key: Button(name, partial(self._switch, key), "chip") for key, name in names.items()}
        for tab in self.tabs.values():
            tab.choose_beside = partial(choose_neighbour, list(self.tabs.values()))
        self.stale, self.refusal = small(ink="error"), small()
        self.sheet = SheetPreview()
        self.values = FormView(self._give, dense=True)
        self.dice, self.bars, self.chart = DiceTray(40), Bars(), TraitChart()
        self.outcome, self._detail = Label(font=theme.font(bold=True), wrap=True), small()
        self.again = Button(tr("Throw"), self._throw_again, icon="dices")
        result = row((column(self.outcome, self._detail, gap=0), 1), self.again)
        self._chart_title = caption()
        self._odds_card = card(caption(tr("Exact odds")), self.bars, self.refusal)
        self._chart_card = card(self._chart_title, (self.chart, 1))
        self._chart_card.setMaximumHeight(px(380))
        self._trial = framed(
            column(card(self.values, self.dice, result), self._odds_card, (self._chart_card, 100), STRETCH)
        )
        shown = scrolling(framed(column(self.sheet, (self._trial, 100), STRETCH, gap=0)))
        self.setLayout(column(row(*self.tabs.values(), STRETCH, gap=4), self.stale, (shown, 1), margin=10))

    def present(self, part: Part) -> None:
        is_same = self._part is not None and part.key == self._part.key
        if not is_same:
            self._shows_sheet = part.roll is None
        self._part, self._roll_id = part, part.roll.id if part.roll else self._roll_id
        if is_same and len(self._draft.definition.fields) > _MANY_FIELDS:
            self._pause.start()
        else:
            self._show()

    def _switch(self, shows_sheet: bool) -> None:
        self._shows_sheet = shows_sheet
        self._show()

    def _give(self, field: Field, value: FieldValue) -> bool:
        self._trying.give(str(field.path[0]), value)
        self._show_trial()
        return True

    def _throw_again(self) -> None:
        self._trying.throw_again()
        self._show_trial()
        self.dice.tumble()

    def _show(self) -> None:
        draft = self._draft
        for key, tab in self.tabs.items():
            tab.setChecked(key == self._shows_sheet)
        self.stale.tell(
            tr("The draft has something to mend. This is how it was before.") if draft.faults else ""
        )
        wanted = draft.sound, self._roll_id, self._shows_sheet, draft.pages.get(("sections",), 0)
        if wanted != self._shown:
            self._shown = wanted
            self.sheet.setVisible(self._shows_sheet)
            self._trial.setVisible(not self._shows_sheet)
            if self._shows_sheet:
                self.sheet.show_parts(sheet_preview(draft))
            else:
                self._show_trial()

    def _show_trial(self) -> None:
        tried = self._trying.tried(self._draft.sound, self._roll_id)
        thrown = tried.thrown
        self.values.show_parts(tried.values)
        self.dice.tone = thrown.tone if thrown else "open"
        self.dice.show_dice(thrown.dice if thrown else (), thrown.title if thrown else "")
        self.outcome.setText(str(join((thrown.title, *thrown.tags))) if thrown else "")
        coloured(self.outcome, theme.tone_colour(self.dice.tone))
        self._detail.tell(thrown.detail if thrown else "")
        self.bars.show_bars(tried.bars, tr("Exact odds"))
        self.bars.setVisible(bool(tried.bars))
        self.refusal.tell(tried.refusal)
        self._chart_title.tell(tried.chart_title)
        self.chart.show_columns(tried.chart_title, tried.chart, tried.trait)
        self._chart_card.setVisible(len(tried.chart) > 1)
