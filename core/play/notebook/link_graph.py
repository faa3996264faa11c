"""A chapter's places, people, clues and characters, joined by the links that their texts and sheets hold."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.model.documents import AnyCharacter, Page, PageCategory, shown_name
from core.model.markdown import links
from core.model.rows import linking_rows
from core.model.text import DisplayText, excerpt, in_mid_sentence, join, tr, trc
from core.play.notebook.contents import chapters_by_page, in_reading_order
from core.play.notebook.notebook import CATEGORIES
from core.play.roster.players_copy import runs_campaign
from core.play.roster.title_links import title_finder
from core.workspace import Workspace

Meaning = Literal["found", "leads", "plain"]
Category = PageCategory | Literal["character"]
_SITES = ("place", "person")


class Node(Struct, frozen=True):
    id: str
    name: str
    category: Category
    known: bool
    # A page of another chapter.
    outside: bool
    # What the GM may want to mend.
    advice: DisplayText = ""


class Edge(Struct, frozen=True):
    """It goes from a place or a person to the clue found there, and from a clue to where that leads."""

    start: str
    end: str
    meaning: Meaning
    # Players know both ends, and have found the clue or can read the link.
    known: bool
    # What a character's sheet says of the other end.
    words: str = ""

    @property
    def label(self) -> DisplayText:
        labels = {"found": trc("link", "found here"), "leads": trc("link", "leads to")}
        return labels.get(self.meaning, self.words)


class LinkGraph(Struct, frozen=True):
    # By id: the pages in the notebook's order, then the characters.
    nodes: Mapping[str, Node]
    # One at most between two nodes.
    edges: Sequence[Edge]

    def advised(self) -> list[Node]:
        """Those that have advice: the clues, then the places that players have yet to find."""
        found = (node for node in self.nodes.values() if node.advice)
        return sorted(found, key=lambda node: (node.known, node.category != "clue"))

    def in_words(self, node_id: str) -> DisplayText:
        """The node and each of its links, in sentences."""
        node = self.nodes[node_id]
        about = (
            node.name,
            tr("Character") if node.category == "character" else CATEGORIES[node.category],
            "" if node.known else tr("Unknown to players"),
            tr("In another chapter") if node.outside else "",
        )
        edges = (self._sentence(edge) for edge in self.edges if node_id in (edge.start, edge.end))
        return join((join(about), *edges, node.advice), "\n")

    def _sentence(self, edge: Edge) -> DisplayText:
        start, end = self.nodes[edge.start], self.nodes[edge.end]
        if edge.meaning == "found" and start.category == "person":
            return tr("“{clue}” comes from {name}.", clue=end.name, name=in_mid_sentence(start.name))
        if edge.meaning == "found":
            return tr("“{clue}” is found here: {name}.", clue=end.name, name=in_mid_sentence(start.name))
        if edge.meaning == "leads":
            return tr("“{clue}” leads to {name}.", clue=start.name, name=in_mid_sentence(end.name))
        linked = tr(
            "A link joins {one} and {other}.",
            one=in_mid_sentence(start.name),
            other=in_mid_sentence(end.name),
        )
        return join((linked, edge.words), " ")


def chapter_of(workspace: Workspace, campaign_id: str, page_id: str) -> str | None:
    """The page itself if it is a chapter, or else the one that it is filed under."""
    listed = workspace.listed_pages(campaign_id)
    if any(page.id == page_id and page.category == "chapter" for page in listed):
        return page_id
    return chapters_by_page(listed).get(page_id)


def link_graph(workspace: Workspace, campaign_id: str, chapter_id: str | None) -> LinkGraph:
    """Of all that the chapter holds and what is linked with it, or with None of the whole notebook."""
    every_page, for_gm = workspace.pages(campaign_id), runs_campaign(workspace, campaign_id)
    pages = {page.id: page for page in every_page if page.category in (*_SITES, "clue")}
    own = pages.keys() & {page.id for page in in_reading_order(every_page, chapter_id)}
    party = workspace.table(campaign_id).characters
    known = {one.id: one.known or not for_gm for one in pages.values()} | {
        one.id: not one.npc for one in party
    }
    categories = {one.id: one.category for one in pages.values()}

    pairs: dict[frozenset[str], Edge] = {}
    for start, end, readable, words in _written(workspace, campaign_id, list(pages.values()), party):
        if start != end and end in known and (start in own or end in own):
            meaning = _meaning(categories.get(start), categories.get(end))
            seen = known[start] and known[end] and (readable or meaning == "found" or not for_gm)
            edge, pair = Edge(start, end, meaning, seen, words), frozenset((start, end))
            other = pairs.get(pair, edge)
            # A clue that links back to where it lies does not lead there.
            kept = max(other, edge, key=lambda one: (one.meaning == "found", bool(one.words)))
            pairs[pair] = replace(kept, known=seen or other.known)

    arriving = Counter(edge.end for edge in pairs.values() if edge.meaning != "plain")
    pinned = {pin.page for page in every_page if page.category == "map" for pin in page.pins}
    shown = own.union(*pairs)
    nodes = {}
    documents: list[Page | AnyCharacter] = [*pages.values(), *party]
    for one in documents:
        if one.id in shown:
            name = excerpt(shown_name(one.name), 120)
            category: Category = one.category if isinstance(one, Page) else "character"
            advised = for_gm and one.id in own and not (category == "clue" and one.id in pinned)
            advice = _advice(name, category, arriving[one.id]) if advised else ""
            nodes[one.id] = Node(
                one.id, name, category, known[one.id], one.id in pages and one.id not in own, advice
            )
    return LinkGraph(nodes, list(pairs.values()))


def _written(
    workspace: Workspace, campaign_id: str, pages: Sequence[Page], party: Sequence[AnyCharacter]
) -> Iterator[tuple[str, str, bool, str]]:
    """Of each link: its two ends, whether it is outside the GM's text, and a sheet's words for it."""
    id_of = title_finder(workspace, campaign_id)
    for page in pages:
        for text, readable in ((page.text, True), (page.gm_text, False)):
            for target in links.linked_ids(links.with_titles_linked(text, id_of)):
                yield page.id, target, readable, ""
    names = {page.id: page.name for page in pages}
    for character in party:
        for _, row in linking_rows(character.sheet):
            if row.link:
                target = id_of(row.link) or row.link
                words = [one for one in row.texts().values() if one.strip() not in ("", names.get(target))]
                yield character.id, target, True, excerpt(words[-1], 200) if words else ""


def _meaning(start: str | None, end: str | None) -> Meaning:
    """From the categories of the page that holds a link, and of its target."""
    if start in _SITES and end == "clue":
        return "found"
    return "leads" if start == "clue" and end in _SITES else "plain"


def _advice(name: str, category: str, arriving: int) -> DisplayText:
    """`arriving` counts where a clue is found, or the clues that lead to a place."""
    if category == "clue" and not arriving:
        return tr("“{name}” is found nowhere.", name=name)
    if category != "place" or arriving > 1:
        return ""
    name = in_mid_sentence(name)
    return (
        tr("Only one clue leads to {name}.", name=name)
        if arriving
        else tr("No clue leads to {name}.", name=name)
    )
