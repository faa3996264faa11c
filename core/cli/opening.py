"""How every command opens the library."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from core.model.collector import collector_paused
from core.storage.library import Library
from core.storage.location import data_folder
from core.workspace import Workspace


@contextmanager
def opened(arguments: Namespace) -> Iterator[Workspace]:
    with collector_paused(), closing(Library(data_folder(arguments.data_dir))) as library:
        yield Workspace(library)
