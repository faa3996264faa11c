"""Each starting point's largest usual roll, by Cartable and by icepool. Neither keeps an earlier result."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import icepool

from build_scripts.bench.exact_odds import fresh_die
from build_scripts.bench.own_pools import LARGEST
from core.games.own.starting_points import starting_definition
from core.games.own.trial import Trial


def _banded(number: int, last: str, **least: int) -> str:
    return next((outcome for outcome, bound in least.items() if number >= bound), last)


def _sixes() -> Any:
    throw = 14 @ fresh_die(6).map(lambda face: int(face == 6))
    pushed = throw.map(lambda sixes: sixes or throw)
    return pushed.map(lambda sixes: _banded(sixes, "failure", triumph=3, success=1))


def _three_bands() -> Any:
    return (2 @ fresh_die(6)).map(lambda total: _banded(total + 3, "failure", success=10, partial=7))


def _best_die() -> Any:
    best_two = fresh_die(6).pool(6).highest(2).expand()
    return best_two.map(
        lambda two: "masterstroke" if two == (6, 6) else _banded(two[1], "failure", success=6, partial=4),
        star=False,
    )


def _twenty() -> Any:
    return (
        fresh_die(20).highest(2).map(lambda kept: _banded(kept, "fumble", critical=20, success=11, failure=2))
    )


def _percent() -> Any:
    result = (fresh_die(10).lowest(3) - 1) * 10 + fresh_die(10) - 1
    first = result.map(lambda one: _banded(one, "brilliant", disaster=98, failure=70, success=35, clean=14))
    return first.map(lambda outcome: first if outcome == "failure" else outcome)


def _plus_minus() -> Any:
    total = 4 @ (fresh_die(3) - 2) + 4
    again = total.map(lambda result: result if result >= 6 else total)
    surged = again.map(lambda result: result if result >= 6 else result + 2, repeat=2)
    return surged.map(lambda result: _banded(result, "failure", triumph=9, success=7, tie=6))


def _exploding() -> Any:
    die = fresh_die(12).explode(depth=9)
    best = die.map(lambda first: first if first >= 8 else icepool.highest(die, first))
    return best.map(lambda result: _banded(result, "mishap", feat=13, success=8, failure=2))


THEIRS: dict[str, Callable[[], Any]] = {
    "sixes": _sixes,
    "three-bands": _three_bands,
    "best-die": _best_die,
    "twenty": _twenty,
    "percent": _percent,
    "plus-minus": _plus_minus,
    "exploding": _exploding,
}


def _forget() -> None:
    """icepool keeps pools and evaluations by value, so a fresh die would find those of the last run."""
    icepool.generator.pool.PoolSource._new_raw.cache_clear()
    for evaluator in vars(icepool.evaluator).values():
        getattr(evaluator, "_cache", {}).clear()


def measure(point: str) -> tuple[float, float]:
    """Our seconds, from the parsed rules and the pool, then icepool's."""
    given, steps = LARGEST[point]
    trial = Trial(starting_definition(point), given=given)
    _forget()
    start = perf_counter()
    odds = trial.odds(steps)
    middle = perf_counter()
    die = THEIRS[point]()
    expected = {outcome: die.probability(outcome) for outcome in die}
    # The one flag, a mishap, is a failure too.
    if "mishap" in expected:
        expected["failure"] += expected["mishap"]
    end = perf_counter()
    assert {key: chance for key, chance in (odds.outcomes | odds.flags).items() if chance} == expected
    return middle - start, end - middle
