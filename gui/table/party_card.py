"""A character's compact card on the GM's table. Only its controls are widgets: the rest is painted."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLayoutItem, QWidget

from core.model.documents import AnyCharacter, shown_name
from core.model.forms.fields import Field, FieldValue, Note, Rating
from core.model.kinds import CHARACTER
from core.model.text import DisplayText, agreed, excerpt, join, tr
from core.rules.at_table import Glance
from gui.actions.running import open_roll
from gui.context import Context
from gui.sheet.edits import edit_sheet
from gui.style import theme
from gui.style.theme import BODY, CAPTION, CARD_RADIUS, GAP, SMALL, px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.editing.dots import Dots
from gui.widgets.labels import set_hint, set_name_and_hint
from gui.widgets.layouts import Flow
from gui.widgets.pictures.avatar import paint_avatar

# On a narrower card, the name goes under the avatar, and the dots under their label.
_NARROW = 140
_AVATAR, _CONTROL, _LINE, _EDGE = 24, 22, 18, 5
# A roomy card shows the reminders that fit whole in this height.
_REMINDERS_HEIGHT = 60


class _Words(Struct, frozen=True):
    text: str
    area: QRect
    font: QFont
    # The name of one of the theme's colours.
    ink: str


def _for_wrapping(text: str, font: QFont, width: int) -> str:
    """No line then ends with a separator, and a word that is wider than a line can break anywhere."""

    def fits(words: str) -> bool:
        return painting.width_of(words, font) <= width

    if fits(text):
        return text
    first, *rest = text.split(" · ")
    lines = [first]
    for part in rest:
        if fits(longer := f"{lines[-1]} · {part}"):
            lines[-1] = longer
        else:
            lines.append(part)
    return re.sub(
        r"[^ \n-]+", lambda word: word[0] if fits(word[0]) else "\u200b".join(word[0]), "\n".join(lines)
    )


class _Plan(Struct):
    """Where each part goes on a card of one width."""

    words: list[_Words]
    controls: dict[QWidget, QRect]
    height: int = 0

    def write(self, text: DisplayText, area: QRect, font: QFont, ink: str) -> int:
        """Adds the words, in `area` made as tall as they need. Gives the top of the next line."""
        words = _for_wrapping(str(text), font, area.width())
        area.setHeight(max(area.height(), painting.wrapped_height(words, font, area.width())))
        self.words.append(_Words(words, area, font, ink))
        return area.bottom() + 1


class _Planned(Flow):
    """Puts the controls where the plan says, and gives Tab their order."""

    def __init__(self, plan: Callable[[int], _Plan]) -> None:
        super().__init__()
        self._plan = plan

    def heightForWidth(self, width: int) -> int:
        return self._plan(width).height

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = self._plan(width).controls
        return [(item, places[widget]) for item in self._items if (widget := item.widget()) in places]


def _labelled(note: Note) -> DisplayText:
    return note.value if note.bare else tr("{field}: {change}", field=note.label, change=note.value)


def _name_font(name: str, width: int) -> QFont:
    """The largest that holds the name on one line. In the smallest, it can take more."""
    fonts = [theme.font(size, bold=True) for size in (BODY, BODY - 1, SMALL)]
    return next((one for one in fonts if painting.width_of(name, one) <= width), fonts[-1])


class PartyCard(QWidget):
    def __init__(self, context: Context, character: AnyCharacter, unfold: Callable[[str], object]) -> None:
        """A click asks `unfold` for the character's details."""
        super().__init__()
        self._context = context
        self._unfold = partial(unfold, character.id)
        self._glance_at = context.workspace.game_of(character).at_table.glance
        self._glance = Glance()
        self._character = character
        self._plans: dict[int, _Plan] = {}
        self._roomy = self._brief = self.unfolded = False
        self.roll_button = Button(
            "", lambda: open_roll(context, character.game, actor_id=character.id), "accent", "dices"
        )
        self.dots = Dots(lambda value: self._edit(self._glance.resource, value))
        self.once = Button("", self._use_once, "quiet", "star")
        self.more = Button("", self._unfold, "quiet", "ellipsis")
        self._layout = _Planned(self._plan)
        for control in (self.roll_button, self.dots, self.once, self.more):
            self._layout.addWidget(control)
        for button in (self.roll_button, self.once, self.more):
            button.setFixedSize(px(_CONTROL), px(_CONTROL))
        self.setLayout(self._layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def character_id(self) -> str:
        return self._character.id

    @property
    def words(self) -> list[_Words]:
        """What is painted, and where."""
        return self._plan(self.width()).words

    def show_character(self, character: AnyCharacter) -> None:
        self._character, name = character, shown_name(character.name)
        self._glance = glance = Glance() if character.absent else self._glance_at(character.sheet)
        reminders = [_labelled(one) for one in glance.reminders]
        self.setAccessibleName(str(name))
        set_hint(
            self, join((join((name, character.player)), *(excerpt(one, 300) for one in reminders)), "\n")
        )
        roll = tr("Roll for {name}", name=name)
        set_name_and_hint(self.roll_button, roll, roll)
        # What the card paints, which Tab does not reach.
        resource = _labelled(glance.resource) if isinstance(glance.resource, Note) else ""
        self.roll_button.setAccessibleDescription(str(join((self._health(), resource, *reminders), "\n")))
        self.more.icon_name = "file-text" if character.gm_notes.strip() else "ellipsis"
        set_name_and_hint(
            self.more, tr("More for {name}", name=name), character.gm_notes or tr("Sheet, notes, absence")
        )
        if isinstance(rating := glance.resource, Rating):
            self.dots.show_number(rating.value, rating.least, rating.most)
            set_name_and_hint(self.dots, join((name, rating.label)), rating.label)
        if once := glance.once:
            self.once.icon_name = "star-off" if once.value else "star"
            state = tr("{field}: {change}", field=once.label, change=once.shown())
            set_name_and_hint(self.once, join((name, state)), join((state, once.hint), "\n"))
        self._plan_anew()

    def set_roomy(self, roomy: bool) -> None:
        if roomy != self._roomy:
            self._roomy = roomy
            self._plan_anew()

    def set_brief(self, brief: bool) -> None:
        """A brief card has only its name and its health. The rest is in its details."""
        if brief != self._brief:
            self._brief = brief
            self._plan_anew()

    def _health(self) -> DisplayText:
        one, health = self._character, self._glance.health
        return join(
            (
                tr("NPC") if one.npc else "",
                agreed(tr("Absent"), one.agreement) if one.absent else "",
                agreed(health.value, one.agreement) if health else "",
            )
        )

    def _plan_anew(self) -> None:
        self.dots.setVisible(isinstance(self._glance.resource, Rating) and not self._brief)
        self.once.setVisible(self._glance.once is not None and not self._brief)
        self._plans.clear()
        self._layout.invalidate()
        self.updateGeometry()
        self.update()

    def _plan(self, width: int) -> _Plan:
        if width not in self._plans:
            self._plans[width] = self._lay_out(width)
        return self._plans[width]

    def _lay_out(self, width: int) -> _Plan:
        """A wide card has its buttons in a column on the right. A narrow one has two of them on top."""
        plan, glance, small = _Plan([], {}), self._glance, theme.font(SMALL)
        left, side, top, narrow = px(GAP), px(_CONTROL), px(_EDGE), width < px(_NARROW)
        right = width - px(_EDGE) - side
        whole, beside = width - left - px(_EDGE), right - left

        def place(button: Button, x: int, y: int) -> None:
            plan.controls[button] = QRect(x, y, side, side)

        place(self.roll_button, right, top + 1)
        name, indent = excerpt(shown_name(self._character.name), 40), px(_AVATAR + 5)
        ink = "bad" if glance.health and glance.health.strong else "muted"
        if self._brief:
            place(self.roll_button, right, px(2))
            y = plan.write(name, QRect(left, px(2), beside, side), _name_font(name, beside), "ink")
            place(self.more, right, y)
            plan.height = plan.write(
                self._health(), QRect(left, y, beside, side), theme.font(CAPTION), ink
            ) + px(2)
            return plan
        area = (
            QRect(left, top + px(_AVATAR), whole, px(_LINE))
            if narrow
            else QRect(left + indent, top, beside - indent, px(_AVATAR))
        )
        y = plan.write(
            name, area, _name_font(name, area.width()), "muted" if self._character.absent else "ink"
        )
        if glance.resource or glance.once:
            place(self.once, right, y - px(2) * narrow)
            y = self._lay_resource(plan, QRect(left, y, beside if glance.once else whole, side), narrow)
        area = QRect(left, y, whole, 0) if narrow else QRect(left, y, beside, px(_LINE))
        place(self.more, *((right - side, top + 1) if narrow else (right, y - px(2))))
        y = plan.write(self._health(), area, small, ink)
        y = self._lay_reminders(plan, QRect(left, y, whole, 0))
        plan.height = y + px(_EDGE)
        return plan

    def _lay_resource(self, plan: _Plan, line: QRect, narrow: bool) -> int:
        resource, font = self._glance.resource, theme.font(SMALL)
        if narrow:
            line.setHeight(px(_LINE))
        if not isinstance(resource, Rating):
            return plan.write(resource.value if resource else "", line, font, "ink")
        below = plan.write(resource.label, line, font, "muted")
        dots = (
            QRect(line.left() - px(3), below, line.width() + px(_CONTROL), px(_LINE))
            if narrow
            else line.adjusted(painting.width_of(str(resource.label), font), 0, 0, 0)
        )
        dots.setWidth(min(dots.width(), self.dots.sizeHint().width()))
        plan.controls[self.dots] = dots
        return dots.bottom() + 1

    def _lay_reminders(self, plan: _Plan, line: QRect) -> int:
        """A bare one waits for the next roll, and is always shown."""
        font, y = theme.font(CAPTION), line.top()
        end = y + px(_REMINDERS_HEIGHT)
        for one in (one for one in self._glance.reminders if one.bare or self._roomy):
            text = _for_wrapping(str(_labelled(one)), font, line.width())
            if one.bare or y + painting.wrapped_height(text, font, line.width()) <= end:
                y = plan.write(text, line.translated(0, y - line.top() + 2), font, "muted")
        return y

    def _use_once(self) -> None:
        if once := self._glance.once:
            self._edit(once, not once.value)

    def _edit(self, field: Field | None, value: FieldValue) -> None:
        if field and not edit_sheet(self._context, self._character.id, field, value, named=True):
            self.show_character(self._character)

    def sizeHint(self) -> QSize:
        """The party gives it a width, and only then asks for its height."""
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._plans.pop(event.oldSize().width(), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._unfold()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._context.select(CHARACTER, self.character_id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._unfold()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, one = theme.colours(), self._character
        colour = theme.character_colour(self._context.colour(one.id), theme.accent(self))
        with painting.painting(self) as painter:
            self._paint_outline(painter, colour)
            avatar = QRectF(px(GAP), px(_EDGE), px(_AVATAR), px(_AVATAR))
            if not self._brief:
                paint_avatar(painter, avatar, one.name, self._context.picture(one.portrait), colour)
            for words in self.words:
                painting.paragraph(
                    painter, QRectF(words.area), words.text, words.font, getattr(colours, words.ink)
                )

    def _paint_outline(self, painter: QPainter, own: painting.Colour) -> None:
        colours, area, radius, one = theme.colours(), QRectF(self.rect()), px(CARD_RADIUS), self._character
        fill = colours.side if one.npc else None if one.absent else colours.card
        if self.unfolded:
            painting.box(painter, area, radius, fill, own, 2)
        else:
            painting.box(painter, area, radius, fill, None if one.npc else colours.line)
            if one.npc:
                painting.idle_box(painter, area, radius)
