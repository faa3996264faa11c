"""The Windows installer, made by NSIS from the folder build."""

import os
import shutil
from pathlib import Path, PureWindowsPath

from build_scripts.environment import check_call
from build_scripts.frozen import icons
from build_scripts.frozen.quick_start import PAGES
from core import __version__
from core.storage.location import UNINSTALLER

_SCRIPT = Path(__file__).with_suffix(".nsi")


def find_nsis() -> str | None:
    """Its own installer does not put it on the PATH."""
    return shutil.which("makensis") or shutil.which(
        "makensis", path=os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    )


def file_lists(folder: Path) -> str:
    """The part of the script that depends on what the folder holds."""

    def installed(path: Path) -> str:
        # A lone $ would start a variable.
        return '"$INSTDIR\\' + str(PureWindowsPath(path)).replace("$", "$$") + '"'

    paths = sorted(path.relative_to(folder) for path in folder.rglob("*"))
    files = [path for path in paths if (folder / path).is_file()]
    folders = [path for path in paths if (folder / path).is_dir()]
    lines = [
        f"!define KIBIBYTES {sum((folder / file).stat().st_size for file in files) // 1024}",
        *(f'!define QUICK_START_{language} "{page.file_name}"' for language, page in PAGES.items()),
        "!macro InstallFiles",
        *(f"CreateDirectory {installed(path)}" for path in folders),
        *(f'File "/oname={installed(file)[1:]} "${{FOLDER}}\\{PureWindowsPath(file)}"' for file in files),
        "!macroend",
        "!macro RemoveFiles",
        *(f"Delete {installed(file)}" for file in files),
        "!macroend",
        "!macro RemoveFolders",
        *(f"RMDir {installed(path)}" for path in reversed(folders)),
        "!macroend",
    ]
    return "\n".join(lines) + "\n"


def write_installer(nsis: str, folder: Path, out: Path, work: Path) -> None:
    lists, icon = work / "installer-files.nsh", work / "installer.ico"
    lists.write_text(file_lists(folder), encoding="utf-8-sig")
    icon.write_bytes(icons.ico())
    picture = work / "installer.bmp"
    icons.side_picture().save(str(picture))
    defined = {
        "FOLDER": folder,
        "LISTS": lists,
        "OUT": out,
        "ICON": icon,
        "PICTURE": picture,
        "VERSION": __version__,
        "NUMBERS": ".".join((*__version__.split(".")[:3], "0")),
        "UNINSTALLER": UNINSTALLER,
    }
    definitions = (f"-D{name}={value}" for name, value in defined.items())
    check_call(nsis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, _SCRIPT)
