"""A rulebook as a document: whose it is, its history, and how it travels."""

import json

import pytest
from msgspec.structs import replace

from core.cli import main
from core.exchange.cartable.reader import read_file
from core.exchange.importing import as_copy, import_file, store
from core.exchange.merge.comparing import compare
from core.games.loop.sheet import Kid
from core.model.definition import FieldDefinition, ModifierDefinition
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, RULEBOOK
from core.model.own_values import OwnValue
from core.play import rulebooks, search
from core.play.recovery import bin, history
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.rules_preview import preview
from core.workspace import Workspace
from tests.core.exchange.support import change, change_sheet, library_in, send
from tests.core.exchange.table_support import hand_out
from tests.helpers import ROOT, add, start_roll, take
from tests.random_rules import STRESS

SAMPLE = ROOT / "tests" / "core" / "rulebook" / "loop-house.toml"


def holder(workspace, holder_id):
    return workspace.find(CAMPAIGN, holder_id) or workspace.character(holder_id)


def rules_of(workspace, holder_id):
    return rulebooks.draft_of(workspace, holder(workspace, holder_id))


def rule(workspace, holder_id, fields=None, **figures):
    draft = rules_of(workspace, holder_id)
    draft = replace(draft, figures=draft.figures | figures, fields=draft.fields if fields is None else fields)
    rulebooks.apply_rules(workspace, holder(workspace, holder_id), draft)


def thrown(workspace, kid, face, secret=False):
    rolling = start_roll(workspace, kid)
    rolling.secret = secret
    take(rolling, rolling.steps()[0].id, [face] * rolling.roll.pool.dice)
    return rolling


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Été")


@pytest.fixture
def kid(workspace, campaign):
    return add(workspace, "loop", "Zoé", Kid(age=12, luck=3), campaign)


@pytest.fixture
def other(tmp_path):
    with library_in(tmp_path / "other") as found:
        yield found


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file.cartable"


def test_a_former_setting_moves_into_the_rulebook_in_one_undo(workspace, campaign):
    change(workspace, campaign, CAMPAIGN, state=replace(workspace.campaign(campaign).state, strict_push=True))
    before = workspace.campaign(campaign)
    rule(workspace, campaign, luck_base=16)
    assert workspace.rulebook_of(workspace.campaign(campaign)).rules.figures == {
        "strict_push": True,
        "luck_base": 16,
    }
    assert not workspace.campaign(campaign).state.strict_push
    workspace.undo()
    assert (workspace.campaign(campaign), rulebooks.rulebooks(workspace)) == (before, [])


def test_the_preview_names_bounds_new_fields_and_values_kept_aside(workspace, campaign, kid):
    draft = replace(rules_of(workspace, campaign), figures={"luck_base": 16}, fields=(STRESS,))
    (sheet,) = preview(workspace, workspace.campaign(campaign), draft)
    assert {"Luck: at most 3 → 4", "Stress: added"} <= set(map(str, sheet.lines))
    rule(workspace, campaign, (STRESS,))
    change_sheet(workspace, kid, own={"stress": OwnValue(number=4)})
    (sheet,) = preview(workspace, workspace.campaign(campaign), None)
    assert list(map(str, sheet.lines)) == ["Stress: removed; its value (4) is kept"]


def test_one_table_s_rules_never_change_another_s(workspace, campaign):
    imported = workspace.get(RULEBOOK, import_file(workspace, SAMPLE).id)
    first, second = (roster.create_campaign(workspace, "loop", name, imported) for name in "AB")
    rule(workspace, first, luck_base=17)
    twin = roster.duplicate(workspace, CAMPAIGN, first)
    rulebooks.copy_rules(workspace, rules_of(workspace, first), workspace.campaign(campaign))
    rule(workspace, first, luck_base=18)
    luck = [rules_of(workspace, one).figures["luck_base"] for one in (first, second, twin, campaign)]
    assert luck == [18, 16, 17, 17]


def test_a_second_workspace_on_the_library_does_not_decide_the_rules(workspace, campaign):
    Workspace(workspace.library).campaign(campaign)
    rule(workspace, campaign, luck_base=16)
    assert workspace.game_of(workspace.campaign(campaign)).definition.figures == {"luck_base": 16}


def test_a_shared_field_made_secret_stays_so_once_it_is_removed(workspace, campaign, file):
    plot = FieldDefinition(id="plot", kind="text", shared=True)
    rule(workspace, campaign, (plot,))
    state = replace(workspace.campaign(campaign).state, own={"plot": OwnValue(text="the butler")})
    change(workspace, campaign, CAMPAIGN, state=state)
    rule(workspace, campaign, (replace(plot, secret=True),))
    rule(workspace, campaign, ())
    assert b"butler" not in hand_out(workspace, campaign, file).read_bytes()
    for version in history.versions(workspace, CAMPAIGN, campaign)[:3]:
        history.restore(workspace, version)
        assert b"butler" not in hand_out(workspace, campaign, file).read_bytes()


def test_a_thrown_roll_keeps_its_rules_and_the_next_takes_today_s(workspace, campaign, kid):
    rule(workspace, campaign, pushes=0)
    rolling, waiting = thrown(workspace, kid, 5), start_roll(workspace, kid)
    steps = [(one.id, bool(one.unavailable)) for one in rolling.steps()]
    rule(workspace, campaign, pushes=1, success_from=5)
    assert waiting.roll.pool.success_from == 5
    rolling.finish()
    corrections.reopen(workspace, rolling.entry.id)
    resumed = ActiveRoll.resume(workspace, rolling.entry.id)
    assert [(one.id, bool(one.unavailable)) for one in resumed.steps()] == steps
    assert ActiveRoll.like(workspace, rolling.entry).roll.pool.success_from == 5


def test_history_search_and_the_bin(workspace, campaign):
    rule(workspace, campaign, luck_base=16)
    rule(workspace, campaign, (STRESS,), luck_base=17)
    (found,) = search.search(workspace, "stress")
    newest, first = history.versions(workspace, RULEBOOK, found.id)
    assert [str(one.summary) for one in newest.changes()] == [
        "Luck, before taking away the age: 16 → 17",
        "Added fields: +\u00a0Stress",
    ]
    history.restore(workspace, first)
    rulebooks.back_to_the_book(workspace, workspace.campaign(campaign))
    assert rules_of(workspace, campaign).figures == {}
    bin.restore(workspace, *bin.contents(workspace))
    assert rules_of(workspace, campaign).figures == {"luck_base": 16}


def test_an_erased_campaign_leaves_neither_rulebook_nor_version(workspace, campaign, kid):
    rule(workspace, campaign, luck_base=16)
    change_sheet(workspace, kid, luck=4)
    thrown(workspace, kid, 6).finish()
    roster.delete_campaign(workspace, campaign, with_characters=False)
    assert rulebooks.rulebooks(workspace) == []
    bin.empty(workspace, bin.contents(workspace))
    assert workspace.library._rows("SELECT id FROM rulebooks UNION SELECT id FROM rule_versions") == []
    assert workspace.character(kid).sheet.luck == 4


def test_a_character_s_file_brings_its_rules_and_is_not_adjusted(workspace, campaign, kid, other, file):
    rule(workspace, campaign, luck_base=20)
    change_sheet(workspace, kid, luck=8)
    assert import_file(other, send(workspace, kid, file)).notes == ()
    assert (rules_of(other, kid).figures, other.character(kid).sheet.luck) == ({"luck_base": 20}, 8)
    assert import_file(other, file).outcome == "identical"
    rule(other, kid, luck_base=30)
    for merge in (True, False):
        notes = import_file(workspace, send(other, kid, file), merge).notes
        assert list(map(str, notes)) == ["The file has other rules. Those of the campaign stay."]
    assert rules_of(workspace, campaign).figures == {"luck_base": 20}


def test_a_players_file_has_no_version_that_only_hidden_entries_name(workspace, campaign, kid, file):
    for luck, secret in ((16, False), (16, False), (17, True)):
        rule(workspace, campaign, luck_base=luck)
        thrown(workspace, kid, 6, secret).finish()
    data = json.loads(hand_out(workspace, campaign, file).read_bytes())
    assert [one["set"] for one in data["rule_versions"].values()] == [{"luck_base": 16}]


def test_an_older_players_file_does_not_bring_older_rules(workspace, campaign, other, tmp_path):
    files = []
    for luck in (16, 17):
        rule(workspace, campaign, luck_base=luck)
        files.append(hand_out(workspace, campaign, tmp_path / f"{luck}.cartable"))
    for path in reversed(files):
        import_file(other, path)
    assert rules_of(other, campaign).figures == {"luck_base": 17}


def test_two_sides_keep_both_their_changes(workspace, campaign, kid, other, file):
    import_file(other, send(workspace, campaign, file))
    oath = FieldDefinition(id="oath", kind="text")
    rule(workspace, campaign, (STRESS,), luck_base=16)
    rule(other, campaign, (oath,), success_from=5)
    change_sheet(workspace, kid, own={"stress": OwnValue(number=2)})
    change_sheet(other, kid, own={"oath": OwnValue(text="Never")})
    for sender, receiver in ((workspace, other), (other, workspace)):
        import_file(receiver, send(sender, campaign, file))
        rules, own = rules_of(receiver, campaign), receiver.character(kid).sheet.own
        assert (rules.figures, set(rules.fields)) == ({"luck_base": 16, "success_from": 5}, {STRESS, oath})
        assert (own["stress"].number, own["oath"].text) == (2, "Never")
    rulebooks.back_to_the_book(workspace, workspace.campaign(campaign))
    import_file(other, send(workspace, campaign, file))
    assert other.rulebook_of(other.campaign(campaign)) is None


def test_a_merge_never_gives_rules_that_cannot_be_played(workspace, campaign, other, file):
    rule(workspace, campaign, (STRESS,))
    import_file(other, send(workspace, campaign, file))
    rule(workspace, campaign, ())
    ours = replace(rules_of(other, campaign), modifiers=(ModifierDefinition(name="Nerves", value="stress"),))
    rulebooks.apply_rules(other, other.campaign(campaign), ours)
    (note,) = import_file(other, send(workspace, campaign, file)).notes
    assert str(note).startswith("Conflict in House rules")
    assert rules_of(other, campaign) == ours


def test_keeping_both_gives_the_copy_rules_of_its_own(workspace, campaign, file):
    rule(workspace, campaign, luck_base=16)
    copy = as_copy(workspace, compare(workspace, read_file(workspace.games, send(workspace, campaign, file))))
    store(workspace, copy)
    rule(workspace, campaign, luck_base=17)
    assert rules_of(workspace, copy.id).figures == {"luck_base": 16}


@pytest.mark.parametrize(
    ("key", "figures", "cause"),
    [
        ("rulebook", {"luck_bass": 16}, r"rulebook\.rules\.set\.luck_bass.*“luck_base”\?$"),
        ("rulebook", {"success_from": 9}, r"rulebook\.rules\.set\.success_from"),
        ("rule_versions", {"luck_base": 17}, r"rule_versions\.\w+: these past rules have been altered"),
    ],
)
def test_bad_rules_in_a_file_change_nothing(workspace, campaign, kid, other, file, key, figures, cause):
    rule(workspace, campaign, luck_base=16)
    thrown(workspace, kid, 6).finish()
    data = json.loads(send(workspace, campaign, file).read_bytes())
    next(iter(data[key].values()))["set"] = figures
    file.write_text(json.dumps(data))
    with pytest.raises(Refusal, match=cause):
        import_file(other, file)
    assert (other.campaigns(), other.games.versions) == ([], {})


def test_the_command_line_imports_uses_updates_and_exports_rules(workspace, campaign, tmp_path, capsys):
    def run(*words):
        assert main(["--data-dir", str(workspace.library.folder), "--lang", "en", *map(str, words)]) == 0
        workspace.reload()
        return capsys.readouterr().out

    assert "was added" in run("import", SAMPLE)
    assert "brings nothing new" in run("import", SAMPLE)
    made = workspace.get(CHARACTER, json.loads(run("new", "notre-loop", "--json"))["id"])
    assert made.sheet.luck == 16 - made.sheet.age
    assert [one["id"] for one in json.loads(run("list", "--json"))] == [made.id]
    assert [one["id"] for one in json.loads(run("list", "--rules", "--json"))] == ["notre-loop"]
    out = tmp_path / "out.toml"
    run("export", "notre-loop", out)
    assert read_file(workspace.games, out).rulebook.rules == rules_of(workspace, made.id)
    out.write_text(out.read_text("utf-8").replace("luck_base = 16", "luck_base = 18"), "utf-8")
    assert "was updated" in run("import", out)
    assert rules_of(workspace, made.id).figures["luck_base"] == 18
    assert len(history.versions(workspace, RULEBOOK, made.rulebook)) == 2
    run("import", "--into", "Été", SAMPLE)
    assert rules_of(workspace, campaign).figures["luck_base"] == 16
