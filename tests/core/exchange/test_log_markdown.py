from core.exchange.markdown import log_markdown
from core.games import BUILT_IN
from core.games.brigades.sheet import Bases, Brigadiste
from core.games.loop.sheet import Attributes, Kid
from core.play.words.log_text import summarise
from tests.helpers import add, start_roll, take


def test_each_result_is_written_once(workspace):
    loop = start_roll(workspace, add(workspace, "loop", "A", Kid(attributes=Attributes(body=3))))
    take(loop, "throw", [1, 2, 3])
    take(loop, "push", [4, 5, 6], "upset")
    brigades = start_roll(workspace, add(workspace, "brigades", "B", Brigadiste(bases=Bases(exp=20))))
    take(brigades, "all", [30])
    written = log_markdown("", [summarise(BUILT_IN, one.entry) for one in (loop, brigades)]).decode()
    assert [written.count(words) for words in ("3 dice", "Pushed", "Threshold 20")] == [1, 1, 1]
