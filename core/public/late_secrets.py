"""What a kept recap tells that has become secret since.

The GM may have reworded it, so nothing is removed unasked: the page is held back until they decide.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import zip_longest

from msgspec import json
from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.documents import Page, RecapSentence
from core.model.errors import Refusal
from core.model.kinds import CHARACTER, ENTRY, PAGE
from core.model.log_entry import AnyEntry, Deed
from core.model.markdown.display import plain_text
from core.model.markdown.sentences import taken_out
from core.model.text import DisplayText, fold, tr
from core.play.roster import named
from core.play.visibility import public_deeds
from core.public.log import public_entry, public_patches
from core.storage.errors import Unreadable
from core.workspace import Workspace


def _sizes(patches: Iterable[Patch], deeds: Iterable[Deed]) -> Counter[str]:
    """The length of each part of an entry: a value, a row of a list, or a deed."""
    sizes: Counter[str] = Counter()
    for patch in patches:
        values, before, after = [patch.before, patch.after], patch.before, patch.after
        if isinstance(before, list) and isinstance(after, list):
            # A patch holds a whole list, but its entry tells only of the rows that changed.
            values = [row for row in (*before, *after) if (row in before) != (row in after)]
        for value in values:
            row_id = value.get("id") if isinstance(value, dict) else None
            sizes[repr((patch.id, patch.path, row_id))] += len(json.encode(value))
    for deed in deeds:
        sizes[repr((deed.kind, deed.character))] += len(json.encode(deed))
    return sizes


def secret_amounts(workspace: Workspace, entry: AnyEntry) -> tuple[int, ...]:
    """How much players miss of each part of an entry that they see. Empty if they miss nothing."""
    whole = _sizes((*entry.costs, *entry.effects), entry.deeds)
    seen = _sizes(public_patches(workspace, entry), public_deeds(workspace, entry))
    amounts = tuple(size - seen[part] for part, size in whole.items())
    return amounts if any(amounts) else ()


def _more_secret(workspace: Workspace, page: Page, source_id: str, amounts: tuple[int, ...]) -> bool:
    with suppress(Unreadable):
        if entry := workspace.find(ENTRY, source_id):
            pairs = zip_longest(secret_amounts(workspace, entry), amounts, fillvalue=0)
            return public_entry(workspace, entry) is None or any(now > then for now, then in pairs)
        if character := workspace.find(CHARACTER, source_id):
            return character.npc and character.campaign is not None
        # What is no longer there may have been secret. A diary travels without its log, and has no GM.
        return page.campaign is not None
    return True


def late_secrets(workspace: Workspace, page: Page) -> list[RecapSentence]:
    if not page.recap_sentences:
        return []
    more_secret = cache(lambda source_id, amounts: _more_secret(workspace, page, source_id, amounts))
    return [
        one for one in page.recap_sentences if any(more_secret(*source) for source in one.sources.items())
    ]


def _reason(page: Page) -> DisplayText:
    return tr("“{name}” tells something that has become secret. Open that page to decide.", name=named(page))


def check_no_late_secret(workspace: Workspace, page: Page) -> None:
    if late_secrets(workspace, page):
        raise Refusal(_reason(page))


def held_back(workspace: Workspace, campaign_id: str) -> Iterator[DisplayText]:
    """A line for each known page that a file for the players leaves out."""
    for page in workspace.pages(campaign_id):
        if page.known and late_secrets(workspace, page):
            yield tr("Left out: {reason}", reason=_reason(page))


def _bare_words(text: str) -> str:
    return "".join(f" {word} " for word in re.findall(r"[^\W_]+", fold(text)))


def _moved(workspace: Workspace, page: Page) -> Page:
    """A sentence stays watched while a copy of its words is left, as in a heading or another sentence."""
    secrets, watched = late_secrets(workspace, page), page.recap_sentences
    public = {index: one.words for index, one in enumerate(watched) if one not in secrets}
    text, taken, found = taken_out(page.text, [one.words for one in watched], public)
    if not found:
        return page
    left, allowed = _bare_words(plain_text(text)), _bare_words(" ".join(public.values()))

    def still_told(one: RecapSentence) -> bool:
        words = _bare_words(one.words)
        return bool(words) and left.count(words) > allowed.count(words)

    kept = tuple(one for index, one in enumerate(watched) if index not in found or still_told(one))
    gm_text = "\n\n".join(filter(None, (page.gm_text.rstrip(), taken)))
    return replace(page, text=text, gm_text=gm_text, recap_sentences=kept)


def can_move(workspace: Workspace, page: Page) -> bool:
    return _moved(workspace, page) != page


def move_to_gm_text(workspace: Workspace, page_id: str) -> None:
    """Those that still stand as they were written. The others go on holding the page back."""
    page = workspace.get(PAGE, page_id)
    label = tr("Move the secrets of {name}", name=named(page))
    workspace.apply(Change(label, patches_between(page, _moved(workspace, page))))


def approve(workspace: Workspace, page_id: str) -> None:
    """Players may read the text as it stands, until something else in it becomes secret."""
    page = workspace.get(PAGE, page_id)

    def still_watched(one: RecapSentence) -> RecapSentence:
        sources = one.sources.items()
        return replace(
            one, sources=dict(pair for pair in sources if not _more_secret(workspace, page, *pair))
        )

    after = replace(
        page, recap_sentences=tuple(one for one in map(still_watched, page.recap_sentences) if one.sources)
    )
    workspace.apply(Change(tr("Approve {name}", name=named(page)), patches_between(page, after)))
