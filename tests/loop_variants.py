"""Games of the Loop's family that only the tests know."""

import pytest
from msgspec.structs import asdict, replace

from core.games import Games
from core.games.loop import make_game
from core.games.loop.variant import LOOP, Variant


class Clumsy(Variant, frozen=True):
    def on_broken(self, kid):
        return replace(kid, iconic_lost=True)


SCOUTS = replace(
    Clumsy(**asdict(LOOP)),
    sequel="",
    id="scouts",
    title="Scouts",
    kid="Scout",
    kids="Scouts",
    pride="Oath",
    types={"+ranger": ("Ranger", ("+swim", "move", "lead")), "jock": ("Athlete", ("force", "move", "sneak"))},
    skills={key: name for key, name in LOOP.skills.items() if key != "program"}
    | {"sneak": "Stalk", "+swim": "Swim"},
    attribute_of={**LOOP.attribute_of, "+swim": "body"},
    mild_conditions={**LOOP.mild_conditions, "+lost": "Lost"},
    success_from=5,
    pushes=2,
    luck_base=16,
    broken_penalty=2,
    threat_low=3,
    threat_medium=4,
    threat_high=5,
    youngest=8,
    oldest=11,
    skill_points=12,
    key_skill_cap=4,
    other_skill_cap=2,
    skill_price=3,
)
# No reroll of any kind, and attributes that do not follow the age.
STOICS = replace(
    LOOP, id="stoics", title="Stoics", pushes=0, luck_base=0, youngest=14, oldest=19, attribute_points=14
)

FAMILY = Games(make_game(SCOUTS), make_game(STOICS))
with_family = pytest.mark.parametrize("games", [FAMILY], ids=["family"])
