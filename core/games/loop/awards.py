"""The end of a game session: 1 XP for each yes to five questions."""

from msgspec.structs import replace

from core.games.loop.sheet import MAX_XP
from core.games.loop.state import LoopAction, LoopTable
from core.model.answers import Answers
from core.model.fields import Chips, Field, Note, Toggle
from core.model.text import DisplayText, tr
from core.rules.game import GameAction
from core.rules.table import person_options

QUESTIONS: dict[str, DisplayText] = {
    "present": tr("Were you there?"),
    "trouble": tr("Did your Problem or a relationship bring Trouble?"),
    "pride": tr("Did your Pride come into play?"),
    "risk": tr("Did you take a risk for the others?"),
    "learned": tr("Did you learn something?"),
}


def _is_yes(answers: Answers, question: str) -> bool:
    return answers.flag(question, question == "present")


def _who_said_yes(table: LoopTable, answers: Answers, question: str) -> tuple[str, ...]:
    """Kid by Kid, the answers start from those given for everyone."""
    all_or_none = tuple(one.id for one in table.party) if _is_yes(answers, question) else ()
    return all_or_none if answers.flag("same", True) else answers.ids(f"{question}_kids", all_or_none)


def _ask(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    same = answers.flag("same", True)
    fields: list[Field] = [
        Toggle(
            path=("same",),
            label=tr("The same for everyone"),
            value=same,
            chip=True,
            hidden=len(table.party) < 2,
        )
    ]
    for key, question in QUESTIONS.items():
        if same:
            fields.append(Toggle(path=(key,), label=question, value=_is_yes(answers, key)))
        else:
            kids = _who_said_yes(table, answers, key)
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


END_SESSION: LoopAction = GameAction(
    id="end_session",
    label=tr("End of the game session"),
    hint=tr("Each yes earns 1 XP."),
    place="time",
    ask=_ask,
    run=_award,
)
