"""The `.cartable` files that `build` is given, to hand out with the program."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from build_scripts.environment import TaskFailed
from core.exchange.cartable.format import SUFFIX
from core.exchange.cartable.reader import read_file
from core.exchange.disk import safe_file_name
from core.exchange.starter import starter_files
from core.model.errors import Refusal
from core.storage.location import STARTER_FOLDER


def _files(given: Iterable[Path]) -> Iterator[Path]:
    for path in given:
        files = list(starter_files(path).values()) if path.is_dir() else [path]
        if not files:
            raise TaskFailed(f"{path} holds no {SUFFIX} file.")
        yield from files


def checked_starter(given: Iterable[Path]) -> dict[str, Path]:
    """By the name that each will have. A file that players could not import stops the build."""
    chosen: dict[str, Path] = {}
    for path in _files(given):
        try:
            campaign = read_file(path).campaign
        except Refusal as refusal:
            raise TaskFailed(f"{path} cannot be handed out: {refusal}") from refusal
        # A name that any system can unpack, and that is not hidden.
        name = safe_file_name(path.stem.lstrip("."), SUFFIX)
        if name.casefold() in map(str.casefold, chosen):
            raise TaskFailed(f"Two files would be named {name}. Rename {path}.")
        if campaign and not campaign.for_players:
            print(
                f"Warning: {path.name} is the GM's whole campaign. Players will have its secrets.", flush=True
            )
        chosen[name] = path
    return chosen


def add_starter(folder: Path, files: dict[str, Path]) -> None:
    for name, source in files.items():
        (folder / STARTER_FOLDER).mkdir(exist_ok=True)
        shutil.copyfile(source, folder / STARTER_FOLDER / name)
