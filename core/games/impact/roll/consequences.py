"""What follows from a roll: wounds, Sparks, a manoeuvre's dice, and a move in the Challenge."""

from core.games.impact import wounds
from core.games.impact.challenge import earned_moves
from core.games.impact.roll.roll_steps import ImpactRoll, gives_spark, outcome
from core.games.impact.sheet import Sheet, gain_bonus, gain_spark
from core.games.impact.state import ImpactConsequence, ImpactTable
from core.games.impact.terms import WOUNDS, Outcome, dice_name
from core.games.impact.variant import Variant
from core.model.documents import Character, shown_name
from core.model.forms.fields import Option
from core.model.log.rolls import Decision
from core.model.text import DisplayText, excerpt, say, tr
from core.rules.roll import Consequence
from core.rules.table import SOMEONE_ELSE, person_options

MANOEUVRE_DICE = {"critical": 2, "success": 2, "complication": 1, "opportunity": 1}
REVEAL = "reveal"
# The id of the consequence that puts a move on the board.
MOVE = "challenge"


def consequences(variant: Variant, table: ImpactTable, roll: ImpactRoll) -> tuple[ImpactConsequence, ...]:
    result, options = outcome(variant, roll), roll.options
    assert result is not None
    sharing = [one for one in map(table.find, (table.actor_id, *options.assistants)) if one]
    # Whoever has no sheet here gets a reminder instead.
    stranger: DisplayText = ""
    if table.actor is None:
        sharing, stranger = [], tr("Whoever rolled")
    elif SOMEONE_ELSE in options.assistants:
        stranger = tr("Each assistant with no sheet here")
    found: list[ImpactConsequence] = []
    if level := wounds.dealt(variant, options.danger, options.intention, result):
        found += [_wound(variant, one, level) for one in sharing]
        if stranger:
            label = tr("{who} notes a wound: {wound}", who=stranger, wound=WOUNDS[level])
            found.append(Consequence(id="wound", label=label))
    if gives_spark(variant, roll):
        found += map(_spark, sharing)
        if stranger:
            found.append(Consequence(id="spark", label=tr("{name} gains a Spark", name=stranger)))
    return (*found, *_advances(variant, table, options.intention, result))


def _name(character: Character[Sheet]) -> str:
    return excerpt(shown_name(character.name), 40)


def _wound(variant: Variant, character: Character[Sheet], level: str) -> ImpactConsequence:
    return Consequence(
        # With the level in it, a reopened roll that now deals another wound forgets the earlier choice.
        id=f"wound:{character.id}:{level}",
        label=tr("{name} suffers", name=_name(character)),
        choices=wounds.wound_options(variant, character.sheet),
        default=Decision(choice=level),
        # A first Contusion has no name.
        prompt=tr("Name of the wound") if level != "contusion" or character.sheet.contusion else "",
        apply=lambda table, decision: table.update(
            character.id, lambda sheet: wounds.take_wound(variant, sheet, decision.choice, decision.words)
        ),
    )


def _spark(character: Character[Sheet]) -> ImpactConsequence:
    return Consequence(
        id=f"spark:{character.id}",
        label=tr("{name} gains a Spark", name=_name(character)),
        apply=lambda table, _: table.update(character.id, gain_spark),
    )


def _advances(
    variant: Variant, table: ImpactTable, intention: str, result: Outcome
) -> list[ImpactConsequence]:
    earned = earned_moves.earned_by(variant, table, intention, result)
    found = []
    if intention == "manoeuvre" and result in MANOEUVRE_DICE:
        # The reveal is had instead of the dice. The Intrigueur's move in a Competition comes on top of them.
        instead = earned is not None and earned.manoeuvre
        found.append(
            _manoeuvre(
                variant, table, result, earned_moves.promise(table, earned) if earned and instead else ""
            )
        )
        earned = None if instead else earned
    if earned:
        found.append(
            Consequence(
                id=MOVE,
                label=earned_moves.promise(table, earned),
                apply=lambda now, _: earned_moves.earn(variant, now, intention, result),
            )
        )
    return found


def _manoeuvre(
    variant: Variant, table: ImpactTable, result: Outcome, reveal: DisplayText
) -> ImpactConsequence:
    dice = MANOEUVRE_DICE[result]
    people = [one for one in (table.actor, *table.others) if one and not one.sheet.out]
    choices = tuple(
        Option(one.id, tr("+{dice} for {name}", dice=dice_name(dice), name=excerpt(one.label, 20)))
        for one in person_options(people)
    )
    choices += (Option(SOMEONE_ELSE, tr("+{dice}, noted elsewhere", dice=dice_name(dice))),)
    if reveal:
        choices += (Option(REVEAL, reveal),)

    def apply(now: ImpactTable, decision: Decision) -> ImpactTable:
        if decision.choice == REVEAL:
            return earned_moves.earn(variant, now, "manoeuvre", result)
        origin = decision.words or say("A manoeuvre")
        return now.update(decision.choice, lambda sheet: gain_bonus(sheet, dice, origin, "linked"))

    return Consequence(
        id="manoeuvre",
        label=tr("Dice or cards") if reveal else tr("Linked bonus"),
        choices=choices,
        default=Decision(choice=table.actor_id or SOMEONE_ELSE),
        prompt=tr("Advantage"),
        apply=apply,
    )
