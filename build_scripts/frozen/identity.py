"""How Windows and macOS are told the program's name, version, icon and file type."""

from typing import Any

from build_scripts.frozen import icons
from build_scripts.frozen.names import MACOS, WINDOWS, WORK
from core import __version__

BUNDLE_ID = "org.cartable.Cartable"
_FILE_TYPE = "org.cartable.document"
INFO_PLIST = {
    # Otherwise these two may be taken from cartable-cli, which is in the same bundle.
    "CFBundleExecutable": "cartable",
    "LSBackgroundOnly": False,
    "CFBundleVersion": __version__,
    # Or the system's own dialogs stay in English.
    "CFBundleLocalizations": ["en", "fr"],
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Cartable",
            "CFBundleTypeRole": "Viewer",
            "CFBundleTypeIconFile": "cartable.icns",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_FILE_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _FILE_TYPE,
            "UTTypeDescription": "Cartable",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["cartable"]},
        }
    ],
}


def icon_file() -> str | None:
    """A Linux executable has no icon: its desktop entry has."""
    if not (WINDOWS or MACOS):
        return None
    path = WORK / ("cartable.ico" if WINDOWS else "cartable.icns")
    path.write_bytes(icons.ico() if WINDOWS else icons.icns())
    return str(path)


def version_resource(program: str) -> Any:
    if not WINDOWS:
        return None
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = {
        "ProductName": "Cartable",
        "FileDescription": "Cartable",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": f"{program}.exe",
        "LegalCopyright": "MIT licence",
    }
    # US English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])],
    )
