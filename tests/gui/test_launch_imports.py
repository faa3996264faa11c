"""An import is inside a function only to keep something costly out of a launch. These cost the most."""

import os
import subprocess
import sys

import pytest

from build_scripts.environment import ROOT
from core.games import BUILT_IN
from core.play.examples import add_played_examples
from tests.helpers import add

# Not needed until the user asks for a file, a picture, a page or paper.
HEAVY = ("PIL", "bs4", "yaml", "markdown_it", "core.exchange", "gui.files", "gui.printing")
# A library with no rulebook does without these.
OF_RULEBOOKS = ("lark", "core.games.rulebook", "core.games.own", "core.rules.house", "gui.rules")
# Made just after the first paint, or while idle.
AFTER_FIRST_PAINT = (
    *("gui.shell.left_pane.panel", "gui.log.panel", "gui.notebook", "gui.shell.commands"),
    *("gui.roll.panel", "gui.table", "gui.creation", "PySide6.QtNetwork"),
)
_UNTIL_SHOWN = """
from PySide6.QtWidgets import QApplication
from gui.main import main
QApplication.exec = lambda *_: 0
assert main() == 0
"""
_UNTIL_IDLE = """
from PySide6.QtWidgets import QApplication
from gui.main import main
def prepare(_):
    from gui.app import warming_up
    window = next(one for one in QApplication.topLevelWidgets() if one.isVisible())
    window.fill_roster(), window.menus.fill(), window.log
    list(warming_up.prepare(window))
    return 0
QApplication.exec = prepare
assert main() == 0
"""


def imported(script, *arguments, among):
    command = [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)", *map(str, arguments)]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=True)
    return set(among) & set(done.stdout.split())


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_the_first_sheet_is_shown_with_nothing_heavy_and_no_other_game(workspace, folder, game_id):
    add(workspace, game_id, "Kim")
    games = [f"core.games.{one}" for one in BUILT_IN.ids]
    among = (*HEAVY, *OF_RULEBOOKS, *AFTER_FIRST_PAINT, *games)
    found = imported(_UNTIL_SHOWN, "--data-dir", folder, among=among)
    # The Flood is built on the Loop's rules.
    assert found == {f"core.games.{game_id}", *(["core.games.loop"] if game_id == "flood" else [])}


def test_what_is_prepared_while_idle_loads_no_game_that_is_not_played(workspace, folder):
    add(workspace, "brigades", "Kim")
    add(workspace, "impact", "Iris")
    among = [f"core.games.{one}.roll" for one in BUILT_IN.ids] + ["core.games.loop"]
    found = imported(_UNTIL_IDLE, "--data-dir", folder, among=among)
    assert found == {"core.games.brigades.roll", "core.games.impact.roll"}


def test_a_table_and_its_pages_are_prepared_without_openssl(workspace, folder):
    add_played_examples(workspace)
    among = ("hashlib", "gui.notebook.page_view")
    assert imported(_UNTIL_IDLE, "--data-dir", folder, among=among) == {"gui.notebook.page_view"}


@pytest.mark.skipif(sys.platform == "win32", reason="Only QtNetwork can listen there.")
def test_a_second_start_is_waited_for_without_qtnetwork(tmp_path):
    script = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from gui.app.single_instance import SingleInstance
application, instance = QCoreApplication([]), SingleInstance(Path(sys.argv[1]))
instance.listen(print)
application.processEvents()
assert instance._socket_path().stat().st_mode & 0o777 == 0o700
instance.release()
assert not instance._socket_path().exists()
"""
    assert imported(script, tmp_path, among=("PySide6.QtNetwork",)) == set()


def test_a_formula_is_rolled_with_nothing_heavy():
    script = "from core.cli import main; assert main() == 0"
    assert imported(script, "dice", "2d6", among=(*HEAVY, "PySide6", "core.rules")) == {"core.rules"}


def test_qt_is_not_loaded_before_what_the_system_lacks_can_be_told():
    assert imported("import gui.main, gui.app.launch", among=("PySide6", "shiboken6")) == set()
