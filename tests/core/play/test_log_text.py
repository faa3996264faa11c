import re
from fractions import Fraction

from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.brigades.sheet import Brigadiste, Skill
from core.games.loop.sheet import Kid
from core.model.text import set_language
from core.play.log import roll_statistics
from core.play.rolls import corrections
from core.play.roster import roster
from core.play.table import actions
from core.play.words import log_text
from core.play.words.differences import differences
from core.public import chat
from core.public.log import public_entry
from core.storage.library import LogScope
from core.workspace import Workspace
from tests.helpers import add, do, start_roll, take


def rolled(workspace, kid, face, stake=""):
    roll = start_roll(workspace, kid, trait="body")
    roll.stake = stake
    take(roll, "throw", [face])
    roll.finish()
    return roll.entry


def test_chat_text_is_no_markup_and_pings_no_one(workspace):
    text = chat.for_chat(
        public_entry(
            workspace, rolled(workspace, add(workspace, "loop", "# *Bob*_~|`", Kid()), 6, "@everyone [a](b)")
        )
    )
    assert text.startswith(r"\# \*Bob\*\_\~\|\`")
    assert "@everyone" not in text
    assert "](" not in text


def test_chat_text_fits_a_message(workspace):
    entry = rolled(workspace, add(workspace, "loop", "🎲*" * 3000, Kid()), 6, "🎲*" * 3000)
    corrections.annotate(workspace, entry.id, "🎲*" * 3000)
    text = chat.for_chat(public_entry(workspace, workspace.entry(entry.id)))
    assert len(text.encode("utf-16-le")) // 2 <= 2000
    assert not re.search(r"(?<!\\)\*", text)
    assert "Success" in text


def test_the_log_is_translated_when_shown(workspace):
    entry = rolled(workspace, add(workspace, "loop", "Zoé", Kid()), 6)
    assert log_text.matches(BUILT_IN, entry, "zoe body success")
    set_language("fr")
    assert log_text.matches(BUILT_IN, entry, "physique REUSSITE")
    assert not log_text.matches(BUILT_IN, entry, "body")


def test_fortunes_leave_out_what_no_longer_counts(workspace):
    kid = add(workspace, "loop", "A", Kid())
    entries = [rolled(workspace, kid, face) for face in (6, 6, 1, 6)]
    corrections.cancel(workspace, entries[0].id)
    counted = roll_statistics.outcome_counts(BUILT_IN, workspace.whole_log(LogScope(character=kid)))[kid]
    assert [(one.rolled, one.expected) for one in counted] == [(2, Fraction(1, 2)), (1, Fraction(5, 2))]


def test_a_long_gap_suggests_a_new_session_until_one_is_started(workspace):
    hours = [1000]
    timed = Workspace(workspace.library, clock=lambda: hours[0] * 3600.0)
    campaign = roster.create_campaign(timed, "loop", "Summer")
    kid = add(timed, "loop", "A", Kid(), campaign)
    assert not actions.after_long_gap(timed, timed.table(campaign))
    rolled(timed, kid, 1)
    hours[0] += 2
    assert not actions.after_long_gap(timed, timed.table(campaign))
    hours[0] += 100
    do(timed, "birthday", actor=kid)
    assert actions.after_long_gap(timed, timed.table(campaign))
    do(timed, "new_session", campaign)
    assert not actions.after_long_gap(timed, timed.table(campaign))


def test_an_edited_row_and_a_flag_are_told_as_a_player_would(workspace):
    before = workspace.character(add(workspace, "brigades", "Nadia", Brigadiste(skills=(Skill("Talk", 3),))))
    after = replace(before, sheet=Brigadiste(skills=(Skill("Talk", 4),), four_r_used=True))
    assert {str(one.summary) for one in differences(BUILT_IN, before, after)} == {
        "Skills: Talk, 3 → 4",
        "4R used",
    }
    assert "4R available again" in {str(one.summary) for one in differences(BUILT_IN, after, before)}


def test_the_log_does_not_quote_a_secret_pride(workspace):
    kid = add(workspace, "loop", "Zoé", Kid(pride="I lied", pride_secret=True))
    entry = do(workspace, "new_mystery", actor=kid, **{kid: "I confessed"})
    assert log_text.lines_of(BUILT_IN, entry) == [
        "Zoé · New Mystery",
        "A new Mystery begins.",
        "Zoé has a new Pride.",
    ]


def test_a_row_that_starts_with_a_number_does_not_read_as_a_penalty(workspace):
    before = workspace.character(
        add(workspace, "brigades", "Nadia", Brigadiste(skills=(Skill("2 roues", 3),)))
    )
    (change,) = differences(BUILT_IN, before, replace(before, sheet=Brigadiste(skills=())))
    assert str(change.summary).startswith("Skills: −\u00a0“2 roues")
