from contextlib import closing

import pytest

from core.storage.library import Library
from core.workspace import Workspace
from tests.core.storage.support import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def workspace(folder, clock):
    with closing(Library(folder, patience=0.02)) as library:
        yield Workspace(library, clock)


@pytest.fixture
def other(workspace, clock):
    """A second program on the same library."""
    with closing(Library(workspace.library.folder, patience=0.02)) as library:
        yield Workspace(library, clock)
