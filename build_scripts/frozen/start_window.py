"""The frozen `cartable`."""

import gc
import os
import sys
from collections.abc import MutableMapping


def restore_environment(variables: MutableMapping[str, str]) -> None:
    """A file manager that we open would load the bundle's libraries, and break.

    We lose nothing: the loader read its path as the process began, and Qt has a qt.conf.
    """
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        variables.pop(name, None)
    if "LD_LIBRARY_PATH_ORIG" in variables:
        variables["LD_LIBRARY_PATH"] = variables.pop("LD_LIBRARY_PATH_ORIG")


if __name__ == "__main__":
    from gui.main import main

    # `before_qt` turned it off. All that was made since is kept, and need not be searched for garbage.
    gc.freeze()
    gc.enable()
    if sys.platform == "linux":
        restore_environment(os.environ)
    sys.exit(main())
