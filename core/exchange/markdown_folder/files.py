"""Lists a folder's files, and reads them. A name written in a note is only ever looked up in that list."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from core.exchange.cartable.format import MAX_BYTES
from core.exchange.text_files import decode_text
from core.model.errors import Refusal
from core.model.pictures import clean_picture
from core.model.progress import Progress
from core.model.prose.typed_text import TERMINAL_CODE, natural_key
from core.model.text import DisplayText, fold, tr
from core.play.random_tables.spreadsheets import from_file
from core.storage.errors import disk_cause

NOTE_SUFFIXES = (".md", ".markdown")
# A file of these is a random table, if it is chosen by itself and not as part of a folder.
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
MAX_FILES = 50_000
_MAX_NOTE_BYTES = 20_000_000
# Notion ends the name of each file and folder with its page's id.
_NOTION_ID = re.compile(r"(?<=\S) +[0-9a-f]{32}$")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:[/\\]|(data|file|mailto):|[/\\]{2}", re.IGNORECASE)


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        # Reading it will fail too, and say why.
        return False


def is_markdown(path: Path) -> bool:
    """Whether it is imported as pages."""
    return path.suffix.lower() in (*NOTE_SUFFIXES, *TABLE_SUFFIXES) or is_folder(path)


def tidy(words: str) -> str:
    """macOS stores an accent apart from its letter, and a file's name can hold any byte."""
    return unicodedata.normalize("NFC", _CONTROL.sub("", TERMINAL_CODE.sub("", words)))


def title_of(name: str) -> str:
    """The title for a folder's name, or for a file's without its suffix."""
    return _NOTION_ID.sub("", tidy(name))


def _natural_order(path: PurePosixPath) -> list[str]:
    return [natural_key(fold(name)) for name in (*path.parts[:-1], path.stem)]


class Folder:
    def __init__(self, root: Path, progress: Progress, chosen: Iterable[Path] | None = None) -> None:
        """With `chosen`, only these notes of it come in, and pictures are looked for one folder down."""
        self.root = Path(os.path.realpath(root))
        self.name = tidy(self.root.name)
        self.refused: list[tuple[PurePosixPath, DisplayText]] = []
        self.others: list[PurePosixPath] = []
        self._by_name: dict[str, list[PurePosixPath]] = {}
        found = []
        for count, path in enumerate(self._listed(deep=chosen is None)):
            progress(0, 0)
            if count >= MAX_FILES and chosen is None:
                raise Refusal(tr("a folder holds {most} files at most", most=MAX_FILES))
            if path.suffix.lower() in NOTE_SUFFIXES:
                found.append(path)
            elif path.suffix.lower() in PICTURE_SUFFIXES:
                self._by_name.setdefault(name_key(path.name), []).append(path)
            else:
                self.others.append(path)
        if chosen is not None:
            found, self.refused, self.others = list({PurePosixPath(one.name) for one in chosen}), [], []
        self.notes = sorted(found, key=lambda path: (len(path.parts) > 1, _natural_order(path), path))

    def _listed(self, deep: bool) -> Iterator[PurePosixPath]:
        def unreadable(error: OSError) -> None:
            self.refused.append((self._within(error.filename), disk_cause(error)))

        for folder, folders, names in os.walk(self.root, onerror=unreadable):
            here, kept = self._within(folder), []
            for name in (*folders, *names):
                # Obsidian's settings and bin, and what systems leave behind.
                if name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini"):
                    continue
                if not Path(os.path.realpath(Path(folder, name))).is_relative_to(self.root):
                    self.refused.append((here / name, tr("it is a link that leads out of the folder")))
                elif name not in folders:
                    yield here / name
                elif deep or not here.parts:
                    kept.append(name)
            folders[:] = kept

    def _within(self, path: str) -> PurePosixPath:
        return PurePosixPath(Path(path).relative_to(self.root).as_posix())

    def picture_named(self, written: str, note: PurePosixPath) -> PurePosixPath | None:
        name = name_key(written.replace("\\", "/").rpartition("/")[2])
        return nearest(written, note, self._by_name.get(name, ()))

    def _bytes(self, path: PurePosixPath, most: int) -> bytes:
        try:
            # A pipe would never end.
            if (self.root / path).exists() and not (self.root / path).is_file():
                raise Refusal(tr("it is not an ordinary file"))
            if (self.root / path).stat().st_size > most:
                raise Refusal(tr("a file is {most} MB at most", most=most // 10**6))
            return (self.root / path).read_bytes()
        except OSError as error:
            raise Refusal(disk_cause(error)) from error

    def text(self, path: PurePosixPath, remarks: list[DisplayText]) -> str:
        """As Markdown, even for a spreadsheet's file."""
        text = decode_text(self._bytes(path, _MAX_NOTE_BYTES), remarks)
        text = tidy(re.sub("\r+\n|[\r\v\f\x85\u2028\u2029]", "\n", text))
        if path.suffix.lower() in TABLE_SUFFIXES:
            return f"---\nkind: table\n---\n{from_file(text, path)}"
        return text

    def picture(self, path: PurePosixPath) -> bytes:
        return clean_picture(self._bytes(path, MAX_BYTES))


def name_key(name: str) -> str:
    return " ".join(tidy(name).casefold().split())


def nearest(written: str, note: PurePosixPath, candidates: Iterable[PurePosixPath]) -> PurePosixPath | None:
    """Among the files of that name, the one that a note means: from its own folder, the top, or anywhere."""
    if _OUTSIDE.match(written):
        return None
    folder = posixpath.dirname(written.replace("\\", "/"))
    by_folder = {
        name_key(str(one.parent)): one for one in sorted(candidates, key=lambda one: -len(one.parts))
    }
    for start in (str(note.parent), "."):
        if found := by_folder.get(
            name_key(posixpath.normpath(posixpath.join(start, folder.lstrip("/") or ".")))
        ):
            return found
    wanted = f"/{name_key(folder)}"
    # A subfolder of a vault may be what is imported: the path then starts above it.
    ending = (
        one
        for key, one in reversed(by_folder.items())
        if not folder
        or f"/{key}".endswith(wanted)
        or (".." not in folder and folder[0] != "/" and (key == "." or wanted.endswith(f"/{key}")))
    )
    return next(ending, None)
