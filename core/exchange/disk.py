"""Writes files whole or not at all, under names that every system takes."""

import os
import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path

from core.model.errors import Refusal
from core.model.text import say, tr
from core.storage import drafts, schema
from core.storage.errors import disk_cause

# Leaves room, within the usual 255 bytes, for a number and a suffix.
_LONGEST_STEM = 120
_RESERVED = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def write_atomically(path: Path, content: bytes) -> None:
    """Afterwards the file is the new one, whole, or else the old one, untouched. Never replaces a library."""
    # Through a link, it is the file that is replaced, not the link.
    target = Path(os.path.realpath(path))
    try:
        if target.is_file() and _is_library(target):
            raise Refusal(tr("{file} is a library or a backup. Choose another name.", file=path))
        _write(target, content)
    except OSError as error:
        raise not_written(path, error) from error


def not_written(path: Path, error: OSError) -> Refusal:
    return Refusal(tr("{file} could not be written: {cause}.", file=path, cause=disk_cause(error)))


def _is_library(path: Path) -> bool:
    """By its name, since it may be damaged, or by its first bytes, since it may have been renamed."""
    named = path.suffix.lower() in (".db", ".db-journal", ".cartable-backup")
    return named or schema.application_id_in(path) is not None


def _write(path: Path, content: bytes) -> None:
    old = path.stat() if path.exists() else None
    if old:
        if not stat.S_ISREG(old.st_mode):
            # A pipe or a device is written to, never replaced. A folder raises.
            path.write_bytes(content)
            return
        if not os.access(path, os.W_OK):
            raise PermissionError(13, "read-only")
    draft = path.with_name(f".cartable-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(old.st_mode))
        drafts.move(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def safe_file_name(name: str, suffix: str) -> str:
    """A user's words as a file name for Windows, macOS and Linux. `suffix` includes its dot."""
    letters = (
        " " if letter in '<>:"/\\|?*' or not letter.isprintable() else letter
        for letter in unicodedata.normalize("NFC", name[:1000])
    )
    stem = " ".join("".join(letters).split()).lstrip(".- ")
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip(". ") or say("Unnamed")
    return ("_" if _RESERVED.match(stem) else "") + stem + suffix
