"""The export commands of the menus. Each raises `Refusal`, for the command's handler to show."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.exchange import exporting
from core.exchange.cartable.format import SUFFIX
from core.exchange.cartable.writer import salvaged_campaign
from core.exchange.for_gm import export_for_gm
from core.exchange.for_players import export_for_players
from core.model.documents import AnyCampaign
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.progress import Progress, ignore_progress
from core.model.text import DisplayText, join, tr, trn
from core.play.roster.roster import named
from core.storage.library import LogScope
from core.workspace import Workspace
from gui.context import Context
from gui.files import file_dialogs
from gui.files.background import in_background
from gui.widgets.buttons import Check
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.labels import Label
from gui.widgets.windows.dialogs import Dialog, ask, inform

CARTABLE_FILE = tr("Cartable file")
_PRIVATE_PAGES = tr("Some pages of the diary are private. Leave them out if the file is for someone else.")


def _with_secrets(parent: QWidget | None, title: DisplayText) -> bool | None:
    """Whether the user wants the private pages in the file. None if they cancel."""
    answer = ask(parent, title, _PRIVATE_PAGES, [tr("Include, for myself"), tr("Leave out")])
    return None if answer is None else answer == 0


def export_character(context: Context, parent: QWidget | None, character_id: str) -> None:
    workspace, title = context.workspace, tr("Export the character")
    character = workspace.character(character_id)
    secrets = exporting.has_private_pages(workspace, character) and _with_secrets(parent, title)
    if secrets is None:
        return
    if path := file_dialogs.file_to_write(context, parent, title, character.name, CARTABLE_FILE, SUFFIX):
        notes = exporting.export_character(workspace, workspace.character(character_id), path, secrets)
        _report(context, parent, title, exporting.exported_message(path), notes)


def send_to_gm(context: Context, parent: QWidget | None, scope: LogScope) -> None:
    """For the character of `scope`, or else for that of the player's copy, who is asked for among several."""
    workspace = context.workspace
    own = (
        [workspace.character(scope.character)]
        if scope.character
        else workspace.table(scope.campaign).characters
    )
    if not own:
        raise Refusal(tr("Your character is not in this copy. Ask the GM for your own file."))
    gm = workspace.game_of(own[0]).gm
    title = tr("Send to {gm}", gm=gm)
    chosen = ask(parent, title, tr("For which character?"), [named(one) for one in own]) if own[1:] else 0
    if chosen is None:
        return
    name = str(join((own[chosen].name, tr("for {gm}", gm=gm)), " - "))
    if path := file_dialogs.file_to_write(context, parent, title, name, CARTABLE_FILE, SUFFIX):
        notes = export_for_gm(workspace, workspace.character(own[chosen].id), path)
        _report(
            context, parent, title, tr("Exported to {file}. Give this file to {gm}.", file=path, gm=gm), notes
        )


def export_markdown(context: Context, parent: QWidget | None, character_id: str) -> None:
    workspace, title = context.workspace, tr("Export the sheet as Markdown")
    character = workspace.character(character_id)
    if path := file_dialogs.file_to_write(
        context, parent, title, character.name, "Markdown", exporting.MARKDOWN
    ):
        exporting.export_markdown(workspace, workspace.character(character_id), path)
        context.tell(exporting.exported_message(path))


def export_campaign(context: Context, parent: QWidget | None, campaign_id: str) -> None:
    title = tr("Export the campaign")
    campaign, _ = salvaged_campaign(context.workspace, campaign_id)
    private = exporting.has_private_pages(context.workspace, campaign)
    if (secrets := private and _with_secrets(parent, title)) is None:
        return
    name = exporting.campaign_file_name(campaign)
    if path := file_dialogs.file_to_write(context, parent, title, name, CARTABLE_FILE, SUFFIX):

        def write(workspace: Workspace, progress: Progress) -> Sequence[DisplayText]:
            return exporting.export_campaign(workspace, campaign, path, progress, secrets)

        export_long(context, parent, path, write, campaign)


def export_players(context: Context, parent: QWidget | None, campaign_id: str) -> None:
    title = tr("Export a file for each player")

    workspace = context.workspace
    if not exporting.player_files(workspace, campaign_id, Path(), []):
        raise Refusal(tr("This campaign has no player’s character."))
    if (folder := file_dialogs.folder_to_fill(context, parent, title)) is None:
        return
    failures: list[DisplayText] = []
    files = exporting.player_files(workspace, campaign_id, folder, failures)
    if not file_dialogs.may_replace(parent, title, list(files)):
        return
    written: list[Path] = []

    def write(source: Workspace, progress: Progress) -> None:
        for index, (path, character) in enumerate(files.items()):
            progress(index, len(files))
            try:
                failures.extend(export_for_players(source, character, path))
                written.append(path)
            except Refusal as refusal:
                failures.append(refusal.reason)

    _run(context, parent, write)
    _report(context, parent, title, _count(written, folder), failures)


class LogDialog(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, tr("Export the log"), 460)
        self.suffix = exporting.MARKDOWN
        self.secrets = Check(tr("Include the secrets: rolls, NPCs, clocks…"))
        advice = tr(
            "Markdown is for reading, session by session. CSV is for a spreadsheet, an entry to a row."
        )
        self.body.addWidget(Label(advice, wrap=True))
        self.body.addWidget(self.secrets)
        self.add_button(tr("Cancel"), self.reject)
        self.add_button("CSV…", self._choose_csv)
        self.add_button("Markdown…", self.accept, primary=True)

    def _choose_csv(self) -> None:
        self.suffix = exporting.CSV
        self.accept()


def export_log(context: Context, parent: QWidget | None, scope: LogScope) -> None:
    dialog = LogDialog(parent)
    if not dialog.run():
        return
    suffix, secrets = dialog.suffix, dialog.secrets.isChecked()
    campaign = salvaged_campaign(context.workspace, scope.campaign)[0] if scope.campaign else None
    owner = campaign or context.workspace.find(CHARACTER, scope.character or "")
    title = owner.name if owner else ""
    stem = exporting.campaign_file_name(campaign) if campaign and secrets else title
    name, kind = str(join((stem, tr("Log")), " - ")), "CSV" if suffix == exporting.CSV else "Markdown"
    if path := file_dialogs.file_to_write(context, parent, tr("Export the log"), name, kind, suffix):

        def write(workspace: Workspace, progress: Progress) -> Sequence[DisplayText]:
            return exporting.export_log(workspace, scope, title, path, progress, secrets)

        export_long(context, parent, path, write, campaign if secrets else None)


def rescue_unsaved(context: Context, parent: QWidget | None) -> bool:
    """Exports what waits to be saved, from memory. Says whether all of it is out."""
    commit_typing()
    title = tr("Export what is not saved")
    if context.workspace.saved:
        return True
    if (folder := file_dialogs.folder_to_fill(context, parent, title)) is None:
        return False
    try:
        written, failures = exporting.rescue(context.workspace, folder)
    except Refusal as refusal:
        written, failures = [], [refusal.reason]
    advice = tr("Import the .cartable files once the library works again.") if written else ""
    names = join((path.name for path in written), "\n")
    # Not a toast: the window is about to close.
    inform(parent, title, join((*failures, _count(written, folder), names, advice), "\n\n"))
    return not failures


def _run(
    context: Context,
    parent: QWidget | None,
    work: Callable[[Workspace, Progress], Sequence[DisplayText] | None],
) -> Sequence[DisplayText] | None:
    if context.workspace.flush():
        return in_background(context, parent, tr("Exporting…"), work)
    # Only the window's own workspace holds the edits that could not be saved.
    return work(context.workspace, ignore_progress)


def export_long(
    context: Context,
    parent: QWidget | None,
    path: Path,
    work: Callable[[Workspace, Progress], Sequence[DisplayText]],
    secrets_of: AnyCampaign | None = None,
) -> None:
    """`work` writes `path`, and returns what it left out. `secrets_of` is given if it holds secrets."""
    notes = _run(context, parent, work)
    if notes is None:
        context.tell(tr("Export cancelled. Nothing was written."))
    else:
        _report(context, parent, path.name, exporting.exported_message(path, secrets_of), notes)


def _count(written: list[Path], folder: Path) -> DisplayText:
    return trn("{n} file written to {folder}", "{n} files written to {folder}", len(written), folder=folder)


def _report(
    context: Context,
    parent: QWidget | None,
    title: DisplayText,
    done: DisplayText,
    notes: Sequence[DisplayText],
) -> None:
    if notes:
        inform(parent, title, join((done, *dict.fromkeys(map(str, notes))), "\n\n"))
    else:
        context.tell(done)
