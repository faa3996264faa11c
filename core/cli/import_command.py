"""`import`: characters and campaigns from files. With `--into`, pages and characters join a campaign."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from core.cli.opening import opened
from core.cli.output import BAD_INPUT, complain, show
from core.exchange.cartable.reader import read_file
from core.exchange.importing import ImportResult, Outcome, import_file, refusal_of
from core.exchange.markdown_folder.files import TABLE_SUFFIXES, is_folder, is_markdown
from core.exchange.markdown_folder.importing import import_pages
from core.model.changes import Change
from core.model.documents import AnyCampaign, Character, Rulebook
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import DisplayText, excerpt, tr
from core.play.roster.lookup import find_campaign
from core.play.roster.roster import move_character
from core.play.rulebooks import changing, same_game
from core.storage import library_file
from core.workspace import Workspace


def import_files(arguments: Namespace) -> int:
    if arguments.public and arguments.into is None:
        raise Refusal(tr("--public is for Markdown, and needs a campaign: name it with --into."))
    paths, merge, refusals = list(map(Path, arguments.files)), not arguments.replace, []
    with opened(arguments) as first:
        campaign = None if arguments.into is None else find_campaign(first, arguments.into)
        markdown = [path for path in paths if campaign and is_markdown(path)]
        # Characters come first, so that pages can link to them.
        for path in (one for one in paths if one not in markdown):
            # A workspace for each file, so that a write which failed is not tried again with the next.
            workspace = Workspace(first.library)
            try:
                done = _join(workspace, campaign, path, merge) if campaign else _add(workspace, path, merge)
                if workspace.problem:
                    raise refusal_of(path, workspace.problem)
                _report(tr("{field}: {change}", field=path, change=done.headline), done.notes)
            except Refusal as refusal:
                refusals.append(refusal)
        try:
            if campaign and markdown:
                pages = import_pages(
                    Workspace(first.library), campaign.id, markdown, is_public=lambda _: arguments.public
                )
                _report(pages.headline, pages.notes)
                refusals += [refusal_of(path, Refusal(why)) for path, why in pages.refused]
        except Refusal as refusal:
            refusals.append(refusal)
    for one in refusals:
        complain(one.reason)
    return BAD_INPUT if refusals else 0


def _report(headline: DisplayText, notes: Sequence[DisplayText]) -> None:
    show(headline)
    for note in notes:
        show(f"  {note}")


def _add(workspace: Workspace, path: Path, merge: bool) -> ImportResult:
    try:
        if library_file.is_library(path):
            cause = tr("it is a whole library; “cartable-cli restore” puts it in this one’s place")
            raise refusal_of(path, Refusal(cause))
        try:
            contents = read_file(workspace.games, path)
        except Refusal as refusal:
            raise refusal_of(path, refusal) from refusal
        imported = import_file(workspace, path, merge, contents)
        hint = tr("It is also an invitation. To stay in step: cartable-cli join INVITATION FOLDER")
        return replace(imported, notes=(*imported.notes, hint)) if contents.invitation else imported
    except Refusal as refusal:
        if path.suffix.lower() in TABLE_SUFFIXES:
            hint = tr("a random table comes in as a page of a notebook: name its campaign with --into")
            raise refusal_of(path, Refusal(hint)) from refusal
        if path.suffix.lower() == ".md" or (is_folder(path) and any(path.rglob("*.md"))):
            hint = tr("Markdown comes in as pages of a notebook: name its campaign with --into")
            raise refusal_of(path, Refusal(hint)) from refusal
        raise


def _join(workspace: Workspace, campaign: AnyCampaign, path: Path, merge: bool) -> ImportResult:
    """Imports a character and moves it to that campaign, or makes a file's rules the campaign's."""
    try:
        contents = read_file(workspace.games, path)
        own = contents.for_players and len(contents.characters) == 1
        main = contents.characters[0] if own else contents.main
        if not isinstance(main, Character | Rulebook):
            raise Refusal(tr("it holds a campaign; import it without --into"))
        sent = workspace.games.under(main.game, contents.rulebook.rules if contents.rulebook else None)
        # Rules alone may be any game of a table's own: the campaign then plays that one.
        if main.game != campaign.game or not (
            isinstance(main, Rulebook) or same_game(sent, workspace.game_of(campaign))
        ):
            if isinstance(main, Rulebook):
                raise Refusal(tr("its rules are for another game than “{name}”", name=excerpt(campaign.name)))
            raise Refusal(tr("its character is of another game than “{name}”", name=excerpt(campaign.name)))
    except Refusal as refusal:
        raise refusal_of(path, refusal) from refusal
    if isinstance(main, Rulebook):
        change = Change(tr("Change the rules"), changing(workspace, campaign, main.rules), cause="import")
        workspace.apply(change)
        outcome: Outcome = "identical" if change.is_empty else "updated"
        return ImportResult(CAMPAIGN, campaign.id, campaign.name, outcome, change, contents.notes)
    if own and contents.main.id != campaign.id:
        # A player's own file, from another campaign: only the character and the diary come.
        alone = replace(main, campaign=None)
        contents = replace(
            contents, campaign=None, characters=(alone,), pages=contents.pages_of(main), log=(), rulebook=None
        )
    imported = import_file(workspace, path, merge, contents)
    joining = workspace.find(CHARACTER, main.id if own else imported.id)
    if joining and not workspace.problem:
        move_character(workspace, joining.id, campaign.id)
    return imported
