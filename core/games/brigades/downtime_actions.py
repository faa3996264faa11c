"""The six things that a Brigadiste can do in downtime: what each asks, and what it does."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.games.brigades.sheet import MAX_SKILL, Brigadiste, Project, Skill, Tie
from core.games.brigades.sheet_actions import NEW_SKILL, named, too_dear, with_points
from core.games.brigades.sheet_fields import PROJECT_SIZES, capital_advice
from core.games.brigades.state import BrigadesTable, WeakPoint, hub_path
from core.games.brigades.terms import FORME
from core.games.brigades.variant import Variant
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Counter, Field, Note, Option
from core.model.text import DisplayText, excerpt, join, signed, tr, trn
from core.model.values import set_at
from core.rules.record_fields import Questions, keyed_rows

_NEW = "new"


class DowntimeTurn:
    """One action of the table's actor. Each method asks a question, and returns its answer so far."""

    def __init__(self, variant: Variant, table: BrigadesTable, answers: Answers, prefix: str) -> None:
        self.variant, self.table, self.sheet = variant, table, table.own_sheet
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
    gained = turn.amount("forme", tr("Forme regained, as the PP says"), turn.variant.most_recovered)
    if sheet.forme + gained > sheet.forme_limit:
        turn.remark(tr("Forme stops at {most}.", most=sheet.forme_limit))
    forme = min(sheet.forme_limit, sheet.forme + gained)
    return turn.with_sheet(replace(sheet, forme=forme)), f"{FORME} {signed(forme - sheet.forme)}"


def _subject(
    variant: Variant, key: str, name: DisplayText, value: int | None, hint: DisplayText = ""
) -> Option:
    """A skill or a capital to study. A new skill has no value yet."""
    purchase, most = ("capital", variant.max_base) if key in variant.capitals else ("skill", MAX_SKILL)
    reason: DisplayText = ""
    if (value or 0) >= most:
        reason = tr("{name} is already at {most}.", name=name, most=most)
    elif variant.prices[purchase] > variant.most_studied:
        reason = tr(
            "A point costs more than the {most} {unit} that study allows.",
            unit=variant.exp_name,
            most=variant.most_studied,
        )
    return Option(key, name if value is None else join((name, str(value))), hint, reason)


def _subjects(variant: Variant, sheet: Brigadiste) -> Iterator[Option]:
    for key, skill in keyed_rows(sheet.skills).items():
        yield _subject(variant, key, excerpt(skill.name, 40) or tr("Skill"), skill.level)
    for key in variant.capitals:
        yield _subject(variant, key, variant.base_name(key), sheet.base(key), variant.bases[key].domain)
    yield _subject(variant, NEW_SKILL, tr("A new skill"), None)


def _study(turn: DowntimeTurn) -> Done:
    variant, sheet = turn.variant, turn.sheet
    subject = str(turn.pick("subject", tr("Skill or capital"), _subjects(variant, sheet)))
    skill = keyed_rows(sheet.skills).get(subject, Skill())
    if subject in variant.capitals:
        name, room = variant.base_name(subject), variant.max_base - sheet.base(subject)
    elif subject == NEW_SKILL:
        name, room = turn.words("name", tr("Name")), MAX_SKILL
    else:
        name, room = skill.name, MAX_SKILL - skill.level
    price = variant.prices["capital" if subject in variant.capitals else "skill"]
    label = tr("Points, at {price} {unit} each", unit=variant.exp_name, price=price)
    points = turn.amount("points", label, min(room, variant.most_studied // price) if price else room)
    cost, exp = 0 if turn.flag("waived", tr("Waive the cost")) else points * price, sheet.bases.exp
    if reason := too_dear(variant, sheet, cost):
        raise Refusal(reason)
    if cost:
        turn.remark(
            tr(
                "{unit} is also a base: paying lowers it from {before} to {after}.",
                unit=variant.exp_name,
                before=exp,
                after=exp - cost,
            )
        )
    if subject in variant.capitals:
        turn.remark(capital_advice(variant, sheet, sheet.base(subject) + points))
    sheet = with_points(variant, sheet, subject, points, name)
    paid = f", {variant.exp_name} {exp} → {exp - cost}" if cost else ""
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
    variant, table, state = turn.variant, turn.table, turn.table.state
    capitals = (
        Option(
            key,
            join(
                (
                    variant.base_name(key),
                    variant.bases[key].domain,
                    str(state.hub.capital(key)) if state else "",
                )
            ),
        )
        for key in variant.capitals
    )
    capital = str(turn.pick("capital", tr("Capital"), capitals))
    gained = turn.amount("gained", tr("Points, as the PP says"), variant.max_base)
    if state is None:
        turn.remark(tr("The Hub is on the PP’s table: this goes in your log, to tell them."))
        return table, f"{variant.base_name(capital)} +{gained}"
    before = state.hub.capital(capital)
    after = max(before, min(variant.max_base, before + gained))
    turn.remark(tr("A capital stops at {most}.", most=variant.max_base) if after < before + gained else "")
    return table.with_state(
        set_at(state, hub_path(capital), after)
    ), f"{variant.base_name(capital)} +{after - before}"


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


def downtime_actions(variant: Variant) -> dict[str, DowntimeAction]:
    regain = trn("Regain {n} Forme.", "Regain 1 to {n} Forme.", variant.most_recovered)
    study = tr(
        "Spend up to {most} {unit} on a skill or a capital.", unit=variant.exp_name, most=variant.most_studied
    )
    return {
        "recover": DowntimeAction(tr("Recover"), regain, _recover),
        "study": DowntimeAction(tr("Study"), study, _study),
        "project": DowntimeAction(tr("A personal project"), tr("Its clock advances 1 or 2 steps."), _project),
        "tie": DowntimeAction(
            tr("Strengthen a tie"), tr("That person or organisation is more available next time."), _tie
        ),
        "restock": DowntimeAction(tr("Restock the Hub"), tr("One of the Hub’s capitals rises."), _restock),
        "watch": DowntimeAction(
            tr("Watch the Autorité"), tr("It may reveal one of its clocks, or a weak point."), _watch
        ),
    }
