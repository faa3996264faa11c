"""A sheet's header, and its sections and play aids as framed cards, side by side in bands."""

from collections.abc import Sequence
from itertools import accumulate, cycle

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QImage

from core.model.forms.fields import Section
from core.model.text import DisplayText, join, tr
from core.rules.play_aid import PlayAid
from gui.printing.content import Content
from gui.printing.fields import BASELINE, GAP, LINE, FieldDrafter
from gui.printing.page_elements import (
    Border,
    Mark,
    Masthead,
    Rule,
    Run,
    Sign,
    Strip,
    Style,
    Typeface,
    abreast,
    height_of,
)
from gui.widgets.layouts import wrapped
from gui.widgets.pictures.avatar import initial_of
from gui.widgets.pictures.portraits import decoded, shown_square

GUTTER = 6.0
# Between a card's frame and what it holds.
SIDE, TOP, BOTTOM = 8.0, 4.0, 5.5
_TWELFTHS = 12
_SMALL_LINE = 8.8
# A card within this share of the page's height always keeps its place.
_SHORT = 0.35
_PORTRAIT = 60.0
# The room that the header leaves for its game's motif.
_MOTIF = 124.0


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


def _portrait(content: Content, picture: QImage | None, drafter: FieldDrafter) -> tuple[Mark, ...]:
    """The picture or the initial, in a ring. On a blank sheet, the ring is there to draw in."""
    ring = Border(1, 0, _PORTRAIT, _PORTRAIT, _PORTRAIT / 2, picture, 1.4, drafter.accent)
    initial = initial_of(str(content.name))
    if picture is not None or not initial:
        return (ring,)
    x = ring.x + (_PORTRAIT - drafter.typeface.width(initial, Style.NAME) + 1) / 2
    return ring, Run(x, _PORTRAIT / 2 + 9, initial, Style.NAME, drafter.accent)


def header(content: Content, portrait: QImage | None, drafter: FieldDrafter, width: float) -> list[Strip]:
    typeface = drafter.typeface
    x = _PORTRAIT + 14
    room = width - x - _MOTIF
    # With no name to show, the game's title takes the lead.
    style = Style.LABEL if content.name else Style.LONG_NAME
    game = Run(x, style.value[0] + 2, typeface.elided(content.game.title, style, room), style, drafter.accent)
    strips = [Strip(12, (*_portrait(content, portrait, drafter), game), leads=True)]
    if content.name:
        style = Style.NAME if typeface.width(content.name, Style.NAME) <= room else Style.LONG_NAME
        size = style.value[0]
        lines = typeface.wrap(content.name, style, room)
        strips += [Strip(size * 1.2, (Run(x, size, line, style),)) for line in lines]
    else:
        strips += [Strip(12), *drafter.text(tr("Name"), "", x, room, ruled=1)]
    player_width = room * 0.42 if content.headline else room
    player = drafter.text(tr("Player"), content.player, x + room - player_width, player_width, ruled=1)
    below = abreast([drafter.text("", content.headline, x, room - player_width - GAP), player])
    strips.append(Strip(max(0, _PORTRAIT - height_of(strips) - height_of(below))))
    # It stands on the header's last line, however far a long name has pushed that.
    masthead = Masthead(0, -_PORTRAIT, width, _PORTRAIT + GUTTER, content.game)
    return [*strips, *below, Strip(2 * GUTTER + 1, (masthead,))]


def heading(
    words: DisplayText, icon: str, style: Style, drafter: FieldDrafter, x: float, width: float
) -> list[Strip]:
    if not icon:
        return drafter.text("", words, x, width, style=style)
    size = style.value[0]
    sign = Sign(x + size / 2, BASELINE - size * 0.35, icon, size, drafter.accent)
    return abreast(
        [drafter.text("", words, x + size + 4, width - size - 4, style=style), [Strip(0, (sign,))]]
    )


def _title(section: Section, drafter: FieldDrafter, x: float, width: float) -> list[Strip]:
    title = heading(section.title, section.icon, Style.TITLE, drafter, x, width)
    below: list[Strip] = []
    if section.head:
        needed = drafter.natural_width(section.head)
        taken = drafter.typeface.width(section.title, Style.TITLE) + (LINE if section.icon else 0)
        if needed and needed + GAP + taken <= width:
            title = abreast([title, drafter.strips(section.head, x + width - needed, needed)])
        else:
            below = drafter.strips(section.head, x, width)
    return [Strip(strip.height + 1, strip.marks, leads=True) for strip in title] + below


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


def _small_print(words: DisplayText, style: Style, typeface: Typeface, x: float, width: float) -> list[Strip]:
    lines = typeface.wrap(words, style, width)
    return [Strip(_SMALL_LINE, (Run(x, _SMALL_LINE - 2, line, style),)) for line in lines]


def _aid_table(aid: PlayAid, typeface: Typeface, x: float, width: float) -> list[Strip]:
    rows = [[(heading, Style.CAPTION) for heading in aid.headings]] if aid.headings else []
    # A lone row has no name: all of it stands out.
    named = Style.SMALL if len(aid.rows) > 1 else Style.SMALL_STRONG
    rows += [[(name, Style.SMALL_STRONG), *((cell, named) for cell in cells)] for name, *cells in aid.rows]
    widths = [max(typeface.width(*cell) for cell in column) + GAP for column in zip(*rows, strict=True)]
    if (spare := width + GAP - sum(widths)) >= 0:
        widths = [one + spare / len(widths) for one in widths]
    else:
        # The names keep their room, and the other columns wrap: between words, if that is enough.
        slack = [
            one
            - GAP
            - max(typeface.width(word, style) for cell, style in column for word in str(cell).split(" "))
            for one, column in zip(widths, zip(*rows, strict=True), strict=True)
        ][1:]
        slack = slack if sum(slack) >= -spare else widths[1:]
        widths[1:] = [one + spare * own / sum(slack) for one, own in zip(widths[1:], slack, strict=True)]
    starts = list(accumulate(widths, initial=x))
    strips: list[Strip] = []
    for row in rows:
        strips += [Strip(1.6, (Rule(x, 0.9, width),))] if strips else []
        cells = zip(row, starts, widths, strict=False)
        strips += abreast(
            [_small_print(*cell, typeface, left, room - GAP + 0.01) for cell, left, room in cells]
        )
    return strips


def aid_card(aid: PlayAid, drafter: FieldDrafter, x: float, width: float) -> PrintedSection:
    inside = x + SIDE, width - 2 * SIDE
    title = heading(aid.title, aid.icon, Style.SMALL_TITLE, drafter, *inside)
    strips = [Strip(-2), *title, *_aid_table(aid, drafter.typeface, *inside)]
    for sentence in aid.sentences:
        strips += _small_print(sentence, Style.SMALL, drafter.typeface, *inside)
    # Marked as leading, they stay together and are never spaced out.
    return PrintedSection(x, width, [replace(strip, leads=True) for strip in strips], {}, [])


def _band(parts: Sequence[Section | PlayAid], drafter: FieldDrafter, width: float) -> list[PrintedSection]:
    unit = (width + GUTTER) / sum(part.span for part in parts)
    band, x = [], 0.0
    for part in parts:
        place = x, unit * part.span - GUTTER
        band.append(
            aid_card(part, drafter, *place) if isinstance(part, PlayAid) else _card(part, drafter, *place)
        )
        x += unit * part.span
    return band


def bands(
    content: Content, drafter: FieldDrafter, width: float, page_height: float
) -> list[list[PrintedSection]]:
    made = []
    parts: tuple[Sequence[Section | PlayAid], ...] = (content.sections, content.aids)
    for line in (line for some in parts for line in wrapped(some, _TWELFTHS, lambda part: part.span)):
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
    return made
