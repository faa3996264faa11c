"""Our two typefaces, which come as dependencies."""

from functools import cache

import fontpkg_fira_sans
import fontpkg_ibm_plex_serif
from PySide6.QtGui import QFontDatabase

TEXT_FAMILY: str = fontpkg_fira_sans.FAMILY
TITLE_FAMILY: str = fontpkg_ibm_plex_serif.FAMILY
# Static faces: Qt writes a variable font into a PDF at its default weight. A build holds only these.
FILES = (
    *(
        fontpkg_fira_sans.ROOT / "files" / f"FiraSans-{face}.ttf"
        for face in ("Regular", "Italic", "SemiBold", "Bold", "BoldItalic")
    ),
    fontpkg_ibm_plex_serif.ROOT / "files" / "IBMPlexSerif-SemiBold.ttf",
)


@cache
def load_fonts() -> None:
    """Needs a QGuiApplication."""
    for file in FILES:
        QFontDatabase.addApplicationFont(str(file))
