"""The `.cartable` files that `build` is given, to hand out with the program."""

import base64
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from build_scripts.environment import TaskFailed
from core.exchange.cartable.format import SUFFIX, FileContents
from core.exchange.cartable.reader import read_file
from core.exchange.disk import safe_file_name
from core.exchange.starter import starter_files
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.storage.location import STARTER_FOLDER


def _files(given: Iterable[Path]) -> Iterator[Path]:
    for path in given:
        files = list(starter_files(path).values()) if path.is_dir() else [path]
        if not files:
            raise TaskFailed(f"{path} holds no {SUFFIX} file.")
        yield from files


def _not_for_players(contents: FileContents) -> str:
    """What the file would give away, or "" if nothing."""
    campaign = contents.campaign
    if campaign and not campaign.for_players:
        return "it is the GM's whole campaign, with its secrets. Export it for the players."
    if any(one.npc for one in contents.characters):
        return "it holds an NPC, whose sheet is among the GM's secrets."
    notebook = contents.pages_of(campaign) if campaign else ()
    if (
        (campaign and (campaign.notes or any(clock.secret for clock in campaign.clocks)))
        or any(one.gm_notes for one in contents.characters)
        or any(page.gm_text or not page.known for page in notebook)
        or any(entry.secret for entry in contents.log)
    ):
        return "it holds secrets of the GM's. Import it, then export it for the players."
    return ""


def _has_clean_pictures(path: Path, contents: FileContents) -> bool:
    """Whether reading the file left its pictures as they are written in it."""
    written = path.read_bytes()
    return all(base64.b64encode(image) in written for image in contents.pictures.values())


def checked_starter(given: Iterable[Path]) -> dict[str, Path]:
    """By the name that each will have. One that players cannot import, or must not see, stops the build."""
    chosen: dict[str, Path] = {}
    for path in _files(given):
        try:
            contents = read_file(BUILT_IN, path)
        except Refusal as refusal:
            raise TaskFailed(f"{path} cannot be handed out: {refusal}") from refusal
        if not contents.owners:
            raise TaskFailed(f"{path} holds only rules. Hand out a file for the players, which has them too.")
        if reason := _not_for_players(contents):
            raise TaskFailed(f"{path} cannot be handed out: {reason}")
        if not _has_clean_pictures(path, contents):
            raise TaskFailed(
                f"{path} cannot be handed out: its pictures may hold metadata, such as a GPS position. "
                "Import it, then export it again."
            )
        # A name that any system can unpack, and that is not hidden.
        name = safe_file_name(path.stem.lstrip("."), SUFFIX)
        if name.casefold() in map(str.casefold, chosen):
            raise TaskFailed(f"Two files would be named {name}. Rename {path}.")
        chosen[name] = path
    return chosen


def add_starter(folder: Path, files: dict[str, Path]) -> None:
    for name, source in files.items():
        (folder / STARTER_FOLDER).mkdir(exist_ok=True)
        shutil.copyfile(source, folder / STARTER_FOLDER / name)
