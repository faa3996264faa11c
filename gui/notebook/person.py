"""A person of the notebook: their game values, and rolling against them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from core.model.documents import Page
from core.model.forms.fields import ActionButton, Field, FieldValue
from core.model.kinds import PAGE
from core.model.text import tr
from core.play.notebook import people
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster.roster import named
from gui.actions.running import run_action
from gui.context import Context
from gui.form.view import FormView
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import Button, Look, add_item, live_menu, menu_button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.labels import Label, caption, set_hint, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, empty, framed, row


def values_label(words: str = "") -> Label:
    return Label(words, "muted", theme.font(theme.SMALL, bold=True), wrap=True)


def roll_button(context: Context, page_id: str, name: str, look: Look) -> Button:
    button = menu_button(tr("Roll against…"), lambda menu: _fill_rolls(menu, context, page_id), look, "dices")
    set_name_and_hint(
        button, tr("Roll against {name}", name=name), tr("Pick who rolls: the roll is filled in.")
    )
    return button


def _fill_rolls(menu: QMenu, context: Context, page_id: str) -> None:
    if (page := context.workspace.find(PAGE, page_id)) is None:
        return
    ways = people.ways_to_roll(context.workspace.game_of(page), page)
    if len(ways) == 1:
        _fill_rollers(context, ways[0], menu)
    else:
        for way in ways:
            title = way.influence.label or tr("An ordinary roll")
            menu.addMenu(live_menu(menu, partial(_fill_rollers, context, way), title))
    menu.addSeparator()
    for action in people.actions(context.workspace, page):
        add_item(menu, action.label, partial(_run, context, page, action), action.disabled, action.hint)


def _fill_rollers(context: Context, way: people.PersonInRoll, menu: QMenu) -> None:
    for character in context.workspace.table(way.page.campaign).party:
        add_item(menu, named(character), partial(_roll, context, way, character.id))
    if not way.influence.helps:
        add_item(menu, tr("Quick roll"), partial(_roll, context, way, None))


def _roll(context: Context, way: people.PersonInRoll, actor_id: str | None) -> None:
    def open_roll() -> None:
        rolling = ActiveRoll(context.workspace, way.page.game, way.page.campaign, actor_id)
        rolling.involve(way.id, way.influence.helps)
        context.roll_asked.emit(rolling)

    context.attempt(open_roll)


def _run(context: Context, page: Page, action: ActionButton) -> None:
    if context.window:
        run_action(context, context.window, page.game, action.action_id, page.campaign, preset=action.preset)


class PersonPanel(QWidget):
    """The values are read on one line, and are a form while the page is edited."""

    def __init__(self, context: Context, page_id: str) -> None:
        super().__init__()
        self._context = context
        self.page_id = page_id
        self.values = values_label()
        self.name_button = Button(tr("Draw a name"), self._draw_name)
        self.roll_button = roll_button(context, page_id, named(context.workspace.get(PAGE, page_id)), "plain")
        self.form = FormView(self._edit, boxed=True)
        self.form.setMaximumWidth(px(480))
        heading = caption(tr("Game values"))
        set_hint(heading, tr("Players never see these values."))
        self._editor = framed(column(heading, row((self.form, 100), STRETCH), gap=4))
        top = row(self.roll_button, self.name_button, (self.values, 1), gap=8)
        self._actions: tuple[ActionButton, ...] = ()
        self._action_row = row(gap=8)
        self.setLayout(column(top, self._action_row, self._editor, gap=8))

    def show_page(self, page: Page, editing: bool) -> None:
        self.values.setText(people.values_in_words(self._context.workspace, page))
        self.roll_button.setAccessibleName(str(tr("Roll against {name}", name=named(page))))
        self.name_button.setVisible(editing)
        fields = people.value_fields(self._context.workspace, page) if editing else ()
        self.form.show_parts(fields)
        self._editor.setVisible(bool(fields))
        if (actions := people.actions(self._context.workspace, page)) != self._actions:
            self._actions = actions
            empty(self._action_row)
            for action in actions:
                button = Button(action.label, partial(_run, self._context, page, action))
                button.set_available(action.disabled, action.hint)
                self._action_row.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)

    def _edit(self, field: Field, value: FieldValue) -> bool:
        return self._context.attempt(
            lambda: people.edit_value(self._context.workspace, self.page_id, field, value)
        )

    def _draw_name(self) -> None:
        workspace = self._context.workspace

        def draw() -> None:
            commit_typing()
            page = workspace.get(PAGE, self.page_id)
            name = people.draw_name(workspace, page)
            if page.name.strip():
                renamed = tr("“{former}” is now called “{name}”.", former=named(page), name=name)
                self._context.tell(renamed, undoable=True)

        self._context.attempt(draw)
