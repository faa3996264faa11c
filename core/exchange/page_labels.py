"""Labels for the differences between two copies of a page."""

from collections.abc import Iterator

from core.games import Games
from core.model.changes import Patch, patches_between
from core.model.documents import Page
from core.model.markdown import links
from core.model.text import DisplayText, join, tr
from core.play.notebook.notebook import CATEGORIES
from core.play.notebook.page_editing import TEXTS
from core.rules.table import Table


def _yes_or_no(value: bool) -> DisplayText:
    return tr("yes") if value else tr("no")


def _person(games: Games, page: Page) -> DisplayText:
    fields = games.of(page).people.fields(Table(), page.person) if page.person else ()
    return join(
        (tr("{field}: {change}", field=one.label, change=one.shown()) for one in fields if one.shown()), "\n"
    )


def _fields(games: Games, page: Page) -> dict[str, tuple[DisplayText, DisplayText]]:
    """By name, each one's label and value."""
    return {
        "name": (tr("Title"), page.name),
        "category": (tr("Kind of page"), CATEGORIES[page.category]),
        "text": (tr("Text") if page.character else TEXTS["text"], without_links(page.text)),
        "gm_text": (TEXTS["gm_text"], without_links(page.gm_text)),
        "known": (tr("Known to the players"), _yes_or_no(page.known)),
        "shared": (tr("Shared with the GM"), _yes_or_no(page.shared)),
        "finished": (tr("Played to its end"), _yes_or_no(page.finished)),
        "picture": (tr("Picture"), tr("a picture") if page.picture else ""),
        "person": (CATEGORIES["person"], _person(games, page)),
        "recap_sentences": (
            tr("Taken from the log"),
            join((one.words for one in page.recap_sentences), "\n"),
        ),
    }


def without_links(markdown: str) -> str:
    return links.rewritten(markdown, lambda _, label: links.as_words(label))


def page_differences(
    games: Games, ours: Page, theirs: Page
) -> Iterator[tuple[DisplayText, DisplayText, DisplayText, tuple[Patch, ...]]]:
    """A label, both values and the patches of each."""
    groups: dict[str, list[Patch]] = {}
    for patch in patches_between(ours, theirs):
        groups.setdefault("chapter" if patch.path == ("position",) else str(patch.path[0]), []).append(patch)
    here, there = _fields(games, ours), _fields(games, theirs)
    for name, patches in groups.items():
        if name == "chapter":
            moved = tr("in another chapter") if ours.chapter != theirs.chapter else tr("in another order")
            yield tr("Place in the notebook"), tr("as it is here"), moved, tuple(patches)
        elif name == "picture" and ours.picture and theirs.picture:
            yield *here[name], tr("another picture"), tuple(patches)
        else:
            yield *here[name], there[name][1], tuple(patches)
