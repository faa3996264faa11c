"""A file for the players reads in their language, whatever the GM's."""

import pytest

from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.model.text import LANGUAGES, set_language
from core.play import examples
from core.play.words.log_text import lines_of
from core.public.log import public_log
from core.storage.library import LogScope
from core.storage.search_words import query
from tests.core.exchange.support import library_in
from tests.core.exchange.table_support import hand_out


def example(workspace, game):
    examples.add_played_examples(workspace)
    return next(head.id for head in workspace.campaigns() if head.game == game)


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_its_log_reads_and_is_searched_in_either_language(workspace, tmp_path, game):
    campaign = example(workspace, game)
    scope, logs = LogScope(campaign), []
    for code in LANGUAGES:
        set_language(code)
        logs.append(list(read_file(BUILT_IN, hand_out(workspace, campaign, tmp_path / "a.cartable")).log))
    assert logs[0] == logs[1]
    with library_in(tmp_path / "player") as player:
        import_file(player, tmp_path / "a.cartable")
        for code in LANGUAGES:
            set_language(code)
            known = list(public_log(workspace, workspace.log(scope, limit=200)))
            assert any(one.changes for one in known)
            for summary, entry in zip(known, player.log(scope, limit=200), strict=True):
                for change in map(str, summary.changes):
                    assert change in lines_of(BUILT_IN, entry)
                    assert entry in player.log(scope, match=query(change))
                assert lines_of(BUILT_IN, entry)[0] == str(summary.heading)
