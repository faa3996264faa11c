"""Whatever is done to a text in the window, one that stood for a few seconds can be got back."""

import random
from collections.abc import Callable
from typing import NamedTuple

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.exchange import exporting, importing
from core.model.definition import Definition, FieldDefinition
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.recovery import history
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from core.storage import history_table
from gui.widgets.editing.inputs import commit_typing
from tests.core.storage.support import DAY, Clock
from tests.gui.driver import answering, press, settle
from tests.gui.notebook_support import add_page, editor_of
from tests.gui.rules_support import add_named, control, go_to, open_rules
from tests.helpers import add, start_roll, take

CONTROL = Qt.KeyboardModifier.ControlModifier
KEY = Qt.Key


class Place(NamedTuple):
    """An input: the document that shows it, how to find it on the page, and its text in a document."""

    kind: object
    id: str
    input: Callable
    text: Callable


def places_in(workspace):
    """To cover another input, add its place."""
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    kid = add(workspace, "loop", "Maja", campaign=campaign)
    motto = FieldDefinition(id="motto", name="Motto", kind="text")
    apply_rules(workspace, workspace.campaign(campaign), Definition(id="ours", fields=(motto,)))

    tower = add_page(workspace, campaign, "place", "")
    diary = add_page(workspace, kid, "note", "Monday")

    def on_page(page_id, name):
        return Place(
            PAGE, page_id, lambda page: editor_of(page.page_view, name), lambda one: getattr(one, name)
        )

    def on_sheet(name):
        return Place(
            CHARACTER,
            kid,
            lambda page: page.form.editor((name,)).control,
            lambda one: getattr(one.sheet, name),
        )

    return {
        "campaign notes": Place(
            CAMPAIGN, campaign, lambda page: editor_of(page.main.notes), lambda one: one.notes
        ),
        "sheet notes": on_sheet("notes"),
        "song": on_sheet("song"),
        "added field": Place(
            CHARACTER,
            kid,
            lambda page: page.form.editor(("own", "motto", "text")).control,
            lambda one: (one.sheet.own["motto"].text or "") if "motto" in one.sheet.own else "",
        ),
        "player": Place(CHARACTER, kid, lambda page: page.player, lambda one: one.player),
        "page title": Place(PAGE, tower, lambda page: page.page_view.title, lambda one: one.name),
        "page text": on_page(tower, "text"),
        "GM's text": on_page(tower, "gm_text"),
        "diary": on_page(diary, "text"),
    }


class Writer:
    """Someone at the keyboard, under a clock that moves only when told to."""

    def __init__(self, app):
        self.app, self.clock = app, Clock()
        app.workspace.clock = self.clock
        self.places = places_in(app.workspace)

    def go_to(self, place):
        self.place = place
        if self.app.window.selection.place != (place.kind, place.id):
            self.app.select(place.kind, place.id)
        self.input = place.input(self.app.page)
        self.input.setFocus()
        assert self.input.hasFocus()

    def type(self, words):
        QTest.keyClicks(self.input, words)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier, times=1):
        for _ in range(times):
            QTest.keyClick(self.input, key, modifier)

    def wait(self, seconds):
        commit_typing()
        self.clock.now += seconds

    def restart(self):
        self.app.restart()
        self.app.workspace.clock = self.clock
        self.go_to(self.place)

    def stored(self, place):
        return place.text(self.app.workspace.get(place.kind, place.id))

    def versions(self, place):
        return history.versions(self.app.workspace, place.kind, place.id)

    def in_history(self, place):
        return [place.text(one.snapshot.document) for one in self.versions(place)]

    def shown(self):
        return self.input.caret_state()[:2]


@pytest.fixture
def writer(app):
    return Writer(app)


def only_added_to(text, later):
    letters = iter(later)
    return all(letter in letters for letter in text)


def play(writer, chance, folder, steps):
    """Returns each place with each text that stood in it."""
    app, stood, files = writer.app, set(), []
    # No letter is typed twice, so a text cannot be found in another by chance.
    letters = map(chr, range(0x4E00, 0x9000))

    def type_some():
        for _ in range(chance.randint(1, 4)):
            QTest.sendKeyEvent(
                QTest.KeyAction.Click,
                writer.input,
                KEY.Key_unknown,
                next(letters),
                Qt.KeyboardModifier.NoModifier,
            )

    def pause():
        writer.wait(chance.choice((3, 3, 40, 9 * DAY, -3600)))
        stood.update((place, writer.stored(place)) for place in writer.places.values())

    def replace_all():
        writer.press(KEY.Key_A, CONTROL)
        chance.choice((type_some, lambda: writer.press(KEY.Key_Delete)))()

    def export():
        commit_typing()
        files.append(folder / f"{len(files)}.cartable")
        exporting.export_campaign(
            app.workspace, app.workspace.campaign(app.workspace.campaigns()[0].id), files[-1]
        )

    export()
    writer.go_to(chance.choice(list(writer.places.values())))
    actions = {
        type_some: 10,
        pause: 7,
        replace_all: 3,
        export: 1,
        lambda: writer.wait(0.5): 4,
        lambda: writer.press(KEY.Key_Backspace, times=chance.randint(1, 3)): 3,
        lambda: writer.press(KEY.Key_Left, times=2): 1,
        lambda: writer.press(KEY.Key_Z, CONTROL, times=len(app.workspace.stack.done) > 3): 1,
        lambda: writer.go_to(chance.choice(list(writer.places.values()))): 2,
        lambda: app.context.attempt(lambda: importing.import_file(app.workspace, chance.choice(files))): 1,
        lambda: app.context.attempt(
            lambda: history.restore(app.workspace, chance.choice(writer.versions(writer.place)))
        ): 1,
    }
    for action in chance.choices(list(actions), list(actions.values()), k=steps):
        action()
    assert len(stood) > 12
    return stood


@pytest.mark.parametrize("seed", range(2))
def test_each_text_that_stood_is_in_history_after_a_restart(writer, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(history_table, "LATEST", 1000)
    stood = play(writer, random.Random(seed), tmp_path, 150)
    writer.restart()
    held = {place: writer.in_history(place) for place in writer.places.values()}
    assert [text for place, text in stood if text not in held[place]] == []


@pytest.mark.parametrize("seed", range(2, 5))
def test_thinning_keeps_each_text_that_stood_or_one_that_only_added_to_it(
    writer, tmp_path, monkeypatch, seed
):
    monkeypatch.setattr(history_table, "LATEST", 1)
    stood = play(writer, random.Random(seed), tmp_path, 150)
    for place in writer.places.values():
        writer.wait(2000 * DAY)
        writer.go_to(place)
        writer.press(KEY.Key_A, CONTROL)
        writer.type("x")
    writer.restart()
    held = {place: writer.in_history(place) for place in writer.places.values()}
    assert any(text not in held[place] for place, text in stood), "nothing was thinned"
    lost = [text for place, text in stood if not any(only_added_to(text, one) for one in held[place])]
    assert lost == []


def test_undo_goes_back_by_steps_with_the_caret_where_it_was(writer):
    for place in writer.places.values():
        writer.go_to(place)
        writer.type("The robot")
        writer.wait(3)
        writer.type(" hides")
        writer.press(KEY.Key_Left, times=6)
        writer.press(KEY.Key_A, CONTROL)
        writer.type("x")
        writer.press(KEY.Key_Z, CONTROL)
        assert writer.shown() == ("The robot hides", 9)
        writer.press(KEY.Key_Backspace, times=2)
        writer.wait(0.5)
        writer.press(KEY.Key_Backspace, times=3)
        assert writer.shown() == ("The  hides", 4)
        writer.press(KEY.Key_Z, CONTROL)
        assert writer.shown() == ("The robot hides", 9)
        writer.press(KEY.Key_Z, CONTROL)
        assert writer.shown() == ("The robot", 9)
        writer.press(KEY.Key_Y, CONTROL)
        assert writer.stored(place) == "The robot hides"


def test_leaving_a_field_ends_its_step(writer):
    for name, words in (("song", "Take"), ("player", ""), ("song", " on me")):
        writer.go_to(writer.places[name])
        writer.type(words)
    writer.press(KEY.Key_Z, CONTROL)
    assert writer.shown() == ("Take", 4)


def test_a_dialog_and_a_search_undo_their_own_typing(writer, app):
    writer.go_to(writer.places["song"])
    writer.type("Take on me")
    writer.input = app.window.roster.search
    writer.input.setFocus()
    writer.type("zz")
    writer.press(KEY.Key_Z, CONTROL)
    assert (writer.input.text(), writer.stored(writer.place)) == ("", "Take on me")

    def rename(dialog):
        writer.input = dialog.focusWidget()
        writer.type("x")
        writer.press(KEY.Key_Z, CONTROL)
        assert writer.input.text() == "Maja"
        press(dialog, KEY.Key_Escape)

    with answering(rename):
        app.window.handlers.rename()


def test_undoing_what_a_thrown_roll_decides_leaves_the_roll(writer, app):
    rolling = start_roll(app.workspace, writer.places["song"].id, trait="body")
    take(rolling, "throw", [1] * rolling.steps()[0].dice[0].count)
    app.window.open_roll(rolling)
    settle()
    writer.input = app.roll.header.stake
    writer.input.setFocus()
    writer.type("Climb")
    writer.press(KEY.Key_A, CONTROL)
    writer.type("x")
    writer.press(KEY.Key_Z, CONTROL)
    assert (writer.input.text(), rolling.entry.stake, rolling.entry.counts) == ("Climb", "Climb", True)


@pytest.mark.parametrize("way_out", ["another part", "escape", "a sheet", "quit"])
def test_the_last_keys_typed_in_the_rules_are_in_the_draft(app, way_out):
    campaign = roster.create_campaign(app.workspace, "loop", "Lake")
    kid = add(app.workspace, "loop", "Maja", campaign=campaign)
    page = open_rules(app, campaign)
    go_to(page, "Skills")
    add_named(page, "Add a skill", "Swim")
    hint = control(page, "add", "skill", 0, "hint")
    hint.setFocus()
    QTest.keyClicks(hint, "In the lake")
    {
        "another part": lambda: go_to(page, "Luck"),
        "escape": lambda: press(hint, KEY.Key_Escape),
        "a sheet": lambda: app.select(CHARACTER, kid),
        "quit": app.restart,
    }[way_out]()
    assert open_rules(app, campaign).draft.definition.added["skill"][0].hint == "In the lake"
