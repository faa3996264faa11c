import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QImageIOHandler, QImageWriter, QWheelEvent
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication, QWidget

from core.games import BUILT_IN
from core.model.definition import Definition, FieldDefinition
from core.model.errors import Refusal
from core.model.forms.fields import Chips, Choice, Counter, Note, Rating, Rows, TextBox, Toggle, find, walk
from core.model.kinds import CHARACTER
from core.model.values import MAX_TEXT, plain
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from gui.form.view import FormView
from gui.sheet.portrait import read_portrait, use_portrait
from gui.widgets.editing.inputs import commit_typing
from tests.gui.driver import all_text, answering, button, click, pick, press, settle, type_in
from tests.helpers import add, reopened, sheet_of

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def kid(app):
    character = add(app.workspace, "loop", "Éloïse")
    app.select(CHARACTER, character)
    return character


def control(app, *path):
    return app.page.form.editor(path).control


def change(editor):
    """Edits a field through its widget. Returns the value that it should now have."""
    field, widget = editor.field, editor.control
    if isinstance(field, TextBox):
        text = f"Cœur <b>&amp;</b>\u00a0: {field.label}" + "\nsuite" * (field.lines > 1)
        type_in(widget, text)
        return text
    if isinstance(field, Rating | Counter):
        up = field.value < field.most
        if isinstance(field, Rating):
            click(widget, widget.centre_of(field.value + up).toPoint())
        else:
            click(widget.more if up else widget.less)
        return field.value + (1 if up else -1)
    if isinstance(field, Toggle):
        click(widget)
        return not field.value
    if isinstance(field, Chips):
        click(editor.buttons[0])
        return tuple(set(field.value) ^ {field.options[0].id})
    other = next(option for option in reversed(field.options) if option.id != field.value)
    click(editor.buttons[field.options.index(other)]) if field.chips else pick(widget, other.id)
    return other.id


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_every_field_edited_through_its_widget_is_stored(app, game_id):
    character = add(app.workspace, game_id, "A", BUILT_IN[game_id].sheet_type())
    rules = Definition(
        id="ours", fields=(FieldDefinition(id="stress", name="Stress", kind="counter", max=6),)
    )
    apply_rules(app.workspace, app.workspace.character(character), rules)
    game = app.workspace.game_of(app.workspace.character(character))
    page = app.select(CHARACTER, character)
    tester = QAbstractItemModelTester(page.form.model, QAbstractItemModelTester.FailureReportingMode.Warning)
    done = set()

    def fields():
        return list(walk(game.sheet_sections(sheet_of(app.workspace, character))))

    def next_field():
        editable = TextBox | Rating | Counter | Toggle | Chips | Choice | Rows
        return next(
            (
                one
                for one in fields()
                if isinstance(one, editable) and not (one.hidden or one.disabled or one.path in done)
            ),
            None,
        )

    while field := next_field():
        done.add(field.path)
        editor = page.form.editor(field.path)
        if isinstance(field, Rows):
            click(editor.add)
            if not field.blank_counts:
                type_in(app.window.focusWidget(), "Rope")
                commit_typing()
            assert len(find(fields(), field.path).value) == 1
        elif not isinstance(field, Rating | Counter) or field.least < field.most:
            expected = change(editor)
            commit_typing()
            with reopened(app.workspace) as later:
                assert find(game.sheet_sections(sheet_of(later, character)), field.path).value == expected
    del tester
    described = {one.path[0] for one in fields()}
    assert set(plain(game.sheet_type())) <= described
    edited = sheet_of(app.workspace, character)
    app.restart()
    assert sheet_of(app.workspace, character) == edited
    assert app.page.character_id == character


def test_typing_is_stored_without_leaving_the_field(app, kid):
    type_in(control(app, "notes"), "abc")
    assert app.window.roster.save_state.text() != "Saved"
    press(control(app, "notes"), Qt.Key.Key_Left)
    app.qtbot.waitUntil(lambda: sheet_of(app.workspace, kid).notes == "abc")
    assert app.window.roster.save_state.text() == "Saved"
    QTest.keyClicks(control(app, "notes"), "X")
    app.restart()
    assert sheet_of(app.workspace, kid).notes == "abXc"


def test_typing_goes_to_the_character_it_was_typed_for(app, kid):
    other = add(app.workspace, "loop", "Other")
    type_in(control(app, "pride"), "Mine")
    app.select(CHARACTER, other)
    assert (sheet_of(app.workspace, kid).pride, sheet_of(app.workspace, other).pride) == ("Mine", "")
    assert control(app, "pride").toPlainText() == ""


@pytest.mark.parametrize("field", ["notes", "iconic_item"])
def test_undo_from_inside_a_text_is_the_apps_own(app, kid, field):
    click(control(app, "xp").more)
    type_in(control(app, field), "abc")
    press(control(app, field), Qt.Key.Key_Z, CONTROL)
    assert getattr(sheet_of(app.workspace, kid), field) == ""
    assert app.window.menus.undo.text() == "Undo: Edit XP (Éloïse)"
    press(control(app, field), Qt.Key.Key_Z, CONTROL)
    assert sheet_of(app.workspace, kid).xp == 0
    assert "Undone: Edit XP" in app.toast()
    app.shortcut("Ctrl+Shift+Z")
    assert control(app, "xp").spin.value() == 1


def test_the_wheel_changes_nothing(app, kid):
    before = sheet_of(app.workspace, kid)
    for widget in app.page.form.findChildren(QWidget):
        widget.setFocus()
        for turn in (120, 120, -120):
            QApplication.sendEvent(
                widget,
                QWheelEvent(
                    QPointF(3, 3),
                    QPointF(3, 3),
                    QPoint(),
                    QPoint(0, turn),
                    Qt.MouseButton.NoButton,
                    Qt.KeyboardModifier.NoModifier,
                    Qt.ScrollPhase.NoScrollPhase,
                    False,
                ),
            )
    app.restart()
    assert sheet_of(app.workspace, kid) == before


def test_removing_a_row_while_typing_in_another(app, kid):
    click(app.page.form.editor(("items",)).add)
    type_in(control(app, "items", 0, "name"), "Torch\n")
    type_in(control(app, "items", 1, "name"), "Rope")
    click(app.page.form.editor(("items", 0)).remove)
    assert [item.name for item in sheet_of(app.workspace, kid).items] == ["Rope"]
    assert control(app, "items", 0, "name").text() == "Rope"


def test_creation_advice_and_pools_follow_the_dots(app, kid):
    assert "10 skill points left" in all_text(app.page)
    dots = control(app, "skills", "program")
    click(dots, dots.centre_of(3).toPoint())
    assert "7 skill points left" in all_text(app.page)
    assert app.page.form.editor(("skills", "program")).action.words == "4 d"
    click(button(app.page, "Conditions · Scared"))
    assert app.page.form.editor(("skills", "program")).action.words == "3 d"


def test_a_birthday_says_what_will_change(app, kid):
    def confirm(dialog):
        pick(dialog.form.editor(("attribute",)).control, "mind")
        assert (
            dialog.preview.text()
            == "Éloïse is now 13 years old, now has 2 in Mind and is down to 2 Luck points."
        )
        click(button(dialog, "Apply"))

    with answering(confirm):
        click(button(app.page, "Birthday…"))
    assert sheet_of(app.workspace, kid).age == 13


def test_a_text_past_the_limit_is_refused_with_it(app, kid):
    control(app, "notes").insertPlainText("x" * (MAX_TEXT + 1))
    app.qtbot.waitUntil(lambda: "100000 characters" in app.toast())
    assert sheet_of(app.workspace, kid).notes == control(app, "notes").toPlainText() == ""


def test_brigades_suggests_the_skills_of_the_table(app):
    roster.add_examples(app.workspace)
    campaign = next(header for header in app.workspace.campaigns() if header.game == "brigades")
    first, second = app.workspace.members(campaign.id)[:2]
    app.select(CHARACTER, first.id)
    line = control(app, "skills", 0, "name")
    line.setFocus()
    assert {skill.name for skill in sheet_of(app.workspace, second.id).skills} <= set(
        line.completer().model().stringList()
    )


def test_a_phone_portrait_stands_upright_and_is_kept_small(app, kid, tmp_path):
    photo = QImage(2000, 1000, QImage.Format.Format_RGB32)
    photo.fill(QColor("teal"))
    writer = QImageWriter(str(tmp_path / "photo.jpg"))
    writer.setTransformation(QImageIOHandler.Transformation.TransformationRotate90)
    assert writer.write(photo)
    del writer
    use_portrait(app.context, kid, tmp_path / "photo.jpg")
    app.restart()
    assert app.page.avatar.picture.size().toTuple() == (256, 512)


def test_wrong_portraits_are_refused(app, tmp_path):
    QImage(9000, 8000, QImage.Format.Format_Mono).save(str(tmp_path / "huge.png"))
    (tmp_path / "text.png").write_text("hello")
    for name, cause in (
        ("huge.png", "64 megapixels"),
        ("text.png", "not a picture"),
        ("none.png", "not a picture"),
    ):
        with pytest.raises(Refusal, match=cause):
            read_portrait(tmp_path / name)
    settle()


def test_typing_in_a_number_replaces_it(app, kid):
    spin = control(app, "xp").spin
    spin.setFocus(Qt.FocusReason.MouseFocusReason)
    for key, value in ((Qt.Key.Key_8, 8), (Qt.Key.Key_7, 7)):
        click(spin.lineEdit())
        press(spin, key)
        commit_typing()
        assert sheet_of(app.workspace, kid).xp == value


@pytest.mark.parametrize("field", ["notes", "iconic_item"])
def test_deleting_a_word_does_not_delete_the_character(app, kid, field):
    type_in(control(app, field), "old bike")
    press(control(app, field), Qt.Key.Key_Home)
    press(control(app, field), Qt.Key.Key_Delete, CONTROL)
    assert app.workspace.character(kid).deleted is None


def test_a_note_follows_its_fields_emphasis(qtbot):
    form = FormView(lambda *_: True)
    qtbot.addWidget(form)
    for strong in (True, False, True):
        form.show_parts((Note(path=("health",), label="Health", bare=True, value="Hurt", strong=strong),))
        assert form.editor(("health",)).control.font().bold() == strong


def test_the_arrows_choose_among_chips(app):
    def create(dialog):
        press(dialog.form.editor(("game",)).buttons[0], Qt.Key.Key_Right)
        press(dialog.focusWidget(), Qt.Key.Key_Return)

    with answering(create):
        app.shortcut("Ctrl+N")
    assert app.window.selection.document.game == "brigades"
