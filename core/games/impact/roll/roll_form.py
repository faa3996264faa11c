"""The roll form."""

from collections.abc import Iterator, Sequence

from core.games.impact import wounds
from core.games.impact.cards import picture
from core.games.impact.challenge import board
from core.games.impact.roll import pool
from core.games.impact.roll.pool import Options
from core.games.impact.sheet import Named, Sheet
from core.games.impact.state import ImpactTable
from core.games.impact.terms import (
    DANGER_HINTS,
    DANGERS,
    DIE_HINTS,
    FACTORS,
    INTENTION_HINTS,
    INTENTIONS,
    OUTCOMES,
    TRAIT_HINTS,
    WOUNDS,
    dice_name,
)
from core.model.documents import shown_name
from core.model.forms.fields import Chips, Choice, Counter, Field, Note, Option, Section, Toggle, options_of
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.rules.table import SOMEONE_ELSE, someone_else


def form(table: ImpactTable, options: Options) -> tuple[Section, ...]:
    sheet = table.sheet
    intention = Choice(
        path=("intention",),
        label=tr("Intention"),
        bare=True,
        value=options.intention,
        options=tuple(Option(key, label, INTENTION_HINTS[key]) for key, label in INTENTIONS.items()),
        chips=True,
    )
    dice = _quick(options) if sheet is None else _from_sheet(table, sheet, options)
    return (
        Section(id="roll", title=tr("The roll"), span=12, fields=(intention, *_situation(options), *dice)),
    )


def danger_options(intention: str) -> tuple[Option, ...]:
    def hint(danger: str) -> DisplayText:
        dealt = (
            tr("{field}: {change}", field=OUTCOMES[outcome][0], change=WOUNDS[level])
            for outcome in OUTCOMES
            if (level := wounds.dealt(danger, intention, outcome))
        )
        return join((DANGER_HINTS[wounds.faced(danger, intention)], *dealt), "\n")

    return tuple(Option(key, label, hint(key)) for key, label in DANGERS.items() if key != "minimal")


def _situation(options: Options) -> tuple[Field, ...]:
    dangers = danger_options(options.intention)
    return (
        Choice(path=("danger",), label=tr("Danger"), value=options.danger, options=dangers, chips=True),
        Choice(
            path=("chaos",),
            label=tr("Chaos (D8)"),
            hint=DIE_HINTS["twist"],
            value=options.chaos,
            options=tuple(Option(dice, str(dice), DIE_HINTS["twist"]) for dice in range(pool.MAX_CHAOS + 1)),
            chips=True,
            hidden=options.by_factors,
        ),
        Toggle(path=("by_factors",), label=tr("Chaos by factors"), value=options.by_factors),
        Chips(
            path=("factors",),
            label=tr("Chaos factors"),
            bare=True,
            hint=tr("One D8 each, three at most."),
            value=options.factors,
            options=options_of(FACTORS),
            hidden=not options.by_factors,
        ),
    )


def _trame(options: Options) -> Toggle:
    gamble = tr("+1 D6* and +1 D8, when the situation touches your Élan, your Fêlure or a Reaction.")
    return Toggle(
        path=("trame",),
        label=tr("Engage the Trame"),
        hint=join((gamble, DIE_HINTS["star"]), "\n"),
        value=options.trame,
    )


def _thread(sheet: Sheet, options: Options) -> tuple[Field, ...]:
    if not options.trame:
        return ()
    offered = tuple(
        Option(
            key, pool.thread_name(key), excerpt(words, 200) or TRAIT_HINTS.get(key, TRAIT_HINTS["reactions"])
        )
        for key, words in pool.threads(sheet).items()
    )
    label = tr("What is engaged")
    return (
        Choice(path=("thread",), label=label, bare=True, value=options.thread, options=offered, chips=True),
    )


def _quick(options: Options) -> tuple[Field, ...]:
    return (
        Counter(path=("d6",), label="D6", hint=DIE_HINTS["d6"], value=options.d6, least=1, most=MAX_POOL),
        Counter(
            path=("star",), label=tr("D6* (Spark)"), hint=DIE_HINTS["star"], value=options.star, most=MAX_POOL
        ),
        Counter(
            path=("wound",),
            label=tr("D10 (wounds)"),
            hint=DIE_HINTS["wound"],
            value=options.wound,
            most=MAX_POOL,
        ),
        _trame(options),
    )


def _trait_options(kind: str, rows: Sequence[Named]) -> tuple[Option, ...]:
    named = pool.named_rows(rows).items()
    return tuple(
        Option(key, excerpt(name, 40), join((name if len(name) > 40 else "", TRAIT_HINTS[kind]), "\n"))
        for key, name in named
    )


def _traits(key: str, label: DisplayText, chosen: tuple[str, ...], rows: Sequence[Named]) -> Chips:
    offered = _trait_options(key, rows)
    return Chips(
        path=(key,), label=label, hint=TRAIT_HINTS[key], value=chosen, options=offered, hidden=not offered
    )


def _from_sheet(table: ImpactTable, sheet: Sheet, options: Options) -> tuple[Field, ...]:
    empreintes = _trait_options("empreintes", sheet.empreintes)
    return (
        Choice(
            path=("empreinte",),
            label=tr("Empreinte +2"),
            hint=TRAIT_HINTS["empreintes"],
            value=options.empreinte,
            options=(Option("", trc("empreinte", "None")), *empreintes),
            chips=True,
            optional=True,
            hidden=not empreintes,
        ),
        _traits("marques", tr("Marques +1"), options.marques, sheet.marques),
        _traits("backpack", tr("Backpack +1"), options.backpack, sheet.backpack),
        *_bonuses(sheet, options),
        _trame(options),
        *_thread(sheet, options),
        _sparks(sheet, options),
        *_opportunity(table, sheet, options),
        *_assistants(table, options),
        Counter(
            path=("modifier",),
            label=tr("Modifier"),
            hint=DIE_HINTS["d6"],
            value=options.modifier,
            least=-pool.MAX_MODIFIER,
            most=pool.MAX_MODIFIER,
            signed=True,
        ),
    )


def _opportunity(table: ImpactTable, sheet: Sheet, options: Options) -> Iterator[Field]:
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
    yield Choice(
        path=("opportunity",),
        label=tr("Opportunity card +2"),
        value=options.opportunity,
        options=(Option("", trc("empreinte", "None")), *offered),
        chips=True,
        optional=True,
    )
    if card := pool.challenge_opportunity(table, options):
        cards = pool.challenge_opportunities(table)
        yield Choice(
            path=("opportunity_card",),
            label=tr("Card"),
            value=card.id,
            options=tuple(Option(one.id, excerpt(picture(one.face).title, 30), one.text) for one in cards),
            chips=True,
            hidden=len(cards) == 1,
        )
        yield Toggle(
            path=("opportunity_discarded",),
            label=tr("The card is discarded"),
            hint=tr("The Intrigueur decides."),
            value=options.opportunity_discarded,
            disabled=board.why_stays(board.running(table), card),
        )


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


def _bonuses(sheet: Sheet, options: Options) -> tuple[Field, ...]:
    due = sum(bonus.dice for bonus in sheet.bonuses if bonus.scope == "next")
    return (
        linked_bonuses(sheet, options.bonuses),
        Note(path=("due",), label=tr("Bonus for this roll"), value=f"+{dice_name(due)}", hidden=not due),
    )


def _sparks(sheet: Sheet, options: Options) -> Chips:
    uses: dict[str, DisplayText] = {"star": "+1\u00a0D6*", "no_twist": tr("No D8"), "no_wound": tr("No D10")}
    return Chips(
        path=("sparks",),
        label=tr("Sparks ({left})", left=sheet.sparks),
        hint=tr("Each use costs one Spark."),
        value=options.sparks,
        options=tuple(
            Option(
                use,
                label,
                DIE_HINTS[use.removeprefix("no_")],
                disabled=pool.why_no_spark_use(sheet, options, use),
            )
            for use, label in uses.items()
        ),
        most=min(len(uses), sheet.sparks),
        hidden=not sheet.sparks,
    )


def _assistants(table: ImpactTable, options: Options) -> tuple[Field, ...]:
    others = tuple(
        Option(one.id, excerpt(shown_name(one.name), 30), disabled=pool.why_sits_out(table, one))
        for one in table.others
    )
    return (
        Chips(
            path=("assistants",),
            label=tr("Assistants +1"),
            hint=tr("They share the consequences, good or bad."),
            value=options.assistants,
            options=(*others, someone_else()),
        ),
        Counter(
            path=("guests",),
            label=tr("Assistants with no sheet"),
            value=options.guests,
            least=1,
            most=pool.MAX_GUESTS,
            hidden=SOMEONE_ELSE not in options.assistants,
        ),
    )
