"""The self-test passes on the real app, and fails on each kind of fault that it is there to find."""

import subprocess
import sys

import pytest

from build_scripts.environment import ROOT

SCRIPT = """
import sys
from pathlib import Path
import resources
from gui.app import self_test
from gui.main import main
{fault}
sys.exit(main(["--lang", "{language}", "--self-test"]))
"""

FAULTS = {
    "an error in a slot that changes nothing else": (
        "from gui.app.session import AppSession\n"
        "made = AppSession._new_window\n"
        "AppSession._new_window = lambda self: self.context.changed.connect(lambda _: 1 / 0) and made(self)",
        "ZeroDivisionError",
    ),
    "a roll button that does nothing": (
        "from gui.sheet.page import SheetPage\nSheetPage.roll = lambda self: None",
        "a finished roll",
    ),
    "a library that forgets": (
        "opened = self_test.Library\n"
        "folders = iter('ab')\n"
        "self_test.Library = lambda folder, patience: opened(folder / next(folders), patience)",
        "the same character after reopening",
    ),
    "a dialog that nobody asked for": (
        "from gui.sheet.page import SheetPage\n"
        "from gui.widgets.windows.dialogs import inform\n"
        "SheetPage.roll = lambda self: inform(self, 'Surprise', '')",
        "Unexpected dialog: Surprise",
    ),
    "a window that never answers": (
        "import time\n"
        "from gui.sheet.page import SheetPage\n"
        "self_test.MOST_SECONDS = 1\n"
        "SheetPage.roll = lambda self: time.sleep(3600)",
        "Timeout",
    ),
    "no French from Qt": (
        "from PySide6.QtCore import QTranslator\nQTranslator.load = lambda *_: False",
        "s French",
    ),
    "no icon": (
        "import core.model.text\ncore.model.text._catalogue('fr')\nresources.FOLDER = Path('nowhere')",
        "the SVG icon",
    ),
    "a face left out": (
        "from gui.style import fonts\nfonts.FILES = (*fonts.FILES[:-2], Path('Gone.ttf'), fonts.FILES[-1])",
        "the font Gone.ttf",
    ),
    "an icon left out": ("from gui.widgets import icons\ndel icons.sources()['dices']", "'dices'"),
    "an icon that draws nothing": (
        "from gui.widgets import icons\nicons.sources()['dices'] = '<svg/>'",
        "the icon dices",
    ),
    "a seal that does not open": (
        "from nacl.secret import SecretBox\nSecretBox.decrypt = lambda *_: b''",
        "a sealed letter to open",
    ),
    "a worker that does not start": (
        "self_test._Trial.play = lambda *_: None\nsys.executable = 'nowhere'",
        "the worker to send",
    ),
    "a module left out": (
        "self_test._Trial.play = lambda *_: None\nsys.modules['gui.recovery.bin'] = None",
        "gui.recovery.bin",
    ),
}


def run(fault="", language="en"):
    command = [sys.executable, "-X", "utf8", "-c", SCRIPT.format(fault=fault, language=language)]
    return subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=300
    )


def test_it_passes_and_says_so_in_the_users_language():
    done = run(language="fr")
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[:3] == ["loop...", "brigades...", "impact..."]
    assert "Autotest réussi." in done.stdout


@pytest.mark.parametrize("name", FAULTS)
def test_it_fails(name):
    fault, finding = FAULTS[name]
    done = run(fault)
    assert done.returncode == 1
    assert finding in done.stderr
    assert "passed" not in done.stdout
