"""The three-way merge of plain data."""

from difflib import SequenceMatcher

import pytest

from core.model.merge import alignment
from core.model.merge.three_way import three_way


def item(name, bonus=1, **more):
    return {"name": name, "bonus": bonus, **more}


def card(card_id, place="deck"):
    return {"id": card_id, "place": place}


@pytest.mark.parametrize(
    ("key", "base", "ours", "theirs", "result"),
    [
        ("notes", "", "a", "b", "a\nb"),
        ("notes", "x", "x\na", "x\nb", "x\na\nb"),
        ("notes", "x\n", "x\na\n", "x\nb\n", "x\na\nb\n"),
        ("notes", "x", "x\n\na", "x\n\nb", "x\n\na\n\nb"),
        ("notes", "x", "x\na\nsame", "x\nsame", "x\na\nsame"),
        ("pride", "one\ntwo", "One\ntwo", "one\nTwo", "One\nTwo"),
        ("notes", "a\nb\nc", "c\na\nb", "a\nB\nc", "c\na\nB"),
        ("notes", "a\nold", "a", "a\nsomething else", "a\nsomething else"),
        ("conditions", [], ["upset"], ["scared"], ["scared", "upset"]),
        ("conditions", ["upset"], ["injured"], ["scared"], ["injured", "scared"]),
        ("items", [item("A")], [item("A", 2)], [item("Z"), item("A")], [item("Z"), item("A", 2)]),
        ("items", [item("A", id="1")], [item("A", 2, id="1")], [item("B", id="1")], [item("B", 2, id="1")]),
        (
            "items",
            [item("A"), item("A")],
            [item("A")],
            [item("A"), item("A"), item("B")],
            [item("A"), item("B")],
        ),
        (
            "cards",
            [card("1"), card("2")],
            [card("2"), card("1")],
            [card("1", "x"), card("2")],
            [card("2"), card("1", "x")],
        ),
    ],
)
def test_changes_to_different_things_combine_alike_on_both_sides(key, base, ours, theirs, result):
    for one, other in ((ours, theirs), (theirs, ours)):
        merged = three_way({key: base}, {key: one}, {key: other})
        assert (merged.value, merged.conflicts) == ({key: result}, ())


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        ({"xp": 5}, {"xp": 0}, {"xp": 8}),
        ({"name": ""}, {"name": "Zoé"}, {"name": "Maja"}),
        ({"notes": "a\nb"}, {"notes": "a\nb!"}, {"notes": "a\nb?"}),
        ({"notes": "a\nthe key"}, {"notes": "a"}, {"notes": "a\nthe keys"}),
        ({"items": [item("A")]}, {"items": [item("A", 2)]}, {"items": []}),
        ({"faces": [1]}, {"faces": [1, 2]}, {"faces": [1, 3]}),
        ({"trouble": card("1")}, {"trouble": card("2")}, {"trouble": card("1", "won")}),
        ({"session": 1, "scene": 1}, {"session": 2, "scene": 1}, {"session": 1, "scene": 2}),
        (
            {"deck": [card("1")], "hand": [], "discards": []},
            {"deck": [], "hand": [card("1")], "discards": []},
            {"deck": [], "hand": [], "discards": [card("1")]},
        ),
    ],
)
def test_one_thing_changed_on_both_sides_is_one_conflict_and_goes_either_way(base, ours, theirs):
    merged = three_way(base, ours, theirs)
    assert (merged.value, len(merged.conflicts)) == (ours, 1)
    assert three_way(base, ours, theirs, take=merged.conflicts).value == theirs


def test_a_list_that_would_pass_its_limit_is_a_conflict_and_the_rest_merges():
    sides = {"wounds": [], "xp": 0}, {"wounds": ["a"], "xp": 0}, {"wounds": ["b"], "xp": 1}
    merged = three_way(*sides, valid=lambda data: len(data["wounds"]) <= 1)
    assert (merged.value, merged.conflicts) == ({"wounds": ["a"], "xp": 1}, (("wounds",),))


def test_the_letters_compared_grow_in_step_with_the_text(monkeypatch):
    work = []

    class Counting(SequenceMatcher):
        def find_longest_match(self, *bounds):
            work.append(bounds[1] - bounds[0])
            return super().find_longest_match(*bounds)

    monkeypatch.setattr(alignment, "SequenceMatcher", Counting)

    def work_for(count):
        base = [f"ligne {number}" for number in range(count)]
        theirs = [f"{line} revue" if number % 2 else line for number, line in enumerate(base)]
        work.clear()
        merged = three_way(*({"text": "\n".join(one)} for one in (base, ["Titre", *base], theirs)))
        assert merged.value == {"text": "\n".join(["Titre", *theirs])}
        return sum(work)

    assert 0 < work_for(2000) <= 12 * work_for(200)


@pytest.mark.parametrize(
    ("base", "both", "twice"),
    [
        ({"xp": 5}, {"xp": 6}, {"xp": 7}),
        ({"sparks": 3}, {"sparks": 2}, {"sparks": 1}),
        ({"luck": 3}, {"luck": 2}, {"luck": 1}),
        ({"size": 4, "filled": 1}, {"size": 4, "filled": 3}, {"size": 4, "filled": 4}),
        # Refilled, spent to the last, or not a count of anything.
        ({"luck": 1}, {"luck": 3}, None),
        ({"xp": 5}, {"xp": 0}, None),
        ({"age": 11}, {"age": 12}, None),
    ],
)
def test_a_tally_changed_alike_counts_once_unless_it_is_taken(base, both, twice):
    merged = three_way(base, both, both)
    assert (merged.value, len(merged.alike)) == (both, bool(twice))
    assert three_way(base, both, both, take=[place for place, _ in merged.alike]).value == (twice or both)
