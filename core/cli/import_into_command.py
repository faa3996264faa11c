"""`import --into`: pages from Markdown, and characters who join a campaign."""

from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from core.cli.library_commands import BAD_INPUT, complain, one_line, opened
from core.model.documents import AnyCampaign, Character
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.text import excerpt, tr
from core.workspace import Workspace


def import_into(arguments: Namespace) -> int:
    from core.exchange.importing import refusal_of
    from core.exchange.markdown_folder.files import is_markdown
    from core.exchange.markdown_folder.importing import import_pages
    from core.play.roster.lookup import find_campaign

    paths, refusals = list(map(Path, arguments.files)), []
    with opened(arguments) as workspace:
        campaign = find_campaign(workspace, arguments.into)
        # Characters come first, so that pages can link to them.
        for path in (one for one in paths if not is_markdown(one)):
            try:
                _join(Workspace(workspace.library), campaign, path, not arguments.replace)
            except Refusal as refusal:
                refusals.append(refusal)
        try:
            if notes := list(filter(is_markdown, paths)):
                imported = import_pages(
                    Workspace(workspace.library), campaign.id, notes, is_public=lambda _: arguments.public
                )
                print(one_line(imported.headline))
                for note in imported.notes:
                    print(" ", one_line(note))
                refusals += [refusal_of(path, Refusal(why)) for path, why in imported.refused]
        except Refusal as refusal:
            refusals.append(refusal)
    for one in refusals:
        complain(one)
    return BAD_INPUT if refusals else 0


def _join(workspace: Workspace, campaign: AnyCampaign, path: Path, merge: bool) -> None:
    from core.exchange.cartable.reader import read_file
    from core.exchange.importing import import_file, refusal_of
    from core.play.roster.roster import move_character

    try:
        contents = read_file(workspace.games, path)
        own = contents.for_players and len(contents.characters) == 1
        main = contents.characters[0] if own else contents.main
        if not isinstance(main, Character):
            raise Refusal(tr("it holds a campaign; import it without --into"))
        if main.game != campaign.game:
            raise Refusal(tr("its character is of another game than “{name}”", name=excerpt(campaign.name)))
    except Refusal as refusal:
        raise refusal_of(path, refusal) from refusal
    if own and contents.main.id != campaign.id:
        # A player's own file, from another campaign: only the character and the diary come.
        alone = replace(main, campaign=None)
        contents = replace(
            contents, campaign=None, characters=(alone,), pages=contents.pages_of(main), log=()
        )
    imported = import_file(workspace, path, merge, contents)
    joining = workspace.find(CHARACTER, main.id if own else imported.id)
    if joining and not workspace.problem:
        move_character(workspace, joining.id, campaign.id)
    if workspace.problem:
        raise refusal_of(path, workspace.problem)
    print(one_line(tr("{field}: {change}", field=path, change=imported.headline)))
    for note in imported.notes:
        print(" ", one_line(note))
