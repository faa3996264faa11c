"""A roll's form: which roll, with which trait, and its options."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.games.own.roll import paying, pool
from core.games.own.roll.plan import Plan
from core.games.own.roll.pool import NO_TRAIT, Offered
from core.games.own.roll.purse import Purse, purse_at
from core.games.own.stored import Options, Pool, Term
from core.games.own.traits import keyed_rows
from core.games.rulebook.editors import editor
from core.games.rulebook.own_fields import choices_of, name_of, sizes_of
from core.model.definition import MAX_NUMBER, shown
from core.model.forms.fields import Choice, Counter, Field, Number, Option, Section, Toggle
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.rules.game import AnyTable
from core.rules.table import person_options, someone_else

_NONE = Option("", trc("empreinte", "None"))


def form(plans: Sequence[Plan], plan: Plan, table: AnyTable, options: Options) -> tuple[Section, ...]:
    purse, has_sheet = purse_at(plan.fields, table, options), table.actor is not None
    traits = pool.traits(plan, purse) if has_sheet else {}
    rolls = tuple(Option(one.id, name_of(one.roll), shown(one.roll.hint)) for one in plans)
    fields: list[Field] = [
        Choice(path=("roll",), label=tr("The roll"), value=options.roll, options=rolls, hidden=len(rolls) < 2)
    ]
    if traits:
        tiles = (
            Option(key, one.label, shown(one.field.hint), worth=one.worth) for key, one in traits.items()
        )
        offered = (*tiles, Option(NO_TRAIT, tr("No trait")))
        fields.append(Choice(path=("trait",), label=tr("Trait"), value=options.trait, options=offered))
    if "trait" in plan.named and (not traits or options.trait == NO_TRAIT):
        number = options.given.get("trait", 0)
        fields.append(
            Counter(
                path=("given", "trait"), label=tr("Value"), value=number, least=-MAX_NUMBER, most=MAX_NUMBER
            )
        )
    if not has_sheet:
        fields += _in_place_of_a_sheet(plan, purse, table)
    trait = traits.get(options.trait)
    terms = pool.pool_of(plan, purse, options, trait, has_sheet).terms
    for one in pool.offered(plan, purse, options, trait, has_sheet):
        fields.append(_option(plan, purse, table, terms, one))
    return (Section(id="roll", title=tr("The roll"), span=12, fields=tuple(fields)),)


def _in_place_of_a_sheet(plan: Plan, purse: Purse, table: AnyTable) -> Iterator[Field]:
    """What the roll reads, or pays from."""
    paid = {one.target.id for step in plan.steps for one in step.cost}
    for name in (one for one in plan.of_sheets if "." not in one and one in plan.deciding | paid):
        field, path, number = purse.field(name), ("given", name), purse.number(name)
        if field.shared and table.campaign:
            continue
        label = next((name_of(box) for box in choices_of(field) if box.id == name), name_of(field))
        if field.kind in ("choice", "die"):
            named = {one.value: name_of(one) for one in choices_of(field)}
            listed = named or {sides: f"d{sides}" for sides in sizes_of(field)}
            yield Choice(
                path=path, label=label, value=number, options=tuple(map(Option, listed, listed.values()))
            )
            continue
        part, least, most = editor(purse.values(), field), -MAX_NUMBER, MAX_NUMBER
        if field.kind in ("box", "boxes"):
            least, most = 0, len(field.choices) if (field.kind, field.id) == ("boxes", name) else 1
        elif isinstance(part, Number):
            least, most = part.least, part.most
        yield Counter(path=path, label=label, hint=part.hint, value=number, least=least, most=most)


def _option(plan: Plan, purse: Purse, table: AnyTable, terms: tuple[Term, ...], offered: Offered) -> Field:
    option, value = offered.option, offered.term.value
    key, label = option.id, name_of(option)

    def priced(number: int, helper: str = "") -> tuple[DisplayText, DisplayText]:
        """What it costs at that value, and why a sheet cannot pay that."""
        if not option.cost:
            return "", ""
        taken = Pool((*(one for one in terms if one.source != key), Term(key, number)))
        payer = purse.with_helpers({key: helper}) if helper else purse
        bill = paying.bill(payer, plan.costs[key], pool.before_the_throw(plan, taken))
        return bill.words, bill.unpayable if table.actor else ""

    def tile(one: Option, number: int, helper: str = "") -> Option:
        cost, unpayable = priced(number, helper)
        return replace(one, hint=join((one.hint, cost), "\n"), disabled=unpayable)

    hint = shown(option.hint)
    if option.kind == "box":
        cost, unpayable = priced(1)
        path, hint = ("boxes", key), join((hint, cost), "\n")
        return Toggle(path=path, label=label, value=bool(value), hint=hint, badge=cost, disabled=unpayable)
    if option.kind == "number" or (option.kind == "row" and not table.actor):
        least, most = offered.bounds
        hint = join((hint, priced(value or 1)[0]), "\n")
        return Counter(path=("numbers", key), label=label, value=value, hint=hint, least=least, most=most)
    if option.kind == "choice":
        named = ((Option(one.id, name_of(one), hint), one.value) for one in option.choices)
        tiles = tuple(tile(one, number) if number else one for one, number in named)
    elif option.kind == "row":
        rows = keyed_rows(purse.values(), plan.fields.by_id[option.source]).items()
        listed = (
            (Option(at, excerpt(row.name, 40), excerpt(row.note, 200), worth=str(row.number)), row)
            for at, row in rows
            if row.name.strip()
        )
        tiles = (_NONE, *(tile(one, row.number) for one, row in listed))
    else:
        others = (tile(replace(one, hint=hint), 1, str(one.id)) for one in person_options(table.others))
        tiles = (_NONE, *others, someone_else())
    return Choice(
        path=("helpers" if option.kind == "helper" else "picks", key),
        label=label,
        hint=hint,
        value=offered.picked,
        options=tiles,
        optional=option.kind != "choice",
        hidden=tiles == (_NONE,),
    )


def suggest(table: AnyTable, before: Options, after: Options) -> Options:
    """Another roll starts with none of this one's options."""
    return (
        Options(roll=after.roll, trait=after.trait, given=after.given)
        if before.roll not in ("", after.roll)
        else after
    )
