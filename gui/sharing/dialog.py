"""“Share with the table”: starts the sharing of a campaign, then shows how it goes."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.exchange.cartable.format import SUFFIX
from core.exchange.exporting import player_files
from core.exchange.shared_folder import sharing
from core.model.documents import AnyCharacter
from core.model.errors import Refusal
from core.model.progress import Progress
from core.model.text import DisplayText, join, tr, trn
from core.play.roster.players_copy import runs_campaign
from core.play.roster.roster import named
from core.storage.links_table import FolderLink
from core.workspace import Workspace
from gui.context import Context
from gui.files import file_dialogs
from gui.files.background import in_background
from gui.files.exporting import CARTABLE_FILE
from gui.recovery.item_list import shown_moment
from gui.sharing.exchanges import exchanges_of
from gui.sharing.joining import FolderDialog
from gui.sharing.status import state_of
from gui.style import theme
from gui.widgets import screen_reader
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.icons import Icon
from gui.widgets.labels import Label, set_hint, set_name_and_hint, small
from gui.widgets.layouts import column, framed, row
from gui.widgets.windows.dialogs import Dialog, ask, inform

_TITLE = tr("Share with the table")


def _news_of(link: FolderLink | None) -> DisplayText:
    if link is None:
        return tr("No invitation yet")
    if link.withdrawn:
        return tr("Invitation withdrawn")
    return tr("Last heard from {when}", when=shown_moment(link.heard)) if link.heard else tr("No news yet")


class _PlayerRow(QWidget):
    def __init__(
        self, character: AnyCharacter, save: Callable[[], object], withdraw: Callable[[], object]
    ) -> None:
        super().__init__()
        name, self.news = named(character), small()
        self.save = Button(tr("Invitation…"), save, "small")
        self.withdraw = Button(tr("Withdraw…"), withdraw, "small")
        set_name_and_hint(self.save, tr("Save the invitation of {name}…", name=name))
        set_name_and_hint(self.withdraw, tr("Withdraw the invitation of {name}…", name=name))
        who = Label(join((name, character.player), " · "), font=theme.font(bold=True))
        self.setLayout(row((framed(column(who, self.news, gap=0)), 1), self.save, self.withdraw))
        # The news would be read out with no name. The buttons say both.
        screen_reader.keep_from_preamble(self)


class SharingDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, campaign_id: str) -> None:
        super().__init__(parent, _TITLE, 600)
        self.setProperty("follows_changes", True)
        self._context, self._workspace, self._campaign_id = context, context.workspace, campaign_id
        self._gm = runs_campaign(self._workspace, campaign_id)
        self._links: list[FolderLink] = []
        theme.set_game(self, self._workspace.game_of(self._workspace.campaign(campaign_id)))
        introduction = tr(
            "Choose a folder that your table already shares: in Dropbox, Drive, Nextcloud, Syncthing, "
            "or on a USB stick.\n\nGive each player their invitation, which they open in Cartable.\n\n"
            "Sheets, rolls and the pages that you have shown then travel by themselves, and each player "
            "can read only what is meant for them."
        )
        self._introduction = Label(introduction, wrap=True)
        self._advice = Label(font=theme.font(bold=True), wrap=True)
        self._folder, self._state = Label(), small()
        self._change = Button(tr("Change the folder…"), self._trying(self._choose_folder), "small")
        where = framed(column(self._folder, self._state, gap=0))
        self._place = card(row(Icon("folder-sync"), (where, 1), self._change))
        self._players = sharing.players_characters(self._workspace, campaign_id) if self._gm else []
        self.rows = {
            one.id: _PlayerRow(
                one, self._trying(partial(self._save_one, one)), self._trying(partial(self._withdraw, one))
            )
            for one in self._players
        }
        self._gm_news = small()
        table = framed(column(Label(tr("The table"), font=theme.font(bold=True)), self._gm_news, gap=0))
        self._people = card(*self.rows.values(), table, gap=theme.GAP)
        table.setHidden(self._gm)
        self.body.addLayout(column(self._introduction, self._advice, self._place, self._people))
        self.body.addStretch(1)
        leaving = tr("Stop sharing…") if self._gm else tr("Leave the table…")
        self._stop = self.add_tool(leaving, self._trying(self._stop_sharing))
        self._send = self.add_button(tr("Send now"), lambda: exchanges_of(context).send_now())
        self.add_button(tr("Close"), self.reject)
        self._main = self.add_button("", self._trying(self._go_on), primary=True)
        self._main.setVisible(self._gm)
        context.sharing_changed.connect(self._refresh)
        self._refresh()

    def _trying(self, action: Callable[[], object]) -> Callable[[], None]:
        def attempt() -> None:
            self.error.tell("")
            try:
                action()
            except Refusal as refusal:
                self.refuse(refusal.reason)
            self._refresh()

        return attempt

    def _refresh(self) -> None:
        with suppress(Refusal):
            self._links = sharing.links_of(self._workspace, self._campaign_id)
        links = {link.character: link for link in self._links}
        self._introduction.setVisible(not links)
        in_touch = any(self._gm or not link.withdrawn for link in self._links)
        self._place.setVisible(bool(links))
        self._people.setVisible(in_touch)
        self.set_button_visible(self._stop, bool(links))
        self.set_button_visible(self._send, in_touch)
        self._main.set_words(tr("Save the invitations…") if links else tr("Choose the folder…"))
        self._advice.setVisible(bool(self._advice.text()))
        if links:
            self._show_news(links)
        if self.isVisible():
            self.fit()

    def _show_news(self, links: Mapping[str, FolderLink]) -> None:
        exchanges = exchanges_of(self._context)
        self._folder.setText(self._links[0].folder)
        set_hint(self._change, self._links[0].folder)
        if exchanges.links_of(self._campaign_id):
            self._state.tell(join(state_of(exchanges, self._campaign_id), "\n"))
        self._gm_news.tell("" if self._gm else _news_of(self._links[0]))
        for character_id, shown in self.rows.items():
            link = links.get(character_id)
            shown.news.tell(_news_of(link))
            set_hint(shown.save, _news_of(link))
            shown.withdraw.setEnabled(bool(link and not link.withdrawn))

    def _advise(self, words: DisplayText) -> None:
        self._advice.tell(words)
        screen_reader.speak(self, str(words))
        exchanges_of(self._context).send_now()

    def _go_on(self) -> None:
        (self._save_all if self._links else self._choose_folder)()

    def _choose_folder(self) -> None:
        move = partial(sharing.move, self._workspace, self._campaign_id)
        if not self._gm:
            dialog = FolderDialog(self, tr("Change the folder"), self._links[0].directory, move)
            if dialog.run():
                self._advise(dialog.remark)
        elif (folder := file_dialogs.shared_folder(self)) and self._links:
            move(folder)
            self._advise(tr("If this is another folder, each player must choose it too."))
        elif folder:
            sharing.share(self._workspace, self._campaign_id, folder)
            self._advise(tr("Now save the invitations, somewhere other than the shared folder."))

    def _save_all(self) -> None:
        title = tr("Save the invitations")
        if (folder := file_dialogs.folder_to_fill(self._context, self, title, tr("Save here"))) is None:
            return
        sharing.check_apart(folder, Path(self._links[0].folder))
        for character_id in self.rows.keys() - {link.character for link in self._links}:
            sharing.invite(self._workspace, character_id)
        withdrawn = {link.character for link in self._links if link.withdrawn}
        files = player_files(self._workspace, self._campaign_id, folder, [])
        if file_dialogs.may_replace(self, title, [path for path in files if files[path].id not in withdrawn]):
            self._write(
                lambda source, progress: sharing.write_invitations(
                    source, self._campaign_id, folder, progress
                )
            )

    def _save_one(self, character: AnyCharacter) -> None:
        title = tr("Save the invitation")
        path = file_dialogs.file_to_write(self._context, self, title, character.name, CARTABLE_FILE, SUFFIX)
        if path is None:
            return
        sharing.check_apart(path, Path(self._links[0].folder))
        sharing.invite(self._workspace, character.id)

        def write(source: Workspace, progress: Progress) -> list[Path]:
            sharing.write_invitation(source, character.id, path, progress)
            return [path]

        self._write(write)

    def _write(self, write: Callable[[Workspace, Progress], Collection[Path]]) -> None:
        written = in_background(self._context, self, tr("Saving the invitations…"), write)
        self._workspace.poll()
        if written:
            words = trn(
                "The invitation is in {folder}. Give it to that player alone, in a private message.",
                "The {n} invitations are in {folder}. Give each player their own, in a private message.",
                len(written),
                folder=next(iter(written)).parent,
            )
            self._advise(words)

    def _withdraw(self, character: AnyCharacter) -> None:
        title = tr("Withdraw the invitation of {name}?", name=named(character))
        effect = tr("They keep what they have, but nothing goes either way until you invite them again.")
        if ask(self, title, effect, [tr("Withdraw")]) is not None:
            sharing.withdraw(self._workspace, character.id)
            self._advise("")

    def _stop_sharing(self) -> None:
        if self._gm:
            title, answer = tr("Stop sharing?"), tr("Stop sharing")
            effect = tr("Everyone keeps what they have. To start again, you will give new invitations.")
        else:
            title, answer = tr("Leave the table?"), tr("Leave the table")
            effect = tr("You keep what you have. To come back, open your invitation again.")
        if ask(self, title, effect, [answer]) is not None:
            exchanges_of(self._context).interrupt()
            sharing.stop(self._workspace, self._campaign_id)
            self._advise("")
            self.accept()


def show_sharing(context: Context, parent: QWidget, campaign_id: str) -> None:
    if runs_campaign(context.workspace, campaign_id) or sharing.links_of(context.workspace, campaign_id):
        SharingDialog(context, parent, campaign_id).run()
    else:
        gm = context.workspace.game_of(context.workspace.campaign(campaign_id)).gm
        inform(parent, _TITLE, tr("Ask {gm} for your invitation, then drop it on this window.", gm=gm))
