"""The log as CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping

from core.exchange.list_separator import list_separator
from core.exchange.markdown import local_time
from core.model.text import DisplayText, join, tr
from core.model.titles import title_key
from core.play.words.log_text import EntrySummary


def log_csv(entries: Iterable[EntrySummary], titles: Mapping[str, str] | None = None) -> bytes:
    """With the mark and the separator that Excel expects in the system's region.

    A campaign that has titles gets two more columns, at the end.
    """
    headings = (
        tr("Date"), tr("Session"), tr("Scene"), tr("Who"), tr("Roll or event"), tr("At stake"), tr("Pool"),
        tr("Dice"), tr("Outcome"), tr("Detail"), tr("Changes"), tr("Note"), tr("Remarks"),
    )  # fmt: skip
    out = io.StringIO()
    table = csv.writer(out, delimiter=list_separator(), quoting=csv.QUOTE_NONNUMERIC)
    more = (tr("Session title"), tr("Scene title")) if titles else ()
    table.writerow(map(str, (*headings, *more)))
    for entry in entries:
        display = entry.display
        texts = (
            entry.who,
            display.subject,
            entry.stake,
            join((display.breakdown, display.total), " = "),
            join(entry.throws, "\n"),
            display.title,
            display.detail,
            join(entry.changes, "\n"),
            entry.note,
            join((*display.tags, *entry.marks)),
        )
        when = f"{local_time(entry.at):%Y-%m-%d %H:%M:%S}"
        named = (
            [titles.get(title_key(entry.session, one), "") for one in (None, entry.scene)] if titles else []
        )
        table.writerow((when, entry.session, entry.scene, *map(_cell, (*texts, *named))))
    return out.getvalue().encode("utf-8-sig")


def _cell(words: DisplayText) -> str:
    """A spreadsheet would run some texts as formulas. An apostrophe keeps them text."""
    text = str(words).replace("\0", "")
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{text}" if risky else text
