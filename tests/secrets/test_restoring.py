"""Restoring an earlier version never tells the players more."""

import random

import pytest
from msgspec.structs import replace

from core.games.impact.state import Card, Challenge, Row
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.recovery import history
from core.play.roster import roster
from core.public.pages import public_pages
from core.public.table import public_table
from tests.core.exchange.table_support import write_page
from tests.helpers import add


def change(workspace, kind, document_id, **values):
    """Always a version of its own."""
    document = workspace.get(kind, document_id)
    workspace.apply(Change("", patches_between(document, replace(document, **values)), cause="import"))


def go_back(workspace, kind, document_id, steps=1):
    history.restore(workspace, history.versions(workspace, kind, document_id)[steps])
    return workspace.get(kind, document_id)


def seen(workspace, campaign):
    return repr((public_table(workspace, campaign).table, public_pages(workspace, campaign)))


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.mark.parametrize(
    ("then", "since"),
    [
        ({"text": "Qq"}, {"known": False}),
        ({"text": "A mill.\n\nQq"}, {"text": "A mill."}),
        ({"name": "Qq"}, {"name": "Mill"}),
    ],
)
def test_a_page_that_would_say_more_comes_back_unknown(workspace, campaign, then, since):
    page = write_page(workspace, campaign, "Mill", known=True)
    change(workspace, PAGE, page, **then)
    change(workspace, PAGE, page, **since)
    restored = go_back(workspace, PAGE, page)
    assert "Qq" in restored.name + restored.text and "Qq" not in seen(workspace, campaign)


@pytest.mark.parametrize(
    ("then", "left", "moved"),
    [
        ("A mill.\n\nQq did it.\n\nA pond.", "A mill.\n\nA pond.", "Qq did it."),
        ("- A mill\n- **Qq** did it", "- A mill", "- **Qq** did it"),
        ("A mill.\n\nIt burnt. Qq did it.", "A mill.", "It burnt. Qq did it."),
    ],
)
def test_words_moved_to_the_gms_text_stay_there(workspace, campaign, then, left, moved):
    page = write_page(workspace, campaign, "Mill", known=True, text=then, gm_text="Mine")
    change(workspace, PAGE, page, text=left, gm_text="Mine\n\nQq did it.")
    restored = go_back(workspace, PAGE, page)
    assert (restored.text, restored.gm_text, restored.known) == (left, f"Mine\n\n{moved}", True)


def test_a_line_reworded_on_its_way_to_the_gms_notes_stays_there(workspace, campaign):
    kid = add(workspace, "loop", "Ana", campaign=campaign)
    sheet = replace(workspace.character(kid).sheet, notes="Tall.\nShe is a robot.")
    change(workspace, CHARACTER, kid, sheet=sheet)
    change(workspace, CHARACTER, kid, sheet=replace(sheet, notes="Tall."), gm_notes="Not human.")
    restored = go_back(workspace, CHARACTER, kid)
    assert (restored.sheet.notes, restored.gm_notes) == ("Tall.", "She is a robot.")


def test_a_line_moved_to_the_gms_text_and_then_reworded_stays_there(workspace, campaign):
    page = write_page(workspace, campaign, "Mill", text="A mill.\n\nQq did it.")
    change(workspace, PAGE, page, text="A mill.", gm_text="Qq did it.")
    change(workspace, PAGE, page, text="A big mill.", gm_text="The culprit is the mayor.")
    restored = go_back(workspace, PAGE, page, 2)
    assert (restored.text, restored.gm_text) == ("A mill.", "Qq did it.")


def test_a_line_that_was_only_corrected_comes_back_on_its_side(workspace, campaign):
    page = write_page(workspace, campaign, "Mill", text="An old mill.", gm_text="Old")
    change(workspace, PAGE, page, text="A new mill.", gm_text="New")
    restored = go_back(workspace, PAGE, page)
    assert (restored.text, restored.gm_text) == ("An old mill.", "Old")


def test_a_page_that_says_less_stays_known(workspace, campaign):
    page = write_page(workspace, campaign, "Mill", known=True, text="A mill.", gm_text="Old")
    change(workspace, PAGE, page, text="A mill.\n\nA pond.", gm_text="New")
    restored = go_back(workspace, PAGE, page)
    assert (restored.text, restored.gm_text, restored.known) == ("A mill.", "Old", True)


@pytest.mark.parametrize(
    "since",
    [
        (Clock("c", "Qq", 6, 1, True, "Qq"),),
        (Clock("c", "Qq", 6, 0, False, "Zz"),),
        (Clock("c", "Doom", 6, 1, False, "Zz"),),
        (),
    ],
)
def test_a_clock_that_would_say_more_comes_back_secret(workspace, campaign, since):
    clock, other = Clock("c", "Qq", 6, 1, False, "Zz"), Clock("o", "Tide", 6, 2)
    change(workspace, CAMPAIGN, campaign, clocks=(clock, other))
    change(workspace, CAMPAIGN, campaign, clocks=(*since, other.moved(1)))
    assert go_back(workspace, CAMPAIGN, campaign).clocks == (replace(clock, secret=True), other)


def test_a_title_that_was_reworded_or_erased_stays_so(workspace, campaign):
    change(workspace, CAMPAIGN, campaign, titles={"1": "Qq", "2": "Qq"}, notes="Old")
    change(workspace, CAMPAIGN, campaign, titles={"1": "Supper"}, notes="New")
    [left_out] = history.withheld(workspace, history.versions(workspace, CAMPAIGN, campaign)[1])
    restored = go_back(workspace, CAMPAIGN, campaign)
    assert (restored.titles, restored.notes) == ({"1": "Supper"}, "Old") and "Qq" in str(left_out.after)


def test_a_pride_made_secret_and_words_moved_to_the_gms_notes_stay_hidden(workspace, campaign):
    kid = add(workspace, "loop", "Ana", campaign=campaign)
    sheet = replace(workspace.character(kid).sheet, pride="Qq", notes="Tall.\nA robot.", xp=1)
    change(workspace, CHARACTER, kid, sheet=sheet)
    since = replace(sheet, pride_secret=True, notes="Tall.", xp=2)
    change(workspace, CHARACTER, kid, sheet=since, gm_notes="A robot.")
    restored = go_back(workspace, CHARACTER, kid)
    assert (restored.sheet, restored.gm_notes) == (replace(since, xp=1), "A robot.")


def test_a_card_hidden_since_comes_back_face_down(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Lake")
    state = workspace.campaign(campaign).state
    for places in (("visible", "visible"), ("hidden", "visible")):
        cards = tuple(Card(id=f"c{at}", row="r", label="Trap", place=one) for at, one in enumerate(places))
        challenge = Challenge(id="x", rows=(Row(id="r"),), cards=cards)
        change(workspace, CAMPAIGN, campaign, state=replace(state, challenge=challenge))
    assert go_back(workspace, CAMPAIGN, campaign).state.challenge.cards == cards


@pytest.mark.parametrize("seed", range(5))
def test_no_restore_shows_a_word_that_players_could_not_read_just_before(workspace, campaign, seed):
    draw, words = random.Random(seed), [f"Qq{letter}" for letter in "abcdef"]
    page = write_page(workspace, campaign, "Mill")

    def lines():
        return "\n\n".join(draw.sample(words, draw.randrange(3)))

    for _ in range(12):
        known, name = draw.random() < 0.7, draw.choice(words[:2])
        change(workspace, PAGE, page, name=name, text=lines(), gm_text=lines(), known=known)
        clocks = tuple(Clock(one, name, 4, draw.randrange(4), draw.random() < 0.3, lines()) for one in "ab")
        change(workspace, CAMPAIGN, campaign, clocks=clocks[: draw.randrange(3)], titles={"1": name})
        for kind, document_id in ((PAGE, page), (CAMPAIGN, campaign)):
            before = seen(workspace, campaign)
            history.restore(workspace, draw.choice(history.versions(workspace, kind, document_id)))
            after = seen(workspace, campaign)
            assert [word for word in words if word in after and word not in before] == []
