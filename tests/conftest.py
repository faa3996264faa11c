import gc
import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["FONTCONFIG_FILE"] = str(Path(__file__).with_name("fonts.conf"))
# Or each program that a test starts would compile all the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
if os.name == "nt":
    # Off screen, Qt does not look for Windows' own fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

import pytest
from hypothesis import HealthCheck, settings

from build_scripts.translations import compile_french
from build_scripts.used_icons import gather_icons
from core.games import BUILT_IN
from core.model.text import set_language
from core.storage import schema
from core.storage.library import Library
from core.workspace import Workspace
from gui.app.pyside_import import import_pyside

# As the app does, and before pytest-qt does it the slow way.
import_pyside()
# The collector would spend its time on modules and tests, which all stay.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        compile_french()
        gather_icons()


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_wait_for_the_disk(request):
    """Only a power cut could tell. A test marked `flushed` opens its libraries as the app does."""
    open_file = schema.open_file

    def unflushed(path, patience=5.0, mode="rw"):
        connection = open_file(path, patience, mode)
        if mode != "ro":
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("flushed"):
            patch.setattr(schema, "open_file", unflushed)
        yield


@pytest.fixture(autouse=True)
def _starts_afresh():
    set_language("en")
    BUILT_IN.versions.clear()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "données d’été"


@pytest.fixture
def games():
    return BUILT_IN


@pytest.fixture
def workspace(folder, games):
    library = Library(folder, patience=0.02, games=games)
    yield Workspace(library)
    library.close()
