"""Choosing what a new pin opens: a page of the notebook, or one to create."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from core.model.documents import Page, PageCategory, shown_name
from core.model.text import excerpt, fold, join, tr
from core.play.notebook import maps, notebook
from core.workspace import Workspace
from gui.form.picker import creations
from gui.widgets.windows.search import Offer, SearchDialog

_MOST_OFFERED = 50
_CREATED: tuple[PageCategory, ...] = ("place", "person", "clue", "note", "map")


def pin_dialog(parent: QWidget, workspace: Workspace, map_page: Page, spot: QPointF) -> SearchDialog:
    """`spot` is in fractions of the picture. A page that is already pinned moves there."""
    place = partial(maps.place_pin, workspace, map_page.id, x=spot.x(), y=spot.y())
    create = partial(maps.pin_new_page, workspace, map_page.id, x=spot.x(), y=spot.y())
    pinned = {pin.page for pin in map_page.pins}
    pages = sorted(
        (one for one in workspace.listed_pages(notebook.owner_id_of(map_page)) if one.id != map_page.id),
        key=lambda one: (one.id in pinned, one.category != "place", one.chapter != map_page.chapter),
    )

    def offers_for(typed: str) -> list[Offer]:
        title, wanted = typed.strip(), fold(typed.strip())
        found = [one for one in pages if all(word in fold(one.name) for word in wanted.split())]
        found.sort(key=lambda one: (fold(one.name) != wanted or not wanted, one.category == "chapter"))
        offers: list[Offer] = [
            (join((shown_name(one.name), notebook.CATEGORIES[one.category])), partial(place, one.id))
            for one in found[:_MOST_OFFERED]
        ]
        if title and not (found and fold(found[0].name) == wanted):
            words = creations(excerpt(title, 40))
            # A chapter is often named after a place, and seldom pinned.
            at = sum(one.category != "chapter" for one in found[:_MOST_OFFERED])
            offers[at:at] = [(words[kind], partial(create, kind, title)) for kind in _CREATED]
        return offers

    hint = tr("The title of a page, or of a new one")
    return SearchDialog(parent, tr("New pin"), hint, tr("Pin it"), offers_for)
