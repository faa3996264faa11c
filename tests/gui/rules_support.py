"""Edits house rules in the real window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from core.model.definition import (
    Added,
    ChoiceDefinition,
    Definition,
    EventDefinition,
    FieldDefinition,
    ModifierDefinition,
)
from core.model.kinds import CAMPAIGN
from core.play.rulebooks import apply_rules
from core.play.rules_form.own_fields import KINDS
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import all_text, answering, button, click, press, settle, type_in


def open_rules(app, campaign):
    """Clicks the row under The table."""
    app.select(CAMPAIGN, campaign)
    tree = app.window.roster.tree
    click(tree.viewport(), tree.visualRect(tree.model().index(1, 0)).center())
    return app.window.handlers.rules.page


def go_to(page, title):
    click(button(page.parts, title))


def go_to_key(page, *path):
    """Opens the part that edits that key of the file."""
    click(next(one for one in page.parts.buttons if path in one.part.paths))


def control(page, *path):
    return page.form.editor(path).control


def write(page, text, *path):
    found = control(page, *path)
    type_in(getattr(found, "spin", found), text)
    commit_typing()
    settle()


def add_named(page, words, name):
    def answer(dialog):
        line = dialog.findChild(QLineEdit)
        type_in(line, name)
        press(line, Qt.Key.Key_Return)

    with answering(answer):
        click(button(page.form, words))
    page.window().activateWindow()
    settle()


def apply(app, page):
    """Returns what the dialog said would change."""
    told = []

    def answer(dialog):
        told.append(all_text(dialog))
        click(button(dialog, "Apply"))

    with answering(answer):
        click(page.apply_button)
    app.activate()
    return told[0]


def busy_rules(game):
    """A field of every kind, an event, a modifier, one of each addition, and the first figure changed."""
    rules, long_name = game.house_rules, "La mémoire des étés lointains"
    choices = (ChoiceDefinition(id="cold", name="Transi"), ChoiceDefinition(id="wet", name="Trempé"))
    more = {
        "counter": {"max": 6},
        "boxes": {"choices": choices},
        "choice": {"choices": choices},
        "computed": {"value": "f_counter * 2"},
    }
    fields = (
        FieldDefinition(
            id=f"f_{kind}", name=f"{long_name} {number}", kind=kind, card=True, **more.get(kind, {})
        )
        for number, kind in enumerate(KINDS)
    )
    first = rules.figures[0]
    return Definition(
        id="busy",
        based_on=game.id,
        figures={first.id: first.usual - 1},
        added={one.id: (Added(id=f"a_{one.id}", name=f"{long_name} ({one.id})"),) for one in rules.additions},
        fields=tuple(fields),
        events=(
            EventDefinition(id="night", name=long_name, effects=("f_counter -= 1", "f_dots = f_counter")),
        ),
        modifiers=(ModifierDefinition(name=long_name, value="0 - f_counter / 3"),),
    )


def give_busy_rules(workspace, campaign_id):
    campaign = workspace.campaign(campaign_id)
    apply_rules(workspace, campaign, busy_rules(workspace.games[campaign.game]))
