"""Style sheets for the stock widgets that we do not paint.

Each is set on the widget itself: one for the whole app would slow the making of every widget by half.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from gui.style.theme import Colours, colours

Rules = Callable[[Colours], str]
_RULES = "style_rules"


def menus(c: Colours) -> str:
    return f"""
    QMenuBar {{ background: {c.side}; border-bottom: 1px solid {c.line}; padding: 2px 4px; }}
    QMenuBar::item {{ padding: 4px 9px; border-radius: 5px; background: transparent; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {c.line}; color: {c.ink}; }}
    QMenu {{ background: {c.card}; border: 1px solid {c.edge}; padding: 5px; menu-scrollable: 1; }}
    QMenu::item {{ padding: 5px 22px 5px 12px; border-radius: 5px; }}
    QMenu::item:disabled {{ color: {c.muted}; font-style: italic; }}
    QMenu::separator {{ height: 1px; background: {c.line}; margin: 5px 8px; }}
    """


def drop_down(c: Colours) -> str:
    return f"""
    QAbstractItemView {{ background: {c.card}; border: 1px solid {c.edge}; outline: 0; }}
    QAbstractItemView::item {{ padding: 4px 6px; }}
    QAbstractItemView::item:selected {{ background: {c.line}; color: {c.ink}; }}
    {scroll_bar(c)}
    """


def scroll_bar(c: Colours) -> str:
    return f"""
    QScrollBar {{ background: transparent; border: 0; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: 3px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 30px; }}
    QScrollBar::handle:horizontal {{ min-width: 30px; }}
    QScrollBar::handle:disabled {{ background: transparent; }}
    QScrollBar::handle:hover {{ background: {c.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    """


def framed_view(c: Colours) -> str:
    """A list or a text that scrolls within a card."""
    return f"""
    QAbstractScrollArea {{
        background: {c.card}; border: 1px solid {c.line}; border-radius: 9px; padding: 5px; outline: 0;
    }}
    {scroll_bar(c)}
    """


def progress_bar(c: Colours) -> str:
    return f"""
    QProgressBar {{ background: {c.line}; border: 0; border-radius: 4px; max-height: 8px; }}
    QProgressBar::chunk {{ background: {c.accent}; border-radius: 4px; }}
    """


def set_style(widget: QWidget, rules: Rules) -> None:
    if not widget.styleSheet():
        widget.setProperty(_RULES, rules)
        widget.setStyleSheet(rules(colours()))


def follow_theme() -> None:
    for widget in QApplication.allWidgets():
        if rules := widget.property(_RULES):
            widget.setStyleSheet(rules(colours()))
        # Not all that we paint asks the palette, so Qt does not know that it is out of date.
        widget.update()
