"""The parts of the roll form that only some rolls have."""

from core.games.loop.group import contest, lead
from core.games.loop.roll.pool import (
    Options,
    ailments,
    awaiting_trouble,
    kept_options,
    patient_options,
    purpose,
    receivable,
    rival_options,
)
from core.games.loop.sheet import MAX_BONUS
from core.games.loop.state import LoopTable
from core.games.loop.terms import CONDITIONS, HINTS
from core.model.forms.fields import Choice, Counter, Field, Option, Toggle
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, excerpt, join, tr

_MAKE_HINT = tr("A success gives an item at +1, and effects raise it to +3.")
_HANDLE = Option("", tr("Handle"), tr("Make something that exists do what you want."))
_USES = {
    "tinker": (_HANDLE, Option("make", tr("Build"), _MAKE_HINT)),
    "program": (_HANDLE, Option("make", tr("Create"), _MAKE_HINT)),
    "lead": (
        Option(
            "inspire",
            tr("Inspire"),
            tr("1, 2 or 3 successes give 2, 4 or 6 dice to hand out. Failing costs a condition."),
        ),
        Option(
            "comfort", tr("Comfort"), tr("Heal one of another Kid’s conditions. Failing gives it to you.")
        ),
        Option("", tr("Something else")),
    ),
}


def use_fields(table: LoopTable, options: Options) -> tuple[Field, ...]:
    """What the skill is used for. In an Extended Trouble, only a Lead pool is worth a Kid's roll."""
    uses = () if options.rival else _USES.get(options.trait, ())
    if options.for_trouble and awaiting_trouble(table):
        uses = tuple(use for use in uses if use.id in ("", "inspire"))
    use = Choice(
        path=("use",),
        label=tr("Aim"),
        value=options.use,
        options=uses or (_HANDLE,),
        chips=True,
        hidden=len(uses) < 2,
    )
    if purpose(options) != "comfort":
        return (use,)
    patients = patient_options(table)
    patient = next((one.id for one in patients if one.id == options.patient), patients[0].id)
    marked = tuple(Option(one, CONDITIONS[one]) for one in ailments(table, str(patient)))
    return (
        use,
        Choice(path=("patient",), label=tr("Whom"), value=options.patient, options=patients, chips=True),
        Choice(path=("ailment",), label=tr("Condition"), value=options.ailment, options=marked, chips=True),
    )


def _count(key: str, label: DisplayText, value: int, most: int, hint: DisplayText, shown: bool) -> Choice:
    return Choice(
        path=(key,),
        label=label,
        value=value,
        options=tuple(Option(count, str(count), hint) for count in range(most + 1)),
        hint=hint,
        chips=True,
        hidden=not (most and (shown or value)),
    )


def gift_fields(table: LoopTable, options: Options) -> tuple[Field, ...]:
    """What earlier rolls have left for this one. A lone Kid's friends announce theirs."""
    kid, told = table.own_sheet, table.campaign is not None or options.more
    return (
        Choice(
            path=("kept",),
            label=tr("Kept dice"),
            value=options.kept,
            options=kept_options(kid),
            chips=True,
            optional=True,
            hidden=not kid.kept_dice,
        ),
        _count(
            "lead_dice", tr("Lead pool"), options.lead_dice, lead.available(table), HINTS["lead_dice"], told
        ),
        _count(
            "passed",
            tr("Successes received"),
            options.passed,
            receivable(table),
            HINTS["passed"],
            told or kid.passed > 0,
        ),
    )


def rare_fields(table: LoopTable, options: Options) -> tuple[Field, ...]:
    """NPCs and rivals, out of sight until they are asked for."""
    rows = table.state.special_attributes if table.state else ()
    specials = tuple(
        Option(one.id, join((excerpt(one.name, 40) or tr("Special attribute"), f"({one.level})"), " "))
        for one in rows
    )
    npc_hint = tr("An NPC never rolls. A helpful one gives 1 to 3 dice.")
    return (
        Toggle(path=("more",), label=tr("NPCs, Kid against Kid…"), value=options.more, chip=True),
        _count("npc_dice", tr("An NPC’s help"), options.npc_dice, MAX_BONUS, npc_hint, options.more),
        Choice(
            path=("special",),
            label=tr("Tough NPC"),
            value=options.special,
            options=(Option("", "—"), *specials),
            hint=tr("A special attribute that the Trouble bears on sets the successes needed."),
            hidden=not specials or bool(options.rival) or not (options.more or options.special),
        ),
        Choice(
            path=("rival",),
            label=tr("Against"),
            value=options.rival,
            options=rival_options(table),
            hint=tr("Both Kids roll, and the most successes wins."),
            hidden=not (options.more or options.rival),
        ),
        Counter(
            path=("rival_dice",),
            label=tr("Their dice"),
            value=options.rival_dice,
            most=MAX_POOL,
            hint=tr("Only to work out the odds."),
            hidden=not options.rival or contest.to_beat(table, options.rival) is not None,
        ),
    )
