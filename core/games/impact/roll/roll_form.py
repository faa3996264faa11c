"""The roll's form: the usual options, the rare ones, then those that only another choice calls for."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.games.impact import wounds
from core.games.impact.cards import picture
from core.games.impact.challenge import board
from core.games.impact.roll import pool
from core.games.impact.roll.pool import Options
from core.games.impact.sheet import Sheet
from core.games.impact.state import Card, Challenge, ImpactTable
from core.games.impact.terms import (
    DANGER_HINTS,
    DANGERS,
    FACTORS,
    OUTCOMES,
    TRAIT_HINTS,
    WOUNDS,
    dice_name,
)
from core.games.impact.variant import Variant
from core.model.documents import shown_name
from core.model.forms.fields import Chips, Choice, Field, Note, Option, Section, Toggle, options_of
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.rules.record_fields import RecordFields
from core.rules.table import SOMEONE_ELSE, someone_else


def form(variant: Variant, table: ImpactTable, options: Options) -> tuple[Section, ...]:
    sheet, own = table.sheet, RecordFields(options)
    intention = own.choice("intention", tr("Intention"), variant.intention_options)
    dice = _quick(variant, own) if sheet is None else _from_sheet(variant, table, sheet, options)
    fields = (intention, *_situation(variant, options), *dice, *_details(variant, table, options))
    return (Section(id="roll", title=tr("The roll"), span=12, fields=fields),)


def danger_options(variant: Variant, intention: str) -> tuple[Option, ...]:
    def hint(danger: str) -> DisplayText:
        dealt = (
            tr("{field}: {change}", field=OUTCOMES[outcome][0], change=WOUNDS[level])
            for outcome in OUTCOMES
            if (level := wounds.dealt(variant, danger, intention, outcome))
        )
        return join((DANGER_HINTS[wounds.faced(danger, intention)], *dealt), "\n")

    return tuple(Option(key, label, hint(key)) for key, label in DANGERS.items() if key != "minimal")


def _situation(variant: Variant, options: Options) -> tuple[Field, ...]:
    own = RecordFields(replace(options, chaos=min(options.chaos, variant.most_chaos)))
    twist, by_factors = variant.die_hints["twist"], options.by_factors
    chaos = (Option(dice, str(dice), twist) for dice in range(variant.most_chaos + 1))
    return (
        own.choice("danger", tr("Danger"), danger_options(variant, options.intention)),
        own.choice("chaos", tr("Chaos (DT)"), chaos, hint=twist, hidden=by_factors),
    )


def _details(variant: Variant, table: ImpactTable, options: Options) -> Iterator[Field]:
    own, each = RecordFields(options), tr("One D8 each, {most} at most.", most=variant.most_chaos)
    yield own.toggle("by_factors", tr("Chaos by factors"))
    yield own.chips(
        "factors", tr("Chaos factors"), options_of(FACTORS), hint=each, hidden=not options.by_factors
    )
    if table.sheet is None:
        return
    if options.trame:
        yield _thread(table.sheet, own)
    yield from _challenge_card(table, options)
    no_guest = SOMEONE_ELSE not in options.assistants
    yield own.counter(
        "guests", tr("Assistants with no sheet"), least=1, most=pool.MAX_GUESTS, hidden=no_guest
    )


def _trame(variant: Variant, own: RecordFields) -> Toggle:
    gamble = tr("+1 D6* and +1 D8, when the situation touches your Élan, your Fêlure or a Reaction.")
    return own.toggle("trame", tr("Engage the Trame"), hint=join((gamble, variant.die_hints["star"]), "\n"))


def _thread(sheet: Sheet, own: RecordFields) -> Choice:
    offered = (
        Option(
            key, pool.thread_name(key), excerpt(words, 200) or TRAIT_HINTS.get(key, TRAIT_HINTS["reactions"])
        )
        for key, words in pool.threads(sheet).items()
    )
    return own.choice("thread", tr("What is engaged"), offered)


def _quick(variant: Variant, own: RecordFields) -> tuple[Field, ...]:
    return (
        own.counter("d6", "D6", hint=variant.die_hints["d6"], least=1, most=MAX_POOL),
        own.counter("star", tr("D6* (Spark)"), hint=variant.die_hints["star"], most=MAX_POOL),
        own.counter("wound", tr("D10 (wounds)"), hint=variant.die_hints["wound"], most=MAX_POOL),
        _trame(variant, own),
    )


def _trait_options(sheet: Sheet, kind: str) -> tuple[Option, ...]:
    return tuple(
        Option(key, excerpt(name, 40), join((name if len(name) > 40 else "", TRAIT_HINTS[kind]), "\n"))
        for key, name in pool.named_rows(getattr(sheet, kind)).items()
    )


def _from_sheet(variant: Variant, table: ImpactTable, sheet: Sheet, options: Options) -> Iterator[Field]:
    own, empreintes, most = RecordFields(options), _trait_options(sheet, "empreintes"), pool.MAX_MODIFIER
    yield own.choice(
        "empreinte",
        tr("Empreinte +2"),
        (Option("", trc("empreinte", "None")), *empreintes),
        hint=TRAIT_HINTS["empreintes"],
        optional=True,
        hidden=not empreintes,
    )
    for key, label in (("marques", tr("Marques +1")), ("backpack", tr("Backpack +1"))):
        traits = _trait_options(sheet, key)
        yield own.chips(key, label, traits, hint=TRAIT_HINTS[key], hidden=not traits)
    yield linked_bonuses(sheet, options.bonuses)
    due = sum(bonus.dice for bonus in sheet.bonuses if bonus.scope == "next")
    yield Note(path=("due",), label=tr("Bonus for this roll"), value=f"+{dice_name(due)}", hidden=not due)
    yield _sparks(variant, sheet, options)
    yield _opportunity(table, sheet, options)
    yield _assistants(table, options)
    yield own.counter(
        "modifier", tr("Modifier"), hint=variant.die_hints["d6"], least=-most, most=most, signed=True
    )
    yield _trame(variant, own)


def _with_its_place(challenge: Challenge, card: Card) -> DisplayText:
    """The card's title and where it lies, since several can bear the same."""
    number, row = next((at, one) for at, one in enumerate(challenge.rows, 1) if one.id == card.row)
    numbered = (
        tr("Column {number}", number=number) if challenge.columns else tr("Row {number}", number=number)
    )
    place = tr(
        "{row}, card {number}",
        row=excerpt(row.name, 20) or numbered,
        number=challenge.in_row(row.id).index(card) + 1,
    )
    return join((excerpt(picture(card.face).title, 30), place), " · ")


def _opportunity(table: ImpactTable, sheet: Sheet, options: Options) -> Choice:
    sources = {
        "hand": (tr("From the hand"), tr("It leaves the hand.")),
        "challenge": (tr("From the Challenge"), tr("Anyone may play a visible card as if from their hand.")),
        "paper": (tr("On paper"), tr("A real card that the sheet does not list.")),
    }
    offered = (
        Option(source, label, hint)
        for source, (label, hint) in sources.items()
        if not pool.why_no_opportunity(table, sheet, source)
    )
    own, none = RecordFields(options), Option("", trc("empreinte", "None"))
    return own.choice("opportunity", tr("Opportunity card +2"), (none, *offered), optional=True)


def _challenge_card(table: ImpactTable, options: Options) -> Iterator[Field]:
    own = RecordFields(options)
    if card := pool.challenge_opportunity(table, options):
        cards = pool.challenge_opportunities(table)
        yield Choice(
            path=("opportunity_card",),
            label=tr("Card"),
            value=card.id,
            options=tuple(
                Option(one.id, _with_its_place(board.running(table), one), one.text) for one in cards
            ),
            hidden=len(cards) == 1,
        )
        stays, hint = board.why_stays(board.running(table), card), tr("The Intrigueur decides.")
        yield own.toggle("opportunity_discarded", tr("The card is discarded"), hint=hint, disabled=stays)


def linked_bonuses(sheet: Sheet, ticked: tuple[str, ...]) -> Chips:
    linked = tuple(
        Option(bonus.id, join((f"+{dice_name(bonus.dice)}", excerpt(bonus.origin, 22))), bonus.origin)
        for bonus in sheet.bonuses
        if bonus.scope == "linked"
    )
    return Chips(
        path=("bonuses",),
        label=tr("Linked bonus"),
        hint=tr("Tick it if this roll builds on the manoeuvre."),
        value=ticked,
        options=linked,
        hidden=not linked,
    )


def _sparks(variant: Variant, sheet: Sheet, options: Options) -> Chips:
    uses: dict[str, DisplayText] = {"star": "+1\u00a0D6*", "no_twist": tr("No D8"), "no_wound": tr("No D10")}
    offered = (
        Option(
            use,
            label,
            variant.die_hints[use.removeprefix("no_")],
            pool.why_no_spark_use(variant, sheet, options, use),
        )
        for use, label in uses.items()
    )
    label, hint = tr("Sparks ({left})", left=sheet.sparks), tr("Each use costs one Spark.")
    most = min(len(uses), sheet.sparks)
    return RecordFields(options).chips("sparks", label, offered, hint=hint, most=most, hidden=not most)


def _assistants(table: ImpactTable, options: Options) -> Chips:
    hint = tr("They share the consequences, good or bad.")
    others = (
        Option(one.id, excerpt(shown_name(one.name), 30), disabled=pool.why_sits_out(table, one))
        for one in table.others
    )
    return RecordFields(options).chips(
        "assistants", tr("Assistants +1"), (*others, someone_else()), hint=hint
    )
