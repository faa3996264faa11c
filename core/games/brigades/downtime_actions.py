"""The six things that a Brigadiste can do in downtime: what each asks, and what it does."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.games.brigades.sheet import MAX_BASE, MAX_SKILL, Brigadiste, Project, Skill, Tie
from core.games.brigades.sheet_actions import NEW_SKILL, PRICES, named, too_dear, with_points
from core.games.brigades.sheet_fields import PROJECT_SIZES, capital_advice
from core.games.brigades.state import BrigadesTable, WeakPoint
from core.games.brigades.terms import BASES, CAPITALS, FORME
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Counter, Field, Note, Option
from core.model.text import DisplayText, excerpt, join, signed, tr
from core.model.values import set_at
from core.rules.record_fields import Questions, keyed_rows

MOST_STUDIED = 4
_NEW = "new"


class DowntimeTurn:
    """One action of the table's actor. Each method asks a question, and returns its answer so far."""

    def __init__(self, table: BrigadesTable, answers: Answers, prefix: str) -> None:
        self.table, self.sheet = table, table.own_sheet
        self._answers, self._prefix = answers, prefix
        self.questions: list[Field] = []

    def pick(self, key: str, label: DisplayText, options: Iterable[Option]) -> str | int:
        question = Questions(self._answers).choice(self._prefix + key, label, options)
        self.questions.append(question)
        question.check(question.value)
        return question.value

    def amount(self, key: str, label: DisplayText, most: int) -> int:
        key = self._prefix + key
        # The limit can drop when another answer changes.
        number = min(most, self._answers.number(key, 1))
        question = Counter(path=(key,), label=label, value=number, least=1, most=most)
        self.questions.append(question)
        question.check(question.value)
        return question.value

    def words(self, key: str, label: DisplayText) -> str:
        self.questions.append(question := Questions(self._answers).bare_text(self._prefix + key, label))
        return question.value.strip()

    def flag(self, key: str, label: DisplayText) -> bool:
        self.questions.append(question := Questions(self._answers).toggle(self._prefix + key, label))
        return question.value

    def remark(self, words: DisplayText) -> None:
        if words:
            key = f"{self._prefix}remark{len(self.questions)}"
            self.questions.append(Note(path=(key,), label=words, bare=True, value=words))

    def with_sheet(self, sheet: Brigadiste) -> BrigadesTable:
        return self.table.with_sheet(self.table.actor_id, sheet)


Done = tuple[BrigadesTable, str]
"""The table after an action, and what the log adds to the action's name: names and figures only."""


def _recover(turn: DowntimeTurn) -> Done:
    sheet = turn.sheet
    gained = turn.amount("forme", tr("Forme regained, as the PP says"), 3)
    if sheet.forme + gained > sheet.forme_limit:
        turn.remark(tr("Forme stops at {most}.", most=sheet.forme_limit))
    forme = min(sheet.forme_limit, sheet.forme + gained)
    return turn.with_sheet(replace(sheet, forme=forme)), f"{FORME} {signed(forme - sheet.forme)}"


def _subjects(sheet: Brigadiste) -> Iterator[Option]:
    skills = (
        (key, excerpt(one.name, 40) or tr("Skill"), one.level, MAX_SKILL)
        for key, one in keyed_rows(sheet.skills).items()
    )
    for key, name, value, most in (
        *skills,
        *((key, key.upper(), sheet.base(key), MAX_BASE) for key in CAPITALS),
    ):
        full = tr("{name} is already at {most}.", name=name, most=most) if value >= most else ""
        yield Option(key, join((name, str(value))), BASES.get(key, ""), full)
    yield Option(NEW_SKILL, tr("A new skill"))


def _study(turn: DowntimeTurn) -> Done:
    sheet = turn.sheet
    subject = str(turn.pick("subject", tr("Skill or capital"), _subjects(sheet)))
    skill = keyed_rows(sheet.skills).get(subject, Skill())
    if subject in CAPITALS:
        name, price, room = subject.upper(), PRICES["capital"][1], MAX_BASE - sheet.base(subject)
    elif subject == NEW_SKILL:
        name, price, room = turn.words("name", tr("Name")), PRICES["skill"][1], MAX_SKILL
    else:
        name, price, room = skill.name, PRICES["skill"][1], MAX_SKILL - skill.level
    label = tr("Points, at {price} EXP each", price=price)
    points = turn.amount("points", label, min(room, MOST_STUDIED // price))
    cost, exp = 0 if turn.flag("waived", tr("Waive the cost")) else points * price, sheet.bases.exp
    if reason := too_dear(sheet, cost):
        raise Refusal(reason)
    if cost:
        turn.remark(
            tr("EXP is also a base: paying lowers it from {before} to {after}.", before=exp, after=exp - cost)
        )
    if subject in CAPITALS:
        turn.remark(capital_advice(sheet, sheet.base(subject) + points))
    sheet = with_points(sheet, subject, points, name)
    paid = f", EXP {exp} → {exp - cost}" if cost else ""
    return turn.with_sheet(set_at(sheet, ("bases", "exp"), exp - cost)), f"{excerpt(name)} +{points}{paid}"


def _project(turn: DowntimeTurn) -> Done:
    projects = list(turn.sheet.projects)
    keys = keyed_rows(projects)
    unfinished = (
        Option(key, f"{excerpt(shown_name(one.name), 40)} ({one.filled}/{one.size})")
        for key, one in keys.items()
        if one.filled < one.size
    )
    chosen = turn.pick("project", tr("Project"), (*unfinished, Option(_NEW, tr("A new project"))))
    if chosen == _NEW:
        name = turn.words("name", tr("What is the project?"))
        size = turn.pick("size", tr("Size of its clock"), PROJECT_SIZES)
        projects.append(set_at(Project(name), ("size",), size))
    steps = turn.amount("steps", tr("Steps, as the PP says"), 2)
    index = [*keys, _NEW].index(str(chosen))
    if chosen == _NEW:
        named(projects[index].name)
    projects[index] = moved = replace(
        projects[index], filled=min(projects[index].size, projects[index].filled + steps)
    )
    turn.remark(tr("The project is complete.") if moved.filled == moved.size else "")
    sheet = set_at(turn.sheet, ("projects",), projects)
    return turn.with_sheet(sheet), f"{excerpt(moved.name)} {moved.filled}/{moved.size}"


def _tie(turn: DowntimeTurn) -> Done:
    ties = list(turn.sheet.ties)
    keys = keyed_rows(ties)
    known = (
        Option(key, excerpt(shown_name(one.name), 40), excerpt(one.note, 200)) for key, one in keys.items()
    )
    chosen = turn.pick("tie", tr("With whom"), (*known, Option(_NEW, tr("A new tie"))))
    if chosen == _NEW:
        ties.append(Tie(named(turn.words("name", tr("A person or an organisation")))))
    index = [*keys, _NEW].index(str(chosen))
    ties[index] = replace(ties[index], strengthened=True)
    return turn.with_sheet(set_at(turn.sheet, ("ties",), ties)), excerpt(ties[index].name)


def _restock(turn: DowntimeTurn) -> Done:
    table, state = turn.table, turn.table.state
    capitals = (
        Option(key, join((key.upper(), BASES[key], str(state.hub.capital(key)) if state else "")))
        for key in CAPITALS
    )
    capital = str(turn.pick("capital", tr("Capital"), capitals))
    gained = turn.amount("gained", tr("Points, as the PP says"), MAX_BASE)
    if state is None:
        turn.remark(tr("The Hub is on the PP’s table: this goes in your log, to tell them."))
        return table, f"{capital.upper()} +{gained}"
    before = state.hub.capital(capital)
    after = min(MAX_BASE, before + gained)
    turn.remark(tr("A capital stops at 60.") if after < before + gained else "")
    return table.with_state(set_at(state, ("hub", capital), after)), f"{capital.upper()} +{after - before}"


def _watch(turn: DowntimeTurn) -> Done:
    table, campaign = turn.table, turn.table.campaign
    hidden = [one for one in (campaign.clocks if campaign else ()) if one.secret]
    findings = (
        Option("nothing", tr("Nothing yet")),
        Option("weak_point", tr("A weak point")),
        *(
            Option(f"clock:{one.id}", tr("The clock “{name}”", name=excerpt(shown_name(one.name), 40)))
            for one in hidden
        ),
    )
    found = turn.pick("found", tr("What the PP reveals"), findings)
    if found == "weak_point":
        if not (words := turn.words("words", tr("What is the weak point?"))):
            raise Refusal(tr("Say what the weak point is."))
        if campaign:
            points = (*campaign.state.weak_points, WeakPoint(words))
            table = table.with_state(set_at(campaign.state, ("weak_points",), points))
        return table, words
    if campaign and found != "nothing":
        # The log names it from the change itself, which players stop seeing if it is hidden again.
        clocks = (
            replace(one, secret=False) if f"clock:{one.id}" == found else one for one in campaign.clocks
        )
        table = table.with_campaign(replace(campaign, clocks=tuple(clocks)))
    return table, ""


class DowntimeAction(Struct, frozen=True):
    label: DisplayText
    hint: DisplayText
    take: Callable[[DowntimeTurn], Done]


ACTIONS = {
    "recover": DowntimeAction(tr("Recover"), tr("Regain 1 to 3 Forme."), _recover),
    "study": DowntimeAction(tr("Study"), tr("Spend up to 4 EXP on a skill or a capital."), _study),
    "project": DowntimeAction(tr("A personal project"), tr("Its clock advances 1 or 2 steps."), _project),
    "tie": DowntimeAction(
        tr("Strengthen a tie"), tr("That person or organisation is more available next time."), _tie
    ),
    "restock": DowntimeAction(tr("Restock the Hub"), tr("One of the Hub’s capitals rises."), _restock),
    "watch": DowntimeAction(
        tr("Watch the Autorité"), tr("It may reveal one of its clocks, or a weak point."), _watch
    ),
}
