"""The recap of a game session, as a page: what players know in its text, and the rest in the GM's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from math import inf

from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.documents import AnyCampaign, AnyCharacter, Page, RecapSentence
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, PAGE
from core.model.log.entry import CLOCK_MOVED, AnyEntry
from core.model.markdown.blocks import Block, Span, text_of
from core.model.markdown.display import block_text, for_reading
from core.model.markdown.writer import write
from core.model.text import excerpt, say, tr
from core.model.titles import title_key
from core.model.values import MAX_TEXT
from core.play.log.remembering import recap_id, recap_ids, session_to_recap, titles_of
from core.play.log.visibility import is_public
from core.play.notebook.notebook import blank_page, check_room, owner_id_of, target_of
from core.play.words.log_text import Summarised, summarise
from core.play.words.sentences import about_each, moved_clocks
from core.play.words.session_changes import hand_edits, sheet_changes
from core.play.words.story import listed, story
from core.public.chat import as_chat_text
from core.public.late_secrets import check_no_late_secret, digests, seen_of_entry
from core.public.log import PublicEntry, public_entry, public_patches
from core.public.pages import public_page, public_text
from core.rules.game import NEW_SESSION
from core.storage.library import LogScope
from core.storage.search_words import query
from core.workspace import Workspace

# How many entries are enough to tell whether a game session is under way.
_RECENT = 200


def _entries(workspace: Workspace, scope: LogScope, session: int) -> list[AnyEntry]:
    """Those that count, oldest first."""
    found = workspace.whole_log(scope, query("", session), strict=True)
    own = (one for one in found if one.campaign == scope.campaign and (one.campaign or one.character))
    return [one for one in own if one.session == session and one.counts][::-1]


def _markdown(blocks: Sequence[Block]) -> str:
    """Cut after a paragraph, and saying so, if a page cannot hold it all."""
    text, cut = write(blocks), f"\n\n{say('The rest is in the log.')}"
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - len(cut)].rpartition("\n\n")[0] + cut


def _watched(
    workspace: Workspace, words: str, entries: Iterable[AnyEntry], character_ids: Sequence[str] = ()
) -> RecapSentence:
    """The words, with what players see now of the entries and the characters that they tell of."""
    sources: dict[str, str | tuple[int, ...]] = {}
    edited = {key: set[str | int]() for key in character_ids}
    for entry in entries:
        # An edit made by hand is given as an entry that has its character's id.
        if entry.id in edited:
            edited[entry.id].update(
                name for patch in public_patches(workspace, entry) for name in patch.path[1:2]
            )
        elif (seen := seen_of_entry(workspace, entry)) is not None:
            sources[entry.id] = seen
    return RecapSentence(words[:MAX_TEXT], sources | {key: digests(names) for key, names in edited.items()})


def _within_a_page(watched: Sequence[RecapSentence]) -> tuple[RecapSentence, ...]:
    """Less what starts past the end of a recap that was cut."""
    starts = accumulate((len(" ".join(one.words.split())) for one in watched), initial=0)
    return tuple(one for one, start in zip(watched, starts, strict=False) if start < MAX_TEXT)


def _moved(patches: Iterable[Patch]) -> set[str]:
    return {clock.id for patch in patches if patch.path == ("clocks",) for clock, _ in moved_clocks(patch)}


def _unseen(
    workspace: Workspace, seen: Iterable[tuple[AnyEntry, PublicEntry | None]]
) -> Iterator[Summarised]:
    """For the GM: the hidden entries and, of a public roll that moved a secret clock, its moves alone."""
    for entry, shown in seen:
        if not shown:
            yield entry, summarise(workspace.games, entry)
        elif not entry.event and _moved(entry.effects) - _moved(shown.clock_patches):
            yield (
                replace(entry, event=CLOCK_MOVED),
                replace(summarise(workspace.games, entry), note="", story=""),
            )


def _ends_something(workspace: Workspace, entry: AnyEntry) -> bool:
    return entry.event == NEW_SESSION and bool(summarise(workspace.games, entry).story)


def written_recap(workspace: Workspace, scope: LogScope, session: int) -> Page:
    """Written now from the log, and not stored. Each game session's always has the same id."""
    table = workspace.table(scope.campaign, None if scope.campaign else scope.character)
    if (owner := table.campaign or table.actor) is None:
        raise Refusal(tr("Choose a character first."))
    entries, titles = _entries(workspace, scope, session), titles_of(workspace, scope)
    # Reading out a recap is no part of the story.
    recaps = recap_ids(owner.id, session)
    seen = [(entry, public_entry(workspace, entry)) for entry in entries if entry.page not in recaps]
    # What a new game session brings to an end, as a contest, belongs to the one before.
    following = _entries(workspace, scope, session + 1)
    seen = [one for one in seen if not _ends_something(workspace, one[0])]
    seen += [(one, public_entry(workspace, one)) for one in following if _ends_something(workspace, one)]
    shown_pages = (target_of(workspace, entry.page) for entry in entries if entry.page)
    people = {page.id for page in shown_pages if PAGE.holds(page) and page.category == "person"}
    told: list[Summarised] = [(entry, shown) for entry, shown in seen if shown]
    public, sentences = story(workspace.games, told, titles, people)
    if not sentences:
        public, sentences = story(workspace.games, told, titles, people, every_roll=True)
    secret, _ = story(workspace.games, list(_unseen(workspace, seen)), {}, people)
    watched = [
        RecapSentence(title, {owner.id: digests([(key, title)])})
        for key, title in titles.items()
        if key.partition(".")[0] == title_key(session)
    ]
    watched += [_watched(workspace, text_of(one.spans), one.entries) for one in sentences]
    if entries:
        until = min((one.date for one in following), default=inf)
        # What the start of a game session refills is no news.
        changing = [one for one in entries if one.event != NEW_SESSION]
        changing = sorted(
            (*changing, *hand_edits(workspace, table, entries, until)), key=lambda one: one.date
        )
        in_view = [
            (one, list(public_patches(workspace, one))) for one in changing if is_public(workspace, one)
        ]
        known = sheet_changes(workspace, (patch for _, patches in in_view for patch in patches))
        lines = {ids: str(line) for ids, line in about_each(known).items()}
        for ids, line in lines.items():
            sources = (one for one, patches in in_view if any(patch.id in ids for patch in patches))
            watched.append(_watched(workspace, line, sources, ids))
        every = sheet_changes(workspace, (patch for one in changing for patch in (*one.costs, *one.effects)))
        untold = about_each({key: said for key, said in every.items() if said != known.get(key)})
        public += listed(tr("On the sheets"), map(Span, lines.values()))
        secret += listed(tr("On the sheets"), (Span(str(line)) for line in untold.values()))
    name = say("Recap of session {number}", number=session)
    if title := excerpt(titles.get(title_key(session), ""), 200):
        name = say("{field}: {change}", field=name, change=title)
    return replace(
        blank_page(workspace, owner, "note", name),
        id=recap_id(owner.id, session),
        text=_markdown(public),
        gm_text=_markdown(secret),
        recap_sentences=_within_a_page(watched),
    )


def kept_recap(workspace: Workspace, written: Page) -> Page | None:
    """The page that was made of this recap, with the edits made since."""
    page = target_of(workspace, written.id)
    return page if isinstance(page, Page) else None


def last_recap(workspace: Workspace, owner: AnyCampaign | AnyCharacter) -> Page | None:
    """For players: the kept page if they can read it, or else one written now. None with nothing to tell."""
    scope = LogScope(owner.id) if CAMPAIGN.holds(owner) else LogScope(character=owner.id)
    in_view = (one for one in workspace.whole_log(scope) if is_public(workspace, one))
    session = session_to_recap(list(islice(in_view, _RECENT)))
    page_id = recap_id(owner.id, session)
    kept = public_page(workspace, page_id) if scope.campaign else target_of(workspace, page_id)
    if isinstance(kept, Page):
        return kept
    written = written_recap(workspace, scope, session)
    text = public_text(workspace, written)
    return Page(id=page_id, game=owner.game, name=written.name, text=text) if text else None


def keep_recap(workspace: Workspace, written: Page) -> None:
    """Adds it to the notebook, or rewrites the texts of the page that is there: its history keeps the old."""
    stored = workspace.find(PAGE, written.id)
    if kept_recap(workspace, written) is None:
        check_room(workspace, owner_id_of(written), 1)
    after = written
    if stored:
        known = stored.known and stored.deleted is None
        after = replace(
            stored,
            text=written.text,
            gm_text=written.gm_text,
            recap_sentences=written.recap_sentences,
            known=known,
            deleted=None,
        )
    workspace.apply(Change(tr("Write the recap"), patches_between(stored, after)))


def recap_for_chat(workspace: Workspace, page: Page) -> str:
    """Its title and its public text, as plain text."""
    check_no_late_secret(workspace, page)
    blocks = for_reading(public_text(workspace, page))
    parts = ("\n" * (not block.marker) + block_text(block) for block in blocks)
    return as_chat_text("\n".join((page.name, *parts)))
