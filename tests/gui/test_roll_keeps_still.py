"""From opening to Finish, on a small screen and in French: no control moves, nothing scrolls or is cut."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QScrollArea, QWidget

from core.games import BUILT_IN
from core.games.brigades.sheet import Knack, Skill, Tool
from core.games.impact.sheet import Named
from core.games.loop.sheet import Item, KeptDice
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.log.rolls import Thrown
from core.play.rolls import active_roll
from core.play.roster import editing, roster
from core.rules.roll import Step
from gui.actions.running import open_roll
from gui.roll.board import SPACINGS
from gui.roll.steps import StepCard
from gui.widgets import painting
from gui.widgets.editing.tiles import Tile
from gui.widgets.windows.hint_line import HintLine
from tests.gui import reach
from tests.gui.driver import answering, button, choose, click, pick, press, pressing, real_dice, settle
from tests.helpers import add

ROLLS = 2
NAMES = ("Éloïse", "Baptiste", "Zoé", "Malik", "Anne-Sophie", "Nino", "Inès", "Gaspard")
SKILLS = ("Haranguer", "Soutenir", "Enquêter", "Saboter", "Négocier", "Droit du travail")
FILLED = {
    "loop": {
        "iconic_item": "Talkie-walkie",
        "items": (Item("Lampe torche", 1), Item("Pied-de-biche", 2, "force"), Item("Vélo de course", 1)),
        "kept_dice": (KeptDice("La trappe", 1),),
        "passed": 1,
    },
    "brigades": {
        "skills": tuple(Skill(name, 1 + at % 3) for at, name in enumerate(SKILLS)),
        "knacks": (Knack("Voix qui porte", "extra_die"), Knack("Polyvalence", "second_skill")),
        "tools": (Tool("Tracts", 2), Tool("Mégaphone", 1), Tool("Local syndical", 5)),
    },
    "impact": {
        "empreintes": (Named("Pilote de contrebande"), Named("Enfant des docks")),
        "marques": (Named("Sang-froid"), Named("Œil de lynx"), Named("Dette d’honneur")),
        "backpack": (Named("Grappin"), Named("Trousse de soins"), Named("Faux papiers")),
        "sparks": 2,
    },
}


def full_party(app, game):
    workspace, example = app.workspace, BUILT_IN[game].example()
    campaign = workspace.campaign(roster.create_campaign(workspace, game, "Le long hiver"))
    workspace.apply(Change("Example", patches_between(campaign, replace(campaign, state=example.state))))
    sheet = replace(next(iter(example.sheets.values())), **FILLED[game])
    for clock in (Clock("a", "Le lock-out", 6, 2), Clock("b", "La grève", 4, 1)):
        editing.put_clock(workspace, campaign.id, clock)
    return campaign.id, [add(workspace, game, name, sheet, campaign.id) for name in NAMES]


class Watch:
    """Remembers where each control was first seen, and holds it to that."""

    def __init__(self, root, monkeypatch):
        self.root, self.places, self.cut = root, {}, []
        write = painting.text

        def text(painter, area, words, *look):
            if cut := write(painter, area, words, *look):
                self.cut.append(words)
            return cut

        monkeypatch.setattr(painting, "text", text)
        self.read()

    def look(self):
        settle()
        for one in self.root.findChildren(QWidget):
            if one.isVisible() and isinstance(one, QAbstractButton | QComboBox | QLineEdit):
                place = QRect(one.mapTo(self.root, QPoint()), one.size())
                # A tile that takes other words, or a card another step, is another control.
                key = (
                    one,
                    one.words if isinstance(one, Tile) else getattr(one, "step", Step(id="", label="")).id,
                )
                assert self.places.setdefault(key, place) == place, one.accessibleName() or one.text()
        assert [one.verticalScrollBar().maximum() for one in self.root.findChildren(QScrollArea)] == [0, 0]

    def read(self):
        self.look()
        self.cut.clear()
        self.root.grab()
        for card in self.root.findChildren(StepCard):
            assert card.isHidden() or card.heightForWidth(card.width()) <= card.height(), card.words
        assert (self.cut, reach.faults(self.root)) == ([], [])

    def click(self, control):
        click(control)
        self.look()

    def click_some(self, holder, chance, count):
        for _ in range(count):
            if tiles := [one for one in holder.findChildren(Tile) if one.isVisible() and one.isEnabled()]:
                self.click(chance.choice(tiles))


def opened(app, game, place, who=0):
    campaign, party = full_party(app, game)
    app.select(*((CAMPAIGN, campaign) if place == "table" else (CHARACTER, party[0])))
    open_roll(app.context, game, campaign, None if who is None else party[who])
    assert (app.roll.window() is app.window) == (place == "table")
    if place == "dialog":
        # What a screen of 1366×768 leaves it.
        app.roll.window().resize(1060, 668)
    settle()
    return app.roll


@pytest.fixture
def french(app):
    app.restart("fr")
    app.window.resize(1366, 720)
    return app


def take(watch, control):
    """A step may ask for a choice, or warn."""
    step = getattr(control, "step", None) or watch.root._primary
    with answering(*([pressing(str(step.label))] if step and step.warning else [])):
        click(control)
        if menu := QApplication.activePopupWidget():
            choose(next(one.text() for one in menu.actions() if one.isEnabled()))
    watch.look()


@pytest.mark.parametrize("who", [0, None], ids=["sheet", "quick"])
@pytest.mark.parametrize("place", ["dialog", "table"])
@pytest.mark.parametrize("game", FILLED)
def test_nothing_moves_scrolls_or_is_cut(french, monkeypatch, game, place, who):
    chance = Random(f"{game}{place}{who}")

    def seeded(dice):
        return Thrown(dice.kind, dice.sides, tuple(chance.randint(1, dice.sides) for _ in range(dice.count)))

    monkeypatch.setattr(active_roll, "random_source", lambda: seeded)
    roll = opened(french, game, place, who)
    for turn in range(1 if who is None else ROLLS):
        watch = Watch(roll, monkeypatch)
        watch.click_some(roll.form, chance, 6)
        watch.read()
        if place == "table":
            watch.click(roll.header.secret)
        while not roll.rolling.display().outcome:
            take(watch, chance.choice([roll.main, *(one for one in roll.steps.cards if one.isEnabled())]))
        for card in [one for one in roll.steps.cards if chance.random() < 0.6]:
            if card.isEnabled() and card.isVisible():
                take(watch, card)
        watch.click_some(roll.consequences, chance, 3)
        watch.read()
        assert roll.odds.groups[0].bars.isVisible() or "%" in roll.odds.line.text()
        assert roll.odds.groups[0].bars.isVisible() != roll.odds.line.isVisible()
        pick(roll.header.roller, roll.header.roller.options[turn].id)


def test_few_options_are_drawn_at_their_roomiest(french):
    roll = opened(french, "loop", "table", None)
    assert {tile.height() for tile in roll.form.findChildren(Tile)} == {SPACINGS[0].line}


@pytest.mark.parametrize("place", ["dialog", "table"])
def test_nor_under_the_keyboards_hints(french, monkeypatch, place):
    roll = opened(french, "loop", place)
    roll.window().activateWindow()
    watch, hints = Watch(roll, monkeypatch), set()
    for _ in range(12):
        press(roll.window().focusWidget(), Qt.Key.Key_Tab, Qt.KeyboardModifier.ShiftModifier)
        watch.look()
        hints.add(roll.findChild(HintLine).text())
    assert len(hints) > 3


@pytest.mark.parametrize("game", FILLED)
def test_nor_with_real_dice_and_a_correction(french, monkeypatch, game):
    roll = opened(french, game, "table")
    watch = Watch(roll, monkeypatch)
    watch.click(roll.real_dice)
    typed = [" ".join("5" * dice.count) for dice in roll._primary.dice]
    with real_dice(*typed):
        click(roll.main)
    watch.look()

    def correct(dialog):
        dialog.resize(860, 668)
        inside = Watch(dialog, monkeypatch)
        option = {"loop": "Réussites · 2", "brigades": "Obstacles · N2 (−6)", "impact": "Danger · NORMAL"}[
            game
        ]
        inside.click(button(dialog, option))
        click(button(dialog, "Corriger"))

    before = roll.rolling.options
    with answering(correct):
        click(roll.correct)
    assert roll.rolling.options != before
    watch.look()
