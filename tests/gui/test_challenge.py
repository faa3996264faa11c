"""The Challenge board, through the real window."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from core.games.impact.sheet import Sheet
from core.model.changes import Change, patches_between
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from tests.gui.driver import (
    all_text,
    answering,
    button,
    choose,
    choose_from,
    click,
    press,
    pressing,
    settle,
    type_in,
)
from tests.helpers import add, do, sheet_of


class Table:
    """An IMPACT campaign of two players, open in the window."""

    def __init__(self, app):
        self.app = app
        self.id = roster.create_campaign(app.workspace, "impact", "Lower Town")
        self.yse, self.orso = (
            add(app.workspace, "impact", name, Sheet(), self.id) for name in ("Ysé", "Orso")
        )
        click(app.select(CAMPAIGN, self.id).main.tabs["board"])

    @property
    def panel(self):
        return self.app.page.panel

    @property
    def state(self):
        return self.app.workspace.campaign(self.id).state

    def do(self, action, actor=None, **answers):
        do(self.app.workspace, f"challenge_{action}", self.id, actor, **answers)
        settle()

    def cards(self, place):
        """From the top row down."""
        return [face for face in self.panel.rows.faces.values() if face.card.place == place]

    @property
    def counts(self):
        return len(self.cards("hidden")), len(self.cards("visible"))

    @property
    def moves(self):
        return [one.words for one in self.panel.turn.buttons.values() if one.isVisible()]

    def announce(self, who, outcome):
        with answering(pressing(f"{who} · {outcome[2:]}")):
            click(self.panel.announce)

    def sparks(self, who):
        return sheet_of(self.app.workspace, who).sparks


def filling(*ticked, **texts):
    """Answers an action's dialog."""

    def fill(dialog):
        for key, text in texts.items():
            type_in(dialog.form.editor((key,)).control, text)
        for words in ticked:
            click(button(dialog, words))
        click(button(dialog, "Apply"))

    return fill


def throwing(*attempts):
    """Answers the vote to Surpass with real dice. Each attempt but the last must be refused."""

    def throw(dialog):
        if not dialog.real.isChecked():
            click(dialog.real)
        for faces in attempts:
            assert dialog.isVisible()
            type_in(dialog.faces, faces)
            click(dialog.confirm)

    return throw


def enter(words):
    """Opens a submenu of the menu that is open."""
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(one for one in menu.actions() if one.text() == words))
    settle()


def key(name):
    press(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{name}"))


@pytest.fixture
def table(app):
    return Table(app)


def test_challenge_is_prepared_edited_and_started(table):
    with answering(filling("Conflit", "Put it on the table now", name="<b>R&D</b>")):
        click(table.panel.shelf.new)
    assert (table.state.challenge, table.counts) == (None, (3, 1))
    assert table.panel.title.text() == "Conflit · <b>R&D</b>"
    click(table.cards("hidden")[0])
    with answering(filling("Bonus card", label="The dog")):
        choose("Name, text and kind…")
    assert table.cards("hidden")[0].accessibleName() == "Hidden card 2 · The dog · Bonus card · 2/4"
    click(button(table.panel, "Add a card, or change the row"))
    choose("Add a visible card")
    click(table.cards("hidden")[1])
    choose("Turn face up")
    click(table.cards("hidden")[1])
    choose("Remove the card")
    click(table.panel.back)
    click(button(table.panel, "Put on the table"))
    assert (table.state.prepared, table.counts) == ((), (1, 3))
    choose_from(table.panel.manage, "Set aside for later")
    click(button(table.panel, "See the cards"))
    choose_from(table.panel.manage, "Delete this Challenge")
    assert (table.state.prepared, table.panel.shelf.isVisible()) == ((), True)


def test_challenge_offers_legal_moves_and_the_player_picks_the_cards(table):
    table.do("new", hidden=2, visible=3)
    table.announce("Ysé", "★ Critical")
    assert table.panel.turn.heading.text() == "Ysé: Critical"
    assert len(table.moves) == 4
    click(button(table.panel, "Discard 2 visible"))
    first, kept, last = table.cards("visible")
    assert [face.pickable for face in table.panel.rows.faces.values()] == [True] * 3 + [False] * 2
    click(kept)
    click(kept)
    click(first)
    assert table.counts == (2, 3)
    click(last)
    assert ([face.card for face in table.cards("visible")], table.moves) == ([kept.card], [])
    table.app.shortcut("Ctrl+Z")
    assert (table.counts, len(table.moves)) == ((2, 3), 4)
    click(button(table.panel, "Pass this move"))
    assert (table.counts, table.moves) == ((2, 3), [])


def test_challenge_is_played_by_keyboard_alone(table):
    table.do("new", hidden=2, visible=1)
    table.do("announce", table.yse, outcome="critical")
    table.do("announce", table.orso, outcome="success")
    table.app.activate()
    table.panel.turn.buttons["discard_and_reveal"].setFocus()
    for name in ("Space", "Return", "Escape"):
        key(name)
    assert not any(face.picked for face in table.panel.rows.faces.values())
    assert not any(one.isChecked() for one in table.panel.turn.buttons.values())
    table.panel.turn.buttons["reveal_two"].setFocus()
    key("Space")
    assert table.counts == (0, 3)
    # Orso's only move is already chosen, and the keyboard is on a card.
    key("Tab")
    second = QApplication.focusWidget()
    assert second is table.cards("visible")[1]
    QApplication.sendEvent(
        second,
        QContextMenuEvent(
            QContextMenuEvent.Reason.Keyboard,
            second.rect().center(),
            second.mapToGlobal(second.rect().center()),
        ),
    )
    press(QApplication.activePopupWidget(), Qt.Key.Key_Escape)
    table.app.activate()
    key("Space")
    assert table.counts == (0, 2)
    assert table.panel.isAncestorOf(QApplication.focusWidget())
    assert all(
        one.accessibleName() or one.text()
        for one in table.panel.findChildren(QAbstractButton)
        if one.isVisible()
    )


def test_challenge_peripetie_bonus_die_and_played_cards(table):
    table.do("new", hidden=2, visible=0)
    table.do("name_card", card=table.cards("hidden")[1].card.id, label="Fog", bonus=True)
    table.announce("Orso", "◐ Success » Complication")
    click(button(table.panel, "+1 D6 on the next roll"))
    assert [(one.dice, one.scope) for one in sheet_of(table.app.workspace, table.orso).bonuses] == [
        (1, "next")
    ]
    click(table.panel.peripetie)
    with answering(filling(words="The lights go out")):
        click(table.cards("hidden")[1])
    assert [face.card.label for face in table.cards("visible")] == ["Fog"]
    click(table.cards("visible")[0])
    enter("Played by")
    with answering(filling()):
        choose("Orso")
    click(table.cards("visible")[0])
    enter("As a Spark for")
    with answering(filling()):
        choose("Ysé")
    assert (table.counts, table.sparks(table.yse)) == ((1, 0), 1)


def test_linked_row_is_locked_until_the_lock_is_lifted(table):
    table.do("new", hidden=1, visible=0)
    with answering(filling(name="The gates")):
        choose_from(table.panel.manage, "Add a linked row…")
    for face in table.cards("hidden")[:2]:
        table.do("remove_card", card=face.card.id)
    table.announce("Ysé", "✓ Success")
    assert (table.moves, "locked" in all_text(table.panel)) == (["Reveal 1 hidden"], True)
    choose_from(table.panel.manage, "Lift the lock")
    click(button(table.panel, "Discard 1 visible"))
    click(table.cards("visible")[0])
    assert "cleared" in all_text(table.panel)


def test_competition_keeps_the_score(table):
    table.do("new", kind="competition", hidden=1, visible=1)
    table.announce("Someone else", "✓ Success")
    click(button(table.panel, "Take 1 visible"))
    click(table.cards("visible")[0])
    table.announce("Ysé", "✕ Failure")
    assert table.moves == ["The Intrigueur takes 1 hidden"]
    click(table.cards("hidden")[0])
    assert table.panel.standing.text() == "Players 1 – 1 Intrigueur"
    verdict = table.panel.verdict.words
    assert (verdict.tone, verdict.text()) == ("mixed", "The Challenge ends in a draw")


def test_challenge_is_conceded_one_by_one(table):
    table.do("new")
    choose_from(table.panel.concede, "Ysé concedes")
    assert "Ysé has conceded" in table.panel.standing.text()
    choose_from(table.panel.concede, "Orso concedes")
    verdict = table.panel.verdict.words
    assert (verdict.tone, verdict.text()) == ("bad", "The players have conceded")
    assert (table.sparks(table.yse), table.sparks(table.orso)) == (1, 1)
    click(table.panel.put_away)
    assert table.state.challenge is None


def test_surpass_shows_its_chance_before_the_vote(table):
    table.do("new", hidden=1, visible=1)
    assert table.panel.surpass.words == "Surpass · 3\xa0D6 · 29.6%"
    with answering(pressing("Cancel")):
        click(table.panel.surpass)
    assert not table.state.challenge.result
    with answering(throwing("", "3 4", "347", "3 4 6")):
        click(table.panel.surpass)
    verdict = table.panel.verdict.words
    assert (verdict.tone, verdict.text()) == ("great", "The Challenge is surpassed")
    assert [face.value for face in table.panel.verdict.dice.dice] == [3, 4, 6]
    table.app.shortcut("Ctrl+Z")
    with answering(pressing("Surpass")):
        click(table.panel.surpass)
    assert (len(table.state.challenge.surpass.faces), table.state.challenge.surpass.real) == (3, False)


def test_challenge_secrets_never_reach_the_players_screen(table):
    app = table.app
    spy = add(app.workspace, "impact", "SECRET agent", Sheet(), table.id)
    table.do("new", name="SECRET plan", start=False)
    click(app.page.players_button)
    public = app.window.players_screen.panel
    assert not public.isVisible()
    table.do("new", name="Escape", hidden=2, visible=1)
    table.do("name_card", card=table.cards("visible")[0].card.id, label="Fog")
    blank = public.grab().toImage()
    table.do("name_card", card=table.cards("hidden")[0].card.id, label="SECRET dog", bonus=True)
    assert public.grab().toImage() == blank
    table.do("announce", spy, outcome="success")
    table.do("concede", spy)
    assert "Discard\xa01\xa0visible" in all_text(public)
    one = app.workspace.character(spy)
    app.workspace.apply(Change("NPC", patches_between(one, replace(one, npc=True))))
    settle()
    assert all(words in all_text(table.panel) for words in ("SECRET dog", "SECRET agent", "Bonus"))
    said = all_text(public, hidden_too=True)
    assert all(words in said for words in ("Escape", "Fog")) and "Discard" not in said
    assert "SECRET" not in said and "Bonus" not in said
    assert all(one.focusPolicy() == Qt.FocusPolicy.NoFocus for one in public.findChildren(QAbstractButton))
    click(next(iter(public.rows.faces.values())))
    assert (QApplication.activePopupWidget(), table.counts) == (None, (2, 1))


def test_challenge_move_scrolls_into_view_under_a_large_party(table, qtbot):
    for number in range(8):
        add(table.app.workspace, "impact", f"Player {number}", Sheet(), table.id)
    table.do("new", hidden=12)
    table.do("announce", outcome="success")
    strip = table.panel.turn
    qtbot.waitUntil(lambda: strip.visibleRegion().contains(strip.rect().center()))


def test_challenge_panels_outlive_their_campaign(table):
    table.do("new")
    click(table.app.page.players_button)
    while table.app.workspace.undo():
        pass
    settle()
    assert table.app.workspace.find(CAMPAIGN, table.id) is None
    assert table.app.window.players_screen is None
