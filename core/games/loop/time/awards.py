"""The end of a game session: 1 XP for each yes to five questions."""

from msgspec.structs import replace

from core.games.loop.sheet import MAX_XP
from core.games.loop.state import LoopAction, LoopTable
from core.model.forms.answers import Answers
from core.model.forms.fields import Chips, Field, Note, Toggle
from core.model.text import DisplayText, tr
from core.rules.game import END_SESSION, GameAction
from core.rules.table import person_options

QUESTIONS: dict[str, DisplayText] = {
    "present": tr("Were you there?"),
    "trouble": tr("Did your Problem or a relationship bring Trouble?"),
    "pride": tr("Did your Pride come into play?"),
    "risk": tr("Did you take a risk for the others?"),
    "learned": tr("Did you learn something?"),
}


def _known_yes(table: LoopTable, question: str) -> tuple[str, ...]:
    """The Kids for whom the sheets already answer yes."""
    if question == "pride":
        return tuple(one.id for one in table.party if one.sheet.pride_used or one.sheet.pride_used_earlier)
    return tuple(one.id for one in table.party) if question == "present" else ()


def _kid_by_kid(table: LoopTable, answers: Answers, question: str) -> bool:
    differ = question not in answers and 0 < len(_known_yes(table, question)) < len(table.party)
    return differ or not answers.flag("same", True)


def _who_said_yes(table: LoopTable, answers: Answers, question: str) -> tuple[str, ...]:
    """Kid by Kid, the answers start from those given for everyone."""
    kids = _known_yes(table, question)
    if question in answers:
        kids = tuple(one.id for one in table.party) if answers.flag(question) else ()
    return answers.ids(f"{question}_kids", kids) if _kid_by_kid(table, answers, question) else kids


def _ask(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    fields: list[Field] = [
        Toggle(
            path=("same",),
            label=tr("The same for everyone"),
            value=answers.flag("same", True),
            chip=True,
            hidden=len(table.party) < 2,
        )
    ]
    for key, question in QUESTIONS.items():
        kids = _who_said_yes(table, answers, key)
        if not _kid_by_kid(table, answers, key):
            fields.append(Toggle(path=(key,), label=question, value=bool(kids)))
        else:
            fields += (
                Note(path=(f"{key}_words",), label=question, bare=True, value=question, strong=True),
                Chips(
                    path=(f"{key}_kids",),
                    label=question,
                    bare=True,
                    value=kids,
                    options=person_options(table.party),
                ),
            )
    return tuple(fields)


def _award(table: LoopTable, answers: Answers) -> LoopTable:
    for one in table.party:
        earned = sum(one.id in _who_said_yes(table, answers, question) for question in QUESTIONS)
        table = table.with_sheet(one.id, replace(one.sheet, xp=min(MAX_XP, one.sheet.xp + earned)))
    return table


AWARD_XP: LoopAction = GameAction(
    id=END_SESSION,
    label=tr("End of the game session"),
    hint=tr("Each yes earns 1 XP."),
    place="time",
    ask=_ask,
    run=_award,
)
