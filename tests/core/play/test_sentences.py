"""The log and the recap read aloud, and their French agrees with each character."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.exchange import exporting
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.games.impact.sheet import Sheet
from core.games.loop.sheet import Item, Kid
from core.model.kinds import CHARACTER
from core.model.markdown import links
from core.model.text import LANGUAGES, in_language, set_language
from core.play.examples import add_played_examples
from core.play.recovery import history
from core.play.roster import creation, editing, roster
from core.play.words.log_text import notice_of, summarise
from core.play.words.sentences import of_edit
from core.play.words.verbs import deed_in
from core.public import recap
from core.rules.sentences import Sentences
from core.storage.library import LogScope
from core.storage.search_words import query
from tests.core.exchange.support import library_in
from tests.core.games.test_brigades_costs import D60, NADIA
from tests.helpers import add, do, start_roll, take
from tests.secrets.evening import Evening


def recap_of(workspace, campaign, session=1):
    return recap.written_recap(workspace, LogScope(campaign), session).text


@pytest.mark.parametrize(
    ("agreement", "taken", "healed"),
    [
        ("feminine", "est effrayée", "n’est plus contrariée ni effrayée"),
        ("masculine", "est effrayé", "n’est plus contrarié ni effrayé"),
        ("neutral", "subit l’État Effrayé", "n’a plus les États Contrarié et Effrayé"),
    ],
)
def test_an_entry_agrees_with_a_character_who_is_gone(workspace, agreement, taken, healed):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    kid = add(workspace, "loop", "Lou", Kid(conditions=("upset",)), campaign, agreement=agreement)
    first = do(workspace, "take_condition", actor=kid, condition="scared")
    second = do(workspace, "anchor_scene", campaign)
    roster.delete(workspace, CHARACTER, kid)
    set_language("fr")
    assert notice_of(BUILT_IN, first) == f"Lou {taken}."
    assert notice_of(BUILT_IN, second) == f"Lou trouve du réconfort auprès de son Socle. Lou {healed}."
    assert second.id in [one.id for one in workspace.whole_log(LogScope(campaign), query(healed.split()[-1]))]


def test_an_agreement_travels_merges_and_shows_in_history(workspace, tmp_path):
    kid, file = add(workspace, "loop", "Lou", Kid()), tmp_path / "lou.cartable"
    with library_in(tmp_path / "other") as other:
        exporting.export_character(workspace, workspace.character(kid), file)
        import_file(other, file)
        editing.edit_document(workspace, CHARACTER, kid, editing.agreement_field("neutral"), "feminine")
        roster.rename(other, CHARACTER, kid, "Louise")
        exporting.export_character(workspace, workspace.character(kid), file)
        import_file(other, file)
        assert (other.character(kid).name, other.character(kid).agreement) == ("Louise", "feminine")
        assert (
            str(history.versions(other, CHARACTER, kid)[0].summary())
            == "Agreement in French: Neutral → Feminine"
        )


def test_a_drawn_name_brings_its_agreement_and_a_typed_one_does_not(workspace):
    typed = creation.create_random(workspace, "loop", "Laure", seed=1)
    assert workspace.character(typed).agreement == "neutral"
    guide, drawn = creation.Creation(workspace, typed, seed=1), {}
    for _ in range(200):
        guide.draw_name()
        drawn[guide.character.name] = guide.character.agreement
    assert [drawn[name] for name in ("Alice", "Hugo", "Camille")] == ["feminine", "masculine", "neutral"]


def test_a_field_with_no_sentence_of_its_own_gets_a_general_one(workspace):
    bare = replace(BUILT_IN["loop"], load_sentences=Sentences)
    before = workspace.character(add(workspace, "loop", "Lou", Kid(items=(Item("Rope"),))))
    changed = Kid(luck=2, conditions=("upset",), pride="A secret", items=(Item("Lamp"),))
    assert str(of_edit(bare, before, replace(before, sheet=changed))) == (
        "Lou ticks “Upset”, takes “Luck” from 3 to 2, rewrites the section “Pride”, "
        "puts “Lamp” under “Items” and strikes “Rope” from “Items”."
    )


def test_a_recap_names_a_challenge_that_began_in_another_session(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Town")
    add(workspace, "impact", "Aria", Sheet(), campaign)
    for name in ("The gate", "The roof"):
        do(workspace, "challenge_new", campaign, name=name, kind="obstacle", hidden=1, deck="", start=True)
        do(workspace, "new_session", campaign)
        do(workspace, "challenge_defeat", campaign)
    assert (
        recap_of(workspace, campaign, 2)
        .strip()
        .endswith("The players lose the Challenge “The gate”. The Challenge “The roof” begins.")
    )


def test_a_recap_names_an_avatar_and_folds_repeated_feats(workspace):
    campaign = roster.create_campaign(workspace, "brigades", "Docks")
    nadia = add(workspace, "brigades", "Nadia", NADIA, campaign)
    avatar = {"obstacle": "middle", "avatar_name": "Le préfet"}
    for face, options in [(1, {})] * 3 + [(D60["failure"], avatar)]:
        rolling = start_roll(workspace, nadia, **options)
        take(rolling, "all", [face])
        rolling.finish()
    set_language("fr")
    told = "Nadia réussit 3 coups d’éclat. Face au préfet, Nadia essuie un revers."
    assert told in recap_of(workspace, campaign)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_recaps_of_the_examples(workspace, code):
    set_language(code)
    add_played_examples(workspace)
    campaigns = sorted(workspace.campaigns(), key=lambda one: one.game)
    pages = (recap.written_recap(workspace, LogScope(one.id), 1) for one in campaigns)
    told = "\n\n".join(recap.recap_for_chat(workspace, page) for page in pages)
    assert f"{told}\n" == Path(__file__).with_name(f"example_recaps.{code}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_random_play_is_told_in_sentences(workspace, game):
    evening = Evening(workspace, game, 1)
    for _ in range(40):
        evening.step()
    lines = []
    for entry in evening.log:
        for code, agreement in (("en", "neutral"), ("fr", "neutral"), ("fr", "feminine")):
            with in_language(code):
                agreements = dict.fromkeys(entry.names, agreement)
                summary = summarise(BUILT_IN, replace(entry, agreements=agreements, decisions={}))
                lines += map(str, (*summary.changes, *summary.waiting))
    assert len(lines) > 10
    assert [line for line in lines if re.search(r"→|[+−]\xa0| — |[^.»”]$", line)] == []


@pytest.mark.parametrize(
    ("code", "stake", "deed"),
    [
        ("fr", "Grimper sur le robot", "grimper sur le robot"),
        ("fr", "S’enfuir avec Zoé", "s’enfuir avec Zoé"),
        ("fr", "Ne pas se faire voir", "ne pas se faire voir"),
        ("fr", "Pierre tombe", ""),
        ("fr", "Dernier essai", ""),
        ("fr", "Sauver ma sœur", ""),
        ("fr", "Fuir ou rester ?", ""),
        ("fr", "Climb the wall", ""),
        ("en", "Climb the wall", "climb the wall"),
        ("en", "Search of the house", ""),
        ("en", "Save my sister", ""),
    ],
)
def test_only_a_deed_becomes_part_of_a_sentence(code, stake, deed):
    with in_language(code):
        assert deed_in(stake) == deed


@pytest.mark.parametrize(
    ("written", "name", "shown"),
    [
        ("le gardien", "Le vieux gardien", "le vieux gardien"),
        ("Le gardien", "Le vieux gardien", "Le vieux gardien"),
        ("le gardien", "Le Gall", "Le Gall"),
    ],
)
def test_a_link_in_mid_sentence_follows_a_name_without_its_capital(written, name, shown):
    assert links.without_addresses(links.link("a", written), lambda _: name) == links.link("a", shown)
    assert links.relabelled(links.link("a", written), {"a": name}) == links.link("a", shown)


@pytest.mark.parametrize(
    ("before", "shown"),
    [
        *((before, "The thief") for before in ("", "**", "Run! ", "Night\n\n> ", "Who\n- ", "## ", "1. ")),
        *((before, "the thief") for before in ("Ask ", "Ask\n", "Ask **", "Him - ")),
    ],
)
def test_a_link_has_a_capital_only_where_it_opens_a_sentence(before, shown):
    assert links.capitalised(before + links.link("a", "the thief")) == before + links.link("a", shown)
    own = before + links.link("a", "the thief", own_words=True)
    assert links.capitalised(own) == own
