"""What a build holds. PyInstaller takes much of Qt that Cartable never loads; this leaves it out."""

import pkgutil
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePath

import PIL

from build_scripts.environment import ROOT, check_call
from build_scripts.frozen.names import LINUX, MACOS, WORK
from gui.style import fonts

Entry = tuple[str, str, str]
"""A line of PyInstaller's tables: the name in the bundle, the source, and the kind."""

# Those of `core.model.pictures.FORMATS`. EXIF is read by TIFF's, and a phone's JPEG by MPO's.
_PILLOW_CODECS = ("Png", "Jpeg", "WebP", "Gif", "Bmp", "Tiff", "Mpo")
EXCLUDED_MODULES = (
    # No network, so no OpenSSL: hashlib has its own SHA-256.
    *("ssl", "_ssl", "_hashlib", "PySide6.QtOpenGL"),
    *("bz2", "lzma", "readline", "tkinter", "unittest", "pydoc", "multiprocessing", "asyncio"),
    # Development tools that msgspec would use if it found them.
    *("attr", "attrs", "setuptools"),
    # What Beautiful Soup and Pillow would use if they found it.
    *("cchardet", "chardet", "charset_normalizer", "html5lib", "lxml", "defusedxml", "numpy", "pyarrow"),
    *(f"PIL.{name}" for name in ("ImageCms", "ImageFont", "ImageQt", "ImageShow", "ImageTk", "_avif")),
    *(
        f"PIL.{module.name}"
        for module in pkgutil.iter_modules(PIL.__path__)
        if module.name.endswith("ImagePlugin")
        and module.name.removesuffix("ImagePlugin") not in _PILLOW_CODECS
    ),
)
# PyNaCl's compiled part imports it, where PyInstaller cannot see.
HIDDEN_MODULES = ("_cffi_backend",)
_PLUGINS = {
    "platforms": ("qxcb", "qwayland", "qoffscreen", "qwindows", "qcocoa"),
    "imageformats": ("qjpeg", "qsvg", "qwebp", "qgif", "qico"),
    "iconengines": ("qsvgicon",),
    # French dead keys.
    "platforminputcontexts": ("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    "platformthemes": ("qxdgdesktopportal",),
    "printsupport": ("cupsprintersupport",),
    "wayland-shell-integration": ("xdg-shell",),
    "wayland-decoration-client": ("adwaita", "bradient"),
}
# Every Linux desktop has these, and its own copy must match its fonts, services and drivers.
_DESKTOP_LIBRARIES = re.compile(
    r"lib(fontconfig|freetype|X11|X11-xcb|stdc\+\+|gcc_s|glib-2\.0|gthread-2\.0|gobject-2\.0|gio-2\.0|dbus-1|cups)\.so"
)


def own_modules() -> list[str]:
    """All of them: games and panels are imported by name, which PyInstaller cannot follow."""
    files = [path.relative_to(ROOT) for top in ("core", "gui") for path in (ROOT / top).rglob("*.py")]
    names = {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files}
    return sorted(name for name in names if not name.endswith("__main__"))


def own_files() -> list[tuple[str, str]]:
    """Each source, and its folder in the bundle."""
    paths = [
        path
        for pattern in (
            "games/*/*",
            "icons/*",
            "locale/fr/LC_MESSAGES/*.mo",
            "manual/*/*",
            "phone/*",
            "rules/*/*",
        )
        for path in _resources(pattern)
    ]
    own = [(str(path), str(path.parent.relative_to(ROOT))) for path in paths]
    # A face stays where its package looks for it: in `PACKAGE/files`.
    return own + [(str(face), str(face.parent.relative_to(face.parents[2]))) for face in fonts.FILES]


def _resources(pattern: str) -> list[Path]:
    return sorted((ROOT / "resources").glob(pattern))


def is_wanted(name: str) -> bool:
    path = PurePath(name)
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in _PLUGINS.get(path.parent.name, ())
    if path.suffix == ".qm":
        return path.name == "qtbase_fr.qm"
    return not _DESKTOP_LIBRARIES.match(path.name)


def linked_to(binary: str) -> list[str]:
    """The libraries that it names itself, without those that they need in turn."""
    if LINUX:
        return re.findall(r"NEEDED\s+(\S+)", subprocess.check_output(["objdump", "-p", binary], text=True))
    from PyInstaller.depend.bindepend import get_imports

    return [name for name, _ in get_imports(binary)]


def reachable(binaries: Sequence[Entry], links: Callable[[str], Iterable[str]] = linked_to) -> list[Entry]:
    """What Python or Qt loads by name, and what that links to."""

    def file_name(entry: Entry) -> str:
        return PurePath(entry[0]).name.lower()

    kept = [
        entry
        for entry in binaries
        if entry[2] == "EXTENSION"
        or "plugins" in PurePath(entry[0]).parts
        or file_name(entry).startswith(("libpython3", "python3"))
    ]
    for _, source, _ in kept:
        needed = {name.lower() for name in links(source)}
        kept.extend([entry for entry in binaries if file_name(entry) in needed and entry not in kept])
    return kept


def _stripped(entry: Entry) -> Entry:
    """Python's debugging symbols outweigh its code. Qt's libraries have none."""
    name, source, kind = entry
    if "libpython" not in name and ".cpython-" not in name:
        return entry
    copy = WORK / "stripped" / name
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, copy)
    check_call("strip", "--strip-unneeded", copy)
    return name, str(copy), kind


def pruned(binaries: Sequence[Entry], files: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    wanted = [entry for entry in binaries if is_wanted(entry[0])]
    # Qt is frameworks there, which must stay whole to be signed.
    kept = wanted if MACOS else reachable(wanted)
    gone = {entry[0] for entry in binaries} - {entry[0] for entry in kept}
    others = [entry for entry in files if is_wanted(entry[0]) and entry[1] not in gone]
    return list(map(_stripped, kept)) if LINUX else kept, others
