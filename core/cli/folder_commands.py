"""`share`, `join` and `sync`: a table that stays in step through a folder."""

import json
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from core.cli.opening import opened
from core.cli.output import BAD_INPUT, complain, show
from core.exchange.cartable.reader import read_file
from core.exchange.disk import not_written
from core.exchange.importing import import_file, left_aside, refusal_of
from core.exchange.shared_folder import exchanging, receiving, sharing
from core.exchange.shared_folder.outcomes import Outcome
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, EditedKind
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.play.roster.lookup import find_campaign, find_character
from core.storage.links_table import FolderLink
from core.workspace import Workspace


def share(arguments: Namespace) -> int:
    folder, directory = Path(arguments.folder), Path(arguments.invitations or ".")
    with opened(arguments) as workspace:
        campaign = find_campaign(workspace, arguments.campaign)
        again = [find_character(workspace, name) for name in arguments.invite]
        if arguments.invitations is None:
            if again or not sharing.links_of(workspace, campaign.id):
                raise Refusal(tr("Say where to write the invitations, with --invitations."))
            sharing.move(workspace, campaign.id, folder)
            return _exchange(workspace)
        sharing.check_apart(directory, folder)
        sharing.share(workspace, campaign.id, folder)
        for character in again:
            sharing.invite(workspace, character.id)
        try:
            directory.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise not_written(directory, error) from error
        for path, character in sharing.write_invitations(workspace, campaign.id, directory).items():
            show(tr("{field}: {change}", field=excerpt(shown_name(character.name)), change=path))
        show(tr("Give each invitation to its player alone."))
        return _exchange(workspace)


def withdraw(arguments: Namespace) -> int:
    with opened(arguments) as workspace:
        sharing.withdraw(workspace, find_character(workspace, arguments.character).id)
        return _exchange(workspace)


def join_table(arguments: Namespace) -> int:
    path, folder = Path(arguments.invitation), Path(arguments.folder)
    with opened(arguments) as workspace:
        try:
            contents = read_file(workspace.games, path)
        except Refusal as refusal:
            raise refusal_of(path, refusal) from refusal
        link = sharing.check_joining(workspace, contents, folder)
        imported = import_file(workspace, path, contents=contents)
        sharing.join(workspace, contents, folder)
        for line in (imported.headline, *imported.notes):
            show(line)
        if sharing.table_near(folder, link.directory) != folder:
            show(tr("The GM’s files are not in {folder} yet. Check that it is the right one.", folder=folder))
        return _exchange(workspace)


def sync(arguments: Namespace) -> int:
    with opened(arguments) as workspace:
        return _exchange(workspace, arguments.json)


def _name(workspace: Workspace, kind: EditedKind, document_id: str) -> str:
    header = workspace.library.header(kind, document_id)
    return header.name if header else ""


def _exchange(workspace: Workspace, as_json: bool = False) -> int:
    """Makes one exchange, and prints where each campaign stands."""
    outcomes, rows = exchanging.exchange(workspace), []
    for campaign_id in dict.fromkeys(one.campaign for one in outcomes):
        links, name = sharing.links_of(workspace, campaign_id), _name(workspace, CAMPAIGN, campaign_id)
        own = [one for one in outcomes if one.campaign == campaign_id]
        away, role = any(one.away for one in own), "gm" if links[0].gm else "player"
        characters = [_standing(workspace, link, own) for link in links]
        rows.append(
            {"id": campaign_id, "name": name, "role": role, "folder": links[0].folder, "away": away}
            | {"characters": characters}
        )
        if not as_json:
            state = (
                tr("{folder} cannot be reached just now", folder=links[0].folder) if away else links[0].folder
            )
            show(tr("{field}: {change}", field=excerpt(shown_name(name)), change=state))
            for link in links:
                for line in (
                    _in_words(workspace, link),
                    *(f"  {one}" for one in _conflicts(workspace, link)),
                ):
                    show(f"  {line}")
    if as_json:
        print(json.dumps(rows))
    elif not rows:
        show(tr("No campaign is shared."))
    problems = dict.fromkeys(str(one.problem) for one in outcomes if one.problem)
    for problem in problems:
        complain(problem)
    return BAD_INPUT if problems else 0


def _standing(workspace: Workspace, link: FolderLink, outcomes: list[Outcome]) -> dict[str, object]:
    return {
        "id": link.character,
        "name": _name(workspace, CHARACTER, link.character),
        "withdrawn": link.withdrawn,
        "heard": link.heard or None,
        "received": any(one.character == link.character and not one.change.is_empty for one in outcomes),
        "conflicts": link.waiting,
    }


def _in_words(workspace: Workspace, link: FolderLink) -> DisplayText:
    state = tr("invitation withdrawn") if link.withdrawn else tr("nothing received yet")
    if link.heard and not link.withdrawn:
        state = tr("last received {when}", when=time.strftime("%Y-%m-%d %H:%M", time.localtime(link.heard)))
    waiting = trn("{n} conflict waits", "{n} conflicts wait", link.waiting) if link.waiting else ""
    name = excerpt(shown_name(_name(workspace, CHARACTER, link.character)))
    return tr("{field}: {change}", field=name, change=join((state, waiting), ", "))


def _conflicts(workspace: Workspace, link: FolderLink) -> list[DisplayText]:
    with suppress(Refusal):
        parts = receiving.conflicts_of(workspace, link).comparison.parts if link.waiting else ()
        return [left_aside(part.title, line, True) for part in parts for line in part.lines if line.waits]
    return []
