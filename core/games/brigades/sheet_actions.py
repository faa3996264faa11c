"""Buying with EXP."""

from functools import partial

from msgspec.structs import replace

from core.games.brigades.sheet import MAX_SKILL, Brigadiste, Skill, Tool, base_path
from core.games.brigades.sheet_fields import EFFECT_OPTIONS, capital_advice, tool_level_options
from core.games.brigades.state import BrigadesAction, BrigadesTable
from core.games.brigades.terms import PURCHASES
from core.games.brigades.variant import Variant
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Choice, Field, Note, Option, TextBox, Toggle
from core.model.text import DisplayText, excerpt, fold, join, tr
from core.model.values import set_at
from core.rules.game import WORDS, GameAction
from core.rules.record_fields import Questions, keyed_rows

CHEAPEST_TOOL = 3
NEW_SKILL = "new"


def _raised(key: str, name: DisplayText, value: int, most: int) -> Option:
    if value >= most:
        return Option(key, name, disabled=tr("{name} is already at {most}.", name=name, most=most))
    return Option(key, tr("{field}: {before} → {after}", field=name, before=value, after=value + 1))


def _details(variant: Variant, sheet: Brigadiste, what: str, answers: Answers) -> tuple[Field, ...]:
    ask = Questions(answers)
    name = ask.text("name", tr("Name"))
    if what == "skill":
        skills = (
            _raised(key, excerpt(skill.name, 40) or tr("Skill"), skill.level, MAX_SKILL)
            for key, skill in keyed_rows(sheet.skills).items()
        )
        skill = ask.choice("skill", tr("Skill"), (*skills, Option(NEW_SKILL, tr("A new skill"))))
        return (
            (skill, replace(name, suggestions=variant.skill_names)) if skill.value == NEW_SKILL else (skill,)
        )
    if what == "capital":
        capitals = tuple(
            _raised(key, variant.base_name(key), sheet.base(key), variant.max_base)
            for key in variant.capitals
        )
        capital = ask.choice("capital", tr("Capital"), capitals)
        reached = sheet.base(str(capital.value)) + 1 if capital.value in variant.capitals else 0
        return (replace(capital, advice=capital_advice(variant, sheet, reached)),)
    if what == "knack":
        return (name, ask.choice("effect", tr("Knack’s effect"), EFFECT_OPTIONS))
    if what == "tool":
        return (
            name,
            ask.choice("level", tr("Tool’s level"), tool_level_options(variant)[CHEAPEST_TOOL - 1 :]),
        )
    return (name,)


def _cost(variant: Variant, answers: Answers) -> int:
    return 0 if answers.flag("waived") else variant.prices[answers.text("what", "skill")]


def too_dear(variant: Variant, sheet: Brigadiste, cost: int) -> DisplayText:
    if cost <= sheet.bases.exp:
        return ""
    return tr(
        "This costs {cost} {unit}, and the sheet has {exp}.",
        unit=variant.exp_name,
        cost=cost,
        exp=sheet.bases.exp,
    )


def _ask(variant: Variant, table: BrigadesTable, answers: Answers) -> tuple[Field, ...]:
    sheet = table.own_sheet
    goods = tuple(
        Option(key, join((label, f"{variant.prices[key]} {variant.exp_name}")))
        for key, label in PURCHASES.items()
    )
    what = Questions(answers).choice("what", tr("Purchase"), goods)
    what.check(what.value)
    cost, exp = _cost(variant, answers), sheet.bases.exp
    effect = tr(
        "{unit} is also a base: paying lowers it from {before} to {after}.",
        unit=variant.exp_name,
        before=exp,
        after=exp - cost,
    )
    return (
        what,
        *_details(variant, sheet, str(what.value), answers),
        _reason(str(what.value), answers),
        Toggle(path=("waived",), label=tr("Waive the cost"), value=answers.flag("waived")),
        Note(
            path=("price",),
            label=tr("Price"),
            bare=True,
            strong=True,
            value=too_dear(variant, sheet, cost)
            or (effect if cost else tr("{unit} stays at {exp}.", unit=variant.exp_name, exp=exp)),
        ),
    )


def named(name: str) -> str:
    if not name.strip():
        raise Refusal(tr("Give it a name."))
    return name.strip()


def with_points(variant: Variant, sheet: Brigadiste, subject: str, points: int, new_name: str) -> Brigadiste:
    """Adds points to a capital or a skill, given by its option id. `new_name` is that of a `NEW_SKILL`."""
    if subject in variant.capitals:
        return set_at(sheet, base_path(subject), sheet.base(subject) + points)
    if subject != NEW_SKILL:
        index = list(keyed_rows(sheet.skills)).index(subject)
        return set_at(sheet, ("skills", index, "level"), sheet.skills[index].level + points)
    name = named(new_name)
    if any(fold(skill.name).strip() == fold(name) for skill in sheet.skills):
        raise Refusal(tr("“{name}” is already on the sheet: raise it instead.", name=excerpt(name)))
    return set_at(sheet, ("skills",), (*sheet.skills, Skill(name, points)))


def _reason(what: str, answers: Answers) -> TextBox:
    """Asked for, and logged, but not required: the table is the judge of it."""
    needed = what in ("organisation", "tool")
    return TextBox(
        path=(WORDS,),
        label=tr("Reason in the story"),
        hint=tr("This purchase needs one: how does it come about?"),
        value=answers.text(WORDS) if needed else "",
        hidden=not needed,
    )


def _with_purchase(variant: Variant, sheet: Brigadiste, answers: Answers) -> Brigadiste:
    what = answers.text("what")
    if what in ("capital", "skill"):
        return with_points(variant, sheet, answers.text(what), 1, answers.text("name"))
    name = named(answers.text("name"))
    if what == "knack":
        return set_at(sheet, ("knacks",), (*sheet.knacks, {"name": name, "effect": answers.text("effect")}))
    if what == "tool":
        return set_at(sheet, ("tools",), (*sheet.tools, Tool(name, answers.number("level"))))
    return set_at(sheet, ("organisation",), str(join((sheet.organisation.strip(), name), ", ")))


def _buy(variant: Variant, table: BrigadesTable, answers: Answers) -> BrigadesTable:
    sheet, cost = table.own_sheet, _cost(variant, answers)
    for question in _ask(variant, table, answers):
        if isinstance(question, Choice):
            question.check(question.value)
    if reason := too_dear(variant, sheet, cost):
        raise Refusal(reason)
    paid = set_at(_with_purchase(variant, sheet, answers), ("bases", "exp"), sheet.bases.exp - cost)
    return table.with_sheet(table.actor_id, paid)


def buy(variant: Variant) -> BrigadesAction:
    return GameAction(
        id="buy",
        label=tr("Buy with {unit}", unit=variant.exp_name),
        hint=tr("Between two scenes, {unit} buys points, knacks and tools.", unit=variant.exp_name),
        ask=partial(_ask, variant),
        run=partial(_buy, variant),
    )
