"""An exchange through a shared folder after one edit: what it writes, costs, and holds of the window."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter, process_time, thread_time

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from build_scripts.bench import notebook_library
from build_scripts.bench.earlier_release import Line
from build_scripts.bench.gestures import _wait
from build_scripts.bench.notebook_sizes import CAMPAIGN_ID
from build_scripts.bench.watch import SIZE
from build_scripts.environment import ROOT
from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file
from core.exchange.shared_folder import exchanging, sharing
from core.exchange.shared_folder.outcomes import apply
from core.exchange.shared_folder.receiving import receive
from core.exchange.shared_folder.sending import send
from core.model.changes import Change, patches_between
from core.model.documents import EditedDocument, new_id
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.rolls.active_roll import ActiveRoll
from core.storage.library import Library
from core.workspace import Workspace
from gui import preferences
from gui.app.session import AppSession
from gui.app.settings_file import settings_in
from gui.sharing.exchanges import exchanges_of

PLAYERS, LOGS = 6, (5_000, 50_000)
MOST_KILOBYTES, MOST_LAUNCHES = 100, 0.25
_IDLE_MS = 4000


def _change(workspace: Workspace, document: EditedDocument, **values: object) -> None:
    workspace.apply(Change("", patches_between(document, replace(document, **values))))


def _edit_sheet(workspace: Workspace, character_id: str) -> None:
    character = workspace.character(character_id)
    _change(workspace, character, sheet=replace(character.sheet, song=new_id()))


def _roll(workspace: Workspace, character_id: str) -> None:
    rolling = ActiveRoll(workspace, "loop", actor_id=character_id)
    rolling.take(next(step.id for step in rolling.steps() if step.primary))
    rolling.finish()


def _edit_page(workspace: Workspace, _: str) -> None:
    page = next(one for one in workspace.pages(CAMPAIGN_ID) if one.known)
    _change(workspace, page, text=f"{page.text} And more.")


def _make_known(workspace: Workspace, _: str) -> None:
    _change(workspace, next(one for one in workspace.pages(CAMPAIGN_ID) if not one.known), known=True)


_EDITS = (
    ("gm", "the GM edits a sheet", _edit_sheet),
    ("gm", "the GM edits a page", _edit_page),
    ("gm", "the GM makes a page known", _make_known),
    ("gm", "the GM rolls", _roll),
    ("player", "a player edits their sheet", _edit_sheet),
    ("player", "a player rolls", _roll),
)


def _build(root: Path, entries: int) -> str:
    """The GM's library and one player's, in step. Returns the id of that player's character."""
    notebook_library.build(root / "gm", "loop", entries, PLAYERS, hidden=range(2, 400, 40))
    (root / "folder").mkdir()
    with closing(Library(root / "gm")) as ours, closing(Library(root / "player")) as theirs:
        gm, player, invitation = Workspace(ours), Workspace(theirs), root / "invitation.cartable"
        character_id = gm.members(CAMPAIGN_ID)[0].id
        sharing.share(gm, CAMPAIGN_ID, root / "folder")
        sharing.write_invitation(gm, character_id, invitation)
        contents = read_file(player.games, invitation)
        import_file(player, invitation, contents=contents)
        sharing.join(player, contents, root / "folder")
        for workspace in (gm, player, gm):
            exchanging.exchange(workspace)
    return character_id


def _exchange(
    library_folder: Path, character_id: str = "", *edits: Callable[[Workspace, str], None]
) -> float:
    """Its processor time. As in the window, whoever has only received sends only if an answer is due."""
    with closing(Library(library_folder)) as library:
        for edit in edits:
            edit(Workspace(library), character_id)
        start, workspace = process_time(), Workspace(library)
        outcomes = receive(workspace)
        assert all(apply(workspace, one) and not one.problem for one in outcomes)
        if edits or any(one.resend for one in outcomes):
            for outcome in send(workspace):
                assert apply(workspace, outcome) and not outcome.problem
        return process_time() - start


def _files(folder: Path) -> dict[tuple[Path, int], int]:
    return {(path, path.stat().st_mtime_ns): path.stat().st_size for path in folder.glob("*/*")}


def _written(root: Path, character_id: str) -> Iterator[Line]:
    """All that both sides write, answers included."""
    for side, what, edit in _EDITS:
        other, before = "player" if side == "gm" else "gm", _files(root / "folder")
        files = dict(before)
        seconds = [_exchange(root / side, character_id, edit)]
        for name in (other, side, other):
            files |= _files(root / "folder")
            seconds.append(_exchange(root / name))
        files |= _files(root / "folder")
        size = sum(files[key] for key in files.keys() - before.keys()) / 1000
        assert size, "The edit did not leave."
        measured = f"{size:.0f} kB; {seconds[0]:.1f} s to send, {seconds[1]:.1f} s to take in"
        yield f"… {what}", measured, "", f"≤ {MOST_KILOBYTES} kB", size <= MOST_KILOBYTES


def _longest_hold(over: Callable[[], bool]) -> list[float]:
    """The longest time between two turns of the event loop, until it is `over` and painted.

    By the clock, then in processor time, which a busy machine does not stretch.
    """
    loop, timer, turns = (
        QEventLoop(),
        QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer),
        [(perf_counter(), thread_time())],
    )

    def turn() -> None:
        turns.append((perf_counter(), thread_time()))
        assert turns[-1][0] - turns[0][0] < 600, "The exchange never ended."
        if over():
            QTimer.singleShot(200, loop.quit)

    timer.timeout.connect(turn)
    timer.start()
    loop.exec()
    return [max(after - before for before, after in pairwise(clock)) for clock in zip(*turns, strict=True)]


def _in_window(root: Path, side: str, character_id: str) -> Iterator[float]:
    """How long the window is held while it sends, then while it takes in an edit, a roll and a new page."""
    application, settings = QApplication([]), settings_in(root / side)
    preferences.apply_look(settings)
    session = AppSession(Library(root / side), settings)
    session.window.showNormal()
    session.window.resize(*SIZE)
    while session.deferred.left:
        application.processEvents()
    session.context.select(*((CAMPAIGN, CAMPAIGN_ID) if side == "gm" else (CHARACTER, character_id)))
    workspace, exchanges = session.context.workspace, exchanges_of(session.context)

    def all_sent() -> bool:
        return not exchanges.unsent and exchanges.sending is None

    _longest_hold(all_sent)
    _wait(_IDLE_MS)
    _edit_sheet(workspace, character_id)
    _wait(500)
    exchanges.send_now()
    yield from _longest_hold(all_sent)
    other, sheet = root / ("player" if side == "gm" else "gm"), workspace.character(character_id).sheet
    _exchange(other)
    _exchange(other, character_id, _roll, _edit_sheet, *([] if side == "gm" else [_make_known]))
    yield from _longest_hold(lambda: workspace.character(character_id).sheet != sheet)
    session.window.close()
    session.stop()


def measure(scratch: Path, bare_launch: Callable[[], float], logs: tuple[int, ...] = LOGS) -> Iterator[Line]:
    bare = median(bare_launch() for _ in range(3))
    for entries in logs:
        root = scratch / f"shared-{entries}"
        character_id = _build(root, entries)
        idle = _exchange(root / "gm")
        what = f"A table in step: {PLAYERS} players, 2,000 pages, 200 pictures and {entries:,} entries"
        yield what, f"{idle * 1000:.0f} ms to find nothing new", "", "", True
        yield from _written(root, character_id)
        for side, whose in (("gm", "the GM’s"), ("player", "a player’s")):
            _exchange(root / side)
            command = (sys.executable, "-m", __name__, str(root), side, character_id)
            held = list(map(float, subprocess.check_output(command, cwd=ROOT).split()))
            for doing, (seconds, working) in (("sends", held[:2]), ("receives", held[2:])):
                ratio = seconds / bare
                measured = f"{seconds * 1000:.0f} ms; {working * 1000:.0f} ms of processor time"
                figures = measured, f"{ratio:.2f} ×", f"≤ {MOST_LAUNCHES} ×"
                yield f"… {whose} window held while it {doing}", *figures, ratio <= MOST_LAUNCHES


if __name__ == "__main__":
    print(*_in_window(Path(sys.argv[1]), *sys.argv[2:]))
