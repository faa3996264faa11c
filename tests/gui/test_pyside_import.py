"""The window imports PySide in its own way, which must change nothing but the time taken."""

import re
import subprocess
import sys

import pytest

from gui.app.pyside_import import TRIED_VERSION
from tests.helpers import ROOT

QUICKLY = "from gui.app.pyside_import import import_pyside; import_pyside()\n"
# Of what PySide loads, only its stub generator imports `logging`.
START = "import sys; from PySide6.QtCore import QObject, QPoint; print('logging' in sys.modules)\n"
MISUSE = """
for wrong in (lambda: QPoint("a"), lambda: QPoint().setX(), lambda: QObject(nope=1)):
    try:
        wrong()
    except (TypeError, AttributeError) as error:
        print(repr(error))
"""
HELP = "print(QPoint.setX.__doc__)\n"


def printed(script):
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return done.stdout


@pytest.mark.parametrize("script", [MISUSE + HELP, HELP + MISUSE], ids=["misuse first", "help first"])
def test_errors_and_help_are_as_usual_and_the_stub_generator_is_not_run(script):
    usual = printed(START + script)
    assert usual.startswith("True") and "Supported signatures" in usual
    assert printed(QUICKLY + START + script) == usual.replace("True", "False", 1)


@pytest.mark.parametrize("later", ["(*tried[:2], tried[2] + 1, '', '')", "(*tried[:3], 'rc', '1')"])
def test_any_other_version_is_imported_as_usual(later):
    # PySide reads its own version while it is being imported, so it is the tried one that is changed.
    other = (
        f"import gui.app.pyside_import as ours; tried = ours.TRIED_VERSION; ours.TRIED_VERSION = {later}\n"
    )
    assert printed(other + QUICKLY + START).strip() == "True"


def test_the_tried_version_is_the_locked_one_in_full():
    locked = re.search(r"(?im)^shiboken6==(\S+)", (ROOT / "requirements.lock").read_text(encoding="utf-8"))
    assert (*map(int, locked[1].split(".")), "", "") == TRIED_VERSION
