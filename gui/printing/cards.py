"""A sheet's header, and its sections as framed cards, side by side in bands."""

from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QImage

from core.model.forms.fields import Section
from core.model.text import join, say, tr
from gui.printing.content import Content
from gui.printing.fields import GAP, LINE, FieldDrafter
from gui.printing.page_elements import Border, Rule, Run, Strip, Style, abreast, height_of
from gui.widgets.pictures.portraits import decoded, shown_square

GUTTER = 6.0
# Between a card's frame and what it holds.
SIDE, TOP, BOTTOM = 8.0, 4.0, 5.5
_TWELFTHS = 12
_REMINDER_TITLE = 10.0
# A card within this share of the page's height always keeps its place.
_SHORT = 0.35
_PORTRAIT = 66.0


class PrintedSection(Struct, frozen=True):
    x: float
    width: float
    strips: list[Strip]
    # Places among the strips, each with what can be repeated there to use up spare room.
    fillers: dict[int, list[Strip]]
    # Opens the card again on a later page.
    resumed: list[Strip]

    @property
    def height(self) -> float:
        return TOP + height_of(self.strips) + BOTTOM

    @property
    def stretches(self) -> bool:
        """It has lines to add, or enough of them to space out."""
        return bool(self.fillers) or sum(not strip.leads for strip in self.strips) >= 5

    def filled_to(self, height: float) -> list[Strip]:
        if self.stretches and not self.fillers:
            lines = sum(not strip.leads for strip in self.strips)
            air = Strip(min(LINE, (height - self.height) / lines) / 2)
            return [one for strip in self.strips for one in ((strip,) if strip.leads else (air, strip, air))]
        spare = height - self.height + 1.5
        added: dict[int, list[Strip]] = {place: [] for place in self.fillers}
        for place, filler in cycle(self.fillers.items()):
            if (spare := spare - height_of(filler)) < 0:
                break
            added[place] += filler
        return [one for place, strip in enumerate(self.strips, 1) for one in (strip, *added.get(place, ()))]


def read_portrait(data: bytes | None) -> QImage | None:
    """The square that the screen shows. None if there is no picture to be had."""
    image = decoded(data or b"")
    return None if image.isNull() else shown_square(image)


def header(content: Content, portrait: QImage | None, drafter: FieldDrafter, width: float) -> list[Strip]:
    typeface = drafter.typeface
    # With no picture, the frame is there to draw one in.
    frame = Border(0, 0, _PORTRAIT, _PORTRAIT, image=portrait)
    x = _PORTRAIT + 12
    room = width - x
    strips = [
        Strip(15 if content.name else 10, (frame, Run(x, 8, str(content.game), Style.LABEL)), leads=True)
    ]
    if content.name:
        style = Style.NAME if typeface.width(content.name, Style.NAME) <= room else Style.LONG_NAME
        size = style.value[0]
        lines = typeface.wrap(content.name, style, room)
        strips += [Strip(size * 1.25, (Run(x, size * 1.05, line, style),)) for line in lines]
    else:
        strips += [Strip(16), *drafter.text(tr("Name"), "", x, room, ruled=1)]
    player_width = room * 0.45 if content.headline else room
    player = drafter.text(tr("Player"), content.player, width - player_width, player_width, ruled=1)
    headline = drafter.text("", content.headline, x, room - player_width - 2 * GAP)
    below = abreast([headline, player])
    strips.append(Strip(max(0, _PORTRAIT - height_of(strips) - height_of(below))))
    return [*strips, *below, Strip(GUTTER + 3)]


def _title(section: Section, drafter: FieldDrafter, x: float, width: float) -> list[Strip]:
    typeface = drafter.typeface
    title = drafter.text("", section.title, x, width, style=Style.TITLE)
    below: list[Strip] = []
    if section.head:
        needed = drafter.natural_width(section.head)
        if needed and needed + GAP + typeface.width(section.title, Style.TITLE) <= width:
            title = abreast([title, drafter.strips(section.head, x + width - needed, needed)])
        else:
            below = drafter.strips(section.head, x, width)
    if title and (section.fields or below):
        title.append(Strip(3, (Rule(x, 1, width, 0.8),)))
    return [Strip(strip.height, strip.marks, leads=True) for strip in title] + below


def _card(section: Section, drafter: FieldDrafter, x: float, width: float) -> PrintedSection:
    inside = x + SIDE, width - 2 * SIDE
    strips = _title(section, drafter, *inside)
    fillers = {}
    for field in section.fields:
        strips += drafter.strips(field, *inside)
        if more := drafter.filler(field, *inside):
            fillers[len(strips)] = more
    again = Section(id="", title=join((section.title, tr("(continued)")), " "), fields=section.fields)
    return PrintedSection(x, width, strips, fillers, _title(again, drafter, *inside))


def _band(sections: list[Section], drafter: FieldDrafter, width: float) -> list[PrintedSection]:
    unit = (width + GUTTER) / sum(section.span for section in sections)
    band, x = [], 0.0
    for section in sections:
        band.append(_card(section, drafter, x, unit * section.span - GUTTER))
        x += unit * section.span
    return band


def _reminder(content: Content, drafter: FieldDrafter, width: float) -> PrintedSection:
    title = Strip(_REMINDER_TITLE, (Run(SIDE, 7.5, say("How to roll"), Style.LABEL),), leads=True)
    lines = (
        strip for words in content.reminder for strip in drafter.small_print(words, SIDE, width - 2 * SIDE)
    )
    # Marked as leading, they stay together and are never spaced out.
    return PrintedSection(0, width, [title, *(replace(line, leads=True) for line in lines)], {}, [])


def bands(
    content: Content, drafter: FieldDrafter, width: float, page_height: float
) -> list[list[PrintedSection]]:
    lines: list[list[Section]] = []
    for section in content.sections:
        if not lines or section.span + sum(one.span for one in lines[-1]) > _TWELFTHS:
            lines.append([])
        lines[-1].append(section)
    made = []
    for line in lines:
        band = _band(line, drafter, width)
        # A card that is long for its width would waste paper beside it: it gets a band of its own.
        long = [
            section
            for section, card in zip(line, band, strict=True)
            if card.height > page_height * max(card.width / width, _SHORT)
        ]
        if len(line) > 1 and long:
            short = [section for section in line if section not in long]
            made += [_band(some, drafter, width) for some in (short, *([one] for one in long)) if some]
        else:
            made.append(band)
    return [*made, [_reminder(content, drafter, width)]] if content.reminder else made
