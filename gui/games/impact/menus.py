"""The board's menus. Each item runs one of the game's actions."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from core.games.impact.challenge import board, log_text
from core.games.impact.sheet import Sheet
from core.games.impact.state import Card, Challenge, ImpactTable
from core.model.documents import Character, shown_name
from core.model.forms.answers import Answer
from core.model.text import DisplayText, excerpt, tr
from gui.widgets.buttons import add_item
from gui.widgets.labels import literal


class Do(Protocol):
    def __call__(self, action: str, actor_id: str | None = None, **answers: Answer) -> bool: ...


def _submenu(menu: QMenu, title: DisplayText) -> QMenu:
    # A menu that is filled anew drops its items, but would keep their menus.
    for old in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if old.menuAction() not in menu.actions():
            old.deleteLater()
    inner = QMenu(literal(title), menu)
    menu.addMenu(inner)
    return inner


def _people(
    characters: Iterable[Character[Sheet]], other: DisplayText = ""
) -> list[tuple[str | None, DisplayText]]:
    named: list[tuple[str | None, DisplayText]] = [
        (one.id, excerpt(shown_name(one.name), 30)) for one in characters
    ]
    return [*named, (None, other)] if other else named


def card_menu(menu: QMenu, do: Do, table: ImpactTable, challenge: Challenge, card: Card) -> None:
    act = partial(do, card=card.id)
    if challenge is board.under_way(table):
        if stays := board.why_stays(challenge, card):
            add_item(menu, stays, lambda: None, stays)
            menu.addSeparator()
        if card.place == "hidden":
            add_item(menu, "Péripétie…", partial(act, "peripetie"))
        else:
            players = _submenu(menu, tr("Played by"))
            for actor_id, name in _people(table.party, tr("The Intrigueur, or someone else")):
                add_item(players, name, partial(act, "play_card", actor_id))
            if card.bonus:
                players = _submenu(menu, tr("As a Spark for"))
                for actor_id, name in _people(table.party, tr("Someone else")):
                    add_item(players, name, partial(act, "spark", actor_id))
        menu.addSeparator()
    add_item(menu, tr("Name, text and kind…"), partial(act, "name_card"))
    add_item(
        menu,
        tr("Turn face up") if card.place == "hidden" else tr("Turn face down"),
        partial(act, "turn_card"),
    )
    add_item(menu, tr("Remove the card"), partial(act, "remove_card"))


def row_menu(menu: QMenu, do: Do, challenge: Challenge, row_id: str) -> None:
    act = partial(do, row=row_id)
    add_item(menu, tr("Add a hidden card"), partial(act, "add_card", hidden=1))
    add_item(menu, tr("Add a visible card"), partial(act, "add_card", visible=1))
    menu.addSeparator()
    if challenge.columns:
        add_item(menu, tr("Name the column…"), partial(act, "name_column"))
    else:
        add_item(menu, tr("Name the row…"), partial(act, "name_row"))
    _add_linked(menu, do, challenge)
    if len(challenge.rows) > 1 and challenge.columns:
        add_item(menu, tr("Remove the column"), partial(act, "remove_column"))
    elif len(challenge.rows) > 1:
        add_item(menu, tr("Remove the row"), partial(act, "remove_row"))


def _add_linked(menu: QMenu, do: Do, challenge: Challenge) -> None:
    if challenge.columns:
        add_item(menu, tr("Add a linked column…"), partial(do, "add_column"))
    else:
        add_item(menu, tr("Add a linked row…"), partial(do, "add_row"))


def challenge_menu(
    menu: QMenu, do: Do, table: ImpactTable, challenge: Challenge, show: Callable[[str | None], object]
) -> None:
    state = table.own_state
    if not challenge.result:
        add_item(menu, tr("Name, kind and layout…"), partial(do, "rename"))
        if challenge.kind == "competition":
            add_item(menu, tr("Sides…"), partial(do, "sides"))
        _add_linked(menu, do, challenge)
        if len(challenge.rows) > 1:
            add_item(
                menu,
                tr("Lift the lock") if challenge.locked else tr("Put the lock back"),
                partial(do, "lock"),
            )
        if challenge is state.challenge:
            add_item(menu, tr("Set aside for later"), partial(do, "put_away"))
        else:
            add_item(menu, tr("Delete this Challenge"), partial(do, "delete"))
        menu.addSeparator()
    add_item(
        menu,
        tr("Duplicate"),
        partial(do, "duplicate"),
        hint=tr("Prepares a copy. Cards from a deck are drawn anew."),
    )
    add_item(menu, tr("New Challenge…"), partial(do, "new"))
    if others := [one for one in state.prepared if one is not challenge]:
        prepared = _submenu(menu, tr("Prepared Challenges"))
        for one in others:
            add_item(prepared, log_text.title(one), partial(show, one.id))


def concede_menu(menu: QMenu, do: Do, table: ImpactTable) -> None:
    spark = tr("Each player who concedes gains a Spark.")
    for actor_id, name in _people(board.contenders(table, board.running(table))):
        add_item(menu, tr("{name} concedes", name=name), partial(do, "concede", actor_id), hint=spark)
    add_item(menu, tr("All the players concede"), partial(do, "all_concede"), hint=spark)
    menu.addSeparator()
    add_item(menu, tr("The Intrigueur concedes"), partial(do, "yield"))
    add_item(menu, tr("The characters are defeated"), partial(do, "defeat"))
