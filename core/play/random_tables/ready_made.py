"""The tables that a game brings, in `resources/games/ID/tables.toml`. They become ordinary pages."""

from msgspec import Struct
from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.documents import Page, new_id
from core.model.markdown import links
from core.model.text import say, tr
from core.model.values import Stored
from core.play.notebook import notebook
from core.play.roster.players_copy import has_gm_side
from core.rules import content
from core.workspace import Workspace


class ReadyTable(Stored, frozen=True):
    """Either rows, or full names."""

    title: str
    rows: tuple[str, ...] = ()
    # Ends the titles of the two tables that full names draw from.
    setting: str = ""
    # By default, those that the game's guide suggests.
    first_names: tuple[str, ...] = ()
    surnames: tuple[str, ...] = ()


class _Tables(Stored, frozen=True):
    tables: tuple[ReadyTable, ...]


class _Ideas(Struct, frozen=True):
    names: tuple[str, ...]


def offered(page: Page) -> tuple[ReadyTable, ...]:
    """Its game's tables, while nothing is written on the page."""
    found = None if (page.text + page.gm_text).strip() else content.read_if_any(page.game, "tables", _Tables)
    return found.tables if found else ()


def fill(workspace: Workspace, page: Page, table: ReadyTable) -> None:
    """Writes the rows on the page, and adds the tables that they draw from, as one Undo."""
    side = "gm_text" if has_gm_side(workspace, page) else "text"

    def with_rows(blank: Page, rows: tuple[str, ...]) -> Page:
        return replace(blank, **{side: "\n".join(f"- {row}" for row in rows)})

    parts: list[Page] = []
    if table.surnames:
        first_names = table.first_names or content.read(page.game, "ideas", _Ideas).names
        titles = say("First names"), say("Surnames")
        for title, names in zip(titles, (first_names, table.surnames), strict=True):
            name = f"{title} ({table.setting})" if table.setting else title
            position = page.position + (len(parts) + 1) / 4
            blank = Page(id=new_id(), game=page.game, name=name, category="table", position=position)
            placed = replace(blank, campaign=page.campaign, character=page.character, chapter=page.chapter)
            parts.append(with_rows(placed, names))
    notebook.check_room(workspace, notebook.owner_id_of(page), len(parts))
    rows = table.rows or (" ".join(links.link(one.id, one.name) for one in parts),)
    filled = with_rows(replace(page, name=page.name if page.name.strip() else table.title), rows)
    patches = patches_of([(page, filled), *((None, one) for one in parts)])
    workspace.apply(Change(tr("Create {name}", name=table.title), patches))
