"""The notebook's people and outlines, in each game."""

import random

import pytest

from core.games import BUILT_IN
from core.games.loop.state import SpecialAttribute
from core.model.errors import Refusal
from core.model.forms.fields import find, walk
from core.model.kinds import PAGE
from core.model.markdown import links
from core.model.text import set_language
from core.model.values import InvalidValue, plain_fields
from core.play.notebook import notebook, outlines, page_editing, people
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.search import search
from core.play.table import showing
from core.play.words.differences import differences
from core.play.words.log_text import lines_of
from core.public.log import public_entry
from core.public.pages import public_page
from core.storage.codec import to_document
from tests.fourth_game import FOUR_GAMES
from tests.helpers import add, reopened

# A value of each game, and the options that it must give a roll.
VALUES = {
    "flood": ("special_attributes", (SpecialAttribute("Watchful", 3),), {"needed": 3}),
    "loop": ("special_attributes", (SpecialAttribute("Watchful", 3),), {"needed": 3}),
    "brigades": ("rank", "high", {"obstacle": "high"}),
    "impact": ("danger", "high", {"danger": "high"}),
    "sailors": ("stormy", True, {"storm": True}),
}


@pytest.fixture(params=VALUES)
def game(request):
    return request.param


@pytest.fixture
def games():
    return FOUR_GAMES


def set_value(workspace, page_id, key, value):
    field = find(people.value_fields(workspace, workspace.get(PAGE, page_id)), (key,))
    people.edit_value(workspace, page_id, field, value)


def cast(workspace, game):
    campaign = roster.create_campaign(workspace, game, "Lake")
    maja = add(workspace, game, "Maja", campaign=campaign)
    guard = page_editing.create_page(workspace, campaign, "person", "Gaston")
    set_value(workspace, guard, *VALUES[game][:2])
    return campaign, maja, guard


def pick(rolling, helps=False, index=1):
    field = find(rolling.form(), people.ROLL_PATHS[helps])
    rolling.choose(field, field.options[index].id)


def throw(rolling):
    rolling.take(next(step.id for step in rolling.steps() if step.primary))
    return rolling.entry


def test_values_are_typed_stored_named_in_history_and_secret(workspace, game):
    _, _, guard = cast(workspace, game)
    page, (key, value, _) = workspace.get(PAGE, guard), VALUES[game]
    with reopened(workspace) as again:
        assert getattr(again.get(PAGE, guard).person, key) == value
    with pytest.raises(InvalidValue, match=key):
        to_document(FOUR_GAMES, PAGE, plain_fields(page) | {"person": {key: 7}})
    showing.reveal(workspace, guard)
    assert public_page(workspace, guard).person is None
    workspace.undo()
    workspace.undo()
    (change,) = differences(FOUR_GAMES, workspace.get(PAGE, guard), page)
    assert str(change.before) != str(change.after)
    assert {field.path for field in people.value_fields(workspace, page)} == {
        (name,) for name in page.person.__struct_fields__
    }


def test_choosing_a_person_fills_in_the_roll_and_no_one_empties_it(workspace, game):
    _, maja, guard = cast(workspace, game)
    rolling = ActiveRoll(workspace, game, actor_id=maja)
    blank = plain_fields(rolling.options)
    pick(rolling)
    assert plain_fields(rolling.options) == blank | VALUES[game][2]
    pick(rolling, index=0)
    assert plain_fields(rolling.options) == blank
    pick(rolling)
    entry = throw(rolling.successor(maja))
    assert "facing Gaston" in "\n".join(lines_of(FOUR_GAMES, entry))
    assert [one.page for one in throw(ActiveRoll.like(workspace, entry)).people] == [guard]


def test_a_high_rank_takes_15_from_the_threshold(workspace):
    rolling = ActiveRoll(workspace, "brigades", actor_id=cast(workspace, "brigades")[1])
    before = rolling.roll.pool.fixed
    pick(rolling)
    assert rolling.roll.pool.fixed == before - 15


def test_a_helpful_npc_gives_dice(workspace):
    _, maja, guard = cast(workspace, "loop")
    rolling = ActiveRoll(workspace, "loop", actor_id=maja)
    before = rolling.roll.pool.dice
    assert find(rolling.form(), people.ROLL_PATHS[True]) is None
    set_value(workspace, guard, "help_dice", 2)
    pick(rolling, helps=True)
    assert (rolling.roll.pool.dice, rolling.options.needed) == (before + 2, 1)
    assert "helped by Gaston" in "\n".join(lines_of(FOUR_GAMES, throw(rolling)))


def test_players_read_a_name_only_while_they_know_the_page(workspace, game):
    _, maja, guard = cast(workspace, game)
    chance, entries, known, name = random.Random(game), [], False, "Gaston"
    for turn in range(30):
        move = chance.choice(("roll", "show", "hide", "rename"))
        if move == "roll":
            rolling = ActiveRoll(workspace, game, actor_id=maja)
            pick(rolling)
            entries.append(throw(rolling))
        elif move == "rename":
            roster.rename(workspace, PAGE, guard, name := f"Gaston{turn}.")
        else:
            known = move == "show"
            (showing.reveal if known else showing.take_back)(workspace, guard)
        for entry in entries:
            told = "\n".join(public_entry(workspace, entry).lines())
            assert (name in told, told.count("Gaston")) == (known, int(known))
            assert "Watchful" not in told
    assert entries


def test_a_deleted_person_leaves_the_form_and_a_diary_has_no_values(workspace, game):
    _, maja, guard = cast(workspace, game)
    rolling = ActiveRoll(workspace, game, actor_id=maja)
    pick(rolling)
    roster.delete(workspace, PAGE, guard)
    assert not {field.path for field in walk(rolling.form())} & set(people.ROLL_PATHS.values())
    assert throw(rolling).people == ()
    friend = workspace.get(PAGE, page_editing.create_page(workspace, maja, "person"))
    assert (
        people.value_fields(workspace, friend),
        people.ways_to_roll(workspace.game_of(friend), friend),
    ) == ((), [])


def test_a_drawn_name_is_the_games_and_is_free(workspace):
    campaign, _, guard = cast(workspace, "loop")
    *taken, free = dict.fromkeys(FOUR_GAMES["loop"].guide.names)
    owner = workspace.campaign(campaign)
    notebook.add_pages(workspace, *(notebook.blank_page(workspace, owner, "person", name) for name in taken))
    assert people.random_name(workspace, workspace.get(PAGE, guard)) == free


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_outline_links_within_its_own_chapter_and_is_one_undo(workspace, game, language):
    set_language(language)
    campaign = roster.create_campaign(workspace, game, "Lake")
    for number in (1, 2):
        chapter = page_editing.create_page(workspace, campaign, "chapter")
        before = (workspace.pages(campaign), workspace.campaign(campaign))
        outline = outlines.offered(workspace, workspace.get(PAGE, chapter))
        outlines.fill_chapter(workspace, chapter, outline)
        pages = page_editing.pages_under(workspace, workspace.get(PAGE, chapter))
        assert [page.name for page in pages] == [draft.title for draft in outline.pages]
        text = "".join(page.gm_text for page in pages)
        assert "[[" not in text and set() < set(links.linked_ids(text)) <= {page.id for page in pages}
        assert not any(page.known for page in pages)
        clocks = workspace.campaign(campaign).clocks
        assert len(clocks) == (0 if game == "impact" else number)
        assert all(clock.secret and len(clock.steps) == clock.size for clock in clocks)
        assert outlines.offered(workspace, workspace.get(PAGE, chapter)) is None
    workspace.undo()
    assert (workspace.pages(campaign), workspace.campaign(campaign)) == before


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_an_outlines_questions_are_never_stored_and_last_until_answered(workspace, game_id):
    chapter = page_editing.create_page(workspace, roster.create_campaign(workspace, game_id, "A"), "chapter")
    outline = BUILT_IN[game_id].outline()
    outlines.fill_chapter(workspace, chapter, outline)
    pages = page_editing.pages_under(workspace, workspace.get(PAGE, chapter))
    for page, draft in zip(pages, outline.pages, strict=True):
        assert outlines.questions(workspace, page) == draft.questions != ""
        assert draft.questions not in repr(page) and search(workspace, draft.questions, 5) == []
        page_editing.write_text(workspace, page.id, "gm_text", f"{page.gm_text} Rain")
        assert outlines.questions(workspace, workspace.get(PAGE, page.id)) == ""


def test_a_full_notebook_refuses_an_outline_whole(workspace, monkeypatch):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    chapter = page_editing.create_page(workspace, campaign, "chapter")
    monkeypatch.setattr(notebook, "MAX_PAGES", 5)
    with pytest.raises(Refusal, match="5 pages at most"):
        outlines.fill_chapter(workspace, chapter, FOUR_GAMES["loop"].outline())
    assert (len(workspace.pages(campaign)), workspace.campaign(campaign).clocks) == (1, ())
