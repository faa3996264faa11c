"""Puts the page together. It is written from `core.public` alone."""

from collections.abc import Sequence
from math import isqrt
from pathlib import Path

import resources
from core.exchange.cartable.writer import pictures_of, readable_pages
from core.exchange.exporting import write_export
from core.exchange.phone.markup import Html, dots, filled, icon, tag, together
from core.exchange.phone.notebook import PageCards, picture
from core.exchange.phone.sheet import SheetCards, aid_card, card, how_to_read, labelled
from core.model.documents import AnyCampaign, AnyCharacter, Character, Clock, Page, shown_name
from core.model.pictures import for_a_phone
from core.model.progress import Progress, counted
from core.model.text import DisplayText, agreeing, join, language, tr
from core.model.titles import titled
from core.public.campaign import OwnCharacter, PublicCampaign, own_character, public_campaign
from core.public.late_secrets import held_back
from core.public.recap import last_recap
from core.rules.banner import band_colour, shades
from core.rules.game import AnyGame, AnyTable
from core.rules.table import Table
from core.storage.backup_files import shown_date
from core.workspace import Workspace

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
# The pictures share this many pixels, so that the file stays small enough for a message.
_ALL_PIXELS = 36_000_000
_LONGEST_SIDE, _PORTRAIT_SIDE = 1000, 192


def export_phone_page(
    workspace: Workspace, subject: AnyCampaign | AnyCharacter, path: Path, progress: Progress
) -> tuple[DisplayText, ...]:
    """For one character's player, or for the whole table with no sheet. Returns what had to be left out."""
    own = own_character(workspace, subject) if isinstance(subject, Character) else None
    campaign = workspace.table(actor_id=subject.id).campaign if own else subject
    with workspace.library.salvaging():
        known = public_campaign(workspace, campaign.id, ()) if campaign else None
        notes = list(held_back(workspace, campaign.id)) if campaign else []
        for owner in filter(None, (campaign, own.character if own else None)):
            readable_pages(workspace, owner, notes)
        content = _page(workspace, subject, known, own, notes, progress)
    write_export(workspace, path, content, progress)
    return tuple(notes)


def _page(
    workspace: Workspace,
    subject: AnyCampaign | AnyCharacter,
    known: PublicCampaign | None,
    own: OwnCharacter | None,
    notes: list[DisplayText],
    progress: Progress,
) -> bytes:
    """`known` and `own` are what players may see of `subject`. Damaged pictures are named in `notes`."""
    game, character = workspace.game_of(subject), own.character if own else None
    campaign = known.campaign if known else None
    table: AnyTable = Table(campaign, (character,), character.id) if character else Table(campaign)
    notebook, diary = known.pages if known else (), own.diary if own else ()
    recap = last_recap(workspace, campaign or subject)
    pages = {one.id: one for one in filter(None, (*notebook, *diary, recap))}
    cards = PageCards(list(pages.values()), _pictures(workspace, list(pages.values()), notes, progress))
    if recap:
        notebook, diary = (tuple(one for one in some if one.id != recap.id) for some in (notebook, diary))
    with agreeing(character.agreement if character else "neutral"):
        sheet = SheetCards(game, table, pages).html() if character else Html()
        aids = together(*map(aid_card, game.play_aids(table)))
        banner = _banner(workspace, game, table, notes)
    parts = (
        ("sheet", "user", tr("Sheet"), together(how_to_read(sheet), sheet)),
        ("table", "clock", tr("The table"), _in_common(game, campaign) if campaign else ""),
        ("recap", "scroll-text", tr("Recap"), cards.card(recap) if recap else ""),
        ("notebook", "book-open", tr("Notebook"), cards.with_contents(notebook, "notebook")),
        ("diary", "notebook-pen", tr("Diary"), cards.with_contents(diary, "diary")),
        ("rules", "dices", tr("Rules"), aids),
    )
    shown = [one for one in parts if one[-1]]
    tabs = (tag("a", icon(sign), tag("span", name), href=f"#{key}") for key, sign, name, _ in shown)
    sections = (tag("section", tag("h2", name), html, id=key) for key, _, name, html in shown)
    made = join(("Cartable", shown_date(workspace.now())))
    body = tag("body", banner, tag("nav", *tabs), tag("main", *sections), tag("footer", made))
    title = join(shown_name(one.name) for one in (character, campaign) if one)
    return f"<!DOCTYPE html>\n{tag('html', _head(game, title), body, lang=language())}\n".encode()


def _head(game: AnyGame, title: DisplayText) -> Html:
    colours = {"light": game.accent[0], "dark": game.accent[1], "band": band_colour(game)}
    colours |= {f"shade{number}": one for number, one in enumerate(shades(game), 1)}
    variables = "".join(f"--{name}:{one};" for name, one in colours.items())
    style = (resources.FOLDER / "phone" / "page.css").read_text(encoding="utf-8")
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        # An iPhone would make links of what looks like a number or an address.
        tag("meta", name="format-detection", content="telephone=no, date=no, address=no, email=no"),
        tag("title", title),
        tag("style", f":root{{{variables}}}\n", Html(style)),
    )


def _banner(workspace: Workspace, game: AnyGame, table: AnyTable, notes: list[DisplayText]) -> Html:
    actor, campaign = table.actor, table.campaign
    lines: list[DisplayText] = [game.title]
    if campaign:
        lines = [shown_name(campaign.name), join((game.title, titled(campaign.titles, campaign.session)))]
    portrait = Html()
    if actor:
        player = join((tr("played by"), actor.player), " ") if actor.player else ""
        lines = [shown_name(actor.name), join((game.headline(actor.sheet), player)), lines[0]]
        for image in pictures_of(workspace, (actor,), notes).values():
            portrait = picture(for_a_phone(image, _PORTRAIT_SIDE, square=True), tr("Portrait"))
    words = tag("div", tag("h1", lines[0]), *(filled("p", one) for one in lines[1:]))
    return tag(f"header.banner.{game.banner.motif}", portrait, words)


def _pictures(
    workspace: Workspace, pages: Sequence[Page], notes: list[DisplayText], progress: Progress
) -> dict[str, bytes]:
    """By the id of their page. A map has four shares of the pixels, since it is read by zooming in."""
    scales = {one.id: 2 if one.category == "map" else 1 for one in pages if one.picture}
    side = min(_LONGEST_SIDE, isqrt(_ALL_PIXELS // max(1, sum(one**2 for one in scales.values()))))
    return {
        page.id: for_a_phone(image, side * scales[page.id])
        for page in counted([one for one in pages if one.picture], progress)
        for image in pictures_of(workspace, (page,), notes).values()
    }


def _in_common(game: AnyGame, campaign: AnyCampaign) -> Html:
    shared = (labelled(one.label, one.value) for one in game.at_table.in_common(campaign.state))
    clocks = together(*map(_clock, campaign.clocks))
    return together(clocks and card(tr("Clocks"), "clock", clocks), filled("section.card", *shared))


def _clock(clock: Clock) -> Html:
    name, steps = tag("div.name", shown_name(clock.name)), enumerate(clock.steps, 1)
    line = tag("div.line", name, tag("div.values", dots(clock.filled, clock.size)))
    return together(line, filled("ol.muted", *(filled("li", one, value=number) for number, one in steps)))
