"""Between two Mysteries: what heals, what lapses, and what each Kid may change."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.games.loop.sheet import Kid
from core.games.loop.state import LoopAction, LoopTable, emptied
from core.games.loop.variant import Variant
from core.model.documents import Character
from core.model.forms.answers import Answers
from core.model.forms.fields import Choice, Field, Option, TextBox, Toggle
from core.model.text import excerpt, tr
from core.rules.game import GameAction
from core.rules.table import person_options


def _rewritten(one: Character[Kid], answers: Answers) -> Kid:
    kid = one.sheet
    bonds = tuple(
        replace(old, bond=answers.text(f"{one.id}:bond:{index}", old.bond))
        for index, old in enumerate(kid.relationships)
    )
    return replace(
        kid,
        problem=answers.text(f"{one.id}:problem", kid.problem),
        drive=answers.text(f"{one.id}:drive", kid.drive),
        pride=answers.text(one.id, kid.pride),
        iconic_item=answers.text(f"{one.id}:iconic", kid.iconic_item),
        relationships=bonds,
    )


def _promoted(one: Character[Kid], answers: Answers) -> int:
    """The row of the ordinary item that becomes the iconic one, or −1."""
    return answers.one_of(f"{one.id}:keep", range(-1, len(one.sheet.items)), -1)


def _changes(variant: Variant, one: Character[Kid], answers: Answers) -> Iterator[Field]:
    kid, promoted = _rewritten(one, answers), _promoted(one, answers)
    yield TextBox(
        path=(f"{one.id}:problem",),
        label=tr("Problem"),
        value=kid.problem,
        lines=2,
        hint=variant.hints["problem"],
    )
    yield TextBox(
        path=(f"{one.id}:drive",), label=tr("Drive"), value=kid.drive, lines=2, hint=variant.hints["drive"]
    )
    yield TextBox(path=(one.id,), label=variant.pride, value=kid.pride, lines=2, hint=variant.hints["pride"])
    yield TextBox(
        path=(f"{one.id}:iconic",), label=tr("Iconic item"), value=kid.iconic_item, hidden=promoted >= 0
    )
    items = (Option(index, excerpt(item.name, 40) or tr("Item")) for index, item in enumerate(kid.items))
    yield Choice(
        path=(f"{one.id}:keep",),
        label=tr("Make an item iconic"),
        value=promoted,
        options=(Option(-1, "—"), *items),
        hint=tr("It takes the place of the iconic item, and so it is kept."),
        hidden=not kid.items,
    )
    for index, bond in enumerate(kid.relationships):
        yield TextBox(
            path=(f"{one.id}:bond:{index}",),
            label=excerpt(bond.name, 24) or tr("Relationship"),
            value=bond.bond,
        )


def _ask(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    """One Kid's changes show at a time. Those typed for the others stay among the answers."""
    kids = tuple(one for one in table.everyone if not (table.campaign and one.npc))
    shown = table.find(answers.text("kid") if table.campaign else table.actor_id)
    return (
        Toggle(path=("drop_items",), label=tr("Drop ordinary items"), value=answers.flag("drop_items", True)),
        Choice(
            path=("kid",),
            label=tr("Changes for"),
            value=answers.text("kid"),
            options=(Option("", tr("No one")), *person_options(kids)),
            chips=True,
            optional=True,
            hidden=not (table.campaign and kids),
        ),
        *(_changes(variant, shown, answers) if shown else ()),
    )


def _run(table: LoopTable, answers: Answers) -> LoopTable:
    for one in table.everyone:
        kid, items = _rewritten(one, answers), list(one.sheet.items)
        if (promoted := _promoted(one, answers)) >= 0:
            kid = replace(kid, iconic_item=items.pop(promoted).name)
        kept = () if answers.flag("drop_items") else tuple(items)
        fresh = replace(
            kid,
            conditions=(),
            items=kept,
            pride_used=False,
            pride_used_earlier=kid.pride_used or kid.pride_used_earlier,
            iconic_lost=False,
            kept_dice=(),
            passed=0,
            lead_dice=0,
        )
        table = table.with_sheet(one.id, fresh)
    return emptied(table, "lead_pools", "scores")


def action(variant: Variant) -> LoopAction:
    return GameAction(
        id="new_mystery",
        label=tr("New Mystery"),
        hint=tr(
            "Conditions heal, {pride} and lost iconic items are back, and kept dice and the Lead pool lapse. "
            "Each {kid} may change Problem, Drive, {pride}, iconic item and relationships.",
            pride=variant.pride,
            kid=variant.kid,
        ),
        place="time",
        resets=True,
        ask=partial(_ask, variant),
        run=_run,
    )
