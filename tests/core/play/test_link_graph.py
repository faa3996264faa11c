"""The diagram of a chapter's links: what it holds, what it advises, and how it is laid out."""

import os
from itertools import combinations
from random import Random

import pytest

from core.exchange.importing import import_file
from core.model.documents import Pin
from core.model.markdown.links import link
from core.model.text import in_language
from core.play.notebook.link_graph import chapter_of, link_graph
from core.play.notebook.link_layout import lay_out
from core.play.roster import roster
from tests.core.exchange.support import library_in
from tests.core.exchange.table_support import hand_out, write_page

SEEDS = range(30 * int(os.environ.get("CARTABLE_SEEDS", "1")))


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.fixture
def write(workspace, campaign):
    return lambda category, name, **more: write_page(workspace, campaign, name, category=category, **more)


def edges_of(graph):
    return {(graph.nodes[one.start].name, str(one.label), graph.nodes[one.end].name) for one in graph.edges}


def advice_of(graph):
    return [str(node.advice) for node in graph.advised()]


def test_a_link_tells_where_a_clue_lies_from_where_it_leads(workspace, campaign, write):
    tower = write("place", "The tower", text="[[The guard]] [[The tower]] [[A note]] [[Nothing]]")
    write("place", "The beach", gm_text="[[the badge]]")
    write("clue", "The badge", text="Washed up on [[the beach]].", gm_text=link(tower, "there"))
    write("person", "The guard", text="`[[The badge]]`")
    write("note", "A note", text="[[The feather]]")
    write("clue", "The feather")
    graph = link_graph(workspace, campaign, None)
    assert edges_of(graph) == {
        ("The tower", "", "The guard"),
        ("The beach", "found here", "The badge"),
        ("The badge", "leads to", "The tower"),
    }
    assert advice_of(graph) == [
        "“The feather” is found nowhere.",
        "Only one clue leads to the tower.",
        "No clue leads to the beach.",
    ]


def test_the_advice_is_in_natural_french(workspace, campaign, write):
    write("place", "Le phare", text="[[La clé]]")
    write("place", "Les jardins")
    write("clue", "La clé", text="[[Les jardins]]")
    with in_language("fr"):
        assert advice_of(link_graph(workspace, campaign, None)) == [
            "Aucun indice ne mène au phare.",
            "Un seul indice mène aux jardins.",
        ]


def test_other_chapters_and_maps_count_for_the_advice(workspace, campaign, write):
    first, second = write("chapter", "One"), write("chapter", "Two")
    part = write("chapter", "Part", chapter=second)
    write("place", "Far", chapter=first)
    write("clue", "Letter", chapter=first, text="[[Mill]] [[Far]]")
    mill = write("place", "Mill", chapter=part)
    key = write("clue", "Key", chapter=second, text="[[Mill]]")
    write("map", "Valley", pins=(Pin(key, 0.5, 0.5),))
    graph = link_graph(workspace, campaign, second)
    assert {one.name: one.outside for one in graph.nodes.values()} == {
        "Letter": True,
        "Mill": False,
        "Key": False,
    }
    assert advice_of(graph) == []
    assert [chapter_of(workspace, campaign, one) for one in (mill, second, "")] == [part, second, None]


def test_a_player_s_copy_has_what_they_know_and_no_advice(workspace, campaign, write, tmp_path):
    write("place", "Beach", known=True, text="[[Guard]] [[Cave]]", gm_text="[[Mayor]]")
    write("person", "Guard", known=True)
    write("person", "Mayor", known=True)
    write("place", "Cave")
    graph = link_graph(workspace, campaign, None)
    assert {graph.nodes[one.end].name: one.known for one in graph.edges} == {
        "Guard": True,
        "Cave": False,
        "Mayor": False,
    }
    with library_in(tmp_path / "player") as player:
        import_file(player, hand_out(workspace, campaign, tmp_path / "players.cartable"))
        theirs = link_graph(player, campaign, None)
    assert [one.name for one in theirs.nodes.values()] == ["Beach", "Guard", "Mayor"]
    assert (edges_of(theirs), advice_of(theirs)) == ({("Beach", "", "Guard")}, [])


def story(seed, size, extra):
    """A tree with a few more links."""
    dice = Random(seed)
    pairs = {(dice.randrange(node), node) for node in range(1, size)}
    pairs |= {tuple(sorted(dice.sample(range(size), 2))) for _ in range(extra)}
    return [str(node) for node in range(size)], [(str(a), str(b)) for a, b in sorted(pairs)]


def crossings(squares, pairs):
    def side(a, b, c):
        a, b, c = (complex(*squares[one]) for one in (a, b, c))
        return ((b - a).conjugate() * (c - a)).imag

    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(pairs, 2)
    )


@pytest.mark.parametrize(
    "pairs", [[], [(0, node) for node in range(1, 200)], list(combinations(range(25), 2))]
)
def test_no_two_boxes_touch_however_crowded(pairs):
    squares = lay_out(range(200), pairs).values()
    assert len(set(squares)) == 200 and len({sum(one) % 2 for one in squares}) == 1
    assert max(map(max, squares)) < 60


def test_a_usual_chapter_seldom_has_a_crossing():
    stories = [story(seed, 12, 3) for seed in SEEDS]
    assert sum(crossings(lay_out(*one), one[1]) for one in stories) <= len(SEEDS) / 3


def test_a_new_page_seldom_moves_the_others():
    def shape(squares, ids):
        return [complex(*squares[one]) - complex(*squares["0"]) for one in ids]

    moved = 0
    for seed in SEEDS:
        ids, pairs = story(seed, 10, 1)
        after = lay_out([*ids, "new"], [*pairs, (Random(seed).choice(ids), "new")])
        moved += sum(a != b for a, b in zip(shape(lay_out(ids, pairs), ids), shape(after, ids), strict=True))
    assert moved <= len(SEEDS)


def test_the_layout_depends_on_neither_the_ids_nor_the_order_of_the_links():
    for seed in SEEDS[::5]:
        ids, pairs = story(seed, 15, 6)
        other = lay_out([f"x{one}" for one in ids], [(f"x{b}", f"x{a}") for a, b in reversed(pairs)])
        assert list(other.values()) == list(lay_out(ids, pairs).values())
