"""The editor of a whole game, as the core describes it."""

import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from msgspec.structs import replace

from core.games.own.starting_points import IDS, starting_definition
from core.games.rulebook.formulas import BadFormula
from core.games.rulebook.parsing import parse_effect, parse_formula
from core.games.rulebook.rules_text import worked_out
from core.model import definition as format_
from core.model.definition import Definition, FieldDefinition, InBoth
from core.model.errors import Refusal
from core.model.forms.fields import Buttons, Chips, Choice, Counter, Group, Note, TextBox, Toggle, find, walk
from core.model.values import plain, typed
from core.play.rulebooks import apply_rules
from core.play.rules_form.controls import FormulaBox, Handle, Menu, Tool, Words
from core.play.rules_form.draft import Draft
from core.play.rules_form.form import Form
from core.play.rules_form.parts import parts_of
from core.play.rules_form.trying import Trying, sheet_preview
from core.play.rules_form.wording import Wording, wording_of
from core.play.rules_preview import rules_changed
from tests.core.own.test_odds import definitions
from tests.own_game_support import EVERY_KEY, own_campaign
from tests.random_games import HEIST, game_in

# Controls that stand for several keys of their item, or for one with another name.
WHOLE_ITEM = ("kind", "size", "swatch")


def draft_of(workspace, definition):
    return Draft(workspace, workspace.campaign(own_campaign(workspace, definition)))


def paths_in(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from paths_in(data[key], (*path, key))


def described(draft, index):
    """One part, with every item unfolded."""
    draft.unfolded = {path for path in paths_in(plain(draft.definition)) if isinstance(path[-1], int)}
    part = parts_of(draft)[index]
    form = Form(draft, part.roll)
    return form, list(part.cards(form))


def edit(draft, index, path, value):
    form, cards = described(draft, index)
    form.edit(next(one for one in walk(cards) if one.path == path), value)


def advice(draft, index):
    return {one.path: str(one.advice) for one in walk(described(draft, index)[1]) if one.advice}


def differences(before, after, path=()):
    if isinstance(before, dict) and isinstance(after, dict):
        return [
            one
            for key in before | after
            for one in differences(before.get(key), after.get(key), (*path, key))
        ]
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return [
            one
            for at, pair in enumerate(zip(before, after, strict=True))
            for one in differences(*pair, (*path, at))
        ]
    return [path] * (before != after)


def other_value(field):
    if isinstance(field, FormulaBox):
        return "17"
    if isinstance(field, TextBox):
        return f"{field.value}7"
    if isinstance(field, Toggle):
        return not field.value
    if isinstance(field, Counter):
        return field.value + 1
    if isinstance(field, Chips):
        return field.value[1:]
    return next((one.id for one in reversed(field.options) if one.id != field.value), field.value)


def touched(draft, most=None):
    """Each control's path, with what another value in it changes."""
    start, kinds = draft.definition, TextBox | Toggle | Counter | Chips | Choice
    for index in range(len(parts_of(draft))):
        form, cards = described(draft, index)
        controls = [one for one in walk(cards) if isinstance(one, kinds) and not one.hidden]
        controls = [one for one in controls if one.path != ("language",)]
        assert len({one.path for one in controls}) == len(controls)
        for field in random.Random(index).sample(controls, min(most or len(controls), len(controls))):
            form.edit(field, other_value(field))
            yield field.path, differences(plain(start), plain(draft.definition))
            draft.become(start)


def assert_own_place(path, changes):
    own = path[:-1] if path[-1] in WHOLE_ITEM else path
    # A list of a formula has the formula's path, and one more key.
    assert all(one[: len(own)] == own or one == own[:-1] for one in changes), (path, changes)


def test_every_key_of_the_format_has_a_control_that_changes_nothing_else(workspace):
    draft, reached = draft_of(workspace, EVERY_KEY), set()
    assert draft.faults == ()
    for path, changes in touched(draft):
        assert_own_place(path, changes)
        reached |= {tuple(key for key in one if isinstance(key, str)) for one in changes}
    holders = {
        (): Definition,
        ("field",): FieldDefinition,
        ("field", "choices"): format_.ChoiceDefinition,
        ("field", "sample"): format_.SampleRow,
        ("section",): format_.SectionDefinition,
        ("event",): format_.EventDefinition,
        ("roll",): format_.RollDefinition,
        ("roll", "option"): format_.OptionDefinition,
        ("roll", "dice"): format_.DiceDefinition,
        ("roll", "value"): format_.ValueDefinition,
        ("roll", "outcome"): format_.OutcomeDefinition,
        ("roll", "flag"): format_.OutcomeDefinition,
        ("roll", "step"): format_.StepDefinition,
    }
    keys = {(*path, key) for path, one in holders.items() for key in one.__struct_encode_fields__}
    of_house_rules = {(key,) for key in ("based_on", "set", "add", "rename", "hide", "modifier")}
    missing = {key for key in keys - of_house_rules if not any(one[: len(key)] == key for one in reached)}
    assert missing == {(*path, "id") for path in holders if path and path != ("field", "sample")}


@pytest.mark.parametrize("point", IDS)
def test_one_control_of_a_starting_point_changes_only_its_own_key(workspace, point):
    for path, changes in touched(draft_of(workspace, starting_definition(point)), most=3):
        assert_own_place(path, changes)


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(definitions())
def test_one_control_of_a_random_game_changes_only_its_own_key(workspace, definition):
    draft = draft_of(workspace, definition)
    for path, changes in touched(draft, most=10):
        assert_own_place(path, changes)
    assert_retyping_means_the_same(draft)


def gesture(generator, form, field):
    if isinstance(field, Buttons):
        form.presses[field.actions[0].action_id].run(generator.choice(("Luck", "7", "et")))
    elif isinstance(field, Menu):
        picked = generator.choice(field.options).id
        form.edit(field, (picked, generator.choice(("Luck", "7", "et"))) if field.asks else picked)
    elif isinstance(field, Handle):
        form.edit(field, generator.randint(0, field.most))
    elif isinstance(field, Choice):
        form.edit(field, generator.choice(field.options).id)
    elif isinstance(field, TextBox):
        form.edit(field, generator.choice(("", "0", "Grit +", "Strain", "-3", "sum(", "roll(x)", "9" * 600)))
    else:
        form.edit(field, True if isinstance(field, Tool) else other_value(field))


@pytest.mark.parametrize("seed", range(2))
def test_after_any_gestures_each_fault_is_told_and_the_trial_still_runs(workspace, seed):
    draft, generator = draft_of(workspace, EVERY_KEY), random.Random(seed)
    for _ in range(30):
        form, cards = described(draft, generator.choice((1, 2, 2, -1)))
        controls = [one for one in walk(cards) if not (one.hidden or isinstance(one, Group | Words | Note))]
        with suppress(Refusal):
            gesture(generator, form, generator.choice(controls))
        for index, part in enumerate(parts_of(draft)):
            assert not part.has_fault(draft) or advice(draft, index), draft.faults
        tried = Trying().tried(draft.sound, "")
        assert (tried.bars or tried.refusal) and sheet_preview(draft)
        if draft.faults and generator.random() < 0.5:
            draft.become(draft.sound)


def meaning(text):
    try:
        return parse_formula(text)
    except BadFormula:
        return parse_effect(text)


@pytest.mark.parametrize("point", [*IDS, None])
def test_a_formula_typed_again_as_it_is_shown_means_the_same(workspace, point):
    assert_retyping_means_the_same(draft_of(workspace, starting_definition(point) if point else EVERY_KEY))


def assert_retyping_means_the_same(draft):
    start = draft.definition
    for index in range(2, len(parts_of(draft))):
        form, cards = described(draft, index)
        for field in (one for one in walk(cards) if isinstance(one, FormulaBox) and one.value):
            form.edit(field, field.value)
            for path in differences(plain(start), plain(draft.definition)):
                after = draft.get(path)
                draft.become(start)
                assert meaning(draft.get(path)) == meaning(after)


@pytest.mark.parametrize("french", [False, True])
def test_any_names_read_back_as_their_ids(french):
    words = [
        "Corps",
        "corps",
        "et",
        "âme",
        "non",
        "max",
        "somme",
        "1",
        "-",
        "’",
        " ",
        " ",
        "(",
        "_2",
        "?",
        "a",
    ]
    generator = random.Random(4)
    for _ in range(400):
        names = tuple((key, "".join(generator.choices(words, k=generator.randint(1, 4)))) for key in "abcd")
        wording = Wording(names, french=french)
        formula = "max(a-b, 1) >= sum(c) and not d or a and b - 1"
        assert wording.stored(wording.shown(formula)) == formula, names


def test_parts_with_one_name_are_told_apart_in_words():
    rules = game_in(HEIST)
    wording = wording_of(rules, rules.rolls[0], {}, {})
    typed = "Gear + Gear for this roll + Dice + highest(Thrown dice)"
    assert wording.shown("gear + tool + size + highest(pool)") == typed
    assert wording.stored(typed) == "gear + tool + size + highest(pool)"


@pytest.mark.parametrize(
    ("given", "hints"),
    [
        ({"kind": "counter"}, {"min": "0", "max": "", "start": "0"}),
        ({"kind": "dots", "min": 1}, {"min": "0", "max": "5", "start": "1"}),
        ({"kind": "number"}, {"min": "", "max": "", "start": "0"}),
    ],
)
def test_a_blank_bound_shows_what_applies(workspace, given, hints):
    rules = game_in(HEIST)
    luck = FieldDefinition(id="luck", name="Luck", section="state", **given)
    fields = walk(described(draft_of(workspace, replace(rules, fields=(luck, *rules.fields))), 1)[1])
    boxes = [one for one in fields if isinstance(one, FormulaBox) and one.path[:2] == ("field", 0)]
    assert {one.path[2]: one.hint for one in boxes if one.path[2] in hints} == hints


def test_a_misspelt_name_offers_the_nearest_by_what_it_is_called_now(workspace):
    draft = draft_of(workspace, EVERY_KEY)
    edit(draft, 1, ("field", 0, "name"), "Sang-froid")
    edit(draft, 2, ("roll", 0, "dice", 0, "count"), "Chosen trait + Sangfroi")
    line = ("roll", 0, "dice", 0, "line")
    assert advice(draft, 2) == {line: "No value is called “Sangfroi”. Did you mean “Sang-froid”?"}
    form, cards = described(draft, 2)
    form.presses[find(cards, line).mend.action_id].run("")
    assert (draft.definition.rolls[0].dice[0].count, draft.faults) == ("trait + stress", ())
    edit(draft, 2, ("roll", 0, "dice", 0, "count"), "Sang-froid + * 2")
    assert advice(draft, 2) == {line: "After “Sang-froid +”: “*” is not expected here."}


def test_removing_what_a_formula_uses_says_so_beside_it(workspace):
    draft = draft_of(workspace, EVERY_KEY)
    edit(draft, 1, ("field", 0, "remove"), True)
    assert (
        advice(draft, 2)["roll", 0, "step", 0, "cost", 0, "line"] == "This uses “Strain”, which was removed."
    )
    edit(draft, 3, ("roll", 1, "remove"), True)
    assert (
        advice(draft, 2)["roll", 0, "flag", 0, "effects", 0, "line"] == "This uses “Fear”, which was removed."
    )
    assert draft.sound == draft.played


def test_a_text_emptied_and_typed_again_keeps_its_other_language(workspace):
    draft = draft_of(workspace, EVERY_KEY)
    for text in ("", "Dread"):
        edit(draft, 1, ("field", 0, "name"), text)
    edit(draft, 0, ("language",), "fr")
    edit(draft, 1, ("field", 1, "name"), "Poigne")
    assert [one.name for one in draft.definition.fields[:2]] == [
        InBoth("Dread", "Tension"),
        InBoth("Grit", "Poigne"),
    ]


def test_the_outcome_before_a_removed_last_one_is_what_remains(workspace):
    draft = draft_of(workspace, EVERY_KEY)
    edit(draft, 2, ("roll", 0, "outcome", 2, "remove"), True)
    assert [one.condition for one in draft.definition.rolls[0].outcomes] == ["hits >= 2 and not tired", ""]


@pytest.mark.parametrize("is_open", [True, False])
def test_a_draft_takes_in_the_rules_that_changed_under_it(workspace, is_open):
    draft = draft_of(workspace, EVERY_KEY)
    edit(draft, 1, ("field", 1, "name"), "Nerve")
    edit(draft, 0, ("pitch",), "Ours")
    theirs = plain(draft.played)
    theirs["field"].insert(0, {"id": "luck", "kind": "counter"})
    theirs["roll"][0]["outcome"][0]["text"] = "Theirs"
    apply_rules(workspace, draft.holder, typed(theirs | {"pitch": "Theirs"}, Definition))
    holder = workspace.campaign(draft.holder.id)
    if is_open:
        draft.follow(holder)
    else:
        draft = Draft(workspace, holder, draft.to_keep())
    theirs["field"][2]["name"] = "Nerve"
    assert draft.definition == typed(theirs | {"pitch": "Ours"}, Definition)
    assert "the draft wins" in str(draft.merge_notice)


def test_what_changes_is_told_with_names(workspace):
    draft = draft_of(workspace, EVERY_KEY)
    edit(draft, 1, ("field", 0, "name"), "Dread")
    edit(draft, 2, ("roll", 0, "dice", 0, "count"), "Chosen trait + Bonus - Dread")
    assert list(map(str, rules_changed(workspace, draft.holder, draft.definition))) == [
        "Dread, Name: Strain → Dread",
        "Test, Number of dice: Chosen trait + Bonus → Chosen trait + Bonus - Dread",
    ]


def test_the_trial_gives_the_odds_of_the_values_that_it_shows():
    trying, sixes = Trying(), starting_definition("sixes")
    trying.tried(sixes, "")
    trying.give("trait", 2)
    tried = trying.tried(sixes, "")
    assert (len(tried.thrown.dice), str(tried.bars[-1].chance), str(dict(tried.chart)[2])) == (
        2,
        "25/36",
        "11/36",
    )
    trying.give("trait", 500)
    assert trying.tried(sixes, "").refusal


def test_the_largest_game_is_shown_a_page_at_a_time(workspace):
    roll = EVERY_KEY.rolls[0]
    more = tuple(FieldDefinition(id=f"f{at}", kind="dots") for at in range(500 - len(EVERY_KEY.fields)))
    rolls = (*EVERY_KEY.rolls, *(replace(roll, id=f"r{at}") for at in range(48)))
    draft = draft_of(workspace, replace(EVERY_KEY, fields=EVERY_KEY.fields + more, rolls=rolls))
    draft.pages = {("sections",): 1, ("fields", ""): 475}
    cards = list(parts_of(draft)[1].cards(Form(draft)))
    assert len(list(walk(cards))) < 250 and find(cards, ("field", 499, "name"))


@pytest.mark.parametrize(("least", "keys"), [(None, {"value"}), (1, {"value", "min", "max"})])
def test_a_computed_field_shows_its_formula_and_any_bounds(workspace, least, keys):
    field = FieldDefinition(id="luck", kind="computed", value="2 - 3", min=least)
    draft = draft_of(workspace, Definition(id="mine", fields=(field,)))
    boxes = (one for index in range(len(parts_of(draft))) for one in walk(described(draft, index)[1]))
    assert {one.path[2] for one in boxes if isinstance(one, FormulaBox) and one.path[0] == "field"} == keys
    assert ("1 at least" in worked_out(draft.definition)[0]) == bool(least)
