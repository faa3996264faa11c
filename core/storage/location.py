"""Where the library lives, and what is beside the program."""

import sys
from pathlib import Path

FILE_NAME = "library.db"
BACKUP_FOLDER = "backups"
PORTABLE_FOLDER = "cartable-data"
STARTER_FOLDER = "starter"
# Beside a program that the Windows installer put there.
UNINSTALLER = "uninstall.exe"


def program_folder() -> Path | None:
    """The folder in which the user sees the program. None unless it is a frozen build."""
    if not getattr(sys, "frozen", False):
        return None
    program = Path(sys.executable).absolute()
    return next((parent for parent in program.parents if parent.suffix == ".app"), program).parent


def beside_program(name: str) -> Path | None:
    """The folder of that name, if there is one."""
    program = program_folder()
    return program / name if program and (program / name).is_dir() else None


def data_folder(override: str | None = None) -> Path:
    if override:
        return Path(override).expanduser().absolute()
    if portable := beside_program(PORTABLE_FOLDER):
        return portable
    import platformdirs  # Skipped when the folder is already known.

    return platformdirs.user_data_path("Cartable", appauthor=False)


def journal_of(path: Path) -> Path:
    """Where SQLite keeps what it needs to take back an interrupted write."""
    return path.with_name(f"{path.name}-journal")
