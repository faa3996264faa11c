"""Fingerprints and derived ids stay what the first release gave."""

import json
from pathlib import Path

import pytest
from msgspec.structs import asdict, replace

from core.exchange.cartable.fingerprints import fingerprint
from core.exchange.cartable.reader import read_bytes, read_file
from core.games import BUILT_IN
from core.games.loop.sheet import Item, Kid
from tests.core.exchange.support import encoded

FILES = Path(__file__).parents[2] / "fixtures" / "format-1" / "files"
RELEASED_FINGERPRINTS = {
    "brigades-campaign": "2fcfcea24544",
    "brigades-character": "f64cde92ddf4",
    "impact-campaign": "e14dd328cd41",
    "impact-character": "3837d40849fd",
    "loop-campaign": "3f70ee08c2b6",
    "loop-character": "3f70ee08c2b6",
}
# As the first release derived them, for these files without their id.
RELEASED_IDS = {
    "brigades-campaign": "d441f576ee61984f556a2b2e2ef192f9",
    "brigades-character": "ce1e803ad8c1da55bda44a1bdd130d84",
    "impact-campaign": "e06e1d84d0c393b01532e6e542a1fe18",
    "impact-character": "5fa0f1e0299cd7a8b02b6cf2d7d1dbed",
    "loop-campaign": "27464a751221d5ed705d85aabc2f54c2",
    "loop-character": "ca2067a8809ef49b28dc066d9734fb7f",
}


@pytest.mark.parametrize("name", RELEASED_IDS)
def test_fingerprints_match_those_that_format_1_wrote(name):
    contents = read_file(BUILT_IN, FILES / f"{name}.cartable")
    assert fingerprint(contents.characters[0]) == RELEASED_FINGERPRINTS[name]


@pytest.mark.parametrize("name", RELEASED_IDS)
def test_a_file_with_no_id_gets_the_id_that_it_always_got(name):
    data = json.loads((FILES / f"{name}.cartable").read_bytes())
    del data["id"]
    assert read_bytes(BUILT_IN, encoded(data)).main.id == RELEASED_IDS[name]


def test_a_foundry_kid_gets_the_id_that_it_always_got():
    actor = {
        "name": "Nils",
        "type": "kid",
        "system": {"age": 12, "body": 2, "tech": 3, "heart": 4, "mind": 3},
        "items": [{"name": "Lampe", "type": "item", "system": {"bonus": 2}}],
    }
    assert read_bytes(BUILT_IN, encoded(actor)).main.id == "09e3b14e3cf158bfe83ae69ea1a31c1d"


def test_a_new_field_counts_only_once_it_leaves_its_default():
    class LaterItem(Item, frozen=True):
        weight: int = 0

    class LaterKid(Kid, frozen=True, kw_only=True):
        nickname: str = ""

    kid = read_file(BUILT_IN, FILES / "loop-character.cartable").main
    kid = replace(kid, sheet=replace(kid.sheet, items=(Item("Lampe"),)))
    later = LaterKid(**asdict(kid.sheet) | {"items": (LaterItem("Lampe"),)})
    assert fingerprint(replace(kid, sheet=later)) == fingerprint(kid)
    for changed in (replace(later, nickname="Zo"), replace(later, items=(LaterItem("Lampe", weight=1),))):
        assert fingerprint(replace(kid, sheet=changed)) != fingerprint(kid)
