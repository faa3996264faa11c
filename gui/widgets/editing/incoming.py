"""Shows someone else's changes without moving the user's caret, selection or scroll."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QTextEdit
from shiboken6 import isValid

from core.model.prose.texts import shared_ends
from gui.widgets.editing.inputs import typing_watch

# Qt counts each of these as two places.
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_LINES = re.compile("[^\u2028\u2029]*[\u2028\u2029]|.+")


def moved(place: int, former: str, text: str) -> int:
    """Where a place of the `former` text is in the new one. Places count UTF-16 units, as Qt's do."""
    old, new = (_LINES.findall(_WIDE.sub(r"\g<0>\g<0>", one)) for one in (former, text))
    skipped = 0
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        before, after = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if place < len(before) or (old_end, new_end) == (len(old), len(new)):
            start, end = shared_ends(before, after)
            if place > start and place >= len(before) - end:
                return skipped + place + len(after) - len(before)
            return skipped + (place if place <= start else min(place, len(after) - end))
        place, skipped = place - len(before), skipped + len(after)
    return 0


def _place_in_line(line: QLineEdit) -> Callable[[], None]:
    former, caret = line.text(), line.cursorPosition()
    anchor = line.selectionStart() + line.selectionEnd() - caret if line.hasSelectedText() else caret

    def put_back() -> None:
        if isValid(line) and (text := line.text()) != former:
            start = moved(anchor, former, text)
            line.setSelection(start, moved(caret, former, text) - start)

    return put_back


def _place_in_text(area: QTextEdit) -> Callable[[], None]:
    former, cursor = area.document().toRawText(), area.textCursor()
    anchor, caret, scroll = cursor.anchor(), cursor.position(), area.verticalScrollBar().value()

    def put_back() -> None:
        if isValid(area):
            text, cursor = area.document().toRawText(), area.textCursor()
            if text != former or (cursor.anchor(), cursor.position()) != (anchor, caret):
                cursor.setPosition(moved(anchor, former, text))
                cursor.setPosition(moved(caret, former, text), QTextCursor.MoveMode.KeepAnchor)
                # An editor would scroll its page to the caret.
                with QSignalBlocker(area):
                    area.setTextCursor(cursor)
                area.verticalScrollBar().setValue(scroll)

    return put_back


@contextmanager
def incoming() -> Iterator[None]:
    """The changes shown within it leave the user where they are."""
    windows = [one for one in QApplication.topLevelWidgets() if one.isVisible()]
    places = [_place_in_line(line) for one in windows if isinstance(line := one.focusWidget(), QLineEdit)]
    areas = {area for one in windows for area in one.findChildren(QTextEdit) if area.isVisible()}
    places += map(_place_in_text, areas)
    former, typing_watch.incoming = typing_watch.incoming, True
    try:
        yield
    finally:
        typing_watch.incoming = former
        for put_back in places:
            put_back()
