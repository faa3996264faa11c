"""Offers the starter files that this library has neither taken nor turned down."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.exchange.starter import starter_files
from core.model.text import excerpt, join, tr, trn
from gui.context import Context
from gui.files.importing import import_files
from gui.widgets.windows.dialogs import ask

# The digests of their contents, so that a file is offered again when it changes.
_SETTLED = "starter/settled"
_NEVER, _LATER, _IMPORT = range(3)


def offer_starter_files(context: Context, parent: QWidget, folder: Path) -> None:
    """A file that is put off, or whose import fails or is cancelled, is offered at the next start."""
    settled = str(context.settings.value(_SETTLED, "")).split()
    try:
        files = {digest: path for digest, path in starter_files(folder).items() if digest not in settled}
    except OSError:
        context.warn(tr("The folder {path} cannot be read.", path=folder))
        return
    if not files:
        return
    answer = _ask(parent, list(files.values()), again=bool(settled))
    if answer == _IMPORT:
        imported = import_files(context, parent, list(files.values()))
        settled += [digest for digest, path in files.items() if path in imported]
    elif answer == _NEVER:
        settled += files
    context.settings.setValue(_SETTLED, " ".join(settled))
    context.settings.sync()


def _ask(parent: QWidget, paths: list[Path], again: bool) -> int | None:
    if again:
        title = trn("A file is new or has changed", "{n} files are new or have changed", len(paths))
    else:
        title = trn("A file came with Cartable", "{n} files came with Cartable", len(paths))
    message = (
        join((f"• {excerpt(path.stem, 80)}" for path in paths), "\n"),
        tr(
            "Importing adds what is new to your library. If you have changed it too, you choose what to keep."
        ),
    )
    answers = {_NEVER: tr("Do not import"), _LATER: tr("Ask me next time"), _IMPORT: tr("Import now")}
    return ask(parent, title, join(message, "\n\n"), list(answers.values()), cancel=False)
