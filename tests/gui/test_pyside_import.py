"""The window imports PySide in its own way, which must change nothing but the time taken."""

import subprocess
import sys

from tests.helpers import ROOT

QUICKLY = "from gui.app.pyside_import import import_pyside; import_pyside()\n"
MISUSE = """
import sys
from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QColor
print("logging" in sys.modules)
for wrong in (lambda: QPoint("a"), lambda: QColor().setRed(), lambda: QObject(nope=1)):
    try:
        wrong()
    except (TypeError, AttributeError) as error:
        print(repr(error))
print(QColor.setRed.__doc__)
"""


def printed(script):
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return done.stdout.splitlines()


def test_wrong_arguments_are_told_as_usual_and_the_stub_generator_is_not_run():
    usual, ours = printed(MISUSE), printed(QUICKLY + MISUSE)
    # Of what PySide loads, only the stub generator imports `logging`.
    assert (usual[0], ours[0]) == ("True", "False")
    assert "Supported signatures" in usual[1]
    assert ours[1:] == usual[1:]
