"""A game that only the tests know: throw a d20 under your Nerve, or lose some."""

from fractions import Fraction
from typing import Annotated

import pytest
from msgspec import Meta
from msgspec.structs import replace

from core.games import Games
from core.model.forms.fields import ActionButton, Counter, Section, TextBox, Toggle
from core.model.log.rolls import Roll, TakenStep
from core.model.values import Prose, Stored
from core.rules.dice import Dice
from core.rules.game import NEW_SCENE, NEW_SESSION, Game, GameAction, QuickKey, QuickRules, RollRules
from core.rules.people import Influence, PeopleRules
from core.rules.roll import Bar, Consequence, Face, Odds, RollDisplay, Step


class Sailor(Stored, frozen=True):
    nerve: Annotated[int, Meta(ge=0, le=20)] = 10
    ship: Prose = ""


class Sea(Stored, frozen=True):
    pass


class Creature(Stored, frozen=True):
    stormy: bool = False


class Options(Stored, frozen=True):
    storm: bool = False


class Pool(Stored, frozen=True):
    target: int


OUTCOMES = {"afloat": ("Afloat", "good"), "overboard": ("Overboard", "bad")}
D20 = Dice("d20", 20, 1)


def nerve(sailor):
    return Counter(
        path=("nerve",), label="Nerve", value=sailor.nerve, most=20, action=ActionButton(label="d20")
    )


def chances(target):
    return {"afloat": Fraction(target, 20), "overboard": Fraction(20 - target, 20)}


def read(roll):
    face = next(iter(roll.faces("d20")), None)
    outcome = face and ("afloat" if face <= roll.pool.target else "overboard")
    title, tone = OUTCOMES.get(outcome, ("", "open"))
    dice = (Face(20, face),)
    return RollDisplay(
        subject="Nerve",
        breakdown="",
        total=f"≤ {roll.pool.target}",
        dice=dice,
        outcome=outcome,
        title=title,
        tone=tone,
    )


def shake(table, _):
    return table.update(table.actor_id, lambda sailor: replace(sailor, nerve=max(0, sailor.nerve - 1)))


GAME = Game(
    id="sailors",
    title="Sailors",
    pitch="A d20.",
    accent=("#0b5c7a", "#7cc7e6"),
    sheet_type=Sailor,
    state_type=Sea,
    new_sheet=Sailor,
    sheet_sections=lambda sailor: (
        Section(
            id="all",
            title="Sailor",
            fields=(nerve(sailor), TextBox(path=("ship",), label="Ship", value=sailor.ship)),
        ),
    ),
    card=lambda sailor: (nerve(sailor),),
    summary=lambda sailor: sailor.ship,
    headline=lambda sailor: sailor.ship,
    load_actions=lambda: tuple(
        GameAction(id=one, label=one, place="time", run=lambda table, _: table)
        for one in (NEW_SCENE, NEW_SESSION)
    ),
    people=PeopleRules(
        values_type=Creature,
        fields=lambda _, creature: (Toggle(path=("stormy",), label="Stormy", value=creature.stormy),),
        influences=lambda creature: (
            (Influence(id="storm", label="Storm", preset={"storm": True}),) * creature.stormy
        ),
    ),
    content={
        "outline": {
            "title": "A voyage",
            "pages": [
                {"category": "place", "title": "The port", "gm_text": "[[The whale]]"},
                {"category": "person", "title": "The whale", "person": {"stormy": True}},
            ],
            "countdown": {"name": "The storm", "steps": ["Clouds", "Waves"]},
        },
        "example": {"name": "The Sea", "state": {}, "sheets": {"Ishmael": {}}},
    },
    load_rolls=lambda: RollRules(
        options_type=Options,
        pool_type=Pool,
        outcomes=OUTCOMES,
        form=lambda _, options: (
            Section(
                id="roll", title="", fields=(Toggle(path=("storm",), label="Storm", value=options.storm),)
            ),
        ),
        prepare=lambda table, options: Pool((table.sheet or Sailor()).nerve // (1 + options.storm)),
        steps=lambda _, roll: (
            () if roll.moves else (Step(id="throw", label="Throw", dice=(D20,), primary=True),)
        ),
        pay=lambda table, _: table,
        read=read,
        odds=lambda _, roll: (Odds("Odds", (Bar("Afloat", chances(roll.pool.target)["afloat"]),)),),
        consequences=lambda _, roll: (
            (Consequence(id="shaken", label="Lose 1 Nerve", apply=shake),)
            * (read(roll).outcome == "overboard")
        ),
        step_names={"throw": "Throw"},
        expected=lambda roll: (read(roll).outcome, chances(roll.pool.target)),
        quick=QuickRules(
            keys=(QuickKey("nerve", range(21)),),
            odds=lambda keys: chances(keys.number("nerve")),
            roll=lambda keys, source: Roll(
                Options(), Pool(keys.number("nerve")), (TakenStep("throw", (source(D20),)),)
            ),
            facts=lambda _: {},
        ),
    ),
)

FOUR_GAMES = Games(GAME)
# For a test whose library is supplied with this game.
with_sailors = pytest.mark.parametrize("games", [FOUR_GAMES], ids=["four games"])
