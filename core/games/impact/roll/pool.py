"""The options of a roll, and the pool that they come to."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from core.games.impact.challenge import board, earned_moves
from core.games.impact.sheet import OPPORTUNITY_DICE, Bonus, Named, Sheet
from core.games.impact.state import Card, ImpactTable
from core.games.impact.terms import DICE, WOUNDS, Danger, Factor, Intention
from core.games.impact.variant import Variant
from core.games.impact.wounds import wound_dice
from core.model.documents import Character
from core.model.errors import Refusal
from core.model.forms.fields import row_keys
from core.model.log.rolls import MAX_POOL
from core.model.secrecy import NamesCharacters, Secret
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import Prose, RowsOf, Stored
from core.rules.dice import check_pool
from core.rules.record_fields import keyed_rows
from core.rules.table import SOMEONE_ELSE

# The most that a rulebook can allow: one D8 for each factor.
MAX_CHAOS = 8
MAX_MODIFIER = 10
MAX_GUESTS = 10
Die = Literal["d6", "star", "wound", "twist"]
SparkUse = Literal["star", "no_twist", "no_wound"]
V = TypeVar("V")


class Options(Stored, frozen=True, kw_only=True):
    intention: Intention = "act"
    empreinte: Annotated[str, Secret()] = ""
    marques: Annotated[RowsOf[str], Secret()] = ()
    backpack: Annotated[RowsOf[str], Secret()] = ()
    bonuses: Annotated[RowsOf[str], Secret()] = ()
    assistants: Annotated[RowsOf[str], NamesCharacters(), Secret()] = ()
    # How many people "someone else" stands for, among the assistants.
    guests: Annotated[int, Meta(ge=1, le=MAX_GUESTS)] = 1
    # Where the Opportunity card comes from. Formats 1 and 2 only say whether there was one.
    opportunity: Literal["", "hand", "challenge", "paper"] | bool = ""
    # For one from the Challenge: its id, and whether the Intrigueur has it discarded.
    opportunity_card: Annotated[str, Secret()] = ""
    opportunity_discarded: bool = False
    trame: bool = False
    # Which part of the Trame is engaged: a key of `threads`. Empty where that was not recorded.
    thread: Annotated[Prose, Secret(unless=("trame", True))] = ""
    # The dice were thrown elsewhere, and only the outcome is told.
    announced: bool = False
    sparks: RowsOf[SparkUse] = ()
    modifier: Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    chaos: Annotated[int, Meta(ge=0, le=MAX_CHAOS)] = 0
    by_factors: bool = False
    factors: RowsOf[Factor] = ()
    danger: Danger = "none"
    # What a quick roll has instead of a sheet.
    d6: Annotated[int, Meta(ge=1, le=MAX_POOL)] = 3
    star: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 0
    wound: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 0


class Term(Stored, frozen=True):
    """Dice of one kind, and where they come from."""

    die: Die
    source: str
    amount: Annotated[int, Meta(ge=-MAX_POOL, le=MAX_POOL)]
    name: Prose = ""


class Pool(Stored, frozen=True):
    terms: RowsOf[Term]
    # When it was thrown: whether a manoeuvre could reveal a card, and a failure gave the Intrigueur a move.
    can_reveal: bool = False
    competing: bool = False

    def sum(self, die: str) -> int:
        return sum(term.amount for term in self.terms if term.die == die)

    @property
    def counts(self) -> dict[str, int]:
        counts = {die: max(0, self.sum(die)) for die in DICE}
        # No modifier takes away the D6 that a pool starts with.
        starts = any(term.die == "d6" and term.source in ("base", "dice") for term in self.terms)
        return counts | {"d6": max(int(starts), counts["d6"])}


def chaos_dice(variant: Variant, options: Options) -> int:
    """The chaos that a scene remembers can be more than its rules now allow."""
    return min(variant.most_chaos, len(set(options.factors)) if options.by_factors else options.chaos)


def modifier_terms(variant: Variant, table: ImpactTable) -> list[Term]:
    """One for each modifier of the rulebook."""
    return [
        Term("d6", "modifier", max(-MAX_POOL, min(value, MAX_POOL)), str(name))
        for name, value in variant.modifiers(table)
    ]


def named_rows(rows: Sequence[Named]) -> dict[str, str]:
    """Names by option id. A line left empty is no trait."""
    return {key: row.name for key, row in keyed_rows(rows).items() if row.name.strip()}


def threads(sheet: Sheet) -> dict[str, str]:
    """The parts of the Trame that can be engaged, with their words. A Reaction's key ends with its title."""
    reactions = [one for one in sheet.reactions if (one.title + one.text).strip()]
    keys = row_keys(excerpt(one.title.strip() or one.text, 30) for one in reactions)
    return {"elan": sheet.elan, "felure": sheet.felure} | dict(
        zip(keys, (one.text for one in reactions), strict=True)
    )


def thread_name(key: str) -> DisplayText:
    return {"elan": "Élan", "felure": "Fêlure"}.get(key) or join((tr("Reaction"), key.partition(":")[2]))


def why_sits_out(table: ImpactTable, character: Character[Sheet]) -> DisplayText:
    """Why the character can neither roll nor assist."""
    if character.sheet.out:
        return WOUNDS["out"]
    challenge = board.under_way(table)
    conceded = challenge is not None and character.id in challenge.conceded
    return tr("A character who has conceded neither rolls nor assists in this Challenge.") if conceded else ""


def bonuses_used(sheet: Sheet, options: Options) -> list[Bonus]:
    """Those for the very next roll, and the linked ones that are ticked."""
    # Formats 1 and 2 wrote "1:" before an id.
    ticked = [key.removeprefix("1:") for key in options.bonuses]
    _picked(ticked, {bonus.id: bonus for bonus in sheet.bonuses}, tr("This bonus is not on the sheet."))
    return [bonus for bonus in sheet.bonuses if bonus.scope == "next" or bonus.id in ticked]


def challenge_opportunities(table: ImpactTable) -> list[Card]:
    challenge = board.under_way(table)
    return [card for card in challenge.at("visible") if card.face.kind == "opportunity"] if challenge else []


def challenge_opportunity(table: ImpactTable, options: Options) -> Card | None:
    """The Challenge's card that is played: the one chosen, or else the first."""
    cards = challenge_opportunities(table) if options.opportunity == "challenge" else []
    return next((card for card in cards if card.id == options.opportunity_card), cards[0] if cards else None)


def why_no_opportunity(table: ImpactTable, sheet: Sheet, source: object) -> DisplayText:
    if source == "hand" and sheet.opportunity_card is None:
        return tr("The sheet’s hand holds none.")
    if source == "challenge" and not challenge_opportunities(table):
        return tr("No Opportunity is face up in a Challenge.")
    return ""


def why_no_spark_use(variant: Variant, sheet: Sheet, options: Options, use: str) -> DisplayText:
    if use == "no_twist" and not (chaos_dice(variant, options) or options.trame):
        return tr("There is no D8 to remove.")
    if use == "no_wound" and not wound_dice(sheet)[1]:
        return tr("There is no D10 to remove.")
    return ""


def _picked(chosen: Sequence[str], offered: Mapping[str, V], missing: DisplayText) -> list[V]:
    if len(set(chosen)) < len(chosen):
        raise Refusal(tr("The same choice cannot count twice."))
    if any(key not in offered for key in chosen):
        raise Refusal(missing)
    return [offered[key] for key in chosen]


def _trait_terms(sheet: Sheet, options: Options) -> list[Term]:
    kinds = (
        ("empreinte", 2, (options.empreinte,) if options.empreinte else (), sheet.empreintes),
        ("marque", 1, options.marques, sheet.marques),
        ("backpack", 1, options.backpack, sheet.backpack),
    )
    return [
        Term("d6", source, dice, name)
        for source, dice, chosen, rows in kinds
        for name in _picked(chosen, named_rows(rows), tr("This trait is not on the sheet."))
    ]


def _assistant_terms(table: ImpactTable, options: Options) -> list[Term]:
    able = {
        one.id: Term("d6", "assistant", 1, one.name) for one in table.others if not why_sits_out(table, one)
    }
    able[SOMEONE_ELSE] = Term("d6", "assistant", options.guests)
    return _picked(options.assistants, able, tr("This assistant is absent or out of play."))


def _sheet_terms(variant: Variant, table: ImpactTable, sheet: Sheet, options: Options) -> list[Term]:
    if sheet.out:
        raise Refusal(tr("A character who is out of play cannot roll."))
    if table.actor and (reason := why_sits_out(table, table.actor)):
        raise Refusal(reason)
    if options.trame and options.thread:
        _picked((options.thread,), threads(sheet), tr("This trait is not on the sheet."))
    if reason := why_no_opportunity(table, sheet, options.opportunity):
        raise Refusal(reason)
    _picked(options.sparks, dict.fromkeys(options.sparks), "")
    if len(options.sparks) > sheet.sparks:
        raise Refusal(
            trn(
                "This takes {n} Spark, and the sheet has {left}.",
                "This takes {n} Sparks, and the sheet has {left}.",
                len(options.sparks),
                left=sheet.sparks,
            )
        )
    for use in options.sparks:
        if reason := why_no_spark_use(variant, sheet, options, use):
            raise Refusal(reason)
    level, dice = wound_dice(sheet)
    return [
        Term("d6", "base", 1),
        *_trait_terms(sheet, options),
        *_assistant_terms(table, options),
        Term("d6", "opportunity", OPPORTUNITY_DICE * bool(options.opportunity)),
        *(Term("d6", "bonus", bonus.dice) for bonus in bonuses_used(sheet, options)),
        Term("d6", "modifier", options.modifier),
        *modifier_terms(variant, table),
        Term("star", "spark", int("star" in options.sparks)),
        Term("wound", level, dice),
        Term("wound", "spark", -dice * ("no_wound" in options.sparks)),
    ]


def checked(terms: Sequence[Term]) -> Pool:
    pool = Pool(tuple(term for term in terms if term.amount))
    check_pool(sum(pool.counts.values()))
    if not pool.counts["d6"] + pool.counts["star"]:
        raise Refusal(tr("A roll takes one D6 or one D6* at least."))
    return pool


def prepare(variant: Variant, table: ImpactTable, options: Options) -> Pool:
    if options.intention in variant.hidden:
        raise Refusal(tr("“{name}” is not used at this table.", name=variant.intentions[options.intention]))
    sheet = table.sheet
    if sheet is None:
        terms = [
            Term("d6", "dice", options.d6),
            Term("star", "dice", options.star),
            Term("wound", "dice", options.wound),
            *modifier_terms(variant, table),
        ]
    else:
        terms = _sheet_terms(variant, table, sheet, options)
    trame = int(options.trame)
    terms += [
        Term("star", "trame", trame),
        Term("twist", "chaos", chaos_dice(variant, options)),
        Term("twist", "trame", trame),
    ]
    if sheet and "no_twist" in options.sparks:
        terms.append(Term("twist", "spark", -chaos_dice(variant, options) - trame))
    return replace(
        checked(terms),
        can_reveal=earned_moves.earned_by(variant, table, "manoeuvre", "success") is not None,
        competing=earned_moves.earned_by(variant, table, "resist", "failure") is not None,
    )
