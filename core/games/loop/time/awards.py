"""The end of a game session: 1 XP for each yes to five questions."""

from functools import partial

from msgspec.structs import replace

from core.games.loop.sheet import MAX_XP
from core.games.loop.state import LoopAction, LoopTable
from core.games.loop.variant import Variant
from core.model.forms.answers import Answers
from core.model.forms.fields import Chips, Field, Note, Toggle
from core.model.text import DisplayText, tr
from core.rules.game import END_SESSION, GameAction
from core.rules.record_fields import Questions
from core.rules.table import person_options


def questions(variant: Variant) -> dict[str, DisplayText]:
    key, own = variant.own_question()
    return {
        "present": tr("Were you there?"),
        "trouble": tr("Did your Problem or a relationship bring Trouble?"),
        key: own,
        "risk": variant.hints["risk_question"],
        "learned": tr("Did you learn something?"),
    }


def _known_yes(variant: Variant, table: LoopTable, question: str) -> tuple[str, ...]:
    """The Kids for whom the sheets already answer yes."""
    if question == variant.own_question()[0]:
        return tuple(one.id for one in table.party if variant.answers_yes(one.sheet))
    return tuple(one.id for one in table.party) if question == "present" else ()


def _who_said_yes(variant: Variant, table: LoopTable, answers: Answers, question: str) -> tuple[str, ...]:
    """Kid by Kid, the answers start from those given for everyone."""
    kids = _known_yes(variant, table, question)
    if question in answers:
        kids = tuple(one.id for one in table.party) if answers.flag(question) else ()
        if answers.flag("same", True):
            return kids
    return answers.ids(f"{question}_kids", kids)


def _ask(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    party, ask = person_options(table.party), Questions(answers, same=True)
    same = ask.toggle("same", tr("The same for everyone"), chip=True, hidden=len(party) < 2)
    fields: list[Field] = [same]
    for key, question in questions(variant).items():
        kids = _who_said_yes(variant, table, answers, key)
        differ = key not in answers and 0 < len(_known_yes(variant, table, key)) < len(party)
        if differ or not same.value:
            fields += (
                Note(path=(f"{key}_words",), label=question, bare=True, value=question, strong=True),
                Chips(path=(f"{key}_kids",), label=question, bare=True, value=kids, options=party),
            )
        else:
            fields.append(Toggle(path=(key,), label=question, value=bool(kids)))
    return tuple(fields)


def _award(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    for one in table.party:
        earned = sum(
            one.id in _who_said_yes(variant, table, answers, question) for question in questions(variant)
        )
        table = table.with_sheet(one.id, replace(one.sheet, xp=min(MAX_XP, one.sheet.xp + earned)))
    return table


def action(variant: Variant) -> LoopAction:
    return GameAction(
        id=END_SESSION,
        label=tr("End of the game session"),
        hint=tr("Each yes earns 1 XP."),
        place="time",
        ask=partial(_ask, variant),
        run=partial(_award, variant),
    )
