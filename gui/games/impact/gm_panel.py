"""The Intrigueur's board. Its only state is the Challenge looked at and the cards being picked."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea, QWidget

from core.games.impact.challenge import board, gm_actions, moves, view
from core.games.impact.challenge.picking import Picking
from core.games.impact.state import Challenge, ImpactTable
from core.model.forms.answers import Answer
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import DisplayText, join, tr
from core.play.table.actions import ActionRun
from core.workspace import ChangeNotice
from gui.actions.running import run_action
from gui.context import Context
from gui.games.impact import menus, table_of, unfinished_move, variant_of
from gui.games.impact.announce import AnnounceDialog
from gui.games.impact.cards import CardFace, CardRows
from gui.games.impact.deck_bar import DeckBar
from gui.games.impact.prepared import PreparedChallenges
from gui.games.impact.public_panel import surpass_words
from gui.games.impact.surpass import SurpassDialog
from gui.games.impact.turn import TurnStrip
from gui.games.impact.verdict import Verdict
from gui.models.while_shown import WhileShown
from gui.roll.panel import REAL_DICE
from gui.style import theme
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, menu_button, pop_up
from gui.widgets.frames import rule
from gui.widgets.labels import FocusLabel, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, Flow, column, framed, row
from gui.widgets.tabletop.playing_cards import HandCard

# These change what the board does not show, or take something away: they say so, and offer Undo.
_TOLD = (
    "concede",
    "all_concede",
    "spark",
    "play_card",
    "delete",
    "remove_row",
    "remove_column",
    "remove_card",
    "put_away",
    "duplicate",
)


class GmPanel(QWidget):
    def __init__(self, context: Context, campaign_id: str) -> None:
        super().__init__()
        self._game = context.workspace.game_of(context.workspace.campaign(campaign_id))
        theme.set_game(self, self._game)
        self._context, self._campaign_id = context, campaign_id
        self._prepared_id: str | None = None
        self._picking: Picking | None = None
        self._turn_id: str | None = None
        self.shelf = PreparedChallenges(self.do, self._look_at)
        self.board = self._build_board()
        self.decks = DeckBar(context, campaign_id)
        self.setLayout(column((self.shelf, 1), (self.board, 1), rule(), self.decks, margin=theme.PADDING))
        WhileShown(context, self, self._changed)
        self._refresh()

    def _build_board(self) -> QWidget:
        self.title = FocusLabel(font=theme.title_font(), wrap=True)
        self.standing = small()
        self.manage = menu_button("Challenge", self._fill_challenge_menu, "small")
        self.rows = CardRows(adopt=self._adopt, row_end=self._row_end)
        self.turn = TurnStrip(self._choose, self._leave)
        self.verdict = Verdict()
        self.announce = Button(
            tr("Announce…"),
            lambda: AnnounceDialog(self._context, self, self._campaign_id).run(),
            icon="megaphone",
        )
        set_name_and_hint(
            self.announce, tr("Announce"), tr("For an outcome that was rolled outside Cartable.")
        )
        self.peripetie = Button("Péripétie", self._begin_peripetie, icon="zap")
        self.concede = menu_button(
            tr("Concede"), lambda menu: menus.concede_menu(menu, self.do, self._table), icon="flag"
        )
        self.surpass = Button("", self._vote, icon="dices")
        self.start = Button(tr("Put on the table"), partial(self.do, "start"), "primary")
        self.back = Button(tr("Back"), partial(self._look_at, None), icon="arrow-left")
        self.put_away = Button(tr("Put the Challenge away"), partial(self.do, "put_away"))
        footer = Flow(gap=6)
        for button in (
            self.announce,
            self.peripetie,
            self.concede,
            self.surpass,
            self.start,
            self.back,
            self.put_away,
        ):
            footer.addWidget(button)
        header = row((column(self.title, self.standing, gap=1), 1), column(self.manage, STRETCH))
        return framed(column(header, self.rows, self.turn, self.verdict, footer, STRETCH))

    @property
    def _table(self) -> ImpactTable:
        return table_of(self._context.workspace, self._campaign_id)

    def do(self, action: str, actor_id: str | None = None, **answers: Answer) -> bool:
        """Runs `challenge_<action>` on the Challenge that is shown."""
        answers = {"challenge": self._prepared_id} | answers
        quiet = action not in _TOLD and answers.get("move") != moves.BONUS_DIE.id
        known = {one.id for one in self._table.own_state.prepared}
        action_id = f"challenge_{action}"
        done = run_action(
            self._context, self, self._game.id, action_id, self._campaign_id, actor_id, answers, quiet
        )
        if done and action in ("new", "duplicate"):
            self._look_at(
                next((one.id for one in self._table.own_state.prepared if one.id not in known), None)
            )
        return done

    def _look_at(self, prepared_id: str | None) -> None:
        self._prepared_id = prepared_id
        self._refresh()

    def _changed(self, notice: ChangeNotice) -> None:
        if notice.touches(CAMPAIGN, self._campaign_id) or notice.touches(CHARACTER):
            self._refresh()

    def _refresh(self) -> None:
        if self._context.workspace.find(CAMPAIGN, self._campaign_id) is None:
            self.shelf.hide()
            self.board.hide()
            self.decks.hide()
            return
        focused, table = self.window().focusWidget(), self._table
        had_focus = focused is not None and self.isAncestorOf(focused)
        state = table.own_state
        prepared = next((one for one in state.prepared if one.id == self._prepared_id), None)
        self._prepared_id, challenge = prepared.id if prepared else None, prepared or state.challenge
        if challenge is None:
            self._picking = None
        elif self._picking is None or challenge != self._picking.challenge:
            self._picking = unfinished_move.recall(self._context.settings, challenge)
        self.decks.show()
        self.decks.show_table(table)
        self.shelf.setVisible(challenge is None)
        self.board.setVisible(challenge is not None)
        if self._picking is None:
            self.shelf.show_table(table)
        else:
            self._show_board(table, self._picking)
        if had_focus and focused and not focused.isVisible():
            if not isinstance(focused, HandCard):
                self._keep_focus()
            elif not self.decks.spread.cards:
                self.decks.draw.setFocus()

    def _keep_focus(self) -> None:
        """The button that had the keyboard is gone: the next useful one takes it."""
        pickable = (face for face in self.rows.faces.values() if face.pickable)
        playing = (*pickable, *self.turn.buttons.values()) if self.turn.isVisible() else ()
        # For a screen reader, the title says where the Challenge stands.
        told = (self.verdict.dice, self.title) if screen_reader.switched_on() else (self.verdict.dice,)
        for widget in (*playing, *told, self.announce, self.put_away, self.back, self.shelf.new):
            if widget in playing:
                # A new widget would be shown by its layout only a moment later.
                widget.show()
            if widget.isVisible():
                widget.setFocus()
                return

    def _show_board(self, table: ImpactTable, picking: Picking) -> None:
        challenge = picking.challenge
        variant = variant_of(self._context.workspace, self._campaign_id)
        shown, prepared = view.of_challenge(variant, table, challenge), self._prepared_id is not None
        live = not (prepared or challenge.result)
        self.title.setText(str(shown.title))
        unseen = tr("Prepared: the players do not see it") if prepared else ""
        self.standing.tell(join((unseen, "" if challenge.result else shown.tally, shown.standing)))
        result = shown.result[0] if shown.result else ""
        self.title.setAccessibleName(str(join((shown.title, result, self.standing.text()), ". ")))
        screen_reader.add_tab_stop(self.title)
        self.rows.show_rows(shown.rows, columns=shown.columns)
        self.rows.setVisible(bool(challenge.on_table) or not challenge.result)
        self.rows.setEnabled(not challenge.result)
        self.verdict.show_view(shown)
        for button in (self.announce, self.peripetie, self.concede, self.surpass):
            button.setVisible(live)
        self.start.setVisible(prepared)
        self.back.setVisible(prepared)
        self.put_away.setVisible(bool(challenge.result))
        self.start.set_available(gm_actions.why_no_start(table, challenge))
        self.peripetie.set_available(
            "" if challenge.at("hidden") else tr("No card is hidden."),
            tr("A turn in the story reveals a card, with no roll."),
        )
        self.surpass.set_words(surpass_words(shown))
        # A prepared Challenge that was put away can keep a waiting move.
        self._show_turn(picking if live else Picking(challenge), shown.turn if live else None)

    def _show_turn(self, picking: Picking, turn: view.Turn | None) -> None:
        self.turn.setVisible(picking.peripetie or turn is not None)
        if picking.peripetie:
            self.turn.show_turn("Péripétie", (), None, picking.advice)
            self.turn.leave.set_words(tr("Cancel"))
        elif turn:
            self.turn.show_turn(turn.heading, picking.offered, picking.move, picking.advice)
            self.turn.leave.set_words(tr("Pass this move"))
        self.rows.show_picking(picking.pickable, picking.cards)
        if turn and turn.id != self._turn_id and self.isVisible():
            QTimer.singleShot(50, self, self._scroll_to_turn)
            QTimer.singleShot(50, self, self._speak_turn)
        self._turn_id = turn.id if turn else None

    def _scroll_to_turn(self) -> None:
        """Under many cards, a new move would wait out of sight."""
        around = self.parentWidget()
        while around is not None and not isinstance(around, QScrollArea):
            around = around.parentWidget()
        if around is not None and self.turn.isVisible():
            around.ensureWidgetVisible(self.turn, 0, 0)

    def _speak_turn(self) -> None:
        """A screen reader goes to the new move, unless the next roll has begun."""
        if self.turn.isVisible() and self._context.open_roll is None and screen_reader.switched_on():
            screen_reader.give_focus(self.turn.heading, self.turn.heading.hasFocus())

    # Picking cards.

    def _pick(self, picking: Picking, move_focus: bool = True) -> None:
        """Shows the picking so far or, once it is complete, makes its move."""
        focused = QApplication.focusWidget()
        unfinished_move.keep(self._context.settings, picking)
        if picking.move and picking.complete:
            if not self.do("move", self._mover(picking), move=picking.move.id, cards=picking.cards):
                self._restart_picking()
            return
        self._picking = picking
        self._refresh()
        face = next((face for face in self.rows.faces.values() if face.pickable), None)
        if face and move_focus and focused is not None and self.isAncestorOf(focused):
            face.setFocus()
            screen_reader.speak(self.window(), self.turn.advice.text())

    def _restart_picking(self) -> None:
        if self._picking:
            self._pick(Picking.start(self._picking.challenge))

    def _choose(self, move: moves.Move) -> None:
        if self._picking:
            self._pick(self._picking.with_move(move))

    def _begin_peripetie(self) -> None:
        if self._picking and not self._picking.peripetie:
            self._pick(Picking(self._picking.challenge, peripetie=True))
        else:
            self._restart_picking()

    def _leave(self) -> None:
        if self._picking and not self._picking.peripetie:
            self.do("pass", self._mover(self._picking))
        else:
            self._restart_picking()

    def _mover(self, picking: Picking) -> str | None:
        one = self._table.find(picking.challenge.earned[0].character)
        return one.id if one else None

    def _clicked(self, face: CardFace) -> None:
        if (picking := self._picking) is None:
            return
        stays = board.why_stays(picking.challenge, face.card) if self._turn_id else ""
        if face.picked:
            self._pick(replace(picking, cards=()))
        elif stays and not face.pickable:
            self._context.tell(stays)
        elif not face.pickable:
            self._open_card_menu(face)
        elif picking.peripetie:
            self.do("peripetie", card=face.card.id)
            self._restart_picking()
        else:
            self._pick(picking.with_card(face.card.id), move_focus=face.hasFocus())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picking = self._picking
        if (
            event.key() == Qt.Key.Key_Escape
            and picking
            and (picking.move or picking.cards or picking.peripetie)
        ):
            self._restart_picking()
        else:
            super().keyPressEvent(event)

    # Menus and dialogs.

    def _adopt(self, face: CardFace) -> None:
        face.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        face.setAttribute(Qt.WidgetAttribute.WA_Hover)
        face.setCursor(Qt.CursorShape.PointingHandCursor)
        face.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        face.clicked.connect(lambda: self._clicked(face))
        face.customContextMenuRequested.connect(lambda _: self._open_card_menu(face))

    def _pop_up(self, under: QWidget, fill: Callable[[QMenu, Challenge], object]) -> None:
        # The menu is the panel's, because what it does can replace the widget that opened it.
        if challenge := self._shown_now():
            pop_up(self, lambda menu: fill(menu, challenge), under.mapToGlobal(under.rect().bottomLeft()))

    def _shown_now(self) -> Challenge | None:
        state = self._table.own_state
        return next((one for one in state.prepared if one.id == self._prepared_id), state.challenge)

    def _open_card_menu(self, face: CardFace) -> None:
        self._pop_up(face, lambda menu, shown: menus.card_menu(menu, self.do, self._table, shown, face.card))

    def _row_end(self, one: view.RowView, name: DisplayText) -> QWidget:
        button = Button("", look="quiet", icon="plus")
        button.clicked.connect(
            lambda: self._pop_up(button, lambda menu, shown: menus.row_menu(menu, self.do, shown, one.id))
        )
        words = tr("Add a card, or change the row")
        set_name_and_hint(button, join((words, name)), words)
        return button

    def _fill_challenge_menu(self, menu: QMenu) -> None:
        if challenge := self._shown_now():
            menus.challenge_menu(menu, self.do, self._table, challenge, self._look_at)

    def _vote(self) -> None:
        workspace, table = self._context.workspace, self._table
        dialog = SurpassDialog(
            self.window(),
            view.of_challenge(variant_of(workspace, self._campaign_id), table, board.running(table)),
            lambda answers: ActionRun(
                workspace, self._game.id, "challenge_surpass", self._campaign_id, None, answers
            ).run(),
            self._context.flag(REAL_DICE),
        )
        if dialog.run():
            self.verdict.dice.setFocus()
