"""Between two Mysteries: what heals, what lapses, and what each Kid may change."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.games.loop.sheet import Kid
from core.games.loop.state import LoopAction, LoopTable, emptied
from core.games.loop.variant import Variant
from core.model.documents import Character
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, Option
from core.model.text import excerpt, tr
from core.rules.game import GameAction
from core.rules.record_fields import Questions
from core.rules.table import person_options


def _texts(one: Character[Kid]) -> dict[str, str]:
    """The texts that may be rewritten, as they stand, by the key of their question."""
    kid = one.sheet
    bonds = {f"{one.id}:bond:{index}": row.bond for index, row in enumerate(kid.relationships)}
    texts = {"problem": kid.problem, "drive": kid.drive, "iconic": kid.iconic_item}
    return {one.id: kid.pride, **{f"{one.id}:{key}": text for key, text in texts.items()}, **bonds}


def _rewritten(one: Character[Kid], answers: Answers) -> Kid:
    pride, problem, drive, iconic, *bonds = (answers.text(key, old) for key, old in _texts(one).items())
    rows = tuple(replace(row, bond=bond) for row, bond in zip(one.sheet.relationships, bonds, strict=True))
    return replace(
        one.sheet, problem=problem, drive=drive, pride=pride, iconic_item=iconic, relationships=rows
    )


def _promoted(one: Character[Kid], answers: Answers) -> int:
    """The row of the ordinary item that becomes the iconic one, or −1."""
    return answers.one_of(f"{one.id}:keep", range(-1, len(one.sheet.items)), -1)


def _changes(variant: Variant, one: Character[Kid], answers: Answers) -> Iterator[Field]:
    ask, kid, hints = Questions(answers, **_texts(one)), one.sheet, variant.hints
    yield ask.text(f"{one.id}:problem", tr("Problem"), lines=2, hint=hints["problem"])
    yield ask.text(f"{one.id}:drive", tr("Drive"), lines=2, hint=hints["drive"])
    yield ask.text(one.id, variant.pride, lines=2, hint=hints["pride"])
    yield ask.text(f"{one.id}:iconic", tr("Iconic item"), hidden=_promoted(one, answers) >= 0)
    items = [Option(index, excerpt(item.name, 40) or tr("Item")) for index, item in enumerate(kid.items)]
    label, hint = tr("Make an item iconic"), tr("It takes the place of the iconic item, and so it is kept.")
    yield ask.choice(f"{one.id}:keep", label, (Option(-1, "—"), *items), hint=hint, hidden=not items)
    for index, bond in enumerate(kid.relationships):
        yield ask.text(f"{one.id}:bond:{index}", excerpt(bond.name, 24) or tr("Relationship"))


def _ask(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    """One Kid's changes show at a time. Those typed for the others stay among the answers."""
    ask = Questions(answers, drop_items=True)
    kids = person_options(one for one in table.everyone if table.campaign and not one.npc)
    offered = (Option("", tr("No one")), *kids)
    shown = table.find(answers.text("kid") if table.campaign else table.actor_id)
    return (
        ask.toggle("drop_items", tr("Drop ordinary items")),
        ask.choice("kid", tr("Changes for"), offered, chips=True, optional=True, hidden=not kids),
        *(_changes(variant, shown, answers) if shown else ()),
    )


def _run(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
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
            pride_used_earlier=variant.own_question()[0] == "pride" and variant.answers_yes(kid),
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
        run=partial(_run, variant),
    )
