"""The line of the log that says what a letter brought.

It is secret, and so never leaves the library: it may tell of a field that the other players do not see.
"""

from collections.abc import Iterator
from functools import partial
from itertools import compress

from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.documents import AnyCharacter, shown_name
from core.model.kinds import ENTRY, PAGE, RULEBOOK
from core.model.log.entry import RECEIVED, AnyEntry, Deed, Translation
from core.model.text import LANGUAGES, DisplayText, excerpt, in_language, say, tr, trn
from core.play.log.new_entries import new_entry
from core.play.words.sentences import about
from core.rules.predicates import predicates_of
from core.storage.library import LogScope
from core.storage.links_table import FolderLink
from core.workspace import Workspace

# In seconds: for so long, what comes from the same library is added to its last line.
_SAME_LINE = 3600
_MOST_SENTENCES = 12


def news_of(workspace: Workspace, link: FolderLink, change: Change) -> tuple[Patch, ...]:
    """The patches that add the line, or lengthen the last one. None if there is nothing to tell."""
    character = workspace.character(link.character)
    blank = new_entry(workspace, character.game, workspace.table(link.campaign, character.id))
    # Entries that come with this letter would bury the last line.
    last = None if change.added else _last_line(workspace, blank)
    earlier = {one.language: deed.kind for one in last.translations for deed in one.deeds} if last else {}
    words = []
    for code in LANGUAGES:
        with in_language(code):
            where = say("At home:") if link.gm else say("At the table:")
            new = {str(one)[:1000]: counts for one, counts in _sentences(workspace, link, character, change)}
        if not new:
            return ()
        lines = [*(one for one in earlier.get(code, "").splitlines()[1:] if new.get(one, True)), *new]
        words.append(Translation(code, RECEIVED, (Deed("\n".join([where, *lines[-_MOST_SENTENCES:]])),)))
    line = replace(
        last or blank, event=RECEIVED, secret=True, deeds=words[0].deeds, translations=tuple(words)
    )
    return patches_between(last, line)


def _last_line(workspace: Workspace, blank: AnyEntry) -> AnyEntry | None:
    """That about the same character, if nothing but such lines has been logged since."""
    for entry in workspace.log(LogScope(blank.campaign), limit=20):
        if entry.event != RECEIVED or blank.at - entry.at > _SAME_LINE:
            break
        if entry.character == blank.character and entry.counts:
            return entry
    return None


def _sentences(
    workspace: Workspace, link: FolderLink, character: AnyCharacter, change: Change
) -> Iterator[tuple[DisplayText, bool]]:
    """In the current language, each with whether it tells of a number, and so is worth saying again."""
    game, name = workspace.game_of(character), excerpt(shown_name(character.name), 40)
    # An entry that comes with it tells its own part: by its patches or, from the GM, in words.
    entries = [one for one in change.added if ENTRY.holds(one) and one.counts]
    told = {patch.path: patch.after for entry in entries for patch in (*entry.costs, *entry.effects)}
    in_words = "\n".join(deed.kind for entry in entries for deed in entry.deeds if str(name) in deed.kind)
    for patch in change.patches:
        if patch.key != (character.kind, character.id) or (patch.path, patch.after) in told.items():
            continue
        predicates = partial(predicates_of, game, patch.path, patch.before, patch.after)
        with in_language(LANGUAGES[0]):
            untold = [str(one) not in in_words for one in predicates()]
        if said := about(name, character.agreement, list(compress(predicates(), untold))):
            yield said, isinstance(patch.after, int)
    if any(patch.kind == RULEBOOK.name for patch in change.patches):
        yield tr("The rules have changed."), False
    written = ((), ("text",), ("picture",))
    pages = len({one.id for one in change.patches if one.kind == PAGE.name and one.path in written})
    # With no title, which would outlive a page that is taken back.
    if pages and link.gm:
        yield tr("{name} writes in the diary.", name=name), False
    elif pages:
        yield trn("{n} page is new or has changed.", "{n} pages are new or have changed.", pages), False
