"""The pins of a map: reading, placing and removing them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.model.changes import Change, patches_between, patches_of
from core.model.documents import ListedPage, Page, PageCategory, Pin
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.text import tr
from core.model.values import MAX_ROWS
from core.play.notebook.notebook import blank_page, check_room, owner_id_of
from core.play.notebook.page_editing import owner_of
from core.play.roster.roster import named
from core.storage.errors import Unreadable
from core.workspace import Workspace

# Finer than a pixel of the largest picture.
_DECIMALS = 4
PageNames = Callable[[str], str | None]
"""Gives the title of the page of that id, or None if it is gone."""


def page_names(workspace: Workspace, arriving: Sequence[Page] = ()) -> PageNames:
    """To put pins into words: of the library's pages, in the bin or not, and of those of a file."""

    def name_of(page_id: str) -> str | None:
        with suppress(Unreadable):
            if page := workspace.find(PAGE, page_id):
                return page.name
        return next((page.name for page in arriving if page.id == page_id), None)

    return name_of


def can_pin(map_page: Page, target: Page) -> bool:
    """A map takes any other page of its own notebook."""
    return target.id != map_page.id and owner_id_of(target) == owner_id_of(map_page)


def pins_of(workspace: Workspace, page: Page) -> list[tuple[Pin, ListedPage]]:
    """Each pin with its page. One whose page is in the bin stays stored, and comes back with it."""
    if page.category != "map" or not page.pins:
        return []
    others = {one.id: one for one in workspace.listed_pages(owner_id_of(page)) if one.id != page.id}
    return [(pin, others[pin.page]) for pin in page.pins if pin.page in others]


def _with_pin(map_page: Page, page_id: str, x: float, y: float) -> Page:
    x, y = (round(max(0.0, min(1.0, fraction)), _DECIMALS) for fraction in (x, y))
    pins = {pin.page: pin for pin in map_page.pins} | {page_id: Pin(page_id, x, y)}
    if len(pins) > MAX_ROWS:
        raise Refusal(tr("A map holds {most} pins at most.", most=MAX_ROWS))
    return replace(map_page, pins=tuple(pins.values()))


def place_pin(workspace: Workspace, map_id: str, page_id: str, x: float, y: float, merge: str = "") -> None:
    """Adds the page's pin, or moves it. A point outside the picture goes to its edge.

    Successive moves with the same `merge` key, as by the arrow keys, are one Undo.
    """
    map_page, page = workspace.get(PAGE, map_id), workspace.get(PAGE, page_id)
    if not can_pin(map_page, page):
        raise Refusal(tr("Only another page of the same notebook can be pinned on a map."))
    patches = patches_between(map_page, _with_pin(map_page, page_id, x, y))
    workspace.apply(Change(tr("Pin {name}", name=named(page)), patches, merge=merge))


def pin_new_page(
    workspace: Workspace, map_id: str, category: PageCategory, name: str, x: float, y: float
) -> str:
    """Makes a page in the map's chapter and pins it, as one Undo. Returns its id."""
    map_page = workspace.get(PAGE, map_id)
    owner = owner_of(workspace, owner_id_of(map_page))
    check_room(workspace, owner.id, 1)
    page = blank_page(workspace, owner, category, name, map_page.chapter)
    patches = patches_of([(None, page), (map_page, _with_pin(map_page, page.id, x, y))])
    workspace.apply(Change(tr("Create {name}", name=named(page)), patches))
    return page.id


def remove_pin(workspace: Workspace, map_id: str, page_id: str) -> None:
    """The page itself stays."""
    map_page = workspace.get(PAGE, map_id)
    left = replace(map_page, pins=tuple(pin for pin in map_page.pins if pin.page != page_id))
    label = tr("Remove the pin of {name}", name=named(workspace.get(PAGE, page_id)))
    workspace.apply(Change(label, patches_between(map_page, left)))
