"""A campaign that plays a game of its own, and a game that uses every key of the format."""

import tomllib

from core.model.definition import Definition
from core.model.documents import ID_LENGTH, Rulebook
from core.model.values import typed
from core.play.roster import roster

_EVERY_KEY = """
id = "every"
name = "Every key"
section = [{ id = "all", name = "All", points = 3 }]
event = [{ id = "night", name = "Night", effects = ["stress -= grit / 2", "tick(harm)"], draw = "Dreams" }]
field = [
  { id = "stress", name = { en = "Strain", fr = "Tension" }, kind = "counter", max = 6, section = "all" },
  { id = "grit", name = "Grit", kind = "dots", max = 4, roll = "test", plus = "edge", section = "all" },
  { id = "motto", name = "Motto", kind = "text", ideas = ["Onward"], section = "all" },
  { id = "edge", name = "Edge", kind = "computed", value = "1", section = "all" },
  { id = "blade", name = "Blade", kind = "die", choices = [4, 6, 7], section = "all" },
  { id = "tired", name = "Tired", kind = "box", section = "all" },
  { id = "harm", name = "Harm", kind = "boxes", choices = [{ id = "cut" }], section = "all" },
  { id = "rank", name = "Rank", kind = "choice", choices = [{ id = "a" }, { id = "b" }], section = "all" },
  { id = "gear", name = "Gear", kind = "list", max = 2, sample = [{ name = "Rope" }], section = "all" },
  { id = "pets", name = "Pets", kind = "list", max = 2, section = "all" },
]

[[roll]]
id = "test"
name = "Test"
option = [
  { id = "bonus", name = "Bonus", kind = "number", if = "grit > 0", cost = ["stress += bonus"] },
  { id = "tool", name = "Tool", kind = "row", from = "gear" },
  { id = "pace", name = "Pace", kind = "choice", choices = [{ id = "slow" }, { id = "fast" }] },
  { id = "friend", name = "Friend", kind = "helper", cost = ["friend.stress += 1"] },
]
dice = [
  { id = "pool", count = "trait + bonus", sides = 6 },
  { id = "fate", faces = [-1, 0, 1] },
  { id = "steel", sides = "blade" },
]
value = [
  { id = "hits", name = "Hits", value = "count(pool >= 5) - tired + 1" },
  { id = "odd", name = "Odd", value = "mod(highest(steel), 2)" },
]
outcome = [
  { id = "win", name = "Win", tone = "good", if = "hits >= 2 and not tired", effects = ["stress -= 1"] },
  { id = "draw", name = "Draw", tone = "mixed", if = "hits + odd = 1" },
  { id = "loss", name = "Loss", tone = "bad", draw = "Complications" },
]
flag = [{ id = "twist", name = "Twist", if = "sum(fate) < 0", effects = ["roll(fear)"], draw = "Twists" }]

[[roll.step]]
id = "push"
name = "Push"
if = "not twist"
cost = ["stress += 1"]
reroll = ["pool < 5"]
most = 2
add = { pool = 1 }
best_of = "hits"

[[roll]]
id = "fear"
name = "Fear"
dice = [{ id = "d", sides = 6 }]
"""
EVERY_KEY = typed(tomllib.loads(_EVERY_KEY), Definition)


def own_campaign(workspace, definition):
    # The campaign gets a copy of rules that belong to another.
    rulebook = Rulebook(id="0" * ID_LENGTH, game="own", name="Game", rules=definition, campaign="another")
    return roster.create_campaign(workspace, "own", "Nuits froides", rulebook)
