"""Markdown is shown, edited and written again with no word lost, and loads nothing."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PySide6.QtGui import QColor, QTextDocument

from core.model.markdown import links
from core.model.markdown.blocks import Block, Span, text_of
from core.model.markdown.reader import read
from core.model.markdown.writer import sources_of, write
from gui.widgets.markdown.document import TextLook, blocks_in, fill
from gui.widgets.markdown.view import MarkdownView

LOOK = TextLook(13, QColor("red"), QColor("grey"), QColor("grey"))
VAULT = """\
Title
=====

Some __bold__, _slanted_ and ~~struck~~ words, `code`, 🎲 and a [tower](cartable:t1).
A second line : <b>tag</b> ![map](/etc/map.png) [site](https://example.org/a_b) [[Missing]].

* one
    * deep
* [ ] task

3) three
4) four

> [!warning]- Beware
> The dog bites.
>
> - twice

> Another quote

| Die | Result |
|:----|-------:|
| 1 | **Rain** \\| hail |

| narrow |
|---|
| kept | surplus |

***

```dataview
LIST   *all*
```

[note]: https://example.org/ref"""


def through_qt(markdown, sources=None):
    document = QTextDocument()
    fill(document, read(markdown), LOOK)
    return write(blocks_in(document), sources)


def words(text):
    return set(re.findall(r"[^\W\d_]+", text))


def test_what_is_not_edited_is_written_as_it_was(qapp):
    assert through_qt(VAULT, sources_of(VAULT)) == VAULT


def test_what_is_written_anew_means_the_same_to_another_reader(qapp):
    text = VAULT.replace("|:----|-------:|", "|-|-|").replace("| narrow |\n|---|\n| kept | surplus |", "")
    html = MarkdownIt("js-default").render
    assert re.sub(r"</?p>|\n", "", html(through_qt(text))) == re.sub(r"</?p>|\n", "", html(text))


def test_the_view_shows_every_word_and_loads_nothing(qtbot):
    view = MarkdownView(VAULT)
    qtbot.addWidget(view)
    view.show()
    assert not view.grab().isNull()
    shown = view.toPlainText()
    assert words(VAULT) - words(shown) == {"cartable", "t", "warning", "dataview"}
    assert "Warning · Beware" in shown and "<b>tag</b>" in shown and "deep\ntask\n" in shown
    formats = view.document().allFormats()
    assert not any(one.isImageFormat() for one in formats)
    assert {one.toCharFormat().anchorHref() for one in formats} == {"", "cartable:t1"}


PIECES = [
    *"*_`~#>-+|\\[]()<>!&=:.\t",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "**",
    "1. ",
    "- ",
    "> ",
    "    ",
    "```",
    "|-|-|",
]
pieces = st.lists(st.sampled_from(PIECES) | st.none(), max_size=30)


def spelled(parts):
    """None stands for a word, each one different."""
    return "".join(part or f"{chr(0x4E00 + index)}" for index, part in enumerate(parts))


@settings(max_examples=250, derandomize=True, deadline=None)
@given(pieces)
def test_no_word_of_any_markdown_is_lost(qapp, parts):
    text = spelled(parts)
    for sources in (None, sources_of(text)):
        again = through_qt(through_qt(text, sources))
        assert re.findall(r"[^\W\d_]", again) == re.findall(r"[^\W\d_]", text)


spans = st.builds(
    Span, pieces.map(spelled), st.booleans(), st.booleans(), address=st.sampled_from(["", "", "cartable:a"])
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(spans, max_size=3),
    st.sampled_from([{}, {"level": 2}, {"lists": 1, "marker": "-"}, {"quotes": 1}]),
)
def test_whatever_is_typed_reads_back_sign_for_sign(typed, place):
    block = Block("heading" if "level" in place else "paragraph", tuple(typed), **place)
    back = "".join(text_of(one.spans) for one in read(write([block])))
    assert back.split() == text_of(typed).split()


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ([Span("2 * 3, a_b, R&D <i> (ok)!")], "2 * 3, a_b, R&D <i> (ok)!"),
        ([Span("*not* slanted")], r"\*not\* slanted"),
        ([Span("1. Not a list")], r"1\. Not a list"),
        ([Span("a"), Span(" bold ", bold=True), Span("word")], "a **bold** word"),
        ([Span("l’", bold=True), Span("eau")], "**l**’eau"),
    ],
)
def test_signs_are_escaped_only_where_they_would_be_read_as_marks(typed, stored):
    assert write([Block(spans=tuple(typed))]) == stored


def test_a_hand_written_title_becomes_a_link_and_other_words_stay():
    text = links.with_titles_linked("[[Tower]] [[Tower|up there]] `[[Tower]]` [[Nope]]", {"Tower": "t"}.get)
    assert text == "[Tower](cartable:t) [up there](cartable:t#) `[[Tower]]` [[Nope]]"
    renamed = links.relabelled(text, {"t": "Mast"})
    assert renamed.startswith("[Mast](cartable:t) [up there](cartable:t#)")


@pytest.mark.parametrize("surplus", ["2", "Rain", "✓"])
def test_a_surplus_cell_is_kept_though_its_word_stands_elsewhere(qapp, surplus):
    text = f"| Die | Sky |\n|-|-|\n| 1 | Sun | {surplus} |\n| 2 | Rain |"
    assert through_qt(text).count(surplus) == text.count(surplus)
