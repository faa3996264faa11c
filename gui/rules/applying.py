"""Shows what other rules would change on each sheet, before they are applied."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.model.definition import Definition
from core.model.documents import shown_name
from core.model.text import DisplayText, agreed, join, tr
from core.play.rulebooks import Holder
from core.play.rules_preview import SheetPreview, preview, rules_changed
from gui.context import Context
from gui.style import theme
from gui.widgets.frames import card
from gui.widgets.labels import FocusLabel, Label, small
from gui.widgets.windows.dialogs import Dialog


def _grouped(sheets: Sequence[SheetPreview]) -> dict[str, list[DisplayText]]:
    """By their lines, the names of those who change alike. What holds for them all comes first, once."""
    told = [[str(agreed(line, one.character.agreement)) for line in one.lines] for one in sheets]
    common = [line for lines in told[:1] for line in lines if all(line in others for others in told)]
    names = {"\n".join(common): [shown_name(one.character.name) for one in sheets]} if common else {}
    for sheet, lines in zip(sheets, told, strict=True):
        if own := "\n".join(line for line in lines if line not in common):
            names.setdefault(own, []).append(shown_name(sheet.character.name))
    return names


def _changes_card(title: DisplayText, lines: DisplayText) -> QWidget:
    changes = FocusLabel(lines, wrap=True)
    changes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    changes.setAccessibleName(str(join((title, lines))))
    return card(Label(title, font=theme.font(bold=True), wrap=True), changes)


def confirm_rules(
    context: Context,
    parent: QWidget,
    title: DisplayText,
    holder: Holder,
    definition: Definition | None,
    apply: Callable[[], object],
    notice: DisplayText = "",
) -> bool:
    """None is the book. Says whether `apply` was run."""
    names = _grouped(preview(context.workspace, holder, definition))
    dialog = Dialog(parent, title, 560)
    dialog.body.addWidget(
        small(tr("No value is lost, past rolls read as they did, and Undo takes it all back."))
    )
    if notice:
        dialog.body.addWidget(small(notice, "advice"))
    if changed := rules_changed(context.workspace, holder, definition):
        dialog.body.addWidget(_changes_card(tr("The rules"), join(changed, "\n")))
    for lines, alike in names.items():
        dialog.body.addWidget(_changes_card(join(alike, ", "), lines))
    if not names:
        dialog.body.addWidget(Label(tr("No sheet changes. The next rolls follow these rules."), wrap=True))
    dialog.body.addStretch(1)
    dialog.add_confirm(tr("Apply"), apply).setFocus()
    return dialog.run()
