"""What becomes of a page when its file is imported again."""

import hashlib
import os
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from core.exchange.markdown_folder.fingerprint import FOLDER, file_digest, fingerprint, imported_fingerprint
from core.exchange.markdown_folder.reader import ReadPage
from core.model.documents import Page
from core.model.errors import Refusal
from core.model.markdown import links
from core.model.pictures import clean_picture
from core.model.text import say
from core.model.values import MAX_ROWS, MAX_TEXT
from core.play.notebook.maps import pins_of
from core.workspace import Workspace

Outcome = Literal["added", "updated", "withheld", "same", "conflict", "binned"]
"""A page is "withheld" when it was updated except for what players already see of it."""


def outcome_of(workspace: Workspace, here: Page | None, read: ReadPage) -> tuple[Outcome, Page]:
    """The page to store, given the one that is `here`, if any, and what was read from its file.

    What changed in the file alone is taken. What players know, and where a page is filed, stay.
    """
    if here is None:
        return "added", _stamped(read.page, read)
    if here.deleted is not None:
        return "binned", here
    if here.pins and not read.exported:
        # Only an export holds pins: they neither conflict with another file nor go with it.
        outcome, page = outcome_of(workspace, replace(here, pins=()), read)
        return outcome, replace(page, pins=here.pins)
    digest, exported, source = file_digest(here), read.exported, read.page.source
    assert source is not None
    if read.digest == FOLDER and digest != FOLDER:
        return "same", here
    former = here.source
    if former and former.path != source.path and not exported:
        # A copy of a file does not take its page from the original, but a file that was moved does.
        if digest == read.digest and os.path.lexists(former.path):
            return "same", here
        here = replace(here, source=replace(former, path=source.path))
    # Format 2 made each folder a chapter apart, whatever its depth.
    if not (former or exported or here.chapter or here.known) and here.category == "chapter":
        here = replace(here, chapter=read.page.chapter)
    # An export and the file that the page first came from are no base for each other.
    base = "" if former and (former.read_as == "export") != bool(exported) else imported_fingerprint(here)
    if not (former or exported):
        # Its text was the players', and the file is to be read again by today's rules.
        here = replace(here, source=replace(source, withheld=True))
    new = _in_place_of(workspace, here, read)
    ours, theirs, bases = fingerprint(here), fingerprint(new), (base, exported.get("fingerprint"))
    if theirs in (ours, exported.get("fingerprint")) or _is_untouched_old_export(here, new, exported):
        return "same", here
    # Imported apart from its folder, an unchanged file finds fewer of its links and pictures.
    unchanged = theirs == base or (digest == read.digest and _reached(new) <= _reached(here))
    read_alike = former is not None and former.read_as == source.read_as and not former.withheld
    if unchanged and (here.known or read_alike):
        return "same", here
    if ours not in bases:
        return "same" if unchanged or digest == read.digest else "conflict", here
    if not here.known:
        return "updated", _stamped(new, read)
    kept = _as_players_know_it(here, new)
    if len(kept.gm_text) > MAX_TEXT:
        return "conflict", here
    if kept == new:
        return "updated", _stamped(new, read)
    # Once the page is taken back from the players, the same file is imported whole.
    return "withheld", _stamped(kept, read, withheld=True)


def _stamped(page: Page, read: ReadPage, withheld: bool = False) -> Page:
    """The page, noting what it was imported from. An export does not take it from the file it came from."""
    source = read.page.source
    assert source is not None
    path = page.source.path if page.source and read.exported else source.path
    source = replace(source, path=path, withheld=withheld)
    return replace(page, source=source, imported=f"{read.digest} {fingerprint(page)}")


def _reached(page: Page) -> set[str]:
    pinned = (pin.page for pin in page.pins)
    return {page.picture, *pinned, *links.linked_ids(f"{page.text}\n{page.gm_text}")} - {""}


def _in_place_of(workspace: Workspace, here: Page, read: ReadPage) -> Page:
    """The page, with all that its file holds."""
    new = read.page
    keeps_picture = read.lacks_picture and not new.picture
    if here.picture and new.picture not in ("", here.picture):
        # An earlier release stored pictures with their metadata.
        with suppress(Refusal):
            cleaned = clean_picture(workspace.picture(here.picture) or b"")
            keeps_picture = hashlib.sha256(cleaned).hexdigest() == new.picture
    # An export names each link's target as it is called now, which may be a secret.
    text = _with_stored_labels(new.text, here.text) if read.exported else new.text
    # An export leaves out the pins of pages in the bin.
    listed = set() if read.lacks_pins else {pin.page for pin, _ in pins_of(workspace, here)}
    pins = {pin.page: pin for pin in here.pins if pin.page not in listed} | {
        pin.page: pin for pin in new.pins
    }
    return replace(
        here,
        name=new.name,
        category="chapter" if here.category == "chapter" else new.category,
        text=text,
        gm_text=new.gm_text,
        picture=here.picture if keeps_picture else new.picture,
        person=new.person,
        pins=tuple(pins.values())[:MAX_ROWS],
    )


def _with_stored_labels(exported: str, stored: str) -> str:
    """A link that an export wrote with its stored label reads back as its author's own words, and is not."""
    before = set(links.found_in(stored))

    def as_before(link: links.Link) -> links.Link:
        following = link._replace(own_words=False)
        return following if following in before and link not in before else link

    return links.relabelled(links.replaced(exported, as_before), links.labels(stored))


def _is_untouched_old_export(here: Page, new: Page, exported: dict[str, str]) -> bool:
    """An earlier release left the players' text unmarked, so that it is now read as the GM's."""
    if not exported or exported["public"]:
        return False
    both = "\n\n".join(filter(None, (here.text.strip("\n"), here.gm_text.strip("\n"))))
    return fingerprint(new) == fingerprint(replace(here, text="", gm_text=both))


def _as_players_know_it(here: Page, new: Page) -> Page:
    """The new page, with all that players see of it now. The GM gets the rest."""
    shown = set(here.text.split("\n\n"))
    waiting = [one for one in (new.name,) if one != here.name]
    waiting += [one for one in new.text.split("\n\n") if one.strip() and one not in shown]
    heading = [f"## {say('New in the file, and not shown to the players')}"] if waiting else []
    gm_text = "\n\n".join(filter(None, (new.gm_text, *heading, *waiting)))
    return replace(
        new,
        name=here.name,
        category=here.category,
        picture=here.picture,
        pins=here.pins,
        text=here.text,
        gm_text=gm_text,
    )
