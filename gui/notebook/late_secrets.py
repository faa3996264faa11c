"""Says why a recap is held back from the players, and lets the GM decide."""

from collections.abc import Callable, Sequence

from core.model.documents import Page
from core.model.text import DisplayText, excerpt, join, tr
from core.public import late_secrets
from gui.context import Context
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, small
from gui.widgets.layouts import STRETCH, column, row

_MOST_LISTED = 10


def bulleted(lines: Sequence[str]) -> DisplayText:
    """The first few, and how many more there are."""
    more = f"… (+{len(lines) - _MOST_LISTED})" if len(lines) > _MOST_LISTED else ""
    return join((*(f"• {excerpt(line, 200)}" for line in lines[:_MOST_LISTED]), more), "\n")


class LateSecretsNotice(Frame):
    def __init__(self, context: Context, decided: Callable[[], object]) -> None:
        super().__init__("alert")
        self._context, self._decided, self._page_id = context, decided, ""
        title = tr("Held back from the players: this was hidden or rewritten since, or is not in this log.")
        advice = small(tr("Edit the text so that it no longer gives this away, then release it."))
        self.secrets = Label(wrap=True)
        self.secrets.setMinimumWidth(theme.px(40))
        self.approve_button = Button(tr("Players may read this text"), self._approve)
        heading = Label(title, font=theme.font(bold=True), wrap=True)
        self.setLayout(
            column(heading, self.secrets, advice, row(self.approve_button, STRETCH), gap=6, margin=12)
        )

    def show_page(self, page: Page) -> bool:
        """Returns whether it is held back. If not, the notice hides."""
        workspace, self._page_id = self._context.workspace, page.id
        secrets = late_secrets.late_secrets(workspace, page)
        self.setVisible(bool(secrets))
        self.secrets.setText(str(bulleted([one.words for one in secrets])))
        return bool(secrets)

    def _approve(self) -> None:
        if self._context.attempt(lambda: late_secrets.approve(self._context.workspace, self._page_id)):
            self._decided()
