"""One evening of IMPACT through the real window, with a restart in mid-move."""

from core.games import BUILT_IN
from core.model.kinds import CAMPAIGN
from core.play.words.log_text import lines_of
from core.storage.library import LogScope
from tests.gui.driver import all_text, answering, button, click, pick, type_in
from tests.gui.test_challenge import filling, throwing
from tests.helpers import sheet_of


def throw(app, *groups):
    def type_faces(dialog):
        for (_, line, _), faces in zip(dialog.lines, groups, strict=True):
            type_in(line, faces)
        click(button(dialog, "OK"))

    if not app.roll.real_dice.isChecked():
        click(app.roll.real_dice)
    with answering(type_faces):
        click(app.roll.main)
    return str(app.roll.rolling.display().title)


def card(app, label):
    return next(face for face in app.page.panel.rows.faces.values() if face.card.label == label)


def test_challenge_evening(app):
    click(button(app.window, "Open the examples"))
    campaign = next(header.id for header in app.workspace.campaigns() if header.game == "impact")
    ids = {header.name: header.id for header in app.workspace.members(campaign)}
    app.select(CAMPAIGN, campaign)
    click(app.page.main.tabs["board"])
    click(button(app.page.panel, "Put on the table"))

    def sheet(name):
        return sheet_of(app.workspace, ids[name])

    def open_roll(name, *ticked):
        click(app.page.party.cards[ids[name]].roll_button)
        for words in ticked:
            click(button(app.roll, words))

    # Orso leans on his manoeuvre and on Lior. Both share the Contusion; the complication discards a card.
    open_roll("Orso", "Chaos (DT) · 1", "Built like a crane", "+2\xa0D6 · Timed the patrols", "Lior")
    pick(app.roll.form.editor(("danger",)), "normal")
    assert throw(app, "5 1 2 3 4", "7") == "Success » Complication"
    click(app.roll.main)
    assert (sheet("Orso").contusion, sheet("Orso").bonuses, sheet("Lior").contusion) == (True, (), True)
    click(card(app, "Change of shift"))

    # The scene's chaos and Danger are remembered. Ysé's wound die shows 10, too late to spoil a critical.
    open_roll("Ysé", "Engage the Trame", "+1\xa0D6*")
    assert throw(app, "2", "6 1", "0", "7 8") == "Critical"
    click(app.roll.main)
    assert sheet("Ysé").sparks == 2 - 1 + 1
    click(button(app.page.panel, "Reveal 2 hidden"))
    click(card(app, "The dog"))

    app.restart()
    assert app.page.panel.turn.heading.text() == "Ysé: Critical"
    assert app.page.panel.turn.advice.text() == "Pick the second card."
    click(card(app, "A new padlock"))
    assert app.page.panel.standing.text() == "2 hidden · 3 visible · 1 discarded"

    # Lior resists: NORMAL drops to LOW, the wound gets its name, and no move is earned.
    open_roll("Lior", "Resist")
    assert throw(app, "2", "4", "1") == "Failure"
    type_in(app.roll.consequences.editor((f"wound:{ids['Lior']}:light", "words")).control, "Bitten")
    click(app.roll.main)
    assert ([one.name for one in sheet("Lior").light], sheet("Lior").contusion) == (["Bitten"], False)
    assert not app.page.panel.turn.isVisible()

    click(app.page.players_button)
    public = all_text(app.window.players_screen, hidden_too=True)
    assert "A new padlock" in public and "A friendly driver" not in public
    with answering(throwing("3 4 5 6 3 4 5")):
        click(app.page.panel.surpass)
    assert "The Challenge is surpassed" in all_text(app.window.players_screen)
    click(app.page.panel.put_away)

    with answering(filling()):
        click(app.page.party.cards[ids["Lior"]].more)
        click(button(app.page.main.details, "Heal…"))
    click(app.page.scene_button)
    app.restart()
    assert (sheet("Lior").light, app.page.panel.shelf.isVisible()) == ((), True)
    log = "\n".join(
        line for entry in app.workspace.whole_log(LogScope(campaign)) for line in lines_of(BUILT_IN, entry)
    )
    for told in (
        "A visible card is discarded: “Change of shift”.",
        "2 cards are revealed: “The dog” and “A new padlock”.",
        "[3 4 5 6 3 4 5]",
    ):
        assert told in log
