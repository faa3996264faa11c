"""Opening the links of a chapter of 100 pages, and of 1,000, for the first time after a launch."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtWidgets import QApplication

from build_scripts.bench.earlier_release import Line
from build_scripts.bench.gestures import _timed, _wait
from build_scripts.bench.watch import SIZE
from build_scripts.environment import ROOT
from core.model.documents import Page, PageCategory
from core.model.kinds import PAGE
from core.model.markdown.links import link
from core.play.notebook import notebook
from core.play.roster import roster
from core.storage.library import Library
from core.workspace import Workspace
from gui import preferences
from gui.app.session import AppSession
from gui.app.settings_file import settings_in
from gui.table.page import TablePage

PAGES, MOST_LAUNCHES, MOST_TIMES = 100, 0.5, 12
# Long enough for what the window does by itself after a launch.
_IDLE_MS = 4000
_CATEGORIES: tuple[PageCategory, ...] = ("place", "clue", "person", "clue")


def build(folder: Path, count: int) -> None:
    """Each page links to one of the last few, and every other page to any earlier one too."""
    dice = Random(0)
    with closing(Library(folder)) as library:
        workspace = Workspace(library)
        campaign = roster.create_campaign(workspace, "loop", "Links")
        pages = [Page(id="0", game="loop", name="The chapter", campaign=campaign, category="chapter")]
        for number in range(1, count + 1):
            cited = (dice.randint(max(0, number - 6), number - 1), dice.randrange(number) * (number % 2))
            page = Page(
                id=str(number),
                game="loop",
                name=f"The page {number}",
                campaign=campaign,
                category=_CATEGORIES[number % len(_CATEGORIES)],
                chapter="0",
                position=number,
                text="Some words to read aloud. " * 20,
                gm_text=" and ".join(link(str(other), f"the page {other}") for other in cited),
                known=number % 3 == 0,
            )
            pages.append(page)
        notebook.add_pages(workspace, *pages)


def _open(folder: Path) -> float:
    application, settings = QApplication([]), settings_in(folder)
    preferences.apply_look(settings)
    session = AppSession(Library(folder), settings)
    session.window.showNormal()
    session.window.resize(*SIZE)
    while session.deferred.left:
        application.processEvents()
    session.context.select(PAGE, "0")
    table = session.window.page
    assert isinstance(table, TablePage)
    _wait(_IDLE_MS)
    seconds = _timed(
        table.main.tabs["links"].click, lambda: table.main.links.view if table.main.links else table
    )
    session.stop()
    return seconds


def measure(scratch: Path, rounds: int, bare_launch: Callable[[], float]) -> Iterator[Line]:
    def opened(count: int) -> float:
        command = (sys.executable, "-m", __name__, str(scratch / f"links-{count}"))
        return float(subprocess.check_output(command, cwd=ROOT))

    for count in (PAGES, 10 * PAGES):
        build(scratch / f"links-{count}", count)
    samples = [(bare_launch(), opened(PAGES), opened(10 * PAGES)) for _ in range(rounds)]
    bare, usual, tenfold = map(median, zip(*samples, strict=True))
    for what, seconds, reference, limit in (
        (f"Open the links of a chapter of {PAGES} pages", usual, bare, MOST_LAUNCHES),
        ("… with ten times the pages, against that", tenfold, usual, MOST_TIMES),
    ):
        ratio = seconds / reference
        yield what, f"{seconds * 1000:.0f} ms", f"{ratio:.2f} ×", f"≤ {limit} ×", ratio <= limit


if __name__ == "__main__":
    print(_open(Path(sys.argv[1])))
