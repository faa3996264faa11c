"""Giving a game session and a scene their titles."""

from PySide6.QtWidgets import QWidget

from core.model.text import tr
from core.model.titles import title_key, titled
from core.play.log.remembering import set_titles
from gui.context import Context
from gui.widgets.editing.inputs import line_input
from gui.widgets.labels import caption, small
from gui.widgets.layouts import column
from gui.widgets.windows.dialogs import Dialog


def edit_titles(
    context: Context, parent: QWidget, campaign_id: str, time: tuple[int, int] | None = None
) -> None:
    """Of that game session and scene, or else of those being played."""
    campaign = context.workspace.campaign(campaign_id)
    session, scene = time or (campaign.session, campaign.scene)
    dialog = Dialog(parent, tr("Titles"))
    lines = []
    for part in (None, scene):
        name, title = titled({}, session, part), campaign.titles.get(title_key(session, part), "")
        lines.append(line_input(name, tr("No title"), title))
        dialog.body.addLayout(column(caption(name), lines[-1], gap=3))
    dialog.body.addWidget(small(tr("Players can read these titles.")))
    of_session, of_scene = lines
    dialog.add_confirm(
        tr("OK"),
        lambda: set_titles(
            context.workspace, campaign_id, session, scene, of_session.text(), of_scene.text()
        ),
    )
    of_scene.selectAll()
    of_scene.setFocus()
    dialog.run()
