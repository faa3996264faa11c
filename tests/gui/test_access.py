"""What every screen owes to every user: names, contrast, the keyboard, and room for French."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QAbstractButton, QComboBox, QScrollArea, QWidget

from core.games import BUILT_IN
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.roster import roster
from gui import preferences
from gui.shell.help_window import HelpWindow
from gui.style import theme
from gui.widgets import banner
from gui.widgets.buttons import Button
from gui.widgets.editing.dots import Dots
from gui.widgets.layouts import tab_stops
from tests.gui.driver import all_text, answering, button, click, settle


def difference(one, other):
    """By the formula of WCAG 2."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_contrast(colours):
    vivid = (
        colours.accent,
        colours.good,
        colours.mixed,
        colours.bad,
        *(game.accent[colours.dark] for game in BUILT_IN),
        *(pair[colours.dark] for pair in theme.CHARACTER_COLOURS),
    )
    for ink in (colours.ink, colours.muted, *vivid):
        for paper in (colours.page, colours.side, colours.card):
            assert difference(ink, paper) >= 4.5, (ink, paper)
    assert all(difference(colours.on_accent, fill) >= 4.5 for fill in (*vivid, colours.muted))
    for game in BUILT_IN:
        for ink in (banner.INK, banner.MUTED, theme.DARK.bad):
            assert difference(ink, banner.band_colour(game)) >= 4.5, (ink, game.id)


def screens(app, game_id):
    """The sheet, the roll before and after its throw, the table and the roll beside it."""
    roster.add_examples(app.workspace)
    campaign = next(header.id for header in app.workspace.campaigns() if header.game == game_id)
    app.select(CHARACTER, app.workspace.members(campaign)[0].id)
    for kind in (CHARACTER, CAMPAIGN):
        yield app.window
        app.shortcut("Ctrl+R")
        yield app.roll.window()
        click(app.roll.main)
        yield app.roll.window()
        app.roll.leave()
        if kind == CHARACTER:
            app.select(CAMPAIGN, campaign)


def folded_panes(app):
    splitter = app.window.panes
    return [splitter.widget(index) for index, size in enumerate(splitter.sizes()) if not size]


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_every_control_has_a_name_and_is_reached_by_tab(app, game_id):
    for screen in screens(app, game_id):
        stops = list(tab_stops(screen))
        for widget in stops:
            told = QAccessible.queryAccessibleInterface(widget)
            name = (
                widget.accessibleName() if isinstance(widget, QComboBox) else told.text(QAccessible.Text.Name)
            )
            assert any(letter.isalnum() for letter in name), widget
            if isinstance(widget, Dots):
                assert told.valueInterface().currentValue() == widget.value()
        for widget in screen.findChildren(QWidget):
            put_away = any(pane.isAncestorOf(widget) for pane in folded_panes(app))
            usable = widget.window() is screen and widget.isVisible() and widget.isEnabled() and not put_away
            if (
                usable
                and isinstance(widget, QAbstractButton | QComboBox | Dots)
                and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            ):
                assert widget in stops


@pytest.mark.parametrize("game_id", BUILT_IN.ids)
def test_french_fits_a_laptop_screen_in_the_dark(app, game_id):
    app.context.settings.setValue(preferences.THEME, "dark")
    app.restart("fr")
    for screen in screens(app, game_id):
        settle()
        assert screen.width() <= 1366 and screen.height() <= 740
        assert not [
            area
            for area in screen.findChildren(QScrollArea)
            if area.isVisible() and area.horizontalScrollBar().maximum()
        ]
        assert not [
            one.words
            for one in screen.findChildren(Button)
            if type(one) is Button
            and one.isVisible()
            and not any(pane.isAncestorOf(one) for pane in folded_panes(app))
            and one.width() < one.sizeHint().width() - 16
        ]


def test_the_window_shrinks_to_a_laptop_screen_at_200_percent(app):
    for screen in screens(app, "impact"):
        assert screen.minimumSizeHint().width() <= 683 or (screen is app.window and app.roll)
        assert screen.minimumSizeHint().height() <= 384


def test_shift_f1_opens_the_rules_of_the_game_shown_in_the_users_language(app):
    roster.create_character(app.workspace, "brigades", "Nadia")
    app.restart("fr")
    app.shortcut("Shift+F1")
    assert "Seuil" in app.window.findChild(HelpWindow).page.toPlainText()


def test_shortcuts_are_listed_and_distinct(app):
    def read(dialog):
        assert all(words in all_text(dialog) for words in ("Roll the dice", "Ctrl+R", "Ctrl+Z", "F1"))
        click(button(dialog, "Close"))

    with answering(read):
        app.shortcut("Ctrl+F1")
    keys = [keys.toString() for action in app.window.menus.actions for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))
