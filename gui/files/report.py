"""What became of each file of an import."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.exchange.importing import ImportResult
from core.model.text import DisplayText, join, sentence, tr, trn
from gui.style import theme
from gui.widgets.frames import card
from gui.widgets.icons import Icon
from gui.widgets.labels import Label, TextColour
from gui.widgets.layouts import STRETCH, column, row
from gui.widgets.windows.dialogs import Dialog

# Past this many, files about which there is nothing to say share one card.
_CARDS = 30


class Result(Struct, frozen=True):
    """With neither an arrival nor a refusal, the user cancelled it."""

    path: Path
    imported: ImportResult | None = None
    refusal: DisplayText = ""

    @property
    def uneventful(self) -> bool:
        return not self.refusal and not (self.imported and self.imported.notes)

    @property
    def headline(self) -> DisplayText:
        if self.imported:
            return self.imported.headline
        if self.refusal:
            return tr("{file} was not imported.", file=self.path.name)
        return tr("The import of {file} was cancelled.", file=self.path.name)


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget | None, results: Sequence[Result]) -> None:
        refused = sum(bool(result.refusal) for result in results)
        title = trn("{n} file could not be imported", "{n} files could not be imported", refused)
        super().__init__(parent, title if refused else tr("Import finished"), 560)
        ordered = sorted(results, key=lambda result: (not result.refusal, result.uneventful))
        for result in ordered:
            if len(results) <= _CARDS or not result.uneventful:
                sign = Icon("x" if result.refusal else "check" if result.imported else "minus")
                self.body.addWidget(card(row(column(sign, STRETCH), (column(*_labels(result), gap=4), 1))))
        if len(results) > _CARDS and (
            rest := join((one.headline for one in ordered if one.uneventful), "\n")
        ):
            self.body.addWidget(card(_text(rest)))
        self.body.addStretch(1)
        self.add_button(tr("Close"), self.accept, primary=True)


def _labels(result: Result) -> list[Label]:
    labels = [_text(result.headline, "error" if result.refusal else "normal", bold=True)]
    if result.refusal:
        cause = str(result.refusal)
        # A cause that starts with a field's name keeps its spelling.
        starts_with_field = cause.split()[0].endswith(":") or cause.split()[1:2] == [":"]
        labels.append(_text(sentence(cause if starts_with_field else cause[0].upper() + cause[1:])))
    elif result.imported:
        labels.append(_text(result.path.name, "muted"))
        if result.imported.notes:
            labels.append(_text(join((f"• {note}" for note in result.imported.notes), "\n")))
    return labels


def _text(words: DisplayText, ink: TextColour = "normal", bold: bool = False) -> Label:
    label = Label(words, ink, theme.font(bold=bold), wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return label
