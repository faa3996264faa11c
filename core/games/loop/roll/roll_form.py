"""The roll's form: the usual options, the rare ones, then those that only another choice calls for."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.games.loop.group import contest
from core.games.loop.people import HELP_HINT
from core.games.loop.roll import pool
from core.games.loop.roll.pool import MAX_MODIFIER, Options, awaiting_trouble
from core.games.loop.sheet import MAX_BONUS
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTES
from core.games.loop.variant import Variant
from core.model.forms.fields import Choice, Field, Option, Section
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, excerpt, join, tr
from core.rules.record_fields import RecordFields
from core.rules.slots import AGAINST, HELPED_BY, Slots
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
    fields = tuple(_fields(variant, table, options))
    return (Section(id="roll", title=tr("The roll"), span=12, fields=fields),)


def _fields(variant: Variant, table: LoopTable, options: Options) -> Iterator[Field]:
    on, kid, hints = RecordFields(options), table.sheet, variant.hints
    awaited, rival = bool(awaiting_trouble(table)), bool(options.rival)

    def one_or_none(key: str, label: DisplayText, offered: tuple[Option, ...]) -> Choice:
        return on.choice(key, label, offered, optional=True, hidden=len(offered) < 2)

    def count(key: str, label: DisplayText, most: int, hint: DisplayText) -> Choice:
        counts = (Option(one, str(one), hint) for one in range(most + 1))
        return on.choice(key, label, counts, hint=hint, hidden=not most)

    needed = on.choice("needed", tr("Successes"), _NEEDED, hidden=rival)
    if kid is None:
        yield from (on.counter("dice", tr("Dice"), least=1, most=MAX_POOL), needed)
        return
    yield on.toggle("for_trouble", tr("For the Extended Trouble"), hidden=rival or not awaited)
    yield on.choice("trait", tr("Skill"), _trait_options(variant, table), bare=True)
    yield one_or_none("item", tr("Item"), pool.item_options(variant, kid))
    if variant.items_per_roll > 1:
        others = [one for one in pool.item_options(variant, kid) if one.id not in ("", options.item)]
        most, hidden = variant.items_per_roll - 1, not (options.item and others)
        yield on.chips("more_items", tr("Other items"), () if hidden else others, most=most, hidden=hidden)
    helper = on.choice("helper", tr("Helper"), pool.helper_options(variant, table))
    yield Slots(path=(HELPED_BY,), label=helper.label, fields=(helper,), most=2)
    yield needed
    yield on.counter("modifier", tr("Modifier"), least=-MAX_MODIFIER, most=MAX_MODIFIER, signed=True)
    hint = tr("A failure then costs a condition, to the helper too.")
    yield on.toggle("threat", tr("A condition threatens"), hint=hint, hidden=rival)
    if variant.deadly:
        hint = tr("A failure makes the {kid} Broken at once.", kid=variant.kid)
        yield on.toggle("deadly", tr("Deadly Trouble"), hint=hint, hidden=rival)
    yield _against(variant, table, options)
    yield one_or_none("kept", tr("Kept dice"), pool.kept_options(variant, kid))
    yield count("npc_dice", tr("An NPC’s help"), MAX_BONUS, HELP_HINT)
    yield count("lead_dice", tr("Lead pool"), pool.lead_dice_allowed(variant, table), hints["lead_dice"])
    yield count("passed", tr("Successes received"), pool.receivable(table), hints["passed"])
    yield from _use_fields(variant, table, options)
    yield on.bare_text("helper_name", tr("Helper’s name"), hidden=options.helper != SOMEONE_ELSE)
    hint = tr("Only to work out the odds.")
    hidden = not rival or contest.to_beat(table, options.rival) is not None
    yield on.counter("rival_dice", tr("Their dice"), most=MAX_POOL, hint=hint, hidden=hidden)


def _against(variant: Variant, table: LoopTable, options: Options) -> Slots:
    """Another Kid, who rolls too, or an NPC, who sets the successes needed."""
    on, tough = (
        RecordFields(options),
        tr("A special attribute that the Trouble bears on sets the successes needed."),
    )
    contested = tr("Both {kids} roll, and the most successes wins.", kids=variant.kids)
    rivals = (replace(one, hint=contested) for one in pool.rival_options(table))
    specials = (
        Option(one.id, join((excerpt(one.name, 40) or tr("Special attribute"), f"({one.level})"), " "), tough)
        for one in (table.state.special_attributes if table.state else ())
    )
    both = (
        on.choice("rival", tr("Against"), rivals, hint=contested),
        on.choice("special", tr("Tough NPC"), (Option("", "—"), *specials), hint=tough),
    )
    return Slots(path=(AGAINST,), label=tr("Against"), fields=both)


def _trait_options(variant: Variant, table: LoopTable) -> Iterator[Option]:
    for option in variant.options({**variant.skills, **ATTRIBUTES}):
        trait = str(option.id)
        tile = replace(option, worth=tr("{dice} d", dice=variant.dice(table.own_sheet, trait, table)))
        if trait in ATTRIBUTES:
            yield replace(tile, label=tr("{attribute} alone", attribute=tile.label), caption=tile.label)
        else:
            yield replace(tile, under=variant.attribute_of[trait])


def _use_fields(variant: Variant, table: LoopTable, options: Options) -> Iterator[Field]:
    """What the skill is used for. In an Extended Trouble, only a Lead pool is worth a Kid's roll."""
    on, uses = RecordFields(options), () if options.rival else _USES.get(options.trait, ())
    if options.for_trouble and awaiting_trouble(table):
        uses = tuple(use for use in uses if use.id in ("", "inspire"))
    yield on.choice("use", tr("Aim"), uses or (_HANDLE,), hidden=len(uses) < 2)
    if pool.purpose(options) == "comfort":
        patients = pool.patient_options(variant, table)
        patient = next((one.id for one in patients if one.id == options.patient), patients[0].id)
        marked = (Option(one, variant.names[one]) for one in pool.ailments(variant, table, str(patient)))
        yield on.choice("patient", tr("Whom"), patients)
        yield on.choice("ailment", tr("Condition"), marked)
