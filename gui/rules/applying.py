"""Shows what other rules would change on each sheet, before they are applied."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.model.definition import Definition
from core.model.documents import shown_name
from core.model.text import DisplayText, agreed, join, tr
from core.play.rulebooks import Holder
from core.play.rules_preview import preview
from gui.context import Context
from gui.style import theme
from gui.widgets.frames import card
from gui.widgets.labels import FocusLabel, Label, small
from gui.widgets.windows.dialogs import Dialog


def confirm_rules(
    context: Context,
    parent: QWidget,
    title: DisplayText,
    holder: Holder,
    definition: Definition | None,
    apply: Callable[[], object],
) -> bool:
    """None is the book. Says whether `apply` was run."""
    # Sheets that change alike share a card.
    names: dict[str, list[DisplayText]] = {}
    for sheet in preview(context.workspace, holder, definition):
        lines = str(agreed(join(sheet.lines, "\n"), sheet.character.agreement))
        names.setdefault(lines, []).append(shown_name(sheet.character.name))
    dialog = Dialog(parent, title, 560)
    dialog.body.addWidget(
        small(tr("No value is lost, past rolls read as they did, and Undo takes it all back."))
    )
    for lines, alike in names.items():
        changes = FocusLabel(lines, wrap=True)
        changes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        changes.setAccessibleName(str(join((*alike, lines))))
        dialog.body.addWidget(card(Label(join(alike, ", "), font=theme.font(bold=True), wrap=True), changes))
    if not names:
        dialog.body.addWidget(Label(tr("No sheet changes. The next rolls follow these rules."), wrap=True))
    dialog.body.addStretch(1)
    dialog.add_confirm(tr("Apply"), apply).setFocus()
    return dialog.run()
