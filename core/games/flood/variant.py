"""The Flood's figures and words, and the rules of one Teen's Scars."""

from fractions import Fraction

from msgspec.structs import replace

from core.games.flood.sheet import SIDES, TYPES, FloodState, Scar, Teen, as_teen
from core.games.loop.sheet import Kid
from core.games.loop.variant import LOOP, SharedText, Variant
from core.model.text import DisplayText, percent, tr
from core.model.values import MAX_ROWS
from core.rules.game import Banner

# In a one-shot, the first Scar is survived on a 4 or more.
_ONE_SHOT_RISK = 3


class FloodVariant(Variant, frozen=True, kw_only=True):
    one_shot: bool = False
    # Another Teen can save one whom a Scar's d6 removes.
    long_campaign: bool = False
    scars_per_roll: int = 1

    def risk(self, count: int) -> int:
        """How many faces of the d6 remove a Teen who comes to that many Scars."""
        if self.one_shot:
            return _ONE_SHOT_RISK if count == 1 else SIDES
        return count - 1 if count < SIDES else SIDES

    def on_broken(self, kid: Kid) -> Kid:
        teen = as_teen(kid)
        scar = Scar(risk=self.risk(len(teen.scars) + 1))
        scars = (*teen.scars, scar) if len(teen.scars) < MAX_ROWS else teen.scars
        return replace(teen, scars=scars, was_broken=True, removed=teen.removed or scar.risk == SIDES)

    def on_new_session(self, kid: Kid) -> Kid:
        return replace(as_teen(kid), was_broken=False)

    def own_question(self) -> tuple[str, DisplayText]:
        return "broken", tr("Were you Broken?")

    def answers_yes(self, kid: Kid) -> bool:
        return as_teen(kid).was_broken


def risk_in_words(risk: int) -> DisplayText:
    if risk == SIDES:
        return tr("That Scar removes the Teen from play, with no die.")
    if risk:
        return tr(
            "That Scar’s d6 removes the Teen from play: {chance}.", chance=percent(Fraction(risk, SIDES))
        )
    return tr("That Scar cannot remove the Teen from play.")


FLOOD = FloodVariant(
    id="flood",
    title="Things from the Flood",
    pitch=tr("Teens, Scars and ailing machines in the 1990s. A pool of d6."),
    accent=("#0b6670", "#6cc9d1"),
    banner=Banner("rings", "#12292e", ("#0a4a52", "#0b6670", "#3a9ca3")),
    sheet_type=Teen,
    state_type=FloodState,
    kid=tr("Teen"),
    kids=tr("Teens"),
    pride=tr("Shame"),
    shared=SharedText("friction", tr("Friction"), tr("What divides the group"), tr("The group’s Friction")),
    own_hints={
        "conditions": tr(
            "What setbacks leave behind. A scene with your Anchor, or with friends, heals them."
        ),
        "pride": tr("What you wish no one knew. Once per game session, facing it adds a success."),
        "pride_question": tr("What would you rather no one knew?"),
        "pride_step": tr("What makes you look away?"),
        "risk_question": tr("Did you take a risk to solve the Mystery?"),
        "friction": tr("A tension that runs through the whole group. It gives no dice, only scenes."),
        "scars": tr(
            "Each time you become Broken, write what it leaves in you. A Scar can add one success, once ever."
        ),
    },
    types=TYPES,
    skills=LOOP.skills,
    attribute_of=LOOP.attribute_of,
    mild_conditions=LOOP.mild_conditions,
    lacking_effects=("no_damage",),
    deadly=True,
    luck_base=0,
    threat_low=3,
    threat_medium=4,
    threat_high=5,
    youngest=14,
    oldest=19,
    attribute_points=14,
    npc_relationships=1,
)
