import pytest

from core.games import Games
from core.model.documents import Character
from core.play.roster.unfinished import in_creation, sections_of
from tests import fourth_game

GAMES = Games(fourth_game.GAME)


def character(game_id, finished=False, npc=False):
    game = GAMES[game_id]
    sheet = game.guide.finish(game.new_sheet()) if finished else game.new_sheet()
    return Character(id="one", game=game_id, name="Ana", sheet=sheet, npc=npc)


@pytest.mark.parametrize("guide_was_left", [False, True])
@pytest.mark.parametrize("game_id", ["loop", "brigades", "impact", "flood"])
def test_a_sheet_that_records_its_creation_decides(game_id, guide_was_left):
    assert in_creation(GAMES[game_id], character(game_id), guide_was_left)
    assert not in_creation(GAMES[game_id], character(game_id, finished=True), guide_was_left)


def test_in_any_other_game_a_guide_that_was_left_decides():
    assert [in_creation(GAMES["sailors"], character("sailors"), left) for left in (False, True)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("game_id", GAMES.ids)
def test_an_npc_is_never_in_creation(game_id):
    assert not in_creation(GAMES[game_id], character(game_id, npc=True), True)


def test_an_npcs_sheet_lacks_only_the_advice():
    players, npcs = (
        {one.id for one in sections_of(GAMES["loop"], character("loop", npc=npc))} for npc in (False, True)
    )
    assert players ^ npcs == players - npcs == {"creation"}
