"""The log in Markdown and CSV."""

import csv
import io
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from core.entry import Entry
from core.exchange.markdown import block, one_line
from core.play.journal import account, lines_of
from core.text import Words, join, language, tr

AnyEntry = Entry[Any, Any]


def local_time(moment: float) -> datetime:
    try:
        return datetime.fromtimestamp(moment)
    except (OSError, OverflowError, ValueError):
        # Windows has no local time for the first day of 1970.
        return datetime.fromtimestamp(moment, UTC)


def log_markdown(title: str, entries: Iterable[AnyEntry]) -> bytes:
    """Entries come oldest first."""
    parts = [f"# {one_line(join((tr('Log'), title)))}"]
    session = scene = None
    for entry in entries:
        moment = local_time(entry.at)
        if entry.session != session:
            session, scene = entry.session, None
            parts.append(f"## {tr('Session {number}', number=session)} · {moment:%Y-%m-%d}")
        if entry.scene != scene:
            scene = entry.scene
            parts.append(f"### {tr('Scene {number}', number=scene)}")
        heading, *rest = lines_of(entry) or ["…"]
        lines = [f"{moment:%H:%M} **{one_line(heading) or '…'}**", *(block(line, "  ") for line in rest)]
        parts.append("- " + "  \n  ".join(filter(None, lines)))
    return ("\n\n".join(parts) + "\n").encode()


def log_csv(entries: Iterable[AnyEntry]) -> bytes:
    """With the mark and the separator that Excel expects in the current language."""
    titles = (
        tr("Date"), tr("Session"), tr("Scene"), tr("Who"), tr("Roll or event"), tr("At stake"), tr("Pool"),
        tr("Dice"), tr("Outcome"), tr("Detail"), tr("Changes"), tr("Note"), tr("Remarks"),
    )  # fmt: skip
    out = io.StringIO()
    table = csv.writer(out, delimiter=";" if language() == "fr" else ",", quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(map(str, titles))
    for entry in entries:
        told = account(entry)
        reading = told.reading
        texts = (
            told.who,
            reading.subject,
            entry.stake,
            join((reading.breakdown, reading.total), " = "),
            join(told.throws, "\n"),
            reading.title,
            reading.detail,
            join(told.changes, "\n"),
            entry.note,
            join((*reading.tags, *told.marks)),
        )
        when = f"{local_time(entry.at):%Y-%m-%d %H:%M:%S}"
        table.writerow((when, entry.session, entry.scene, *map(_cell, texts)))
    return out.getvalue().encode("utf-8-sig")


def _cell(words: Words) -> str:
    """A spreadsheet would run some texts as formulas. An apostrophe keeps them text."""
    text = str(words).replace("\0", "")
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{text}" if risky else text
