import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["FONTCONFIG_FILE"] = str(Path(__file__).with_name("fonts.conf"))
if os.name == "nt":
    # Off screen, Qt does not look for Windows' own fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

import pytest
from hypothesis import HealthCheck, settings

from build_scripts.translations import compile_french
from build_scripts.used_icons import gather_icons
from core.games import BUILT_IN
from core.model.text import set_language
from core.storage.library import Library
from core.workspace import Workspace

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


@pytest.fixture(autouse=True)
def _starts_in_english():
    set_language("en")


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
