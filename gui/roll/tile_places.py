"""Where the tiles of one field go, in a given width."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from PySide6.QtCore import QRect

from core.model.forms.fields import Option
from gui.style.theme import px
from gui.widgets.editing.tiles import Tile
from gui.widgets.layouts import wrapped


class Spacing(Struct, frozen=True):
    """The height of a line of controls, the gap between two of them, and that between two fields."""

    line: int
    gap: int
    between: int
    small_text: bool


def _shares(needs: Sequence[int], width: int, gap: int) -> list[tuple[int, int]]:
    """The left and the width of each, filling the line: as even as their needs allow."""
    room, even, count = width - gap * (len(needs) - 1), 0.0, len(needs)
    lacking = max(0, sum(needs) - room) / len(needs)
    for need in sorted(needs, reverse=True):
        if need <= (even := room / count):
            break
        room, count, even = room - need, count - 1, 0
    found, left = [], 0.0
    for need in needs:
        share = max(need - lacking, even)
        found.append((round(left), round(left + share) - round(left)))
        left += share + gap
    return found


def _run(needs: Sequence[int], width: int, gap: int) -> list[list[tuple[int, int]]]:
    """Each tile's left and width, by line: in as few lines as possible, and in columns if those allow."""
    lines = wrapped(needs, width, int, gap)
    count = -(-len(needs) // len(lines))
    columns = [max(needs[index::count]) for index in range(count)]
    if len(wrapped(columns, width, int, gap)) == 1:
        shares = _shares(columns, width, gap)
        return [shares[: len(needs) - first] for first in range(0, len(needs), count)]
    # The narrowest wrapping that takes no more lines is the one that shares them out best.
    tighter = (wrapped(needs, width * share // 10, int, gap) for share in range(6, 11))
    return [_shares(line, width, gap) for line in next(one for one in tighter if len(one) == len(lines))]


def _is_a_figure(tile: Tile) -> bool:
    return not (tile.worth or tile.steady_width or any(map(str.isalpha, tile.words)))


def in_lines(tiles: Sequence[Tile], width: int, spacing: Spacing) -> list[QRect]:
    """Tiles that are mere figures do not share a line with those that have a name and a worth."""
    gap, areas, top = px(spacing.gap), list[QRect](), 0
    for _, run in groupby(tiles, _is_a_figure):
        for line in _run([tile.natural_width() for tile in run], width, gap):
            alone = tiles[len(areas)]
            wraps = alone.natural_width() > width
            height = max(px(spacing.line), alone.heightForWidth(width) if wraps else 0)
            areas += [QRect(left, top, share, height) for left, share in line]
            top += height + gap
    return areas


def in_columns(tiles: Sequence[Tile], options: Sequence[Option], width: int, spacing: Spacing) -> list[QRect]:
    """Each heading above the options that are under it. Columns that do not fit go below the others."""
    gap, areas, top = px(spacing.gap), [QRect()] * len(tiles), 0
    stacks = [
        [index, *(at for at, one in enumerate(options) if one.under == option.id)]
        for index, option in enumerate(options)
        if not option.under
    ]
    needs = [max(tiles[index].natural_width() for index in stack) for stack in stacks]
    # Their padding gives way before a column does.
    squeezed = len(wrapped(needs, width, lambda need: need - px(8), gap)) == 1
    for line in [_shares(needs, width, gap)] if squeezed else _run(needs, width, gap):
        bottom = top
        for left, share in line:
            y = top
            for index in stacks.pop(0):
                areas[index] = QRect(left, y, share, px(20 if tiles[index].heading else spacing.line))
                y += areas[index].height() + gap
            bottom = max(bottom, y)
        top = bottom
    return areas
