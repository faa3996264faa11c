"""The command that writes a file for the whole table, or for one player."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.exchange.cartable.format import SUFFIX
from core.exchange.exporting import CSV, HTML, MARKDOWN
from core.exchange.for_players import export_for_players
from core.model.documents import AnyCharacter
from core.model.forms.fields import Option
from core.model.progress import Progress
from core.model.text import DisplayText, join, tr
from core.play.roster.roster import named
from core.workspace import Workspace
from gui.context import Context
from gui.files import file_dialogs
from gui.files.exporting import CARTABLE_FILE, export_long
from gui.style import theme
from gui.widgets.editing.pickers import Combo
from gui.widgets.labels import Label, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, row
from gui.widgets.windows.dialogs import Dialog

_FORMATS: dict[str, tuple[DisplayText, DisplayText]] = {
    SUFFIX: (CARTABLE_FILE, tr("To open in Cartable. Next week’s file brings it up to date.")),
    HTML: (tr("Page for a phone"), tr("To send by message, and read with no app and no connection.")),
    MARKDOWN: ("Markdown", tr("Text to read anywhere, without the pictures.")),
    CSV: ("CSV", tr("Only the log, for a spreadsheet.")),
}


class PlayersDialog(Dialog):
    """`character_id` is empty for the whole table."""

    def __init__(self, parent: QWidget | None, players: Sequence[AnyCharacter]) -> None:
        super().__init__(parent, tr("Export for the players"), 480)
        self.character_id, self.suffix = "", SUFFIX
        self._readers = (Option("", tr("The whole table")), *(Option(one.id, named(one)) for one in players))
        self.reader, self.kind = Combo(self._choose_reader), Combo(self._choose_format)
        self._holds, self._use = small("", "muted"), small("", "muted")
        promise = tr(
            "The file holds only what the players know: the pages that you have shown them, "
            "the public clocks and the log without its secrets."
        )
        self.body.addWidget(Label(promise, wrap=True))
        for words, combo, hint in (
            (tr("For whom"), self.reader, self._holds),
            (tr("Format"), self.kind, self._use),
        ):
            label = Label(words)
            label.setBuddy(combo)
            set_name_and_hint(combo, words)
            self.body.addLayout(row(label, STRETCH, combo))
            self.body.addWidget(hint)
        self.add_button(tr("Cancel"), self.reject)
        self.add_button(tr("Export…"), self.accept, primary=True)
        self._choose_reader("")
        self._choose_format(SUFFIX)

    def _choose_reader(self, character_id: str | int) -> None:
        self.character_id = str(character_id)
        self.reader.show_options(self._readers, character_id)
        own = tr("With this character’s sheet, secrets and diary, but not your notes.")
        self._holds.tell(own if character_id else tr("With no character’s sheet."))

    def _choose_format(self, suffix: str | int) -> None:
        self.suffix = str(suffix)
        self.kind.show_options([Option(one, name) for one, (name, _) in _FORMATS.items()], suffix)
        self._use.tell(_FORMATS[self.suffix][1])


def export(context: Context, parent: QWidget | None, campaign_id: str) -> None:
    workspace = context.workspace
    dialog = PlayersDialog(parent, [one for one in workspace.table(campaign_id).characters if not one.npc])
    theme.set_game(dialog, workspace.game_of(workspace.campaign(campaign_id)))
    if dialog.run():
        export_as(context, parent, campaign_id, dialog.character_id, dialog.suffix)


def export_as(context: Context, parent: QWidget | None, campaign_id: str, chosen: str, suffix: str) -> None:
    """Asks where to write. `chosen` is a character's id, or empty for the campaign's whole table."""
    workspace = context.workspace
    reader = workspace.character(chosen).name if chosen else tr("for the players")
    name = str(join((campaign_id and workspace.campaign(campaign_id).name, reader), " - "))
    title = tr("Export for the players")
    if path := file_dialogs.file_to_write(context, parent, title, name, _FORMATS[suffix][0], suffix):

        def write(source: Workspace, progress: Progress) -> Sequence[DisplayText]:
            subject = source.character(chosen) if chosen else source.campaign(campaign_id)
            return export_for_players(source, subject, path, progress)

        export_long(context, parent, path, write)
