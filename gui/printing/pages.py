"""Flows a sheet's cards onto pages, and paints a page."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from core.model.text import agreeing, join
from gui.printing.cards import BOTTOM, GUTTER, TOP, PrintedSection, bands, header, read_portrait
from gui.printing.content import Content
from gui.printing.fields import LINE, FieldDrafter
from gui.printing.page_elements import Border, Strip, Style, Typeface, accent_of, footer, height_of

# Wide enough for any desk printer.
MARGIN = 32.0
FOOTER = 12.0
# Tried in turn to hold a sheet on one page: a scale, and whether texts keep their spare lines.
_FITS = ((1.0, True), (0.94, True), (1.0, False), (0.94, False), (0.88, False), (0.83, False))
# The share of a page above which a band is split, not moved whole to the next page.
_SPLIT = 0.25
# A sheet that leaves this share of the page free is drawn larger, which is easier to write on.
_AIRY, _LARGE = 0.4, 1.12


class PrintedPage(Struct, frozen=True):
    size: QSizeF
    scale: float
    typeface: Typeface
    # Each with its distance from the top margin, before scaling.
    strips: list[tuple[float, Strip]]

    def paint(self, painter: QPainter) -> None:
        """The painter counts in points from the corner of the paper."""
        for y, strip in self.strips:
            painter.save()
            painter.translate(MARGIN, MARGIN + y * self.scale)
            painter.scale(self.scale, self.scale)
            for mark in strip.marks:
                mark.paint(painter, self.typeface)
            painter.restore()


def _band_height(band: list[PrintedSection]) -> float:
    return max(card.height for card in band)


def _grown(sheet: list[list[PrintedSection]], spare: float) -> list[float]:
    """The bands' heights once spare room is shared among those that can be written in."""
    heights = [_band_height(band) for band in sheet]
    growing = [index for index, band in enumerate(sheet) if all(card.stretches for card in band)]
    # A line added to a band serves each of its cards, so a band of many may grow taller.
    for _ in range(int(spare // LINE) if growing else 0):
        heights[min(growing, key=lambda index: heights[index] / (1 + len(sheet[index])))] += LINE
    return heights


class Flow:
    """Places strips and cards down pages of one height."""

    def __init__(self, height: float) -> None:
        self.height = height
        self.pages: list[list[tuple[float, Strip]]] = [[]]
        self.y = 0.0

    @property
    def room(self) -> float:
        return self.height - self.y

    def turn(self) -> None:
        self.pages.append([])
        self.y = 0

    def add_strips(self, strips: list[Strip]) -> None:
        for strip in strips:
            if strip.height > self.room:
                self.turn()
            self.pages[-1].append((self.y, strip))
            self.y += strip.height

    def place(self, band: list[PrintedSection], height: float) -> None:
        for card in band:
            self.pages[-1].append((self.y, Strip(height, (Border(card.x, 0, card.width, height),))))
            y = self.y + TOP
            for strip in card.filled_to(height):
                self.pages[-1].append((y, strip))
                y += strip.height
        self.y += height + GUTTER

    def add_band(self, band: list[PrintedSection]) -> None:
        height = _band_height(band)
        if self.room < height and (height <= self.height * _SPLIT or self.room < 5 * LINE < height):
            self.turn()
        while _band_height(band) > self.room:
            cuts = [(card, self._cut(card)) for card in band]
            parts = [
                replace(card, strips=card.strips[:cut], fillers={}) if cut < len(card.strips) else card
                for card, cut in cuts
            ]
            self.place(parts, _band_height(parts))
            self.turn()
            band = [
                replace(card, strips=card.resumed + card.strips[cut:], fillers={})
                for card, cut in cuts
                if cut < len(card.strips)
            ]
        self.place(band, _band_height(band))

    def _cut(self, card: PrintedSection) -> int:
        """How many of the card's strips stay on this page."""
        room, fitting, cut = self.room - TOP - BOTTOM, 0, 0
        for strip in card.strips:
            if (room := room - strip.height) < 0:
                return cut or fitting
            fitting += 1
            cut = cut if strip.leads else fitting
        return fitting


class _Draft:
    """The sheet at one scale, before it is cut into pages."""

    def __init__(
        self, content: Content, portrait: QImage | None, drafter: FieldDrafter, size: QSizeF, scale: float
    ) -> None:
        self.scale = scale
        self.width = (size.width() - 2 * MARGIN) / scale
        self.height = (size.height() - 2 * MARGIN - FOOTER) / scale
        self.header = header(content, portrait, drafter, self.width)
        self.bands = bands(content, drafter, self.width, self.height)
        needed = height_of(self.header) + sum(_band_height(band) + GUTTER for band in self.bands) - GUTTER
        self.spare = self.height - needed

    def pages(self) -> list[list[tuple[float, Strip]]]:
        flow = Flow(self.height)
        flow.add_strips(self.header)
        if self.spare >= 0:
            for band, height in zip(self.bands, _grown(self.bands, self.spare), strict=True):
                flow.place(band, height)
        else:
            for band in self.bands:
                flow.add_band(band)
        return flow.pages


def _best_draft(content: Content, typeface: Typeface, size: QSizeF) -> _Draft:
    portrait = read_portrait(content.portrait)
    drafter = partial(FieldDrafter, typeface, accent_of(content.game))
    drafts = (_Draft(content, portrait, drafter(roomy), size, scale) for scale, roomy in _FITS)
    first = next(drafts)
    if first.spare > first.height * _AIRY:
        large = _Draft(content, portrait, drafter(roomy=True), size, _LARGE)
        return large if large.spare >= 0 else first
    # Past two pages, no squeezing could make it one.
    if not -first.height < first.spare < 0:
        return first
    return next((draft for draft in drafts if draft.spare >= 0), first)


def lay_out(content: Content, typeface: Typeface, size: QSizeF) -> list[PrintedPage]:
    with agreeing(content.agreement):
        draft = _best_draft(content, typeface, size)
    flowed = draft.pages()
    name = typeface.elided(content.name, Style.CAPTION, draft.width * 0.6)
    owner, foot = str(join((name, content.game.title))), QRectF(0, draft.height, draft.width, FOOTER)
    return [
        PrintedPage(
            size, draft.scale, typeface, [*strips, footer(typeface, owner, number, len(flowed), foot)]
        )
        for number, strips in enumerate(flowed, 1)
    ]
