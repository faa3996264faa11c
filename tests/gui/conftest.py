import pytest

from gui import preferences
from tests.gui.driver import Driver


@pytest.fixture
def app(qtbot, folder, games):
    """The real window over an empty library, in English. See `Driver`."""
    driver = Driver(qtbot, folder, games)
    yield driver
    driver.quit()
    preferences.apply_language("en")
