"""Each game's largest usual roll, by Cartable and by icepool. Neither keeps anything from a run before."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from time import perf_counter
from typing import Any

import icepool

from core.games import BUILT_IN
from core.games.loop.roll import odds as loop_odds
from core.model.forms.answers import Answers, Preset

Chances = Mapping[str, Fraction]


def fresh_die(sides: int) -> Any:
    # icepool's own `d` is cached, and a die remembers its sums.
    return icepool.Die(range(1, sides + 1))


def _chances(die: Any) -> Chances:
    return {outcome: die.probability(outcome) for outcome in die}


def _loop() -> Chances:
    six = fresh_die(6).map(lambda face: int(face == 6))
    kept = six.map(lambda hit: hit or six).map(lambda hit: hit or six)
    return _chances((14 @ kept).map(lambda sixes: "success" if sixes + 1 >= 3 else "failure"))


def _brigades() -> Chances:
    def read(threshold: int) -> Any:
        def outcome(face: int) -> str:
            if face >= 55:
                return "catastrophe"
            return (
                "failure"
                if face > threshold
                else "major"
                if 2 * face <= 20
                else "strong"
                if face <= 20
                else "partial"
            )

        return fresh_die(60).map(outcome)

    total = 7 @ fresh_die(10) + fresh_die(12) + fresh_die(20) + (20 + 10 + 5 - 30 - 15)
    return _chances(total.clip(1, 54).map(read))


def _impact() -> Chances:
    def count(dice: int, sides: int, least: int) -> Any:
        return dice @ fresh_die(sides).map(lambda face: int(face >= least))

    def outcome(best: tuple[int, int], star: int, tens: int, twists: int) -> str:
        if best == (6, 6) or star == 6:
            return "critical"
        if twists > 1:
            return "disaster"
        succeeded = max(*best, star) >= 5 and not tens
        return (("failure", "opportunity"), ("success", "complication"))[succeeded][twists]

    best_two = fresh_die(6).pool(10).highest(2).expand()
    return _chances(icepool.map(outcome, best_two, fresh_die(6).highest(2), count(2, 10, 10), count(4, 8, 7)))


ROLLS: dict[str, tuple[Preset, Callable[[], Chances]]] = {
    "loop": ({"dice": 14, "needed": 3, "rerolls": 2, "pride": 1}, _loop),
    "brigades": (
        {"base": 20, "skill": 7, "tools": (10, 5), "obstacles": (30, 15), "four_r": 12, "fatigue": 20},
        _brigades,
    ),
    "impact": ({"d6": 10, "star": 2, "wound": 2, "twist": 4}, _impact),
}


def measure(game_id: str) -> tuple[float, float]:
    """Our seconds, then icepool's."""
    keys, theirs = ROLLS[game_id]
    ours = BUILT_IN[game_id].rolls.quick.odds
    loop_odds.chance.cache_clear()
    start = perf_counter()
    mine = ours(Answers(keys))
    middle = perf_counter()
    expected = theirs()
    end = perf_counter()
    assert {outcome: chance for outcome, chance in mine.items() if chance} == expected
    return middle - start, end - middle
