"""Random characters are checked against figures copied from the rules, and not against the games' code."""

import json
from functools import partial
from random import Random

import pytest
from msgspec.structs import asdict, replace

from core.cli import main, opening
from core.games import BUILT_IN
from core.games.loop.sheet import Kid, Relationship
from core.model.documents import Character
from core.model.forms.fields import find, walk
from core.model.text import LANGUAGES, set_language
from core.play.roster import roster
from core.play.roster.creation import Creation, create_npc, create_random, random_sheet
from core.storage.library import Library
from tests.fourth_game import with_sailors
from tests.helpers import add, edit, reopened, sheet_of

GAMES = ("loop", "brigades", "impact", "flood")
KEY_SKILLS = {
    "bookworm": "calculate investigate comprehend",
    "geek": "calculate program comprehend",
    "hick": "force move tinker",
    "jock": "force move contact",
    "popular": "contact charm lead",
    "rocker": "move charm empathize",
    "troublemaker": "force sneak lead",
    "weirdo": "sneak investigate empathize",
    "hustler": "program lead contact",
    "show_off": "move tinker lead",
    "inventor": "calculate tinker program",
    "roleplayer": "comprehend investigate empathize",
}
TEXTS = ("iconic_item", "problem", "drive", "pride", "anchor", "description", "song")


def drawn(game_id, seed, others=()):
    game = BUILT_IN[game_id]
    return game.guide.finish(random_sheet(game, game.new_sheet(), others, Random(seed)))


def question(creation, title):
    return next(one for step in creation.steps() for one in step.questions if str(one.title) == title)


def left(creation):
    return list(map(str, creation.left()))


def test_500_random_kids_are_legal():
    party = tuple(Character(id=name, game="loop", name=name, sheet=Kid()) for name in ("Malik", "Zoé"))
    kids = []
    for seed in range(500):
        others = party[: seed % 3]
        kids.append(kid := drawn("loop", seed, others))
        attributes, skills = asdict(kid.attributes).values(), asdict(kid.skills)
        assert 10 <= kid.age <= 15 and kid.luck == 15 - kid.age
        assert sum(attributes) == kid.age and all(1 <= level <= 5 for level in attributes)
        assert sum(skills.values()) == 10
        assert all(
            0 <= level <= (3 if key in KEY_SKILLS[kid.type].split() else 1) for key, level in skills.items()
        )
        assert all(getattr(kid, text) for text in TEXTS)
        names = [one.name for one in kid.relationships if one.name and one.bond]
        assert len(set(names)) == len(kid.relationships) == len(others) + 2
        assert {one.name for one in others} <= set(names) and kid.anchor not in names
        assert not (kid.in_creation or kid.xp or kid.conditions or kid.items)
    assert {kid.type for kid in kids} == set(KEY_SKILLS)
    assert {kid.age for kid in kids} == set(range(10, 16))


def test_500_random_brigadistes_follow_our_suggestion():
    orders = set()
    for seed in range(500):
        sheet = drawn("brigades", seed)
        orders.add(capitals := (sheet.bases.ce, sheet.bases.cc, sheet.bases.cs, sheet.bases.cr))
        assert (sheet.bases.exp, sorted(capitals), sheet.forme, sheet.max_forme) == (
            15,
            [8, 12, 18, 25],
            5,
            5,
        )
        assert sorted(skill.level for skill in sheet.skills) == [1, 2, 2, 3]
        assert len({skill.name for skill in sheet.skills} - {""}) == 4
        (knack,), (tool,) = sheet.knacks, sheet.tools
        assert knack.name and tool.name and tool.level <= 3
        assert (sheet.fatigue, sheet.liberte) == (20, 0)
    assert len(orders) == 24


def test_500_random_impact_characters_follow_the_books_example():
    for seed in range(500):
        sheet = drawn("impact", seed)
        assert sheet.concept and sheet.felure and sheet.elan
        assert (
            len({one.title for one in sheet.reactions if one.title and one.text}) == len(sheet.reactions) == 2
        )
        for rows in (sheet.objectives, sheet.empreintes, sheet.marques, sheet.backpack):
            assert len({one.name for one in rows} - {""}) == len(rows) == 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_type_has_four_ideas_of_its_own_for_each_text(language):
    set_language(language)
    seen = []
    for type_id in KEY_SKILLS:
        questions = list(BUILT_IN["loop"].guide.questions(Kid(type=type_id), ()))
        for text in TEXTS:
            asking = next(one for one in questions if find(one.parts, (text,)))
            ideas = {getattr(idea.apply(Kid()), text) for idea in asking.ideas}
            assert len(ideas) >= 4
            seen += ideas if text not in ("description", "song") else ()
    assert len(seen) == len(set(seen))


@pytest.mark.parametrize("game_id", GAMES)
def test_a_character_is_complete_only_once_nothing_is_left(workspace, game_id):
    creation = Creation(workspace, roster.create_character(workspace, game_id, ""), seed=1)
    asked = [one for step in creation.steps() for one in step.questions if one.draw]
    for one in asked:
        assert left(creation)
        creation.draw([one])
    assert left(creation) == ["Name"]
    creation.draw_name()
    assert left(creation) == []


@pytest.mark.parametrize("text", TEXTS)
def test_a_kid_who_lacks_a_text_is_not_called_complete(workspace, text):
    whole = replace(drawn("loop", 3), in_creation=True)
    kid = add(workspace, "loop", "Maja", whole)

    def advice():
        return str(find(BUILT_IN["loop"].sheet_sections(sheet_of(workspace, kid)), ("advice",)).value)

    assert "story is written" in advice() and left(Creation(workspace, kid)) == []
    edit(workspace, kid, (text,), " ")
    assert "story is written" not in advice() and len(left(Creation(workspace, kid))) == 1


@pytest.mark.parametrize("game_id", GAMES)
def test_every_idea_can_be_taken_and_is_one_undo(workspace, game_id):
    creation = Creation(workspace, add(workspace, game_id, "A"))
    blank = creation.character
    for one in (one for step in creation.steps() for one in step.questions):
        for index, idea in enumerate(one.ideas[:4]):
            if not idea.chosen:
                creation.take(one, idea)
                assert question(creation, str(one.title)).ideas[index].chosen
                workspace.undo()
                assert creation.character == blank
        assert not any(field.action for field in walk(one.parts))
    creation.draw_all()
    assert creation.character.name == "A"
    workspace.undo()
    assert creation.character == blank


def test_the_other_kids_are_offered_and_no_npc_is(workspace):
    lake = roster.create_campaign(workspace, "loop", "Lake")
    add(workspace, "loop", "Zoé", Kid(type="jock"), lake)
    create_npc(workspace, "loop", "The spy", lake)
    kept = Relationship("Olle", "My neighbour")
    creation = Creation(workspace, add(workspace, "loop", "Maja", Kid(relationships=(kept,)), lake))
    assert "Jock (Zoé)" in str(question(creation, "Type").explanation)
    assert "spy" not in str(creation.steps())
    # On the way to “Zoé’s mother”, the second NPC is not taken for the Kid.
    for typed in ("Zoé", "Zoé’s mother"):
        second = question(creation, "NPC 2")
        creation.edit(second, second.parts[0], typed)
    hers = question(creation, "You and Zoé")
    creation.edit(hers, hers.parts[1], "My rival")
    assert creation.character.sheet.relationships == (
        Relationship("Zoé", "My rival"),
        kept,
        Relationship("Zoé’s mother"),
    )
    edit(workspace, creation.character_id, ("anchor",), "zoe")
    assert "An Anchor is never another Kid" in left(creation)


@pytest.mark.parametrize("age", [1, 3, 21, 99])
def test_the_guide_forbids_nothing(workspace, age):
    creation = Creation(workspace, add(workspace, "loop", "A"), seed=0)
    edit(workspace, creation.character_id, ("age",), age)
    creation.draw([question(creation, "Attributes"), question(creation, "Skills")])
    assert "A Kid starts between 10 and 15" in left(creation)
    creation.finish()
    assert (creation.character.sheet.age, creation.character.sheet.in_creation) == (age, False)


def test_a_brigadiste_takes_skills_best_first_and_may_have_other_figures(workspace):
    creation = Creation(workspace, add(workspace, "brigades", "A"))
    for index in range(3):
        skills = question(creation, "Skills")
        creation.take(skills, skills.ideas[index])
    assert [skill.level for skill in creation.character.sheet.skills] == [3, 2, 2]
    edit(workspace, creation.character_id, ("bases", "cc"), 18)
    assert {"Skills to place: 1", "Capitals to place: 25, 12, 8"} <= set(left(creation))
    for key in ("ce", "cs", "cr"):
        edit(workspace, creation.character_id, ("bases", key), 20)
    assert not any("Capitals" in line for line in left(creation))


def test_random_characters_of_a_campaign_differ_in_name_and_type(workspace):
    lake = roster.create_campaign(workspace, "loop", "Lake")
    made = [workspace.character(create_random(workspace, "loop", campaign_id=lake, seed=7)) for _ in range(8)]
    assert len({one.name for one in made}) == len({one.sheet.type for one in made}) == 8
    workspace.undo()
    assert len(workspace.members(lake)) == 7


@pytest.mark.parametrize("game_id", [*GAMES, "sailors"])
@with_sailors
def test_the_new_command_repeats_with_a_seed(workspace, games, folder, capsys, monkeypatch, game_id):
    monkeypatch.setattr(opening, "Library", partial(Library, games=games))

    def new(*words):
        assert main(["--data-dir", str(folder), "--lang", "en", "new", game_id, "--json", *words]) == 0
        with reopened(workspace) as again:
            return again.character(json.loads(capsys.readouterr().out)["id"])

    first, second, named = new("--seed", "4"), new("--seed", "4"), new("--seed", "4", "--name", "Éloïse")
    assert first.name and first.name == second.name and named.name == "Éloïse"
    assert first.sheet == second.sheet == named.sheet != new("--seed", "5").sheet


def test_the_new_command_refuses_an_unknown_game_and_an_endless_name(workspace, folder, capsys):
    for words, cause in ((["chess"], "Unknown game"), (["loop", "--name", "x" * 100_001], "100000")):
        assert main(["--data-dir", str(folder), "--lang", "en", "new", *words]) == 2
        assert cause in capsys.readouterr().err
    with reopened(workspace) as again:
        assert not again.search()


def test_a_draw_keeps_a_brigadistes_own_notes(workspace):
    creation = Creation(workspace, add(workspace, "brigades", "A"))
    edit(workspace, creation.character_id, ("notes",), "Three evenings of notes")
    creation.draw_all()
    assert creation.character.sheet.notes == "Three evenings of notes"


def test_a_new_kid_shares_the_gangs_hideout_but_an_npc_does_not(workspace):
    lake = roster.create_campaign(workspace, "loop", "Lake")
    add(workspace, "loop", "Maja", replace(drawn("loop", 3), hideout="The boathouse"), lake)
    made = (
        create_random(workspace, "loop", campaign_id=lake),
        roster.create_character(workspace, "loop", "Nils", lake),
        create_random(workspace, "loop", campaign_id=lake, npc=True),
    )
    assert [sheet_of(workspace, one).hideout for one in made] == ["The boathouse", "The boathouse", ""]
