"""What the editor shows of a whole game as it would be: a sheet, a trial roll and its odds."""

import random
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from core.games.own.roll import display
from core.games.own.roll.odds import Chances
from core.games.own.roll.plan import FAILING, Plan
from core.games.own.roll.purse import purse_at
from core.games.own.sample import sample_sheet
from core.games.own.stored import Options
from core.games.own.trial import Trial, odds_by_trait, plan_of, usual_traits
from core.games.rulebook.own_fields import choices_of, name_of
from core.model.definition import MAX_NUMBER, Definition
from core.model.errors import Refusal
from core.model.forms.fields import (
    Chips,
    Choice,
    Counter,
    Field,
    FieldValue,
    Note,
    Rows,
    Section,
    Toggle,
    options_of,
)
from core.model.text import DisplayText, tr
from core.play.rules_form.draft import Draft
from core.rules.dice import random_source
from core.rules.roll import Bar, RollDisplay
from core.rules.table import Table

# Of the sheet, and of the values that a roll reads.
_MOST_FIELDS, _MOST_VALUES = 40, 12


def sheet_preview(draft: Draft) -> list[Section]:
    """The sample character's. Of a long sheet, it gives what starts at the section being edited."""
    sections = draft.game.sheet_sections(sample_sheet(draft.game))
    titles = [str(name_of(one)) for one in draft.sound.sections][draft.pages.get(("sections",), 0) :][:1]
    is_long = len(draft.sound.fields) > _MOST_FIELDS
    start = next((at for at, one in enumerate(sections) if is_long and str(one.title) in titles), 0)
    shown, room = [], _MOST_FIELDS
    for section in sections[start:]:
        if fields := tuple(map(_to_read, section.fields[:room])):
            shown.append(replace(section, fields=fields, span=12))
        room -= len(fields)
    return shown


def _to_read(field: Field) -> Field:
    if isinstance(field, Rows) or (isinstance(field, Chips | Choice) and len(field.options) > _MOST_FIELDS):
        return Note(path=field.path, label=field.label, bare=field.bare, value=field.shown() or "—")
    return field


class Tried(Struct, frozen=True, kw_only=True):
    values: tuple[Field, ...] = ()
    thrown: RollDisplay | None = None
    bars: tuple[Bar, ...] = ()
    # Why there is no roll, or no odds.
    refusal: DisplayText = ""
    chart_title: DisplayText = ""
    # By the trait's value.
    chart: tuple[tuple[int, Fraction], ...] = ()
    trait: int = 0


class Trying:
    """Keeps its values and its throw from one edit to the next."""

    def __init__(self) -> None:
        self._given: dict[str, dict[str, int | str]] = {}
        self._steps: dict[str, tuple[str, ...]] = {}
        self._roll_id, self._seed = "", 0
        self.throw_again()

    def throw_again(self) -> None:
        self._seed = random.getrandbits(32)

    def give(self, key: str, value: FieldValue) -> None:
        if isinstance(value, tuple):
            self._steps[self._roll_id] = tuple(map(str, value))
        else:
            self._given[self._roll_id][key] = value

    def tried(self, definition: Definition, roll_id: str) -> Tried:
        """Takes a definition with no fault."""
        plan = plan_of(definition, roll_id if any(one.id == roll_id for one in definition.rolls) else "")
        self._roll_id, given = plan.id, self._given.setdefault(plan.id, {})
        traits = usual_traits(plan)
        steps = [one.id for one in plan.roll.steps if one.id in self._steps.get(plan.id, ())]
        values = tuple(_values(plan, {"trait": traits[len(traits) // 2]} | given, steps))
        numbers = {str(one.path[0]): one.value for one in values if not isinstance(one, Chips)}
        used = {key: one for key, one in numbers.items() if key in given or key == "trait"}
        tried = Tried(values=values, trait=int(used.get("trait", 0)))
        try:
            trial = Trial(plan, given=used)
            roll = trial.roll(random_source(self._seed), steps)
            tried = replace(tried, thrown=display.read(trial.standing(roll), roll))
            odds = trial.odds(steps)
        except Refusal as refusal:
            return replace(tried, refusal=refusal.reason)
        bars = [Bar(name_of(one.of), odds.outcomes[one.of.id], one.of.tone) for one in plan.outcomes]
        bars += [Bar(name_of(one.of), odds.flags[one.of.id], one.of.tone) for one in plan.flags]
        tried = replace(tried, bars=tuple(bars))
        if "trait" not in plan.named or len(plan.outcomes) < 2:
            return tried
        title, counted = _charted(plan)
        found = odds_by_trait(definition, plan.id, used, steps).items()
        chart = tuple((trait, _chance(one, counted)) for trait, one in found if one)
        return replace(tried, chart_title=title, chart=chart)


def _charted(plan: Plan) -> tuple[DisplayText, list[str]]:
    """The chart's title, and the outcomes that it adds up."""
    outcomes = [one.of for one in plan.outcomes]
    succeeding = [one.id for one in outcomes if one.tone not in (*FAILING, "plain")]
    if 0 < len(succeeding) < len(outcomes):
        return tr("Succeeding, by the trait (%)"), succeeding
    return tr("“{name}”, by the trait (%)", name=name_of(outcomes[0])), [outcomes[0].id]


def _chance(odds: Chances, outcomes: list[str]) -> Fraction:
    return sum((odds.outcomes[one] for one in outcomes), Fraction())


def _values(
    plan: Plan, given: dict[str, int | str], steps: list[str]
) -> Iterator[Counter | Choice | Toggle | Chips]:
    """A control for each thing that the roll reads. Its path is that thing's id."""

    def number(key: str, label: DisplayText, start: object) -> Counter:
        value = next((int(one) for one in (given.get(key), start) if isinstance(one, int)), 0)
        return Counter(path=(key,), label=label, value=value, least=-MAX_NUMBER, most=MAX_NUMBER)

    if "trait" in plan.named:
        yield number("trait", tr("Chosen trait"), 0)
    numbers = purse_at(plan.fields, Table(), Options()).values().numbers
    for option in plan.roll.options[:_MOST_VALUES]:
        key, label = option.id, name_of(option)
        if option.kind == "choice":
            names = {one.id: name_of(one) for one in option.choices}
            chosen = next(str(one) for one in (given.get(key), option.start, *names) if one in names)
            yield Choice(path=(key,), label=label, value=chosen, options=options_of(names))
        elif option.kind in ("box", "helper"):
            yield Toggle(path=(key,), label=label, value=bool(given.get(key, option.start is True)))
        else:
            yield number(key, label, option.start)
    boxes = {
        one.id: one
        for field in plan.fields.definition.fields
        if field.kind == "boxes"
        for one in choices_of(field)
    }
    read = [key for key in plan.of_sheets if key in plan.deciding and key in plan.fields.by_name]
    for key in read[:_MOST_VALUES]:
        yield number(key, name_of(boxes.get(key) or plan.fields.by_name[key]), numbers.get(key))
    if plan.roll.steps:
        options = options_of({one.id: name_of(one) for one in plan.roll.steps[:_MOST_VALUES]})
        yield Chips(path=("steps",), label=tr("On a failure"), value=tuple(steps), options=options)
