"""Where the library lives."""

import sys
from pathlib import Path

FILE_NAME = "library.db"
PORTABLE_FOLDER = "cartable-data"


def data_folder(override: str | None = None) -> Path:
    if override:
        return Path(override).expanduser().absolute()
    if getattr(sys, "frozen", False):
        program = Path(sys.executable).absolute()
        bundle = next((parent for parent in program.parents if parent.suffix == ".app"), program)
        if (bundle.parent / PORTABLE_FOLDER).is_dir():
            return bundle.parent / PORTABLE_FOLDER
    import platformdirs  # Skipped when the folder is already known.

    return platformdirs.user_data_path("Cartable", appauthor=False)


def journal_of(path: Path) -> Path:
    """Where SQLite keeps what it needs to take back an interrupted write."""
    return path.with_name(f"{path.name}-journal")
