"""The editors of the fields that only the rules' form has."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QPalette
from PySide6.QtWidgets import QLayout, QLayoutItem, QMenu, QSizePolicy, QWidget

from core.model.forms.fields import Field, TextBox
from core.model.text import DisplayText, join, tr
from core.play.rules_form.controls import FormulaBox, Handle, Menu, NameBox, Sentence, Swatches, Tool, Words
from core.rules.roll import Tone
from gui.form.button_rows import choose_neighbour
from gui.form.containers import GroupEditor
from gui.form.editors import Editor, show_action
from gui.form.marks import SmallButton
from gui.rules.formula_edit import FormulaEdit
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, GAP, px
from gui.widgets import painting
from gui.widgets.buttons import Button, add_item, give_menu
from gui.widgets.editing.inputs import FLAT_INSET, LineEdit, commit_typing
from gui.widgets.icons import paint_icon
from gui.widgets.labels import Label, set_name_and_hint, small
from gui.widgets.layouts import Flow, column, empty, keep_count, row
from gui.widgets.windows.dialogs import ask_line

_HANDLE, _CELL_GAP = 20, 6


class _SentenceFlow(Flow):
    """Texts share the room that is left on their line."""

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = super()._places(width)
        for top in {place.center().y() // px(20) for _, place in places}:
            line = [(item, place) for item, place in places if place.center().y() // px(20) == top]
            spare = width - line[-1][1].right() - 1
            grown = next((at for at, (item, _) in enumerate(line) if _stretches(item.widget())), None)
            if grown is not None:
                line[grown][1].adjust(0, 0, spare, 0)
                for _, place in line[grown + 1 :]:
                    place.translate(spare, 0)
        return places


def _stretches(cell: QWidget | None) -> bool:
    field = cell.field if isinstance(cell, Editor) else None
    return type(field) is TextBox or (isinstance(field, FormulaBox) and field.wide)


class SentenceEditor(GroupEditor):
    field: Sentence

    def build(self) -> QLayout:
        self._lead, self._flow, self._tools = row(), _SentenceFlow(_CELL_GAP), row(gap=0)
        self._fault: Label | None = None
        self.mend: Button | None = None
        self._left, self.cells = FLAT_INSET, ()
        return row(self._lead, (self._flow, 1), self._tools, gap=2)

    def indent(self, left: int) -> None:
        self._left = left
        self._column.setContentsMargins(left + px(_HANDLE + 2 * GAP) * self.field.indented, 1, 0, 1)

    def present(self, field: Field) -> None:
        assert isinstance(field, Sentence)
        self.field = field
        self.indent(self._left)
        if field.advice and not self._fault:
            self._fault = small(ink="error")
            self.mend = Button("", self._mend, "small")
            self._column.addLayout(row((self._fault, 1), self.mend))
        if self._fault and self.mend:
            self._fault.tell(field.advice)
            self.mend.setVisible(field.mend is not None)
            if field.mend:
                show_action(self.mend, field.mend)
        for cell in self.cells:
            if isinstance(cell, FormulaEditor):
                cell.describe(field.advice)

    def _mend(self) -> None:
        commit_typing()
        if mend := self.field.mend:
            self.host.act(lambda: mend)

    def arrange(self, children: Sequence[Editor]) -> None:
        self.cells = children
        for layout in (self._lead, self._flow, self._tools):
            empty(layout, keep_widgets=True)
        for child in children:
            if isinstance(child.field, Handle):
                self._lead.addWidget(child, 0, Qt.AlignmentFlag.AlignTop)
            elif isinstance(child.field, Tool) and child.field.icon not in ("plus", "minus"):
                self._tools.addWidget(child, 0, Qt.AlignmentFlag.AlignTop)
            else:
                self._flow.addWidget(child)
        self.present(self.field)


class WordsEditor(Editor):
    field: Words

    def build(self) -> QLayout:
        self._words = Label(font=theme.font(theme.SMALL if self.field.muted else theme.BODY))
        self._words.set_colour("muted" if self.field.muted else "normal")
        return row(self._words)

    def present(self, field: Field) -> None:
        assert isinstance(field, Words)
        self.field = field
        self._words.setText(str(field.label))


class _TonedLine(LineEdit):
    tone: Tone = "plain"

    def paintEvent(self, event: QPaintEvent) -> None:
        # Here, so that it follows a change of theme.
        palette, ink = self.palette(), theme.tone_colour(self.tone)
        if palette.color(QPalette.ColorRole.Text) != ink:
            palette.setColor(QPalette.ColorRole.Text, ink)
            self.setPalette(palette)
        super().paintEvent(event)


class NameEditor(Editor):
    field: NameBox
    control: _TonedLine

    def build(self) -> QLayout:
        self.control = _TonedLine(self.edit)
        self.control.setFont(theme.title_font(theme.HEADING) if self.field.strong else theme.font(bold=True))
        if self.field.strong:
            self.control.setTextMargins(6, 0, 6, 0)
        self.control.setFixedWidth(px(150 if self.field.path[0] == "roll" else 200))
        if self.field.path[2:3] == ("value",):
            # It ends a long sentence.
            self.control.setFixedWidth(px(120))
        return row(self.control)

    def show_value(self) -> None:
        self.control.tone = self.field.tone
        self.control.update()
        self.control.setPlaceholderText(str(self.field.hint or self.field.label))
        self.control.show_text(self.field.value)


class FormulaEditor(Editor):
    field: FormulaBox
    control: FormulaEdit

    def build(self) -> QLayout:
        self.control = FormulaEdit(self._typed, self.field.wording)
        self.control.editingFinished.connect(lambda: self.control.show_text(self.field.value))
        self._shown: str | None = None
        self._is_typing = False
        return row(self.control)

    def _typed(self, text: str) -> None:
        self._is_typing = True
        self.edit(text)
        self._is_typing = False

    def describe(self, fault: DisplayText) -> None:
        how = tr("A number or a formula. The down arrow lists the names.")
        set_name_and_hint(self.control, self.field.label, fault if fault and self.field.wrong else how)

    def show_value(self) -> None:
        control, field = self.control, self.field
        control.wording, control.wrong = field.wording, field.wrong
        control.setPlaceholderText(str(field.hint))
        # What is typed is tidied only once the line is left.
        if not control.hasFocus() or not (self._is_typing or field.value == self._shown):
            control.show_text(field.value)
        self._shown = field.value
        control.update()


class _IconButton(Button):
    """It is tinted while what it unfolds is shown."""

    def __init__(self, icon: str, width: int = 26) -> None:
        super().__init__("", look="quiet", icon=icon)
        self.setFixedSize(px(width), px(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, accent = theme.colours(), QRectF(self.rect()), theme.accent(self)
        pointed = self.isEnabled() and painting.pointed_at(self)
        with painting.painting(self) as painter:
            if self.isChecked() or pointed:
                fill = theme.faded(accent if self.isChecked() else colours.ink, 0.12)
                painting.box(painter, area, px(CONTROL_RADIUS), fill)
            if self.isEnabled():
                paint_icon(
                    painter,
                    self.icon_name,
                    area.center(),
                    accent if self.isChecked() else colours.muted,
                    px(15),
                )
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, px(CONTROL_RADIUS))


class ToolEditor(Editor):
    field: Tool
    control: Button

    def build(self) -> QLayout:
        self.control = _IconButton(self.field.icon)
        self.control.clicked.connect(lambda: self.edit(True))
        return row(self.control)

    def hint(self) -> DisplayText:
        return self.field.label

    def show_value(self) -> None:
        self.control.setCheckable(self.field.unfolded is not None)
        self.control.setChecked(bool(self.field.unfolded))


class _Grip(_IconButton):
    def __init__(self, editor: "HandleEditor") -> None:
        super().__init__("grip-vertical", _HANDLE)
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self._editor = editor
        self._target: HandleEditor | None = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        field = self._editor.field
        if by := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            if 0 <= field.value + by <= field.most:
                self._editor.edit(field.value + by)
        else:
            super().keyPressEvent(event)

    def _point_at(self, target: "HandleEditor | None") -> None:
        for editor, on in ((self._target, False), (target, True)):
            if editor:
                editor.control.setCheckable(on)
                editor.control.setChecked(on)
        self._target = target

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The grip of the place where it would go lights up."""
        if event.buttons() & Qt.MouseButton.LeftButton:
            y = event.globalPosition().y()
            others = self._editor.neighbours()
            self._point_at(min(others, key=lambda one: abs(one.mapToGlobal(one.rect().center()).y() - y)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        target = self._target
        self._point_at(None)
        self.setDown(False)
        self.setFocus()
        if target and target is not self._editor:
            self._editor.edit(target.field.value)


class HandleEditor(Editor):
    field: Handle
    control: Button

    def build(self) -> QLayout:
        self.control = _Grip(self)
        return row(self.control)

    def show_value(self) -> None:
        field = self.field
        self.control.setEnabled(field.most > 0)
        place = tr("place {number} of {count}", number=field.value + 1, count=field.most + 1)
        self.control.setAccessibleName(str(join((field.label, place))))

    def neighbours(self) -> list["HandleEditor"]:
        """The handles of its list, itself included. The fields of a section are a list of their own."""
        form, path = self.host, self.field.path
        line = self.parentWidget()
        around = line.parentWidget() if line and path[0] == "field" else form
        assert isinstance(around, QWidget)
        found = around.findChildren(HandleEditor)
        return [
            one for one in found if one.isVisible() and one.field.most and one.field.path[:-2] == path[:-2]
        ]


class MenuEditor(Editor):
    field: Menu
    control: Button

    def build(self) -> QLayout:
        self.control = SmallButton(icon=self.field.icon)
        if len(self.field.options) == 1 and self.field.asks:
            self.control.clicked.connect(lambda: self._pick(str(self.field.options[0].id)))
        else:
            give_menu(self.control, self._fill)
        self.control.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return row(self.control)

    def _fill(self, menu: QMenu) -> None:
        commit_typing()
        for option in self.field.options:
            add_item(menu, option.label, partial(self._pick, str(option.id)))

    def _pick(self, key: str) -> None:
        if not self.field.asks:
            self.edit(key)
            return
        names: list[str] = []
        ask_line(self, self.field.label_of(key), tr("Name"), "", names.append)
        for name in names:
            self.edit((key, name))

    def show_value(self) -> None:
        self.control.set_words(self.field.label)


class _Swatch(Button):
    colour = ""

    def sizeHint(self) -> QSize:
        return QSize(px(30), px(30))

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        with painting.painting(self) as painter:
            painting.box(painter, area.adjusted(3, 3, -3, -3), px(12), self.colour, theme.colours().edge)
            if self.isChecked():
                painting.tick(painter, area.center(), "#ffffff")
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, px(15))


class SwatchesEditor(Editor):
    field: Swatches

    def build(self) -> QLayout:
        self._swatches: list[_Swatch] = []
        self._row = row(gap=2)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        return column(self._row)

    def _swatch(self, index: int) -> _Swatch:
        return _Swatch("", lambda: self.edit(self.field.options[index].id), "chip")

    def show_value(self) -> None:
        keep_count(self._swatches, len(self.field.options), self._swatch, self._row)
        for swatch, option in zip(self._swatches, self.field.options, strict=True):
            swatch.colour, swatch.choose_beside = str(option.id), partial(choose_neighbour, self._swatches)
            swatch.setChecked(option.id == self.field.value)
            set_name_and_hint(swatch, option.label, option.label)


EDITORS: Mapping[type[Field], type[Editor]] = {
    Sentence: SentenceEditor,
    Words: WordsEditor,
    NameBox: NameEditor,
    FormulaBox: FormulaEditor,
    Tool: ToolEditor,
    Handle: HandleEditor,
    Menu: MenuEditor,
    Swatches: SwatchesEditor,
}
