"""One editor for each kind of field that holds a value."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.model.forms.card_fields import Cards
from core.model.forms.fields import (
    ActionButton,
    Choice,
    Counter,
    Field,
    FieldValue,
    Note,
    Rating,
    TextBox,
    Toggle,
)
from core.model.text import DisplayText, join
from gui.form.marks import SMALL_ICON, DiceBadge, StarSwitch
from gui.style import theme
from gui.style.theme import SMALL, px
from gui.widgets import painting, screen_reader
from gui.widgets.buttons import Button, Check
from gui.widgets.editing.dots import Dots
from gui.widgets.editing.inputs import FLAT_INSET, LineEdit, TextArea
from gui.widgets.editing.pickers import Combo, Stepper
from gui.widgets.editing.wrapped_line import WrappedLine
from gui.widgets.icons import paint_icon
from gui.widgets.labels import FocusLabel, Label, caption, set_hint, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, LayoutItem, column, row


class Host(Protocol):
    """What an editor needs of the form around it."""

    # Texts are framed, as in a dialog, rather than written on the page.
    boxed: bool
    dense: bool
    suggest: Callable[[TextBox], list[str]]

    def edit(self, editor: "Editor", value: FieldValue) -> None: ...
    def add_row(self, editor: "Editor") -> None: ...
    def act(self, action: Callable[[], ActionButton]) -> None: ...


class Editor(QWidget):
    """A field's line: its label, its control and its action, with any advice below."""

    def __init__(self, field: Field, host: Host, inline: bool = False) -> None:
        """An `inline` editor shares its line with others."""
        super().__init__()
        self.field = field
        self.host = host
        self.inline = inline
        self.label: Label | None = None
        self.action: Button | None = None
        self._advice: Label | None = None
        self.control: QWidget = self
        if field_action := field.action:
            act = partial(host.act, lambda: self.field.action or field_action)
            self.action = Button("", act, "small") if field_action.action_id else DiceBadge(act)
        self._column = column(self.build(), gap=2)
        self.setLayout(self._column)
        self.present(field)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.label and self.field.icon:
            words = self.label.contentsRect().translated(self.label.pos())
            width = min(words.width(), painting.width_of(self.label.text(), self.label.font()))
            with painting.painting(self) as painter:
                centre = QPointF(words.left() + width + px(12), words.center().y() + 1)
                paint_icon(painter, self.field.icon, centre, theme.accent(self), px(SMALL_ICON))

    def build(self) -> QLayout:
        raise NotImplementedError

    def show_value(self) -> None:
        raise NotImplementedError

    def indent(self, left: int) -> None:
        """Starts its words that many pixels in."""
        self._column.setContentsMargins(left - FLAT_INSET * self.starts_flat, 0, 0, 0)

    @property
    def starts_flat(self) -> bool:
        """Whether it starts with a flat input, whose words are already set in from its edge."""
        return False

    def edit(self, value: FieldValue) -> None:
        self.host.edit(self, value)

    def line(self, control: QWidget, stretches: bool = False) -> QLayout:
        self.control = control
        parts: list[LayoutItem] = [(control, 1) if stretches else control]
        if not self.field.bare:
            self.label = Label()
            parts = [self.label, *([] if stretches or self.inline else [STRETCH]), *parts]
        elif not stretches and not self.inline:
            parts.append(STRETCH)
        return row(*parts, *([self.action] if self.action else []))

    def words(self) -> DisplayText:
        return self.field.caption or self.field.label

    def hint(self) -> DisplayText:
        return self.field.hint

    def present(self, field: Field) -> None:
        self.field = field
        if self.label:
            self.label.setText(str(self.words()))
            set_hint(self.label, field.hint)
        set_name_and_hint(self.control, field.label, field.disabled or self.hint())
        if proxy := self.control.focusProxy():
            proxy.setAccessibleDescription(self.control.accessibleDescription())
        self.control.setEnabled(not field.disabled)
        if self.action and field.action:
            show_action(self.action, field.action)
            self.action.setAccessibleName(str(join((field.action.hint or field.label, field.action.label))))
        if field.advice and not self._advice:
            self._advice = small(ink="advice")
            self._column.addWidget(self._advice)
        if self._advice:
            self._advice.tell(field.advice)
        self.show_value()


def show_action(button: Button, action: ActionButton) -> None:
    button.set_words(action.label)
    button.set_available(action.disabled, action.hint)


class TextEditor(Editor):
    field: TextBox
    control: LineEdit | TextArea

    @property
    def starts_flat(self) -> bool:
        return not self.host.boxed and (self.field.bare or self.field.lines > 1)

    def build(self) -> QLayout:
        flat = self.starts_flat
        if self.field.wraps and flat:
            return self.line(WrappedLine(self.edit, flat), stretches=True)
        if self.field.lines == 1:
            return self.line(LineEdit(self.edit, flat), stretches=True)
        area = TextArea(self.edit, flat, least_lines=max(1, self.field.lines - 1))
        if self.field.bare or self.inline:
            return self.line(area, stretches=True)
        self.control, self.label = area, caption()
        self.label.setContentsMargins(FLAT_INSET * flat, px(5 if flat else 2), 0, 0)
        return column(self.label, area, gap=0 if flat else 4)

    def show_value(self) -> None:
        self.control.setPlaceholderText(
            str(self.field.hint or (self.field.label if self.field.bare else "…"))
        )
        if not self.field.value:
            self.control.setToolTip("")
        self.control.show_text(self.field.value)
        if self.field.suggestions and isinstance(self.control, LineEdit):
            self.control.suggestions = lambda: self.host.suggest(self.field)


class RatingEditor(Editor):
    """A sheet has many, so it paints its own words. Screen readers get them from the dots."""

    field: Rating
    control: Dots

    def build(self) -> QLayout:
        self.control, self._words = Dots(self.edit), ""
        if self.field.bare or self.inline:
            return self.line(self.control)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        return row(STRETCH, self.control, *([self.action] if self.action else []))

    def show_value(self) -> None:
        self.control.show_number(self.field.value, self.field.least, self.field.most)
        if not (self.field.bare or self.inline):
            self._words = str(self.words())
            set_hint(self, join((self._words, self.field.hint), "\n"))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._words:
            return
        left, dots, font = self._column.contentsMargins().left(), self.control.geometry(), self.font()
        icon_room = px(SMALL_ICON + 6) * bool(self.field.icon)
        room = QRectF(left, dots.top(), dots.left() - left - icon_room, dots.height())
        with painting.painting(self) as painter:
            if self.underMouse():
                # Leads the eye from the name to its dots.
                line = QRectF(0, dots.top(), self.width(), dots.height())
                painting.box(painter, line, line.height() / 2, theme.faded(theme.colours().ink, 0.05))
            painting.text(painter, room, self._words, font, theme.colours().ink)
            if self.field.icon:
                x = left + min(room.width(), painting.width_of(self._words, font)) + px(12)
                centre = QPointF(x, room.center().y())
                paint_icon(painter, self.field.icon, centre, theme.accent(self), px(SMALL_ICON))


class CounterEditor(Editor):
    field: Counter
    control: Stepper

    def build(self) -> QLayout:
        flat = not self.host.boxed and not self.host.dense
        return self.line(Stepper(self.edit, flat, large=flat and self.field.bare and not self.inline))

    def show_value(self) -> None:
        field = self.field
        self.control.show_number(field.label, field.value, field.least, field.most, field.signed)


class ToggleEditor(Editor):
    field: Toggle
    control: Button | Check

    def build(self) -> QLayout:
        if self.field.chip:
            self.control = Button("", look="chip")
            self.control.ticks = True
        elif self.field.available:
            self.control = StarSwitch()
        else:
            self.control = Check(trailing=not self.inline)
        self.control.clicked.connect(lambda: self.edit(self.control.isChecked()))
        parts: list[LayoutItem] = (
            [self.control, STRETCH]
            if isinstance(self.control, Button) and not self.inline
            else [(self.control, 1)]
        )
        return row(*parts, *([self.action] if self.action else []))

    def show_value(self) -> None:
        self.control.set_words("" if self.field.bare and not self.field.chip else self.words())
        self.control.setChecked(self.field.value)
        if isinstance(self.control, StarSwitch):
            self.control.icon_name = "star-off" if self.field.value else "star"
            self.control.set_words(self.words() if self.field.value else self.field.available)
        if self.field.bare and not self.field.chip:
            set_name_and_hint(
                self.control, self.field.label, self.field.disabled or self.field.hint or self.field.label
            )


class ComboEditor(Editor):
    field: Choice
    control: Combo

    def build(self) -> QLayout:
        return self.line(Combo(self.edit, flat=not self.host.boxed and not self.host.dense))

    def hint(self) -> DisplayText:
        chosen = (option.hint for option in self.field.options if option.id == self.field.value)
        return join((self.field.hint, *chosen), "\n")

    def show_value(self) -> None:
        self.control.show_options(self.field.options, self.field.value)
        if self.label:
            # A long choice is cut, rather than its label.
            self.label.setMinimumWidth(min(self.label.sizeHint().width(), px(130)))


class NoteEditor(Editor):
    field: Note
    control: Label

    def build(self) -> QLayout:
        note = FocusLabel(wrap=not self.inline)
        if not self.field.bare:
            note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        if self.field.explains:
            self.setContentsMargins(0, 0, 0, px(8))
        return self.line(note, stretches=not self.inline)

    def show_value(self) -> None:
        field = self.field
        self.control.set_colour("muted" if field.bare and not field.strong else "normal")
        self.control.setFont(theme.font(SMALL + (field.strong or not field.bare), field.strong))
        self.control.setText(str(field.value))
        screen_reader.add_tab_stop(self.control, bool(field.value))
        self.control.setFocusPolicy(Qt.FocusPolicy.TabFocus if field.hint else Qt.FocusPolicy.NoFocus)
        # Orca does not speak the description of a label.
        told = (field.label, field.value, field.hint if field.hint and screen_reader.on_linux() else "")
        self.control.setAccessibleName(str(join(dict.fromkeys(map(str, told)))))


class CardsEditor(Editor):
    field: Cards

    def build(self) -> QLayout:
        from gui.widgets.tabletop.playing_cards import CardSpread

        self.spread = CardSpread(lambda action: self.host.act(lambda: action))
        return column(self.spread)

    def show_value(self) -> None:
        self.spread.show_cards(self.field.cards)
