"""Makes an earlier version fit to be restored: what was hidden from the players since stays hidden."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import asdict, fields, replace

from core.model.documents import Campaign, Clock, EditedDocument, Page, Rulebook
from core.model.markdown import links
from core.model.marks import marked_fields
from core.model.own_values import OwnValue
from core.model.prose.texts import prose_fields, texts_in
from core.model.secrecy import Secret
from core.model.text import fold
from core.model.values import Stored

V = TypeVar("V")
_GM_TEXTS = {"page": "gm_text", "character": "gm_notes", "campaign": "notes"}


def without_telling_more(
    now: EditedDocument, then: EditedDocument, has_readers: bool, between: Sequence[EditedDocument] = ()
) -> EditedDocument:
    """`then`, changed as little as will keep players from learning anything by it.

    `has_readers` is false for a page that nobody is shown, as in a player's copy of a campaign.
    `between` has the versions that came after `then`, oldest first.
    """
    if isinstance(now, Rulebook) and isinstance(then, Rulebook):
        secret = {one.id for one in now.rules.fields if one.secret}
        guarded = tuple(replace(one, secret=one.secret or one.id in secret) for one in then.rules.fields)
        return replace(then, rules=replace(then.rules, fields=guarded))
    gm_text = _GM_TEXTS[now.kind]
    moved = _MovedLines((then, *between, now), gm_text)
    if isinstance(now, Page) and isinstance(then, Page):
        page = replace(then, text=moved.kept_out(then.text, now.text))
        then = _hidden_if_new(now, page) if has_readers else replace(page, known=now.known)
    elif isinstance(now, Campaign) and isinstance(then, Campaign):
        # A title cannot be hidden, so one that was erased or reworded stays so.
        titles = {key: title for key, title in now.titles.items() if key in then.titles}
        clocks, state = _guarded(then.clocks, now.clocks, moved), _guarded(then.state, now.state, moved)
        then = replace(then, titles=titles, clocks=clocks, state=state)
    else:
        then = replace(then, sheet=_guarded(asdict(then)["sheet"], asdict(now)["sheet"], moved))
    return replace(then, **{gm_text: moved.gm_text()})


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    """Without marks, accents or addresses, and with a space on each side of each word."""
    labels = links.without_targets(text)
    return "".join(f" {word} " for word in re.findall(r"[^\W_]+", fold(labels)))


def _lines(document: EditedDocument, gm_text: str) -> tuple[set[str], set[str]]:
    """The words of each line of the GM's text, and of each line of the document's other texts."""
    others = "\n".join(texts_in(replace(document, **{gm_text: ""})))
    gm, public = ({*map(_words, text.splitlines())} - {""} for text in (getattr(document, gm_text), others))
    return gm, public


class _MovedLines:
    """The lines of the first of these versions that have gone to the GM's text since. They stay there.

    A line has gone there if it was cut out as the GM's text grew, whatever words it took there, or if the
    GM's text has held its words in any version.
    """

    def __init__(self, versions: Sequence[EditedDocument], gm_text: str) -> None:
        self._gm_then: str = getattr(versions[0], gm_text)
        self._gained: set[str] = set()
        self._cut: set[str] = set()
        self._taken: list[str] = []
        lines = [_lines(one, gm_text) for one in versions]
        for (gm_before, before), (gm_after, after) in pairwise(lines):
            self._gained |= gm_after - lines[0][0]
            only_erased = set("".join(after).split()) <= set("".join(before).split())
            if gm_after - gm_before and only_erased:
                self._cut |= before - after

    def kept_out(self, then: str, now: str) -> str:
        """A public text of the version, less the lines that have moved."""
        public, kept = _words(now), []
        gained = [words for words in self._gained if words not in public]
        for line in then.split("\n"):
            words = _words(line)
            # A name or two in a longer line of the GM's is only a mention.
            quoted = len(words.split()) > 2 and any(words in one for one in gained)
            if words not in public and (words in self._cut or quoted or any(one in words for one in gained)):
                self._taken.append(line)
            else:
                kept.append(line)
        left = "\n".join(kept)
        return then if left == then else re.sub(r"\n{3,}", "\n\n", left).strip("\n")

    def gm_text(self) -> str:
        return "\n\n".join(filter(None, (self._gm_then, *self._taken)))


def _hidden_if_new(now: Page, then: Page) -> Page:
    """The page stays in view only if it says nothing that it does not say now."""
    nothing_new = (
        (then.name, then.category) == (now.name, now.category)
        and then.picture in ("", now.picture)
        and set(then.pins) <= set(now.pins)
        and all(line in now.text for line in then.text.splitlines())
    )
    return replace(then, known=then.known and now.known and nothing_new, shared=now.shared and nothing_new)


def _guarded(then: V, now: object, moved: _MovedLines) -> V:
    """Part of a sheet or of a campaign. `now` is the same part today, or None if that is gone."""
    if isinstance(then, tuple):
        rows = {getattr(row, "id", None): row for row in now} if isinstance(now, tuple) else {}
        return tuple(_guarded(row, rows.get(getattr(row, "id", "")), moved) for row in then)  # type: ignore[return-value]
    if isinstance(then, dict) and isinstance(now, dict):
        secret_now = {key for key, one in now.items() if isinstance(one, OwnValue) and one.secret}
        return {key: replace(one, secret=True) if key in secret_now else one for key, one in then.items()}  # type: ignore[return-value]
    if not isinstance(then, Stored):
        return then
    record = replace(then, **dict(_switches_to_hide(then, now)))
    values = asdict(record)
    secret = {name for name, mark in marked_fields(type(record), Secret).items() if mark.holds(values)}
    for name in values.keys() - secret:
        if isinstance(values[name], str) and name in prose_fields(type(record)):
            values[name] = moved.kept_out(values[name], getattr(now, name, ""))
        else:
            values[name] = _guarded(values[name], getattr(now, name, None), moved)
    return replace(record, **values)


def _switches_to_hide(then: Stored, now: object) -> Iterator[tuple[str, object]]:
    """The ticks and places that hide a record again, such as a clock's `secret`, with their values."""
    values = asdict(then)
    for name, mark in marked_fields(type(then), Secret).items():
        if not mark.holds(values) and _tells_more(then, now, name, mark):
            switch, public = str(mark.unless[0]), mark.unless[1]
            # A card's first place is face down.
            first = next(field.default for field in fields(then) if field.name == switch)
            yield switch, not public if isinstance(public, bool) else first


def _tells_more(then: Stored, now: object, name: str, mark: Secret) -> bool:
    if not isinstance(now, Stored) or mark.holds(asdict(now)):
        return True
    if _steps_told(then) - _steps_told(now):
        return True
    # A player's own words come back as they were. The GM may have reworded a clock or a card to say less.
    return hasattr(then, "id") and bool(getattr(then, name)) and getattr(then, name) != getattr(now, name)


def _steps_told(record: Stored) -> set[str]:
    return set(filter(None, record.for_players().steps)) if isinstance(record, Clock) else set()
