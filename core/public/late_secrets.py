"""What a kept recap tells that has been hidden or rewritten since.

The GM may have reworded it, so nothing is removed: the page is held back until they release it.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from msgspec import json
from msgspec.structs import asdict, replace

from core.model.changes import Change, Patch, patches_between
from core.model.documents import Page, RecapSentence
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE
from core.model.log.entry import COMMON_EVENTS, AnyEntry
from core.model.markdown.blocks import text_of
from core.model.marks import without_secrets
from core.model.text import LANGUAGES, DisplayText, in_language, tr
from core.play.log.visibility import public_deeds
from core.play.notebook.notebook import owner_id_of, target_of
from core.play.roster.roster import named
from core.play.words.sentences import quotes
from core.play.words.story import story
from core.public.log import public_entry, public_patches
from core.storage.errors import Unreadable
from core.workspace import Workspace

_ID = re.compile(b"[0-9a-f]{32}")
_UNWATCHED = "*"


def digests(parts: Iterable[object]) -> str:
    """A short digest of each part, with spaces between. Ids are left out, since a copy has others."""
    encoded = (_ID.sub(b"", json.encode(part, order="sorted")) for part in parts)
    return " ".join(sorted({f"{zlib.crc32(one):08x}" for one in encoded}))


def _changed_values(patch: Patch) -> list[object]:
    """A patch holds a whole list, but its entry tells only of the rows that changed."""
    before, after = patch.before, patch.after
    if isinstance(before, list) and isinstance(after, list):
        return [(patch.path, row) for row in (*before, *after) if (row in before) != (row in after)]
    return [(patch.path, before, after)]


def seen_of_entry(workspace: Workspace, entry: AnyEntry) -> str | None:
    """The digests of what players can see of it: its words, its outcome and each change. None if hidden."""
    if (shown := public_entry(workspace, entry)) is None:
        return None
    changes = (value for patch in public_patches(workspace, entry) for value in _changed_values(patch))
    told = filter(None, (shown.stake, shown.note, shown.display.tone))
    return digests((*told, *changes, *public_deeds(workspace, entry)))


def _seen(workspace: Workspace, page: Page, source_id: str) -> str | None:
    """The digests of what players can see now of an entry, a character or a campaign. None if hidden."""
    with suppress(Unreadable):
        # A copy of a campaign has no log, and the original's says nothing of what the copy hides.
        entry = workspace.find(ENTRY, source_id)
        if entry and owner_id_of(page) in (entry.campaign, entry.character):
            return seen_of_entry(workspace, entry)
        if character := workspace.find(CHARACTER, source_id):
            whole, public = asdict(character.sheet), asdict(without_secrets(character.sheet))
            in_view = (name for name in whole if whole[name] == public[name])
            return None if character.npc and character.campaign else digests(in_view)
        if campaign := workspace.find(CAMPAIGN, source_id):
            return digests(campaign.titles.items())
        # What is no longer there may have been secret. A diary travels without its log, and has no GM.
        return None if page.campaign else _UNWATCHED
    return None


def _still_told(workspace: Workspace, sentence: RecapSentence, source_id: str) -> bool:
    """For a sentence of format 2, which has no digest: its source is public and still gives these words."""
    entry = workspace.find(ENTRY, source_id)
    if entry is None or entry.page:
        return True
    if (shown := public_entry(workspace, entry)) is None:
        return False
    if any(workspace.find(CHARACTER, one) for one in sentence.sources):
        # It sums up the changes of a sheet.
        return list(public_patches(workspace, entry)) == [*entry.costs, *entry.effects]
    stake, quoted = " ".join(shown.stake.split()).removesuffix("."), False
    for code in LANGUAGES:
        with in_language(code):
            quoted |= quotes(sentence.words, stake or str(shown.display.subject))
            told = story(workspace.games, [(entry, shown)], {})[1]
            if any(text_of(one.spans) == sentence.words for one in told):
                return True
    if entry.event in COMMON_EVENTS or public_deeds(workspace, entry) != entry.deeds:
        return False
    # Format 2 worded a roll or an action otherwise: a sentence that quoted its stake, then its note.
    if entry.roll and shown.display.tone not in ("open", "plain") and not quoted:
        # A roll's stake can be rewritten, and what is left of it may still be in the sentence.
        return False
    _, found, rest = " ".join(sentence.words.split()).partition(stake) if stake else ("", "-", sentence.words)
    note = " ".join(shown.note.split())
    return bool(found) and rest.partition(". ")[2].rstrip(".") == note.rstrip(".")


def late_secrets(workspace: Workspace, page: Page) -> list[RecapSentence]:
    """The sentences of a recap that hold it back. Players who have come to see more of a source do not."""
    seen = cache(lambda source_id: _seen(workspace, page, source_id))

    def stands(sentence: RecapSentence, source_id: str) -> bool:
        then, now = sentence.sources[source_id], seen(source_id)
        if now is None or now == _UNWATCHED:
            return now is not None
        if isinstance(then, str):
            return set(then.split()) <= set(now.split())
        return _still_told(workspace, sentence, source_id)

    return [one for one in page.recap_sentences if not all(stands(one, source) for source in one.sources)]


def is_held_back(workspace: Workspace, page_id: str) -> bool:
    page = target_of(workspace, page_id)
    return isinstance(page, Page) and bool(late_secrets(workspace, page))


def without_held_back(workspace: Workspace, log: Iterable[AnyEntry]) -> Iterator[AnyEntry]:
    """Less the entries that say that a recap was shown, while it is held back: they bear its title."""
    held_back = cache(lambda page_id: is_held_back(workspace, page_id))
    return (entry for entry in log if not (entry.page and held_back(entry.page)))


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


def approve(workspace: Workspace, page_id: str) -> None:
    """Players may read the text as it stands, until another of its sources is hidden or rewritten."""
    page = workspace.get(PAGE, page_id)
    late = late_secrets(workspace, page)

    def renewed(sentence: RecapSentence) -> RecapSentence:
        sources: dict[str, str | tuple[int, ...]] = {}
        for source_id, then in sentence.sources.items():
            if (now := _seen(workspace, page, source_id)) is not None:
                # Of a character or a campaign, a sentence tells only some parts.
                partly = isinstance(then, str) and not workspace.find(ENTRY, source_id)
                sources[source_id] = " ".join(one for one in now.split() if not partly or one in then)
        return replace(sentence, sources=sources)

    sentences = (renewed(one) if one in late else one for one in page.recap_sentences)
    after = replace(page, recap_sentences=tuple(one for one in sentences if one.sources))
    workspace.apply(Change(tr("Approve {name}", name=named(page)), patches_between(page, after)))
