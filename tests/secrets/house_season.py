"""A season under house rules that keep changing, with secret fields on the sheets and at the table."""

from msgspec.structs import replace

from core.model.definition import FieldDefinition
from core.model.forms.fields import find
from core.model.kinds import CAMPAIGN
from core.play import rulebooks
from core.play.roster import editing
from tests.random_rules import edited
from tests.secrets.season import Season

VOW = FieldDefinition(id="vow", kind="text")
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
