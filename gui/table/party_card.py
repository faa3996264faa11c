"""A character's compact card on the GM's table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.documents import AnyCharacter, shown_name
from core.model.forms.fields import Field, FieldValue, Note, Rating, Toggle
from core.model.kinds import CHARACTER
from core.model.text import DisplayText, excerpt, join, tr
from core.rules.at_table import Glance
from gui.actions.running import open_roll
from gui.context import Context
from gui.sheet.edits import edit_sheet
from gui.style import theme
from gui.style.theme import px
from gui.table.roll_button import RollButton
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.editing.dots import Dots
from gui.widgets.labels import Label, set_hint, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, keep_count, row
from gui.widgets.pictures.avatar import Portrait
from gui.widgets.two_lines import TwoLineLabel

# On a narrower card, the button for a roll has no word.
_NARROW = 158


class PartyCard(QWidget):
    def __init__(self, context: Context, character: AnyCharacter, unfold: Callable[[str], object]) -> None:
        """A click asks `unfold` for the character's details."""
        super().__init__()
        self._context = context
        self._unfold = partial(unfold, character.id)
        self._glance_at = context.workspace.game_of(character).at_table.glance
        self._glance = Glance()
        self._character = character
        self._tall = False
        self.unfolded = False
        self._avatar = Portrait(24)
        self._avatar.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.name = Label(font=theme.font(bold=True))
        self.roll_button = RollButton(lambda: open_roll(context, character.game, actor_id=character.id))
        self.health = Label()
        self.more = Button("⋯", self._unfold, "quiet")
        self.dots = Dots(lambda value: self._edit(self._glance.resource, value))
        self._resource = Label(font=theme.font(12))
        self.once = Button("", self._use_once, "quiet")
        self.once.dense = True
        self._reminders: list[TwoLineLabel] = []
        self._lines = column(
            row(self._avatar, (self.name, 1), self.roll_button, gap=4),
            row((self.health, 1), self.more, gap=0),
            row(self.dots, self._resource, STRETCH, self.once, gap=0),
            gap=0,
        )
        self.setLayout(column(self._lines, STRETCH, gap=0, margin=(8, 6, 6, 6)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_character(self, character: AnyCharacter) -> None:
        self._character, name = character, shown_name(character.name)
        self._glance = glance = Glance() if character.absent else self._glance_at(character.sheet)
        self.show_colour()
        self.name.setText(str(name))
        set_hint(self.name, join((name, character.player)))
        self.name.set_colour("muted" if character.absent else "normal")
        self.setAccessibleName(str(name))
        self.roll_button.setAccessibleName(str(tr("Roll for {name}", name=name)))
        self.more.set_words("✎" if character.gm_notes.strip() else "⋯")
        set_name_and_hint(
            self.more, tr("More for {name}", name=name), character.gm_notes or tr("Sheet, notes, absence")
        )
        self._show_health(character, glance.health)
        self._show_resource(glance.resource)
        self._show_once(glance.once)
        self._show_reminders()
        # What the card shows in labels, which Tab does not reach.
        notes = [one for one in (glance.resource, *glance.reminders) if isinstance(one, Note)]
        told = (tr("{field}: {change}", field=one.label, change=one.value) for one in notes)
        self.roll_button.setAccessibleDescription(str(join((self.health.text(), *told), "\n")))
        self.update()

    def _own(self, words: DisplayText) -> DisplayText:
        """A control's name says whose it is."""
        return join((shown_name(self._character.name), words))

    def show_colour(self) -> None:
        one = self._character
        self._avatar.show_character(
            one.name, self._context.picture(one.portrait), self._context.colour(one.id)
        )

    def set_tall(self, tall: bool) -> None:
        """A tall card has room for more reminders."""
        if tall != self._tall:
            self._tall = tall
            self._show_reminders()

    def _show_health(self, character: AnyCharacter, health: Note | None) -> None:
        marks = (tr("NPC") if character.npc else "", tr("Absent") if character.absent else "")
        words, strong = join((*marks, health.value if health else "")), bool(health and health.strong)
        self.health.setText(str(words))
        set_hint(self.health, join((health.label, health.value), "\n") if health else "")
        self.health.setFont(theme.font(12, strong))
        self.health.set_colour("error" if strong else "muted")

    def _show_resource(self, resource: Note | Rating | None) -> None:
        self.dots.setVisible(isinstance(resource, Rating))
        self._resource.tell(resource.value if isinstance(resource, Note) else "")
        if isinstance(resource, Rating):
            self.dots.show_number(resource.value, resource.least, resource.most)
            set_name_and_hint(self.dots, self._own(resource.label), resource.label)

    def _show_once(self, once: Toggle | None) -> None:
        self.once.setVisible(once is not None)
        if once:
            self.once.set_words(join((once.caption, "✕" if once.value else "✓"), " "))
            state = tr("{field}: {change}", field=once.label, change=once.shown())
            set_name_and_hint(self.once, self._own(state), join((state, once.hint), "\n"))

    def _show_reminders(self) -> None:
        every = self._glance.reminders
        whole = [
            one.value if one.bare else tr("{field}: {change}", field=one.label, change=one.value)
            for one in every
        ]
        shown = whole[:3] if self._tall else [one.value for one in every[:1]]
        keep_count(
            self._reminders, len(shown), lambda _: TwoLineLabel("", "muted", theme.font(11)), self._lines
        )
        for label, words in zip(self._reminders, shown, strict=True):
            label.setWordWrap(self._tall)
            label.tell(excerpt(words, 110))
            set_hint(label, join(whole, "\n"))

    def _use_once(self) -> None:
        if once := self._glance.once:
            self._edit(once, not once.value)

    def _edit(self, field: Field | None, value: FieldValue) -> None:
        if field and not edit_sheet(self._context, self._character.id, field, value, named=True):
            self.show_character(self._character)

    @property
    def character_id(self) -> str:
        return self._character.id

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._unfold()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._context.select(CHARACTER, self.character_id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._unfold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.roll_button.set_narrow(self.width() < px(_NARROW))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, one = theme.colours(), QRectF(self.rect()), self._character
        with painting.painting(self) as painter:
            painting.box(painter, area, 9, colours.side if one.npc else None if one.absent else colours.card)
            if self.unfolded:
                colour = theme.character_colour(self._avatar.colour, theme.accent(self))
                painting.box(painter, area, 9, None, colour, 2)
            elif one.npc:
                painting.idle_box(painter, area, 9)
            else:
                painting.box(painter, area, 9, None, colours.line)
