import pytest

from gui import preferences
from tests.gui.driver import Driver


@pytest.fixture
def app(qtbot, folder):
    """The real window over an empty library, in English. See `Driver`."""
    driver = Driver(qtbot, folder)
    yield driver
    driver.quit()
    preferences.apply_language("en")
