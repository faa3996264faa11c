"""Downtime, the Hub, avatars, the 4R gesture, scenes and awards."""

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.brigades import GAME
from core.games.brigades.sheet import Bases, Brigadiste, Project, Skill, Tie
from core.games.brigades.state import Avatar, Hub, WeakPoint
from core.model.documents import Clock
from core.model.errors import Refusal
from core.model.forms.fields import Buttons, Group, Picker, find, walk
from core.model.kinds import CAMPAIGN
from core.model.log.rolls import Decision
from core.play.roster import editing, roster
from core.play.table.actions import ActionRun
from core.play.words.log_text import lines_of
from core.public.log import public_entry
from core.public.table import public_table
from tests.helpers import add, do, edit, reopened, sheet_of, start_roll, take

NADIA = Brigadiste(
    bases=Bases(exp=9, ce=8, cc=59, cr=60),
    skills=(Skill("Talk", 2), Skill("Run", 5)),
    forme=1,
    max_forme=5,
    fatigue=8,
    four_r_used=True,
    ties=(Tie("Marius"), Tie("The union")),
    projects=(Project("Radio", 4, 3), Project("Book", 6, 1)),
)


@pytest.fixture
def campaign(workspace):
    campaign = roster.create_campaign(workspace, "brigades", "Docks")
    editing.put_clock(workspace, campaign, Clock("raid", "Raid", 6, 3, secret=True))
    editing.put_clock(workspace, campaign, Clock("mole", "Mole", 4, 1, secret=True))
    return campaign


@pytest.fixture
def nadia(workspace, campaign):
    return add(workspace, "brigades", "Nadia", NADIA, campaign)


def answer(run, key, value):
    run.answer(find(run.questions(), (key,)), value)


def choose(run, who, *actions):
    """Answers as the dialog does: only questions that are asked."""
    if find(run.questions(), ("who",)):
        answer(run, "who", who)
    for number, (kind, answers) in enumerate(actions, 1):
        answer(run, f"{who}:{number}", kind)
        for key, value in answers.items():
            answer(run, f"{who}:{number}:{kind}:{key}", value)
    return run


def downtime(workspace, who, *actions):
    campaign = workspace.character(who).campaign
    run = ActionRun(workspace, "brigades", "downtime", campaign, None if campaign else who)
    return choose(run, who, *actions).run()


def set_state(workspace, campaign, path, value):
    field = find(GAME.settings(workspace.campaign(campaign).state), path)
    editing.edit_document(workspace, CAMPAIGN, campaign, field, value, ("state",))


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize(
    ("kind", "answers", "changed"),
    [
        ("recover", {}, {"forme": 2}),
        ("recover", {"forme": 3}, {"forme": 4}),
        (
            "study",
            {"points": 2},
            {"skills": (Skill("Talk", 4), Skill("Run", 5)), "bases": replace(NADIA.bases, exp=5)},
        ),
        ("study", {"subject": "ce", "points": 4}, {"bases": replace(NADIA.bases, exp=5, ce=12)}),
        ("study", {"subject": "ce", "waived": True}, {"bases": replace(NADIA.bases, ce=9)}),
        (
            "study",
            {"subject": "new", "name": "Sing"},
            {"skills": (*NADIA.skills, Skill("Sing", 1)), "bases": replace(NADIA.bases, exp=7)},
        ),
        ("project", {"steps": 2}, {"projects": (Project("Radio", 4, 4), Project("Book", 6, 1))}),
        (
            "project",
            {"project": "1:Book", "steps": 2},
            {"projects": (Project("Radio", 4, 3), Project("Book", 6, 3))},
        ),
        (
            "project",
            {"project": "new", "name": "Mural", "size": 8},
            {"projects": (*NADIA.projects, Project("Mural", 8, 1))},
        ),
        ("tie", {"tie": "1:The union"}, {"ties": (Tie("Marius"), Tie("The union", strengthened=True))}),
        ("tie", {"tie": "new", "name": "Inès"}, {"ties": (*NADIA.ties, Tie("Inès", strengthened=True))}),
        ("restock", {"gained": 3}, {}),
        ("watch", {}, {}),
    ],
)
def test_what_each_action_does_to_the_sheet(workspace, campaign, alone, kind, answers, changed):
    who = add(workspace, "brigades", "Nadia", NADIA, None if alone else campaign)
    assert [deed.kind for deed in downtime(workspace, who, (kind, answers)).deeds] == [kind]
    assert sheet_of(workspace, who) == replace(NADIA, **changed)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([], "at least one action"),
        ([("recover", {"forme": 4})], "from 1 to 3"),
        ([("study", {"points": 3})], "from 1 to 2"),
        ([("study", {"subject": "ce", "points": 5})], "from 1 to 4"),
        ([("study", {"subject": "1:Run", "points": 2})], "from 1 to 1"),
        ([("study", {"subject": "cr"})], "already at 60"),
        ([("study", {"subject": "new", "name": "talk"})], "already on the sheet"),
        (
            [("study", {"subject": "ce", "points": 4})] * 3,
            "Nadia · Study: This costs 4 EXP, and the sheet has 1",
        ),
        ([("project", {"steps": 3})], "from 1 to 2"),
        ([("project", {"project": "new"})], "Give it a name"),
        ([("tie", {"tie": "new"})], "Give it a name"),
        ([("watch", {"found": "weak_point"})], "Say what"),
    ],
)
def test_what_the_rules_forbid_changes_nothing(workspace, nadia, actions, cause):
    with pytest.raises(Refusal, match=cause):
        downtime(workspace, nadia, *actions)
    assert sheet_of(workspace, nadia) == NADIA


def test_the_partys_downtime_is_one_entry_and_one_undo(workspace, campaign, nadia):
    omar = add(workspace, "brigades", "Omar", NADIA, campaign)
    add(workspace, "brigades", "Away", NADIA, campaign, absent=True)
    add(workspace, "brigades", "Spy", NADIA, campaign, npc=True)
    before = workspace.table(campaign)
    run = ActionRun(workspace, "brigades", "downtime", campaign)
    choose(
        run,
        nadia,
        ("recover", {"forme": 3}),
        ("recover", {"forme": 3}),
        ("restock", {"capital": "cr", "gained": 2}),
    )
    assert [(one.label, one.worth) for one in run.questions()[0].options] == [
        ("Nadia", "3/3"),
        ("Omar", "0/3"),
    ]
    assert find(run.questions(), (f"{nadia}:4",)) is None
    choose(
        run,
        omar,
        ("restock", {"capital": "cr", "gained": 5}),
        ("watch", {"found": "clock:raid"}),
        ("watch", {"found": "weak_point", "words": "The guards are unpaid"}),
    )
    entry = run.run()
    with reopened(workspace) as again:
        after = again.campaign(campaign)
        assert (after.state.hub, after.state.weak_points) == (
            Hub(cr=7),
            (WeakPoint("The guards are unpaid"),),
        )
        assert ([clock.secret for clock in after.clocks], after.scene) == ([False, True], 2)
        assert sheet_of(again, nadia) == replace(NADIA, forme=5)
        lines = lines_of(BUILT_IN, again.entry(entry.id))
    assert lines[1:4] == [
        "The Brigade takes some downtime.",
        "Nadia takes time to recover, restocks the Hub and regains 4 points of Forme.",
        "Omar restocks the Hub and watches the Autorité.",
    ]
    assert lines[4:] == [
        "The clock “Raid” is revealed.",
        "The Hub goes from 0 to 7 in CR.",
        "The Brigade finds a weak point: “The guards are unpaid”.",
    ]
    assert "Mole" not in "".join(public_entry(workspace, entry).lines())
    workspace.undo()
    assert workspace.table(campaign) == before


def test_a_lone_sheet_logs_what_belongs_to_the_table(workspace):
    lone = add(workspace, "brigades", "Lone", NADIA)
    entry = downtime(
        workspace, lone, ("restock", {"gained": 2}), ("watch", {"found": "weak_point", "words": "A debt"})
    )
    assert lines_of(BUILT_IN, entry)[1:] == [
        "The Brigade takes some downtime.",
        "Lone restocks the Hub (CE +2) and watches the Autorité (A debt).",
    ]


def test_the_log_tells_a_study_once_with_its_price(workspace, nadia):
    entry = downtime(workspace, nadia, ("study", {"points": 2}))
    assert lines_of(BUILT_IN, entry) == [
        "Downtime",
        "The Brigade takes some downtime.",
        "Nadia studies, spends 4 EXP and now has 4 in “Talk”.",
    ]


def test_a_smaller_clock_holds_its_project(workspace, nadia):
    edit(workspace, nadia, ("projects", 1, "filled"), 6)
    edit(workspace, nadia, ("projects", 1, "size"), 4)
    assert sheet_of(workspace, nadia).projects[1] == Project("Book", 4, 4)


def test_only_an_important_scene_gives_4r_back(workspace, campaign, nadia):
    do(workspace, "ordinary_scene", campaign)
    assert (workspace.campaign(campaign).scene, sheet_of(workspace, nadia).four_r_used) == (2, True)
    do(workspace, "new_scene", campaign)
    assert (workspace.campaign(campaign).scene, sheet_of(workspace, nadia).four_r_used) == (3, False)


def test_an_avatar_sets_the_obstacle_and_is_named(workspace, campaign, nadia):
    set_state(workspace, campaign, ("avatars",), (Avatar("Valmont", "high"), Avatar("Unmet", "middle")))
    rolling = start_roll(
        workspace, nadia, base="cr", obstacle="1:Valmont", second_obstacle="middle", second_avatar_name="Brun"
    )
    take(rolling, "all", [36])
    rolling.finish()
    assert rolling.display().outcome == "failure"
    told = "\n".join(public_entry(workspace, rolling.entry).lines())
    assert all(words in told for words in ("Threshold 35", "against Valmont", "against Brun"))
    assert "Unmet" not in told + repr(public_table(workspace, campaign))
    assert start_roll(workspace, nadia).options.obstacle == ""


@pytest.mark.parametrize("beforehand", [True, False])
def test_the_gestures_words_are_logged(workspace, campaign, beforehand):
    who, words = (
        add(workspace, "brigades", "Omar", replace(NADIA, four_r_used=False), campaign),
        "A wall of umbrellas",
    )
    if beforehand:
        rolling = start_roll(workspace, who, four_r=True, gesture=words)
        take(rolling, "all", [3, 20])
    else:
        rolling = start_roll(workspace, who, skill="1:Talk")
        for step, faces in (("d10s", [4, 5]), ("four_r", [3]), ("d60", [20])):
            take(rolling, step, faces)
        assert rolling.consequences()[0][0].id == "gesture"
        rolling.decide("gesture", Decision(words=words))
    rolling.finish()
    assert [line for line in lines_of(BUILT_IN, rolling.entry) if words in line] == [
        f"A 4R gesture goes with the roll: {words}."
    ]


def test_the_same_award_for_everyone(workspace, campaign, nadia):
    rich, other = (
        add(workspace, "brigades", "B", Brigadiste(bases=Bases(exp=exp)), campaign) for exp in (59, 0)
    )
    do(workspace, "end_session", campaign, everyone=3, **{other: 5})
    assert [sheet_of(workspace, one).bases.exp for one in (nadia, rich, other)] == [12, 60, 5]


def test_a_purchases_reason_is_logged(workspace, nadia):
    assert (
        do(workspace, "buy", actor=nadia, what="tool", name="Van", words="A cousin’s").stake == "A cousin’s"
    )


def test_everything_on_the_sheet_the_card_and_the_roll_is_explained(workspace, campaign):
    example = GAME.example()
    sheet = replace(example.sheets["Nadia"], projects=NADIA.projects)
    form = start_roll(workspace, add(workspace, "brigades", "Nadia", sheet, campaign)).form()
    for field in walk((*GAME.sheet_sections(sheet), *GAME.card(sheet), *GAME.settings(example.state), *form)):
        assert field.hint or isinstance(field, Group | Buttons), field.path
        if isinstance(field, Picker) and field.path[0] not in ("supports", "skill", "second_skill"):
            assert all(option.hint for option in field.options if option.id), field.path
