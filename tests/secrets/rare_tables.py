"""Tables that chance seldom brings about, and that some actions need."""

from msgspec.structs import replace

from core.games.flood.sheet import Scar, Teen
from core.games.impact.sheet import Sheet, Wound
from core.games.impact.state import Card, Challenge, Earned, Row
from core.games.loop.sheet import Kid
from core.games.loop.state import LeadPool, Score, Share, Trouble

# What the panel would give, at the tables below, where it is too long to guess.
PRESETS = {
    "challenge_move": {"move": "reveal_one", "cards": ("card0",)},
    "challenge_peripetie": {"card": "card0"},
    "challenge_play_card": {"card": "card1"},
    "challenge_spark": {"card": "card1"},
}


def _loop(table, sheet):
    one, other = (kid.id for kid in table.characters[:2])
    for kid in (one, other):
        table = table.with_sheet(kid, sheet)
    first = Score(contest="contest", character=one, rival=other, successes=1)
    rolling = replace(
        table.state,
        trouble=Trouble(id="trouble", factor=2, kids=(one, other)),
        scores=(first,),
        lead_pools=(LeadPool(id="pool", leader=one, dice=4),),
    )
    yield table.with_state(rolling)
    short = replace(rolling.trouble, shares=(Share(one, 1), Share(other, 1)))
    yield table.with_state(
        replace(rolling, trouble=short, scores=(first, replace(first, character=other, rival=one)))
    )


def _impact(table):
    cards = tuple(
        Card(id=f"card{index}", row="row", place=place, bonus=True)
        for index, place in enumerate(("hidden", "visible") * 2)
    )
    earned = (Earned(id="earned", outcome="success"),)
    challenge = Challenge(id="challenge", rows=(Row(id="row"),), cards=cards, earned=earned)
    healed = table.update_each(table.characters, lambda _: Sheet())
    yield healed.with_state(replace(table.state, challenge=challenge))
    yield healed.with_state(replace(table.state, challenge=replace(challenge, kind="competition")))
    overstated = Sheet(serious=(Wound(id="wound", dealt="light"),))
    yield table.with_sheet(table.characters[0].id, overstated)


def _brigades(table):
    yield table.update_each(table.characters, lambda sheet: replace(sheet, fatigue=8))


def _flood(table):
    yield from _loop(table, Teen(xp=10))
    scarred = Teen(scars=(Scar("Cold", accepted=True), Scar("Dark", risk=1)))
    yield table.update_each(table.characters, lambda _: scarred)


def rare_tables(table):
    return {
        "loop": lambda table: _loop(table, Kid(xp=10)),
        "flood": _flood,
        "brigades": _brigades,
        "impact": _impact,
    }[table.campaign.game](table)
