"""Eight rules that GMs asked for, each set in the window with no formula, then looked for everywhere."""

import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.exchange.for_players import export_for_players
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.model.forms.fields import find, walk
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import percent
from core.play.roster import editing, roster
from gui.printing.dialog import PrintDialog
from gui.shell.help_window import HelpWindow
from tests.core.exchange.support import library_in
from tests.gui.driver import all_text, button, click, pick, settle
from tests.gui.rules_support import add_named, apply, control, go_to, go_to_key, open_rules, write
from tests.gui.test_printing import read_back, texts
from tests.helpers import add, do, take


class Table:
    """A campaign with one character, and what each screen says of them."""

    def __init__(self, app, game_id, folder, **values):
        self.app, self.workspace, self.folder = app, app.workspace, folder
        self.campaign = roster.create_campaign(app.workspace, game_id, "Ours")
        sheet = replace(next(iter(BUILT_IN[game_id].example().sheets.values())), **values)
        self.hero = add(app.workspace, game_id, "Maja", sheet, self.campaign)
        app.window.handlers.show_players_screen(self.campaign)
        app.activate()
        self.rules = open_rules(app, self.campaign)

    def apply(self):
        return apply(self.app, self.rules)

    def field(self, *path, of=None):
        """As the sheet in the window has it."""
        return self.app.select(CHARACTER, of or self.hero).form.editor(path).field

    def set(self, value, *path):
        editing.edit_sheet(self.workspace, self.hero, self.field(*path), value)
        settle()

    def sheet(self):
        return all_text(self.app.select(CHARACTER, self.hero))

    def guide(self):
        self.app.context.guide_asked.emit(add(self.workspace, self.game.id, "New", campaign=self.campaign))
        guide, seen = self.app.window.handlers.guide.page, []
        click(button(guide, "Draw it all at random"))
        for index in range(len(guide.steps.buttons)):
            guide.go_to(index)
            settle()
            seen.append(all_text(guide))
        return "\n".join(seen)

    @property
    def game(self):
        return self.workspace.game_of(self.workspace.campaign(self.campaign))

    def random(self):
        self.app.select(CAMPAIGN, self.campaign)
        self.app.window.handlers.new_random_character()
        return self.app.window.selection.id

    def roll(self, **options):
        self.app.select(CHARACTER, self.hero)
        self.app.shortcut("Ctrl+R")
        panel = self.app.roll
        for key, value in options.items():
            panel._choose(find(panel.rolling.form(), (key,)), value)
        settle()
        return panel

    def throw(self, face, **options):
        rolling = self.roll(**options).rolling
        while not rolling.display().outcome:
            step = next(one for one in rolling.steps() if one.primary)
            take(rolling, step.id, [min(face, dice.sides) for dice in step.dice for _ in range(dice.count)])
        settle()
        return self.app.roll

    def finish(self):
        click(self.app.roll.main)
        self.app.activate()

    def card(self):
        card = self.app.select(CAMPAIGN, self.campaign).party.cards[self.hero]
        return "\n".join((all_text(card), *(words.text for words in card.words)))

    def screen(self):
        settle()
        return all_text(self.app.window.players_screen)

    def paper(self, scope="character"):
        dialog = PrintDialog(self.app.context, self.app.window, self.hero, None)
        dialog._scope = scope
        dialog.deleteLater()
        return "\n".join(texts(read_back(dialog._sheets()[1][0])))

    def rules_page(self):
        self.app.select(CAMPAIGN, self.campaign)
        self.app.window.handlers.show_rules()
        settle()
        dialog = self.app.window.findChild(HelpWindow)
        dialog.close()
        self.app.activate()
        return dialog.page.toPlainText()

    def check_file(self):
        """A player's library gets the same rules, and shows the same sheet."""
        path = self.folder / "table.cartable"
        export_for_players(self.workspace, self.workspace.character(self.hero), path)

        def shown(workspace):
            game, sheet = workspace.game_of(hero := workspace.character(self.hero)), hero.sheet
            return game.definition, [
                (str(one.label), str(one.shown())) for one in walk(game.sheet_sections(sheet))
            ]

        with library_in(self.folder / "player") as player:
            import_file(player, path)
            assert shown(player) == shown(self.workspace)

    def check_named(self, name, *screens):
        assert [one.__name__ for one in screens if name.lower() not in one().lower()] == []
        assert name.lower() in self.paper("blank").lower()
        self.check_file()


@pytest.fixture
def table_of(app, tmp_path):
    return lambda game_id, **values: Table(app, game_id, tmp_path, **values)


def first_chance(panel):
    return panel.odds.groups[0].bars.bars[0].chance


def dice_of(panel):
    return sum(dice.count for dice in panel.rolling.steps()[0].dice)


def a_six_among(dice):
    return 1 - Fraction(5, 6) ** dice


def test_a_thirteenth_skill(table_of):
    table = table_of("loop", conditions=())
    go_to(table.rules, "Skills")
    add_named(table.rules, "Add a skill", "Swimming")
    pick(control(table.rules, "add", "skill", 0, "attribute"), "heart")
    assert "Swimming: added" in table.apply()
    path = next(
        one.path for one in walk(table.game.sheet_sections(table.game.new_sheet())) if "+swimming" in one.path
    )
    table.set(2, *path)
    dice = table.workspace.character(table.hero).sheet.attributes.heart + 2
    panel = table.roll(trait="+swimming")
    assert (dice_of(panel), first_chance(panel)) == (dice, a_six_among(dice))
    table.throw(6, trait="+swimming")
    assert "Swimming" in table.screen()
    table.finish()
    assert any(table.field(*path, of=table.random()).value for _ in range(60))
    table.check_named("Swimming", table.sheet, table.guide, table.paper, table.rules_page)


def test_a_sixth_condition(table_of):
    table = table_of("loop", conditions=())
    go_to(table.rules, "Conditions")
    add_named(table.rules, "Add a condition", "Homesick")
    table.apply()
    dice = dice_of(table.roll(trait="tech"))
    table.set(("+homesick",), "conditions")
    assert first_chance(table.roll(trait="tech")) == a_six_among(dice - 1)
    table.check_named("Homesick", table.sheet, table.card, table.screen, table.paper, table.rules_page)
    do(table.workspace, "anchor_scene", table.campaign, table.hero)
    assert table.field("conditions").value == ()


def test_a_stress_track(table_of):
    table = table_of("loop", conditions=())
    go_to(table.rules, "Added fields")
    add_named(table.rules, "A track, like Stress", "Stress")
    pick(control(table.rules, "field", 0, "resets"), "session")
    go_to(table.rules, "Modifiers")
    add_named(table.rules, "Add a modifier", "Stress")
    write(table.rules, "3", "modifier", 0, "step")
    table.apply()
    path, dice = ("own", "stress", "number"), dice_of(table.roll(trait="tech"))
    for stress, lost in ((2, 0), (3, 1), (6, 2)):
        table.set(stress, *path)
        assert first_chance(table.roll(trait="tech")) == a_six_among(dice - lost)
    table.check_named("Stress", table.sheet, table.card, table.screen, table.paper, table.rules_page)
    assert table.field(*path, of=table.random()).value == 0
    do(table.workspace, "new_session", table.campaign)
    assert table.field(*path).value == 0


def test_luck_of_16_minus_age(table_of):
    table = table_of("loop", age=12)
    go_to(table.rules, "Luck")
    click(control(table.rules, "set", "luck_base").more)
    assert "3 → 4" in table.apply()
    table.set(0, "luck")
    do(table.workspace, "new_session", table.campaign)
    assert (table.field("luck").value, table.field("luck").most) == (4, 4)
    assert re.search(r"Luck\D+4", table.card()) and re.search(r"Luck\D+4", table.screen())
    drawn = table.random()
    assert table.field("luck", of=drawn).value == 16 - table.workspace.character(drawn).sheet.age
    assert "12 years old · Luck 4" in table.guide() and "16 minus the age" in table.rules_page()
    table.check_file()


def test_fatigue_from_d12(table_of):
    table = table_of("brigades", fatigue=8)
    go_to_key(table.rules, "set", "fatigue_die")
    pick(control(table.rules, "set", "fatigue_die"), 12)
    table.apply()
    do(table.workspace, "recover_fatigue", table.campaign, table.hero)
    assert table.field("fatigue").value == table.field("fatigue", of=table.random()).value == 12
    assert "d12" in all_text(table.roll())
    table.check_named("d12", table.card, table.screen, table.paper, table.rules_page)
    assert "d20" not in table.sheet()


def test_a_sixth_capital(table_of):
    table = table_of("brigades")
    go_to(table.rules, "Capitals")
    add_named(table.rules, "Add a capital", "Rural")
    table.apply()
    table.set(21, "added_bases", "+rural")
    assert table.field("added_bases", "+rural", of=table.random()).value > 0
    table.throw(1, base="+rural")
    assert "Rural" in table.screen()
    table.finish()
    table.check_named("Rural", table.sheet, table.guide, table.paper, table.rules_page)


def test_liberte_that_can_be_spent(table_of):
    table = table_of("brigades", liberte=2)
    go_to(table.rules, "Uses of Liberté")
    add_named(table.rules, "Add a use of Liberté", "Defiance")
    table.apply()

    def success(**options):
        return sum(bar.chance for bar in table.roll(**options).odds.groups[0].bars.bars[:3])

    # Ten more faces of the sixty.
    assert success(spends=("+defiance",)) - success() == Fraction(10, 60)
    # A failure, since a success can earn Liberté.
    table.throw(50, spends=("+defiance",))
    assert "Defiance" in table.screen()
    table.finish()
    assert table.field("liberte").value == 1
    assert "Defiance" in table.sheet() and "Defiance" in table.rules_page() and "Defiance" in table.paper()
    table.check_file()


def test_another_danger_table(table_of):
    table = table_of("impact", light=(), serious=(), critical=())
    go_to(table.rules, "Danger")
    for outcome in ("complication", "failure", "disaster"):
        pick(control(table.rules, "set", f"danger_normal_{outcome}"), "critical")
    table.apply()
    assert re.search(r"NORMAL(\W+Critical( wound)?){3}", table.rules_page())
    bars = [bar for group in table.roll(danger="normal").odds.groups for bar in group.bars.bars]
    # With one D6 and no chaos, a 1 to 4 fails.
    (wounded,) = (bar for bar in bars if "Critical wound" in str(bar.label))
    assert wounded.chance == Fraction(4, 6) and str(percent(wounded.chance)) in all_text(table.app.roll)
    table.throw(1, danger="normal")
    table.finish()
    assert len(table.workspace.character(table.hero).sheet.critical) == 1
    assert "Critical" in table.card() and "Critical" in table.screen()
    table.check_file()
