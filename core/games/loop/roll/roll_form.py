"""The roll form."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.games.loop.fields import count_chips
from core.games.loop.group import contest, lead
from core.games.loop.people import HELP_HINT
from core.games.loop.roll import pool
from core.games.loop.roll.pool import MAX_MODIFIER, Options, awaiting_trouble
from core.games.loop.sheet import MAX_BONUS, Kid
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTES
from core.games.loop.variant import Variant
from core.model.forms.fields import Choice, Counter, Field, Option, Section, TextBox, Toggle
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, excerpt, join, tr
from core.rules.table import SOMEONE_ELSE

_NEEDED = (
    Option(1, "1", tr("Difficult")),
    Option(2, "2", tr("Very difficult")),
    Option(3, "3", tr("Almost impossible")),
)
_MAKE_HINT = tr("A success gives an item at +1, and effects raise it to +3.")
_INSPIRE_HINT = tr("1, 2 or 3 successes give 2, 4 or 6 dice to hand out. Failing costs a condition.")
_HANDLE = Option("", tr("Handle"), tr("Make something that exists do what you want."))
_USES = {
    "tinker": (_HANDLE, Option("make", tr("Build"), _MAKE_HINT)),
    "program": (_HANDLE, Option("make", tr("Create"), _MAKE_HINT)),
    "lead": (
        Option("inspire", tr("Inspire"), _INSPIRE_HINT),
        Option("comfort", tr("Comfort"), tr("Heal one of a friend’s conditions. Failing gives it to you.")),
        Option("", tr("Something else")),
    ),
}


def form(variant: Variant, table: LoopTable, options: Options) -> tuple[Section, ...]:
    return (
        Section(id="roll", title=tr("The roll"), span=12, fields=tuple(_fields(variant, table, options))),
    )


def _chips(options: Options, key: str, label: DisplayText, offered: tuple[Option, ...]) -> Choice:
    return Choice(path=(key,), label=label, value=getattr(options, key), options=offered, chips=True)


def _one_or_none(options: Options, key: str, label: DisplayText, offered: tuple[Option, ...]) -> Choice:
    return replace(_chips(options, key, label, offered), optional=True, hidden=len(offered) < 2)


def _count(
    options: Options, key: str, label: DisplayText, most: int, hint: DisplayText, shown: bool
) -> Choice:
    value = getattr(options, key)
    return replace(count_chips(key, label, value, most, hint), hidden=not (most and (shown or value)))


def _fields(variant: Variant, table: LoopTable, options: Options) -> Iterator[Field]:
    kid, awaited = table.sheet, bool(awaiting_trouble(table))
    needless = bool(options.rival) or (awaited and options.for_trouble and options.needed == 1)
    needed = replace(_chips(options, "needed", tr("Successes"), _NEEDED), hidden=needless)
    if kid is None:
        yield Counter(path=("dice",), label=tr("Dice"), value=options.dice, least=1, most=MAX_POOL)
        yield needed
        return
    yield Toggle(
        path=("for_trouble",),
        label=tr("For the Extended Trouble"),
        value=options.for_trouble,
        hidden=not awaited or bool(options.rival),
    )
    traits = tuple(_trait_options(variant, kid))
    yield Choice(path=("trait",), label=tr("Skill"), value=options.trait, options=traits, tiles=2, bare=True)
    yield from _use_fields(variant, table, options)
    yield _one_or_none(options, "item", tr("Item"), pool.item_options(variant, kid))
    yield _one_or_none(options, "helper", tr("Helper"), pool.helper_options(variant, table))
    yield TextBox(
        path=("helper_name",),
        label=tr("Helper’s name"),
        value=options.helper_name,
        hidden=options.helper != SOMEONE_ELSE,
    )
    yield _one_or_none(options, "kept", tr("Kept dice"), pool.kept_options(variant, kid))
    # What a lone Kid's friends give is announced, so it is among the rarer options.
    known, hints = table.campaign is not None or options.more, variant.hints
    yield _count(options, "lead_dice", tr("Lead pool"), lead.available(table), hints["lead_dice"], known)
    shown = known or kid.passed > 0
    yield _count(options, "passed", tr("Successes received"), pool.receivable(table), hints["passed"], shown)
    yield needed
    yield Counter(
        path=("modifier",),
        label=tr("Modifier"),
        value=options.modifier,
        least=-MAX_MODIFIER,
        most=MAX_MODIFIER,
        signed=True,
    )
    yield Toggle(
        path=("threat",),
        label=tr("A condition threatens"),
        value=options.threat,
        hint=tr("A failure then costs a condition, to the helper too."),
        hidden=bool(options.rival),
    )
    yield from _rare_fields(variant, table, options)


def _trait_options(variant: Variant, kid: Kid) -> Iterator[Option]:
    for option in variant.options({**variant.skills, **ATTRIBUTES}):
        trait = str(option.id)
        tile = replace(option, worth=tr("{dice} d", dice=variant.dice(kid, trait)))
        if trait in ATTRIBUTES:
            yield replace(tile, label=tr("{attribute} alone", attribute=tile.label), caption=tile.label)
        else:
            yield replace(tile, under=variant.attribute_of[trait])


def _use_fields(variant: Variant, table: LoopTable, options: Options) -> Iterator[Field]:
    """What the skill is used for. In an Extended Trouble, only a Lead pool is worth a Kid's roll."""
    uses = () if options.rival else _USES.get(options.trait, ())
    if options.for_trouble and awaiting_trouble(table):
        uses = tuple(use for use in uses if use.id in ("", "inspire"))
    yield replace(_chips(options, "use", tr("Aim"), uses or (_HANDLE,)), hidden=len(uses) < 2)
    if pool.purpose(options) == "comfort":
        patients = pool.patient_options(variant, table)
        patient = next((one.id for one in patients if one.id == options.patient), patients[0].id)
        marked = tuple(
            Option(one, variant.conditions[one]) for one in pool.ailments(variant, table, str(patient))
        )
        yield _chips(options, "patient", tr("Whom"), patients)
        yield _chips(options, "ailment", tr("Condition"), marked)


def _rare_fields(variant: Variant, table: LoopTable, options: Options) -> tuple[Field, ...]:
    """NPCs and rivals, out of sight until they are asked for."""
    rows = table.state.special_attributes if table.state else ()
    specials = tuple(
        Option(one.id, join((excerpt(one.name, 40) or tr("Special attribute"), f"({one.level})"), " "))
        for one in rows
    )
    return (
        Toggle(
            path=("more",),
            label=tr("NPCs, {kid} against {kid}…", kid=variant.kid),
            value=options.more,
            chip=True,
        ),
        _count(options, "npc_dice", tr("An NPC’s help"), MAX_BONUS, HELP_HINT, options.more),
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
            options=pool.rival_options(table),
            hint=tr("Both {kids} roll, and the most successes wins.", kids=variant.kids),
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
