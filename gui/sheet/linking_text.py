"""A text of a sheet. In a row that can link, `[[` offers people, and a button follows the link."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QBoxLayout

from core.model.forms.fields import Field
from core.model.kinds import kind_of
from core.model.text import DisplayText, excerpt, join, tr
from gui.context import Context
from gui.form.editors import Host, TextEditor
from gui.form.marks import SmallButton
from gui.style import theme
from gui.widgets import painting
from gui.widgets.labels import set_name_and_hint

if TYPE_CHECKING:
    from gui.sheet.person_picker import PersonPicker


class _Follow(SmallButton):
    def look_now(self, pointed_at: bool) -> tuple[painting.Colour | None, str | None, painting.Colour]:
        return *super().look_now(pointed_at)[:2], theme.accent(self)


class LinkingText(TextEditor):
    def __init__(
        self, context: Context, character_id: Callable[[], str], field: Field, host: Host, inline: bool
    ) -> None:
        self._context, self._character_id = context, character_id
        self.picker: PersonPicker | None = None
        self.follow: SmallButton | None = None
        super().__init__(field, host, inline)
        if self.field.link is not None:
            self.control.textChanged.connect(self._offer)

    def hint(self) -> DisplayText:
        how = tr("Type [[ to link it to a person.") if self.field.link is not None else ""
        return join((self.field.hint, how), "\n")

    def show_value(self) -> None:
        super().show_value()
        if self.field.link and self.follow is None:
            self.follow = _Follow(self._follow, "arrow-up-right")
            cast(QBoxLayout, self._column.itemAt(0)).insertWidget(1, self.follow)
        if self.follow:
            self.follow.setVisible(bool(self.field.link))
            name = tr("Follow the link of “{name}”", name=excerpt(self.field.value, 40))
            set_name_and_hint(self.follow, name, name)

    def _offer(self) -> None:
        if self.picker is None and self.control.hasFocus() and "[[" in self.control.caret_state()[0]:
            from gui.sheet.person_picker import PersonPicker

            self.picker = PersonPicker(self._context, self, self._character_id)
        if self.picker and self.control.hasFocus():
            self.picker.offer()

    def _follow(self) -> None:
        from core.play.notebook.notebook import target_of
        from core.play.roster.sheet_links import target_id

        workspace = self._context.workspace
        character = workspace.character(self._character_id())
        if target := target_of(workspace, target_id(workspace, character, self.field.link or "")):
            self._context.select(kind_of(target), target.id)
        else:
            self._context.warn(tr("This link leads to a page that is not in the notebook."))
