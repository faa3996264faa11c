"""Imports the files of a menu, a drop or a command line: one report and one Undo for them all."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.exchange.cartable.format import FileContents
from core.exchange.cartable.reader import read_file
from core.exchange.importing import ImportResult, as_copy, joining, merged, store, together
from core.exchange.markdown_folder.files import is_markdown
from core.exchange.merge.comparing import compare
from core.exchange.merge.comparison import Comparison
from core.model.changes import Patch
from core.model.errors import Refusal
from core.model.progress import Progress
from core.model.text import excerpt, join, tr, trn
from core.play.roster.roster import named
from core.workspace import Workspace
from gui.context import Context
from gui.files.background import in_background
from gui.files.markdown_folder import import_markdown
from gui.files.merge import MergeDialog
from gui.files.report import ReportDialog, Result
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.windows.dialogs import ask
from gui.widgets.windows.progress import Cancelled

Decision = Callable[[Workspace, Progress], ImportResult]
# The files that wait in the batch under way. Those that arrive meanwhile join them.
_waiting: WeakKeyDictionary[Context, deque[Path]] = WeakKeyDictionary()


def import_files(
    context: Context,
    parent: QWidget | None,
    paths: list[Path],
    campaign_id: str | None = None,
    invited: Callable[[FileContents], object] = lambda _: None,
) -> list[Path]:
    """Returns those that this call imported. The campaign that is open is offered to new characters.

    `invited` is called at the end, with each invitation to a shared folder that was imported.
    """
    if notes := list(filter(is_markdown, paths)):
        # Characters come first, so that pages can link to them.
        others = import_files(
            context, parent, [path for path in paths if path not in notes], campaign_id, invited
        )
        import_markdown(context, parent, notes, campaign_id)
        return others
    if context in _waiting:
        _waiting[context].extend(paths)
        return []
    if not paths:
        return []
    commit_typing()
    batch = _Batch(context, parent, deque(paths))
    _waiting[context] = batch.waiting
    joined: tuple[Patch, ...] = ()
    try:
        batch.run()
        if campaign_id:
            joined = batch.offer(campaign_id)
            # Files may have arrived during the question.
            batch.run()
    finally:
        del _waiting[context]
        imports = [result.imported for result in batch.results if result.imported]
        if not (change := together(imports)).is_empty:
            context.workspace.adopt(replace(change, patches=change.patches + joined))
    if shown := [one for one in imports if not one.change.is_empty] or imports:
        context.select(shown[0].kind, shown[0].id)
    imported = [result.path for result in batch.results if result.imported]
    invitations = [batch.invitations[path] for path in imported if path in batch.invitations]
    if len(batch.results) != 1 or not batch.results[0].uneventful:
        ReportDialog(parent, batch.results).run()
    elif not invitations:
        context.tell(batch.results[0].headline, undoable=not change.is_empty)
    for invitation in invitations:
        invited(invitation)
    return imported


class _Batch:
    """Files are read and written in the background, which stops whenever one needs the user's choice."""

    def __init__(self, context: Context, parent: QWidget | None, waiting: deque[Path]) -> None:
        self._context = context
        self._parent = parent
        self.waiting = waiting
        self.results: list[Result] = []
        self.invitations: dict[Path, FileContents] = {}
        # What the user chose for the first file that waits.
        self._decision: Decision | None = None

    def run(self) -> None:
        while self.waiting:
            try:
                # An import is compared with what is saved, so nothing else may be waiting.
                if not self._context.workspace.flush() and self._context.workspace.problem:
                    raise self._context.workspace.problem
                comparison = in_background(self._context, self._parent, tr("Importing…"), self._advance)
            except Refusal as refusal:
                self._close_all(refusal)
                return
            if comparison:
                self._ask(comparison)

    def offer(self, campaign_id: str) -> tuple[Patch, ...]:
        """Asks whether the new characters join that campaign. Returns what was written."""
        workspace = Workspace(self._context.workspace.library)
        try:
            campaign = workspace.campaign(campaign_id)
            change = joining(workspace, (one.imported for one in self.results if one.imported), campaign)
            if not change.patches:
                return ()
            joiners = dict.fromkeys(patch.id for patch in change.patches)
            names = join((named(workspace.character(one)) for one in joiners), ", ")
            title = tr("Add to “{campaign}”?", campaign=named(campaign))
            message = trn(
                "{names} is in no campaign yet.",
                "{names} are in no campaign yet.",
                len(joiners),
                names=excerpt(names, 300),
            )
            if not ask(
                self._parent, title, message, (tr("Leave out of it"), tr("Add to the campaign")), False
            ):
                return ()
            workspace.apply(change)
            if workspace.problem:
                raise workspace.problem
        except Refusal as refusal:
            self._context.warn(refusal.reason)
            return ()
        return change.patches

    def _close(self, imported: ImportResult | None = None, refusal: Refusal | None = None) -> None:
        self.results.append(Result(self.waiting.popleft(), imported, refusal.reason if refusal else ""))

    def _close_all(self, refusal: Refusal | None = None) -> None:
        while self.waiting:
            self._close(refusal=refusal)

    def _ask(self, comparison: Comparison) -> None:
        dialog = MergeDialog(self._context, self._parent, comparison, self.waiting[0].name)
        if not dialog.run():
            self._close()
        elif dialog.keep_both:
            self._decision = lambda workspace, progress: as_copy(workspace, comparison, progress)
        else:
            chosen = dialog.chosen
            self._decision = lambda workspace, _: merged(workspace, comparison, chosen)

    def _advance(self, first: Workspace, progress: Progress) -> Comparison | None:
        while self.waiting:
            # One for each file, so that a write which failed is not tried again with the next.
            workspace = Workspace(first.library)
            decision, self._decision = self._decision, None
            display, comparing, writing = self._stages(progress)
            try:
                if decision:
                    imported = decision(workspace, comparing)
                else:
                    display(0, 1)
                    contents = read_file(self._context.workspace.games, self.waiting[0], display)
                    if contents.invitation:
                        self.invitations[self.waiting[0]] = contents
                    comparison = compare(workspace, contents, comparing, by_name=True)
                    if comparison.needs_choice:
                        return comparison
                    imported = merged(workspace, comparison, ())
                store(workspace, imported, writing)
                self._close(None if workspace.problem else imported, workspace.problem)
            except Refusal as refusal:
                self._close(refusal=refusal)
            except Cancelled:
                self._close_all()
        return None

    def _stages(self, progress: Progress) -> list[Progress]:
        """One bar for the whole batch, in thousandths of a file."""
        before, total = len(self.results), len(self.results) + len(self.waiting)

        def stage(start: int, end: int) -> Progress:
            return lambda done, of: progress(
                1000 * before + start + (end - start) * done // max(of, done, 1), 1000 * total
            )

        return [stage(0, 550), stage(550, 700), stage(700, 1000)]
