"""The buttons that give a page's text its headings, lists, emphasis and links."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.model.text import DisplayText, tr, trc
from gui.notebook import formatting
from gui.notebook.editor import MOVE_KEY, TICK_KEY, MarkdownEditor
from gui.notebook.formatting import Emphasis, Shape
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, icon_button
from gui.widgets.labels import set_hint
from gui.widgets.layouts import Flow

# With their icons.
_EMPHASES: Mapping[Emphasis, tuple[str, DisplayText, QKeySequence.StandardKey]] = {
    "bold": ("bold", tr("Bold"), QKeySequence.StandardKey.Bold),
    "italic": ("italic", tr("Italic"), QKeySequence.StandardKey.Italic),
}
_SHAPES: Mapping[Shape, tuple[str, DisplayText]] = {
    "heading": ("heading-1", trc("text", "Heading")),
    "subheading": ("heading-2", trc("text", "Subheading")),
    "bullets": ("list", trc("text", "List")),
    "numbers": ("list-ordered", tr("Numbered list")),
    "boxes": ("list-checks", tr("List to tick")),
    "quote": ("text-quote", trc("text", "Quote")),
}


class Toolbar(QWidget):
    def __init__(
        self, editor: MarkdownEditor, start_link: Callable[[], object], other_text: DisplayText
    ) -> None:
        super().__init__()
        self._editor = editor
        self._emphases: dict[Emphasis, Button] = {}
        for name, (icon, words, key) in _EMPHASES.items():
            self._emphases[name] = icon_button(icon, words, partial(editor.toggle_emphasis, name))
            keys = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
            set_hint(self._emphases[name], f"{words} ({keys})")
        self._shapes = {
            name: icon_button(icon, words, partial(editor.toggle_shape, name))
            for name, (icon, words) in _SHAPES.items()
        }
        keys = QKeySequence(TICK_KEY).toString(QKeySequence.SequenceFormat.NativeText)
        set_hint(self._shapes["boxes"], tr("List to tick. A click or {keys} ticks a box.", keys=keys))
        link = Button(trc("text", "Link"), start_link, "quiet", "link")
        link.set_available("", tr("Or type [[ to link to a page or a character."))
        flow = Flow(gap=4)
        for button in (*self._emphases.values(), *self._shapes.values()):
            button.setCheckable(True)
            flow.addWidget(button)
        flow.addWidget(link)
        self.move_button = Button(
            tr("Move to “{text}”", text=other_text), editor.move_asked.emit, "quiet", "arrow-down-up"
        )
        keys = QKeySequence(MOVE_KEY).toString(QKeySequence.SequenceFormat.NativeText)
        self.move_button.set_available("", tr("The selection, or else this paragraph ({keys})", keys=keys))
        flow.addWidget(self.move_button)
        self.setLayout(flow)
        editor.cursorPositionChanged.connect(self.refresh)
        editor.toggled.connect(self._speak)

    def _speak(self, name: str) -> None:
        button = next(one for key, one in (*self._emphases.items(), *self._shapes.items()) if key == name)
        state = tr("yes") if button.isChecked() else tr("no")
        words = tr("{field}: {change}", field=button.accessibleName(), change=state)
        screen_reader.speak(self.window(), str(words))

    def refresh(self) -> None:
        cursor = self._editor.textCursor()
        for emphasis, button in self._emphases.items():
            button.setChecked(formatting.has_emphasis(cursor, emphasis))
        for shape, button in self._shapes.items():
            button.setChecked(formatting.has_shape(cursor, shape))
