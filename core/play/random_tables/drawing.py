"""Drawing from a random table, and logging the result in secret."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.definition import InBoth, Words, shown
from core.model.documents import Page
from core.model.errors import Refusal
from core.model.log.entry import DRAWN, AnyEntry, Draw, DrawFault
from core.model.log.plain_roll import PlainRoll
from core.model.markdown import links
from core.model.markdown.blocks import Span, part_of
from core.model.text import excerpt, fold, tr
from core.play.log.new_entries import new_entry
from core.play.log.visibility import is_known
from core.play.notebook.notebook import target_of, with_titles_linked
from core.play.random_tables.reading import RandomTable, read_table
from core.play.roster.players_copy import runs_campaign
from core.play.roster.roster import named
from core.rules.dice import FaceSource, random_source
from core.rules.formula_parser import parse
from core.workspace import Workspace

# Of one draw: how deep tables lead to tables, how many throws it keeps, and its result's characters.
MAX_DEPTH, MAX_THROWS, MAX_RESULT = 10, 100, 2000
# How many times in a row the dice may fall between the rows.
MAX_TRIES = 500
# Neither the road "D12" nor "R2-D2" is dice, and a dash between spaces is no minus.
_DICE = re.compile(
    r"(?<![\w'’])(?<![^\W\d]-)(?:[0-9]+[dD]|d)(?:[0-9]+|%)(?:k[hl][0-9]*)?"
    r"(?:(?:\s?[+−×*]\s?|[x-]|\sx\s)(?:[0-9]*[dD])?[0-9]+(?:[ \xa0\u202f]000)*)*"
)
_CUT = "…"


def table_of(workspace: Workspace, page: Page, with_secrets: bool = True) -> RandomTable:
    texts = (page.text, page.gm_text if with_secrets else "")
    return read_table(*(with_titles_linked(workspace, page, text) for text in texts))


class _Drawing:
    """One draw, with those that its row calls for. What cannot be drawn is written "…"."""

    def __init__(self, workspace: Workspace, source: FaceSource, from_diary: bool) -> None:
        self._workspace, self._source, self._from_diary = workspace, source, from_diary
        self._tables: dict[str, RandomTable] = {}
        self.throws: list[PlainRoll] = []
        self.fault: DrawFault = ""

    def _failed(self, fault: DrawFault) -> str:
        self.fault = self.fault or fault
        return _CUT

    def result(self, page: Page, depth: int = 1) -> str:
        if depth > MAX_DEPTH or len(self.throws) >= MAX_THROWS:
            return self._failed("limit")
        if page.id not in self._tables:
            # A diary is a player's, who reads of a campaign's table what the other players do.
            is_own = not (self._from_diary and page.campaign)
            is_read = is_own or is_known(self._workspace, page.id)
            self._tables[page.id] = table_of(self._workspace, page, is_own) if is_read else RandomTable()
        table = self._tables[page.id]
        if table.dice is None:
            return self._failed("empty")
        for _ in range(MAX_TRIES):
            thrown = table.dice.roll(self._source)
            if row := table.by_total.get(thrown.total):
                self.throws.append(thrown)
                words = "".join(self._words(span, depth) for span in part_of(row.spans, 0, MAX_RESULT + 1))
                return words if len(words) <= MAX_RESULT else words[: MAX_RESULT - 1] + self._failed("limit")
        return self._failed("gaps")

    def _words(self, span: Span, depth: int) -> str:
        if not (target_id := links.id_at(span.address)):
            return span.text if span.code else _DICE.sub(self._thrown, span.text)
        target = target_of(self._workspace, target_id)
        if isinstance(target, Page) and target.category == "table":
            return self.result(target, depth + 1)
        # As in a page that players read, a hidden page's new name stays out of it.
        follows_name = not span.address.endswith(links.OWN_WORDS) and is_known(self._workspace, target_id)
        if target and follows_name and target.name.strip():
            return links.Link(target_id, span.text).cased(target.name)
        return span.text

    def _thrown(self, found: re.Match[str]) -> str:
        """What looks like dice, but cannot be thrown, stays as it is written."""
        try:
            formula = parse("".join(found[0].split()))
        except Refusal:
            return found[0]
        if len(self.throws) >= MAX_THROWS:
            return self._failed("limit")
        self.throws.append(formula.roll(self._source))
        return str(self.throws[-1].total)


def _drawn(workspace: Workspace, page: Page, blank: AnyEntry, source: FaceSource | None) -> AnyEntry:
    drawing = _Drawing(workspace, source or random_source(), from_diary=page.character is not None)
    result = drawing.result(page).replace("\n", " ").strip()
    return replace(blank, stake=result, draw=Draw(page.id, page.name, tuple(drawing.throws), drawing.fault))


def _blank(workspace: Workspace, game_id: str, campaign_id: str | None, actor_id: str | None) -> AnyEntry:
    table = workspace.table(campaign_id, actor_id)
    return replace(new_entry(workspace, game_id, table), event=DRAWN, secret=table.campaign is not None)


def draw(workspace: Workspace, page: Page, source: FaceSource | None = None) -> AnyEntry:
    """Logs a draw, as one Undo, and returns its entry. `source` gives the faces, in reading order."""
    if table_of(workspace, page).dice is None:
        raise Refusal(tr("“{name}” has no row to draw.", name=named(page)))
    entry = _drawn(workspace, page, _blank(workspace, page.game, page.campaign, page.character), source)
    label = tr("Draw from “{name}”", name=named(page))
    workspace.apply(Change(label, patches_between(None, entry), happened=True, cause="event"))
    return entry


def _titled(workspace: Workspace, cause: AnyEntry, title: Words) -> Page | None:
    """In the campaign's notebook, then in a player's own diary. Either language's title will do."""
    spellings = (title.en, title.fr) if isinstance(title, InBoth) else (title,)
    wanted = [fold(one).split() for one in spellings if one.strip()]
    owners = (cause.campaign, None if runs_campaign(workspace, cause.campaign) else cause.character)
    # A notebook that cannot be read must not block a roll.
    with suppress(Refusal):
        for owner_id in filter(None, owners):
            for listed in workspace.listed_pages(owner_id):
                if listed.category == "table" and fold(listed.name).split() in wanted:
                    return workspace.read_pages([listed])[0]
    return None


def following(
    workspace: Workspace, cause: AnyEntry, titles: Iterable[Words], source: FaceSource | None = None
) -> Iterator[Patch]:
    """The patches that log the draws which a roll or an event calls for. A missing table is logged too."""
    for number, title in enumerate(titles, 1):
        blank = _blank(workspace, cause.game, cause.campaign, None if cause.campaign else cause.character)
        at = max(blank.at, cause.at) + number * 1e-3
        blank = replace(blank, follows=cause.id, at=at, session=cause.session, scene=cause.scene)
        if page := _titled(workspace, cause, title):
            entry = _drawn(workspace, page, blank, source)
        else:
            at_home = cause.campaign and not runs_campaign(workspace, cause.campaign)
            draw = Draw(None, excerpt(shown(title), 200), fault="unshared" if at_home else "missing")
            entry = replace(blank, draw=draw)
        yield from patches_between(None, entry)
