"""A season under house rules that keep changing, with secret fields on the sheets and at the table."""

from msgspec.structs import replace

from core.games.own.stored import Sheet, State
from core.model.definition import OWN_GAME, FieldDefinition
from core.model.forms.fields import find
from core.model.kinds import CAMPAIGN
from core.model.own_values import OwnRow, OwnValue, noted
from core.play import rulebooks
from core.play.roster import editing, roster
from tests.core.exchange.support import change_sheet
from tests.random_games import HEIST, game_in, with_row
from tests.random_rules import HOUSE_GAMES, edited
from tests.secrets.season import Season

VOW = FieldDefinition(id="vow", kind="text", card=True)
PLOT = FieldDefinition(id="plot", kind="text", shared=True)


class HouseSeason(Season):
    def _apply(self, rules, *fields):
        kept = tuple(one for one in rules.fields if one.id not in (VOW.id, PLOT.id))
        rulebooks.apply_rules(self.workspace, self.table.campaign, replace(rules, fields=(*kept, *fields)))
        self.game = self.workspace.game_of(self.table.campaign)

    def between_evenings(self):
        """Words go into fields that are made secret only afterwards, and that may then be removed."""
        super().between_evenings()
        workspace = self.workspace
        rules = edited(self.dice, rulebooks.draft_of(workspace, self.table.campaign), 5)
        self._apply(rules, VOW, PLOT)
        for one in self.table.characters:
            field = find(self.game.sheet_sections(one.sheet), ("own", VOW.id, "text"))
            editing.edit_sheet(workspace, one.id, field, self._hidden("a secret field"))
        field = find(self.game.settings(self.table.state), ("own", PLOT.id, "text"))
        editing.edit_document(workspace, CAMPAIGN, self.campaign, field, self._hidden("a plot"), ("state",))
        self._apply(rules, replace(VOW, secret=True), replace(PLOT, secret=True))
        if self.dice.random() < 0.6:
            self._apply(rules)
        self._visit(replace(rules, fields=(VOW,), modifiers=(), events=(), rolls=(), sections=()))

    def _visit(self, rules):
        """Everyone goes to a campaign where the vow is public, and comes back."""
        workspace, party = self.workspace, self.table.characters
        other = roster.create_campaign(workspace, self.game.id, "Elsewhere")
        rulebooks.apply_rules(workspace, workspace.campaign(other), rules)
        for one in party:
            roster.move_character(workspace, one.id, other)
            roster.move_character(workspace, one.id, self.campaign)
        roster.delete_campaign(workspace, other, with_characters=False)


class OwnSeason(HouseSeason):
    """A table's own game, with a secret text, a shared counter, a helper, and secret rows that rolls use."""

    def _samples(self):
        heist = game_in(HEIST)
        self._apply(replace(heist, fields=with_row(heist.fields, "gear", secret=True)))
        traits = {key: OwnValue(number=2) for key in ("prowl", "tinker", "sway")}
        return [self.game.settle(sheet := Sheet(own=traits), sheet)], State()

    def plant(self):
        for one in self.table.characters:
            gear = (OwnRow(name=self._hidden("a secret row"), note=self._hidden("its note"), number=1),)
            own = {"vice": OwnValue(text=self._hidden("a secret field")), "gear": OwnValue(rows=gear)}
            # Those that the game's own edits leave out stay as they are.
            own = {key: value for key, value in own.items() if key in self.game.own_marks}
            if not own.keys() <= one.sheet.own.keys():
                sheet = noted(replace(one.sheet, own=own | one.sheet.own), self.game.own_marks)
                change_sheet(self.workspace, one.id, own=sheet.own)
        super().plant()


SEASONS_UNDER_RULES = [*((one, HouseSeason) for one in HOUSE_GAMES), (OWN_GAME, OwnSeason)]
