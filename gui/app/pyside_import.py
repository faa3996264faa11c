"""Imports PySide without the parts of it that only describe its functions.

At each start, PySide compiles from source the modules behind its stubs and its messages about wrong
arguments, which is a fifth of a bare window's launch. Here they are run on first use instead. PySide does
not document them, so any version but the one that the tests run on is imported as usual.
"""

import builtins
import linecache
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

_PLAIN_IMPORT = builtins.__import__
# As `shiboken6.__version_info__` gives it. The last two parts name a pre-release.
TRIED_VERSION = (6, 12, 1, "", "")
ON_FIRST_USE = frozenset(
    f"shibokensupport.signature.{name}"
    for name in (
        "mapping",
        "errorhandler",
        "layout",
        "parser",
        "lib.enum_sig",
        "lib.pyi_generator",
        "lib.tool",
    )
)


def _run_on_first_use(name: str) -> None:
    """Not `importlib.util.LazyLoader`, whose modules PySide would run by reading their name."""
    spec = find_spec(name)
    if spec is None or (loader := spec.loader) is None:
        return
    module = sys.modules[name] = module_from_spec(spec)

    def run_and_get(attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if module.__dict__.pop("__getattr__", None):
            # PySide has renamed it since, and its loader knows only the first name.
            spec.name = name
            loader.exec_module(module)
        return getattr(module, attribute)

    module.__dict__["__getattr__"] = run_and_get
    if name.endswith(".mapping"):
        # Before it tells of wrong arguments, PySide's C++ takes this from the dictionary itself, or aborts.
        module.__dict__["update_mapping"] = lambda: run_and_get("update_mapping")()
    package, _, part = name.rpartition(".")
    setattr(sys.modules[package], part, module)


def _import(
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    for asked in ON_FIRST_USE.intersection(f"{name}.{part}" for part in fromlist or ()):
        version = getattr(sys.modules.get("shiboken6"), "__version_info__", ())
        if asked not in sys.modules and version == TRIED_VERSION:
            _run_on_first_use(asked)
    return _PLAIN_IMPORT(name, globals, locals, fromlist or (), level)


def defer_signatures() -> None:
    """For when something else will import PySide before `import_pyside` is called."""
    builtins.__import__ = _import


def import_pyside() -> None:
    defer_signatures()
    try:
        import PySide6.QtCore  # noqa: F401
    finally:
        # Not PySide's own either, which reads each module's source for a `__feature__` that we never use.
        builtins.__import__ = _PLAIN_IMPORT
        # What it had read by then.
        linecache.clearcache()
