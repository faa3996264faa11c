"""One field of a roll on its board: a caption above tiles, a number, a text or a note."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QWidget

from core.model.forms.fields import (
    Chips,
    Choice,
    Field,
    FieldValue,
    Note,
    Number,
    Option,
    Picker,
    TextBox,
    Toggle,
)
from core.model.text import DisplayText, fold, join, tr
from core.rules.slots import Slots
from gui.form.button_rows import choose_neighbour
from gui.form.tiles import explanation
from gui.roll.tile_places import Spacing, in_columns, in_lines
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting, screen_reader
from gui.widgets.editing.inputs import LineEdit
from gui.widgets.editing.pickers import Stepper
from gui.widgets.editing.tiles import Tile
from gui.widgets.labels import FocusLabel, caption, set_hint, set_name_and_hint
from gui.widgets.layouts import keep_count

Edits = Sequence[tuple[Field, FieldValue]]
_CAPTION_HEIGHT = 17
_SEARCH = Option("", tr("Search…"), tr("Searches all the people of the notebook."))
_SEARCH_WIDTH = 110


class Picks(Chips, frozen=True, kw_only=True):
    """Options of which each click takes one more, up to its limit, and then none."""

    limits: Mapping[str | int, int]


class Block:
    """Its widgets are children of the board. A subclass says what lies under the caption."""

    # The least share of the board's width, in sixths.
    least_span = 2

    def __init__(self, board: QWidget, edit: Callable[[Edits, DisplayText], object], field: Field) -> None:
        self._board, self._edit, self.field = board, edit, field
        self.label = None if field.bare else caption()
        self.controls: list[QWidget] = []
        self._put: tuple[QRect, list[QRect]] | None = None

    @property
    def widgets(self) -> list[QWidget]:
        return [*([self.label] if self.label else []), *self.controls]

    @property
    def control(self) -> QWidget:
        return self.controls[0]

    def present(self, field: Field) -> None:
        self.field = field
        if self.label:
            self.label.setText(str(field.caption or field.label))
            set_hint(self.label, field.hint)

    def use(self, spacing: Spacing) -> None:
        """Takes the spacing's size of text, before the block is measured."""

    def _natural_width(self, spacing: Spacing) -> int:
        return self.control.sizeHint().width()

    def _areas(self, width: int, spacing: Spacing) -> list[QRect]:
        """Where each control goes, from the top left corner under the caption."""
        return [QRect(0, 0, width, px(spacing.line))]

    def _caption_width(self) -> int:
        return painting.width_of(self.label.text(), self.label.font()) if self.label else 0

    def _height(self, width: int, spacing: Spacing) -> int:
        body = max(map(QRect.bottom, self._areas(width, spacing)), default=-1) + 1
        return body + (px(_CAPTION_HEIGHT) if self.label else 0)

    def size(self, room: int, spacing: Spacing) -> QSize:
        """A third, a half, two thirds or the whole of the `room`: the least that holds it on one line."""
        gap, wanted = px(theme.PADDING), max(self._natural_width(spacing), self._caption_width())
        widths = ((room + gap) * span // 6 - gap for span in (2, 3, 4) if span >= self.least_span)
        width = next((one for one in widths if one >= wanted), room)
        return QSize(width, self._height(width, spacing))

    def fits(self, area: QRect, spacing: Spacing) -> bool:
        return self._height(area.width(), spacing) <= area.height()

    def put(self, area: QRect, spacing: Spacing) -> None:
        areas = self._areas(area.width(), spacing)
        if (area, areas) == self._put:
            return
        self._put, top = (QRect(area), areas), px(_CAPTION_HEIGHT) if self.label else 0
        if self.label:
            self.label.setGeometry(area.x(), area.y(), area.width(), top)
        for control, own in zip(self.controls, areas, strict=True):
            control.setGeometry(own.translated(area.x(), area.y() + top))
        for widget in self.widgets:
            widget.show()


class _NumberBlock(Block):
    def present(self, field: Field) -> None:
        super().present(field)
        assert isinstance(field, Number)
        if not self.controls:
            self._stepper = Stepper(lambda value: self._edit([(self.field, value)], self.field.hint))
            self.controls = [self._stepper]
        signed = getattr(field, "signed", False)
        self._stepper.show_number(field.label, field.value, field.least, field.most, signed)
        # As wide as the longest number, so that its buttons stay under the pointer.
        self._stepper.spin.setFixedSize(px(44), px(20))
        self._stepper.setEnabled(not field.disabled)
        set_name_and_hint(self._stepper, field.label, field.disabled or field.hint)
        self._stepper.spin.setAccessibleDescription(self._stepper.accessibleDescription())


class _TextBlock(Block):
    least_span = 3

    def present(self, field: Field) -> None:
        super().present(field)
        assert isinstance(field, TextBox)
        if not self.controls:
            self._line = LineEdit(lambda words: self._edit([(self.field, words)], ""))
            self._line.setFont(theme.font(theme.SMALL))
            self._line.setTextMargins(px(6), 0, px(6), 0)
            self.controls = [self._line]
        self._line.setAccessibleName(str(field.label))
        self._line.setPlaceholderText(str(field.hint))
        self._line.show_text(field.value)

    def _natural_width(self, spacing: Spacing) -> int:
        return painting.width_of(self._line.placeholderText(), self._line.font()) + px(18)


class _NoteBlock(Block):
    def present(self, field: Field) -> None:
        super().present(field)
        assert isinstance(field, Note)
        if not self.controls:
            self._note = FocusLabel(wrap=True)
            screen_reader.add_tab_stop(self._note)
            self.controls = [self._note]
        self._note.set_colour("muted" if field.bare and not field.strong else "normal")
        self._note.setFont(theme.font(theme.SMALL + 1, field.strong))
        self._note.setText(str(field.value))
        self._note.setAccessibleName(str(join(dict.fromkeys(map(str, (field.label, field.value))))))

    def _natural_width(self, spacing: Spacing) -> int:
        # One that stands alone is a sentence, which may grow.
        return self._board.width() if self.field.bare else super()._natural_width(spacing)

    def _areas(self, width: int, spacing: Spacing) -> list[QRect]:
        return [QRect(0, 0, width, max(px(spacing.line), self._note.heightForWidth(width)))]


class _Offered(Struct, frozen=True):
    option: Option
    taken: bool
    # What a click does. None where `Slots` is asked at the click, since it reads all its options to answer.
    edits: Edits | None
    searches: bool = False


def _offered(field: Field) -> Iterator[_Offered]:
    if isinstance(field, Slots):
        yield from _slots(field)
    elif isinstance(field, Choice):
        for one in field.drawn_options:
            yield _Offered(one, one.id == field.value, [(field, field.after_click(one.id))])
    elif isinstance(field, Chips):
        for one in field.options:
            count, most = field.value.count(one.id), field.limits[one.id] if isinstance(field, Picks) else 1
            others = tuple(pick for pick in field.value if pick != one.id)
            worth = f"{count}/{most}" if most > 1 else one.worth
            after = (*others, *(one.id,) * (count + 1 if count < most else 0))
            yield _Offered(replace(one, worth=worth), count > 0, [(field, after)])
    else:
        for tick in field.children or (field,):
            if isinstance(tick, Toggle) and not tick.hidden:
                option = Option(
                    str(tick.path), tick.label, tick.hint, tick.disabled, tick.caption, tick.badge
                )
                yield _Offered(option, tick.value, [(tick, not tick.value)])


def _slots(field: Slots) -> list[_Offered]:
    taken = field.value
    drawn = field.drawn_options
    found = [_Offered(one, one.id in taken, None) for one in drawn if one.id not in field.searched]
    if field.shares_options:
        edits, hint = field.repeating(), tr("For one more of the same size: choose the size first.")
        times = max(2, field.repeats)
        label = tr("Twice") if times == 2 else tr("{count} times", count=times)
        twice = Option("", label, hint, "" if edits else hint, f"×{times}")
        after = max((at for at, one in enumerate(found, 1) if not one.option.worth), default=len(found))
        found.insert(after, _Offered(twice, field.repeats > 1, edits))
    if field.searched:
        # Its tile names whoever was found, so that the others stay where they are.
        chosen = next((one for one in drawn if one.id in taken and one.id in field.searched), None)
        found.append(_Offered(chosen or _SEARCH, chosen is not None, None, searches=True))
    return found


class TileBlock(Block):
    """Every option in sight, one click each: of a choice, of several, or of things to tick."""

    def __init__(self, board: QWidget, edit: Callable[[Edits, DisplayText], object], field: Field) -> None:
        super().__init__(board, edit, field)
        if isinstance(field, Toggle):
            self.label, self.least_span = None, 3 if field.bare else 2
        self.buttons: list[Tile] = []
        self.explanation: DisplayText = ""
        self._offered: list[_Offered] = []
        self._measured: dict[tuple[int, Spacing], list[QRect]] = {}

    def _new_tile(self, index: int) -> Tile:
        def clicked() -> None:
            one = self._offered[index]
            # It shows what was stored, which a rule or a refusal may decide otherwise.
            tile.setChecked(one.taken)
            option, edits = self._search() if one.option is _SEARCH else one.option, one.edits
            if option is None:
                return
            if edits is None:
                assert isinstance(self.field, Slots)
                edits = self.field.after_click(option.id)
            self._edit(edits, "" if one.taken else explanation(option))

        tile = Tile(clicked)
        tile.ticks = isinstance(self.field, Toggle) and self.field.bare
        return tile

    def _search(self) -> Option | None:
        """The option found, unless it is already taken."""
        from gui.widgets.windows.search import Offer, SearchDialog

        field, found = self.field, list[Option]()
        assert isinstance(field, Slots)
        options = sorted(
            ((fold(str(one.label)), one) for one in field.drawn_options), key=lambda pair: pair[0]
        )

        def offers_for(typed: str) -> list[Offer]:
            words = fold(typed).split()
            matching = (one for name, one in options if all(word in name for word in words))
            return [(one.label, partial(found.append, one)) for one in matching]

        SearchDialog(self._board, field.label, tr("Search…"), tr("OK"), offers_for).run()
        return next((one for one in found if one.id not in field.value), None)

    def present(self, field: Field) -> None:
        if field == self.field and self.buttons:
            return
        # What a field says of itself goes to every tile.
        told = {(one.label, one.hint, one.disabled) for one in (field, self.field)}
        before = self._offered if len(told) == 1 else []
        super().present(field)
        self._offered = list(_offered(field))
        keep_count(self.buttons, len(self._offered), self._new_tile)
        self.controls = [*self.buttons]
        chosen = next((one for one in self._offered if one.taken), None)
        self.explanation = explanation(chosen.option) if chosen else ""
        # The options of one choice are one stop for Tab, and the arrows move among them.
        single = isinstance(field, Choice)
        stop = chosen or next((one for one in self._offered if not one.option.disabled), None)
        headings = {one.option.under for one in self._offered} - {""}
        for index, (tile, one) in enumerate(zip(self.buttons, self._offered, strict=True)):
            option, tile.steady_width = one.option, px(_SEARCH_WIDTH) * one.searches
            if [(option, one.taken)] != [(was.option, was.taken) for was in before[index : index + 1]]:
                tile.show_option(option.caption or option.label, option.worth, option.id in headings)
                tile.setChecked(one.taken)
                tile.set_available(
                    field.disabled or ("" if one.taken else option.disabled), option.hint or field.hint
                )
                worth = "" if str(option.worth) in str(option.label) else option.worth
                own = field.label if isinstance(field, Picker | Slots) else ""
                tile.setAccessibleName(str(join((own, option.label, worth))))
            tile.choose_beside = partial(choose_neighbour, self.buttons) if single else None
            tile.setFocusPolicy(
                Qt.FocusPolicy.NoFocus if single and one is not stop else Qt.FocusPolicy.TabFocus
            )
        if [one.option for one in before] != [one.option for one in self._offered]:
            self._measured = {}

    def use(self, spacing: Spacing) -> None:
        for tile in self.buttons:
            tile.dense = spacing.small_text

    def _natural_width(self, spacing: Spacing) -> int:
        if any(tile.heading for tile in self.buttons) or not self.buttons:
            return self._board.width()
        return sum(map(Tile.natural_width, self.buttons)) + px(spacing.gap) * (len(self.buttons) - 1)

    def _areas(self, width: int, spacing: Spacing) -> list[QRect]:
        if (width, spacing) not in self._measured:
            options = [one.option for one in self._offered]
            if any(option.under for option in options):
                areas = in_columns(self.buttons, options, width, spacing)
            else:
                areas = in_lines(self.buttons, width, spacing)
            self._measured[width, spacing] = areas
        return self._measured[width, spacing]


def block_for(field: Field) -> type[Block]:
    kinds = ((Number, _NumberBlock), (TextBox, _TextBlock), (Note, _NoteBlock))
    return next((block for kind, block in kinds if isinstance(field, kind)), TileBlock)
