"""Says why a recap is held back from the players, and lets the GM decide."""

from collections.abc import Callable

from core.model.documents import Page
from core.model.text import excerpt, join, tr
from core.public import late_secrets
from core.workspace import Workspace
from gui.context import Context
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, small
from gui.widgets.layouts import Flow, column, framed

_MOST_LISTED = 8
_REWORDED = tr("You have changed these words. Take out what the text still gives away, then confirm.")


class LateSecretsNotice(Frame):
    def __init__(self, context: Context, decided: Callable[[], object]) -> None:
        super().__init__("alert")
        self._context, self._decided, self._page_id = context, decided, ""
        title = tr("Held back from the players: this has become secret since the recap was written.")
        self.secrets, self._advice = Label(wrap=True), small()
        self.secrets.setMinimumWidth(theme.px(40))
        self.move_button = Button(
            tr("Move it to “For you alone”"), lambda: self._decide(late_secrets.move_to_gm_text)
        )
        self.approve_button = Button(
            tr("Players may read this text"), lambda: self._decide(late_secrets.approve)
        )
        buttons = Flow(gap=6)
        buttons.addWidget(self.move_button)
        buttons.addWidget(self.approve_button)
        heading = Label(title, font=theme.font(bold=True), wrap=True)
        self.setLayout(column(heading, self.secrets, self._advice, framed(buttons), gap=6, margin=12))

    def show_page(self, page: Page) -> bool:
        """Returns whether it is held back. If not, the notice hides."""
        workspace, self._page_id = self._context.workspace, page.id
        secrets = late_secrets.late_secrets(workspace, page)
        self.setVisible(bool(secrets))
        if secrets:
            lines = [f"• {excerpt(one.words, 200)}" for one in secrets[:_MOST_LISTED]]
            more = f"… (+{len(secrets) - _MOST_LISTED})" if len(secrets) > _MOST_LISTED else ""
            self.secrets.setText(str(join((*lines, more), "\n")))
            movable = late_secrets.can_move(workspace, page)
            self.move_button.setVisible(movable)
            self._advice.tell("" if movable else _REWORDED)
        return bool(secrets)

    def _decide(self, decision: Callable[[Workspace, str], None]) -> None:
        if self._context.attempt(lambda: decision(self._context.workspace, self._page_id)):
            self._decided()
