"""`export`: a character, a campaign, its log or its rules to a file."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from core.cli.opening import opened
from core.cli.output import complain, show
from core.exchange import exporting
from core.exchange.cartable.rules import TOML
from core.exchange.cartable.writer import salvaged_campaign
from core.exchange.exporting import export_rules
from core.exchange.for_gm import export_for_gm
from core.exchange.for_players import export_for_players
from core.model.definition import Definition
from core.model.documents import AnyCharacter, Character
from core.model.errors import Refusal
from core.model.text import DisplayText, tr
from core.play.roster.lookup import find_character_or_campaign
from core.play.rulebooks import draft_of, find_rulebook
from core.storage.library import LogScope
from core.workspace import Workspace

_PRIVATE_PAGES = tr("The diary’s private pages were left out: --secrets includes them.")


def export(arguments: Namespace) -> None:
    path = Path(arguments.out)
    with opened(arguments) as workspace, workspace.library.salvaging():
        if path.suffix.lower() == TOML:
            export_rules(workspace, _rules_named(workspace, arguments.character), path)
            show(exporting.exported_message(path))
            return
        found = find_character_or_campaign(workspace, arguments.character)
        if arguments.for_gm:
            if not isinstance(found, Character):
                raise Refusal(tr("--for-gm takes a character, not a campaign."))
            _report(export_for_gm(workspace, found, path), exporting.exported_message(path))
        elif arguments.for_players:
            subject = found if isinstance(found, Character) else workspace.campaign(found.id)
            _report(export_for_players(workspace, subject, path), exporting.exported_message(path))
        elif isinstance(found, Character):
            _export_character(workspace, found, path, arguments.secrets)
        else:
            _export_campaign(workspace, found.id, path, arguments.secrets)


def _rules_named(workspace: Workspace, wanted: str) -> Definition:
    """Those of that id, or else those that the character or the campaign of that name plays by."""
    if rulebook := find_rulebook(workspace, wanted):
        return rulebook.rules
    found = find_character_or_campaign(workspace, wanted)
    holder = found if isinstance(found, Character) else workspace.campaign(found.id)
    return draft_of(workspace, workspace.rules_holder(holder) or holder)


def _export_character(workspace: Workspace, character: AnyCharacter, path: Path, secrets: bool) -> None:
    done = exporting.exported_message(path)
    if path.suffix.lower() in exporting.CARTABLE:
        notes = exporting.export_character(workspace, character, path, secrets)
        withheld = not secrets and exporting.has_private_pages(workspace, character)
        _report(notes, done, _PRIVATE_PAGES if withheld else "")
    elif path.suffix.lower() == exporting.MARKDOWN:
        exporting.export_markdown(workspace, character, path)
        _report((), done)
    else:
        raise Refusal(tr("{file}: a character is exported to a .cartable or .md file.", file=path))


def _export_campaign(workspace: Workspace, campaign_id: str, path: Path, secrets: bool) -> None:
    campaign, _ = salvaged_campaign(workspace, campaign_id)
    if path.suffix.lower() in exporting.CARTABLE:
        notes = exporting.export_campaign(workspace, campaign, path, secrets=secrets)
        withheld = not secrets and exporting.has_private_pages(workspace, campaign)
        _report(notes, exporting.exported_message(path, campaign), _PRIVATE_PAGES if withheld else "")
    elif path.suffix.lower() in (exporting.MARKDOWN, exporting.CSV):
        notes = exporting.export_log(workspace, LogScope(campaign_id), campaign.name, path, secrets=secrets)
        _report(notes, exporting.exported_message(path, campaign if secrets else None))
    else:
        raise Refusal(
            tr("{file}: a campaign is exported to a .cartable file, and its log to .md or .csv.", file=path)
        )


def _report(problems: Sequence[DisplayText], *lines: DisplayText) -> None:
    for problem in problems:
        complain(problem)
    for line in filter(None, lines):
        show(line)
